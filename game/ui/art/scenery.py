"""Scenery that moves: ash, forest, fog and fire. A picture depends only on what is asked for, and when."""

import math
import random
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

import pygame
from shapely import Polygon

from game.engine.picture import Rect
from game.table.lengths import Point
from game.table.outlines import footprint, walls_of
from game.table.terrain import Kind, Table
from game.ui.art import textures
from game.ui.theme import ASH, Colour

Edge = tuple[Point, Point]

_LUCK = [tuple(random.Random(4 * number + turn).random() for turn in range(4)) for number in range(509)]
_EMBER: Colour = (255, 104, 48)
_SPARK: Colour = (255, 214, 140)
_FLAMES: tuple[Colour, ...] = ((255, 244, 190), (255, 200, 70), (255, 140, 30), (226, 72, 22), (130, 40, 24))
_TREE_SPACING = 1.9
_TREE_SIZE = 3.5
_MOST_FLAKES = 260
_LARGEST_TILE = 1500
"""Of a tile with more pixels to a side, only the part in view is enlarged."""


class _View(NamedTuple):
    surface: pygame.Surface
    origin: Point
    scale: float
    seconds: float

    def pixel(self, x: float, y: float) -> tuple[int, int]:
        return round(self.origin[0] + x * self.scale), round(self.origin[1] + y * self.scale)

    def box(self, rect: Rect) -> pygame.Rect:
        (left, top), (right, bottom) = self.pixel(*rect[:2]), self.pixel(*rect[2:])
        return pygame.Rect(left, top, right - left, bottom - top)

    def stamp(self, picture: pygame.Surface, x: float, y: float) -> None:
        self.surface.blit(picture, picture.get_rect(center=self.pixel(x, y)))

    def puff(self, colour: Colour, x: float, y: float, inches: float, strength: float) -> None:
        self.stamp(textures.puff(colour, inches * self.scale, strength), x, y)

    def tile(self, picture: pygame.Surface, inches: float, shift: Point = (0, 0)) -> None:
        """Fills the surface's clip with copies of a square picture."""
        side = max(1, round(inches * self.scale))
        picture = textures.resized(picture, min(side, _LARGEST_TILE))
        area, (left, top) = self.surface.get_clip(), self.pixel(*shift)
        for y in range(area.top - (area.top - top) % side, area.bottom, side):
            for x in range(area.left - (area.left - left) % side, area.right, side):
                if side == picture.width:
                    self.surface.blit(picture, (x, y))
                    continue
                seen, shrink = area.clip(x, y, side, side), picture.width / side
                part = pygame.Rect([value * shrink for value in seen.move(-x, -y)])
                if part := part.clip(picture.get_rect()):
                    self.surface.blit(pygame.transform.scale(picture.subsurface(part), seen.size), seen)

    def within(self, rects: Sequence[Rect]) -> Iterator[Rect]:
        """Each rectangle that is in view, with drawing clipped to it."""
        before = self.surface.get_clip()
        for rect in rects:
            if seen := self.box(rect).clip(before):
                self.surface.set_clip(seen)
                yield rect
        self.surface.set_clip(before)

    def outline(self, edges: Sequence[Edge], colour: Colour) -> None:
        weight = max(2, round(self.scale / 32))
        for ink, width in (((20, 18, 20), weight + 2), (colour, weight)):
            for start, end in edges:
                pygame.draw.rect(self.surface, ink, self.box((*start, *end)).inflate(width, width))


