"""What can be seen from a spot, as an area. It is for drawing: verdicts come from `lines.sees`."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base
from game.table.board import Board
from game.table.lengths import TOLERANCE, around, plan_reach
from game.table.outlines import circle, convex_parts, polygons
from game.table.sight.lines import Point3, Sighting, below, blocks_flat_sight, solid_areas

Block = tuple[shapely.Polygon, float]
"""A convex outline and the height of its top."""

_SEAM = TOLERANCE / 2  # parts grow by this, so that no sliver of light shows between two that touch
_RIM_EYES = 8


class ShadowCasters:
    """Convex things that cast shadows, held in arrays so that one eye's shadows are made all at once."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        outlines = np.array([outline for outline, _ in blocks], dtype=object)
        grown = shapely.buffer(outlines, _SEAM, join_style="mitre")
        self._corners, self._owners = shapely.get_coordinates(grown, return_index=True)
        self._outlines = outlines
        self._tops, self._top_of = np.unique([top for _, top in blocks], return_inverse=True)

    def shadows(self, eye: Point3, height: float, far: float) -> list[BaseGeometry]:
        """Where something at a height is hidden: each block, scaled about the eye over a range of sizes."""
        if not len(self._tops):
            return []
        first, last = np.array([below(eye[2], height, top) for top in self._tops.tolist()])[self._top_of].T
        apart = np.maximum(shapely.distance(self._outlines, shapely.Point(eye[:2])), TOLERANCE)
        least, most = 1 / np.maximum(last, 1e-9), 1 / np.maximum(first, apart / (far + 1))
        casting = ((first < last) & (least < most))[self._owners]
        if not casting.any():
            return []
        owners, rays = self._owners[casting], self._corners[casting] - eye[:2]
        ends = np.stack([rays * least[owners, None], rays * most[owners, None]], axis=1).reshape(-1, 2)
        numbers = np.unique(owners, return_inverse=True)[1].repeat(2)
        return list(shapely.convex_hull(shapely.linestrings(ends + eye[:2], indices=numbers)))


def blocks_of(board: Board, sighting: Sighting) -> list[tuple[BaseGeometry, float]]:
    """All that hides things, each with the height of its top."""
    if sighting.flat:
        areas = [(area, math.inf) for area, piece in solid_areas(board) if blocks_flat_sight(piece)]
    else:
        areas = [(area, board.top(piece, sighting.trenches)) for area, piece in solid_areas(board)]
        areas += [(region, z) for z, region in board.levels(sighting.trenches)[:-1] if z <= 0]  # trench sides
    return areas


@lru_cache(maxsize=32)
def _terrain(board: Board, sighting: Sighting) -> ShadowCasters:
    return ShadowCasters(
        [(part, top) for area, top in blocks_of(board, sighting) for part in convex_parts(area)]
    )


def target_levels(board: Board, sighting: Sighting) -> list[tuple[float, BaseGeometry]]:
    return [(0.0, board.outline)] if sighting.flat else board.levels(sighting.trenches)


def views(
    board: Board, sighting: Sighting, viewer: Base, reach: float, screens: Sequence[Base] = ()
) -> Iterator[BaseGeometry]:
    """What one eye over a base's centre sees within reach of the rim, a level at a time."""
    blocks = [_terrain(board, sighting)]
    if screens:
        tall = math.inf if sighting.flat else sighting.screen_height
        blocks.append(ShadowCasters([(circle(s.at, s.radius), s.z + tall) for s in screens if s.radius]))
    eye = (*viewer.at, viewer.z + sighting.eye)
    for z, region in target_levels(board, sighting):
        span = plan_reach(reach, z - viewer.z)
        if span is None:
            continue
        far = min(span + viewer.radius, math.hypot(board.table.width, board.table.height) + 1)
        lit = region & circle(viewer.at, far)
        if not lit.is_empty:
            shapely.prepare(lit)
            cast = [shadow for each in blocks for shadow in each.shadows(eye, z + max(sighting.heights), far)]
            falling = [s for s, falls in zip(cast, shapely.intersects(lit, cast), strict=True) if falls]
            yield shapely.MultiPolygon(polygons(lit - shapely.union_all(falling)))


def seen_area(
    board: Board, sighting: Sighting, viewer: Base, reach: float = math.inf, screens: Sequence[Base] = ()
) -> BaseGeometry:
    """A model is in sight if its base reaches into this area. Screens are the bases that block."""
    *_, area = seen_slices(board, sighting, viewer, reach, screens)
    assert area is not None
    return area


def seen_slices(
    board: Board, sighting: Sighting, viewer: Base, reach: float = math.inf, screens: Sequence[Base] = ()
) -> Iterator[BaseGeometry | None]:
    """None after each short spell of work, and at last `seen_area`."""
    eyes = [viewer]
    if sighting.from_rim and viewer.radius:
        angles = (math.tau * index / _RIM_EYES for index in range(_RIM_EYES))
        eyes = [Base(around(viewer.at, viewer.radius - TOLERANCE, angle), 0, viewer.z) for angle in angles]
    seen: BaseGeometry = shapely.Polygon()
    for eye in eyes:
        for view in views(board, sighting, eye, reach, screens):
            yield None
            seen |= view
            yield None
    yield seen
