"""Numbers, words and custom properties, as Tiled writes them and as people type them."""

import re
from difflib import get_close_matches
from xml.etree.ElementTree import Element

from game.errors import UserError
from game.parsing import number_in

_LARGEST = 2**32
_INCH_MARKS = ('"', "”", "″", "''", "in", "in.", "inch", "inches")


def shown(text: str) -> str:
    """A user's text, quoted and short enough for a one-line message."""
    line = "".join(letter if letter.isprintable() else " " for letter in text)
    return f"'{line if len(line) <= 80 else '…' + line[-79:]}'"


def some_of(names: list[str]) -> str:
    """The first few."""
    return ", ".join(names[:3]) + (f" and {len(names) - 3} more" if len(names) > 3 else "")


def describe(node: Element) -> str:
    """Such as: object 5 'ruin'."""
    name = shown(node.get("name", "")) if node.get("name") else ""
    if node.tag == "object":
        return " ".join(filter(None, ("object", node.get("id", "")[:12], name)))
    noun = "layer" if node.tag in ("objectgroup", "imagelayer") else node.tag
    return f"{noun} {name}" if name else f"the {noun}"


def to_number(text: str, what: str, *units: str) -> float:
    if (value := number_in(text, *units)) is None:
        raise UserError(f"{what} is {shown(text)}, which is not a number.")
    if not abs(value) <= _LARGEST:
        raise UserError(f"{what} is {shown(text)}, which is out of range.")
    return value


def number(node: Element, key: str, default: float = 0) -> float:
    text = node.get(key)
    return default if text is None else to_number(text, f"{key} of {describe(node)}")


def whole(node: Element, key: str, default: int = 0, least: int = 0) -> int:
    value = number(node, key, default)
    if value != int(value) or value < least:
        found = shown(node.attrib[key]) if key in node.attrib else "missing"
        raise UserError(f"{key} of {describe(node)} is {found}; it must be a whole number from {least} up.")
    return int(value)


def flag(node: Element, key: str, default: bool = False) -> bool:
    text = node.get(key)
    return default if text is None else is_true(text)


def is_true(text: str) -> bool:
    return text.strip().lower() not in ("0", "false", "no", "")


def typed_length(text: str, what: str) -> float:
    return to_number(text, what, *_INCH_MARKS)


def class_of(node: Element) -> str:
    """Tiled 1.9 wrote `class` where the versions before and after write `type`."""
    return node.get("class", "").strip() or node.get("type", "").strip()


def properties(node: Element) -> dict[str, str]:
    """Those that are set, by lower-case name. The members of a class property are not among them."""
    found = {}
    for entry in node.iterfind("properties/property"):
        if value := (entry.get("value") or entry.text or "").strip():
            found[property_name(entry)] = value
    return found


def property_name(entry: Element) -> str:
    return re.sub(r"[\s-]+", "_", entry.get("name", "").strip().lower())


def misspelling(found: dict[str, str], name: str) -> str | None:
    """A property that was probably meant to be `name`."""
    return None if name in found else next(iter(get_close_matches(name, found, 1, 0.81)), None)


def colour(node: Element, key: str) -> tuple[int, int, int, int] | None:
    """Red, green, blue and alpha, from Tiled's #AARRGGBB or #RRGGBB."""
    digits = node.get(key, "").strip().removeprefix("#")
    if not re.fullmatch(r"(?:[0-9a-fA-F]{2}){3,4}", digits):
        return None
    alpha, red, green, blue = bytes.fromhex(digits.rjust(8, "f"))
    return (red, green, blue, alpha)
