"""Tiled's features in mixtures that the samples lack. Expected places are worked out on paper."""

import base64
import gzip
import json
import math
import struct
import zlib

import pytest
import zstandard
from msgspec.structs import replace

from game.table.outlines import footprint
from game.table.terrain import Kind, Piece, Table
from game.tiled import load_map, write_map
from tests.tiled.drawing import SHEET, about, custom, layer, measures, tmx

BOX = 'x="20" y="20" width="40" height="20"'


def only_piece(path):
    loaded = load_map(path)
    assert loaded.warnings == ()
    (piece,) = loaded.table.pieces
    return measures(piece)


@pytest.mark.parametrize(
    ("alignment", "x", "y"),
    [("unspecified", 11, 12), ("topleft", 9, 12), ("center", 10, 10), ("bottomright", 11, 8), ("top", 9, 10)],
)
def test_a_flipped_tile_object_turns_about_its_alignment(tmp_path, alignment, x, y):
    tiles = SHEET.format(f'objectalignment="{alignment}"', '<tile id="1" class="cover"/>')
    thing = f'<object id="1" gid="{2 | 0x8000_0000}" x="100" y="100" width="40" height="20" rotation="90"/>'
    assert only_piece(tmx(tmp_path, tiles + layer(thing))) == about("cover", 8, x, y, 1)


def test_a_json_template_brings_its_own_tileset_into_an_offset_group(tmp_path):
    (tmp_path / "kit").mkdir()
    tile = {"id": 3, "type": "platform", "properties": [{"name": "Height_In", "value": 2}]}
    tileset = {"type": "tileset", "tilewidth": 10, "tileheight": 10, "image": "../sheet.png", "tiles": [tile]}
    template = {
        "type": "template",
        "tileset": {"firstgid": 5, "source": "kit.tsj"},
        "object": {"gid": 8, "width": 30, "height": 20},
    }
    (tmp_path / "kit" / "kit.tsj").write_text(json.dumps(tileset))
    (tmp_path / "kit" / "stage.tj").write_text(json.dumps(template))
    things = layer('<object id="1" template="kit\\stage.tj" x="50" y="50"/>', more='offsety="-2.5"')
    path = tmx(tmp_path, SHEET.format("", "") + f'<group offsetx="15" offsety="12.5">{things}</group>')
    assert only_piece(path) == about("platform", 6, 8, 5, 2)


def test_an_infinite_json_map_with_an_xml_template_counts_from_its_painted_corner(tmp_path):
    tmx(tmp_path, "")
    (tmp_path / "pool.tx").write_text(
        '<template><object width="40" height="20"><ellipse/></object></template>'
    )
    chunk = {"x": -16, "y": -16, "width": 16, "height": 16, "data": [1] * 256}
    pools = {
        "type": "objectgroup",
        "name": "Impassable",
        "objects": [{"template": "pool.tx", "x": -60, "y": -40}],
    }
    document = {
        "infinite": True,
        "width": 4,
        "height": 4,
        "tilewidth": 10,
        "tileheight": 10,
        "tilesets": [{"firstgid": 1, "tilewidth": 10, "tileheight": 10, "image": "sheet.png"}],
        "layers": [
            {"type": "tilelayer", "chunks": [chunk]},
            {"type": "group", "offsetx": -20, "layers": [pools]},
        ],
    }
    (tmp_path / "table.tmj").write_text(json.dumps(document))
    loaded = load_map(tmp_path / "table.tmj")
    assert [measures(piece) for piece in loaded.table.pieces] == [about("impassable", 2 * math.pi, 10, 13, 0)]
    assert "painted area: 16 × 16" in loaded.warnings[0]


@pytest.mark.parametrize(
    ("compression", "pack"),
    [("", bytes), ("zlib", zlib.compress), ("gzip", gzip.compress), ("zstd", zstandard.compress)],
)
def test_chunks_come_in_every_encoding(tmp_path, compression, pack):
    text = base64.b64encode(pack(struct.pack("<4I", 1, 0, 0, 4 | 0x4000_0000))).decode()
    chunk = f'<chunk x="2" y="4" width="2" height="2">{text}</chunk>'
    tiles = f'<layer><data encoding="base64" compression="{compression}">{chunk}</data></layer>'
    stamps = load_map(tmx(tmp_path, SHEET.format("", "") + tiles, infinite=1)).art.stamps
    assert [(stamp.centre, stamp.cutout.area, stamp.flips[1]) for stamp in stamps] == [
        ((2.5, 4.5), (0, 0, 10, 10), False),
        ((3.5, 5.5), (10, 10, 10, 10), True),
    ]


