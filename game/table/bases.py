"""Round bases and the distances between them."""

import math
from functools import cache

import pymunk
from msgspec import Struct

from game.table.lengths import Point, within


class Base(Struct, frozen=True):
    """A disc standing at height z. A marker that is only a point has radius 0."""

    at: Point
    radius: float = 0.0
    z: float = 0.0


@cache
def _disc(radius: float) -> pymunk.Circle:
    space = pymunk.Space()
    disc = pymunk.Circle(space.static_body, radius)
    space.add(disc)
    _spaces.append(space)
    return disc


_spaces: list[pymunk.Space] = []  # a shape holds its body only weakly


def clearance(a: Base, b: Base) -> float:
    """Rim to rim, seen from above; negative when they overlap."""
    offset = (b.at[0] - a.at[0], b.at[1] - a.at[1])
    return _disc(a.radius).point_query(offset).distance - b.radius


def gap(a: Base, b: Base) -> float:
    return max(0.0, clearance(a, b))


def distance(a: Base, b: Base) -> float:
    """Rim to rim, height included."""
    return math.hypot(gap(a, b), a.z - b.z)


def touching(a: Base, b: Base) -> bool:
    return within(distance(a, b), 0)


def overlapping(a: Base, b: Base) -> bool:
    return not within(-clearance(a, b), 0)
