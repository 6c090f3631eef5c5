"""Round bases and the distances between them."""

import math
from functools import lru_cache

from msgspec import Struct

from game.table.lengths import Point, within
from game.table.shapes import disc


class Base(Struct, frozen=True, cache_hash=True, gc=False):
    """A disc standing at height z. A marker that is only a point has radius 0."""

    at: Point
    radius: float = 0.0
    z: float = 0.0


def clearance(a: Base, b: Base) -> float:
    """Rim to rim, seen from above; negative when they overlap."""
    offset = (b.at[0] - a.at[0], b.at[1] - a.at[1])
    return disc(a.radius).point_query(offset).distance - b.radius


def gap(a: Base, b: Base) -> float:
    return max(0.0, clearance(a, b))


@lru_cache(maxsize=4096)
def distance(a: Base, b: Base) -> float:
    """Rim to rim, height included."""
    return math.hypot(gap(a, b), a.z - b.z)


def near(a: Base, b: Base, reach: float) -> bool:
    """Within reach, height included. Most bases are far apart, and are told so quickly."""
    limit = reach + a.radius + b.radius + 0.01
    return abs(a.at[0] - b.at[0]) < limit > abs(a.at[1] - b.at[1]) and within(distance(a, b), reach)


def touching(a: Base, b: Base) -> bool:
    return within(distance(a, b), 0)


def overlapping(a: Base, b: Base) -> bool:
    return math.dist(a.at, b.at) < a.radius + b.radius and not within(-clearance(a, b), 0)
