"""Sight does not slip between things that touch, and may still graze them."""

import pytest
import shapely
from shapely import affinity

from game.table.bases import Base
from game.table.board import board_of
from game.table.moves import Mover
from game.table.sight.lines import pieces_hit, sees, trace
from game.table.sight.shadows import seen_area
from game.table.sight.threat import Threat, threat_area
from game.table.terrain import Kind, Piece, Table
from tests.table.tables import FLAT_SIGHT, NINE_RAYS, R, board_with, box

NORTH_EAST, SOUTH_WEST = Base((16, 8), R), Base((8, 16), R)
SQUARE = shapely.box(4, 4, 12, 12)
TOUCHING = {
    "corner to corner": (SQUARE, shapely.box(12, 12, 20, 20)),
    "a hair apart": (SQUARE, shapely.box(12.0006, 12.0006, 20, 20)),
    "a hair overlapped": (SQUARE, shapely.box(11.9996, 11.9996, 20, 20)),
    "corner to side": (SQUARE, shapely.Polygon([(9, 15), (15, 9), (20, 20)])),
    "tip to tip": (
        shapely.Polygon([(4, 5), (5, 4), (12, 12)]),
        shapely.Polygon([(20, 19), (19, 20), (12, 12)]),
    ),
}


def clear(board, a, b, z=0.5, screens=()):
    return trace(board, (*a, z), (*b, z), screens).blocker is None


@pytest.mark.parametrize("turn", [0, 17, 45])
@pytest.mark.parametrize("outlines", TOUCHING.values(), ids=TOUCHING)
def test_no_line_passes_between_walls_that_touch_at_a_point(outlines, turn):
    board = board_with(*(("wall", affinity.rotate(each, turn, (12, 12)), None) for each in outlines))
    a, b = affinity.rotate(shapely.LineString([(16, 8), (8, 16)]), turn, (12, 12)).coords
    assert not clear(board, a, b) and not clear(board, b, a)
    assert pieces_hit(board, (*a, 1), (*b, 1))


@pytest.mark.parametrize("sighting", [FLAT_SIGHT, NINE_RAYS])
@pytest.mark.parametrize("gap", [0, 0.0006])
def test_the_verdict_and_the_drawn_area_agree_at_a_corner(sighting, gap):
    board = board_with(("wall", SQUARE, None), box("wall", 12 + gap, 12 + gap, 20, 20))
    assert not sees(board, sighting, NORTH_EAST, SOUTH_WEST)
    assert seen_area(board, sighting, NORTH_EAST).distance(shapely.Point(SOUTH_WEST.at)) > R


def test_a_blow_does_not_threaten_through_a_hairline():
    board = board_with(box("wall", 0, 11.9, 12, 12), box("wall", 12.0008, 11.9, 36, 12))
    area = threat_area(board, Threat(Mover(Base((12, 10), R), 3), 1, FLAT_SIGHT))
    assert area.contains(shapely.Point(12, 11)) and not area.contains(shapely.Point(12, 12.6))


def test_a_real_gap_at_a_corner_lets_a_line_through():
    board = board_with(("wall", SQUARE, None), box("wall", 12.003, 12.003, 20, 20))
    assert sees(board, FLAT_SIGHT, NORTH_EAST, SOUTH_WEST)


def test_a_corner_is_closed_only_up_to_the_lower_piece():
    board = board_with(("wall", SQUARE, None), box("cover", 12, 12, 20, 20))
    assert not clear(board, (16, 8), (8, 16), z=0.5)
    assert clear(board, (16, 8), (8, 16), z=1.25)
    assert sees(board, FLAT_SIGHT, NORTH_EAST, SOUTH_WEST)


def test_a_line_still_grazes_two_tips_from_outside():
    left, right = ([(12, 12), (x, 20), (x + 2, 20)] for x in (6, 16))
    board = board_with(("wall", shapely.Polygon(left), None), ("wall", shapely.Polygon(right), None))
    assert clear(board, (2, 12), (22, 12))
    assert not clear(board, (12, 2), (12, 22))


def test_one_piece_that_touches_itself_is_closed():
    outline = ((4, 4), (12, 4), (12, 12), (20, 12), (20, 24), (4, 24))
    yard = ((12, 12), (12, 20), (6, 20), (6, 12))
    board = board_of(Table(36, 36, (Piece(1, Kind.WALL, outline, 3, holes=(yard,)),)))
    assert not sees(board, FLAT_SIGHT, NORTH_EAST, SOUTH_WEST)


def test_the_ground_between_two_trenches_that_touch_at_a_corner_is_closed():
    board = board_with(box("trench", 12, 4, 20, 12, 3), box("trench", 4, 12, 12, 20, 3))
    assert not clear(board, (16, 8), (8, 16), z=-1)
    assert clear(board, (16, 8), (8, 16), z=0.25)
    assert sees(board, FLAT_SIGHT, NORTH_EAST, SOUTH_WEST)


def test_no_line_passes_between_a_base_and_what_it_touches():
    west, east, ends = Base((12 - R, 12), R), Base((12 + R, 12), R), ((12, 4), (12, 20))
    assert clear(board_with(), *ends, screens=[west])
    assert clear(board_with(), *ends, screens=[west, Base((12.01 + R, 12), R)])
    assert not clear(board_with(), *ends, screens=[west, east])
    assert clear(board_with(), *ends, z=2, screens=[west, east])
    walled = board_with(box("wall", 12, 10, 14, 14))
    assert clear(walled, *ends) and not clear(walled, *ends, screens=[west])
