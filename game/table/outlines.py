"""Pieces as shapely polygons."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import cast

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.table.lengths import Point
from game.table.terrain import WALL_THICKNESS, Kind, Piece, Table

_PLAIN_POINTS = 64
"""A line with no more, that does not cross itself, is thickened at once."""
_STRETCH = 8
"""Points in each part of any other line."""


@lru_cache(maxsize=4096)
def footprint(piece: Piece) -> Polygon:
    return Polygon(piece.outline, piece.holes)


_ASKEW = 0.37
"""Keeps round numbers and symmetrical shapes away from ties, which the last bit of a float would settle."""


def polygons(area: BaseGeometry) -> list[Polygon]:
    """The parts of any geometry that have an area."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def points_of(shape: BaseGeometry) -> list[Point]:
    return [(x, y) for x, y in shapely.get_coordinates(shape).tolist()]


def convex_parts(area: BaseGeometry) -> list[Polygon]:
    """Triangles, joined again wherever the result stays convex: every query costs by the part."""
    parts = []
    for polygon in polygons(area):
        if polygon.convex_hull.area - polygon.area < 1e-9:
            parts.append(polygon)
        else:
            triangles = polygons(shapely.orient_polygons(shapely.constrained_delaunay_triangles(polygon)))
            parts += _joined([list(_ring(part.exterior)) for part in triangles if part.area > 1e-12])
    return parts


def _joined(rings: list[list[Point]]) -> list[Polygon]:
    """Hertel and Mehlhorn's method: drop each shared side that leaves both its ends convex."""
    owner = {(ring[i - 1], ring[i]): ring for ring in rings for i in range(len(ring))}
    for a, b in list(owner):
        ours, theirs = owner.get((a, b)), owner.get((b, a))
        if not ours or not theirs or ours is theirs:
            continue
        first = ours[ours.index(b) :] + ours[: ours.index(b)]
        second = theirs[theirs.index(a) :] + theirs[: theirs.index(a)]
        if turn(first[-2], a, second[1]) >= 0 and turn(second[-2], b, first[1]) >= 0:
            ours[:], theirs[:] = first + second[1:-1], []
            del owner[a, b], owner[b, a]
            owner.update(dict.fromkeys(pairwise(second), ours))
    return [Polygon(ring) for ring in rings if ring]


@lru_cache(maxsize=16)
def _doors(table: Table) -> shapely.STRtree:
    return shapely.STRtree([footprint(door) for door in table.of_kind(Kind.DOOR)])


def doors_of(building: Piece, table: Table) -> list[Polygon]:
    doors = _doors(table)
    return list(doors.geometries[np.sort(doors.query(footprint(building).boundary, "intersects"))])


def walls_of(building: Piece, table: Table) -> list[Polygon]:
    """A building's walls, open at its doors. With no door it is an open ruin and has none."""
    if not (doors := doors_of(building, table)):
        return []
    # Cut the line before thickening it, so that a door thinner than the wall still opens it.
    standing = shapely.line_merge(footprint(building).boundary.difference(shapely.union_all(doors)))
    return polygons(wall_along(standing))


def wall_along(line: BaseGeometry, width: float = WALL_THICKNESS) -> BaseGeometry:
    parts = stretches(line)
    return shapely.union_all(thickened(parts, width)) if len(parts) > 1 else thickened([line], width)[0]


def stretches(line: BaseGeometry) -> list[BaseGeometry]:
    """Short parts that overlap by a segment. Thickening a scribble at once takes minutes and gigabytes."""
    if shapely.get_num_coordinates(line) <= (_PLAIN_POINTS if line.is_simple else _STRETCH):
        return [line]
    found: list[BaseGeometry] = []
    for part in shapely.get_parts(line):
        points = shapely.get_coordinates(shapely.remove_repeated_points(part))
        if part.is_closed:
            points = np.vstack([points, points[1:2]])
        starts = range(0, max(1, len(points) - 2), _STRETCH - 2)
        found += [shapely.LineString(points[start : start + _STRETCH]) for start in starts]
    return found


def thickened(lines: Sequence[BaseGeometry], width: float = WALL_THICKNESS) -> list[BaseGeometry]:
    return list(shapely.buffer(lines, width / 2, cap_style="flat", join_style="mitre", mitre_limit=2))


def wall_pieces(building: Piece, table: Table) -> list[Piece]:
    """A building's walls as pieces of their own, one from each corner or door to the next."""
    walls = shapely.union_all(walls_of(building, table))
    if walls.is_empty:
        return []
    name = f"wall of the {building.label}"
    return [
        Piece(building.id, Kind.WALL, _ring(part.exterior), building.height, name, building.look, holes)
        for ring in (building.outline, *building.holes)
        for side in _sides(ring)
        for part in polygons(
            walls & side.buffer(WALL_THICKNESS * 0.51, cap_style="square", join_style="mitre")
        )
        if part.area > 1e-6
        for holes in [tuple(_ring(hole) for hole in part.interiors)]
    ]


def _ring(ring: shapely.LinearRing) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in ring.coords[:-1])


def _sides(ring: tuple[Point, ...]) -> list[shapely.LineString]:
    """An outline cut at its corners. A gentle bend is no corner, so a round tower has one side."""
    count = len(ring)
    corners = [i for i in range(count) if abs(turn(ring[i - 1], ring[i], ring[(i + 1) % count])) > 0.5] or [0]
    ends = [*corners[1:], corners[0] + count]
    return [
        shapely.LineString([ring[i % count] for i in range(first, last + 1)])
        for first, last in zip(corners, ends, strict=True)
    ]


def turn(a: Point, b: Point, c: Point) -> float:
    """The angle by which the way from a to c turns at b."""
    ux, uy, vx, vy = b[0] - a[0], b[1] - a[1], c[0] - b[0], c[1] - b[1]
    return math.atan2(ux * vy - uy * vx, ux * vx + uy * vy)


def grown(area: BaseGeometry, by: float) -> BaseGeometry:
    """Everything within `by` of an area, and a trifle more: its corners are drawn round the true arcs."""
    arcs = max(8, math.ceil(10 * math.sqrt(by)))
    return area.buffer(by / math.cos(math.pi / 4 / arcs * 1.5), quad_segs=arcs)


def circle(centre: Point, radius: float) -> Polygon:
    """A polygon just inside the true circle."""
    return cast(Polygon, shapely.Point(centre).buffer(radius, max(8, math.ceil(10 * math.sqrt(radius)))))


def nearest_in(area: BaseGeometry, to: Point) -> Point:
    x, y = shapely.get_coordinates(shapely.shortest_line(area, shapely.Point(to)))[0].tolist()
    return (x, y)


def well_inside(area: Polygon | shapely.MultiPolygon) -> Point:
    """Of the points that are nearly the deepest, the one nearest its centre.

    A long room has many deepest points, and which of them Shapely finds differs between Linux and Windows.
    """
    depth = math.floor(shapely.maximum_inscribed_circle(area).length * 9 + _ASKEW) / 10
    core, centre = area.buffer(-depth), area.centroid
    x, y = nearest_in(area if core.is_empty else core, (centre.x + _ASKEW * 1e-5, centre.y + _ASKEW * 1e-6))
    return round(x, 4), round(y, 4)


def ring_of(ring: shapely.LinearRing) -> tuple[Point, ...]:
    """Rounded so that a map file holds it exactly."""
    return tuple((round(x, 6), round(y, 6)) for x, y in ring.coords[:-1])
