"""One free table on two machines."""

import collections
from unittest import mock

import msgspec
import PIL.Image
import pytest
from msgspec.structs import replace

from game.engine.picture import Figure
from game.free_table.layout import Counter, FreeMarker, FreeModel, LoggedRoll
from game.network.messages import Stands, Throwing
from game.storage.maps import open_map
from game.storage.pictures import keep_picture, kept_picture
from game.storage.saves.layouts import encode_layout
from tests.network.tables import change, two_models
from tests.network.wire import Pair


@pytest.mark.parametrize("link", ["up", "down", "lost on the way"])
def test_changes_that_cross_are_all_kept_once(link):
    pair = Pair()
    host, guest = pair.at_a_table(two_models())
    if link == "down":
        pair.wire.cut()
        pair.pump()

    def play(side, name, **changes):
        def how(layout):
            scored = Counter("VP", (3, 0) if side == 0 else (0, 5))
            layout = layout.changed(replace(layout.models[0], **changes))
            return replace(layout.added([FreeMarker(name=name)]), counters=(scored,))

        return how

    change(host, play(0, "Well", at=(5, 5)))
    change(guest, play(1, "Crate", damage=1))
    if link == "lost on the way":
        pair.poll(1), pair.poll(0), pair.wire.cut(losing=True)
    pair.pump() if link == "up" else pair.mend()
    layout = host.layout
    assert guest.layout == layout
    assert (layout.models[0].at, layout.models[0].damage, layout.counters[0].values) == ((5, 5), 1, (3, 5))
    assert [marker.name for marker in layout.markers] == ["Well", "Crate"]


def test_after_any_run_of_changes_and_cuts_both_have_one_table():
    pair = Pair()
    tables, rng = pair.at_a_table(two_models()), pair.rng
    edits = (
        lambda layout: layout.added([FreeModel(at=(rng.uniform(1, 20), 3))]),
        lambda layout: layout.without({rng.randrange(12)}),
        lambda layout: layout.changed(
            *(replace(each, at=(rng.uniform(1, 20), 9)) for each in layout.models[:1])
        ),
        lambda layout: replace(layout, round=layout.round + 1),
    )
    for _ in range(300):
        change(rng.choice(tables), rng.choice(edits))
        if (roller := rng.choice(tables)).peer.present and rng.random() < 0.2:
            roller.dice.roll(LoggedRoll(1, 20, (1, 1, 1)))
        pair.poll(rng.randrange(2))
        if rng.random() < 0.03:
            pair.wire.cut(losing=True)
            pair.wire.join()
    pair.pump()
    assert tables[0].layout == tables[1].layout and not any(peer.fault for peer in pair.peers)
    host, guest = (collections.Counter(table.dice.rolls) for table in tables)
    assert host == guest and len(host) > 15


def test_a_guests_picture_and_its_new_map_reach_the_host():
    pair = Pair()
    host, guest = pair.at_a_table(two_models())
    with pair.at(1):
        figure = Figure("wanderer", "sword", picture=keep_picture(PIL.Image.new("RGB", (32, 32), "green")))
    change(guest, lambda layout: layout.changed(replace(layout.models[1], figure=figure)))
    change(
        guest, lambda layout: replace(layout, table=open_map("plague-village").table, map="plague-village")
    )
    pair.pump()
    assert host.layout == guest.layout and host.layout.map == "plague-village"
    assert kept_picture(host.layout.models[1].figure.picture).exists()


@pytest.mark.parametrize("layout", [lambda: encode_layout(two_models()), lambda: msgspec.json.encode([1])])
def test_a_change_that_names_its_own_table_or_is_no_layout_is_refused(layout):
    pair = Pair()
    _, guest = pair.at_a_table(two_models())
    before = guest.layout
    pair.wire.forge(1, Stands(layout(), False))
    pair.poll(1)
    assert "was refused" in pair.peers[1].fault and guest.layout == before


def test_dice_hang_on_both_machines_name_the_roller_and_can_be_rolled_again():
    def faces(shares):
        pair = Pair()
        host, guest = pair.at_a_table(two_models())
        with mock.patch("secrets.token_bytes", side_effect=[bytes([each]) * 32 for each in shares]):
            guest.dice.roll(LoggedRoll(1, 20, (1,) * 8))
            pair.pump()
            host.dice.roll(replace(host.dice.rolls[0], again=(6, 7)))
            pair.pump()
        first, second = host.dice.rolls
        assert guest.dice.rolls == (first, second) and (first.side, second.side) == (1, 0)
        assert [face for n, face in enumerate(second.faces) if n not in second.again] == list(first.faces[:6])
        return first.faces

    assert len({faces(shares) for shares in (b"abcd", b"xbcd", b"axcd")}) == 3


def test_a_roll_that_was_seen_cannot_be_dropped_for_another():
    pair = Pair()
    host, guest = pair.at_a_table(two_models())
    for promise in (b"a", b"b"):
        pair.wire.forge(1, Throwing(LoggedRoll(1, 6, (1,), side=0), promise * 32))
    pair.poll(1)
    assert "without showing the last" in pair.peers[1].fault and not guest.dice.rolls + host.dice.rolls


@pytest.mark.parametrize(
    "asked",
    [
        LoggedRoll(1, 6, (6, 6, 1), again=(2,), side=0),
        LoggedRoll(1, 0, (1,), side=0),
        LoggedRoll(1, 6, (1,), side=1),
    ],
)
def test_dice_that_were_never_rolled_or_are_no_dice_are_refused(asked):
    pair = Pair()
    pair.at_a_table(two_models())
    pair.wire.forge(1, Throwing(asked, b"a" * 32))
    pair.poll(1)
    assert "was refused: it rolled" in pair.peers[1].fault


def test_a_roll_from_before_the_guest_came_can_be_rolled_again():
    pair = Pair()
    host, guest = pair.at_a_table(replace(two_models(), rolls=(LoggedRoll(1, 6, (5, 1)),)))
    host.dice.roll(replace(host.dice.rolls[0], again=(1,)))
    pair.pump()
    assert guest.dice.rolls == host.dice.rolls and len(host.dice.rolls) == 2
