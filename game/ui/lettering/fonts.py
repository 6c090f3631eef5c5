"""Which font has a character: one that comes with the game, or else one of the machine's."""

import warnings
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path

import pygame
import regex
import uharfbuzz as hb

from game.ui.lettering.typeface import supplied_font

_SUPPLIED = ("", "Arabic", "Hebrew", "Georgian", "SC", "JP", "KR")
_HAN_STYLES = {"JP": regex.compile(r"[\p{Hiragana}\p{Katakana}]"), "KR": regex.compile(r"\p{Hangul}")}
_EMOJI = regex.compile(r"\p{Emoji_Presentation}(?!\ufe0e)|\ufe0f")
_INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
_LIKED = ("notosans", "segoeui", "nirmala", "leelawadee", "sans", "")
"""Parts of a font's name, best first."""


def han_style(text: str) -> str:
    """Japanese and Korean draw some Chinese characters their own way."""
    return next((style for style, letters in _HAN_STYLES.items() if letters.search(text)), "SC")


@lru_cache(maxsize=4096)
def font_for(grapheme: str, bold: bool, han: str) -> Path:
    """If none has it, Noto Sans, which draws a box."""
    codes = [ord(character) for character in _INVISIBLE.sub("", grapheme)]
    having = (file for file in _files(bold, han) if all(map(opened(file).get_nominal_glyph, codes)))
    first = next(having, supplied_font(bold))
    if _EMOJI.search(grapheme) and not _in_colour(first):
        return next(filter(_in_colour, having), first)
    return first


@cache
def opened(file: Path) -> hb.Font:
    """The file is mapped, not read. One that is missing or damaged has no characters."""
    try:
        return hb.Font(hb.Face(hb.Blob.from_file_path(file)))
    except hb.HarfBuzzError:
        return hb.Font(hb.Face(b""))


def _in_colour(file: Path) -> bool:
    face = opened(file).face
    return bool(face.has_color_png or face.has_color_layers or face.has_color_paint)


def _files(bold: bool, han: str) -> Iterator[Path]:
    yield from (supplied_font(bold, script) for script in ("", han, *_SUPPLIED))
    yield from installed_fonts(bold)


@cache
def installed_fonts(bold: bool) -> list[Path]:
    with warnings.catch_warnings(action="ignore"):  # pygame warns on a machine without fontconfig
        names = [name for name in pygame.font.get_fonts() if "lastresort" not in name]  # it has only boxes
    names.sort(key=lambda name: ([part in name for part in _LIKED].index(True), len(name), name))
    return [Path(file) for name in names if (file := pygame.font.match_font(name, bold))]
