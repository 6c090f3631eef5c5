"""A mission file, to and from its data. The keys, their types and their ranges are those of `Mission`."""

import re
from typing import Any

import msgspec
from msgspec import inspect

from game.assets import marker_looks
from game.engine.mission import TIE_BREAKS, MarkerEntry, Mission
from game.missions.checks import TABLES
from game.storage.names import matching, shortened
from game.storage.typed.toml_writing import Keys
from game.storage.typed.typed_files import (
    as_list,
    as_number,
    as_text,
    as_truth,
    as_whole_number,
    keyed,
    nearest,
    unknown,
)

_MISSION = inspect.type_info(Mission)
ALIASES = {word.lower(): table for table, word in TABLES.items()} | {
    "map": "maps",
    "size": "table",
    "turns": "rounds",
    "role": "side",
    "behavior": "behaviour",
}
_SPELLINGS = {"center": "centre"}
_UNITS = re.compile(r"(\+|\"|″|”|in|inch|inches)\s*+$", re.IGNORECASE)
_BY = re.compile(r"(?<=[\d\"])\s*+(x|×|by)\s*+(?=\d)")
_REFERS_TO = {"marker": "markers", "side": "roles", "owner": "roles", "for": "roles"}


def decode_mission(table: dict[str, Any], faults: list[str]) -> Mission | None:
    """As much of it as can be made out, so that all its faults can be found. They are added to `faults`."""
    mission: Mission | None = _Reader(faults).entry(_MISSION, table, "")
    return mission


class _Reader:
    def __init__(self, faults: list[str]) -> None:
        self.faults = faults
        self.names = {"markers": [], "roles": [], "look": marker_looks()}
        """What text is spelt like, whatever its case. A name always comes before what refers to it."""
        self.cards: dict[str, str] = {}
        """The first spelling of each secret card. Names that differ in more than case are two cards."""

    def entry(self, shape: Any, table: dict[str, Any], place: str) -> Any:
        fields = {each.encode_name: each for each in shape.fields}
        faults: list[str] = []
        aliases = {typed: key for typed, key in ALIASES.items() if key in fields}
        strays = [
            key for key in table if place and not matching(key, [*fields, *aliases]) and _is_at_top(key)
        ]
        faults += [f"“{key}” belongs at the top of the file, before any [table]." for key in strays]
        table = keyed({key: table[key] for key in table if key not in strays}, fields, faults, aliases)
        values = {}
        for key, field in fields.items():
            if key in table:
                values[field.name] = self.field(field.type, key, table[key], place, faults)
            elif field.required:
                faults.append(f"it needs the key “{key}”.")
                values[field.name] = _stand_in(field.type)
            if key == "roles" and values.get(key):
                self.names["roles"] += values[key]
        self.faults += [f"{place}: {fault}" if place else fault for fault in faults]
        if any(field.required and values[field.name] is None for field in fields.values()):
            return None
        entry = shape.cls(**{name: value for name, value in values.items() if value is not None})
        if isinstance(entry, MarkerEntry):
            self.names["markers"].append(entry.name)
        return entry

    def field(self, shape: Any, key: str, value: object, place: str, faults: list[str]) -> Any:
        if isinstance(shape, inspect.UnionType):
            shape = next(each for each in shape.types if not isinstance(each, inspect.NoneType))
        try:
            return self.value(shape, key, value, place, faults)
        except ValueError as error:
            faults.append(f"“{key}” {error}")
            return _stand_in(shape)

    def value(self, shape: Any, key: str, value: Any, place: str, faults: list[str]) -> Any:
        match shape:
            case inspect.StructType():
                if key == "carried" and not isinstance(value, dict):
                    return shape.cls() if as_truth(value) else None
                if not isinstance(value, dict):
                    raise ValueError(f"must be a table of keys, not {shortened(value)}.")
                return self.entry(
                    shape, value, place if key in TABLES else f"{place}, {key}" if place else key
                )
            case inspect.VarTupleType():
                return self.items(shape, key, value, faults)
            case inspect.TupleType(item_types=shapes):
                parts = as_list(_BY.sub(", ", value) if isinstance(value, str) else value)
                if len(parts) != len(shapes):
                    raise ValueError(f"must be a pair, [one, other], not {shortened(value)}.")
                return tuple(self.value(shapes[0], key, part, place, faults) for part in parts)
            case inspect.LiteralType():
                choices = list(map(str, shape.values))
                typed = _SPELLINGS.get(as_text(value).lower(), as_text(value))
                if not (choice := matching(typed, choices)):
                    faults.append(f"“{key}”: {unknown('choice', typed, choices)}")
                return choice or nearest(typed, choices)
            case inspect.BoolType():
                return as_truth(value)
            case inspect.StrType():
                return self.text(shape, key, value)
        return _number(shape, value)

    def items(self, shape: Any, key: str, value: object, faults: list[str]) -> tuple[Any, ...]:
        items = [value] if key == "maps" and isinstance(value, str) else as_list(value)
        if key == "at" and items and not isinstance(items[0], list) and "," not in str(items[0]):
            items = [items]
        if not (shape.min_length or 0) <= len(items) <= shape.max_length:
            faults.append(
                f"“{key}” lists {len(items)}, and may list {shape.min_length or 0} to {shape.max_length}."
            )
        found = (
            self.field(shape.item_type, key, item, f"{TABLES.get(key, key)} {number}", faults)
            for number, item in enumerate(items[: shape.max_length], 1)
        )
        return tuple(each for each in found if each is not None) or _stand_in(shape) or ()

    def text(self, shape: Any, key: str, value: object) -> str:
        text = as_text(value)
        if len(text) > shape.max_length:
            raise ValueError(f"has {len(text)} characters, and may have {shape.max_length}.")
        if not text and shape.min_length:
            raise ValueError("is empty.")
        known = (
            [*TIE_BREAKS, *self.names["roles"]]
            if key == "tie_breaks"
            else self.names.get(_REFERS_TO.get(key, key))
        )
        if key == "secret":
            return self.cards.setdefault(text.casefold(), text)
        return (text and matching(text, known or ())) or text


