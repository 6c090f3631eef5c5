"""A rectangle of the picture being painted, and a piece's outline within it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np
import shapely
from shapely import Polygon

from game.table.lengths import Point
from game.table.outlines import points_of
from game.ui.art.fields import Amount, Field, length, ramp
from game.ui.art.painter import patterns

DEEPEST = 1.6
"""Distances from an outline are only measured this far, in inches."""


@dataclass(frozen=True)
class PaintPatch:
    x: Field
    y: Field
    """Pixel centres in inches: one row, and one column."""
    pixel: float
    """Inches."""
    colour: Field
    relief: Field
    """Bumps, whose slopes catch the light."""
    height: Field
    """True heights, which cast the shadows."""
    glow: Field
    """Firelight, from 0 to 1."""

    @classmethod
    def blank(cls, left: int, top: int, columns: int, rows: int, pixels_per_inch: float) -> "PaintPatch":
        pixel = 1 / pixels_per_inch
        x = (np.arange(left, left + columns, dtype=np.float32)[None, :] + 0.5) * pixel
        y = (np.arange(top, top + rows, dtype=np.float32)[:, None] + 0.5) * pixel
        planes = np.zeros((6, rows, columns), np.float32)
        return cls(x, y, pixel, planes[:3], planes[3], planes[4], planes[5])

    def window(self, bounds: tuple[float, ...], margin: float) -> tuple[slice, slice]:
        west, north, east, south = bounds
        return (
            slice(*np.searchsorted(self.y[:, 0], (north - margin, south + margin))),
            slice(*np.searchsorted(self.x[0], (west - margin, east + margin))),
        )

    def part(self, bounds: tuple[float, ...], margin: float) -> "PaintPatch | None":
        """A view of the same pixels, or None if it would be empty."""
        rows, columns = self.window(bounds, margin)
        if rows.start >= rows.stop or columns.start >= columns.stop:
            return None
        return replace(
            self,
            x=self.x[:, columns],
            y=self.y[rows],
            colour=self.colour[:, rows, columns],
            relief=self.relief[rows, columns],
            height=self.height[rows, columns],
            glow=self.glow[rows, columns],
        )

    def cover(self, depth: Field) -> Field:
        """How much of each pixel is within a shape, given how far in its centre is."""
        return ramp(depth, -self.pixel / 2, self.pixel / 2)

    def line(self, distance: Field, width: float) -> Field:
        """A stroke, which fades and does not break up when it is finer than a pixel."""
        return self.cover(max(width, self.pixel) / 2 - np.abs(distance)) * min(1, width / self.pixel)

    def noise(self, size: float, seed: int, octaves: int = 1) -> Field:
        total = np.zeros(self.relief.shape, np.float32)
        for octave in range(octaves):
            cell = size / 2.13**octave
            if cell > self.pixel * 0.7:
                hills = patterns.noise(self.x / cell + 0.37 * octave, self.y / cell, seed + 11 * octave)
                total += hills * 0.6**octave
        return total

    def warped(self, size: float, amount: float, seed: int) -> tuple[Field, Field]:
        return self.x + amount * self.noise(size, seed, 2), self.y + amount * self.noise(size, seed + 1, 2)

    def tint(self, share: Amount, colour: Field) -> None:
        self.colour[:] += (colour - self.colour) * share

    def shade(self, factor: Amount) -> None:
        self.colour[:] *= factor

    def lay(self, share: Field, colour: Field, relief: Amount, height: Amount | None = None) -> None:
        """Covers what was there."""
        self.tint(share, colour)
        self.relief[:] += (relief - self.relief) * share
        self.glow[:] *= 1 - share
        if height is not None:
            self.height[:] += (height - self.height) * share

    def heap(self, share: Field, colour: Field, height: Amount) -> None:
        """Adds something small on top of what was there."""
        self.tint(share, colour)
        self.relief[:] += share * height
        self.height[:] += share * height


class Shape:
    """An outline, measured at each pixel of a patch."""

    def __init__(self, patch: PaintPatch, polygon: Polygon, height: float, seed: int) -> None:
        self.patch, self.polygon, self.height, self.seed = patch, polygon, height, seed
        corners = shapely.get_coordinates(shapely.oriented_envelope(polygon))[:4]
        short, long = sorted((corners[1] - corners[0], corners[2] - corners[1]), key=np.linalg.norm)
        self.length, self.breadth = math.hypot(*long), math.hypot(*short)
        self.centre: Point = (float(corners[:, 0].mean()), float(corners[:, 1].mean()))
        self.heading = _heading(*long)
        self.thickness = 2 * float(shapely.maximum_inscribed_circle(polygon, 0.01).length)

    @cached_property
    def axes(self) -> tuple[Field, Field]:
        """Inches from the centre, along the longer side and across it."""
        x, y = self.patch.x - self.centre[0], self.patch.y - self.centre[1]
        cos, sin = math.cos(self.heading), math.sin(self.heading)
        return x * cos + y * sin, y * cos - x * sin

    @cached_property
    def depth(self) -> Field:
        """Inches inside the outline; negative outside it."""
        distance = np.full(self.patch.relief.shape, DEEPEST, np.float32)
        for _, _, window, to_side in self._sides_nearby(0):
            np.minimum(distance[window], to_side, out=distance[window])
        return np.where(self._enclosed(), distance, -distance)

    @cached_property
    def inside(self) -> Field:
        return self.patch.cover(self.depth)

    @cached_property
    def along(self) -> Field:
        """Inches along the nearest side. The two faces of a wall agree, so its stones go right through."""
        along = self.axes[0].copy()
        distance = np.full(along.shape, DEEPEST, np.float32)
        ends = min(self.thickness * 1.05, 0.8) if self.length > 2.5 * self.thickness else 0
        for start, end, (rows, columns), to_side in self._sides_nearby(ends):
            heading = _heading(end[0] - start[0], end[1] - start[1])
            here = self.patch.x[:, columns] * math.cos(heading) + self.patch.y[rows] * math.sin(heading)
            np.copyto(along[rows, columns], here, where=to_side < distance[rows, columns])
            np.minimum(distance[rows, columns], to_side, out=distance[rows, columns])
        return along

    @cached_property
    def around(self) -> Field:
        """Inches round the outline to its nearest point."""
        around = np.zeros(self.patch.relief.shape, np.float32)
        distance = np.full(around.shape, DEEPEST, np.float32)
        walked = 0.0
        for start, end, (rows, columns), to_side in self._sides_nearby(0):
            _, share = to_segment(self.patch.x[:, columns], self.patch.y[rows], start, end)
            here = walked + share * math.dist(start, end)
            np.copyto(around[rows, columns], here, where=to_side < distance[rows, columns])
            np.minimum(distance[rows, columns], to_side, out=distance[rows, columns])
            walked += math.dist(start, end)
        return around

    def core(self, most: float = DEEPEST) -> Field:
        """0 at the outline, and 1 in the middle or `most` inches in."""
        return ramp(self.depth, 0, max(0.01, min(most, self.thickness / 2)))

    def plot(self, long: float, wide: float) -> tuple[float, float]:
        """The nearest size to this one that divides the shape evenly."""
        return (
            self.length / max(1, round(self.length / long)),
            self.breadth / max(1, round(self.breadth / wide)),
        )

    def grid(self, long: float, wide: float) -> patterns.Cells:
        """The shape, divided into such plots."""
        long, wide = self.plot(long, wide)
        along = np.clip(self.axes[0] + self.length / 2, 0, self.length * 0.9999)
        across = np.clip(self.axes[1] + self.breadth / 2, 0, self.breadth * 0.9999)
        column, row = np.floor(along / long), np.floor(across / wide)
        x, y = along - (column + 0.5) * long, across - (row + 0.5) * wide
        edge = np.minimum(long / 2 - np.abs(x), wide / 2 - np.abs(y))
        return patterns.Cells(patterns.chance(column, row, self.seed), edge, x, y)

    def noise(self, size: float, octaves: int = 1, salt: int = 0) -> Field:
        return self.patch.noise(size, self.seed + salt, octaves)

    def _sides(self) -> Iterator[tuple[Point, Point]]:
        for ring in (self.polygon.exterior, *self.polygon.interiors):
            points = points_of(ring)
            yield from pairwise(points)

    def _sides_nearby(self, longer_than: float) -> Iterator[tuple[Point, Point, tuple[slice, slice], Field]]:
        for start, end in self._sides():
            if math.dist(start, end) > longer_than:
                rows, columns = self.patch.window(bounds_of(start, end), DEEPEST)
                distance, _ = to_segment(self.patch.x[:, columns], self.patch.y[rows], start, end)
                yield start, end, (rows, columns), distance

    def _enclosed(self) -> Field:
        x, y = self.patch.x[0], self.patch.y[:, 0]
        crossings = np.zeros((len(y), len(x) + 1), bool)
        for (x0, y0), (x1, y1) in self._sides():
            rows = np.flatnonzero((y < y0) != (y < y1))
            if len(rows):
                crossings[rows, np.searchsorted(x, x0 + (y[rows] - y0) * (x1 - x0) / (y1 - y0))] ^= True
        return np.asarray(np.logical_xor.accumulate(crossings, axis=1)[:, :-1])


def bounds_of(start: Point, end: Point) -> tuple[float, float, float, float]:
    return min(start[0], end[0]), min(start[1], end[1]), max(start[0], end[0]), max(start[1], end[1])


def to_segment(x: Field, y: Field, start: Point, end: Point) -> tuple[Field, Field]:
    """The distance to a segment, and how far along it, from 0 to 1, the nearest point is."""
    run, rise = end[0] - start[0], end[1] - start[1]
    x, y = x - start[0], y - start[1]
    squared = max(run * run + rise * rise, 1e-12)
    share = np.clip(x * (run / squared) + y * (rise / squared), 0, 1)
    return length(x - share * run, y - share * rise), share


def _heading(run: float, rise: float) -> float:
    """The same for a line and its reverse. The wrap is at an angle that nobody draws on purpose."""
    return (math.atan2(rise, run) + 0.41) % math.pi - 0.41
