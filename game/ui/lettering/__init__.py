"""One line of plain text as pixels, in any script."""

import re
from functools import lru_cache
from typing import TYPE_CHECKING

import pygame

from game.ui.lettering.typeface import is_simple, noto_sans
from game.ui.theme import Colour

if TYPE_CHECKING:
    from game.ui.lettering.layout import Layout

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


def printable(text: str) -> str:
    """With a space for each control code, and for each byte of a file's name that is not UTF-8."""
    return _UNPRINTABLE.sub(" ", text)


def laid_out(text: str, pixels: int, bold: bool = False) -> "Layout":
    from game.ui.lettering.layout import lay_out  # slow to import, and most games never need it

    return lay_out(printable(text), pixels, bold)


def graphemes(text: str) -> list[str]:
    """What a reader takes for single characters. Text is never cut inside one."""
    if is_simple(text):
        return list(text)
    import regex

    return regex.findall(r"\X", text)


@lru_cache(maxsize=8192)
def text_width(text: str, pixels: int, bold: bool = False, tracking: int = 0) -> int:
    if not is_simple(text):
        return laid_out(text, pixels, bold).width
    if tracking:
        return sum(text_width(letter, pixels, bold) + tracking for letter in text)
    return noto_sans(pixels, bold).size(text)[0]


@lru_cache(maxsize=1024)
def lettering(
    text: str, pixels: int, colour: Colour, bold: bool = False, tracking: int = 0
) -> pygame.Surface:
    """Its middle is that of a Noto Sans line. It is shared: do not draw on it.

    Only simple text takes `tracking`, which would pull joined letters apart.
    """
    if not is_simple(text):
        return laid_out(text, pixels, bold).paint(colour)
    font = noto_sans(pixels, bold)
    image = pygame.Surface((text_width(text, pixels, bold, tracking), font.get_height()), pygame.SRCALPHA)
    left = 0
    for piece in text if tracking else [text]:
        if width := text_width(piece, pixels, bold):
            image.blit(font.render(piece, True, colour), (left, 0))
        left += width + tracking
    return image
