"""Resolves an object: its template and tile applied, its shape a list of points."""

import math
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

import shapely

from game.errors import UserError
from game.table.lengths import Point
from game.table.outlines import points_of
from game.tiled import limits
from game.tiled.normalising.tilesets import Tile, Tilesets
from game.tiled.reading.files import Files
from game.tiled.reading.values import class_of, describe, number, properties, shown, to_number, whole

_SHAPES = ("polygon", "polyline", "ellipse", "capsule", "point", "text")
_ELLIPSE_SIDES = 48


class ResolvedObject(NamedTuple):
    node: Element
    """Holds the object's attributes over its template's."""
    word: str
    """Its class, its template's or its tile's."""
    properties: dict[str, str]
    tile: Tile | None
    shape: str
    points: list[Point]
    """In pixels from its position, before it is turned."""

    @property
    def is_stale(self) -> bool:
        """It shows a tile that no tileset has."""
        return self.tile is None and whole(self.node, "gid") > 0


class Objects:
    def __init__(
        self, folder: Path, tilesets: Tilesets, files: Files, tilesets_of: Callable[[Element, Path], Tilesets]
    ) -> None:
        self._folder, self._tilesets, self._files, self._tilesets_of = folder, tilesets, files, tilesets_of
        self._templates: dict[str, tuple[Element, Tilesets]] = {}

    def resolve(self, own: Element) -> ResolvedObject:
        template, template_tiles = self._template(own.get("template", ""))
        inherited = {key: value for key, value in template.items() if key not in ("id", "x", "y")}
        node = Element("object", inherited | {key: value for key, value in own.items() if value})
        if not (number(node, "width") or number(node, "height")):
            node.attrib |= {key: inherited[key] for key in ("width", "height") if key in inherited}
        tile = None
        if gid := whole(node, "gid"):
            tile = (self._tilesets if own.get("gid") else template_tiles).tile(gid)
        shapes = (child for source in (own, template) for child in source if child.tag in _SHAPES)
        shape = next(shapes, Element("rectangle"))
        return ResolvedObject(
            node,
            class_of(own) or class_of(template) or (tile.word if tile else ""),
            (tile.properties if tile else {}) | properties(template) | properties(own),
            tile,
            "rectangle" if tile else shape.tag,
            _tile_corners(node, tile) if tile else _points(node, shape),
        )

    def _template(self, source: str) -> tuple[Element, Tilesets]:
        if not source:
            return Element("object"), self._tilesets
        if source not in self._templates:
            root, folder = self._files.linked(self._folder, source, "template")
            if (node := root.find("object")) is None:
                raise UserError(f"the template {shown(source)} holds no object.")
            self._templates[source] = (node, self._tilesets_of(root, folder))
        return self._templates[source]


def _corners(left: float, top: float, width: float, height: float) -> list[Point]:
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def _tile_corners(node: Element, tile: Tile) -> list[Point]:
    width, height = number(node, "width") or tile.size[0], number(node, "height") or tile.size[1]
    left = width * (tile.offset[0] / tile.size[0] - tile.anchor[0])
    top = height * (tile.offset[1] / tile.size[1] - tile.anchor[1])
    return _corners(left, top, width, height)


def _points(node: Element, shape: Element) -> list[Point]:
    width, height = number(node, "width"), number(node, "height")
    if shape.tag in ("polygon", "polyline"):
        return _listed(shape.get("points", ""), describe(node)) or [(0, 0)]
    if shape.tag == "point":
        return [(0, 0)]
    if shape.tag == "ellipse":
        angles = (math.tau * side / _ELLIPSE_SIDES for side in range(_ELLIPSE_SIDES))
        return [(width / 2 * (1 + math.cos(a)), height / 2 * (1 + math.sin(a))) for a in angles]
    if shape.tag == "capsule" and (radius := min(width, height) / 2) > 0:
        spine = shapely.LineString([(radius, radius), (width - radius, height - radius)])
        return points_of(spine.buffer(radius, quad_segs=_ELLIPSE_SIDES // 4))[:-1]
    return _corners(0, 0, width, height)


def _listed(text: str, who: str) -> list[Point]:
    limits.at_most(text.count(","), limits.PIECE_VERTICES, f"vertices in {who}")
    pairs = (pair.partition(",") for pair in text.split())
    return [(to_number(x, f"a point of {who}"), to_number(y, f"a point of {who}")) for x, _, y in pairs]
