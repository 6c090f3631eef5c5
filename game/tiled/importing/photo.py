"""A photo of a mat becomes a table to scale. Points on the photo are in its pixels."""

import math
from collections.abc import Sequence

import numpy as np
import PIL.Image
import shapely

from game.errors import UserError
from game.table.lengths import Point
from game.tiled import limits
from game.tiled.art import Art
from game.tiled.importing.pictures import covering

_LEAST_APART = 10
"""Pixels between two points that give a scale."""


def from_corners(photo: PIL.Image.Image, corners: Sequence[Point], size: tuple[float, float]) -> Art:
    """The mat between four corners, as seen from straight above. The photo's top stays north."""
    size, corners = _checked(size), clockwise(corners)
    mat = shapely.Polygon(corners)
    if not (mat.is_valid and mat.equals(mat.convex_hull) and mat.area > _LEAST_APART * mat.length / 4):
        raise UserError("Those four points are not the corners of a mat. Drag each onto a corner.")
    scale = math.sqrt(mat.area / math.prod(size))
    width, height = (max(1, round(side * scale)) for side in size)
    # Pillow wants the eight terms of the map from the flat picture back onto the photo.
    rows = []
    for (x, y), (u, v) in zip(((0, 0), (width, 0), (width, height), (0, height)), corners, strict=True):
        rows += [(x, y, 1, 0, 0, 0, -u * x, -u * y), (0, 0, 0, x, y, 1, -v * x, -v * y)]
    terms = np.linalg.solve(np.array(rows), np.ravel(corners)).tolist()
    flat = photo.transform(
        (width, height), PIL.Image.Transform.PERSPECTIVE, terms, PIL.Image.Resampling.BILINEAR
    )
    return covering(flat, size)


def from_distance(photo: PIL.Image.Image, ends: Sequence[Point], inches: float) -> Art:
    """The whole of a picture that was taken from straight above."""
    if (apart := math.dist(*ends)) < _LEAST_APART:
        raise UserError("Those two points are too close together to give a scale.")
    return covering(photo, _checked((photo.width * inches / apart, photo.height * inches / apart)))


def clockwise(corners: Sequence[Point]) -> list[Point]:
    """From the north-west, in whatever order they were clicked."""
    x, y = np.mean(corners, axis=0)
    ring = sorted(corners, key=lambda at: math.atan2(at[1] - y, at[0] - x))
    first = min(range(len(ring)), key=lambda n: ring[n][1] + ring[(n + 1) % len(ring)][1])
    return ring[first:] + ring[:first]


def _checked(size: tuple[float, float]) -> tuple[float, float]:
    if not all(1 <= side <= limits.TABLE_INCHES for side in size):
        raise UserError(
            'That makes the table {:.4g}" × {:.4g}"; each side must be from 1" to {}".'.format(
                *size, limits.TABLE_INCHES
            )
        )
    return round(size[0], 2), round(size[1], 2)
