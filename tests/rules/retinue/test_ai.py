"""Positions with one right answer, played at `normal` and at `hard`."""

import math
from functools import partial

import pytest
from msgspec.structs import replace

from game.ai import decide
from game.engine.orders import Order
from game.rules.retinue.state import Turn
from game.session import Session
from game.session.thinker import think
from game.table.terrain import Kind, Table
from tests.rules.playing import at_state, give, lead, play_out, setup_of, survey
from tests.rules.retinue.games import (
    FAR,
    HOUSE,
    block,
    forecast,
    fresh,
    game,
    gone,
    health,
    man,
    play_on,
    stockpiles,
)

HAMLET = tuple(block(x, y, x + 4, y + 4, Kind.BUILDING, id=x * y) for x in (7, 25) for y in (8, 24))


def activation_by(player, now):
    """Blue's next activation, with every die showing a 4. The position after it, and its orders."""
    orders = []
    while not orders or (now.prompt and now.state.activation):
        order, reason = decide(now, player, 0)
        assert reason or now.question
        orders += [order] if now.prompt.side == 0 else []
        now = now.after(order, lambda dice: (min(4, dice.sides),) * dice.count)
    return now, orders


@pytest.fixture(params=["normal", "hard"])
def activation(request):
    return partial(activation_by, request.param)


def test_it_leaves_the_forests_next_strip(activation):
    now = game([man((7, 18))], [man(FAR)], "forest", forest="west", depth=6, round=2)
    after, _ = activation(now)
    fighter = after.state.models["b1"]
    assert fighter.status == "Escaped" or fighter.at[0] >= 12.5


def test_it_does_not_stay_in_the_next_strip_to_loot(activation):
    house = block(7, 15, 12, 21, Kind.BUILDING)
    now = game([man((9, 18))], [man(FAR)], "forest", pieces=[house], forest="west", depth=6, round=2)
    after, orders = activation(now)
    assert orders[0].verb == "loot" and after.state.models["b1"].at[0] >= 12.5


@pytest.mark.parametrize("player", ["normal", "hard"])
def test_it_waits_for_many_hands_in_the_forest(player):
    now = game([man((22, 22)), man((17, 22))], [man((3, 34), activated=True)], "forest", pieces=[HOUSE])
    while (order := decide(now, player, 0).order).verb != "loot":
        now = give(now, order)
    assert ("Many Hands", "+1") in forecast(now, order).modifiers


def test_it_carries_the_horn_off(activation):
    now = game(
        [man((11, 18), "Sword"), man((20, 20))],
        [man((16, 18), wounds=1)],
        "horn",
        unicorn=gone(),
        carrier="b1",
    )
    assert activation(now)[0].outcome.ending == "horn carried off"


def test_it_picks_the_horn_up(activation):
    now = game([man((13, 18), "Sword")], [man((25, 18))], "horn", unicorn=gone(), horn=(18, 18), credit=1)
    assert activation(now)[0].state.horn["horn"].carrier == "b1"


def test_it_goes_for_the_horns_carrier(activation):
    orange = [man((16, 18)), man((10, 24), wounds=1)]
    now = game([man((10, 18), "Battle Axe")], orange, "horn", unicorn=gone(), carrier="o1")
    assert activation(now)[1][-1].target == "o1"


@pytest.mark.parametrize(("y", "wins"), [(26, True), (16, False)])
def test_it_brings_a_second_fighter_to_the_blaze(activation, y, wins):
    blue = [man((18, 31.5), activated=True), man((18, y), "Sword")]
    now = game(blue, [man((24, y), wounds=1), man((2, 34))], "scorched-stores", lit_by=("", "b1"))
    after, _ = activation(now)
    assert bool(after.state.verdict) == wins
    assert math.dist(after.state.models["b2"].at, (18, 33)) < 7


def test_it_guards_its_own_stockpile(activation):
    orange = [
        man((19.5, 3), activated=True),
        man((18, 9), activated=True),
        man((7, 14), wounds=1, activated=True),
    ]
    now = game([man((12, 10), "Battle Axe")], orange, "scorched-stores", lit_by=("o1", ""))
    last = activation(now)[1][-1]
    assert (last.verb, last.target) == ("melee", "o2")


def test_it_banks_a_full_purse_when_losing_and_not_when_winning(activation):
    many = [man((14 + 2.5 * n, 18), "Sword") for n in range(5)]
    losing = game([man((10, 18), "Sword"), man((30, 3), wounds=1, activated=True)], many, purses={"b1": 50})
    assert health(activation(losing)[0], "b1") == "Escaped"
    winning = game([man((5, 18), "Sword"), *many[:3]], [man(FAR)], purses={"b1": 50})
    assert all(order.verb != "escape" for order in activation(winning)[1])


