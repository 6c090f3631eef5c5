"""The points at which a shortest route can turn: round corners and bases, along slow ground, at ladders."""

import math
from collections.abc import Iterator
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.table.board import PLATFORMS, TerrainLayer, layers_of
from game.table.lengths import TOLERANCE, Point, around
from game.table.movement.constraints import Constraints, rect_area
from game.table.movement.ground import Ground
from game.table.movement.legs import CLEAR
from game.table.movement.mover import Rect
from game.table.outlines import footprint, polygons, turn
from game.table.shapes import only
from game.table.terrain import WALL_THICKNESS, Kind

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

Turn = tuple[float, float, float, float, float, float]
"""x, y; the outward normal's x, y; slack; free range.

A route only turns at a corner that it brushes past, so a leg is worth trying only if its direction's part
along the normal is at most the slack. Legs shorter than the free range are tried whatever their direction.
"""
X, Y, NORMAL_X, NORMAL_Y, SLACK, FREE = range(6)

OPEN_RANGE = 6.0
"""The free range of a turn that is no corner: routes bend any way at slow ground and at ladders."""
_JUT = 0.016  # how far a turn may stand off the true arc
_WIDEST = math.pi / 8
_CLEAR_OF = 0.005  # how far the centre keeps from an outline that only the centre must respect
_SLOW_SPACING = 0.5


def _widest_step(radius: float) -> float:
    return min(_WIDEST, 2 * math.acos(radius / (radius + _JUT)))


def _arc(centre: Point, radius: float, start: float, sweep: float) -> Iterator[Turn]:
    """The corners of a polygon drawn round an arc, so that no leg between them cuts it."""
    count = math.ceil(sweep / _widest_step(radius) - 1e-9)
    half = sweep / count / 2
    for index in range(count):
        angle = start + half * (2 * index + 1)
        x, y = around(centre, radius / math.cos(half), angle)
        yield (x, y, math.cos(angle), math.sin(angle), math.sin(half) + 0.01, 2.2 * radius * math.tan(half))


def _rings(area: BaseGeometry) -> Iterator[list[Point]]:
    """Each outline and hole, running so that the area is on the side of positive turns."""
    for polygon in polygons(shapely.orient_polygons(shapely.remove_repeated_points(area, 1e-9))):
        for ring in (polygon.exterior, *polygon.interiors):
            yield [(x, y) for x, y in ring.coords[:-1]]


def _corners(area: BaseGeometry, radius: float) -> Iterator[Turn]:
    for ring in _rings(area):
        for a, b, c in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
            sweep = turn(a, b, c)
            if sweep > 1e-6:
                yield from _arc(b, radius, math.atan2(b[1] - a[1], b[0] - a[0]) - math.pi / 2, sweep)


def _border(area: BaseGeometry, spacing: float, free: float) -> Iterator[Turn]:
    """Turns just outside an area that only the centre must respect: its corners, and more along its sides."""
    outside = area.buffer(3 * _CLEAR_OF, join_style="mitre", mitre_limit=2).simplify(2 * _CLEAR_OF)
    for ring in _rings(outside.segmentize(spacing)):
        for a, b, c in zip([ring[-1], *ring], ring, [*ring[1:], ring[0]], strict=False):
            sweep = turn(a, b, c)
            if sweep > 1e-6 or free >= OPEN_RANGE:
                angle = math.atan2(b[1] - a[1], b[0] - a[0]) - math.pi / 2 + sweep / 2
                slack = math.sin(sweep / 2) + 0.02 if sweep > 1e-6 else -1.0
                yield (*b, math.cos(angle), math.sin(angle), slack, free)


def _ladders(ground: Ground) -> Iterator[Turn]:
    """Turns at the head and the foot of each ladder."""
    clear = ground.radius + _CLEAR_OF
    edges = shapely.union_all([region.boundary for z, region in ground.levels if z])
    for ladder in ground.board.on(TerrainLayer.LADDER):
        for line in shapely.get_parts(shapely.line_merge(edges & footprint(ladder))):
            for share in (0.02, 0.5, 0.98) if line.length else ():
                a, b = (line.interpolate(share + nudge, normalized=True) for nudge in (-0.01, 0.01))
                across = math.atan2(b.y - a.y, b.x - a.x) + math.pi / 2
                for offset in (4 * _CLEAR_OF, clear, clear + WALL_THICKNESS / 2):
                    for side in (offset, -offset):
                        yield (*around((a.x, a.y), side, across), 0.0, 0.0, 1.0, OPEN_RANGE)


