"""Shortest routes from one start: A* over the turns, keeping all that it has settled for the next goal.

A leg is first priced by a cheap lower bound. It is walked, by the referee's rule, only when a route wants it.
"""

import math

import numpy as np

from game.table.lengths import Point
from game.table.movement.constraints import Constraints
from game.table.movement.mover import Route
from game.table.movement.slow import slow_ground
from game.table.movement.turns import (
    FREE,
    NORMAL_X,
    NORMAL_Y,
    OPEN_RANGE,
    SLACK,
    Floats,
    Ints,
    X,
    Y,
    free_turns,
    hugging_turns,
    turns_of,
)
from game.table.spells import Work, finished

_BATCH = 48  # legs are listed for this many turns at once: numpy costs by the call
_SNUG = 0.4
_EQUAL = 1e-9
_CLOSE = 0.03  # a way that could save no more than this is not worth walking


class Search:
    def __init__(self, constraints: Constraints, horizon: float) -> None:
        """No route costs more than the horizon."""
        self.constraints, self.horizon = constraints, horizon
        self.turns = turns_of(constraints, horizon)
        self._columns = np.ascontiguousarray(self.turns.T)
        self.points: list[Point] = list(
            zip(self._columns[X].tolist(), self._columns[Y].tolist(), strict=True)
        )
        self._slow = slow_ground(constraints.board, constraints.mover.footing.slow)
        count = len(self.points)
        self.costs = np.full(count, math.inf)
        """Of the shortest route to each settled turn."""
        self.parents = [0] * count
        self._bounds = np.full(count, math.inf)  # the least that each open turn could cost
        self._closed = np.zeros(count)  # infinite once settled, so that adding it hides the turn
        self._from_start = np.hypot(*(self.turns[:, :2] - constraints.start).T)
        self._legs: dict[int, tuple[Ints, Floats, Floats]] = {}  # other ends, bounds out, bounds in
        self._walked: set[tuple[int, int]] = set()
        self._settle(0, 0, 0.0)

    def _price(self, ends: Floats) -> tuple[Ints, Ints, Floats]:
        """The legs worth trying between some turns and all of ours, each with a lower bound of its cost."""
        ours, theirs = self._columns, ends.T[:, :, None]
        dx, dy = ours[X] - theirs[X], ours[Y] - theirs[Y]
        length = np.sqrt(dx * dx + dy * dy)
        useful = np.abs(dx * ours[NORMAL_X] + dy * ours[NORMAL_Y]) <= length * ours[SLACK]
        useful |= (length < ours[FREE]) | ((theirs[FREE] == math.inf) & (ours[FREE] >= OPEN_RANGE))
        row, column = useful.nonzero()
        end, dx, dy, length = ends[row].T, dx[row, column], dy[row, column], length[row, column]
        useful = np.abs(dx * end[NORMAL_X] + dy * end[NORMAL_Y]) <= length * end[SLACK]
        useful |= (length < end[FREE]) | ((column == 0) & (end[FREE] >= OPEN_RANGE))
        start = self.constraints.start
        nearer = np.minimum(self._from_start[column], np.hypot(end[X] - start[0], end[Y] - start[1]))
        useful &= nearer + length <= self.horizon
        row, column, length = row[useful], column[useful], length[useful]
        slow = self._slow.shares(ends[row, X], ends[row, Y], ours[X][column], ours[Y][column])
        return row, column, length * (1 + slow)

    def _legs_of(self, turn: int) -> tuple[Ints, Floats, Floats]:
        if turn not in self._legs:
            first = turn - turn % _BATCH
            batch = self.turns[first : first + _BATCH]
            row, column, bound = self._price(batch)
            inward = bound.copy()
            cuts = np.searchsorted(row, np.arange(len(batch) + 1)).tolist()
            for index in range(len(batch)):
                part = slice(cuts[index], cuts[index + 1])
                self._legs[first + index] = (column[part], bound[part], inward[part])
        return self._legs[turn]

    def _settle(self, turn: int, parent: int, cost: float) -> None:
        self.costs[turn], self.parents[turn], self._closed[turn] = cost, parent, math.inf
        others, outward, _ = self._legs_of(turn)
        self._bounds[others] = np.minimum(self._bounds[others], outward + cost)

    def _try(self, turn: int) -> bool:
        """Walk the most promising legs to an open turn. Settle it, or find that it costs more."""
        others, _, inward = self._legs_of(turn)
        offers = self.costs[others] + inward
        limit, to = self._bounds.item(turn) + _CLOSE, self.points[turn]
        while len(offers):
            best = int(offers.argmin())
            offer, parent = offers.item(best), others.item(best)
            if offer > limit:
                self._bounds[turn] = offer
                return False
            if (parent, turn) not in self._walked:
                self._walked.add((parent, turn))
                inward[best] = cost = self.constraints.cost(self.points[parent], to)
                offers[best] = cost = cost + self.costs.item(parent)
                if cost > offer + _CLOSE:
                    continue
                offer = cost
            self._settle(turn, parent, offer)
            return True
        self._bounds[turn] = math.inf
        return False

    def settle_next(self) -> bool:
        """Work on the nearest open turn; false once the horizon leaves none."""
        bounds = self._bounds + self._closed
        turn = int(bounds.argmin())
        if bounds.item(turn) > self.horizon:
            return False
        self._try(turn)
        return True

    def route(self, goals: list[Point]) -> Route | None:
        """The cheapest route to any of these points."""
        return finished((self, *goals), self._routing(goals))

    def _routing(self, goals: list[Point]) -> Work[Route | None]:
        row, column, bound = self._price(free_turns(goals))
        if not len(row):
            return None
        x, y = np.transpose(goals)[:, :, None]
        to_go = np.hypot(self._columns[X] - x, self._columns[Y] - y).min(axis=0)
        last_leg = np.full(len(self.points), math.inf)
        np.minimum.at(last_leg, column, bound)
        walked: set[int] = set()
        while True:
            yield
            offers = self.costs[column] + bound
            best = int(offers.argmin())
            offer, turn = offers.item(best), column.item(best)
            if (yield from self._improve(to_go, last_leg, min(offer - _EQUAL, self.horizon))):
                continue
            if offer > self.horizon:
                return None
            goal = goals[row.item(best)]
            if best not in walked:
                walked.add(best)
                bound[best] = cost = self.constraints.cost(self.points[turn], goal)
                cost += self.costs.item(turn)
                if cost > min(offer + _CLOSE, self.horizon):
                    continue
                offer = cost
            return self._tightened(turn, goal, offer)

    def _tightened(self, turn: int, goal: Point, cost: float) -> Route:
        """A goal that touches a corner may be seen only from the turn beyond it. Stop short of that turn."""
        points, constraints = self.points_to(turn), self.constraints
        if turn and math.dist(points[-1], goal) < _SNUG:
            so_far = self.costs.item(self.parents[turn])
            for at in (each[:2] for each in hugging_turns(constraints, goal)):
                if (better := so_far + constraints.cost(points[-2], at) + constraints.cost(at, goal)) < cost:
                    points, cost = (*points[:-1], at), better
        return Route((*points, goal), cost)

    def _improve(self, to_go: Floats, last_leg: Floats, limit: float) -> Work[bool]:
        """Settle turns until one promises a route cheaper than the limit; false if none can."""
        hidden = to_go + self._closed
        while True:
            hopes = self._bounds + hidden
            turn = int(hopes.argmin())
            if hopes.item(turn) > limit:
                return False
            yield
            if self._closed.item(turn) or self._try(turn):  # between spells, other work may settle it
                hidden[turn] = math.inf
                if self.costs.item(turn) + last_leg.item(turn) <= limit:
                    return True

    def points_to(self, turn: int) -> tuple[Point, ...]:
        points = [self.points[turn]]
        while turn:
            turn = self.parents[turn]
            points.append(self.points[turn])
        return tuple(reversed(points))
