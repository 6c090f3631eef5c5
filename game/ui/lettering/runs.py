"""A stretch of text in one font and one direction: how wide each character is, and its picture."""

import io
from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
import pygame
import uharfbuzz as hb

from game.ui.lettering.fonts import opened
from game.ui.lettering.typeface import noto_sans
from game.ui.theme import Colour

_SUBPIXELS = 64


class SimpleRun:
    """Drawn as all other simple text is, so that it looks no different beside another script."""

    def __init__(self, graphemes: Sequence[str], pixels: int, bold: bool) -> None:
        self._text, self._font = "".join(graphemes), noto_sans(pixels, bold)
        edges = [self._font.size(start)[0] for start in accumulate(graphemes, initial="")]
        self.advances: list[float] = [right - left for left, right in pairwise(edges)]

    def paint(self, image: pygame.Surface, left: float, baseline: int, colour: Colour) -> None:
        if any(self.advances):
            image.blit(
                self._font.render(self._text, True, colour), (round(left), baseline - self._font.get_ascent())
            )


class ShapedRun:
    """HarfBuzz joins, reorders and stacks its letters, and draws them."""

    def __init__(self, graphemes: Sequence[str], file: Path, pixels: int, right_to_left: bool) -> None:
        self._font = hb.Font(opened(file).face)
        self._font.scale = (pixels * _SUBPIXELS, pixels * _SUBPIXELS)
        self._font.ppem = (pixels, pixels)
        buffer = hb.Buffer()
        buffer.add_codepoints([ord(character) for character in "".join(graphemes)])
        buffer.direction = "rtl" if right_to_left else "ltr"
        buffer.guess_segment_properties()
        hb.shape(self._font, buffer)
        self._glyphs = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))

        starts = list(accumulate(map(len, graphemes), initial=0))
        widths: dict[int, float] = {0: 0}
        for info, position in self._glyphs:
            first = bisect_right(starts, info.cluster) - 1
            widths[first] = widths.get(first, 0) + position.x_advance / _SUBPIXELS
        # The graphemes of a ligature share its width.
        clusters = pairwise([*sorted(widths), len(graphemes)])
        self.advances = [widths[first] / (end - first) for first, end in clusters for _ in range(first, end)]

    def paint(self, image: pygame.Surface, left: float, baseline: int, colour: Colour) -> None:
        painter, pen = hb.RasterPaint(), left * _SUBPIXELS
        painter.extents = hb.RasterExtents(0, baseline - image.height, image.width, image.height, 0)
        painter.foreground = hb.Color(*colour, 255)
        painter.scale_factor = (_SUBPIXELS, _SUBPIXELS)
        for info, position in self._glyphs:
            x, y = pen + position.x_offset, position.y_offset
            if png := self._font.get_glyph_color_png(info.codepoint).data:
                box = self._font.get_glyph_extents(info.codepoint)
                size = pygame.Vector2(box.width, -box.height) / _SUBPIXELS
                corner = pygame.Vector2(x + box.x_bearing, -y - box.y_bearing) / _SUBPIXELS + (0, baseline)
                picture = pygame.image.load(io.BytesIO(png)).convert(image)
                image.blit(pygame.transform.smoothscale(picture, size), corner)
            else:
                painter.transform = (1, 0, 0, 1, x, y)
                painter.paint_glyph(self._font, info.codepoint)
            pen += position.x_advance
        image.blit(_as_surface(painter.render().buffer, image.size))


def _as_surface(raster: bytes, size: tuple[int, int]) -> pygame.Surface:
    """HarfBuzz's rows run upwards, and its colours are multiplied by their alpha."""
    pixels = np.frombuffer(raster, np.uint8).reshape(size[1], size[0], 4)[::-1].astype(np.uint16)
    pixels[..., :3] = np.minimum(255, pixels[..., :3] * 255 // np.maximum(1, pixels[..., 3:]))
    return pygame.image.frombytes(pixels.astype(np.uint8).tobytes(), size, "BGRA")
