"""Loaded objects become terrain pieces, relic spots and deployment zones."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import count, groupby

import pytmx
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from game.errors import UserError
from game.table.lengths import TOLERANCE, Point
from game.table.outlines import footprint, polygons, ring_of, wall_along
from game.table.terrain import DeploymentZone, Kind, Piece
from game.tiled import limits
from game.tiled.normalising.frame import Frame
from game.tiled.normalising.kinds import MARKS, RELIC, ZONE
from game.tiled.normalising.plain_map import PlainMap
from game.tiled.reading.values import shown, typed_length

_LINES = (Kind.WALL, Kind.COVER, Kind.DOOR, Kind.LADDER)
_FITTINGS = {Kind.DOOR: (Kind.BUILDING,), Kind.LADDER: (Kind.PLATFORM, Kind.TRENCH)}
NO_AREA = TOLERANCE / 10
_SPLIT_AT = limits.PIECE_VERTICES // 2  # a written map spends more vertices on holes


def corners(thing: pytmx.TiledObject, frame: Frame) -> list[Point]:
    return [frame.inches(point) for point in thing.apply_transformations()]


def read_relics(loaded: pytmx.TiledMap, frame: Frame, warnings: list[str]) -> tuple[Point, ...]:
    spots = []
    for thing in loaded.objects:
        if thing.type == RELIC:
            centre = shapely.MultiPoint(corners(thing, frame)).centroid
            if centre.intersects(_table_area(frame)):
                spots.append((centre.x, centre.y))
            else:
                warnings.append(f"{thing.who}, a relic, lies off the table and is left out.")
    return tuple(spots)


def read_zones(loaded: pytmx.TiledMap, plain: PlainMap) -> tuple[DeploymentZone, ...]:
    """A faulty zone only gets a warning, since most games use none."""
    zones, table = [], _table_area(plain.frame)
    for thing in (thing for thing in loaded.objects if thing.type == ZONE):
        try:
            shape = _on_table(thing, plain)
        except UserError as error:
            plain.warnings.append(f"a zone is left out: {error}")
        else:
            inside = shape and (shape if table.covers(shape) else _tidy(shape & table))
            zones += [DeploymentZone(ring_of(inside.exterior), thing.name)] if inside else []
    return tuple(zones)


def _on_table(thing: pytmx.TiledObject, plain: PlainMap) -> Polygon | None:
    """Its shape, or None and a warning."""
    shape, who, table = _shape(thing, plain), f"{thing.who} ({thing.type})", _table_area(plain.frame)
    if shape is None:
        plain.warnings.append(f"{who} has no area and is left out. Draw it as a closed shape.")
    elif (shape if table.covers(shape) else shape & table).area < NO_AREA:
        plain.warnings.append(f"{who} lies off the table and is left out.")
        return None
    return shape


@lru_cache(maxsize=1)
def _table_area(frame: Frame) -> Polygon:
    return shapely.box(0, 0, *frame.size)


def read_pieces(loaded: pytmx.TiledMap, plain: PlainMap) -> dict[pytmx.TiledObject, Piece]:
    things = [thing for thing in loaded.objects if thing.type not in ("", *MARKS)]
    limits.at_most(len(things), limits.PIECES, "pieces of terrain")
    spare_ids = count(max((thing.id for thing in things), default=0) + 1)
    taken, pieces = {0}, {}
    for thing in things:
        kind = Kind(thing.type)
        height = height_of(thing.height_in, kind, thing.who)
        if shape := _on_table(thing, plain):
            number = next(spare_ids) if thing.id in taken else thing.id
            taken.add(number)
            pieces[thing] = piece_of(shape, number, kind, height, thing.name, thing.look)
    plain.warnings += _loose_fittings(pieces)
    return pieces


def piece_of(shape: Polygon, number: int, kind: Kind, height: float, name: str, look: str) -> Piece:
    outline, *holes = (ring_of(ring) for ring in (shape.exterior, *shape.interiors))
    return Piece(number, kind, outline, height, name, look, tuple(holes))


def height_of(typed: str, kind: Kind, who: str) -> float:
    if not typed:
        return kind.default_height
    what = f"height_in of {who}"
    height = typed_length(typed, what)
    if not 0 <= height <= limits.HEIGHT_INCHES:
        raise UserError(f"{what} is {shown(typed)}; it must be from 0 to {limits.HEIGHT_INCHES}.")
    return height


def _shape(thing: pytmx.TiledObject, plain: PlainMap) -> Polygon | None:
    points = [point for point, _ in groupby(corners(thing, plain.frame))]
    if max(abs(value) for point in points for value in point) > limits.REACH_INCHES:
        raise UserError(f"{thing.who} extends past the limit of {limits.REACH_INCHES} inches.")
    if len(points) < 2 or thing.shape == "text":
        return None
    closed = len(points) > 3 and points[0] == points[-1]
    if thing.shape == "polyline" and thing.type in _LINES:
        plain.crossings.add_lines(line := shapely.LineString(points))
        return _tidy(wall_along(line))
    if (thing.shape == "polyline" and not closed) or shapely.LineString(points).convex_hull.area < NO_AREA:
        return None
    drawn = Polygon(points)
    if drawn.is_valid:
        return drawn
    plain.crossings.add_outline(drawn)
    # An outline may touch itself, as round a courtyard. If it crosses itself, the two areas differ.
    parts = polygons(shapely.make_valid(drawn, method="structure"))
    if len(parts) != 1 or abs(parts[0].area - drawn.area) > NO_AREA:
        raise UserError(f"{thing.who} crosses itself. Move its points apart, or draw it as two shapes.")
    return _tidy(parts[0])


def _tidy(shape: BaseGeometry) -> Polygon | None:
    """One spelling for a shape, however it was reached."""
    return max(polygons(shape.normalize().simplify(1e-5).normalize()), key=lambda p: p.area, default=None)


def _loose_fittings(pieces: dict[pytmx.TiledObject, Piece]) -> list[str]:
    warnings = []
    for kind, hosts in _FITTINGS.items():
        edges = shapely.STRtree([footprint(p).boundary for p in pieces.values() if p.kind in hosts])
        warnings += [
            f"{thing.who} ({kind}) crosses the edge of no {' or '.join(hosts)}, so it does nothing."
            for thing, piece in pieces.items()
            if piece.kind is kind and not len(edges.query(footprint(piece), "intersects"))
        ]
    return warnings


def manageable(area: BaseGeometry) -> Iterator[Polygon]:
    """Its parts, each halved until it has no more vertices than a piece may."""
    for part in polygons(area):
        if shapely.get_num_coordinates(part) > _SPLIT_AT:
            west, north, east, south = part.bounds
            x, y = round((west + east) / 2, 6), round((north + south) / 2, 6)
            half = shapely.box(west, north, *((x, south) if east - west > south - north else (east, y)))
            yield from (*manageable(part & half), *manageable(part - half))
        elif part.area >= NO_AREA:
            yield part
