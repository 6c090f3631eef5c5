"""Universal VTT, as map makers such as Dungeondraft export it. A square is an inch."""

import base64
from functools import lru_cache
from pathlib import Path
from typing import Annotated

import msgspec
import shapely
from msgspec import Meta, Struct
from shapely.geometry.base import BaseGeometry

from game.errors import UserError
from game.parsing import decode_text
from game.table.outlines import polygons, stretches, thickened
from game.table.terrain import WALL_THICKNESS, Kind, Table
from game.tiled import limits
from game.tiled.art import OUTLINED, Art
from game.tiled.converting.pieces import manageable, piece_of
from game.tiled.crossings import Crossings
from game.tiled.importing.pictures import covering, decode_picture
from game.tiled.reading.files import read_bytes

_GRID = 0.005
"""Ends this close are one point."""
_DETAIL = 0.02
"""How far a simplified wall may stray from the drawn one."""
_RUN = 500
"""Segments that are simplified at a time: a zigzag costs the square of their number."""
_BARE = "it has no walls, so the table is bare. Trace some in the table editor."

_Squares = Annotated[float, Meta(ge=-1e6, le=1e6)]


class _Spot(Struct, gc=False):
    x: _Squares
    y: _Squares


class _Resolution(Struct):
    map_size: _Spot
    map_origin: _Spot = msgspec.field(default_factory=lambda: _Spot(0, 0))


class _Portal(Struct):
    bounds: tuple[_Spot, _Spot]


class _Vtt(Struct):
    resolution: _Resolution
    line_of_sight: list[list[_Spot]] | None = None
    objects_line_of_sight: list[list[_Spot]] | None = None
    portals: list[_Portal] | None = None
    image: str | None = None


def read_vtt(path: Path, name: str) -> tuple[Table, Art, tuple[str, ...]]:
    """With its warnings. The last file read is kept: every screen that shows a map opens it."""
    return _read(path, name, path.stat().st_mtime_ns if path.is_file() else 0)


@lru_cache(maxsize=1)
def _read(path: Path, name: str, modified: int) -> tuple[Table, Art, tuple[str, ...]]:
    vtt, misread = _parsed(path)
    size = (vtt.resolution.map_size.x, vtt.resolution.map_size.y)
    if not all(1 <= side <= limits.TABLE_INCHES for side in size):
        raise UserError(
            "it is {:g} × {:g} squares; each side must be from 1 to {}.".format(*size, limits.TABLE_INCHES)
        )
    walls = list(manageable(_walls(vtt) & shapely.box(0, 0, *size)))
    limits.at_most(len(walls), limits.PIECES, "separate walls")
    limits.at_most(int(shapely.get_num_coordinates(walls).sum()), limits.VERTICES, "corners of walls")
    look, height = OUTLINED if vtt.image else "", Kind.WALL.default_height
    pieces = tuple(piece_of(wall, n, Kind.WALL, height, "", look) for n, wall in enumerate(walls, 1))
    table = Table(*size, pieces, name=name)
    warnings = tuple(filter(None, (misread, "" if pieces else _BARE)))
    if not vtt.image:
        return table, Art(size), warnings
    try:
        data = base64.b64decode(vtt.image.rpartition(",")[2])  # some exporters write a data: address
    except ValueError as error:
        raise UserError("its image is not base64.") from error
    return table, covering(decode_picture(data, "its image"), size), warnings


def _parsed(path: Path) -> tuple[_Vtt, str]:
    """With any warning about its encoding."""
    text, warning = decode_text(read_bytes(path, limits.VTT_MEGABYTES * 2**20, limits.VTT_MEGABYTES))
    if not text or text.isspace():
        raise UserError("the file is empty.")
    limits.at_most(text.count("{"), limits.ELEMENTS, "elements")
    try:
        return msgspec.json.decode(text, type=_Vtt, strict=False), warning
    except (msgspec.MsgspecError, RecursionError) as error:
        if "truncated" in str(error):
            raise UserError("the file is cut short.") from error
        cause = str(error).replace("`", "").replace("$.", "")[:200]
        raise UserError(f"not a Universal VTT file: {cause}.") from error


def _walls(vtt: _Vtt) -> BaseGeometry:
    drawn = [line for lines in (vtt.line_of_sight, vtt.objects_line_of_sight) for line in lines or ()]
    portals = [list(portal.bounds) for portal in vtt.portals or ()]
    limits.at_most(sum(len(line[1:]) for line in drawn + portals), limits.VTT_SEGMENTS, "wall segments")
    limits.at_most(len(portals), limits.VTT_PORTALS, "portals")
    origin = vtt.resolution.map_origin

    def in_inches(lines: list[list[_Spot]]) -> BaseGeometry:
        points = ([(at.x - origin.x, at.y - origin.y) for at in line] for line in lines if len(line) > 1)
        return shapely.transform(
            shapely.MultiLineString(list(points)), lambda at: (at / _GRID).round() * _GRID
        )

    joined = shapely.get_parts(shapely.line_merge(in_inches(drawn)))
    limits.at_most(len(joined), limits.VTT_LINES, "separate lines")
    lines = [line for line in map(_simplified, joined) if line.length]
    openings = shapely.get_parts(in_inches(portals))
    Crossings().add_lines(shapely.GeometryCollection([*lines, *openings]))
    # A doorway's ends are drawn in a trifle, so that it spares a wall that meets it at a right angle.
    doorways = [
        line.buffer(WALL_THICKNESS / 2, cap_style="flat").buffer(-_GRID / 10, join_style="mitre")
        for line in openings
    ]
    across = shapely.STRtree(polygons(shapely.union_all(doorways)))

    def standing(line: BaseGeometry) -> BaseGeometry:
        met = across.geometries[across.query(line, "intersects")]
        return shapely.line_merge(line - shapely.MultiPolygon(list(met))) if len(met) else line

    return shapely.union_all(thickened([standing(part) for line in lines for part in stretches(line)]))


def _simplified(line: BaseGeometry) -> BaseGeometry:
    if shapely.get_num_coordinates(line) <= _RUN + 1:
        return shapely.simplify(line, _DETAIL, preserve_topology=False)
    points = shapely.get_coordinates(line)
    runs = (shapely.LineString(points[start : start + _RUN + 1]) for start in range(0, len(points) - 1, _RUN))
    return shapely.LineString(shapely.get_coordinates([_simplified(run) for run in runs]))
