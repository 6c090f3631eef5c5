"""TOML as people really type and save it. What is clear is accepted, and nothing is guessed."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from game.errors import UserError
from game.parsing import encoding_of, number_in
from game.storage.files import read_file
from game.storage.names import mid_sentence, tidy_name, unaccented

SIZE_LIMIT = 2**17
_MOST_REPAIRS = 400

_QUOTES = "\u2018-\u201f«»"
_OPENING_QUOTE = re.compile(rf"(^\s*|[=:\[,{{]\s*)[{_QUOTES}]")
_CLOSING_QUOTE = re.compile(rf"[{_QUOTES}](?=\s*([=,\]}}#]|$))")
_ODD_SPACE = re.compile(r"[^\S\t]")
_INVISIBLE = re.compile(r"[\ufeff\u200b-\u200d\u2060\x1a]")
_FENCE = re.compile(r"\s*```\w*\s*")
"""Comes along when a file is copied from a chat or a forum."""
_ASSIGNMENT = re.compile(r"\s*(\w[\w -]*?)\s*[=:]\s*(.*?)\s*")
_BARE_VALUE = re.compile(r"""(#[0-9a-fA-F]{6}\b|[^"'#{\[][^"#]*?|\[[^"#\[\]]*\])\s*(#.*)?""")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_THOUSANDS_SPACE = re.compile(r"(?<=\d) (?=\d{3}$)")
_TRUTHS = {"true": True, "yes": True, "on": True, "y": True, "1": True}
_TRUTHS |= {"false": False, "no": False, "off": False, "n": False, "0": False}


def decoded(data: bytes) -> str:
    """The text of a file in any Unicode encoding, or in Windows' or the Mac's old Western one."""
    try:
        return data.decode(encoding_of(data))
    except UnicodeError as error:
        raise UserError("it is not text in an encoding that can be recognised. Save it as UTF-8") from error


def read_toml(path: Path) -> dict[str, Any]:
    data = read_file(path, SIZE_LIMIT)
    try:
        return _parsed(re.split(r"\r*\n|\r", decoded(data)))
    except UserError as error:
        raise UserError(f"{path.name} cannot be read: {error}.") from error


def _parsed(lines: list[str]) -> dict[str, Any]:
    """Only a line that TOML refuses is ever touched, so a valid file means what TOML says."""
    as_typed = list(lines)
    for _ in range(_MOST_REPAIRS):
        try:
            return tomllib.loads("\n".join(lines) + "\n")
        except tomllib.TOMLDecodeError as error:
            cause, _, place = str(error).rpartition(" (at ")
            found = re.match(r"line (\d+)", place)
            if not found:
                raise UserError("it ends before a quote or a bracket is closed") from error
            index = int(found[1]) - 1
            if (mended := _mended(lines[index])) == lines[index]:
                shown = shortened(as_typed[index])
                raise UserError(f"line {index + 1}, {shown}: {_explained(cause)}") from error
            lines[index] = mended
        except (RecursionError, ValueError) as error:
            raise UserError("it is nested too deeply or holds a number that is too long") from error
    raise UserError("it is not TOML")


def _explained(cause: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate")):
        return "this is given twice (each model needs a [[models]] line of its own)"
    if cause.startswith(("Illegal character '\\n'", "Found invalid character '\\n'")):
        return "a quote is not closed"
    return f'{mid_sentence(cause)}; a line should read like key = "text" or key = 3'


def _mended(line: str) -> str:
    """The line with one kind of slip put right, the mildest first."""
    spaced = _ODD_SPACE.sub(" ", _INVISIBLE.sub("", line))
    if spaced != line:
        return spaced
    if _FENCE.fullmatch(line):
        return ""
    quoted = _CLOSING_QUOTE.sub('"', _OPENING_QUOTE.sub(r'\1"', line))
    if quoted != line and quoted.count('"') % 2 == 0:
        return quoted
    if not (match := _ASSIGNMENT.fullmatch(line)):
        return line
    key, value = match[1].replace(" ", "_"), match[2]
    if not _is_value(value) and (bare := _BARE_VALUE.fullmatch(value)):
        value = json.dumps(bare[1], ensure_ascii=False)
    return f"{key if key.isascii() else json.dumps(key)} = {value}"


def _is_value(text: str) -> bool:
    try:
        return bool(tomllib.loads(f"key = {text}"))
    except (ValueError, RecursionError):
        return False


def folded(text: str) -> str:
    """What is left of a key or an item's name without case, accents, spaces and punctuation."""
    return "".join(letter for letter in unaccented(text) if letter.isalnum())


def shortened(value: object) -> str:
    text = tidy_name(str(value).lower() if isinstance(value, bool) else str(value))
    return f"“{text if len(text) <= 60 else text[:59] + '…'}”"


def matching(typed: str, known: Iterable[str]) -> str | None:
    """The known spelling of what was typed."""
    wanted = folded(typed)
    matches = [name for name in known if folded(name) == wanted]
    return typed if typed in matches else next(iter(matches), None)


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
    for typed, value in table.items():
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
    more = f" And {len(faults) - 30} more." if len(faults) > 30 else ""
    return UserError(f"{path.name}: {' '.join(faults[:30])}{more}")
