"""Outlines as pymunk shapes, clear of pymunk's traps."""

import atexit
import ctypes
from collections.abc import Iterator
from functools import lru_cache
from weakref import WeakSet

import pymunk
import shapely
from shapely.geometry.base import BaseGeometry

from game.table.lengths import TOLERANCE, Point
from game.table.outlines import convex_parts

HAIR = TOLERANCE * 0.9
"""A base is swept this much smaller, so that touching is not blocking."""
SEAM = 1e-6  # lines leak between triangles without it
_SPACES: WeakSet[pymunk.Space] = WeakSet()


def convex_shapes(area: BaseGeometry, body: pymunk.Body) -> Iterator[pymunk.Poly]:
    """pymunk silently fills in a concave outline, so those are cut up first."""
    for part in convex_parts(area):
        yield pymunk.Poly(body, shapely.get_coordinates(part.exterior)[:-1].tolist(), radius=SEAM)


def new_space() -> pymunk.Space:
    """Every space is made here, so that `_never_free_spaces` knows of it."""
    space = pymunk.Space()
    _SPACES.add(space)
    return space


@atexit.register
def _never_free_spaces() -> None:
    """Freeing a space calls back into Python. That crashes late in the shutdown of Python 3.14."""
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(list(_SPACES)))


def space_of(area: BaseGeometry) -> pymunk.Space:
    space = new_space()
    space.add(*convex_shapes(area, space.static_body))
    return space


@lru_cache(maxsize=256)
def only(categories: int) -> pymunk.ShapeFilter:
    return pymunk.ShapeFilter(mask=categories)


EVERYTHING = pymunk.ShapeFilter()

_HOLDER = pymunk.Body(body_type=pymunk.Body.STATIC)  # a shape holds its body only weakly


@lru_cache(maxsize=1024)
def disc(radius: float) -> pymunk.Circle:
    """A disc at the origin, to be asked about points relative to its centre."""
    circle = pymunk.Circle(_HOLDER, radius)
    circle.cache_bb()
    return circle


def meets_disc(a: Point, b: Point, centre: Point, radius: float) -> float | None:
    """How far from a to b, as a fraction, the line first meets a disc."""
    x, y = centre
    hit = disc(radius).segment_query((a[0] - x, a[1] - y), (b[0] - x, b[1] - y))
    return None if hit is None else hit.alpha