class Scenery:
    def __init__(self, table: Table) -> None:
        self._whole: Rect = (0, 0, table.width, table.height)
        solids = [footprint(piece) for piece in table.of_kind(Kind.WALL, Kind.COVER, Kind.IMPASSABLE)]
        solids += [wall for piece in table.of_kind(Kind.BUILDING) for wall in walls_of(piece, table)]
        # Terrain still counts in the ash, so it must show through. What bars the way only gets a dusting.
        self._thin = [
            (_one_ring(footprint(piece)), 130) for piece in table.pieces if piece.kind is not Kind.DOOR
        ]
        self._thin += [(_one_ring(solid), 60) for solid in solids]

    def draw(
        self,
        surface: pygame.Surface,
        look: str,
        rects: Sequence[Rect],
        origin: Point,
        scale: float,
        seconds: float,
    ) -> None:
        """`origin` is the pixel of the table's north-west corner. Hold `seconds` still to pause.

        Ash can be drawn in two parts: "drift", which lies still, and "embers", which move.
        """
        view = _View(surface, origin, scale, seconds)
        for _ in view.within([self._whole]):
            if look == "blaze":
                for rect in rects:
                    _blaze(view, rect)
                continue
            parts, edges = _region(tuple(rects), self._whole)
            if look in ("ash", "drift"):
                self._drift(view, parts, edges)
            if look in ("ash", "embers"):
                _smoulder(view, edges)
                _flakes(view, self._whole)
            elif look == "forest":
                _forest(view, parts, edges, self._whole)
            elif look == "fog":
                _fog(view, parts)

    def _drift(self, view: _View, parts: Sequence[Rect], edges: Sequence[Edge]) -> None:
        area = view.surface.get_clip()
        layer = pygame.Surface(area.size, pygame.SRCALPHA)
        origin = (view.origin[0] - area.left, view.origin[1] - area.top)
        self._lay_drift(_View(layer, origin, view.scale, 0), parts)
        for _ in view.within(parts):
            view.surface.blit(layer, area)
        view.outline(edges, ASH)

    def _lay_drift(self, view: _View, parts: Sequence[Rect]) -> None:
        for _ in view.within(parts):
            view.tile(textures.ash(), textures.ASH_INCHES)
        for ring, opacity in self._thin:
            pygame.draw.polygon(
                view.surface, (150, 152, 156, opacity), [view.pixel(*point) for point in ring]
            )


def _one_ring(polygon: Polygon) -> list[Point]:
    """Its holes are joined to its outline by cuts of no width."""
    ring = [(x, y) for x, y in polygon.exterior.coords]
    for hole in polygon.interiors:
        ring += [*((x, y) for x, y in hole.coords), ring[0]]
    return ring


@lru_cache(maxsize=8)
def _region(rects: tuple[Rect, ...], whole: Rect) -> tuple[tuple[Rect, ...], tuple[Edge, ...]]:
    """The same ground as rectangles that do not overlap, and where it borders on the rest of the table."""
    xs, ys = (
        sorted({min(max(at, 0), whole[axis + 2]) for rect in (whole, *rects) for at in rect[axis::2]})
        for axis in (0, 1)
    )

    def covered(x: float, y: float) -> bool:
        return any(west <= x < east and north <= y < south for west, north, east, south in rects)

    parts: list[Rect] = []
    edges: list[Edge] = []
    for row, (north, south) in enumerate(pairwise(ys)):
        for column, (west, east) in enumerate(pairwise(xs)):
            here = covered(west, north)
            if here:
                parts.append((west, north, east, south))
            if column and here != covered(xs[column - 1], north):
                edges.append(((west, north), (west, south)))
            if row and here != covered(west, ys[row - 1]):
                edges.append(((west, north), (east, north)))
    return tuple(parts), tuple(edges)


def _luck(number: int) -> tuple[float, ...]:
    return _LUCK[number % len(_LUCK)]


def _smoulder(view: _View, edges: Sequence[Edge]) -> None:
    for side, ((west, north), (east, south)) in enumerate(edges):
        for number in range(int(2.6 * (east - west + south - north))):
            share, size, phase, aside = _luck(131 * side + number)
            heat = 0.55 + 0.45 * math.sin(view.seconds * (1 + 2 * aside) + phase * math.tau)
            off = (aside - 0.5) * 0.22
            x, y = west + (east - west) * share + off, north + (south - north) * share + off
            view.puff(_EMBER, x, y, 0.22 + 0.6 * size**2, 0.7 * heat)
            view.puff(_SPARK, x, y, 0.07 + 0.09 * size, 1.2 * heat)


