"""Brings a save of an older format up to date, before it is typed. docs/formats.md says how to add a step."""

from collections.abc import Callable, Iterator
from typing import Any

from game.errors import UserError

Document = dict[str, Any]
Steps = list[Callable[[Document], None]]

STEPS: Steps = []
"""The first turns format 1 into format 2, in place, the second 2 into 3, and so on. Only ever append."""


class NewerFormat(UserError):
    """A later version of the game wrote the file."""


def current_format() -> int:
    return len(STEPS) + 1


def check_format(number: object, steps: Steps) -> int:
    if type(number) is not int or number < 1:
        raise UserError("it does not say which format it is in")
    if number > (latest := len(steps) + 1):
        raise NewerFormat(
            f"it is in format {number}, and this version of the game reads up to format {latest}. "
            "Update the game to open it"
        )
    return number


def migrate(document: Document, steps: Steps) -> None:
    for step in steps[check_format(document.get("format"), steps) - 1 :]:
        step(document)
    document["format"] = len(steps) + 1


def states(document: Document) -> Iterator[Document]:
    """Every state in a save, for a step to change: the current one and each bookmark's."""
    record = document["record"]
    for holder in (record, *record["bookmarks"]):
        yield holder["position"]["state"]
