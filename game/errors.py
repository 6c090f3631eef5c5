"""What is the user's to mend: errors, which stop a job, and warnings, which do not."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

_listeners: list[Callable[[str], object]] = []


class UserError(Exception):
    """Bad input. Its message names the cause and is shown as it is, never with a traceback."""


def warn(sentence: str) -> None:
    """Tells whoever last began to listen: the window, or the command that is running."""
    if _listeners:
        _listeners[-1](sentence)


@contextmanager
def warnings_to(listener: Callable[[str], object]) -> Iterator[None]:
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()
