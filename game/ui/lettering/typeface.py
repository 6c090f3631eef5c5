"""Noto Sans, which comes with the game, and the text that it sets without help."""

import re
from functools import cache, lru_cache
from pathlib import Path

import pygame

from game.assets import FONTS

_SIMPLE = re.compile("[ -~\xa0-\xac\xae-\u024f\u0391-\u03a1\u03a3-\u03ce\u0400-\u045f\u2010-\u2027\u2212]*")


def is_simple(text: str) -> bool:
    """Whether it is everyday Latin, Greek and Cyrillic: one font, left to right, a glyph to a character."""
    return _SIMPLE.fullmatch(text) is not None


@cache
def supplied_font(bold: bool, script: str = "") -> Path:
    (file,) = FONTS.glob(f"NotoSans{script}-{'Bold' if bold else 'Regular'}.?tf")
    return file


@lru_cache(maxsize=64)
def noto_sans(pixels: int, bold: bool) -> pygame.Font:
    pygame.font.init()
    return pygame.Font(supplied_font(bold), max(1, pixels))
