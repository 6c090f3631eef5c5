"""Tiled leaves a class's defaults out of the map, so they are read from its project."""

import json
import shutil

import pytest

from game.assets import MAPS
from game.storage.maps import supplied_maps
from game.tiled import load_map
from tests.tiled.drawing import SHEET, custom, layer, painted, tmx

WALL = '<object id="1" type="wall" width="40" height="20">{}</object>'


def project(folder, **classes):
    types = [
        {"name": name, "type": "class", "members": [{"name": k, "value": v} for k, v in members.items()]}
        for name, members in classes.items()
    ]
    (folder / "village.tiled-project").write_text(json.dumps({"folders": ["."], "propertyTypes": types}))


def heights(folder, body, **header):
    return [piece.height for piece in load_map(tmx(folder, body, **header)).table.pieces]


@pytest.mark.parametrize("below", ["", "maps/north"])
def test_a_class_default_comes_from_the_project_beside_or_above(tmp_path, below):
    project(tmp_path, wall={"height_in": 0.75})
    (tmp_path / below).mkdir(parents=True, exist_ok=True)
    assert heights(tmp_path / below, layer(WALL.format(""), WALL.format(custom(height_in=2)))) == [0.75, 2]


def test_the_nearest_project_counts(tmp_path):
    (tmp_path / "inner").mkdir()
    project(tmp_path, wall={"height_in": 0.75})
    project(tmp_path / "inner", Wall={"Height_In": 5})
    assert heights(tmp_path / "inner", layer(WALL.format(""))) == [5]


def test_maps_and_tiles_have_class_defaults_too(tmp_path):
    project(tmp_path, board={"pixels_per_inch": 5}, rock={"collides": True, "height_in": 2})
    body = SHEET.format("", '<tile id="0" type="rock"/>') + painted({(1, 1): 1})
    table = load_map(tmx(tmp_path, body, **{"class": "board"})).table
    assert (table.width, [piece.height for piece in table.pieces]) == (48, [2])


@pytest.mark.parametrize(
    "types",
    [
        '<objecttypes><objecttype name="wall"><property name="height_in" default="2"/></objecttype>'
        "</objecttypes>",
        '[{"name": "wall", "properties": [{"name": "height_in", "value": 2}]}]',
    ],
)
def test_an_older_project_names_a_file_of_object_types(tmp_path, types):
    (tmp_path / "types").write_text(types)
    (tmp_path / "old.tiled-project").write_text('{"folders": ["."], "objectTypesFile": "types"}')
    assert heights(tmp_path, layer(WALL.format(""))) == [2]


@pytest.mark.parametrize(
    "text", ["", "{", "[1]", '{"propertyTypes": 3}', '{"folders": [], "objectTypesFile": "x"}']
)
def test_a_broken_project_costs_only_its_defaults(tmp_path, text):
    (tmp_path / "bad.tiled-project").write_text(text)
    loaded = load_map(tmx(tmp_path, layer(WALL.format(""))))
    assert loaded.table.pieces[0].height == 3
    assert "'bad.tiled-project'" in loaded.warnings[0]


def test_the_supplied_project_changes_no_supplied_map(tmp_path):
    shutil.copytree(MAPS, tmp_path / "maps", ignore=shutil.ignore_patterns("*.tiled-project"))
    for path in supplied_maps().values():
        assert load_map(tmp_path / "maps" / path.name).table == load_map(path).table
