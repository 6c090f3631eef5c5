"""Shuffling, and dragging what was scattered. test_fair_tables.py checks the tables themselves."""

import pytest
from msgspec.structs import replace

from game.errors import UserError
from game.scenarios import SCENARIOS
from game.storage.maps import open_map
from game.table.layout.arranging import moved, piece_at, set_with
from game.table.layout.scatter import scatter
from game.table.outlines import footprint, walls_of

NEEDS = SCENARIOS["ashfall"].info.needs


def test_the_seed_decides_the_table():
    assert scatter(NEEDS, 1) == scatter(NEEDS, 1) != scatter(NEEDS, 2)


def test_needs_that_cannot_be_met_are_refused():
    with pytest.raises(UserError, match="cannot be scattered"):
        scatter(replace(NEEDS, covered=(0.8, 0.9)), 1)


def test_a_building_is_dragged_and_turned_with_its_doors_floor_and_ladder():
    before = open_map("old-graveyard").table
    id = piece_at(before, (5.2, 8.3))  # on the gallery
    carried = set_with(before, id)
    assert sorted(piece.kind for piece in carried) == ["building", "door", "door", "ladder", "platform"]
    after = moved(before, id, (1, -2), turn=30)
    house = set_with(after, id)[0]
    assert footprint(house).centroid.coords[0] == pytest.approx((8.8, 6.3), abs=1e-3)
    assert footprint(house).bounds[3] - footprint(house).bounds[1] > 8
    assert set(before.pieces) - set(after.pieces) == set(carried)
    walls = [sum(wall.area for wall in walls_of(*both)) for both in ((house, after), (carried[0], before))]
    assert walls[0] == pytest.approx(walls[1], abs=1e-3)


def test_a_piece_cannot_be_dragged_off_the_table():
    table = scatter(NEEDS, 1)
    assert footprint(moved(table, 1, (99, 0)).pieces[0]).centroid.x == pytest.approx(24, abs=1e-3)
    assert piece_at(table, (0.1, 0.1)) is None