@pytest.mark.parametrize("first", range(5))
def test_the_kind_is_the_first_that_is_set(tmp_path, first):
    kinds = ["wall", "cover", "trench", "platform", "building"]
    own, of_template, of_tile, of_layer, name = [""] * first + kinds[first:]
    (tmp_path / "a.tx").write_text(f'<template><object type="{of_template}"/></template>')
    thing = f'<object id="1" template="a.tx" type="{own}" gid="1" {BOX}/>'
    tiles = SHEET.format("", f'<tile id="0" type="{of_tile}"/>')
    path = tmx(tmp_path, tiles + layer(thing, more=f'class="{of_layer}" name="{name}"'))
    assert only_piece(path)[0] == kinds[first]


@pytest.mark.parametrize("kind", ["wall", "Trenches", "platform", "dangerous"])
@pytest.mark.parametrize("typed", ["1.5", "1,5", ' 1.5" ', "1.5 IN", "1,5 inches", "1.5”"])
def test_a_height_may_be_typed_in_many_ways(tmp_path, kind, typed):
    path = tmx(tmp_path, layer(f'<object id="1" type="{kind}" {BOX}>{custom(HEIGHT_IN=typed)}</object>'))
    assert only_piece(path)[-1] == 1.5


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (layer(f'<object id="1" {BOX}/>', more='name="Stone walls"'), "Is wall meant?"),
        (layer(f'<object id="1" {BOX}>{custom(height_in=2)}</object>'), "height_in is set, but no class"),
        (layer(f'<object id="1" type="wall" {BOX}>{custom(hieght_in=2)}</object>'), "Is height_in meant?"),
        ("<group name='walls'>" + layer(f'<object id="1" {BOX}/>') + "</group>", "does not pass its own on"),
        (layer(f'<object id="1" type="door" {BOX}/>'), "crosses the edge of no building"),
        (layer(f'<object id="1" type="ladder" {BOX}/>'), "no platform or trench"),
        (layer('<object id="1" type="relic" x="-5" y="9"><point/></object>'), "off the table"),
        (layer('<object id="1" type="trench"><polyline points="0,0 50,0 50,50"/></object>'), "closed shape"),
        (custom(pixel_per_inch=5), "Is pixels_per_inch meant?"),
    ],
)
def test_what_was_probably_meant_otherwise_gets_a_warning(tmp_path, body, cause):
    (warning,) = load_map(tmx(tmp_path, body + layer(f'<object id="9" type="wall" {BOX}/>'))).warnings
    assert cause in warning


def test_only_a_piece_that_the_art_shows_goes_unpainted(tmp_path):
    shown, bare = f'<object id="1" type="wall" gid="1" {BOX}/>', f'<object id="2" type="wall" {BOX}/>'
    drawn_below = f'<object id="3" type="wall" {BOX}>{custom(look="none")}</object>'
    hidden = layer(f'<object id="4" type="wall" gid="1" {BOX}/>', more='visible="0"')
    loaded = load_map(tmx(tmp_path, SHEET.format("", "") + layer(shown, bare, drawn_below) + hidden))
    assert (len(loaded.table.pieces), loaded.art.own) == (4, {1, 3})


def test_a_written_table_reads_back_with_its_holes_names_and_odd_size(tmp_path):
    yard = Piece(7, Kind.WALL, ((1, 1), (9, 1), (9, 9), (1, 9)), 2.25, '<Å "yard"> & co', "masonry")
    yard = replace(yard, holes=(((3, 3), (3, 6), (6, 6), (6, 3)),))
    table = Table(30.5, 22, (yard,), ((4.5, 11.0),), "Mine", "mud")
    (tmp_path / "mine.tmx").write_bytes(write_map(table))
    read = load_map(tmp_path / "mine.tmx").table
    (piece,) = read.pieces
    assert footprint(piece).equals(footprint(yard))
    assert replace(read, pieces=(replace(piece, outline=yard.outline, holes=yard.holes),)) == table