def test_it_walks_round_a_u_shaped_wall(activation):
    cup = [block(13, 14, 23, 15), block(13, 8, 14, 14), block(22, 8, 23, 14)]
    now = game([man((18, 13), "Sword")], [man((18, 22), status="Downed", activated=True)], pieces=cup)
    x, y = activation(now)[0].state.models["b1"].at
    assert abs(x - 18) > 5 and y > 8


def test_it_evens_out_groups_that_a_player_left_uneven():
    played = fresh("forest", [man(None)] * 5, [man(None)] * 6)
    now = give(play_on(at_state(played, played.rules.start())), Order("edge", option="north"))
    for model in ("b2", "b3", "b5"):
        now = give(now, Order("group", model, option="A"))
    for _ in range(4):
        now = give(now, decide(now, "normal", 0).order)
    assert now.prompt.side == 1


def test_it_finishes_off_the_fallen(activation):
    now = game([man((10, 10))], [man((15, 10), status="Stunned"), man(FAR)])
    assert health(activation(now)[0], "o1") == "Out of Action"


def test_hard_brings_down_the_enemy_who_has_yet_to_act():
    orange = [man((14, 18), "War Axe", wounds=1, activated=True), man((22, 18), "War Axe", wounds=1)]
    now = game([man((18, 14), "Crossbow", wounds=1)], orange, activation=Turn("b1", 1))
    assert decide(now, "hard", 0).order.target == "o2"


def test_hard_acts_first_with_the_fighter_who_is_about_to_be_attacked():
    blue = [man((8, 18), "Battle Axe"), man((28, 18), "Battle Axe", wounds=1)]
    orange = [man((8, 19.5), "Sword", activated=True), man((28, 19.5), "Sword", wounds=2)]
    assert decide(game(blue, orange), "hard", 0).order.model == "b2"


def test_it_counts_cover():
    def worth(pieces):
        return lead(
            game([man((18, 10), activated=True), man(FAR)], [man((18, 22), "Crossbow")], pieces=pieces)
        )

    assert worth([block(17.9, 10.7, 18.1, 10.9, Kind.COVER, height=1)]) > worth([]) + 0.5


@pytest.mark.parametrize("players", [("normal", "easy"), ("hard", "normal")])
@pytest.mark.parametrize("scenario", ["loot-the-dead", "forest", "horn", "scorched-stores"])
def test_it_answers_every_prompt_of_a_small_game(scenario, players):
    setup = setup_of(scenario, ("cinder-choir", "greyfen-snares"), Table(36, 36, HAMLET))
    few = tuple(replace(band, models=band.models[:4]) for band in setup.warbands)
    session = Session.start(replace(setup, warbands=few), players, 1)
    assert play_out(session).rounds and session.scenario.rules.faults(session.now.state) == []


def test_hard_keeps_a_routing_retinue_together():
    def survivors(x):
        blue = [man((4, 4), activated=True), man((x, 4), activated=True), gone(), gone(), gone()]
        return game(blue, [man((8, 34), status="Stunned"), man(FAR, status="Downed")], side=1)

    near, apart = survivors(10.9), survivors(11.1)
    assert lead(near) > lead(apart) + 2


def test_it_sees_whether_a_move_would_bring_a_shot():
    def danger(wall):
        now = game([man((18, 10), activated=True)], [man((18, 22), "Crossbow")], pieces=[wall], side=1)
        return survey(now).fight.harm[1, 0]

    assert 0 < 3 * danger(block(4, 15, 32, 16)) < danger(block(17, 15, 19, 16))


def set_up_by(player, scenario):
    session = Session.start(setup_of(scenario), (player, "easy"), 1)
    while not session.now.state.round:
        session.give(*think(session, session.decider))
    return session


def test_hard_deploys_its_long_guns_last():
    history = set_up_by("hard", "loot-the-dead").record.history
    placed = [each.order.model for each in history if each.side == 0 and each.order.verb == "place"]
    assert set(placed[-2:]) == {"b4", "b5"}  # the musket and the longbow


def test_it_keeps_its_stockpile_well_back():
    assert math.dist(stockpiles(set_up_by("normal", "scorched-stores").now)[0], (18, 18)) > 12


def test_ahead_in_the_forest_it_leaves_and_behind_it_stays(activation):
    def leaves(blue_fallen, orange_fallen):
        blue = [man((33, 18), "Sword"), man((30, 30), activated=True), *[gone()] * blue_fallen]
        orange = [man((20, 18), activated=True), man((20, 8), activated=True), *[gone()] * orange_fallen]
        escaped = [gone("Escaped")] * 2
        bands = (blue + escaped, orange) if orange_fallen else (blue, orange + escaped)
        now = game(*bands, "forest", forest="west", depth=6, round=2)
        return health(activation(now)[0], "b1") == "Escaped"

    assert leaves(0, 1) and not leaves(1, 0)
