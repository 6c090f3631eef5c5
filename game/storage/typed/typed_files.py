"""The keys and values of a typed file: what is clear is accepted, and a slip gets the nearest right word."""

import math
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from itertools import islice
from pathlib import Path
from typing import Any

from game.errors import UserError
from game.parsing import number_in
from game.storage.names import folded, matching, shortened, tidy_name, unaccented

_MOST_REASONS = 30
_MOST_KEYS = 100
"""That are looked at in one table. None has nearly so many, and finding the nearest word is slow."""
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_THOUSANDS_SPACE = re.compile(r"(?<=\d) (?=\d{3}$)")
_TRUTHS = {"true": True, "yes": True, "on": True, "y": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "n": False, "0": False}


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    names = {folded(name): name for name in known}
    return next((names[match] for match in get_close_matches(folded(typed)[:80], names, 1, cutoff)), None)


def unknown(what: str, typed: str, known: Iterable[str]) -> str:
    """Such as: there is no key “grti”. Did you mean “grit”?"""
    known = list(known)
    refusal = f"there is no {what} {shortened(typed)}."
    if near := nearest(typed, known):
        return f"{refusal} Did you mean “{near}”?"
    if len(known) > 12:
        return f"{refusal} The nearest is “{nearest(typed, known, 0)}”."
    return f"{refusal} Choose from: {', '.join(known)}." if known else refusal


def keyed(
    table: Mapping[str, Any], known: Iterable[str], faults: list[str], aliases: Mapping[str, str] = {}
) -> dict[str, Any]:
    """The table under its known keys. A misspelt key is a fault, but its value is kept, to be checked too."""
    names = {**aliases, **{key: key for key in known}}
    found: dict[str, Any] = {}
    guessed: dict[str, Any] = {}
    for typed, value in islice(table.items(), _MOST_KEYS):
        key = matching(typed, names)
        if key is None:
            faults.append(unknown("key", typed, dict.fromkeys(names.values())))
            if near := nearest(typed, names.values()):
                guessed[near] = value
        elif names[key] in found:
            faults.append(f"{names[key]} is given twice.")
        else:
            found[names[key]] = value
    return guessed | found


def as_text(value: object) -> str:
    """The readers raise ValueError with the rest of a sentence that starts with the key."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"must be text in quotes, not {shortened(value)}.")
    return tidy_name(str(value))


def as_number(value: object) -> float:
    number = value
    if isinstance(value, str):
        text = _THOUSANDS_SPACE.sub("", unaccented(tidy_name(value)).replace("−", "-"))
        if _THOUSANDS.fullmatch(text):
            plainly = f"{re.sub('[.,]', '', text)} or {float(text.replace(',', '.')):g}"
            raise ValueError(f"is {shortened(value)}, which could mean {plainly}. Write one of those.")
        number = number_in(text)
    if isinstance(number, bool) or not isinstance(number, int | float):
        raise ValueError(f"must be a number, not {shortened(value)}.")
    if abs(number) > 1e9 or math.isnan(number):
        raise ValueError(f"must be an ordinary number, not {shortened(value)}.")
    return float(number)


def as_whole_number(value: object) -> int:
    if not (number := as_number(value)).is_integer():
        raise ValueError(f"must be a whole number, not {shortened(value)}.")
    return int(number)


def as_truth(value: object) -> bool:
    truth = _TRUTHS.get(tidy_name(str(value)).lower())
    if truth is None:
        raise ValueError(f"must be true or false, not {shortened(value)}.")
    return truth


def as_list(value: object) -> list[Any]:
    """A list, a lone item, or a text with commas or semicolons."""
    if isinstance(value, str):
        # Where items are set apart in a plainer way, a comma between digits is a decimal one.
        between = r";|(?<!\d),|,(?!\d)" if re.search(r";|,\s", value) else ","
        items = (item.strip().strip("'") for item in re.split(between, value.strip().strip("[]")))
        return [item for item in items if item]
    return value if isinstance(value, list) else [value]


def refusal(path: Path, faults: list[str]) -> UserError:
    """Every reason at once, on one line."""
    faults = [fault[:1].upper() + fault[1:] for fault in dict.fromkeys(faults)]
    more = f" And {len(faults) - _MOST_REASONS} more." if len(faults) > _MOST_REASONS else ""
    return UserError(f"{path.name}: {' '.join(faults[:_MOST_REASONS])}{more}")
