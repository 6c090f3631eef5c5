"""Two honest machines, whatever happens to the link between them."""

import base64
from collections import Counter

import msgspec
import PIL.Image
import pytest
from msgspec.structs import replace

from game.ai.random_player import random_order
from game.engine.dice import Total
from game.engine.orders import Order, Refused
from game.engine.warband import PICTURE
from game.errors import UserError
from game.missions.scenario import mission_definition
from game.network.journal import Journal, last_journal
from game.network.lobby import proposal_of
from game.network.messages import VERSION, Hello
from game.network.seal import Seal, digest
from game.network.seat import RemoteSeat
from game.rules.registry import system_of
from game.scenarios import SCENARIOS
from game.session.branches import positions
from game.session.dice_cup import DiceCup
from game.session.replay import Replay
from game.session.view import SeatView
from game.storage.pictures import keep_picture, kept_picture
from game.storage.saves.save_files import load_save, write_save
from game.storage.typed.games import find_game, read_game
from game.storage.typed.missions import open_mission
from game.storage.typed.warbands import ready_made
from game.ui.screens.parts.game.draft import GameDraft
from tests.network.wire import Pair
from tests.storage.games import small_game


def small(scenario):
    return small_game(scenario).record.setup


def proposed(mission, rules=""):
    draft = GameDraft(
        mission_definition(open_mission(mission), rules and system_of(read_game(find_game(rules)))).info
    )
    return proposal_of(draft.setup(), draft.warbands)


def orders_in(pair, side=0):
    return [entry.order for entry in pair.matches[side].session.record.history if entry.side is not None]


@pytest.mark.parametrize(
    "proposal",
    [
        lambda: small("ashfall"),
        lambda: small("horn"),
        lambda: small("bloody-fog"),
        lambda: proposed("sworn-in-secret", "lantern-duel"),
    ],
    ids=["ashfall", "horn", "bloody-fog", "secret cards under a rule file"],
)
def test_through_cuts_and_crashes_both_end_with_one_record_that_has_every_order_and_replays(
    proposal, tmp_path
):
    pair, given = Pair(proposal()).begin(), []
    crashes = {5: 0, 12: 1}
    while (side := pair.due) is not None:
        given.append(order := pair.an_order())
        pair.matches[side].order(order)
        for _ in range(pair.rng.randrange(3)):
            pair.poll(pair.rng.randrange(2))
        if len(given) in crashes:
            pair.crash(crashes[len(given)])
        elif pair.rng.random() < 0.3:
            pair.wire.cut(losing=True)
        pair.pump() if pair.wire.up else pair.mend()
    assert pair.agrees() and orders_in(pair) == given and all(each.settled for each in pair.exchanges)
    write_save(tmp_path / "game.json", pair.matches[1].session.record)
    record = load_save(tmp_path / "game.json")
    assert [index for index, _ in positions(record)] == list(range(len(record.history)))
    pair.exchanges[0].close()
    assert not list((pair.homes[0] / "matches").iterdir())


def test_an_order_given_while_the_link_is_down_waits_for_its_dice():
    pair = Pair(small("ashfall")).begin()
    order, side = pair.to_a_roll(), pair.due
    seat, steps = RemoteSeat(pair.exchanges[side]), len(orders_in(pair))
    pair.wire.cut()
    seat.give(order)
    assert seat.waiting and not seat.human_decides and len(orders_in(pair, side)) == steps
    with pytest.raises(Refused):
        seat.give(order)
    pair.mend()
    assert not seat.waiting and orders_in(pair, 0) == orders_in(pair, 1) and orders_in(pair)[steps] == order


def test_a_question_to_an_absent_player_waits_and_is_still_open_after_both_restart():
    pair = Pair(small("bloody-fog"), seed=1).begin()
    question = pair.play(until=lambda: pair.matches[0].session.now.question).matches[0].session.now.question
    for side in (0, 1):
        pair.crash(side)
    pair.mend()
    assert question and [match.session.now.question for match in pair.matches] == [question, question]
    assert pair.play().agrees()


@pytest.mark.parametrize("quitter", ["the roller", "the opponent"])
def test_whoever_quits_on_seeing_a_roll_and_puts_back_an_older_log_meets_it_again(quitter):
    pair = Pair(small("ashfall")).begin()
    order, side = pair.to_a_roll(), pair.due
    cheat = side if quitter == "the roller" else 1 - side
    older = pair.journal(cheat)
    pair.matches[side].order(order)
    pair.pump()
    seen = msgspec.json.encode(pair.matches[cheat].session.record.history)
    pair.crash(cheat, older)
    pair.mend()
    assert msgspec.json.encode(pair.matches[cheat].session.record.history) == seen


