"""Drawing on the table, in inches: strokes, areas and labels that keep out of each other's way."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Literal

import numpy as np
import pygame
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from game.table.bases import Base
from game.table.lengths import Point, along, around, toward
from game.table.outlines import circle, points_of, polygons
from game.ui import theme
from game.ui.kit import Ui
from game.ui.tabletop.camera import Camera, Pixel
from game.ui.tabletop.labels import BESIDE, ON, TIE, Label, Ways, write
from game.ui.tabletop.labels import Words as Words
from game.ui.theme import Colour, Style

SHADE = (10, 11, 14)
TAG = Style(14.5, bold=True)
DISTANCE = Style(18)

Pattern = Literal["stripes", "dots", "hatch", "waves", "flames"]
_GLOW = 20


class Pen:
    """Made afresh for each frame. Widths and offsets are design units."""

    def __init__(self, ui: Ui, camera: Camera) -> None:
        self.ui, self.camera, self.surface = ui, camera, ui.surface
        self.taken: list[pygame.Rect] = []
        """Where labels would better not go."""
        self.precious: list[pygame.Rect] = []
        """What no label may cover: models, markers and other labels."""
        self._labels: list[Label] = []

    def line(
        self, points: Sequence[Point], colour: Colour, width: float = 2, dash: float = 0, under: bool = True
    ) -> None:
        self.stroke([self.camera.pixel(point) for point in points], colour, width, dash, under)

    def stroke(
        self, pixels: Sequence[Pixel], colour: Colour, width: float = 2, dash: float = 0, under: bool = True
    ) -> None:
        """A dark under-stroke keeps it legible on any ground."""
        thick = self._thickness(width) if under else max(1, self.ui.px(width))
        parts = list(_dashes(pixels, dash * self.ui.scale) if dash else pairwise(pixels))
        for ink, size in ((SHADE, thick + 2), (colour, thick))[not under :]:
            for a, b in parts:
                pygame.draw.aaline(self.surface, ink, a, b, size)

    def _thickness(self, width: float) -> int:
        """One pixel of colour is lost in its own under-stroke."""
        return max(2, self.ui.px(width))

    def arrow(
        self, points: Sequence[Point], colour: Colour, width: float = 3, short: float = 0, after: float = 0
    ) -> None:
        """It starts `after` inches along, and its head stops `short` inches before the end."""
        path = shapely.LineString(points)
        head = self.ui.px(4 * width + 3) / self.camera.scale
        if path.length <= after + short + head:
            return
        neck = path.length - short - head
        self.line(points_of(substring(path, neck, after)), colour, width)
        ends = (path.interpolate(far) for far in (neck, neck + head))
        back, tip = (pygame.Vector2(self.camera.pixel((end.x, end.y))) for end in ends)
        wing = (tip - back).rotate(90) * 0.5
        corners = [tip, back + wing, back - wing]
        pygame.draw.polygon(self.surface, colour, corners)
        pygame.draw.aalines(self.surface, SHADE, True, corners)

    def ring(self, base: Base, colour: Colour, width: float = 2, out: float = 0, dash: float = 0) -> None:
        """Round a base, `out` design units clear of its rim."""
        (x, y), radius = self.camera.pixel(base.at), base.radius * self.camera.scale + self.ui.px(out)
        if radius > 120:
            count = min(240, max(16, round(radius)))
            turns = (math.tau * n / count for n in range(count + 1))
            self.stroke([around((x, y), radius, turn) for turn in turns], colour, width, dash)
        else:
            self.stamp(_ring(round(radius), self._thickness(width), colour, self.ui.px(dash)), (x, y))

    def tie(self, a: Base, b: Base, colour: Colour, width: float, dash: float = 0) -> None:
        """A line from rim to rim."""
        if math.dist(a.at, b.at) > a.radius + b.radius:
            self.line([toward(a.at, b.at, a.radius), toward(b.at, a.at, b.radius)], colour, width, dash)

    def reticle(self, base: Base, colour: Colour) -> None:
        self.ring(base, colour, 1.6, out=6)
        (x, y), radius = self.camera.pixel(base.at), base.radius * self.camera.scale
        for across, down in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            ends = (radius + self.ui.px(out) for out in (3, 13))
            self.stroke([(x + across * far, y + down * far) for far in ends], colour, 1.6)

    def disc(self, base: Base, colour: Colour) -> None:
        self.fill(circle(base.at, base.radius), colour, 60)
        self.ring(base, colour)

    def sign(self, picture: pygame.Surface, pixel: Pixel, colour: Colour) -> None:
        """An icon on a small round plate."""
        for ink, share in ((SHADE, 0.8), (colour, 0.7)):
            pygame.draw.aacircle(self.surface, ink, pixel, picture.width * share)
        self.stamp(picture, pixel)

    def cross(self, at: Point, colour: Colour) -> None:
        self.stamp(_cross(self.ui.px(11), colour), self.camera.pixel(at))

    def stamp(self, picture: pygame.Surface, pixel: Pixel, opacity: float = 1) -> pygame.Rect:
        if opacity < 1:
            picture = picture.copy()
            picture.set_alpha(round(255 * opacity))
        rect = picture.get_rect(center=(round(pixel[0]), round(pixel[1])))
        self.surface.blit(picture, rect)
        return rect

    def fill(self, area: BaseGeometry, colour: Colour, alpha: int, pattern: Pattern | None = None) -> None:
        self.tile(area, (*colour, alpha), _tile(max(6, self.ui.px(12)), pattern) if pattern else None)

    def tile(self, area: BaseGeometry, ink: tuple[int, int, int, int], tile: pygame.Surface | None) -> None:
        """Fills an area with a colour, multiplied by a repeating picture."""
        parts = polygons(self._in_view(area))
        if not parts:
            return
        west, north, east, south = shapely.total_bounds(parts).tolist()
        rect = pygame.Rect(west, north, east - west + 2, south - north + 2)
        scratch = pygame.Surface(rect.size, pygame.SRCALPHA)
        # Largest first, so that an island is not wiped out by the hole that it lies in.
        for part in sorted(parts, key=lambda part: -part.envelope.area):
            for ring, opacity in ((part.exterior, ink[3]), *((hole, 0) for hole in part.interiors)):
                corners = (shapely.get_coordinates(ring) - rect.topleft).tolist()
                pygame.draw.polygon(scratch, (*ink[:3], opacity), corners)
        if tile:
            for x in range(-(rect.x % tile.width), rect.w, tile.width):
                for y in range(-(rect.y % tile.height), rect.h, tile.height):
                    scratch.blit(tile, (x, y), special_flags=pygame.BLEND_RGBA_MULT)
        self.surface.blit(scratch, rect)

    def spotlight(self, area: BaseGeometry, share: float) -> None:
        """Brightens an area, and leaves the rest of the table that share of its light."""
        table, light = self.camera.table_rect.clip(self.camera.view), [round(255 * share)] * 3
        west, north, east, south = area.bounds
        corner = pygame.Vector2(self.camera.pixel((west, north)))
        near = pygame.Rect(corner, self.camera.pixel((east, south)) - corner).inflate(4, 4).clip(table)
        mask = pygame.Surface(near.size, 0, self.surface)
        mask.fill(light)
        for part in sorted(polygons(self._in_view(area)), key=lambda part: -part.envelope.area):
            for ring, colour in ((part.exterior, [255] * 3), *((hole, light) for hole in part.interiors)):
                pygame.draw.polygon(mask, colour, (shapely.get_coordinates(ring) - near.topleft).tolist())
        kept = self.surface.subsurface(near).copy() if near else mask
        kept.blit(mask, special_flags=pygame.BLEND_RGB_MULT)
        mask.fill([255 - _GLOW] * 3, special_flags=pygame.BLEND_RGB_SUB)
        kept.blit(mask, special_flags=pygame.BLEND_RGB_ADD)
        self.surface.fill(light, table, pygame.BLEND_RGB_MULT)
        self.surface.blit(kept, near)

    def outline(
        self, area: BaseGeometry, colour: Colour, width: float = 2, dash: float = 0, under: bool = True
    ) -> None:
        """The edges of polygons, and any lines as they are."""
        parts = shapely.get_parts(shapely.get_parts(self._in_view(area)))
        for part in shapely.simplify(parts, 1 if dash else 0.5, preserve_topology=False):
            for path in shapely.get_rings(part) if isinstance(part, shapely.Polygon) else [part]:
                self.stroke(points_of(path), colour, width, dash, under)

    def _in_view(self, area: BaseGeometry) -> BaseGeometry:
        """In pixels, less what is far outside the view."""
        pixels = shapely.transform(area, lambda points: points * self.camera.scale + self.camera.origin)
        view = self.camera.view.inflate(40, 40)
        return (
            shapely.clip_by_rect(pixels, *view.topleft, *view.bottomright) if self.camera.zoom > 1 else pixels
        )

    def square(self, base: Base, out: float = 0) -> pygame.Rect:
        """The pixels round a base."""
        across = 2 * (base.radius * self.camera.scale + self.ui.px(out))
        return pygame.Rect(0, 0, across, across).move_to(center=self.camera.pixel(base.at))

    def label(self, markup: str, at: Point, colour: Colour = theme.TEXT, style: Style = TAG) -> None:
        """On a point, or as near as there is room. Labels asked for first get the best places."""
        border = theme.mix(colour, theme.BACK, 0.4)
        self._labels.append(Label(((markup, style, colour),), self.camera.pixel(at), 0, border, ON))

    def note(
        self,
        lines: Sequence[Words],
        beside: Base,
        border: Colour,
        ways: Ways = BESIDE,
        fill: Colour = theme.BACK,
        icon: str = "",
        tied: bool = False,
    ) -> None:
        """A plate that keeps clear of a base."""
        clear = max(beside.radius * self.camera.scale, self.ui.px(15)) + self.ui.px(TIE)
        if lines:
            edge = theme.mix(border, fill, 0.3)
            self._labels.append(
                Label(tuple(lines), self.camera.pixel(beside.at), clear, edge, ways, fill, icon, tied)
            )

    def write_labels(self) -> None:
        """They go over all else, and are placed once all else is known."""
        for label in self._labels:
            write(self.ui, label, self.camera.inside, self.precious, self.taken)
        self._labels = []


def _dashes(pixels: Sequence[Pixel], dash: float) -> Iterator[tuple[Pixel, Pixel]]:
    period, start = dash * 1.7, 0.0
    for a, b in pairwise(pixels):
        leg = math.dist(a, b)
        while start < leg:
            if leg and start + dash > 0:
                yield along(a, b, max(0, start) / leg), along(a, b, min(leg, start + dash) / leg)
            if start + dash > leg:
                break
            start += period
        start -= leg


@lru_cache(maxsize=128)
def _ring(radius: int, width: int, colour: Colour, dash: int) -> pygame.Surface:
    centre = radius + width + 2
    picture = pygame.Surface((2 * centre + 1, 2 * centre + 1), pygame.SRCALPHA)
    pygame.draw.aacircle(picture, SHADE, (centre, centre), radius + width + 1, width + 2)
    pygame.draw.aacircle(picture, colour, (centre, centre), radius + width, width)
    gaps = round(math.tau * radius / (dash * 2 + 2)) if dash else 0
    for gap in range(gaps):
        edges = (around((centre, centre), 2 * centre, (gap + part) * math.tau / gaps) for part in (0, 0.35))
        pygame.draw.polygon(picture, (0, 0, 0, 0), [(centre, centre), *edges])
    return picture


@lru_cache(maxsize=16)
def _cross(radius: int, colour: Colour) -> pygame.Surface:
    size = radius * 8
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    pygame.draw.circle(picture, colour, (size / 2, size / 2), size / 2)
    pygame.draw.circle(picture, SHADE, (size / 2, size / 2), size * 0.41)
    for left, right in ((0.31, 0.69), (0.69, 0.31)):
        pygame.draw.line(picture, colour, (size * left, size * 0.31), (size * right, size * 0.69), size // 8)
    return pygame.transform.smoothscale(picture, (radius * 2, radius * 2))


def _flames(x: NDArray[np.int_], y: NDArray[np.int_], cell: int) -> NDArray[np.float64]:
    """How far each pixel is from a tongue of flame. They stand in staggered rows."""
    down = y % cell / cell
    across = (x + y // cell % 2 * cell / 2) % cell - cell / 2 + cell / 9 * np.sin(down * math.tau)
    girth = cell / 5 * np.sin(math.pi * down**2)
    return np.asarray(np.abs(across) - girth + cell / 9)


@lru_cache(maxsize=8)
def patterned(period: int, wash: Colour, alpha: int, ink: Colour, pattern: Pattern) -> pygame.Surface:
    """A tile of a pattern on a wash."""
    marks = _tile(max(6, period), pattern).copy()
    marks.fill((*ink, 190), special_flags=pygame.BLEND_RGBA_MULT)
    picture = pygame.Surface(marks.size, pygame.SRCALPHA)
    picture.fill((*wash, alpha))
    picture.blit(marks)
    return picture


@lru_cache(maxsize=8)
def _tile(period: int, pattern: Pattern) -> pygame.Surface:
    size = period * 16
    x, y = np.indices((size, size))
    across = {
        "stripes": np.abs((x + y) % period - period / 2),
        "hatch": np.minimum(np.abs((x + y) % period - period / 2), np.abs((x - y) % period - period / 2))
        + 0.6,
        "dots": np.hypot(x % period - period / 2, y % period - period / 2),
        "waves": 2 * np.abs((y + period / 5 * np.sin(x * math.tau / period / 4)) % (2 * period) - period),
        "flames": _flames(x, y, 2 * period),
    }[pattern]
    picture = pygame.Surface((size, size), pygame.SRCALPHA)
    picture.fill((255, 255, 255, 255))
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.clip(period / 7 + 0.5 - across, 0.16, 1)
    return picture
