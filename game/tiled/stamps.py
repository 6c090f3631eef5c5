"""Loaded layers become the map's art, placed as Tiled places it."""

import hashlib
import math
import os
from collections.abc import Iterator

import msgspec
import pytmx

from game.table.terrain import Piece
from game.tiled import limits
from game.tiled.art import Art, Stamp
from game.tiled.normalise import PlainMap
from game.tiled.pieces import corners
from game.tiled.tilesets import Tile
from game.tiled.values import flag

UNPAINTED = "none"
"""The look of a piece that a tile or image layer shows already."""

Tiles = dict[int, tuple[Tile, tuple[bool, bool, bool]]]


def read_art(loaded: pytmx.TiledMap, plain: PlainMap, pieces: dict[pytmx.TiledObject, Piece]) -> Art:
    tiles: Tiles = {
        gid: (plain.tiles[number], (bool(flips[0]), bool(flips[1]), bool(flips[2])))
        for number, uses in loaded.gidmap.items()
        for gid, flips in uses
    }
    stamps: list[Stamp] = []
    own = {piece.id for piece in pieces.values() if piece.look == UNPAINTED}
    for layer in sorted(loaded.layers, key=lambda layer: layer.id):
        if not plain.layers[layer.id].tint[3]:
            continue
        if isinstance(layer, pytmx.TiledTileLayer):
            stamps += _cells(layer, plain, tiles, loaded.renderorder)
        elif isinstance(layer, pytmx.TiledImageLayer):
            stamps += _images(layer, plain)
        else:
            placed = dict(_objects(layer, plain, tiles))
            stamps += placed.values()
            own |= {pieces[thing].id for thing in placed if thing in pieces}
        limits.at_most(len(stamps), limits.CELLS, "tiles")
    own = own if stamps else set()
    return Art(plain.frame.size, tuple(stamps), frozenset(own), _fingerprint(stamps, own))


def _fitted(tile: Tile, width: float, height: float) -> tuple[float, float]:
    if not tile.keeps_shape:
        return width, height
    scale = min(width / tile.size[0], height / tile.size[1])
    return tile.size[0] * scale, tile.size[1] * scale


def _cells(layer: pytmx.TiledTileLayer, plain: PlainMap, tiles: Tiles, order: str) -> Iterator[Stamp]:
    (cell_width, cell_height), scale = plain.frame.cell, plain.frame.scale
    tint = plain.layers[layer.id].tint
    for row, gids in list(enumerate(layer.data))[:: -1 if order.endswith("up") else 1]:
        for column, gid in list(enumerate(gids))[:: -1 if order.startswith("left") else 1]:
            if not gid:
                continue
            tile, flips = tiles[gid]
            box = plain.frame.cell if tile.fills_cell else tile.size
            width, height = _fitted(tile, *box)
            # A tile stands on its cell's south-west corner, whatever its size.
            x = layer.x + column * cell_width + tile.offset[0] * width / tile.size[0]
            y = layer.y + (row + 1) * cell_height + tile.offset[1] * height / tile.size[1]
            if flips[2]:
                box, width, height = (box[1], box[0]), height, width
            centre = ((x + box[0] / 2) / scale, (y - box[1] / 2) / scale)
            yield Stamp(tile.cutout, centre, (width / scale, height / scale), flips, 0, tint)


def _images(layer: pytmx.TiledImageLayer, plain: PlainMap) -> list[Stamp]:
    source, cutout, frame = plain.layers[layer.id], plain.pictures[layer.id], plain.frame
    width, height = cutout.area[2] / frame.scale, cutout.area[3] / frame.scale
    left, top = layer.x / frame.scale, layer.y / frame.scale
    columns = _repeats(left, width, frame.size[0]) if flag(source.node, "repeatx") else range(1)
    rows = _repeats(top, height, frame.size[1]) if flag(source.node, "repeaty") else range(1)
    limits.at_most(len(columns) * len(rows), limits.CELLS, "repeats of an image")
    centres = (
        (left + (column + 0.5) * width, top + (row + 0.5) * height) for row in rows for column in columns
    )
    return [Stamp(cutout, centre, (width, height), tint=source.tint) for centre in centres]


def _repeats(start: float, step: float, side: float) -> range:
    return range(math.floor(-start / step), math.ceil((side - start) / step))


def _objects(
    layer: pytmx.TiledObjectGroup, plain: PlainMap, tiles: Tiles
) -> Iterator[tuple[pytmx.TiledObject, Stamp]]:
    red, green, blue, alpha = plain.layers[layer.id].tint
    things = [thing for thing in layer if thing.gid and thing.opacity]
    for thing in things if layer.draworder == "index" else sorted(things, key=lambda thing: thing.y):
        tile, flips = tiles[thing.gid]
        first, second, third, _ = corners(thing, plain.frame)
        size = _fitted(tile, math.dist(first, second), math.dist(second, third))
        if max(size) > 2 * max(plain.frame.size):
            plain.warnings.append(
                f"the picture of {thing.who} is over twice the table's size and is left out."
            )
            continue
        centre = ((first[0] + third[0]) / 2, (first[1] + third[1]) / 2)
        tint = (red, green, blue, round(alpha * thing.opacity))
        yield thing, Stamp(tile.cutout, centre, size, flips, thing.rotation, tint)


def _fingerprint(stamps: list[Stamp], own: set[int]) -> str:
    files = [os.stat(file) for file in sorted({stamp.cutout.file for stamp in stamps})]
    digest = hashlib.sha256(
        repr([sorted(own), [(file.st_size, file.st_mtime_ns) for file in files]]).encode()
    )
    for stamp in stamps:
        digest.update(repr(msgspec.structs.astuple(stamp)).encode())
    return digest.hexdigest()[:16] if stamps else ""
