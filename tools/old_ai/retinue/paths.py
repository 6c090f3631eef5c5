"""Rough distances and directions, cheap enough to ask at every turn of a search."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from game.rules.retinue.ground import ROUGH, RetinueGround
from game.rules.retinue.tables import RADIUS
from game.skirmish.edges import gap_to_edge, strip
from game.table.bases import Base
from game.table.lengths import Point, along, around, toward
from game.table.movement.walking import walking_distance
from game.table.moves import Footing
from game.table.terrain import Edge

ON_FOOT = Footing(slow=ROUGH, platforms=True, ladders=True)
_STRIDE = 0.7
_HEADINGS = [
    (_STRIDE * math.cos(n * math.tau / 12), _STRIDE * math.sin(n * math.tau / 12)) for n in range(12)
]
_CELL = 4.0
_VANTAGES = 8
_GATES = 7
"""Landmarks along each edge."""


class WayOut(NamedTuple):
    inches: float
    at: Point


class Paths:
    def __init__(self, ground: RetinueGround) -> None:
        self.ground = ground
        self.walk: Callable[[Point, Point], float] = lru_cache(32768)(self._walk)
        """From a point to a goal. Each new goal costs a search of the table: see `landmark`."""
        self.landmark: Callable[[Point], Point] = lru_cache(4096)(self._landmark)
        """A fixed point near a moving one."""
        self.way_out: Callable[[Point, tuple[Edge, ...]], WayOut] = lru_cache(4096)(self._way_out)
        self.trail: Callable[[Point, Point, float], list[Point]] = lru_cache(1024)(self._trail)
        """Points along the way to a goal, the farthest first."""
        self.vantages: Callable[[Base, float], list[Base]] = lru_cache(1024)(self._vantages)
        """Some spots that a straight move of so many inches might reach."""

    def _vantages(self, base: Base, inches: float) -> list[Base]:
        table, found = self.ground.table, []
        for turn in range(_VANTAGES):
            end = Base(around(base.at, inches, math.tau * turn / _VANTAGES), RADIUS, base.z)
            hit = self.ground.centre_line(base, end).hit
            x, y = at = toward(hit, base.at, RADIUS) if hit else end.at
            if 0 < x < table.width and 0 < y < table.height:
                found.append(Base(at, RADIUS, base.z))
        return found

    def _way_out(self, at: Point, edges: tuple[Edge, ...]) -> WayOut:
        """The walk to an edge is the straight gap to it, plus the detour on the way to a landmark there."""
        table, best = self.ground.table, WayOut(math.inf, at)
        for gap, edge in sorted((gap_to_edge(table, Base(at, RADIUS), edge), edge) for edge in edges):
            west, north, east, south = strip(table, edge, 2 * RADIUS)
            ends = (west + RADIUS, north + RADIUS), (east - RADIUS, south - RADIUS)
            gates = [along(*ends, (index + 0.5) / _GATES) for index in range(_GATES)]
            for gate in sorted(gates, key=lambda each: math.dist(at, each))[:2] if gap < best.inches else ():
                best = min(
                    best, WayOut(gap + max(0.0, self.walk(at, gate) - math.dist(at, gate) - 0.3), gate)
                )
        return best

    def _walk(self, at: Point, goal: Point) -> float:
        return walking_distance(self.ground.board, ON_FOOT, RADIUS, goal)(at)

    def _landmark(self, at: Point) -> Point:
        inside = self.ground.sites_at(at)
        if inside:
            return self.ground.middles[inside[0]]
        return _open_point(self.ground, int(at[0] / _CELL), int(at[1] / _CELL))

    def sees(self, a: Base, b: Base) -> bool:
        """Taken to be mutual, which halves the lines traced."""
        return self.ground.open_sight(a, b) if a.at < b.at else self.ground.open_sight(b, a)

    def hunt(self, base: Base, prey: Base) -> float:
        """From one centre to another, round whatever hides them from each other."""
        straight, mark = math.dist(base.at, prey.at), self.landmark(prey.at)
        if straight < 9 and self.sees(base, prey):
            return straight
        return max(
            straight, self.walk(base.at, mark) + math.dist(base.at, prey.at) - math.dist(base.at, mark)
        )

    def _trail(self, at: Point, goal: Point, length: float) -> list[Point]:
        walk, table = walking_distance(self.ground.board, ON_FOOT, RADIUS, goal), self.ground.table
        points: list[Point] = []
        left = walk(at)
        for _ in range(math.ceil(length / _STRIDE) + 1):
            if left < _STRIDE:
                return [goal, *points[::-1]]
            steps = [(at[0] + east, at[1] + south) for east, south in _HEADINGS]
            # A step that saves far more than its length has gone through a wall.
            ahead = [
                (cost, step)
                for step in steps
                if RADIUS <= step[0] <= table.width - RADIUS
                and RADIUS <= step[1] <= table.height - RADIUS
                and (cost := walk(step)) < left
            ]
            fair = [each for each in ahead if left - each[0] < 2.5 * _STRIDE]
            if not ahead:
                break
            left, at = min(fair or ahead)
            points.append(at)
        return points[::-1]


@lru_cache(maxsize=1024)
def _open_point(ground: RetinueGround, column: int, row: int) -> Point:
    """The point of a cell that is nearest its middle and clear of terrain, if there is one."""
    x, y = (column + 0.5) * _CELL, (row + 0.5) * _CELL
    points = [(x + east, y + south) for east in (0, -1.5, 1.5) for south in (0, -1.5, 1.5)]
    return next((at for at in points if not ground.board.pieces_near(Base(at, RADIUS), 0)), (x, y))


@lru_cache(maxsize=8)
def paths_of(ground: RetinueGround) -> Paths:
    return Paths(ground)
