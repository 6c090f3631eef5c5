"""Round, oval and rectangular bases, and the exact distances between them."""

import math
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
import shapely
from msgspec import Meta, Struct
from numpy.typing import NDArray
from shapely import Polygon

from game.table.bases import Base
from game.table.lengths import MM_PER_INCH, Point

BaseForm = Literal["round", "oval", "rectangle"]
BASE_LIMITS = (10 / MM_PER_INCH, 300 / MM_PER_INCH)
_Side = Annotated[float, Meta(ge=BASE_LIMITS[0] * 0.999, le=BASE_LIMITS[1] * 1.001)]
_OUTLINE_ERROR = 0.0002
_COARSE = np.linspace(0, math.tau, 360, endpoint=False)
_FINER = [np.linspace(-1, 1, 41) * math.tau / 360 / 20**step for step in range(3)]
_QUARTERS = np.arange(4) * math.pi / 2


class BaseShape(Struct, frozen=True):
    form: BaseForm
    width: _Side
    length: _Side
    """From front to back. A round base's is its width."""

    @property
    def inner_radius(self) -> float:
        return min(self.width, self.length) / 2

    @property
    def outer_radius(self) -> float:
        return (math.hypot if self.form == "rectangle" else max)(self.width, self.length) / 2


ROUND = BaseShape("round", 1, 1)


class ShapedBase(Struct, frozen=True, cache_hash=True):
    shape: BaseShape
    at: Point
    facing: float = 0.0
    """Degrees clockwise from north."""
    z: float = 0.0

    @property
    def heading(self) -> float:
        return heading_of(self.facing)

    @property
    def disc(self) -> Base:
        """The largest round base that fits in it."""
        return Base(self.at, self.shape.inner_radius, self.z)

    def extent(self, angles: NDArray[np.float64] | float) -> NDArray[np.float64]:
        """How far it reaches from its centre in each direction."""
        turned = angles - self.heading
        ahead, aside = self.shape.length / 2 * np.cos(turned), self.shape.width / 2 * np.sin(turned)
        return abs(ahead) + abs(aside) if self.shape.form == "rectangle" else np.hypot(ahead, aside)


def heading_of(facing: float) -> float:
    """In radians clockwise from east, as the geometry counts."""
    return math.radians(facing - 90)


def facing_towards(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


@lru_cache(maxsize=1024)
def outline_of(base: ShapedBase, error: float = _OUTLINE_ERROR) -> Polygon:
    """A curved rim is drawn inside the true one, by `error` at most."""
    shape = base.shape
    if shape.form == "rectangle":
        unit = np.array([1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j])
    else:
        corners = 4 * math.ceil(math.pi / 4 * math.sqrt(shape.outer_radius / 2 / error))
        unit = np.exp(1j * np.linspace(0, math.tau, corners, endpoint=False))
    rim = (unit.real * shape.length + 1j * unit.imag * shape.width) / 2 * np.exp(1j * base.heading)
    return Polygon(np.column_stack([rim.real, rim.imag]) + base.at)


def separation(a: ShapedBase, b: ShapedBase) -> tuple[float, float]:
    """Rim to rim from above, negative when they overlap; and the angle in which a would close it.

    Two convex shapes are as far apart as the widest empty strip between them, so that strip is looked for.
    """
    east, south = b.at[0] - a.at[0], b.at[1] - a.at[1]
    if a.shape.form == b.shape.form == "round":
        return math.hypot(east, south) - (a.shape.width + b.shape.width) / 2, math.atan2(south, east)

    def widest(angles: NDArray[np.float64]) -> tuple[float, float]:
        strips = east * np.cos(angles) + south * np.sin(angles) - a.extent(angles) - b.extent(angles)
        return float(strips.max()), float(angles[strips.argmax()])

    best = widest(np.concatenate([_COARSE, a.heading + _QUARTERS, b.heading + _QUARTERS]))
    for offsets in _FINER:
        best = widest(best[1] + offsets)
    return best


def within_gap(a: ShapedBase, b: ShapedBase, gap: float) -> bool:
    """Whether `separation` is at most a gap. A few strips settle most pairs, and far more quickly."""
    east, south = b.at[0] - a.at[0], b.at[1] - a.at[1]
    if math.hypot(east, south) - a.shape.inner_radius - b.shape.inner_radius <= gap:
        return True
    sides = (base.heading + turn for base in (a, b) for turn in (0, math.pi / 2))
    for angle in (math.atan2(south, east), *sides):
        if abs(east * math.cos(angle) + south * math.sin(angle)) - a.extent(angle) - b.extent(angle) > gap:
            return False
    return separation(a, b)[0] <= gap


def rim_distance(a: ShapedBase, b: ShapedBase) -> float:
    """Height included."""
    return math.hypot(max(0.0, separation(a, b)[0]), a.z - b.z)


def swept(area: Polygon, by: Polygon) -> Polygon:
    """The Minkowski sum of two convex polygons."""
    sums = shapely.get_coordinates(area)[:, None] + shapely.get_coordinates(by)
    return Polygon(shapely.LineString(sums.reshape(-1, 2)).convex_hull)
