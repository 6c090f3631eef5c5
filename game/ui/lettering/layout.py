"""A line in any mix of scripts and directions: its runs from left to right, and where each character lies."""

import math
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

import pygame
import regex

from game.ui.lettering.direction import from_the_left
from game.ui.lettering.fonts import font_for, han_style
from game.ui.lettering.runs import ShapedRun, SimpleRun
from game.ui.lettering.typeface import is_simple, noto_sans
from game.ui.theme import Colour

_SEPARATOR = regex.compile("( · )")
"""The game's own, between the items of a list. Each item has a direction of its own."""
_HEADROOM = 0.25
"""Of the size, above and below a Latin line, for stacked marks."""


class Cell(NamedTuple):
    """Where a grapheme lies: the x at which a reader comes to it, and at which they leave it."""

    text: str
    start: float
    end: float


class Layout(NamedTuple):
    runs: list[tuple[float, SimpleRun | ShapedRun]]
    cells: list[Cell]
    """In the order of reading."""
    width: int
    height: int
    baseline: int

    def paint(self, colour: Colour) -> pygame.Surface:
        image = pygame.Surface((self.width, self.height), pygame.SRCALPHA)
        for left, run in self.runs if self.width else ():
            run.paint(image, left, self.baseline, colour)
        return image


@lru_cache(maxsize=256)
def lay_out(text: str, pixels: int, bold: bool) -> Layout:
    graphemes: list[str] = []
    order: list[tuple[int, bool]] = []
    for item in _SEPARATOR.split(text):
        found = regex.findall(r"\X", item)
        order += [(len(graphemes) + index, backwards) for index, backwards in from_the_left(found)]
        graphemes += found

    han, left, runs, cells = han_style(text), 0.0, [], {}
    looks = {
        index: (
            None if is_simple(graphemes[index]) and not rtl else font_for(graphemes[index], bold, han),
            rtl,
        )
        for index, rtl in order
    }
    for (file, rtl), group in groupby(looks, looks.__getitem__):
        indices = sorted(group)
        letters = [graphemes[index] for index in indices]
        run = ShapedRun(letters, file, pixels, rtl) if file else SimpleRun(letters, pixels, bold)
        runs.append((left, run))
        x, left = left + sum(run.advances) * rtl, left + sum(run.advances)
        for index, advance in zip(indices, run.advances, strict=True):
            cells[index] = Cell(graphemes[index], x, x := x - advance if rtl else x + advance)

    latin, headroom = noto_sans(pixels, bold), round(pixels * _HEADROOM)
    height, baseline = latin.get_height() + 2 * headroom, latin.get_ascent() + headroom
    return Layout(runs, [cells[index] for index in sorted(cells)], math.ceil(left), height, baseline)
