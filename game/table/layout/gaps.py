"""The gaps in a table's terrain that are too narrow for a base."""

from itertools import pairwise

import numpy as np
import shapely

from game.table.board import TerrainLayer, board_of
from game.table.lengths import TOLERANCE, Point
from game.table.outlines import convex_parts
from game.table.terrain import Table

_BARRIERS = TerrainLayer.WALL | TerrainLayer.PLATFORM | TerrainLayer.IMPASSABLE
_CRACK = 0.2
"""Nobody takes a narrower gap for a way through."""


def narrow_gaps(table: Table, radius: float) -> list[tuple[Point, Point]]:
    """Across each, between two barriers or one and the table's edge. Low obstacles can be crossed."""
    edges = map(shapely.LineString, pairwise(board_of(table).outline.exterior.coords))
    parts = np.array([*convex_parts(board_of(table).area_of(_BARRIERS)), *edges])
    tree = shapely.STRtree(parts)
    first, second = tree.query(parts, "dwithin", 2 * (radius - TOLERANCE))
    spans = shapely.shortest_line(parts[first[first < second]], parts[second[first < second]])
    spans = spans[shapely.length(spans) > _CRACK]
    # A span is a gap only if nothing else is nearer to its middle than its own two ends are.
    middles = shapely.centroid(spans)
    room = shapely.distance(middles, parts[tree.nearest(middles)])
    gaps: list[shapely.LineString] = []
    for span in sorted(spans[room > shapely.length(spans) / 2 - TOLERANCE], key=lambda span: span.length):
        if board_of(table).outline.covers(span) and not shapely.dwithin(gaps or None, span, radius).any():
            gaps.append(span)
    return [((x0, y0), (x1, y1)) for (x0, y0), (x1, y1) in (gap.coords for gap in gaps)]
