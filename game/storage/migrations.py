"""Brings a save of an older format up to date, before it is typed. docs/formats.md says how to add a step."""

from collections.abc import Callable, Iterator
from typing import Any

from game.errors import UserError

Document = dict[str, Any]

STEPS: list[Callable[[Document], None]] = []
"""The first turns format 1 into format 2, in place, the second 2 into 3, and so on. Only ever append."""


def current_format() -> int:
    return len(STEPS) + 1


def check_format(number: object) -> int:
    if type(number) is not int or number < 1:
        raise UserError("it does not say which format it is in")
    if number > current_format():
        raise UserError(
            f"it is in format {number}, and this version of the game reads up to format {current_format()}. "
            "Update the game to open it"
        )
    return number


def migrate(document: Document) -> None:
    for step in STEPS[check_format(document.get("format")) - 1 :]:
        step(document)
    document["format"] = current_format()


def states(document: Document) -> Iterator[Document]:
    """Every state in a save, for a step to change: the current one and each bookmark's."""
    record = document["record"]
    for holder in (record, *record["bookmarks"]):
        yield holder["position"]["state"]