def _flakes(view: _View, whole: Rect) -> None:
    width, height = whole[2:]
    for number in range(min(_MOST_FLAKES, round(width * height / 4))):
        x, y, speed, phase = _luck(number)
        age = (view.seconds * (0.1 + 0.08 * speed) + phase) % 1
        x = (x * width + 2.2 * age + 0.2 * math.sin(9 * age + 40 * phase)) % width
        y = (y * height + 3 * age) % height
        colour = _EMBER if number % 9 == 0 else ASH
        view.puff(colour, x, y, 0.19 - 0.1 * age, 0.8 * math.sin(math.pi * age))


def _forest(view: _View, parts: Sequence[Rect], edges: Sequence[Edge], whole: Rect) -> None:
    sizes = [_TREE_SIZE * (0.85 + 0.07 * kind) * view.scale for kind in range(textures.TREES)]
    crowns = [textures.resized(textures.tree(kind), size) for kind, size in enumerate(sizes)]
    for west, north, east, south in view.within(parts):
        view.surface.fill((70, 105, 80), special_flags=pygame.BLEND_RGB_MULT)
        places = product(_ranks(north, south, whole[3]), _ranks(west, east, whole[2]))
        trees = [(_luck(37 * row + 101 * column + row * column), x, y) for (row, y), (column, x) in places]
        for (_, aside, down, kind), x, y in sorted(trees):
            gust = view.seconds * 1.3 - 0.25 * (x + y) + 2 * aside
            sway_x = x + 1.2 * (aside - 0.5) + 0.09 * math.sin(gust)
            sway_y = y + 1.2 * (down - 0.5) + 0.05 * math.sin(0.7 * gust + 1)
            view.stamp(crowns[int(kind * textures.TREES)], sway_x, sway_y)
    view.outline(edges, (196, 226, 150))


def _ranks(start: float, end: float, table: float) -> Iterator[tuple[int, float]]:
    """Where trees stand. They are counted from the side that advances, so they advance with it."""
    front, step = (start, _TREE_SPACING) if start > 0 or end >= table else (end, -_TREE_SPACING)
    for rank in reversed(range(math.ceil((end - start) / _TREE_SPACING) + 1)):
        yield rank, front + (rank + 0.62) * step


def _fog(view: _View, parts: Sequence[Rect]) -> None:
    for _ in view.within(parts):
        for layer, (east, south) in enumerate(((0.32, 0.05), (0.55, -0.12))):
            view.tile(textures.fog(layer), textures.FOG_INCHES, (east * view.seconds, south * view.seconds))


def _blaze(view: _View, rect: Rect) -> None:
    west, north, east, south = rect
    x, y, radius = (west + east) / 2, (north + south) / 2, (east - west) / 2
    view.puff(_EMBER, x, y, radius * 4.2, 0.4 + 0.05 * math.sin(view.seconds * 9))
    for number in range(10):
        aside, _, speed, _ = _luck(number)
        age = (view.seconds * (0.2 + 0.1 * speed) + number / 10) % 1
        along = radius * 2.6 * age
        thick = 0.55 * math.sin(math.pi * age)
        view.puff((30, 27, 28), x + along * (0.4 + 0.5 * aside), y - along, radius * (1 + age), thick)
    flames = [(_luck(50 + number), number) for number in range(70)]
    ages = [((view.seconds * (0.9 + 0.6 * luck[2]) + luck[3]) % 1, luck, number) for luck, number in flames]
    for age, (turn, out, _, phase), number in sorted(ages, reverse=True):
        spread = radius * 0.7 * math.sqrt(out) * (1 - 0.5 * age)
        flame_x = (
            x
            + spread * math.cos(turn * math.tau)
            + radius * age * (0.25 + 0.12 * math.sin(9 * (age + phase)))
        )
        flame_y = y + spread * math.sin(turn * math.tau) + radius * (0.2 - 1.1 * age)
        if number % 7:
            colour = _FLAMES[min(len(_FLAMES) - 1, int(3.2 * age + 2.4 * out))]
            view.puff(colour, flame_x, flame_y, radius * (0.75 - 0.55 * age), min(6 * age, 1.3 - 1.2 * age))
        else:
            view.puff(
                _SPARK, flame_x + radius * age * (turn - 0.3), flame_y - radius * age, 0.12, 2 - 2 * age
            )
