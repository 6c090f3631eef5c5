"""After any edit, painting only what changed gives the picture of the whole."""

import random

import pytest
import shapely
from msgspec.structs import replace

from game.table.layout import editing
from game.table.terrain import Kind, Piece, Table
from game.tiled.art import OUTLINED, Art
from game.ui.art import painting
from game.ui.art.live_painting import LivePainting
from game.ui.art.painter.looks import LOOKS
from tests.ui.art.pixels import box, difference

HOUSE = Piece(1, Kind.BUILDING, box(2, 2, 20, 16), 3)


@pytest.fixture(autouse=True)
def finer(rough_paintings, monkeypatch):
    monkeypatch.setattr(painting, "FINE_PIXELS", 100_000)


def assert_follows(tables):
    def art(table):
        return Art((table.width, table.height))

    live = LivePainting(tables[0], art(tables[0]))
    live.finish()
    for step, table in enumerate(tables[1:]):
        live.show(table, art(table))
        live.finish()
        whole = LivePainting(table, art(table))
        whole.finish()
        assert difference(live.surface, whole.surface).max() < 8, step


def test_a_door_gives_its_house_all_its_walls_and_takes_them_away():
    ruin = Table(24, 24, (HOUSE,))
    assert_follows([ruin, replace(ruin, pieces=(HOUSE, Piece(2, Kind.DOOR, box(3, 1.8, 5, 2.2), 0))), ruin])


def test_a_new_name_or_a_new_order_is_painted_too():
    table = Table(24, 24, (HOUSE, Piece(2, Kind.BUILDING, box(9, 9, 22, 22), 3, look="timber")))
    assert_follows(
        [table, replace(table, name="Mill"), replace(table, name="Mill", pieces=table.pieces[::-1])]
    )


def edited(table, chance):
    x, y = chance.uniform(0, 16), chance.uniform(0, 16)
    kind, old = chance.choice(list(Kind)), chance.choice(table.pieces or [HOUSE])
    look = chance.choice([*LOOKS.get(kind, ()), "", OUTLINED])
    area = shapely.box(x, y, x + chance.uniform(1, 14), y + chance.uniform(1, 14))
    if kind in (Kind.DOOR, Kind.LADDER):
        area = editing.fitting_at(table, kind, old.outline[0]) or area
    new = editing.renumbered(
        table, [editing.outlined(Piece(0, kind, (), kind.default_height, "", look), area)]
    )
    edits = [
        *[editing.swapped(table, [], new)] * 5,
        editing.swapped(table, [old], []),
        editing.swapped(table, [old], editing.carried([old], (x / 4, y / 4), x * 9)),
        editing.swapped(table, [old], [replace(old, height=chance.choice((0.5, 1, 6)))]),
        editing.mirrored(table, chance.choice(("north", "west", "turned"))),
        replace(table, look=chance.choice(("mud", "farm"))),
    ]
    return chance.choice(edits)


@pytest.mark.parametrize("seed", range(8))
def test_any_edit_is_painted_as_the_whole_would_be(seed):
    chance, tables = random.Random(seed), [Table(24, 24, (HOUSE,))]
    for _ in range(10):
        tables.append(edited(tables[-1], chance))
    assert_follows(tables)
