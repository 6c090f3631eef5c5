"""Pieces as shapely polygons."""

from functools import lru_cache

import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.table.terrain import WALL_THICKNESS, Kind, Piece, Table


@lru_cache(maxsize=4096)
def footprint(piece: Piece) -> Polygon:
    return Polygon(piece.outline, piece.holes)


def polygons(area: BaseGeometry) -> list[Polygon]:
    """The parts of any geometry that have an area."""
    parts = shapely.get_parts(shapely.get_parts(area))
    return [part for part in parts if isinstance(part, Polygon) and not part.is_empty]


def walls_of(building: Piece, table: Table) -> list[Polygon]:
    """A building's walls, open at its doors. With no door it is an open ruin and has none."""
    edge = footprint(building).boundary
    doors = [footprint(door) for door in table.of_kind(Kind.DOOR) if footprint(door).intersects(edge)]
    if not doors:
        return []
    # Cut the line before thickening it, so that a door thinner than the wall still opens it.
    standing = shapely.line_merge(edge.difference(shapely.union_all(doors)))
    return polygons(standing.buffer(WALL_THICKNESS / 2, cap_style="flat", join_style="mitre", mitre_limit=2))
