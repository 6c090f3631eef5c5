"""Tables to test on, and an oracle that knows only shapely."""

import math
import random
from itertools import pairwise

import shapely
from shapely import affinity

from game.table.bases import Base
from game.table.board import board_of
from game.table.lengths import radius_of
from game.table.moves import Footing, Mover, why_not_stand
from game.table.sight.lines import Sighting
from game.table.terrain import Kind, Piece, Table

R = radius_of(32)
SLOW = (Kind.DIFFICULT, Kind.DANGEROUS, Kind.TRENCH)
FLAT = Footing()
LADDERS = Footing(slow=(), barred=SLOW, platforms=True, ladders=True)
BOLD = Footing(
    slow=(Kind.DIFFICULT,), platforms=True, trenches=True, ladders=True, climbs=True, drop=math.inf, leap=3
)
FLAT_SIGHT = Sighting()
NINE_RAYS = Sighting(flat=False, from_rim=False, eye=1.25, heights=(0.25, 0.75, 1.25), trenches=True)


def box(kind, west, north, east, south, height=None):
    return (kind, shapely.box(west, north, east, south), height)


def board_with(*pieces, size=36):
    made = (
        Piece(
            id,
            Kind(kind),
            tuple(shape.exterior.coords[:-1]),
            Kind(kind).default_height if height is None else height,
        )
        for id, (kind, shape, height) in enumerate(pieces, 1)
    )
    return board_of(Table(size, size, tuple(made)))


def _outlines(rng):
    """One outline, or two that touch."""
    long, wide = rng.uniform(2, 5), rng.uniform(1.5, 3)
    return rng.choice(
        [
            [shapely.box(0, 0, long, wide)],
            [shapely.box(0, 0, long, rng.choice([0.02, 0.25]))],
            [shapely.box(0, 0, long, 0.25), shapely.box(long, 0, long + 0.25, wide)],
            [shapely.box(0, 0, long, wide) - shapely.box(0.3, 0.3, long - 0.3, wide)],
            [shapely.box(0, 0, long, wide) - shapely.box(0.4, 0.4, long, wide)],
            [shapely.Point(0, 0).buffer(wide / 2, quad_segs=4)],
        ]
    )


def random_board(
    seed, size=24, count=10, kinds=("wall",) * 4 + ("cover", "difficult", "impassable", "platform")
):
    """Thin walls, concave outlines, and pieces that touch or overlap."""
    rng, pieces = random.Random(seed), []
    while len(pieces) < count:
        kind, angle = rng.choice(kinds), rng.choice([0, 90, rng.uniform(0, 360)])
        x, y = rng.uniform(2, size - 2), rng.uniform(2, size - 2)
        for outline in _outlines(rng):
            shape = outline if kind in ("wall", "cover", "impassable") else outline.convex_hull.buffer(0.5, 2)
            pieces.append((kind, affinity.translate(affinity.rotate(shape, angle, (0, 0)), x, y), None))
    return board_with(*pieces[:count], size=size)


def area_of(board, test):
    return shapely.union_all([shapely.Polygon(p.outline) for p in board.table.pieces if test(p)])


def solids(board):
    return area_of(board, lambda piece: piece.kind in ("wall", "impassable", "platform"))


def any_point(rng, board):
    return (rng.uniform(0, board.table.width), rng.uniform(0, board.table.height))


def near(rng, at, most):
    angle, far = rng.uniform(0, math.tau), most * math.sqrt(rng.random())
    return (at[0] + far * math.cos(angle), at[1] + far * math.sin(angle))


def free_base(rng, board, footing=FLAT, others=(), radius=R):
    """One in three stands against a wall."""
    mover, walls = Mover(Base((0, 0), radius), 0, footing, tuple(others)), solids(board)
    while True:
        at = any_point(rng, board)
        if rng.random() < 1 / 3 and (line := shapely.shortest_line(walls, shapely.Point(at))) and line.length:
            (x, y), share = line.coords[0], radius / line.length
            at = (x + (at[0] - x) * share, y + (at[1] - y) * share)
        if not why_not_stand(board, mover, at):
            return Base(at, radius, board.surface(at, footing.trenches) if footing.platforms else 0.0)


def random_mover(rng, board, footing=FLAT, others=5, allowance=6):
    bases = []
    for _ in range(others + 1):
        bases.append(free_base(rng, board, footing, bases))
    return Mover(bases[0], allowance, footing, tuple(bases[1:]))


class Oracle:
    """Moves on a flat table, judged without pymunk or any of the game's geometry."""

    def __init__(self, board, mover):
        self.mover, self.solids = mover, solids(board)
        self.low = area_of(board, lambda piece: piece.kind == "cover")
        self.slow = area_of(board, lambda piece: piece.kind in SLOW)
        self.table = shapely.box(0, 0, board.table.width, board.table.height)

    def clearance(self, points):
        """How much room the swept base has to spare; negative if it has not enough."""
        line = shapely.LineString(points) if len(points) > 1 else shapely.Point(points[0])
        gaps = [line.distance(shapely.Point(other.at)) - other.radius for other in self.mover.blockers]
        gaps += [line.distance(self.table.boundary) if self.table.covers(line) else -1]
        gaps += [] if self.solids.is_empty else [line.distance(self.solids)]
        gaps += [] if self.low.is_empty else [shapely.Point(points[-1]).distance(self.low)]
        return min(gaps) - self.mover.base.radius

    def cost(self, points):
        legs = [shapely.LineString(leg) for leg in pairwise(points)]
        return sum(leg.length + (leg & self.slow).length for leg in legs)
