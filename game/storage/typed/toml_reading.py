"""TOML as people really type and save it. What is clear is accepted, and nothing is guessed."""

import json
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from game.errors import UserError, warn
from game.parsing import decode_text
from game.storage.files import read_file
from game.storage.names import mid_sentence, shortened

SIZE_LIMIT = 2**17

_QUOTES = "\u2018-\u201f«»"
# Possessive repeats never give back what they took, so a long run of spaces is gone over only once.
_OPENING_QUOTE = re.compile(rf"(^\s*+|[=:\[,{{]\s*+)[{_QUOTES}]")
_CLOSING_QUOTE = re.compile(rf"[{_QUOTES}](?=\s*+([=,\]}}#]|$))")
_ASSIGNMENT = re.compile(r"(\w[\w -]*+)\s*+[=:]\s*+(.*)")
_BARE_VALUE = re.compile(r"""(#[0-9a-fA-F]{6}\b|[^"'#{\[][^"#]*+|\[[^"#\[\]]*+\])\s*+(#.*)?""")
_ODD_SPACE = re.compile(r"[^\S\t]")
_INVISIBLE = re.compile(r"[\ufeff\u200b-\u200d\u2060\x1a]")
_FENCE = re.compile(r"\s*+```\w*+\s*+")
"""Comes along when a file is copied from a chat or a forum."""
_MOST_DOTS = 50
_LONG_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+){{{_MOST_DOTS}}}""")
"""The parser's time and memory grow with the square of the parts in a dotted key."""


class BadLine(UserError):
    def __init__(self, message: str, index: int) -> None:
        super().__init__(message)
        self.index = index


def read_toml(path: Path) -> dict[str, Any]:
    lines = read_lines(path)
    try:
        return parse(lines)[1]
    except UserError as error:
        raise UserError(f"{path.name} cannot be read: {error}.") from error


def read_lines(path: Path) -> list[str]:
    text, warning = decode_text(read_file(path, SIZE_LIMIT))
    if warning:
        warn(f"{path.name}: {warning}")
    return re.split(r"\r++\n?+" if "\n" not in text else r"\r*+\n|\r++", text.rstrip("\r\n"))


def parse(lines: list[str]) -> tuple[str, dict[str, Any]]:
    """The text as TOML wants it, and what it holds. A valid file is never touched."""
    if any(_LONG_KEY.search(line) for line in lines):
        raise UserError(f"it has a key of more than {_MOST_DOTS} parts")
    text = "\n".join(lines) + "\n"
    if not _is_toml(text):
        text = "\n".join(_repaired(lines)) + "\n"
    try:
        return text, tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).rpartition(" (at ")
        found = re.match(r"line (\d+)", place)
        index, cause = (int(found[1]) - 1 if found else len(lines)), _explained(cause)
        if (opener := _unclosed(text.split("\n")[: index + 1])) is not None:
            index, cause = opener, "a bracket is not closed"
        elif not found:
            raise UserError("it ends before a quote or a bracket is closed") from error
        raise BadLine(f"line {index + 1}, {shortened(lines[index])}: {cause}", index) from error
    except (RecursionError, ValueError) as error:
        raise UserError("it is nested too deeply or holds a number that is too long") from error


def _unclosed(lines: list[str]) -> int | None:
    """Of the lines up to an error: the start of a list that the last, which is good in itself, runs into."""
    start = next((index for index in reversed(range(len(lines) - 1)) if "=" in lines[index]), 0)
    return start if _is_toml(lines[-1]) and _is_toml("\n".join((*lines[start:-1], "]"))) else None


def _explained(cause: str) -> str:
    if cause.startswith(("Cannot overwrite", "Cannot declare", "Cannot mutate")):
        return "this is given twice (each model needs a [[models]] line of its own)"
    if cause.startswith(("Illegal character '\\n'", "Found invalid character '\\n'")):
        return "a quote is not closed"
    return f'{mid_sentence(cause)}; a line should read like key = "text" or key = 3'


def _repaired(lines: list[str]) -> Iterator[str]:
    """Only a line that TOML would refuse is changed, and none within a text of several lines."""
    open_quotes = ""
    for line in lines:
        if open_quotes:
            open_quotes = "" if open_quotes in line else open_quotes
        else:
            open_quotes = next((quotes for quotes in ('"""', "'''") if _opens(line, quotes)), "")
            while not open_quotes and (mended := _mended(line)) != line and not _is_sound(line):
                line = mended
        yield line


def _opens(line: str, quotes: str) -> bool:
    return line.count(quotes) % 2 == 1 and _is_toml(f"{line}\n{quotes}")


def _is_sound(line: str) -> bool:
    """Whether it is good by itself, or as the first, a middle or the last line of a list."""
    return any(map(_is_toml, (line, f"{line}\n]", f"key = [{line}\n]", f"key = [{line}")))


def _is_toml(text: str) -> bool:
    try:
        tomllib.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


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
    if not (match := _ASSIGNMENT.fullmatch(line.strip())):
        return line
    key, value = match[1].strip().replace(" ", "_"), match[2]
    if (bare := _BARE_VALUE.fullmatch(value)) and not _is_toml(f"key = {value}"):
        value = f"{json.dumps(bare[1].strip(), ensure_ascii=False)} {bare[2] or ''}".rstrip()
    return f"{key if key.isascii() else json.dumps(key)} = {value}"
