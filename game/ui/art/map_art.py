"""Draws a map's own tile layers, image layers and tile objects as Tiled shows them."""

import io
import math
from typing import BinaryIO

import numpy as np
import pygame

from game.errors import UserError
from game.tiled.art import WHITE, Art, Colour, Cutout, Image, Stamp
from game.tiled.reading.bitmaps import BAND, in_srgb, opened
from game.ui.art.portraits import surface_of

_UNREADABLE = (200, 60, 80, 170)


def draw_map_art(art: Art, pixels_per_inch: float) -> pygame.Surface:
    """The size of the table, and clear wherever the map has no picture."""
    press = _Press(
        (round(art.size[0] * pixels_per_inch), round(art.size[1] * pixels_per_inch)), pixels_per_inch
    )
    for stamp in art.stamps:
        press.print(stamp)
    return _straight(press.sheet)


class _Press:
    """Works in premultiplied alpha, or scaling would give everything see-through a dark fringe."""

    def __init__(self, size: tuple[int, int], scale: float) -> None:
        self.sheet = pygame.Surface(size, pygame.SRCALPHA)
        self._scale = scale
        self._images: dict[tuple[Image, Colour | None], pygame.Surface | None] = {}
        self._inked: dict[tuple[object, ...], pygame.Surface] = {}

    def print(self, stamp: Stamp) -> None:
        x, y = stamp.centre[0] * self._scale, stamp.centre[1] * self._scale
        width, height = stamp.size[0] * self._scale, stamp.size[1] * self._scale
        reach, table = math.hypot(width, height) / 2, self.sheet.get_rect()
        if not (-reach < x < table.width + reach and -reach < y < table.height + reach):
            return
        if stamp.turn % 360:
            picture, middle = _turned(self._ink(stamp, (round(width), round(height))), stamp.turn)
            self._blit(picture, picture.get_rect(x=_pixel(x - middle.x), y=_pixel(y - middle.y)))
            return
        # Rounding the edges, not the size, leaves no seams between neighbouring tiles.
        left, top, right, bottom = map(_pixel, (x - width / 2, y - height / 2, x + width / 2, y + height / 2))
        box = pygame.Rect(left, top, right - left, bottom - top)
        if not box.colliderect(table):
            return
        if max(box.size) > 2 * max(table.size):
            self._print_part(stamp, box)
        else:
            self._blit(self._ink(stamp, box.size), box)

    def _blit(self, picture: pygame.Surface, box: pygame.Rect) -> None:
        self.sheet.blit(picture, box, special_flags=pygame.BLEND_PREMULTIPLIED)

    def _print_part(self, stamp: Stamp, box: pygame.Rect) -> None:
        """Scales only what lies on the table, of an image that is far larger."""
        picture = self._source(stamp)
        across, down = box.width / picture.width, box.height / picture.height
        seen = box.clip(self.sheet.get_rect()).move(-box.x, -box.y)
        part = pygame.Rect(seen.x / across, seen.y / down, seen.width / across + 2, seen.height / down + 2)
        part = part.clip(picture.get_rect())
        scaled = _scaled(picture.subsurface(part), (round(part.width * across), round(part.height * down)))
        self._blit(scaled, part.move_to(x=box.x + round(part.x * across), y=box.y + round(part.y * down)))

    def _ink(self, stamp: Stamp, size: tuple[int, int]) -> pygame.Surface:
        key = (stamp.cutout, stamp.flips, stamp.tint, size)
        if key in self._inked:
            return self._inked[key]
        picture = _scaled(self._source(stamp), size)
        if max(size) <= 4 * self._scale:
            self._inked[key] = picture
        return picture

    def _source(self, stamp: Stamp) -> pygame.Surface:
        picture = self._cut(stamp.cutout)
        if stamp.flips[2]:
            picture = pygame.transform.flip(pygame.transform.rotate(picture, 90), False, True)
        picture = pygame.transform.flip(picture, stamp.flips[0], stamp.flips[1])
        if stamp.tint != WHITE:
            picture.fill(stamp.tint, special_flags=pygame.BLEND_RGBA_MULT)
        return picture.premul_alpha()

    def _cut(self, cutout: Cutout) -> pygame.Surface:
        if (key := (cutout.image, cutout.see_through)) not in self._images:
            self._images[key] = _load(*key)
        image = self._images[key]
        area = image.get_rect().clip(cutout.area) if image else None
        if not image or not area:
            # Something must show, or a wall whose picture is damaged would be invisible.
            patch = pygame.Surface((1, 1), pygame.SRCALPHA)
            patch.fill(_UNREADABLE)
            return patch
        return image.subsurface(area).copy()


def _straight(sheet: pygame.Surface) -> pygame.Surface:
    colour, alpha = pygame.surfarray.pixels3d(sheet), pygame.surfarray.pixels_alpha(sheet)
    partly = (alpha > 0) & (alpha < 255)
    colour[partly] = np.minimum(255, colour[partly] * np.uint16(255) // alpha[partly][:, None])
    return sheet


def _pixel(edge: float) -> int:
    return math.floor(edge + 0.5001)


def _load(source: Image, see_through: Colour | None) -> pygame.Surface | None:
    """With alpha, whether or not there is a window. As in Tiled, a photo's rotation is ignored."""
    try:
        with (
            io.BytesIO(source.source)
            if isinstance(source.source, bytes)
            else open(source.source, "rb") as file
        ):
            picture = _svg(file, source.size) if source.svg else _bitmap(file, see_through)
    except (pygame.error, OSError, UserError):
        return None
    return picture if picture.size == source.size else pygame.transform.smoothscale(picture, source.size)


def _svg(file: BinaryIO, size: tuple[int, int]) -> pygame.Surface:
    image = pygame.image.load_sized_svg(io.BytesIO(file.read()), size)
    picture = pygame.Surface(image.size, pygame.SRCALPHA)
    picture.blit(image, (0, 0))
    return picture


def _bitmap(file: BinaryIO, see_through: Colour | None) -> pygame.Surface:
    with opened(file, "the image") as bitmap:
        picture = pygame.Surface(bitmap.size, pygame.SRCALPHA)
        for top in range(0, bitmap.height, BAND):
            band = bitmap.crop((0, top, bitmap.width, min(top + BAND, bitmap.height)))
            picture.blit(surface_of(in_srgb(band, see_through)), (0, top))
    return picture


def _scaled(picture: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    # smoothscale shifts what it enlarges by up to a pixel of the source, so enlarge plainly first.
    whole = (max(1, math.ceil(size[0] / picture.width)), max(1, math.ceil(size[1] / picture.height)))
    picture = pygame.transform.scale_by(picture, whole)
    if size == picture.size:
        return picture
    # It also rounds down on each axis, which would dim the picture and let the ground show through it.
    picture = pygame.transform.smoothscale(picture, size)
    lost = picture.copy()
    lost.fill((2, 2, 2, 2), special_flags=pygame.BLEND_RGBA_MIN)
    picture.blit(lost, (0, 0), special_flags=pygame.BLEND_RGBA_ADD)
    return picture


def _turned(picture: pygame.Surface, degrees: float) -> tuple[pygame.Surface, pygame.Vector2]:
    """With the place in it of the picture's middle: rotozoom turns about a point half a pixel off."""
    if degrees % 90 == 0:
        turned = pygame.transform.rotate(picture, -degrees)
        return turned, pygame.Vector2(turned.size) / 2
    turned, off = pygame.transform.rotozoom(picture, -degrees, 1), pygame.Vector2(0.5)
    return turned, pygame.Vector2(turned.size) / 2 + off - off.rotate(degrees)
