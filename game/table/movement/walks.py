"""Rough walking distances for many spots at once, and the spots that a walk comes to."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.board import SOLIDS, Board
from game.table.lengths import Point
from game.table.movement.ground import ground_of
from game.table.movement.mover import Footing
from game.table.movement.turns import Floats, Ints
from game.table.movement.walking import Grid

_RADIUS = 0.5
"""Of the base that walks. The grid is too coarse to tell one size from another."""
_BY_TERRAIN = 1.1


class Cells(NamedTuple):
    """For each of some spots, the four points of the grid round it and how far off they are."""

    corners: Ints
    gaps: Floats

    def read(self, fields: list[Floats]) -> Floats:
        """A row for each spot, with its cost in each field."""
        costs: Floats = (np.array([field.take(self.corners) for field in fields]) + self.gaps).min(axis=1)
        return costs.T


class Walks:
    """A field holds the cost of the walk between some place and each point of the grid."""

    def __init__(self, board: Board, footing: Footing) -> None:
        # Half the radius, or a doorway that the base just fits would fall between the points.
        self.grid = grid = Grid(ground_of(board, _RADIUS / 2, footing))
        self.xy, ground = np.array(grid.points), ground_of(board, _RADIUS, footing)
        self.z = np.zeros(len(self.xy))
        for z, region in ground.levels:
            self.z[shapely.intersects_xy(region, self.xy)] = z
        self.standable = shapely.intersects_xy(ground.standable, self.xy)
        self.by_terrain = shapely.intersects_xy(board.area_of(SOLIDS).buffer(_BY_TERRAIN, 2), self.xy)
        self._corners = np.array([[0], [1], [grid.columns], [grid.columns + 1]])
        self._last = np.array([grid.columns - 2, grid.rows - 2])
        self.to_point: Callable[[Point], Floats] = lru_cache(256)(self.round_point)

    def round_point(self, at: Point, limit: float = math.inf) -> Floats:
        """Beyond the limit the costs may be too high."""
        starts = {index: math.dist(self.grid.points[index], at) for index in self.grid.square(at)}
        return self.grid.costs_to(starts, limit)

    def into(self, area: BaseGeometry) -> Floats:
        inside = np.flatnonzero(shapely.intersects_xy(area, self.xy)).tolist()
        if inside or area.is_empty:
            return self.grid.costs_to(dict.fromkeys(inside or [0], 0.0))
        middle = area.representative_point()
        return self.to_point((middle.x, middle.y))

    def cells(self, spots: Floats) -> Cells:
        xy = spots[:, :2]
        column, row = np.minimum((xy / self.grid.cell).astype(np.intp), self._last).T
        corners = row * self.grid.columns + column + self._corners
        offsets = self.xy.take(corners, axis=0) - xy
        return Cells(corners, np.hypot(offsets[..., 0], offsets[..., 1]))


def walks_of(board: Board, footing: Footing) -> Walks:
    """Ground that one kind of move may not enter is taken as slow, since another kind crosses it."""
    return _walks(board, replace(footing, slow=(*footing.slow, *footing.barred), barred=()))


_walks = lru_cache(maxsize=8)(Walks)
