"""Everything that one move must respect: the ground, other bases, and the limits that its rules set."""

import math
from collections.abc import Iterator
from functools import cached_property, lru_cache

import pymunk
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, distance, overlapping
from game.table.board import Board, layers_of
from game.table.lengths import TOLERANCE, Point, along, plan_reach, within
from game.table.movement.ground import ground_of
from game.table.movement.legs import CLEAR, OPEN, Leg
from game.table.movement.mover import Mover, Near, Rect
from game.table.outlines import circle, footprint, grown
from game.table.shapes import EVERYTHING, HAIR, meets_disc, only, space_of

_FAR = 10_000.0
_KEEP_OUT = "This move must keep out of that part of the table."


class Constraints:
    def __init__(self, board: Board, mover: Mover) -> None:
        self.board, self.mover = board, mover
        self.start, self.radius = mover.base.at, mover.base.radius
        self.ground = ground_of(board, self.radius, mover.footing)
        self.others = (*mover.blockers, *mover.passable)
        self._squares = [(*_square(other.at, other.radius + self.radius), other) for other in self.others]
        footing = mover.footing
        self._shut = (
            layers_of(footing.barred + footing.avoided) if footing.barred or footing.avoided else None
        )
        self.started_in = tuple(
            piece
            for piece in (board.pieces_at(self.start) if footing.avoided else ())
            if piece.kind in footing.avoided
        )
        self.discs = [(*other.at, self._closest(other)) for other in mover.blockers]
        """Where the centre cannot go for other bases: x, y, radius."""
        self.rings = [self._no_nearer(near) for near in mover.never_within]
        self.rects = [rect for rect in mover.keep_out if not self._overlaps(rect, self.start)]

    def _closest(self, other: Base) -> float:
        """A base that starts overlapping another can still move away."""
        return max(0.0, min(other.radius + self.radius - HAIR, math.dist(other.at, self.start) - 1e-6))

    def _no_nearer(self, near: Near) -> Near:
        now = distance(self.stood(self.start), near.base)
        return Near(near.base, min(near.reach + TOLERANCE + 1e-7, now - 1e-7))

    def _overlaps(self, rect: Rect, at: Point) -> bool:
        west, north, east, south = rect
        if max(west - at[0], at[0] - east, north - at[1], at[1] - south) > self.radius:
            return False
        return _rect_space(rect).point_query_nearest(at, self.radius - HAIR, EVERYTHING) is not None

    def stood(self, at: Point) -> Base:
        return Base(at, self.radius, self.ground.z(at))

    def continued(self, at: Point, allowance: float) -> Mover:
        """The same move, going on from a point along the way."""
        limits = tuple(Near(ring.base, ring.reach - TOLERANCE) for ring in self.rings)
        return replace(self.mover, base=self.stood(at), allowance=allowance, never_within=limits)

    def span_of(self, near: Near, z: float) -> float:
        """How far from a base's centre our own is at the limit of `near`, at height z; 0 if never in it."""
        span = plan_reach(near.reach, z - near.base.z)
        return 0.0 if span is None else span + near.base.radius + self.radius

    def why_not_stand(self, at: Point) -> str | None:
        if why := self.ground.why_not_stand(at):
            return why
        mover, (x, y) = self.mover, at
        for west, north, east, south, other in self._squares:
            if west < x < east and north < y < south and overlapping(other, Base(at, self.radius)):
                return "The base would be on another base."
        for rect in self.rects:
            if self._overlaps(rect, at):
                return _KEEP_OUT
        for ring, near in zip(self.rings, mover.never_within, strict=True):
            if self._may_be_within(at, ring) and distance(self.stood(at), ring.base) <= ring.reach:
                return _too_near(near)
        for near in mover.end_beyond:
            if self._may_be_within(at, near) and within(distance(self.stood(at), near.base), near.reach):
                return f'This move must end more than {near.reach:.3g}" from the enemy.'
        return self._why_strayed(at)

    def _why_strayed(self, at: Point) -> str | None:
        for near in self.mover.stay_within:
            if not within(distance(self.stood(at), near.base), near.reach):
                return f'This move must stay within {near.reach:.3g}" of the enemy.'
        return None

    def _may_be_within(self, at: Point, near: Near) -> bool:
        """A quick way to rule out most bases."""
        return math.dist(at, near.base.at) < near.reach + near.base.radius + self.radius + 2 * TOLERANCE

    def can_end(self, at: Point) -> bool:
        """It can stand there, and the ground is not of a kind that this move keeps off."""
        if self.why_not_stand(at):
            return False
        return not self._shut or all(p in self.started_in for p in self.board.around(at, 0, only(self._shut)))

    def walk(self, a: Point, b: Point) -> Leg:
        leg = self.ground.walk(a, b, self.started_in)
        west, east = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
        north, south = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
        for x, y, radius in self.discs:
            if west - radius < x < east + radius and north - radius < y < south + radius:
                met = meets_disc(a, b, (x, y), radius)
                if met is not None:
                    leg.block(met, "Another base is in the way.")
        for index, ring in enumerate(self.rings):
            (x, y), radius = ring.base.at, ring.reach + ring.base.radius + self.radius
            if west - radius < x < east + radius and north - radius < y < south + radius:
                self._skirt(leg, a, b, index)
        for rect in self.rects:
            if hit := _rect_space(rect).segment_query_first(a, b, self.radius - HAIR, EVERYTHING):
                leg.block(hit.alpha, _KEEP_OUT)
        table, rim = self.board.table, self.radius - TOLERANCE
        if west < rim or north < rim or east > table.width - rim or south > table.height - rim:
            leg.block(self._leaves_table(a, b), "The base would be off the table.")
        if self.mover.stay_within and (why := self._why_strayed(b)):
            leg.block(1.0, why)
        return leg

    def _skirt(self, leg: Leg, a: Point, b: Point, index: int) -> None:
        ring = self.rings[index]
        for span in leg.spans:
            if radius := self.span_of(ring, span.z):
                met = meets_disc(along(a, b, span.start), along(a, b, span.end), ring.base.at, radius)
                if met is not None:
                    leg.block(
                        span.start + met * (span.end - span.start), _too_near(self.mover.never_within[index])
                    )

    def _leaves_table(self, a: Point, b: Point) -> float:
        fraction = 1.0
        for start, end, size in zip(a, b, (self.board.table.width, self.board.table.height), strict=True):
            limit = min(max(end, self.radius), size - self.radius)
            if abs(limit - end) > TOLERANCE:
                fraction = min(fraction, (limit - start) / (end - start) if end != start else 0.0)
        return max(0.0, fraction)

    def leg(self, a: Point, b: Point) -> Leg:
        """A walk between two points of a route. Each must be on a surface, or a climb would go unpaid."""
        leg, z = self.walk(a, b), self.ground.z
        if leg.spans is not OPEN and leg.stop == CLEAR and not self.ground.flat:
            for fraction, at, span in ((0.0, a, leg.spans[0]), (1.0, b, leg.spans[-1])):
                if not within(abs(z(at) - span.z), 0):
                    leg.block(fraction, "A route cannot turn on an edge or on top of a wall.")
        return leg

    def cost(self, a: Point, b: Point) -> float:
        """Of one leg; infinite if anything is in the way."""
        leg = self.leg(a, b)
        return leg.cost if leg.stop == CLEAR else math.inf

    @cached_property
    def ends(self) -> BaseGeometry:
        """Everywhere that the move could end, however far away."""
        shut = self.board.on(self._shut) if self._shut else []
        closed = [grown(footprint(piece), TOLERANCE) for piece in shut if piece not in self.started_in]
        return self.standable(self.ground.standable - shapely.union_all(closed))

    def standable(self, area: BaseGeometry) -> BaseGeometry:
        """An area of standable ground, less what the other bases and the move's limits take from it."""
        for near in self.mover.stay_within:
            area &= shapely.union_all(list(self._inside(near, 0.0)))
        west, north, east, south = area.bounds
        taken = [
            grown(shapely.Point(x, y), span)
            for (x, y), span in ((other.at, other.radius + self.radius) for other in self.others)
            if max(west - x, x - east, north - y, y - south) < 2 * span
        ]
        taken += [grown(rect_area(rect), self.radius) for rect in self.rects]
        for near in (*self.rings, *self.mover.end_beyond):
            taken += self._inside(Near(near.base, near.reach + 2 * TOLERANCE), 0.005)
        return area - shapely.union_all(taken)

    def _inside(self, near: Near, margin: float) -> Iterator[BaseGeometry]:
        for z, region in self.ground.levels:
            if radius := self.span_of(near, z):
                yield circle(near.base.at, radius + margin) & region


def _square(centre: Point, half: float) -> Rect:
    return centre[0] - half, centre[1] - half, centre[0] + half, centre[1] + half


def _too_near(near: Near) -> str:
    return f'This move may not come within {near.reach:.3g}" of the enemy.'


def rect_area(rect: Rect) -> shapely.Polygon:
    west, north, east, south = (min(max(side, -_FAR), _FAR) for side in rect)
    return shapely.box(west, north, east, south)


@lru_cache(maxsize=64)
def _rect_space(rect: Rect) -> pymunk.Space:
    return space_of(rect_area(rect))


@lru_cache(maxsize=256)
def constraints_of(board: Board, mover: Mover) -> Constraints:
    return Constraints(board, mover)
