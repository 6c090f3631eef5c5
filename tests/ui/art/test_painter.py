import math
from itertools import combinations

import numpy as np
import pygame
import pytest

from game.storage.maps import open_map, supplied_maps
from game.table.terrain import Kind, Piece, Table
from game.ui.art.painter import bake
from game.ui.art.painter.grounds import GROUNDS
from game.ui.art.painter.looks import LOOKS, look_of
from tests.ui.art.pixels import box, difference, pixels

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

SCALE = 10
EVERY_LOOK = [(kind, look) for kind, looks in LOOKS.items() for look in looks if kind is not Kind.COVER]
STAR = tuple(
    (6 + (2 + turn % 2) * math.cos(turn * math.tau / 40), 6 + (2 + turn % 2) * math.sin(turn * math.tau / 40))
    for turn in range(40)
)
ODD_OUTLINES = [
    (box(1, 1, 9, 1.002), ()),
    (box(2, 2, 2.01, 2.01), ()),
    (((1, 1), (1, 1), (5, 1), (9, 1), (1, 1.3)), ()),
    (box(-40, -40, 3, 3), ()),
    (box(30, 30, 33, 33), ()),
    (box(3, 3, 9, 9), (box(5, 5, 7, 7),)),
    (STAR, ()),
]


def painted(*pieces, look="ash", name="", scale=SCALE):
    table = Table(12, 12, pieces, name=name, look=look)
    surface = pygame.Surface(bake.size_of(table, scale))
    for _ in bake.paint(surface, table, scale):
        pass
    return surface


def piece(kind, look="", outline=None, height=None, holes=()):
    height = kind.default_height if height is None else height
    return Piece(1, kind, outline or box(4, 4, 8, 8), height, look=look, holes=holes)


@pytest.mark.parametrize(("kind", "look"), EVERY_LOOK)
def test_a_look_marks_its_outline_and_leaves_far_ground_alone(kind, look):
    change = difference(painted(piece(kind, look)), painted())
    assert change[40:80, 40:80].mean() > (1 if kind is Kind.LADDER else 8)
    change[14:106, 14:106] = 0
    assert change.max() <= 1


@pytest.mark.parametrize(("kind", "look"), EVERY_LOOK)
def test_a_look_copes_with_odd_outlines(kind, look):
    pieces = [piece(kind, look, outline, holes=holes) for outline, holes in ODD_OUTLINES]
    assert difference(painted(*pieces, scale=4), painted(scale=4)).max() > 10


def test_a_hole_shows_the_ground():
    pond = piece(Kind.IMPASSABLE, "water", box(1, 1, 11, 11), holes=(box(4, 4, 8, 8),))
    change = difference(painted(pond), painted())
    assert change[50:70, 50:70].max() <= 1
    assert change[20:30, 20:30].mean() > 20


def test_bare_rectangles_of_each_kind_look_different():
    pictures = {kind: painted(piece(kind)) for kind in LOOKS}
    for first, second in combinations(pictures, 2):
        assert difference(pictures[first], pictures[second])[40:80, 40:80].mean() > 12, (first, second)


def test_grounds_differ_from_each_other_and_from_map_to_map():
    pictures = [painted(look=look) for look in GROUNDS] + [painted(name="Another")]
    assert min(difference(*pair).mean() for pair in combinations(pictures, 2)) > 5


def test_a_tall_wall_casts_a_longer_shadow_than_a_low_one():
    def shade(height):
        wall = piece(Kind.WALL, "masonry", height=height)
        return (pixels(painted()) - pixels(painted(wall)))[84:87, 55:75].mean()

    assert shade(3) > shade(1) + 12


def test_a_building_is_walled_except_at_its_door():
    ruin = piece(Kind.BUILDING, "stone", box(2, 2, 10, 10))
    house = pixels(painted(ruin, Piece(2, Kind.DOOR, box(5, 9.5, 7, 10.5), 0), scale=20))
    shadow = pixels(painted(ruin, scale=20)) - house
    assert shadow[70:90, 204:210].mean() > 15
    assert shadow[118:135, 204:210].mean() < 0


def test_tiles_meet_without_a_seam(monkeypatch):
    pieces = (piece(Kind.WALL, "rock", STAR), piece(Kind.DANGEROUS, "embers", box(1, 1, 4, 11)))
    whole = painted(*pieces, scale=20)
    monkeypatch.setattr(bake, "_TILE", 80)
    assert np.percentile(difference(whole, painted(*pieces, scale=20)), 99.9) <= 2


def test_a_look_may_be_typed_loosely_and_an_unknown_one_falls_back():
    assert look_of(piece(Kind.WALL, " Dead_Tree")) == "dead tree"
    assert look_of(piece(Kind.DIFFICULT, "custard")) == "rubble"
    assert difference(painted(look="custard"), painted()).max() == 0


@pytest.mark.parametrize("name", supplied_maps())
def test_the_supplied_maps_only_ask_for_looks_that_exist(name):
    table = open_map(name).table
    assert table.look in (*GROUNDS, "")
    assert {piece.look for piece in table.pieces if piece.look and piece.look != look_of(piece)} == set()


def test_a_ladder_runs_across_the_edge_whichever_way_it_was_drawn():
    wide = Piece(2, Kind.LADDER, box(5, 7.8, 7, 8.2), 0)
    change = difference(
        painted(piece(Kind.PLATFORM), wide, scale=20), painted(piece(Kind.PLATFORM), scale=20)
    )
    x, y = np.nonzero(change > 30)
    assert np.ptp(y) > 1.3 * np.ptp(x)
    assert (x.mean(), y.mean()) == pytest.approx((120, 160), abs=5)
