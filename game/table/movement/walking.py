"""Rough walking distances over the bare terrain, quick enough to ask thousands of times."""

import math

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.table.board import TerrainLayer, layers_of
from game.table.lengths import Point
from game.table.movement.ground import Ground
from game.table.movement.legs import CLEAR
from game.table.movement.rays import Barriers, terrain_sides
from game.table.movement.slow import slow_ground
from game.table.movement.turns import Floats, Ints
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
        starts, ends, step = self._links()
        costs, uneven = _flat_costs(ground, np.array(self.points), np.stack([starts, ends], axis=1))
        starts, ends = np.concatenate([starts, ends]), np.concatenate([ends, starts])
        step, costs, uneven = (
            np.concatenate([step, step + len(_STEPS)]),
            np.tile(costs, 2),
            np.tile(uneven, 2),
        )
        if uneven.any():
            costs[uneven] = _uneven_costs(ground, self.points, starts[uneven], ends[uneven])
        # A row for each point: where steps to it come from, and what they cost.
        self._neighbours = np.zeros((len(self.points), 2 * len(_STEPS)), np.intp)
        self._steps_from = np.full(self._neighbours.shape, math.inf)
        self._neighbours[ends, step], self._steps_from[ends, step] = starts, costs

    def _links(self) -> tuple[Ints, Ints, Ints]:
        y, x = np.divmod(np.arange(len(self.points))[:, None], self.columns)
        dx, dy = np.array(_STEPS).T
        starts, step = ((x + dx < self.columns) & (y + dy >= 0) & (y + dy < self.rows)).nonzero()
        return starts, starts + (dy * self.columns + dx)[step], step

    def square(self, at: Point) -> tuple[int, int, int, int]:
        """The four points round a spot."""
        x, y = int(at[0] / self.cell), int(at[1] / self.cell)
        if not (0 <= x < self.columns - 1 and 0 <= y < self.rows - 1):
            x, y = min(max(x, 0), self.columns - 2), min(max(y, 0), self.rows - 2)
        first = y * self.columns + x
        return first, first + 1, first + self.columns, first + self.columns + 1

    def costs_to(self, known: dict[int, float], limit: float = math.inf) -> Floats:
        """From every point, given the costs from some. Each round steps on from all that have got cheaper."""
        costs, cheaper = np.full(len(self.points), math.inf), np.fromiter(known, np.intp)
        costs[cheaper] = list(known.values())
        while len(cheaper):
            before = costs.copy()
            offers = self._steps_from.take(cheaper, axis=0) + costs[cheaper, None]
            np.minimum.at(costs, self._neighbours.take(cheaper, axis=0).ravel(), offers.ravel())
            cheaper = (costs < np.minimum(before, limit)).nonzero()[0]
        return costs

    def cheapest_neighbour(self, costs: Floats, point: int) -> int:
        """The next point on the way down."""
        neighbours = self._neighbours[point]
        return int(neighbours[(costs[neighbours] + self._steps_from[point]).argmin()])


def _flat_costs(ground: Ground, spots: Floats, links: Ints) -> tuple[Floats, NDArray[np.bool_]]:
    """What each step costs if heights do not matter to it, and the steps to which they do."""
    board, footing, lines = ground.board, ground.footing, spots[links]
    (ax, ay), (bx, by) = lines.transpose(1, 2, 0)
    lengths = np.hypot(bx - ax, by - ay)

    def meeting(area: BaseGeometry) -> NDArray[np.bool_]:
        """Lines are slow to make, so only those are made that are near the area and end outside it."""
        shapely.prepare(area)
        inside = np.asarray(shapely.intersects_xy(area, spots))
        near = np.asarray(shapely.dwithin(area, shapely.points(spots), lengths.max() / 2))
        met = np.asarray(inside[links].any(axis=1))
        unsure = near[links].any(axis=1) & ~met
        met[unsure] = shapely.intersects(area, shapely.linestrings(lines[unsure]))
        return met

    solids = board.area_of(ground.solid).buffer(ground.radius, quad_segs=2)
    shut = meeting(solids | board.area_of(layers_of(footing.barred + footing.avoided)))
    faces: list[BaseGeometry] = [footprint(piece).boundary for piece in board.on(ground.faces)]
    faces += [region.boundary for z, region in ground.levels if z < 0 and not ground.is_step(z, 0.0)]
    uneven = meeting(shapely.union_all(faces).buffer(ground.radius, quad_segs=2)) & ~shut
    rates = np.where(shut, _SHUT_RATE, 1 + slow_ground(board, footing.slow).shares(ax, ay, bx, by))
    return lengths * rates, uneven


def _uneven_costs(ground: Ground, points: list[Point], starts: Ints, ends: Ints) -> Floats:
    """Most such steps plainly run into a face; the referee prices the rest. Half are the others reversed."""
    spots, z = np.array(points), np.zeros(len(points))
    for height, region in (*ground.levels, (math.inf, ground.board.area_of(TerrainLayer.WALL))):
        z[shapely.intersects_xy(region, spots)] = height
    lines = spots[np.stack([starts, ends], axis=1)]
    clear, sure = Barriers(ground, terrain_sides(ground)).stops(lines, z[starts])
    costs: Floats = np.array([math.dist(*line) for line in lines.tolist()]) * _SHUT_RATE
    shut = sure & (clear < 1)
    if not (ground.footing.drop or ground.footing.leap):  # then no way is open in one direction only
        shut |= np.roll(shut, len(shut) // 2)
    for index in (~shut).nonzero()[0].tolist():
        if (leg := ground.walk(points[starts[index]], points[ends[index]])).stop == CLEAR:
            costs[index] = leg.cost
    return costs
