"""Rough walking distances over the bare terrain, quick enough to ask thousands of times."""

import math
from array import array
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from heapq import heapify, heappop, heappush

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.table.board import Board, layers_of
from game.table.lengths import Point
from game.table.movement.ground import Ground, ground_of
from game.table.movement.legs import CLEAR
from game.table.movement.mover import Footing
from game.table.movement.search import Ints
from game.table.movement.slow import slow_ground
from game.table.movement.turns import Floats
from game.table.outlines import footprint

_MOST_CELLS = 64  # along the longer side
_STEPS = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2))
_SHIFT = 0.00137  # off round numbers: a point on the edge of a platform would be a free way up
_SHUT_RATE = 60.0  # through a wall is dear rather than endless, so that every point has a way to go


class Grid:
    """Points in rows, and what each step between near ones costs."""

    def __init__(self, ground: Ground) -> None:
        table = ground.board.table
        self.cell = max(0.5, table.width / _MOST_CELLS, table.height / _MOST_CELLS)
        self.columns, self.rows = (math.ceil(side / self.cell) + 1 for side in (table.width, table.height))
        self.points = [
            (x * self.cell + _SHIFT, y * self.cell + _SHIFT)
            for y in range(self.rows)
            for x in range(self.columns)
        ]
        # Arrays, since lists of pairs would take 8 MB a grid.
        self._neighbours = [array("i") for _ in self.points]
        self._steps_from = [array("d") for _ in self.points]
        starts, ends = self._links()
        lines = np.array(self.points)[np.stack([starts, ends], axis=1)]
        costs, uneven = _flat_costs(ground, lines)
        for a, b, there, walked in zip(
            *(each.tolist() for each in (starts, ends, costs, uneven)), strict=True
        ):
            back = there
            if walked:
                there, back = (_cost(ground, self.points[i], self.points[j]) for i, j in ((a, b), (b, a)))
            for start, end, cost in ((a, b, there), (b, a, back)):
                self._neighbours[end].append(start)
                self._steps_from[end].append(cost)

    def _links(self) -> tuple[Ints, Ints]:
        y, x = np.divmod(np.arange(len(self.points))[:, None], self.columns)
        dx, dy = np.array(_STEPS).T
        starts, step = ((x + dx < self.columns) & (y + dy >= 0) & (y + dy < self.rows)).nonzero()
        return starts, starts + (dy * self.columns + dx)[step]

    def square(self, at: Point) -> tuple[int, int, int, int]:
        """The four points round a spot."""
        x = min(max(int(at[0] / self.cell), 0), self.columns - 2)
        y = min(max(int(at[1] / self.cell), 0), self.rows - 2)
        first = y * self.columns + x
        return first, first + 1, first + self.columns, first + self.columns + 1

    def costs_to(self, queue: list[tuple[float, int]]) -> Sequence[float]:
        """From every point, given the costs from some."""
        costs = [math.inf] * len(self.points)
        heapify(queue)
        for cost, index in queue:
            costs[index] = cost
        while queue:
            cost, index = heappop(queue)
            if cost == costs[index]:
                for other, step in zip(self._neighbours[index], self._steps_from[index], strict=True):
                    if cost + step < costs[other]:
                        costs[other] = cost + step
                        heappush(queue, (cost + step, other))
        return array("d", costs)

    def between(self, costs: Sequence[float], at: Point) -> float:
        """The cost from a spot, by those from the points round it."""
        points, cell = self.points, self.cell
        a, b, c, d = corners = self.square(at)
        around = costs[a], costs[b], costs[c], costs[d]
        if max(around) - min(around) > 3 * cell:  # a wall or a ledge runs through this square
            return min(costs[corner] + math.dist(at, points[corner]) for corner in corners)
        east, south = (at[0] - points[a][0]) / cell, (at[1] - points[a][1]) / cell
        north_side = around[0] + (around[1] - around[0]) * east
        return north_side + (around[2] + (around[3] - around[2]) * east - north_side) * south


def _flat_costs(ground: Ground, lines: Floats) -> tuple[Floats, NDArray[np.bool_]]:
    """What each step costs if heights do not matter to it, and the steps to which they do."""
    board, footing = ground.board, ground.footing
    (ax, ay), (bx, by) = lines.transpose(1, 2, 0)
    shapes = shapely.linestrings(lines)

    def meeting(area: BaseGeometry) -> NDArray[np.bool_]:
        shapely.prepare(area)
        return np.asarray(shapely.intersects(area, shapes))

    solids = board.area_of(ground.solid).buffer(ground.radius, quad_segs=2)
    shut = meeting(solids | board.area_of(layers_of(footing.barred + footing.avoided)))
    faces: list[BaseGeometry] = [footprint(piece).boundary for piece in board.on(ground.faces)]
    faces += [region.boundary for z, region in ground.levels if z < 0 and not ground.is_step(z, 0.0)]
    uneven = meeting(shapely.union_all(faces).buffer(ground.radius, quad_segs=2)) & ~shut
    rates = np.where(shut, _SHUT_RATE, 1 + slow_ground(board, footing.slow).shares(ax, ay, bx, by))
    return np.hypot(bx - ax, by - ay) * rates, uneven


def _cost(ground: Ground, a: Point, b: Point) -> float:
    leg = ground.walk(a, b)
    return leg.cost if leg.stop == CLEAR else leg.length * _SHUT_RATE


@lru_cache(maxsize=16)
def _grid(board: Board, footing: Footing, radius: float) -> Grid:
    # Half the radius, or a doorway that the base just fits would fall between the points.
    return Grid(ground_of(board, radius / 2, footing))


@lru_cache(maxsize=256)
def walking_distance(board: Board, footing: Footing, radius: float, goal: Point) -> Callable[[Point], float]:
    """About what it costs a centre to get to the goal: always finite, and falling towards it."""
    grid = _grid(board, footing, radius)
    costs = grid.costs_to([(math.dist(grid.points[index], goal), index) for index in grid.square(goal)])

    def from_point(at: Point) -> float:
        straight = math.dist(at, goal)
        return straight if straight < grid.cell else grid.between(costs, at)

    return from_point


def walking_distance_into(
    board: Board, footing: Footing, radius: float, area: BaseGeometry
) -> Callable[[Point], float]:
    """The same, to the nearest point of an area."""
    grid = _grid(board, footing, radius)
    gaps = np.nan_to_num(shapely.distance(area, shapely.points(grid.points))).tolist()
    return partial(grid.between, grid.costs_to([(gap, n) for n, gap in enumerate(gaps) if gap <= grid.cell]))
