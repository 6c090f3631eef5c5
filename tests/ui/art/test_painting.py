import errno
import gc
import os
import threading
from pathlib import Path

import pygame
import pytest
from msgspec.structs import replace

from game.table.terrain import Kind, Piece, Table
from game.tiled.art import Art, Cutout, Image, Stamp
from game.ui.art import painting, store
from game.ui.art.map_art import draw_map_art
from game.ui.art.painting import Painting, thumbnail
from game.ui.art.sprites import SurfaceCache
from tests.ui.art.pixels import box, difference, pixels

TABLE = Table(12, 8, (Piece(1, Kind.WALL, box(2, 2, 5, 5), 3),))


def finished(table=TABLE, art=None):
    picture = Painting(table, art)
    picture.finish()
    return picture


def cached(home):
    return list((home / "cache" / "paintings").iterdir())


def test_a_coarse_picture_comes_at_once_and_a_finer_one_later():
    picture = Painting(TABLE)
    coarse = picture.pixels_per_inch
    assert not picture.refining
    picture.refine()
    assert picture.refining
    picture.finish()
    assert picture.pixels_per_inch > coarse
    assert picture.surface.size == (12 * picture.pixels_per_inch, 8 * picture.pixels_per_inch)
    assert not picture.refining
    assert not picture.poll()


def test_the_fine_picture_is_there_at_once_the_next_time():
    first = finished()
    again = Painting(TABLE)
    again.refine()
    assert not again.refining
    assert difference(first.surface, again.surface).max() == 0


def test_a_changed_table_is_painted_afresh():
    moved = replace(TABLE, pieces=(replace(TABLE.pieces[0], outline=box(7, 2, 10, 5)),))
    assert difference(finished().surface, finished(moved).surface).max() > 50


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:-2],
        lambda data: data[:900] + bytes([data[900] ^ 1]) + data[901:],
        lambda data: data + data,
        lambda data: b"not a picture",
    ],
)
def test_a_damaged_cache_file_never_changes_the_picture(home, damage):
    first = finished()
    (path,) = cached(home)
    path.write_bytes(damage(path.read_bytes()))
    assert difference(first.surface, finished().surface).max() == 0
    assert Painting(TABLE).pixels_per_inch == first.pixels_per_inch


@pytest.mark.parametrize("obstacle", ["read-only", "a file"])
def test_a_cache_folder_that_cannot_be_written_costs_nothing_but_time(home, monkeypatch, obstacle):
    def refuse(*_, **__):
        raise PermissionError(errno.EACCES, "Permission denied")

    if obstacle == "a file":
        (home / "cache").write_text("in the way")
    else:
        (home / "cache").mkdir(mode=0o500)
        if os.access(home / "cache", os.W_OK):  # Root ignores the mode.
            monkeypatch.setattr(Path, "mkdir", refuse)
    assert finished().pixels_per_inch > Painting(TABLE).pixels_per_inch
    assert thumbnail(replace(TABLE, name=obstacle), 60).size == (60, 40)


def test_the_cache_folder_drops_its_oldest_pictures(home, monkeypatch):
    finished()
    (oldest,) = cached(home)
    os.utime(oldest, (0, 0))
    monkeypatch.setattr(store, "MOST_BYTES", int(oldest.stat().st_size * 2.5))
    for name in "ab":
        finished(replace(TABLE, name=name))
    assert len(cached(home)) == 2
    assert not oldest.exists()


def test_a_painting_that_is_dropped_stops_and_caches_nothing(home, monkeypatch):
    monkeypatch.setattr(painting, "FINE_PIXELS", 6_000_000)
    before = set(threading.enumerate())
    picture = Painting(TABLE)
    picture.refine()
    (worker,) = set(threading.enumerate()) - before
    del picture
    gc.collect()
    worker.join()
    assert not (home / "cache").exists()


def test_a_maps_own_art_keeps_its_colour_and_replaces_the_painted_piece(tmp_path):
    image = pygame.Surface((4, 4))
    image.fill((200, 40, 120))
    pygame.image.save(image, tmp_path / "wall.png")
    stamp = Stamp(Cutout(Image(str(tmp_path / "wall.png"), (4, 4)), (0, 0, 4, 4)), (3.5, 3.5), (3, 3))
    art = Art((12, 8), (stamp,), frozenset({1}), "pink")
    picture = finished(art=art)
    own = draw_map_art(art, picture.pixels_per_inch)
    inside = slice(round(2.3 * picture.pixels_per_inch), round(4.7 * picture.pixels_per_inch))
    assert pixels(own)[inside, inside, 0].min() > 190
    assert difference(picture.surface, own)[inside, inside].max() <= 2


def test_a_shelf_keeps_only_what_was_used_last():
    shelf, made = SurfaceCache(250), []
    for key in "abacab":
        shelf.get(key, lambda key=key: made.append(key) or pygame.Surface((10, 10)))
    assert made == list("abcb")
