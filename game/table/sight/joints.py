"""Solids that touch only at a point, and the plugs that keep sight from slipping between them."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.table.board import SOLIDS, Board, TerrainLayer
from game.table.lengths import TOLERANCE
from game.table.outlines import footprint, polygons
from game.table.terrain import Piece

GRAZE = TOLERANCE / 2
"""How far into a solid a sight line may go."""
_PLUG_RADIUS = 0.02  # reaches what shaving leaves of a tip as sharp as three degrees


def shaved_together(outlines: Sequence[BaseGeometry]) -> BaseGeometry:
    """The outlines less a graze all round, but still joined along the sides that they share."""
    joined = shapely.union_all([outline.buffer(GRAZE, join_style="mitre") for outline in outlines])
    return joined.buffer(-2 * GRAZE, join_style="mitre")


@lru_cache(maxsize=16)
def plugs_of(board: Board) -> list[tuple[Polygon, Piece]]:
    """Each plug with the piece that it counts as: the lower solid, or a trench for the ground beside it."""
    solids = [piece for piece in board.on(SOLIDS) if piece.height > 0]
    plugs = [
        (plug, min(solids[first], solids[second], key=lambda piece: piece.height))
        for plug, first, second in _plugs([footprint(piece) for piece in solids])
    ]
    trenches = board.on(TerrainLayer.TRENCH)
    for plug, _, _ in _plugs(polygons(board.outline - board.area_of(TerrainLayer.TRENCH))):
        plugs.append((plug, min(trenches, key=lambda trench: footprint(trench).distance(plug))))
    return plugs


def _plugs(outlines: Sequence[Polygon]) -> Iterator[tuple[Polygon, int, int]]:
    """A plug is the hull of the two tips, so it stops only the lines that would pass between them."""
    for x, y, first, second in _contacts(outlines):
        spot = shapely.Point(x, y).buffer(_PLUG_RADIUS, quad_segs=2)
        around = spot.buffer(_PLUG_RADIUS, quad_segs=1)
        tips = shaved_together([outlines[index] & around for index in {first, second}]) & spot
        if len(polygons(tips)) > 1:
            yield polygons(tips.convex_hull)[0], first, second


def _contacts(outlines: Sequence[Polygon]) -> list[tuple[float, float, int, int]]:
    """Each corner that touches a side other than its own two, and whose they are. It may be one outline."""
    rings, outline_of = shapely.get_rings(np.array(outlines, dtype=object), return_index=True)
    points, ring_of = shapely.get_coordinates(rings, return_index=True)
    starts = np.flatnonzero(ring_of[:-1] == ring_of[1:])
    owners = outline_of[ring_of[starts]].tolist()
    sides = np.asarray(shapely.linestrings(np.stack([points[starts], points[starts + 1]], axis=1)))
    corners, touched = shapely.STRtree(sides).query(shapely.points(points[starts]), "dwithin", TOLERANCE)
    near: dict[int, list[int]] = {}
    for corner, side in zip(corners.tolist(), touched.tolist(), strict=True):
        near.setdefault(corner, []).append(owners[side])
    found = set()
    for corner, others in near.items():
        (x, y), own = points[starts[corner]].tolist(), owners[corner]
        found |= {(x, y, min(own, o), max(own, o)) for o in others if o != own or others.count(own) > 2}
    return sorted(found)
