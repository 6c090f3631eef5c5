import pygame
import pytest

from game.table.terrain import Kind, Piece, Table
from game.ui.art import scenery
from game.ui.art.rim import draw_rim
from game.ui.art.scenery import Scenery
from tests.ui.art.pixels import box, difference, pixels

TABLE = Table(24, 24, (Piece(1, Kind.WALL, box(1, 10, 4, 13), 3),))
WEST = ((0, 0, 8, 24),)
AREAS = {"ash": WEST, "forest": WEST, "fog": WEST, "blaze": ((10, 10, 13, 13),)}
GROUND = (70, 60, 50)


def bare():
    surface = pygame.Surface((280, 280))
    surface.fill(GROUND)
    return surface


def drawn(look, rects=None, seconds=1.0, used=None):
    surface = bare()
    (used or Scenery(TABLE)).draw(surface, look, rects or AREAS[look], (20, 20), 10, seconds)
    return surface


@pytest.mark.parametrize("look", AREAS)
def test_it_moves_with_time_and_with_nothing_else(look):
    used = Scenery(TABLE)
    drawn(look, ((3, 3, 20, 20),), 9, used)
    assert difference(drawn(look), drawn(look, used=used)).max() == 0
    assert difference(drawn(look), drawn(look, seconds=2.5)).max() > 0


@pytest.mark.parametrize("look", AREAS)
def test_it_stays_on_the_table_and_within_the_clip(look):
    surface, clip = bare(), pygame.Rect(0, 0, 140, 280)
    surface.set_clip(clip)
    Scenery(TABLE).draw(surface, look, ((-5, -5, 30, 30),), (20, 20), 10, 1)
    assert surface.get_clip() == clip
    change = difference(surface, bare())
    assert change.max() > 10
    change[20:140, 20:260] = 0
    assert change.max() == 0


@pytest.mark.parametrize("look", ["ash", "forest"])
def test_the_edge_is_where_the_rules_put_it(look):
    covered = (difference(drawn(look), bare())[:, 20:260] > 8).mean(axis=1)
    assert covered[20:101].min() > 0.85
    assert covered[105:].max() < 0.15


@pytest.mark.parametrize("look", ["ash", "fog"])
def test_rectangles_that_overlap_are_no_thicker(look):
    overlapping, apart = ((0, 0, 8, 24), (0, 0, 24, 8)), ((0, 0, 8, 24), (8, 0, 24, 8))
    assert difference(drawn(look, overlapping), drawn(look, apart)).max() == 0


def test_a_wall_shows_through_the_ash():
    change = difference(drawn("ash"), bare())
    assert change[35:55, 125:145].mean() < change[35:55, 60:80].mean() / 2


def test_the_rim_surrounds_the_table_and_marks_each_inch():
    surface = bare()
    draw_rim(surface, TABLE, (20, 20), 10, 20)
    assert difference(surface, bare())[20:260, 20:260].max() == 0
    marks = [x for x in range(20, 260) if pixels(surface)[x, 19, 0] > 150]
    assert marks == list(range(30, 260, 10))


@pytest.mark.parametrize("look", ["ash", "fog"])
def test_zoomed_right_in_it_looks_the_same_from_a_smaller_tile(look, monkeypatch):
    def zoomed():
        surface = bare()
        Scenery(TABLE).draw(surface, look, ((0, 0, 24, 24),), (-600, -400), 40, 3)
        return surface

    whole = zoomed()
    monkeypatch.setattr(scenery, "_LARGEST_TILE", 400)
    assert difference(whole, zoomed()).mean() < 4 < difference(whole, bare()).mean()
