"""The little markup in what the rules say: bold, and names in their side's colour.

Anything that a player typed goes through `name` or `typed`, and so stays text.
"""

import itertools
import re
from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from game.engine.sides import SIDE_NAMES

_TOKEN = re.compile(r"\[\[|\[(?:b|t|[012]|/)\]")


class TextSpan(NamedTuple):
    text: str
    bold: bool = False
    side: int | None = None
    typed: bool = False
    """A player's own words: show them exactly, with no change of units."""


def name(text: str, side: int) -> str:
    return f"[{side}]{text.replace('[', '[[')}[/]"


def typed(text: str) -> str:
    return f"[t]{text.replace('[', '[[')}[/]"


def side_name(side: int) -> str:
    return name(SIDE_NAMES[side], side)


def bold(text: str) -> str:
    return f"[b]{text}[/]"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def noun(number: int, one: str, many: str = "") -> str:
    return one if number == 1 else many or one + "s"


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {noun(number, one, many)}"


def percent(odds: Fraction | float) -> str:
    """Only a certainty reads 0% or 100%."""
    whole = int(odds * 100 + Fraction(1, 2))
    return "<1%" if whole == 0 and odds else ">99%" if whole == 100 and odds < 1 else f"{whole}%"


def listed(items: list[str], word: str = "and") -> str:
    return f" {word} ".join([", ".join(items[:-1]), items[-1]]) if len(items) > 1 else "".join(items)


def unique(first: str, taken: Iterable[str], numbered: str = "{} ({})") -> str:
    """`first`, or else it with the lowest number that makes it differ from those taken in more than case."""
    folded = {each.casefold() for each in taken}
    names = (first if number == 1 else numbered.format(first, number) for number in itertools.count(1))
    return next(each for each in names if each.casefold() not in folded)


@lru_cache(maxsize=4096)
def spans(text: str) -> tuple[TextSpan, ...]:
    styles = [TextSpan("")]
    found: list[TextSpan] = []
    run, start = "", 0
    for token in _TOKEN.finditer(text):
        run, start = run + text[start : token.start()], token.end()
        tag = token[0][1]
        if tag == "[":
            run += "["
            continue
        found.append(styles[-1]._replace(text=run))
        run = ""
        if tag == "/":
            styles = styles[:-1] or styles
        elif tag == "b":
            styles.append(styles[-1]._replace(bold=True))
        elif tag == "t":
            styles.append(styles[-1]._replace(typed=True))
        else:
            styles.append(TextSpan("", bold=True, side=int(tag), typed=True))
    found.append(styles[-1]._replace(text=run + text[start:]))
    return tuple(span for span in found if span.text)


def plain(text: str) -> str:
    return "".join(span.text for span in spans(text))
