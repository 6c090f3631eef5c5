"""Printing for people. A name from a file is shown as text, and never gives the terminal an order."""

import re
import sys

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def visible(text: str) -> str:
    """With each control character written out, such as \\x1b."""
    return _CONTROLS.sub(lambda found: ascii(found[0]).strip("'"), text)


def say(*lines: str) -> None:
    print("\n".join(map(visible, lines)))


def print_warning(sentence: str) -> None:
    print("base-contact: warning:", visible(sentence), file=sys.stderr)
