"""Sight: straight lines with heights, and the first thing that each one hits."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

import pymunk
import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base
from game.table.board import SOLIDS, Board, TerrainLayer
from game.table.lengths import TOLERANCE, Point, along, toward, within
from game.table.outlines import footprint
from game.table.shapes import EVERYTHING, convex_shapes, meets_disc, new_space, only
from game.table.sight.joints import GRAZE, plugs_of, shaved_together
from game.table.terrain import LOW, Kind, Piece

Point3 = tuple[float, float, float]

_TALL, _SHORT = 1, 2
_ONLY_TALL = only(_TALL)
_TRENCHES = only(TerrainLayer.TRENCH)


class Sighting(Struct, frozen=True, cache_hash=True):
    """Which lines a rule system traces. They always go to the target's centre and both its sides."""

    flat: bool = True
    """Heights are ignored: whatever is taller than a low obstacle blocks, and nothing else does."""
    from_rim: bool = True
    """Lines leave both sides of the viewer's base as well as its centre."""
    eye: float = 0.0
    heights: tuple[float, ...] = (0.0,)
    """Above the target's base."""
    point_height: float = 0.04
    """Where the one line to a target of no size ends."""
    screen_height: float = 1.5
    """How tall a base that blocks is."""
    trenches: bool = False
    """Trenches are sunken, so that their sides block."""


class SightLine(Struct, frozen=True):
    start: Point
    end: Point
    hit: Point | None = None
    blocker: Piece | Base | None = None


