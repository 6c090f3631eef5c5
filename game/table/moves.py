"""The referee's questions about a move: is it legal, what does it cost, what happens on the way."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise

from game.table.bases import Base
from game.table.board import Board
from game.table.lengths import TOLERANCE, Point, along, inches, within
from game.table.movement.constraints import Constraints, constraints_of
from game.table.movement.legs import CLEAR
from game.table.movement.mover import Crossing, CrossingKind, Footing, Mover, Near, Rect, Route
from game.table.terrain import Kind

__all__ = [
    "Crossing",
    "CrossingKind",
    "Footing",
    "Mover",
    "Near",
    "Rect",
    "Route",
    "crossings",
    "cut",
    "route_cost",
    "stood",
    "why_not_route",
    "why_not_stand",
]

MOST_POINTS = 1000
_BACK_STEP = 0.1


def stood(board: Board, mover: Mover, at: Point) -> Base:
    """The mover's base put down at a point, at the height that its footing gives it there."""
    return constraints_of(board, mover).stood(at)


def why_not_stand(board: Board, mover: Mover, at: Point) -> str | None:
    if not all(map(math.isfinite, at)):
        return "That is not a point on the table."
    return constraints_of(board, mover).why_not_stand(at)


def why_not_route(board: Board, mover: Mover, points: Sequence[Point]) -> str | None:
    if len(points) > MOST_POINTS:
        return f"A route has at most {MOST_POINTS} points."
    if not all(math.isfinite(x) and math.isfinite(y) for x, y in points):
        return "The route has a point that is not on the table."
    if not points or not within(math.dist(points[0], mover.base.at), 0):
        return "The route must start where the base stands."
    return _why_not_walk(board, mover, tuple(points))


@lru_cache(maxsize=512)
def _why_not_walk(board: Board, mover: Mover, points: tuple[Point, ...]) -> str | None:
    constraints = constraints_of(board, mover)
    if why := constraints.why_not_stand(points[-1]):
        return why
    cost = 0.0
    for a, b in pairwise(points):
        if not (0 <= b[0] <= board.table.width and 0 <= b[1] <= board.table.height):
            return "The base would be off the table."
        leg = constraints.leg(a, b)
        if leg.stop != CLEAR:
            return leg.why
        cost += leg.cost
    if not within(cost, mover.allowance):
        return f'That move takes {inches(cost)}, and only {mover.allowance:.4g}" is allowed.'
    return None


def route_cost(board: Board, mover: Mover, points: Sequence[Point]) -> float:
    ground = constraints_of(board, mover).ground
    return sum((ground.walk(a, b).cost for a, b in pairwise(points)), 0.0)


def crossings(board: Board, mover: Mover, points: Sequence[Point]) -> tuple[Crossing, ...]:
    """Each ladder, climb, drop, leap and entry into dangerous ground along a route, in order."""
    ground = constraints_of(board, mover).ground
    found, cost = [], 0.0
    in_danger = any(piece.kind is Kind.DANGEROUS for piece in board.pieces_at(points[0]))
    for a, b in pairwise(points):
        leg = ground.walk(a, b)
        for before, span in zip([leg.spans[0], *leg.spans], leg.spans, strict=False):
            at = along(a, b, span.start)
            if span.feat:
                to = along(a, b, span.end) if span.feat is CrossingKind.LEAP else at
                face = (span.piece or before.piece) if span.rise > 0 else (before.piece or span.piece)
                found.append(Crossing(span.feat, at, span.rise, cost, to, face))
            cost += span.toll
            if span.danger and not in_danger:
                found.append(Crossing(CrossingKind.DANGER, at, 0.0, cost, at, span.danger))
            in_danger = span.danger is not None
            cost += (span.end - span.start) * span.rate * leg.length
    return tuple(found)


def cut(board: Board, mover: Mover, points: Sequence[Point], cost: float) -> Route:
    """As much of a route as a cost pays for, backed up to the last legal spot. At worst, its start."""
    constraints = constraints_of(board, mover)
    legs, spent = [], 0.0
    for index, (a, b) in enumerate(pairwise(points)):
        leg = constraints.leg(a, b)
        fraction = min(leg.afforded(cost - spent), leg.stop)
        if any(0 < span.start == fraction for span in leg.spans):  # stop clear of the edge, not on it
            fraction = max(0.0, fraction - 2 * TOLERANCE / leg.length)
        legs.append((index, spent, b if fraction == 1 else along(a, b, fraction)))
        if fraction < 1 or leg.stop != CLEAR:
            break
        spent += leg.cost
    for index, spent, end in reversed(legs):
        if last := _last_legal(constraints, points[index], end, cost - spent):
            return Route((*points[: index + 1], last), spent + constraints.cost(points[index], last))
    return Route((points[0],), 0.0)


def _last_legal(constraints: Constraints, a: Point, b: Point, budget: float) -> Point | None:
    def legal(at: Point) -> bool:
        return constraints.can_end(at) and constraints.cost(a, at) <= budget + 1e-6

    length = math.dist(a, b)
    if length < 1e-9:
        return None
    if legal(b):
        return b
    steps, bad = math.ceil(length / _BACK_STEP), b
    for step in reversed(range(steps)):
        at = along(a, b, step / steps)
        if legal(at):
            last = last_good(at, bad, legal)
            return last if last != a else None
        bad = at
    return None


def last_good(good: Point, bad: Point, is_good: Callable[[Point], bool]) -> Point:
    """The border between a point that passes a test and one that fails it, on the passing side."""
    while math.dist(good, bad) > 5e-4:
        middle = along(good, bad, 0.5)
        good, bad = (middle, bad) if is_good(middle) else (good, middle)
    return good
