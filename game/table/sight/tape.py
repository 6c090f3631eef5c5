"""The tape measure: between any two of base, marker, terrain and point, edge to edge."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, gap
from game.table.board import Board
from game.table.lengths import Point, inches, toward
from game.table.outlines import footprint
from game.table.sight.lines import Sighting
from game.table.terrain import Kind, Piece

End = Base | Piece
"""A marker is a base, and so is a point: one with no radius."""

_GRAB = 0.3  # a marker of no size can still be picked


class Tape(Struct, frozen=True):
    points: tuple[Point, ...]
    """From edge to edge, through the bends."""
    length: float
    """Height included, as the rules measure it. Terrain is measured to as seen from above."""
    rise: float = 0.0

    @property
    def label(self) -> str:
        return inches(self.length)


def tape(start: End, end: End, bends: Sequence[Point] = ()) -> Tape:
    stops = [start, *(Base(bend) for bend in bends), end]
    legs = [_shortest(a, b) for a, b in pairwise(stops)]
    rise = end.z - start.z if isinstance(start, Base) and isinstance(end, Base) else 0.0
    length = math.hypot(sum(length for _, _, length in legs), rise)
    return Tape((legs[0][0], *bends, legs[-1][1]), length, rise)


def end_at(board: Board, sighting: Sighting, at: Point, bases: Iterable[Base] = (), snap: bool = True) -> End:
    """What the tape hooks on at a point: a base or marker, else the smallest piece there, else the point."""
    if snap:
        if under := [base for base in bases if math.dist(base.at, at) <= max(base.radius, _GRAB)]:
            return min(under, key=lambda base: math.dist(base.at, at))
        if pieces := [piece for piece in board.pieces_at(at) if piece.kind is not Kind.DOOR]:
            return min(pieces, key=lambda piece: footprint(piece).area)
    return Base(at, 0.0, 0.0 if sighting.flat else board.surface(at, sighting.trenches))


def _core(end: End) -> tuple[BaseGeometry, float]:
    return (shapely.Point(end.at), end.radius) if isinstance(end, Base) else (footprint(end), 0.0)


def _shortest(a: End, b: End) -> tuple[Point, Point, float]:
    """The nearest points of two things and the gap between them. Things that overlap share one point."""
    (core_a, radius_a), (core_b, radius_b) = _core(a), _core(b)
    near, far = ((x, y) for x, y in shapely.shortest_line(core_a, core_b).coords)
    length = gap(Base(near, radius_a), Base(far, radius_b))
    first = toward(near, far, min(radius_a, math.dist(near, far)))
    return first, toward(first, far, length), length
