"""Sight between bases of any shape: whether any straight line joins one to the other."""

from collections.abc import Iterator
from itertools import chain, combinations, product

import numpy as np
import shapely
from shapely import Polygon

from game.free_table.layout import FreeModel, Layout
from game.table.bases import Base
from game.table.board import board_of
from game.table.lengths import TOLERANCE, Point, around, toward
from game.table.outlines import nearest_in, polygons
from game.table.shaped_bases import heading_of, outline_of
from game.table.sight.lines import Sighting, SightLine, blocks_flat_sight, sight_lines, solid_areas

_FAR = 400
"""Longer than any table's diagonal."""


def sighting_of(layout: Layout, viewer: FreeModel, target: FreeModel) -> Sighting:
    """With heights, lines run from the top of one model to the top of the other."""
    if not layout.heights:
        return Sighting()
    return Sighting(
        False, eye=viewer.height, heights=(target.height,), point_height=target.height, trenches=True
    )


def sight_slices(layout: Layout, viewer: FreeModel, target: FreeModel) -> Iterator[SightLine | None]:
    """Short spells of work. It ends on a clear line if there is one, and else on that between the centres."""
    board, sighting = board_of(layout.table), sighting_of(layout, viewer, target)
    here, there = layout.base_of(viewer), layout.base_of(target)

    def traced(start: Point, end: Point) -> SightLine:
        return sight_lines(board, sighting, Base(start, 0, here.z), Base(end, 0, there.z))[0]

    direct = traced(here.at, there.at)
    for ends in _likely_lines(layout, outline_of(here), outline_of(there)) if direct.hit else ():
        if ends and not (line := traced(*ends)).hit:
            yield line
            return
        yield None
    yield direct


def _likely_lines(layout: Layout, one: Polygon, other: Polygon) -> Iterator[tuple[Point, Point] | None]:
    """A clear line can be swung until it brushes two corners, or a corner and a rim: those are enough.

    None stands for one that misses a base, so that the work comes in short spells.
    """
    between = shapely.union(one, other).convex_hull
    around_them = between.buffer(3 * TOLERANCE, join_style="mitre")
    solids = [
        area & around_them
        for area, piece in solid_areas(board_of(layout.table))
        if between.intersects(area) and (layout.heights or blocks_flat_sight(piece))
    ]
    clear = polygons(between - shapely.union_all(solids).buffer(-TOLERANCE))
    if not layout.heights and not any(part.intersects(one) and part.intersects(other) for part in clear):
        return
    yield from product(_landmarks(one, other), _landmarks(other, one))
    corners: list[Point] = [(x, y) for x, y in np.unique(shapely.get_coordinates(solids), axis=0).tolist()]
    brushing = ((corner, at) for corner in corners for base in (one, other) for at in _tangents(base, corner))
    for a, b in chain(brushing, combinations(corners, 2)):
        line = shapely.LineString([toward(a, b, _FAR), toward(a, b, -_FAR)])
        meets = one.dwithin(line, TOLERANCE / 10) and other.dwithin(line, TOLERANCE / 10)
        yield (_meeting(one, line), _meeting(other, line)) if meets else None


def _landmarks(base: Polygon, other: Polygon) -> list[Point]:
    """Its two ends and its nearest point. Lines between these settle most questions."""
    middle = (other.centroid.x, other.centroid.y)
    return [*_tangents(base, middle), nearest_in(base, middle)]


def _tangents(base: Polygon, seen_from: Point) -> list[Point]:
    """The two ends of a base, as it is seen from a point."""
    rim = shapely.get_coordinates(base) @ np.array([1, 1j])
    eye = complex(*seen_from)
    angles = np.angle((rim - eye) * np.conj(rim.mean() - eye))
    return [(float(at.real), float(at.imag)) for at in rim[[angles.argmin(), angles.argmax()]]]


def _meeting(base: Polygon, line: shapely.LineString) -> Point:
    x, y = shapely.shortest_line(line, base).coords[0]
    return x, y


def front_arc(model: FreeModel, radius: float = _FAR) -> Polygon:
    """From the centre of its base."""
    turns = np.linspace(model.facing - model.arc / 2, model.facing + model.arc / 2, 37)
    return Polygon([model.at, *(around(model.at, radius, heading_of(turn)) for turn in turns)])


def in_front_arc(layout: Layout, model: FreeModel, other: FreeModel) -> bool:
    """Any part of the other's base."""
    return model.arc == 360 or front_arc(model).dwithin(outline_of(layout.base_of(other)), TOLERANCE)
