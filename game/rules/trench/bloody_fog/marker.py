"""Where the marker lies."""

import math
from functools import lru_cache
from itertools import pairwise

import shapely

from game.rules.trench.field import Field
from game.table.bases import Base
from game.table.board import Board, Layer
from game.table.lengths import within

MARKER_RADIUS = 0.5
_OBSTACLES = Layer.WALL | Layer.LOW_WALL | Layer.IMPASSABLE


def marker_of(field: Field) -> Base:
    return _place(field.board)


@lru_cache(maxsize=16)
def _place(board: Board) -> Base:
    """At the centre, or at the nearest clear position: the northmost, then the westmost, of equals."""
    at = centre = (board.table.width / 2, board.table.height / 2)
    obstacles, middle = board.area_of(_OBSTACLES), shapely.Point(centre)
    if not obstacles.is_empty and not within(MARKER_RADIUS, obstacles.distance(middle)):
        rings = shapely.get_parts(obstacles.buffer(MARKER_RADIUS, quad_segs=32).boundary)
        sides = [shapely.LineString(side) for ring in rings for side in pairwise(ring.coords)]
        spots = [(x, y) for side in sides for x, y in [shapely.shortest_line(side, middle).coords[0]]]
        at = min(spots, key=lambda spot: (round(math.dist(spot, centre), 6), round(spot[1], 6), spot[0]))
    return Base(at, MARKER_RADIUS, board.surface(at))
