"""What many eyes can see between them, on a grid. It is for drawing: verdicts come from `lines.sees`.

Each eye casts a fan of rays at the edges of the terrain, all at once. A cell is seen if it rises above the
steepest edge that its ray has met before it.
"""

import math
from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base
from game.table.board import Board
from game.table.lengths import TOLERANCE, plan_reach
from game.table.sight.lines import Sighting
from game.table.sight.shadows import blocks_of, target_levels

Floats = NDArray[np.float64]

CELL = 0.2
_MOST_CELLS = 144
"""Along the longer side. A larger table gets larger cells."""
_RAY_SPACING = 0.25
"""Inches between two rays at the limit of the range."""
_EDGE_ERROR = 0.02
_STEEPEST = 1000.0


class _Terrain:
    def __init__(self, board: Board, flat: bool, trenches: bool) -> None:
        table, sighting = board.table, Sighting(flat, trenches=trenches)
        self.cell = max(CELL, max(table.width, table.height) / _MOST_CELLS)
        self.shape = (math.ceil(table.height / self.cell), math.ceil(table.width / self.cell))
        self.y, self.x = ((each.ravel() + 0.5) * self.cell for each in np.indices(self.shape))
        levels = target_levels(board, sighting)
        self.heights = [z for z, _ in levels]
        self.level = np.zeros(len(self.x), np.intp)
        for number, (_, region) in enumerate(levels):
            self.level[shapely.intersects_xy(region, self.x, self.y)] = number
        edges = [np.empty((0, 5))]
        for area, top in blocks_of(board, sighting):
            for ring in shapely.get_rings(shapely.get_parts(area.simplify(_EDGE_ERROR))):
                points = shapely.get_coordinates(ring)
                edges.append(np.column_stack([points[:-1], points[1:], np.full(len(points) - 1, top)]))
        self.edges = np.concatenate(edges).T
        """Rows of x and y at one end, x and y at the other, and the height of the top."""


_terrain = lru_cache(maxsize=8)(_Terrain)


class Viewshed:
    """Each `look` tests only the cells that no eye has seen yet."""

    def __init__(self, board: Board, flat: bool, trenches: bool) -> None:
        self._terrain = _terrain(board, flat, trenches)
        self._seen = np.zeros(len(self._terrain.x), np.int8)
        self._unseen = np.empty(0, np.intp)

    def turn_to(self, around: BaseGeometry, span: float) -> None:
        """The next eyes will see no further than `span` from the area `around`."""
        (west, north, east, south), x, y = around.bounds, self._terrain.x, self._terrain.y
        near = (west - span < x) & (x < east + span) & (north - span < y) & (y < south + span)
        self._unseen = (near & (self._seen == 0)).nonzero()[0]

    def look(self, viewer: Base, sighting: Sighting, reach: float, least: float = 0.0) -> None:
        """From over a base's centre, at what is between `least` and `reach` of its rim."""
        terrain, cells = self._terrain, self._unseen
        plans = (plan_reach(reach, z - viewer.z) for z in terrain.heights)
        spans = np.array([-1.0 if span is None else span + viewer.radius for span in plans])
        dx, dy, level = terrain.x[cells] - viewer.at[0], terrain.y[cells] - viewer.at[1], terrain.level[cells]
        far = np.sqrt(dx * dx + dy * dy) + TOLERANCE
        near = ((far <= spans[level]) & (far > (least and least + viewer.radius))).nonzero()[0]
        if not len(near):
            return
        far, eye = far[near], viewer.z + sighting.eye
        furthest = float(far.max()) + 1
        rays = math.ceil(math.tau * furthest / _RAY_SPACING)
        ray = np.rint(np.arctan2(dy[near], dx[near]) * (rays / math.tau)).astype(np.intp) % rays
        places, horizon = _horizon(terrain.edges, (*viewer.at, eye), rays, furthest)
        slope = (np.array(terrain.heights)[level[near]] + max(sighting.heights) - eye) / far
        before = np.searchsorted(places, ray * furthest + far) - 1
        seen = near[horizon[before] <= _ranked(ray, slope)]
        self._seen[cells[seen]] = 1
        self._unseen = np.delete(cells, seen)

    def area(self) -> BaseGeometry:
        grid, cell = self._seen.reshape(self._terrain.shape), self._terrain.cell
        rows, columns = np.diff(np.pad(grid, ((0, 0), (1, 1)))).nonzero()
        runs = shapely.box(columns[::2], rows[::2], columns[1::2], rows[::2] + 1)
        stairs = shapely.simplify(shapely.union_all(runs), 0.8)
        return shapely.transform(stairs, lambda points: points * cell)


def _ranked(ray: NDArray[np.intp], slope: Floats) -> Floats:
    """Any slope on a later ray ranks higher, so that one running maximum serves all the rays."""
    ranks: Floats = ray * (3 * _STEEPEST) + np.clip(slope, -_STEEPEST, _STEEPEST)
    return ranks


def _horizon(
    edges: Floats, eye: tuple[float, float, float], rays: int, furthest: float
) -> tuple[Floats, Floats]:
    """Where rays meet edges, in order of ray and distance, and the steepest top so far at each."""
    ax, ay, bx, by = edges[:4] - np.array([*eye[:2], *eye[:2]])[:, None]
    cross = ax * by - ay * bx
    start = np.where(cross > 0, np.arctan2(ay, ax), np.arctan2(by, bx)) * (rays / math.tau)
    sweep = np.abs(np.arctan2(cross, ax * bx + ay * by)) * (rays / math.tau)
    first = np.ceil(start).astype(np.intp)
    in_range = np.minimum(np.hypot(ax, ay), np.hypot(bx, by)) < furthest + np.hypot(bx - ax, by - ay)
    counts = (np.floor(start + sweep).astype(np.intp) - first + 1) * (in_range & (cross != 0))
    edge = np.repeat(np.arange(len(counts)), counts)
    ray = (np.arange(len(edge)) + (first - counts.cumsum() + counts)[edge]) % rays
    angles = np.arange(rays) * (math.tau / rays)
    across = np.cos(angles)[ray] * (by - ay)[edge] - np.sin(angles)[ray] * (bx - ax)[edge]
    far = np.abs(cross[edge]) / np.maximum(np.abs(across), 1e-12)
    met = far < furthest
    ray, far, top = ray[met], far[met], edges[4][edge[met]]
    places = ray * furthest + far
    order = places.argsort()
    ranks = _ranked(ray, (top - TOLERANCE - eye[2]) / far)[order]
    return np.concatenate([[-1.0], places[order]]), np.maximum.accumulate(
        np.concatenate([[-math.inf], ranks])
    )
