"""Rough walking distances over the bare terrain, quick enough to ask thousands of times."""

import math
from collections.abc import Callable
from functools import lru_cache
from heapq import heapify, heappop, heappush

import numpy as np
import shapely

from game.table.board import PLATFORMS, Board, Layer, layers_of
from game.table.ground import Ground, ground_of
from game.table.legs import CLEAR
from game.table.lengths import Point
from game.table.mover import Footing

_MOST_CELLS = 64  # along the longer side
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2))
_SHUT_RATE = 30.0  # through a wall is dear rather than endless, so that every point has a way to go


class Grid:
    """Points in rows, and what each step between near ones costs."""

    def __init__(self, ground: Ground) -> None:
        table = ground.board.table
        self.cell = max(0.5, table.width / _MOST_CELLS, table.height / _MOST_CELLS)
        self.columns, self.rows = (math.ceil(side / self.cell) + 1 for side in (table.width, table.height))
        self.points = [(x * self.cell, y * self.cell) for y in range(self.rows) for x in range(self.columns)]
        self._ground = ground
        self._plain = self._far_from_terrain()
        self.steps_to: list[list[tuple[int, float]]] = [[] for _ in self.points]
        for index in range(len(self.points)):
            y, x = divmod(index, self.columns)
            for dx, dy in _STEPS:
                if x + dx < self.columns and 0 <= y + dy < self.rows:
                    self._link(index, index + dy * self.columns + dx)

    def _far_from_terrain(self) -> list[bool]:
        ground, footing = self._ground, self._ground.footing
        layers = ground.solid | ground.faces | layers_of(footing.slow + footing.barred + footing.avoided)
        terrain = ground.board.area_of(layers | PLATFORMS | Layer.TRENCH).buffer(
            1.2 * self.cell + ground.radius
        )
        near = shapely.contains_xy(terrain, np.array(self.points))
        return [not is_near for is_near in near.tolist()]

    def _link(self, a: int, b: int) -> None:
        if self._plain[a] and self._plain[b]:
            there = back = math.dist(self.points[a], self.points[b])
        else:
            there = self._cost(a, b)
            back = there if self._ground.flat else self._cost(b, a)
        self.steps_to[b].append((a, there))
        self.steps_to[a].append((b, back))

    def _cost(self, a: int, b: int) -> float:
        leg = self._ground.walk(self.points[a], self.points[b])
        return leg.cost if leg.stop == CLEAR else leg.length * _SHUT_RATE

    def square(self, at: Point) -> tuple[int, int, int, int]:
        """The four points round a spot."""
        x = min(max(int(at[0] / self.cell), 0), self.columns - 2)
        y = min(max(int(at[1] / self.cell), 0), self.rows - 2)
        first = y * self.columns + x
        return first, first + 1, first + self.columns, first + self.columns + 1

    def costs_to(self, goal: Point) -> list[float]:
        costs = [math.inf] * len(self.points)
        queue = [(math.dist(self.points[index], goal), index) for index in self.square(goal)]
        heapify(queue)
        for cost, index in queue:
            costs[index] = cost
        while queue:
            cost, index = heappop(queue)
            if cost == costs[index]:
                for other, step in self.steps_to[index]:
                    if cost + step < costs[other]:
                        costs[other] = cost + step
                        heappush(queue, (cost + step, other))
        return costs


@lru_cache(maxsize=16)
def _grid(board: Board, footing: Footing, radius: float) -> Grid:
    # Half the radius, or a doorway that the base just fits would fall between the points.
    return Grid(ground_of(board, radius / 2, footing))


@lru_cache(maxsize=256)
def walking_distance(board: Board, footing: Footing, radius: float, goal: Point) -> Callable[[Point], float]:
    """About what it costs a centre to get to the goal: always finite, and falling towards it."""
    grid = _grid(board, footing, radius)
    costs, points, square, cell = grid.costs_to(goal), grid.points, grid.square, grid.cell

    def from_point(at: Point) -> float:
        straight = math.dist(at, goal)
        if straight < cell:
            return straight
        a, b, c, d = corners = square(at)
        around = costs[a], costs[b], costs[c], costs[d]
        if max(around) - min(around) > 3 * cell:  # a wall or a ledge runs through this square
            return min(costs[corner] + math.dist(at, points[corner]) for corner in corners)
        east, south = (at[0] - points[a][0]) / cell, (at[1] - points[a][1]) / cell
        north_side = around[0] + (around[1] - around[0]) * east
        return north_side + (around[2] + (around[3] - around[2]) * east - north_side) * south

    return from_point