class SightBlockers:
    """A board's solids, shaved so that a line may graze them but not slip between two that touch."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.space = new_space()
        self.piece_of: dict[pymunk.Shape | None, Piece] = {}
        solids = [piece for piece in board.on(SOLIDS) if piece.height > 0]
        tree = shapely.STRtree([footprint(piece) for piece in solids])
        for piece in solids:
            touching = [solids[i] for i in sorted(tree.query(footprint(piece), "dwithin", TOLERANCE))]
            self._add(_core(piece, [other for other in touching if other.height >= piece.height]), piece)
        for plug, piece in plugs_of(board):
            self._add(plug, piece)

    def _add(self, area: BaseGeometry, piece: Piece) -> None:
        for shape in convex_shapes(area, self.space.static_body):
            shape.filter = pymunk.ShapeFilter(categories=_TALL if blocks_flat_sight(piece) else _SHORT)
            self.piece_of[shape] = piece
            self.space.add(shape)

    def flat_hit(self, a: Point, b: Point) -> tuple[float, Piece] | None:
        hit = self.space.segment_query_first(a, b, 0, _ONLY_TALL)
        return hit and (hit.alpha, self.piece_of[hit.shape])

    def hits(self, start: Point3, end: Point3, trenches: bool) -> Iterator[tuple[float, Piece]]:
        """Each piece that a line passes through, with the fraction at which it does, in no order."""
        a, b = start[:2], end[:2]
        for hit in self._crossed(a, b):
            piece = self.piece_of[hit.shape]
            first, last = below(start[2], end[2], self.board.top(piece, trenches))
            if first <= hit.alpha < last:
                yield hit.alpha, piece
            elif (
                hit.alpha < first < last
                and hit.shape
                and hit.shape.point_query(along(a, b, first)).distance < 0
            ):
                yield first, piece
        if trenches and min(start[2], end[2]) < -TOLERANCE:
            yield from self._sides_hit(start, end)

    def _crossed(self, a: Point, b: Point) -> Iterator[pymunk.SegmentQueryInfo]:
        """The nearest is far quicker to find than all of them, and mostly it is enough."""
        if nearest := self.space.segment_query_first(a, b, 0, EVERYTHING):
            yield nearest
            yield from (hit for hit in self.space.segment_query(a, b, 0, EVERYTHING) if hit != nearest)

    def _sides_hit(self, start: Point3, end: Point3) -> Iterator[tuple[float, Piece]]:
        """Where a line is under the ground. That is the doing of the nearest trench along it."""
        stretches = self.board.stretches(start[:2], end[:2], _TRENCHES)
        cuts = sorted({0.0, 1.0, *(cut for stretch in stretches for cut in stretch[:2])})
        for enters, leaves in pairwise(cuts if stretches else ()):
            middle = (enters + leaves) / 2
            depth = max((piece.height for t0, t1, piece in stretches if t0 <= middle <= t1), default=0.0)
            first, last = below(start[2], end[2], -depth)
            if min(last, leaves) - (first := max(first, enters)) > 1e-6:
                deeper = [stretch for stretch in stretches if stretch[2].height > depth] or stretches
                yield first, min(deeper, key=lambda s: max(s[0] - first, first - s[1]))[2]


def _core(piece: Piece, neighbours: list[Piece]) -> BaseGeometry:
    outline = footprint(piece)
    if len(neighbours) == 1:
        return outline.buffer(-GRAZE, join_style="mitre")
    joined = shaved_together([footprint(other) for other in neighbours])
    return joined & outline.buffer(2 * GRAZE, join_style="mitre")


def blocks_flat_sight(piece: Piece) -> bool:
    return piece.kind is not Kind.TRENCH and not within(piece.height, LOW)


def solid_areas(board: Board) -> list[tuple[BaseGeometry, Piece]]:
    """What hides things, for the areas that are drawn: each solid, and the plugs between them."""
    return [*((footprint(piece), piece) for piece in board.on(SOLIDS) if piece.height), *plugs_of(board)]


def below(z0: float, z1: float, top: float) -> tuple[float, float]:
    """The fractions between which a line from height z0 to z1 is below a top, by more than a graze."""
    top -= TOLERANCE
    if z0 < top:
        return (0.0, 1.0) if z1 <= top else (0.0, (top - z0) / (z1 - z0))
    return ((top - z0) / (z1 - z0), 1.0) if z1 < top else (1.0, 0.0)


@lru_cache(maxsize=16)
def blockers_of(board: Board) -> SightBlockers:
    return SightBlockers(board)


def _screens_hit(
    blockers: SightBlockers, sighting: Sighting, start: Point3, end: Point3, screens: Sequence[Base]
) -> Iterator[tuple[float, Base]]:
    a, b = start[:2], end[:2]
    west, east, north, south = min(a[0], b[0]), max(a[0], b[0]), min(a[1], b[1]), max(a[1], b[1])
    for screen in screens:
        (x, y), radius = screen.at, screen.radius + GRAZE
        if not (screen.radius and west - radius < x < east + radius and north - radius < y < south + radius):
            continue
        first, last = below(
            start[2], end[2], math.inf if sighting.flat else screen.z + sighting.screen_height
        )
        near, far = along(a, b, first), along(a, b, last)
        if first >= last or (grazed := meets_disc(near, far, screen.at, radius)) is None:
            continue
        if (met := meets_disc(near, far, screen.at, screen.radius - GRAZE)) is not None:
            yield first + met * (last - first), screen
        elif _backed(blockers, sighting, start, end, screen, screens):
            yield first + grazed * (last - first), screen


def _backed(
    blockers: SightBlockers,
    sighting: Sighting,
    start: Point3,
    end: Point3,
    grazed: Base,
    screens: Sequence[Base],
) -> bool:
    """Whether another base or a solid touches a base just where a line grazes it."""
    line = shapely.LineString([start, end])
    x, y, z = line.interpolate(line.project(shapely.Point(grazed.at))).coords[0]
    beyond = toward(grazed.at, (x, y), grazed.radius + TOLERANCE + GRAZE)
    others = [screen for screen in screens if screen is not grazed]
    return next(_hits(blockers, sighting, (x, y, z), (*beyond, z), others), None) is not None


def _line(start: Point3, end: Point3, hits: Sequence[tuple[float, Piece | Base]]) -> SightLine:
    a, b = start[:2], end[:2]
    if not hits:
        return SightLine(a, b)
    fraction, blocker = min(hits, key=lambda hit: hit[0])
    return SightLine(a, b, along(a, b, fraction), blocker)


def trace(
    board: Board,
    start: Point3,
    end: Point3,
    screens: Sequence[Base] = (),
    trenches: bool = True,
    screen_height: float = 1.5,
) -> SightLine:
    """One line, with the first thing that it hits. Grazing does not block."""
    sighting = Sighting(flat=False, screen_height=screen_height, trenches=trenches)
    return _line(start, end, list(_hits(blockers_of(board), sighting, start, end, screens)))


def pieces_hit(board: Board, start: Point3, end: Point3, trenches: bool = True) -> tuple[Piece, ...]:
    """Every piece that a line passes through, nearest first. A trench counts by its sides."""
    hits = sorted(blockers_of(board).hits(start, end, trenches), key=lambda hit: (hit[0], hit[1].id))
    return tuple(dict.fromkeys(piece for _, piece in hits))


def rays(sighting: Sighting, viewer: Base, target: Base) -> Iterator[tuple[Point3, Point3]]:
    """The ends of each line that a rule system traces, the likeliest to be clear first."""
    (x0, y0), (x1, y1) = viewer.at, target.at
    apart = math.hypot(x1 - x0, y1 - y0)
    across_x, across_y = ((y0 - y1) / apart, (x1 - x0) / apart) if apart else (0.0, 1.0)
    starts = (0.0, viewer.radius, -viewer.radius) if sighting.from_rim and viewer.radius else (0.0,)
    ends = (0.0, target.radius, -target.radius) if target.radius else (0.0,)
    for height in sorted(sighting.heights, reverse=True) if target.radius else (sighting.point_height,):
        z0, z1 = (0.0, 0.0) if sighting.flat else (viewer.z + sighting.eye, target.z + height)
        for start in starts:
            eye = (x0 + across_x * start, y0 + across_y * start, z0)
            for end in ends:
                yield eye, (x1 + across_x * end, y1 + across_y * end, z1)


def _hits(
    blockers: SightBlockers, sighting: Sighting, start: Point3, end: Point3, screens: Sequence[Base]
) -> Iterator[tuple[float, Piece | Base]]:
    if not sighting.flat:
        yield from blockers.hits(start, end, sighting.trenches)
    elif hit := blockers.flat_hit(start[:2], end[:2]):
        yield hit
    if screens:
        yield from _screens_hit(blockers, sighting, start, end, screens)


def sight_lines(
    board: Board, sighting: Sighting, viewer: Base, target: Base, screens: Sequence[Base] = ()
) -> tuple[SightLine, ...]:
    """Every line from viewer to target. Screens are the bases that block."""
    blockers = blockers_of(board)
    return tuple(
        _line(start, end, list(_hits(blockers, sighting, start, end, screens)))
        for start, end in rays(sighting, viewer, target)
    )


def sees(board: Board, sighting: Sighting, viewer: Base, target: Base, screens: Sequence[Base] = ()) -> bool:
    blockers = blockers_of(board)
    for start, end in rays(sighting, viewer, target):
        if next(_hits(blockers, sighting, start, end, screens), None) is None:
            return True
    return False


def pieces_hiding(board: Board, sighting: Sighting, viewer: Base, target: Base) -> tuple[Piece, ...]:
    """Every piece that blocks at least one line, whether or not it is the first thing hit."""
    lines = rays(sighting, viewer, target)
    return tuple(dict.fromkeys(p for a, b in lines for p in pieces_hit(board, a, b, sighting.trenches)))
