"""Moves worth a look, found cheaply: a search for a bent route costs as much as a hundred straight ones."""

import math
from functools import lru_cache

from game.table.board import Board
from game.table.lengths import Point, along, around, within
from game.table.movement.constraints import Constraints, constraints_of
from game.table.moves import Mover, Route
from game.table.reach import reach_of
from tools.old_ai.approach import HEADINGS

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_BACK_OFF = (0.0, 0.35, 0.8, 1.4)
"""How far short of a spot where it cannot stop a base tries again."""
_SHARES = (1.0, 0.65, 0.35, 1.0, 0.65)
"""Of the allowance, for the moves of a fan after the four to the compass points."""
_SHORTEST = 0.3
_SEARCHES = 3


@lru_cache(maxsize=128)
def moves(
    board: Board, mover: Mover, count: int, goals: tuple[Point, ...], aims: tuple[Point, ...]
) -> list[Route]:
    """Straight moves: a fan, towards the aims, and to the goals. With no goal in line, a bent one to any."""
    course, start = constraints_of(board, mover), mover.base.at
    open_goals = [goal for goal in goals if course.can_end(goal)]
    found = [Route((start, goal), course.cost(start, goal)) for goal in open_goals]
    found = [route for route in found if within(route.cost, mover.allowance)]
    if not found:
        bent = (reach_of(board, mover).route_to(goal) for goal in open_goals[:_SEARCHES])
        found = [route for route in [next(filter(None, bent), None)] if route]
    longest = min(mover.allowance, 2.5) if mover.stay_within else mover.allowance
    fan = [around(start, longest, heading) for heading in HEADINGS[::3]]
    for index in range(count - len(fan)):
        fan.append(around(start, longest * _SHARES[index % len(_SHARES)], index * _GOLDEN_ANGLE + start[0]))
    return [*found, *filter(None, (_towards(course, aim) for aim in (*aims, *fan)))]


def _towards(course: Constraints, aim: Point) -> Route | None:
    start, allowance = course.start, course.mover.allowance
    leg = course.walk(start, aim)
    reached = leg.length * min(leg.stop, leg.afforded(allowance))
    for back in _BACK_OFF:
        if (length := reached - back - 0.002) < _SHORTEST:
            break
        end = along(start, aim, length / leg.length)
        if course.can_end(end) and within(cost := course.cost(start, end), allowance):
            return Route((start, end), cost)
    return None
