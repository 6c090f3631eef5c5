"""The one kind of error that is the user's to mend."""


class UserError(Exception):
    """Bad input. Its message names the cause and is shown as it is, never with a traceback."""