def test_another_order_from_an_older_log_is_refused():
    pair = Pair(small("ashfall")).begin()
    order, side = pair.to_a_roll(), pair.due
    older = pair.journal(side)
    pair.matches[side].order(order)
    pair.pump()
    kept = list(pair.matches[1 - side].entries)
    pair.crash(side, older)
    while (other := random_order(pair.matches[side].session.view, pair.rng)) == order:
        pass
    pair.matches[side].order(other)
    pair.mend()
    assert "differs" in pair.peers[1 - side].fault and pair.matches[1 - side].entries == kept


def test_the_dice_are_fair_and_hang_on_both_sides_links():
    def rolls(blue, orange):
        links = zip(Seal(blue).chain[1:3001], Seal(orange).chain[1:3001], strict=True)
        return [DiceCup(int.from_bytes(digest(*both)[:6]), 0).throw(Total(1))[0] for both in links]

    assert all(430 < count < 570 for count in Counter(rolls(b"a", b"b")).values())
    histories = set()
    for seeds in ((b"a", b"b"), (b"c", b"b"), (b"a", b"c")):
        pair = Pair(small("ashfall"))
        for lobby, seed in zip(pair.lobbies, seeds, strict=True):
            lobby._seed = seed
        histories.add(pair.begin().matches[0].session.record.seed)
    assert len(histories) == 3


def test_until_the_end_nothing_on_one_machine_or_the_wire_depends_on_the_others_card():
    pair = Pair(small("bloody-fog"), seed=2).begin()
    pair.play(until=lambda: pair.matches[0].session.now.picture.clock.round == 2)
    seal = pair.matches[1]._seal
    held = b"".join((*pair.wire.tapped[1], pair.journal(0), *pair.matches[0].entries))
    held += msgspec.json.encode(pair.matches[0].session.record)
    for private in (seal.salt, seal._seed, seal.chain[pair.matches[1]._rolled + 1]):
        assert not any(form in held for form in (private, private.hex().encode(), base64.b64encode(private)))
    seats = [RemoteSeat(exchange) for exchange in pair.exchanges]
    own = [seat.secret(seat.side).title for seat in seats]
    assert [seat.secret(1 - seat.side) for seat in seats] == [None, None]
    pair.play()
    assert [[seat.secret(side).title for side in (0, 1)] for seat in seats] == [own, own]


@pytest.mark.parametrize("turn_passes", [False, True])
def test_undo_takes_back_ones_own_order_on_both_machines_until_dice_or_the_opponent_follow(turn_passes):
    pair = Pair(small("bloody-fog")).begin()
    seats = [RemoteSeat(exchange) for exchange in pair.exchanges]
    while True:
        side, before = pair.due, orders_in(pair)
        seats[side].give(pair.an_order())
        pair.pump()
        if seats[side].can_undo and (pair.due != side) == turn_passes:
            break
    assert not seats[1 - side].can_undo
    seats[side].undo()
    pair.pump()
    assert orders_in(pair, 0) == orders_in(pair, 1) == before and pair.due == side
    order, side = pair.to_a_roll(), pair.due
    seats[side].give(order)
    pair.pump()
    assert not any(seat.can_undo for seat in seats) and pair.play().agrees()


def test_an_undo_that_crosses_the_opponents_order_lapses():
    pair = Pair(small("loot-the-dead")).begin()
    pair.play(until=lambda: pair.matches[0].can_undo(1 - pair.due))
    side = pair.due
    seat, order, before = RemoteSeat(pair.exchanges[1 - side]), pair.an_order(), orders_in(pair)
    seat.undo()
    pair.matches[side].order(order)
    pair.pump()
    assert orders_in(pair, 0) == orders_in(pair, 1) == [*before, order] and not seat.waiting


@pytest.mark.parametrize("in_turn", [True, False])
def test_a_concession_made_while_apart_ends_the_game_when_both_are_back(in_turn):
    pair = Pair(small("bloody-fog")).begin()
    pair.play(until=lambda: pair.matches[0].session.now.picture.clock.round)
    side = pair.due if in_turn else 1 - pair.due
    pair.wire.cut()
    RemoteSeat(pair.exchanges[side]).concede(side)
    pair.mend()
    assert pair.agrees() and pair.matches[0].session.record.outcome.winner == 1 - side


