"""Deployment zones, and tables of any size."""

import json

import pytest
from msgspec.structs import replace

from game.cli import main
from game.errors import UserError
from game.storage.saves.save_checks import check_history
from game.storage.saves.save_files import load_save
from game.table.layout.needs import Needs, why_not_table
from game.table.terrain import DeploymentZone, Kind, Piece, Table
from game.tiled import load_map, write_map
from tests.storage.keep_format import FOLDER
from tests.tiled.drawing import layer, tmx

NORTH = layer('<object id="1" type="Zone" name="North" width="240" height="60"/>')
OVERHANGING = layer('<object id="2" y="200" width="240" height="90"/>', more='name="Zones"')


def test_zones_are_no_terrain_and_are_written_back_and_listed(tmp_path, capsys):
    path = tmx(tmp_path, NORTH + OVERHANGING)
    table = load_map(path).table
    assert table.pieces == ()
    assert table.zones[0] == DeploymentZone(((0, 0), (24, 0), (24, 6), (0, 6)), "North")
    assert set(table.zones[1].outline) == {(0, 20), (24, 20), (24, 24), (0, 24)}
    path.write_bytes(write_map(table))
    assert load_map(path).table == table
    main(["check", str(path)])
    assert "zone        at (12.0,  3.0)   144.0 sq in" in capsys.readouterr().out
    main(["check", str(path), "--json"])
    assert [zone["name"] for zone in json.loads(capsys.readouterr().out)["zones"]] == ["North", ""]


@pytest.mark.parametrize(
    ("shape", "cause"),
    [("<point/>", "has no area"), ('<polygon points="0,0 9,9 9,0 0,9"/>', "crosses itself")],
)
def test_a_faulty_zone_gets_a_warning(tmp_path, shape, cause):
    loaded = load_map(tmx(tmp_path, layer(f'<object id="1" type="zone">{shape}</object>')))
    assert loaded.table.zones == ()
    assert any(cause in warning for warning in loaded.warnings)


@pytest.mark.parametrize("outline", [((0, 0), (1, 1)), ((0, 0), (900, 0), (0, 5))])
def test_a_save_with_an_impossible_zone_is_refused(outline):
    record = load_save(FOLDER / "1/ashfall.json")
    table = replace(record.setup.table, zones=(DeploymentZone(outline),))
    with pytest.raises(UserError, match="deployment zone"):
        check_history(replace(record, setup=replace(record.setup, table=table)))


def test_any_size_checks_only_the_sides_and_the_buildings():
    needs = Needs((36, 36), 0.6, (0, 9), ("ash",), models=500, buildings=(1, 3), any_size=True)
    ruin = (Piece(1, Kind.BUILDING, ((4, 4), (8, 4), (8, 8), (4, 8)), 3),)
    assert why_not_table(Table(12, 120, ruin), needs) == []
    assert why_not_table(Table(20, 30), needs) == ["It has 0 buildings, and needs 1."]
    assert why_not_table(Table(11, 30, ruin), needs) == [
        'It is 11" × 30", and must be from 12" to 120" a side.'
    ]