def _is_at_top(key: str) -> bool:
    return bool(
        matching(
            key, ("mission", "rules", "summary", "table", "maps", "rounds", "roles", "may_end", "tie_breaks")
        )
    )


def _number(shape: Any, value: object) -> float:
    share = isinstance(value, str) and value.endswith("%")
    if isinstance(value, str):
        value = _UNITS.sub("", value.removesuffix("%"))
    number = (
        as_whole_number(value)
        if isinstance(shape, inspect.IntType)
        else as_number(value) / (100 if share else 1)
    )
    if number > shape.le or (number <= shape.gt if shape.ge is None else number < shape.ge):
        least = f"above {shape.gt:g} and up" if shape.ge is None else f"from {shape.ge:g}"
        raise ValueError(f"is {number:g}, and must be {least} to {shape.le:g}.")
    return number


def _stand_in(shape: Any) -> Any:
    """For a value that is missing or wrong, so that one slip is not blamed for others."""
    match shape:
        case inspect.IntType(ge=least) if least:
            return max(1, least)
        case inspect.StrType(min_length=1):
            return "?"
        case inspect.VarTupleType(min_length=1):
            return ("retinue",)
    return None


def mission_keys(entry: msgspec.Struct) -> Keys:
    """Of a mission or one of its entries, as its file has them: what is at its default is left out."""
    values = ((field, getattr(entry, field.name)) for field in msgspec.structs.fields(entry))
    return {field.encode_name: _plain(value) for field, value in values if value != field.default}


def _plain(value: object) -> object:
    if isinstance(value, msgspec.Struct):
        return mission_keys(value)
    return tuple(map(_plain, value)) if isinstance(value, tuple) else value