def test_the_computer_takes_an_absent_players_seat_in_a_copy_and_the_match_is_untouched():
    pair = Pair(small("bloody-fog")).begin()
    pair.play(until=lambda: pair.matches[0].session.now.picture.clock.round)
    seat, log = RemoteSeat(pair.exchanges[0]), pair.journal(0)
    copy = seat.copy()
    assert copy.players == ("human", "normal") and copy.secret(0) == seat.secret(0)
    copy.concede(1)
    assert not copy.replay().match and pair.journal(0) == log and not seat.now.outcome


def test_a_match_is_autosaved_once_however_often_it_is_taken_up(home):
    pair = Pair(small("ashfall")).begin()
    for _ in range(2):
        (seat := RemoteSeat(pair.exchanges[0])).open(lambda: None)
        SeatView.close(seat)
        pair.matches[pair.due].order(pair.an_order())
        pair.pump()
    assert len({path.name.rpartition("-")[0] for path in (home / "autosaves").iterdir()}) == 1
    assert Replay.last_played().match == pair.matches[0].terms.id


def test_a_second_window_is_refused_and_a_line_cut_short_is_dropped():
    pair = Pair(small("ashfall")).begin()
    with pytest.raises(UserError, match="open in another window"):
        Journal(last_journal())
    entries = list(pair.matches[0].entries)
    pair.crash(0, pair.journal(0) + b"aGFsZiBhIGxp")
    pair.mend()
    assert pair.matches[0].entries == entries and pair.play().agrees()


def test_other_wording_as_in_another_locale_does_not_put_the_machines_out_of_step(monkeypatch):
    pair = Pair(small("ashfall")).begin()
    monkeypatch.setattr("game.skirmish.battle.Battle.name", lambda battle, id: f"modèle {pair.rng.random()}")
    pair.play()
    assert orders_in(pair, 0) == orders_in(pair, 1) and not any(each.fault for each in pair.peers)


@pytest.mark.parametrize(
    ("theirs", "who"), [(VERSION + 1, "You must"), (VERSION - 1, "The other player must")]
)
def test_a_mismatch_of_versions_says_who_must_update(theirs, who):
    pair = Pair()
    pair.wire.forge(0, Hello(theirs))
    pair.poll(0)
    assert pair.peers[0].fault.startswith(f"{who} update")


def test_each_gets_the_others_pictures_and_the_guest_fields_its_own_warband():
    def pictured(band, colour):
        name = keep_picture(PIL.Image.new("RGB", (32, 32), colour))
        return replace(band, models=({**band.models[0], PICTURE: name}, *band.models[1:]))

    setup = small("ashfall")
    pair = Pair(replace(setup, warbands=(pictured(setup.warbands[0], "red"), setup.warbands[1])))
    pair.lobbies[0].agree(True)
    own = list(ready_made(SCENARIOS["ashfall"].info.system).values())[-1]
    with pair.at(1):
        pair.lobbies[1].bring(pictured(own, "green"))
    pair.pump()
    assert not pair.lobbies[0].ours
    for side, match in enumerate(pair.begin().matches):
        with pair.at(side):
            files = [kept_picture(band.models[0][PICTURE]) for band in match.terms.setup.warbands]
        assert [PIL.Image.open(file).getpixel((9, 9))[0] > 200 for file in files] == [True, False]
        assert match.terms.setup.warbands[1].name == own.name


def test_an_illegal_order_of_ones_own_is_refused_and_never_sent():
    pair = Pair(small("ashfall")).begin()
    entries = list(pair.matches[pair.due].entries)
    with pytest.raises(Refused):
        pair.matches[pair.due].order(Order("fly"))
    assert pair.matches[pair.due].entries == entries


def test_a_concession_made_while_apart_and_the_chat_outlast_a_restart():
    pair = Pair(small("ashfall")).begin()
    side = 1 - pair.due
    pair.peers[pair.due].say("Back in a minute")
    pair.pump()
    pair.wire.cut()
    pair.exchanges[side].wish("concede")
    pair.crash(side)
    pair.mend()
    assert pair.matches[0].session.record.outcome.winner == 1 - side and pair.agrees()
    assert [line.text for line in pair.peers[side].lines] == ["Back in a minute"]
