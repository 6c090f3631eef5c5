"""Where the ghost goes for a cursor: the route there, drawn to the spots that a player would measure for."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Protocol

import shapely
from msgspec import Struct
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, distance
from game.table.board import Board
from game.table.lengths import TOLERANCE, Point, toward, within
from game.table.movement.constraints import constraints_of
from game.table.movement.ground import Ground
from game.table.movement.mover import Mover, Near, Route
from game.table.moves import cut
from game.table.outlines import footprint, nearest_in
from game.table.reach import Reach, reach_of
from game.table.terrain import Piece

PULL = 0.25
"""How near the cursor must come to a spot to snap to it."""
FULL_MOVE = "full move"

_JUST_INSIDE = 0.01
_LOOK_BEYOND = 6.0  # a way round that is longer still is not what the player has in mind
_OUTLINE_ERROR = 0.05


class Magnet(Protocol):
    """Just within `reach` of a base or a piece. With no reach: base contact, or just inside the piece."""

    @property
    def to(self) -> Base | Piece: ...
    @property
    def reach(self) -> float: ...
    @property
    def label(self) -> str: ...


class Ghost(Struct, frozen=True):
    route: Route
    """Always legal, if any move is; at worst it stays put."""
    base: Base
    """At the route's end."""
    snapped: str = ""
    """The label of what it snapped to."""
    short: str = ""
    """Why it is not under the cursor, if it did not get there."""


def ghost_at(
    board: Board,
    mover: Mover,
    cursor: Point,
    snaps: Sequence[Magnet] = (),
    via: Sequence[Point] = (),
    pull: float = PULL,
) -> Ghost:
    """The move for a cursor, by way of the waypoints. A pull of 0 turns snapping off."""
    constraints, whole = constraints_of(board, mover), reach_of(board, mover)
    first = whole.toward(via[-1], via[:-1]) if via else Route((mover.base.at,), 0.0)
    rest = whole.after(first) if via else whole
    if pull and (snapped := _snapped(rest, cursor, snaps, pull)):
        route = first.then(snapped[0])
        return Ghost(route, constraints.stood(route.end), snapped[1])
    route = first.then(rest.toward(cursor, furthest=rest.mover.allowance + _LOOK_BEYOND))
    if constraints.why_not_stand(route.end) and via:  # the last waypoint is no place to stop
        route = cut(board, mover, route.points, mover.allowance)
    arrived = within(math.dist(route.end, cursor), 0)
    if 0 < mover.allowance - route.cost <= (pull if arrived else _OUTLINE_ERROR):
        route = _lengthened(board, mover, route)
    full = FULL_MOVE if route.cost and within(mover.allowance, route.cost) else ""
    short = "" if arrived else constraints.why_not_stand(cursor) or "That is out of this move's reach."
    return Ghost(route, constraints.stood(route.end), full, short)


def spot_at(area: BaseGeometry, cursor: Point) -> Point | None:
    """The legal centre nearest to the cursor, in an area of polygons or lines; None if there is none."""
    return None if area.is_empty else nearest_in(area, cursor)


def _lengthened(board: Board, mover: Mover, route: Route) -> Route:
    """The last leg carried on to the full allowance, if the way is open."""
    if len(route.points) < 2:
        return route
    *before, turn, end = route.points
    further = toward(turn, end, math.dist(turn, end) + mover.allowance - route.cost)
    longer = cut(board, mover, (*before, turn, further), mover.allowance)
    return longer if within(mover.allowance, longer.cost) else route


def _snapped(reach: Reach, cursor: Point, snaps: Sequence[Magnet], pull: float) -> tuple[Route, str] | None:
    """A base under the cursor comes first; then the nearest spot that the move can get to."""
    for snap in snaps:
        if isinstance(snap.to, Base) and math.dist(cursor, snap.to.at) <= (snap.to.radius or pull):
            if not snap.to.radius and reach.route_to(cursor):
                return None  # a marker may be stood on
            if route := _route_within(reach, snap.to, snap.reach):
                return route, snap.label
    near = [(at, snap.label) for snap in snaps for at in _spots(reach, cursor, snap, pull)]
    for at, label in sorted(near, key=lambda spot: math.dist(spot[0], cursor)):
        if route := reach.route_to(at):
            return route, label
    return None


@lru_cache(maxsize=64)
def _route_within(reach: Reach, target: Base, span: float) -> Route | None:
    return reach.route_within(target, span)


def _spots(reach: Reach, cursor: Point, snap: Magnet, pull: float) -> Iterator[Point]:
    constraints, target = constraints_of(reach.board, reach.mover), snap.to
    if isinstance(target, Piece):
        at = spot_at(_threshold(constraints.ground, target, snap.reach), cursor)
        if at and math.dist(at, cursor) <= pull:
            yield at
        return
    ring = constraints.span_of(Near(target, snap.reach), constraints.ground.z(cursor))
    outside = math.dist(cursor, target.at) - ring
    if not ring or outside > pull or (snap.reach and outside < -pull):
        return
    at = toward(target.at, cursor, ring)
    if within(distance(constraints.stood(at), target), snap.reach):
        yield at
    # When only a sliver of the ring can be reached, the cursor need not find it.
    if not reach.route_to(at) and (route := _route_within(reach, target, snap.reach)):
        yield from [route.end] if math.dist(route.end, cursor) <= 2 * pull - min(outside, 0) else []


@lru_cache(maxsize=256)
def _threshold(ground: Ground, piece: Piece, reach: float) -> BaseGeometry:
    """Where a base can stand with its centre just inside a piece, or its rim just within reach of it."""
    margin = reach + ground.radius - TOLERANCE if reach else -_JUST_INSIDE
    return shapely.boundary(footprint(piece).buffer(margin, quad_segs=16)) & ground.standable
