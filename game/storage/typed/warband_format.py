"""A warband as TOML, and back. It knows a rule system only by its fields."""

import re
from typing import Any

from game.engine.text import capital, plain, unique
from game.engine.warband import PICTURE, VETERAN, Entries, Field, RuleSystem, Rulings, Value, Warband
from game.storage.names import LONGEST_NAME, matching, shortened
from game.storage.typed.toml_writing import Keys
from game.storage.typed.typed_files import (
    as_list,
    as_text,
    as_whole_number,
    keyed,
    nearest,
    unknown,
)

MOST_MODELS = 100
MOST_ITEMS = 50
_PROFILE = "profile"
_VETERAN = Field(VETERAN, "Veteran", "number", limits=(0, 1), default=0)
COLOURS = {
    "red": "#b5382f",
    "orange": "#d9792b",
    "yellow": "#d8b93c",
    "green": "#4c8a45",
    "teal": "#2f8c8a",
    "blue": "#3a6fc0",
    "purple": "#7a4aa8",
    "pink": "#d178a5",
    "brown": "#7a5638",
    "grey": "#80838a",
    "black": "#2b2b30",
    "white": "#e6e2d8",
}
ALIASES = {"color": "colour", "model": "models"}


def warband_keys(warband: Warband) -> Keys:
    """As its file has them."""
    colour = {"colour": warband.colour} if warband.colour else {}
    models = {"models": warband.models} if warband.models else {}
    return {"name": warband.name, "rules": warband.rules, **colour, **warband.traits, **models}


def decode_warband(table: dict[str, Any], system: RuleSystem, faults: list[str]) -> Warband:
    """As much of it as can be made out. What cannot is added to `faults`."""
    own = (*system.warband_fields, *([_VETERAN] if system.veteran_fields else []))
    keys = ("name", "rules", "colour", *(field.key for field in own), "models")
    table = keyed(table, keys, faults, ALIASES)
    name = _name(table, faults) or "The warband"
    traits = _entries(table, own, faults)
    fields = system.veteran_fields if traits.get(VETERAN) else system.model_fields
    listed = as_list(table.get("models", []))
    if any(field.key == _PROFILE for field in system.model_fields):
        listed = _named_by_profile(listed)
    if not all(isinstance(model, dict) for model in listed):
        faults.append("each model must be a table that starts with the line [[models]].")
        listed = []
    if len(listed) > MOST_MODELS:
        faults.append(f"it lists {len(listed)} models, and a file may list {MOST_MODELS} at most.")
    models = tuple(
        _model(model, index, fields, faults) for index, model in enumerate(listed[:MOST_MODELS], 1)
    )
    return Warband(name, system.id, models, traits, _colour(table.get("colour", ""), faults))


def _named_by_profile(listed: list[Any]) -> list[Any]:
    """Under a rule file a model needs no name of its own, and may be given as just its profile."""
    models, names = [{_PROFILE: each} if isinstance(each, str) else each for each in listed], list[str]()
    for number, model in enumerate(models[:MOST_MODELS]):
        if isinstance(model, dict) and (key := matching(_PROFILE, model)) and not nearest("name", model):
            names.append(unique(capital(str(model[key])), names, "{} {}"))
            models[number] = {"name": names[-1], **model}
    return models


def broken_limits(warband: Warband, system: RuleSystem, rulings: Rulings) -> list[str]:
    """The rules' own reasons; failing those, any number outside its field's limits."""
    holders = [(warband.name, warband.traits, system.warband_fields)]
    holders += [(str(model["name"]), model, system.model_fields) for model in warband.models]
    return [plain(fault) for fault in system.faults(warband, {**system.default_rulings, **rulings})] or [
        f"{name}: {field.key} must be from {field.limits[0]} to {field.limits[1]}, not {value}."
        for name, entries, fields in holders
        for field in fields
        if isinstance(value := entries.get(field.key), int)
        and not field.limits[0] <= value <= field.limits[1]
    ]


def _model(table: dict[str, Any], number: int, fields: tuple[Field, ...], faults: list[str]) -> Entries:
    own: list[str] = []
    table = keyed(table, ("name", PICTURE, *(field.key for field in fields)), own)
    name = _name(table, own)
    entries = _entries(table, fields, own)
    if picture := str(table.get(PICTURE, "")).strip():
        entries[PICTURE] = picture[:LONGEST_NAME]
    faults += [f"Model {number}{f', {shortened(name)}' if name else ''}: {fault}" for fault in own]
    return {"name": name or f"Model {number}", **entries}


def _name(table: dict[str, Any], faults: list[str]) -> str:
    try:
        name = as_text(table.get("name", ""))
    except ValueError as error:
        faults.append(f"the name {error}")
        return ""
    if not name:
        faults.append('it needs a name, such as name = "Maren".')
    elif len(name) > LONGEST_NAME:
        faults.append(f"a name can have {LONGEST_NAME} characters at most; this one has {len(name)}.")
    return name[:LONGEST_NAME]


def _entries(table: dict[str, Any], fields: tuple[Field, ...], faults: list[str]) -> Entries:
    entries: Entries = {}
    for field in fields:
        try:
            if field.key in table:
                entries[field.key] = _value(field, table[field.key], faults)
            elif field.default is None:
                raise ValueError("is missing.")
        except ValueError as error:
            faults.append(f"“{field.key}” {error}")
    return entries


def _value(field: Field, typed: object, faults: list[str]) -> Value:
    if field.kind == "number":
        return as_whole_number(typed)
    if field.kind == "one":
        lone = typed[0] if isinstance(typed, list) and len(typed) == 1 else typed
        return _choice(field, as_text(lone), faults) or field.default or field.choices[0].name
    if len(items := as_list(typed)) > MOST_ITEMS:
        raise ValueError(f"lists {len(items)} things, and may list {MOST_ITEMS} at most.")
    return tuple(filter(None, (_choice(field, as_text(item), faults) for item in items)))


def _choice(field: Field, typed: str, faults: list[str]) -> str | None:
    """A misspelt one is a fault, but counts as the nearest, so that the other reasons given are true ones."""
    names = [choice.name for choice in field.choices]
    if (name := matching(typed, names)) is not None:
        return name
    faults.append(f"under “{field.key}” {unknown('choice', typed, names)}")
    return nearest(typed, names)


def _colour(typed: object, faults: list[str]) -> str:
    text = str(typed).strip().lower().replace("gray", "grey")
    if digits := re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text):
        return "#" + (digits[1] or "".join(2 * digit for digit in digits[2]))
    if text and text not in COLOURS:
        faults.append(f'{unknown("colour", text, COLOURS)} A code such as "#3a6fc0" will do too.')
    return COLOURS.get(text, "")
