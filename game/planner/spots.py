"""Spots that a model might walk to in its activation, spread well enough to stand for all the rest."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate

import numpy as np
import shapely
from numpy.typing import NDArray

from game.planner.course import Course
from game.skirmish.battle import AnyBattle
from game.skirmish.stakes import Area, Stake
from game.skirmish.state import ModelState
from game.table.bases import Base
from game.table.lengths import Point, along
from game.table.movement.turns import Floats, Ints
from game.table.movement.walks import Walks, walks_of
from game.table.moves import Near

_SLACK = 0.3
"""A spot may be this far past the end of a move, which then stops as near as it can."""
_CLEAR = 0.02
_REFUGES = 40


def walks_in(battle: AnyBattle) -> Walks:
    """For the plain move of an unhurt model."""
    return walks_of(battle.board, battle.combat.footing)


class Spots:
    """`legs` is the length of each move. `spacing` is about the inches between spots in the open."""

    def __init__(
        self,
        battle: AnyBattle,
        model: ModelState,
        legs: Sequence[float],
        stakes: Sequence[Stake],
        spacing: float,
    ) -> None:
        self._walks = walks = walks_in(battle)
        self._limits = list(accumulate(legs)) or [-1.0]
        self._costs = walks.round_point(model.base.at, self._limits[-1] + _SLACK)
        near = np.flatnonzero((self._costs <= self._limits[-1] + _SLACK) & walks.standable)
        points = near[self._wanted(near, stakes, spacing) | self._refuges(battle, model, near)]
        rings = [Near(each.base, 0) for each in battle.state.on_table()]
        rings += battle.combat.mover(battle, model).never_within
        others = np.array([(*each.base.at, each.base.radius + each.reach) for each in rings])
        offsets = walks.xy[points, None] - others[:, :2]
        free = np.hypot(offsets[..., 0], offsets[..., 1]) > others[:, 2] + model.base.radius + _CLEAR
        self._points = points = points[free.all(axis=1)]
        self.xyz: Floats = np.column_stack([walks.xy[points], walks.z[points]])
        self.moves = np.searchsorted(np.add(self._limits, _SLACK), self._costs[points]) + 1
        """How many it takes to get to each."""
        self.inches: Floats = np.minimum(self._costs[points], np.take(self._limits, self.moves - 1))

    def _wanted(self, points: Ints, stakes: Sequence[Stake], spacing: float) -> NDArray[np.bool_]:
        """A lattice, with more at the end of each move, beside terrain, and round whatever is at stake."""
        walks, costs = self._walks, self._costs[points]
        row, column = np.divmod(points, walks.grid.columns)
        step = max(2, round(spacing / walks.grid.cell))
        at_limit = (np.abs(costs[:, None] - self._limits) <= _SLACK).any(axis=1)
        along_lines = (column + 2 * row) % (step + 1) == 0
        wanted = ((row % step == 0) & (column % step == 0)) | (
            along_lines & (at_limit | walks.by_terrain[points])
        )
        wanted |= at_limit & (costs <= self._limits[0] + _SLACK) & ((row + column) % step == 0)
        for stake in stakes:
            if isinstance(stake.place, Base) and not stake.verb and stake.reach <= spacing:
                gaps = np.hypot(*(walks.xy[points] - stake.place.at).T) - stake.place.radius
                wanted |= (gaps <= stake.reach + 0.5) & ((row + column) % 2 == 0)
            elif isinstance(stake.place, Area) and not stake.verb:
                wanted |= (
                    at_limit
                    & ((row + column) % 2 == 0)
                    & shapely.intersects_xy(stake.place.shape, walks.xy[points])
                )
        return np.asarray(wanted)

    def _refuges(self, battle: AnyBattle, model: ModelState, points: Ints) -> NDArray[np.bool_]:
        """For a model that a hazard is about to catch. The safe ground may be too small for the lattice."""
        wanted = np.zeros(len(points), bool)
        for peril in battle.perils():
            if peril.room(model.base) < peril.depths[0]:
                rooms = [
                    peril.room(Base((x, y), model.base.radius)) for x, y in self._walks.xy[points].tolist()
                ]
                safe = np.flatnonzero(np.array(rooms) >= peril.depths[0])
                wanted[safe[:: 1 + len(safe) // _REFUGES]] = True
        return wanted

    def courses(self, course: Course, index: int) -> Iterator[Course]:
        """The ways for the rules' own moves to get to one of them."""
        point = int(self._points[index])
        goal = self._walks.grid.points[point]
        if self.moves[index] == 1:
            yield from course.to(goal, 2 * _SLACK)
        elif (first := next(course.to(self._turn(point), 2 * _SLACK), None)) and first.goes_on:
            yield from first.to(goal, 5 * _SLACK)

    def _turn(self, point: int) -> Point:
        """Where the first move ends on the way to a point."""
        walks, costs, limit = self._walks, self._costs, self._limits[0]
        later = point
        while costs[point] > limit or not walks.standable[point]:
            later, point = point, walks.grid.cheapest_neighbour(costs, point)
            if costs[point] >= costs[later]:
                break
        ends, rise = (walks.grid.points[point], walks.grid.points[later]), costs[later] - costs[point]
        on_open_ground = walks.standable[later] and 0 < rise <= math.dist(*ends) + _CLEAR
        return along(*ends, min(1.0, float((limit - costs[point]) / rise))) if on_open_ground else ends[0]