def _terrain_turns(ground: Ground) -> Iterator[Turn]:
    board, footing = ground.board, ground.footing
    for piece in board.on(ground.solid | ground.faces):
        if not (piece.kind is Kind.PLATFORM and not ground.flat and piece.height <= footing.step):
            yield from _corners(footprint(piece), max(ground.radius, _CLEAR_OF))
    yield from _border(board.area_of(layers_of(footing.slow)), _SLOW_SPACING, OPEN_RANGE)
    for piece in board.on(layers_of(footing.barred + footing.avoided)):
        yield from _border(footprint(piece), math.inf, 0.1)
    if ground.flat:
        return
    for z, region in ground.levels:
        if z > footing.step + TOLERANCE or z <= -footing.trench_step + TOLERANCE:
            yield from _border(board.outline - region, math.inf, 0.1)
        if z <= -footing.trench_step + TOLERANCE:
            yield from _border(region, math.inf, 0.1)
    if footing.ladders and board.on(PLATFORMS | TerrainLayer.TRENCH):
        yield from _ladders(ground)


def _stacked(turns: list[Turn]) -> Floats:
    return np.array(turns, dtype=np.float64).reshape(-1, 6)


@lru_cache(maxsize=64)
def terrain_turns(ground: Ground) -> Floats:
    """One row for each turn that the terrain makes and leaves room for."""
    avoided = tuple(ground.board.on(layers_of(ground.footing.avoided)))
    return _stacked([t for t in _terrain_turns(ground) if ground.walk(t[:2], t[:2], avoided).stop == CLEAR])


@lru_cache(maxsize=256)
def _circle(radius: float) -> Floats:
    return _stacked(list(_arc((0.0, 0.0), radius, 0.0, math.tau)))


@lru_cache(maxsize=64)
def _rect_turns(rect: Rect, radius: float) -> Floats:
    return _stacked(list(_corners(rect_area(rect), radius)))


def hugging_turns(constraints: Constraints, at: Point) -> Iterator[Turn]:
    """A turn to each side of a base that touches something: from there, the next fixed turn may be hidden."""
    ground = constraints.ground
    hits = constraints.board.space.point_query(
        at, constraints.radius + _JUT, only(ground.solid | ground.faces)
    )
    touched = [(hit.point.x, hit.point.y, constraints.radius) for hit in hits]
    for x, y, radius in (*touched, *constraints.discs):
        apart = math.dist(at, (x, y))
        if apart > _CLEAR_OF and abs(apart - radius) < _JUT:
            step = _widest_step(apart)
            yield from _arc((x, y), apart, math.atan2(at[1] - y, at[0] - x) - step, 2 * step)


def turns_of(constraints: Constraints, horizon: float) -> Floats:
    """The start, then every turn within the horizon that is on the table and clear of the other bases."""
    (x, y), radius, table = constraints.start, constraints.radius, constraints.board.table
    circles = [(other.at, other.radius + radius) for other in constraints.mover.blockers]
    for ring in constraints.rings:
        spans = {constraints.span_of(ring, z) for z in (0.0, ring.base.z, constraints.mover.base.z)} - {0.0}
        circles += [(ring.base.at, span + 1e-5) for span in sorted(spans)]
    circles = [(at, size) for at, size in circles if size and math.dist(at, (x, y)) < horizon + size]
    parts = [terrain_turns(constraints.ground), _stacked(list(hugging_turns(constraints, constraints.start)))]
    parts += [_circle(size) + np.array([*at, 0, 0, 0, 0]) for at, size in circles]
    parts += [_rect_turns(rect, radius) for rect in constraints.rects]
    turns = np.concatenate(parts)
    xs, ys, rim = turns[:, X], turns[:, Y], radius - TOLERANCE
    on_table = (xs >= rim) & (ys >= rim) & (xs <= table.width - rim) & (ys <= table.height - rim)
    turns = turns[on_table & (np.hypot(xs - x, ys - y) <= horizon)]
    if constraints.discs:
        discs = np.array(constraints.discs)
        apart = np.hypot(turns[:, X, None] - discs[:, 0], turns[:, Y, None] - discs[:, 1])
        turns = turns[(apart > discs[:, 2]).all(axis=1)]
    return np.concatenate([free_turns([constraints.start]), turns])


def free_turns(points: list[Point]) -> Floats:
    """Points that a route may leave or reach in any direction."""
    return _stacked([(x, y, 0.0, 0.0, 1.0, math.inf) for x, y in points])
