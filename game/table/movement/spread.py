"""The area that a move can spread over: a fan of straight legs from the start and from every turn reached."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import pairwise, product
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.table.lengths import Point, around
from game.table.movement.search import Search
from game.table.movement.turns import FREE, NORMAL_X, NORMAL_Y, OPEN_RANGE, SLACK
from game.table.outlines import polygons
from game.table.spells import Work


class Detail(NamedTuple):
    sag: float
    """How far a fan's chord may fall short of its arc."""
    rough: float
    """How far the rim may be out between two rays."""
    least_rays: int
    """In a fan, beyond its first."""


FINE, SKETCH = Detail(0.012, 0.04, 2), Detail(0.06, 0.15, 1)

_OVERLAP = 0.04  # neighbouring fans share this angle, so that no crack is left between them
_SPECK = 0.01
_UNITED_AT_ONCE = 16

Ray = tuple[float, float]
"""An angle, and how far the centre gets that way."""


def spread(search: Search, detail: Detail) -> Work[BaseGeometry]:
    """Everywhere that the centre can get to, whether or not it can stop there. It yields as it works."""
    while search.settle_next():
        yield
    reached = (search.costs <= search.horizon).nonzero()[0].tolist()
    onward: dict[int, list[Point]] = defaultdict(list)
    for turn in reached[1:]:
        onward[search.parents[turn]].append(search.points[turn])
    fans = []
    for turn in reached:
        if fan := _fan(search, turn, onward[turn], detail):
            fans.append(fan)
        yield
    parts: list[BaseGeometry] = list(shapely.make_valid(fans, method="structure", keep_collapsed=False))
    while len(parts) > 1:
        parts = [*parts[_UNITED_AT_ONCE:], shapely.union_all(parts[:_UNITED_AT_ONCE])]
        yield
    return shapely.MultiPolygon([_without_specks(part) for whole in parts for part in polygons(whole)])


def _without_specks(part: shapely.Polygon) -> shapely.Polygon:
    return shapely.Polygon(part.exterior, [h for h in part.interiors if shapely.Polygon(h).area > _SPECK])


def _bearing(a: Point, b: Point) -> float:
    return math.atan2(b[1] - a[1], b[0] - a[0])


def _opening(search: Search, turn: int) -> tuple[float, float]:
    """The middle and half the width of the directions in which a shortest route can go on from a turn."""
    row = search.turns[turn].tolist()
    heading = _bearing(search.points[search.parents[turn]], search.points[turn])
    if row[FREE] >= OPEN_RANGE:
        at_slow_ground = row[NORMAL_X] or row[NORMAL_Y]
        return heading, math.pi / 2 if at_slow_ground else math.pi
    tangent = math.atan2(row[NORMAL_Y], row[NORMAL_X]) + math.pi / 2
    if math.cos(tangent - heading) < 0:
        tangent += math.pi
    half, ahead = math.asin(min(1.0, row[SLACK])), math.remainder(heading - tangent, math.tau)
    least, most = min(-half, ahead), max(half, ahead)
    return tangent + (least + most) / 2, (most - least) / 2 + _OVERLAP


def _fan(search: Search, turn: int, onward: list[Point], detail: Detail) -> shapely.Polygon | None:
    at, table = search.points[turn], search.constraints.board.table
    budget = search.horizon - search.costs.item(turn)
    length = min(budget, math.hypot(table.width, table.height))
    if length < detail.rough / 2:
        return None
    middle, half = _opening(search, turn)
    count = max(detail.least_rays, math.ceil(half / math.sqrt(2 * detail.sag / length)))
    angles = [half * (2 * index / count - 1) for index in range(count + 1)]
    # A leg through each next turn makes the fan end exactly where that turn's own fan begins.
    # One into each corner of the table keeps its tip.
    inset = search.constraints.radius
    corners = product((inset, table.width - inset), (inset, table.height - inset))
    aims = (*onward, *(corner for corner in corners if math.dist(at, corner) < length))
    angles += [math.remainder(_bearing(at, point) - middle, math.tau) for point in aims]

    def ray(angle: float) -> Ray:
        leg = search.constraints.walk(at, around(at, length, middle + angle))
        return angle, length * min(leg.stop, leg.afforded(budget))

    rays = [ray(angle) for angle in sorted(angle for angle in angles if abs(angle) <= half)]
    rays = [rays[0], *(each for a, b in pairwise(rays) for each in _refined(a, b, ray, detail.rough))]
    rim = [around(at, far, middle + angle) for angle, far in rays]
    return shapely.polygons(rim if half == math.pi else [at, *rim])


def _refined(a: Ray, b: Ray, ray: Callable[[float], Ray], rough: float) -> Iterator[Ray]:
    """The rays after a, up to b: more of them wherever the rim between the two is not straight."""
    if abs(a[1] - b[1]) > 2 * rough and (b[0] - a[0]) * max(a[1], b[1]) > 2 * rough:
        middle = ray((a[0] + b[0]) / 2)
        on_chord = 2 * a[1] * b[1] * math.cos(middle[0] - a[0]) / (a[1] + b[1])
        if abs(middle[1] - on_chord) > rough or min(a[1], b[1]) < rough:
            yield from _refined(a, middle, ray, rough)
            yield from _refined(middle, b, ray, rough)
            return
        yield middle
    yield b
