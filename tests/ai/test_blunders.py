"""Kinds of blunder that the AI once made, each as a position. `tools.blunders` looks for more."""

import pytest

from game.ai import decide
from game.engine.orders import Order
from game.rules.retinue.state import Turn
from game.table.bases import gap
from game.table.terrain import Kind
from tests.missions.table_top import TableTop
from tests.rules.retinue.games import FAR, block, game, gone, man
from tests.rules.trench import games as trench
from tests.rules.trench.test_tactics import played_by
from tools.blunders import BLUNDER, loss_by

IDOL = """roles = ["Hosts", "Guests"]
    rounds = 6
    markers = [{ name = "Idol", at = [[18, 18]] }]
    actions = [{ name = "Lift", marker = "Idol", effect = "pick up" }]
    exits = [{ edge = "own" }]
    scores = [{ per = "marker carried" }]
    endings = [{ when = "marker carried off" }]"""


def carrier_by_the_edge():
    """The carrier has had its turn. A feeble shot would give it the move that it needs."""
    blue = [man((14, 18), "Sling"), man((6, 26), "Battle Axe")]
    orange = [man((5, 18), "Heavy Armor", activated=True), man(FAR, activated=True)]
    return game(blue, orange, "horn", unicorn=gone(), carrier="o1", activation=Turn("b1", 1))


def test_hard_does_not_shoot_a_carrier_whose_reaction_would_carry_it_off():
    assert decide(carrier_by_the_edge(), "hard", 0).order.verb != "shoot"


def test_the_deeper_search_finds_that_blunder_and_no_other():
    now = carrier_by_the_edge()
    assert loss_by(now, Order("shoot", "b1", "o1", option="Sling")).chance > BLUNDER
    assert loss_by(now, decide(now, "hard", 0).order).chance < BLUNDER


@pytest.mark.parametrize("player", ["easy", "normal", "hard"])
def test_a_model_under_the_guns_does_not_leave_the_table_for_nothing(player):
    top = TableTop(IDOL, "retinue")
    [*_, last] = top.put(top.north, *((6 + 3 * n, 2) for n in range(8)))
    top.put(top.south, *((6 + 3 * n, 14) for n in range(8)))
    top.act(last, "Brace")
    assert decide(top.now.seen_by(top.north), player, 0).order.verb != "escape"


@pytest.mark.parametrize("player", ["normal", "hard"])
def test_a_fighter_that_cannot_get_out_of_sight_hides(player):
    guns = [man((x, 30), "Heavy Crossbow") for x in (8, 18, 28)]
    hedge = block(14, 9, 22, 9.3, Kind.COVER, height=1)
    now = game([man((18, 8), "Sword", wounds=1)], guns, pieces=[hedge], activation=Turn("b1", 1))
    assert decide(now, player, 0).order.verb == "hide"


@pytest.mark.parametrize(("weapon", "bunched"), [("grenade launcher", False), ("rifle", True)])
def test_hard_does_not_bunch_up_under_a_blast(weapon, bunched):
    """Its own side holds the centre already, so no stake draws the two together."""
    holders = [trench.man((x, 18), activated=True) for x in (16, 20)]
    blue = [trench.man((8, 13), "Officer", activated=True), trench.man((3, 8), "rifle"), *holders]
    now = played_by("hard", trench.game(blue, [trench.man((4, 35), weapon)], turn=2), face=1)
    assert (gap(*(trench.soldier(now, id).base for id in ("b1", "b2"))) <= 3) == bunched


def test_a_carrier_leaves_though_holding_on_would_score_too():
    top = TableTop(IDOL, "retinue")
    [carrier] = top.put(top.north, (18, 17))
    top.act(carrier, "Lift", top.markers()[0].id)
    top.move(carrier, (18, 15))
    top.ai_plays(top.north, 3)
    assert top.now.outcome.ending == "marker carried off"
