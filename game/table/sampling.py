"""Spots worth trying, for scenarios that propose plans."""

import math

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.table.lengths import Point

_PLASTIC = 1.324717957244746
"""Steps by powers of this number cover a square evenly, however many are taken."""


def spots_in(area: BaseGeometry, count: int, shift: float = 0.5) -> list[Point]:
    """Up to `count` well-spread points of some polygons or lines. Another `shift`, 0 to 1, gives others."""
    if area.is_empty:
        return []
    if area.area > 0:
        west, north, east, south = area.bounds
        tries = min(4000, math.ceil(2 * count * (east - west) * (south - north) / area.area))
        steps = np.arange(tries) + shift * 1000
        xs = west + (east - west) * (steps / _PLASTIC % 1)
        ys = north + (south - north) * (steps / _PLASTIC**2 % 1)
        inside = shapely.contains_xy(area, xs, ys)
        points = np.column_stack([xs[inside], ys[inside]])[:count]
    elif area.length > 0:
        shares = (np.arange(count) + shift) / count
        points = shapely.get_coordinates(area.interpolate(shares, normalized=True))
    else:
        points = shapely.get_coordinates(area)[:count]
    if not len(points):
        points = shapely.get_coordinates(area.representative_point())
    return [(x, y) for x, y in points.tolist()]
