"""Positions with one right answer, put to `normal` and to `hard`."""

from functools import partial

import pytest

from game.ai import decide
from game.engine.referee import no_dice
from game.scenarios.bloody_fog.cards import CARDS
from game.scenarios.bloody_fog.marker import MARKER_POINTS
from game.scenarios.bloody_fog.victory import quarters_held
from game.table.terrain import Kind
from tests.rules.playing import check_random_game
from tests.rules.trench.games import (
    FAR,
    HIT,
    OUT,
    block,
    fog,
    game,
    hurt,
    man,
    shoot,
    soldier,
)


def played_by(player, now, face=4):
    """After Blue has used every model, with all dice showing one face. Orange has already activated."""
    for model in now.state.models.values():
        model.activated = model.activated or model.side == 1
    while now.prompt:
        order = decide(now.seen_by(now.prompt.side), player, 0).order
        now = now.after(order, lambda dice: (face,) * dice.count)
    return now


@pytest.mark.parametrize("player", ["normal", "hard"])
def test_it_aims_a_blast_at_the_ground_between_two_enemies(player):
    orange = [man((16, 26), "rifle"), man((20, 26), "rifle")]
    now = game([man((18, 20), "frag grenades")], orange, turn=3)
    order, reason = decide(now.seen_by(0), player, 0)
    while order.verb == "move":
        now = now.after(order, no_dice)
        order = decide(now.seen_by(0), player, 0).order
    assert (order.verb, order.target, order.route) == ("shoot", "", ((18, 26),))
    assert "the ground" in reason


@pytest.fixture(params=["normal", "hard"])
def played(request):
    return partial(played_by, request.param)


def officer(at=(33, 3)):
    return man(at, "Officer", activated=True)


@pytest.mark.parametrize("turn", [2, 5])
def test_it_stays_on_the_marker(played, turn):
    now = game([man((18, 16.5), "rifle", "bayonet"), officer()], [man((18, 30), "rifle")], turn=turn)
    assert MARKER_POINTS.present(fog(played(now, 2)), 0) == 1


def test_it_takes_the_marker_round_a_wall(played):
    now = game([man((18, 9), "rifle"), officer()], [FAR], block(16, 11, 20, 11.5), turn=3)
    assert MARKER_POINTS.present(fog(played(now)), 0) == 1


def test_it_brings_on_its_reserves(played):
    now = played(
        game(
            [man("A", "rifle"), man("B", "machine gun"), man("", "Scout")], [man((18, 18), "rifle")], turn=2
        ),
        1,
    )
    assert all(model.on_table for model in now.state.roster(0))


def test_a_heavy_gun_fires_as_it_enters(played):
    now = played(game([man("A", "machine gun"), officer()], [(14, 18)], turn=2), 5)
    assert hurt(now) == OUT


def test_hard_dashes_first_to_charge_an_enemy_that_is_beyond_a_charge():
    now = game([man((18, 3), "Raider", "sword"), officer()], [man((18, 18), "rifle")], turn=5)
    assert hurt(played_by("hard", now, 5)) == OUT
    assert hurt(played_by("normal", now, 5)) == ("up", 0)


def test_it_keeps_out_of_wire(played):
    now = game([man((18, 9), "rifle"), officer()], [FAR], block(15, 11, 21, 12, Kind.DANGEROUS), turn=2)
    assert hurt(played(now, 1), "b1") == ("up", 0)


def test_it_does_not_throw_a_grenade_that_would_do_its_own_side_more_harm(played):
    friends = [man((9, 17), "Officer", activated=True), man((11, 17), "sniper rifle", activated=True)]
    now = played(game([man((10, 9), "frag grenades"), *friends], [man((10, 15.5), "Gunner", "shield")]), 5)
    assert hurt(now, "b3") == ("up", 0)


def test_it_spends_blood_to_kill_and_to_spoil_a_shot():
    now = game([man((10, 10), "rifle")], [man((10, 15), "sniper rifle", down=True, blood=3)])
    asked = now.after(shoot("rifle"), lambda dice: HIT)
    assert decide(asked.seen_by(0), "normal", 0).order.option != "0"
    now = game(
        [man((10, 10), "rifle", blood=1)], [man((10, 15), "Marksman", "sniper rifle", blood=5)], turn=5
    )
    asked = now.after(shoot("rifle"), lambda dice: HIT)
    assert decide(asked.seen_by(1), "normal", 0).order.option == "1"


def test_it_takes_the_third_quarter_in_the_last_turn(played):
    blue = [(11, 16), man((5, 5), activated=True), officer()]
    assert quarters_held(fog(played(game(blue, [man((18, 18), "Officer")], turn=5), 1)), 0) == 3


def test_it_plays_for_long_walk_only_if_that_is_its_card(played):
    def in_zone(card):
        now = played(game([(3, 25), officer()], [(3, 3)], turn=5, cards=(card, "close-work")), 1)
        return soldier(now, "b1").base.at[1] >= 30.5

    assert in_zone("long-walk") and not in_zone("close-work")


def test_it_hunts_the_models_on_its_short_list(played):
    orange = [
        man((7, 15), "club"),
        man((13, 15), "sword"),
        man("A", "vest"),
        man("A", "vest"),
        *[man("A")] * 5,
    ]
    for order in (orange, [orange[1], orange[0], *orange[2:]]):
        now = game([man((10, 8), "rifle"), officer()], order, turn=5, cards=("short-list", "close-work"))
        assert CARDS.points(fog(played(now, 5)), 0) == 1


def test_it_brings_its_leader_forward_for_front_rank(played):
    now = game([man((18, 5.5), "Officer")], [FAR], turn=5, cards=("front-rank", "close-work"))
    assert soldier(played(now, 1), "b1").base.at[1] > 10.8


def test_a_game_between_computer_players_keeps_every_invariant():
    assert check_random_game("bloody-fog", 4, ("normal", "easy"), thorough=0.05).now.outcome
