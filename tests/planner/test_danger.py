"""Whenever the planner says that an enemy cannot attack a spot, no sequence of its legal orders does."""

import random

import pytest
from msgspec.structs import replace

from game.engine.events import Attacked, Hurt
from game.engine.sides import ORANGE
from game.planner.threats import threats
from game.skirmish.rules import battle_of
from game.table.bases import Base, near
from game.table.sight.threat import tries_to_hit
from game.table.terrain import Kind
from tests.planner.orders import every_order
from tests.rules.ashfall import games as ashfall
from tests.rules.ashfall.games import block
from tests.rules.retinue import games as retinue
from tests.rules.trench import games as trench

FOE = (18, 3)


def terrain(rng):
    """A wall, a hedge and a bog, in the rows that no model starts in."""
    kinds = (Kind.WALL, 7.5), (Kind.COVER, 5), (Kind.DIFFICULT, 12.5)
    places = [(rng.uniform(8, 18), y, kind) for kind, y in kinds]
    return [replace(block(x, y, x + 6, y + 0.5, kind), id=n) for n, (x, y, kind) in enumerate(places)]


def under_ashfall(at, pieces):
    return ashfall.game([(2, (at[0] * 0.6, at[1] * 0.65))], [(2, FOE)], pieces=pieces, side=ORANGE)


def under_retinue(*gear, **details):
    foe = retinue.man(FOE, *gear, **details)
    return lambda at, pieces: retinue.game([retinue.man(at)], [foe], pieces=pieces, side=ORANGE)


def under_trench(*kit, where=FOE):
    def position(at, pieces):
        blue = [trench.man(at), trench.man((at[0] - 1.6, at[1]), activated=True)]
        return trench.game(blue, [trench.man(where, *kit)], *pieces, turn=2, side=ORANGE)

    return position


CASES = {
    "a shot in Ashfall": (under_ashfall, "shoot"),
    "a blow": (under_retinue("Spear"), "melee"),
    "a throw": (under_retinue("Throwing Stars"), "shoot"),
    "a spell": (under_retinue(spells=("Lacerate",)), "cast"),
    "a Dash and a Charge": (under_trench("club"), "fight"),
    "a Dash and a shot": (under_trench("pistol"), "shoot"),
    "a blast": (under_trench("frag grenades"), "shoot"),
    "from reserve": (under_trench("club", where="A"), "fight"),
}


def is_threatened(now):
    board, base = now.scenario.board, now.state.models["b1"].base
    return any(any(tries_to_hit(board, each, base)) for each in threats(battle_of(now), "o1", "b1"))


def attacks(now, order, rng):
    """Whether the order is aimed at the model, or its blast takes it in."""
    base = now.state.models["b1"].base
    events = now.after(
        order, lambda dice: tuple(rng.randint(1, dice.sides) for _ in range(dice.count))
    ).events
    return any(
        near(Base(each.at, 0, base.z), base, each.radius)
        if isinstance(each, Attacked)
        else each.model == "b1"
        for each in events
        if isinstance(each, Attacked | Hurt)
    )


def verbs_that_attack(now, rng):
    at = now.state.models["b1"].at
    found = every_order(now, "o1", [at], rng)
    return (order.verb for then, order in found if attacks(then, order, rng))


@pytest.mark.parametrize("case", CASES)
def test_no_orders_attack_a_spot_that_is_called_safe(case):
    """It tries the first safe spot along a line from the enemy, where a threat that fell short would show."""
    (position, verb), rng, met, safe = CASES[case], random.Random(1), False, 0
    for x in (24, *(rng.uniform(3, 24) for _ in range(4))):
        pieces, last = terrain(rng), None
        for y in (9.2, 10.5, 11.4, *range(14, 35)):
            try:
                now = position((x, y), pieces)
            except AssertionError:
                continue
            if not is_threatened(now):
                assert next(verbs_that_attack(now, rng), None) is None, (x, y)
                safe += 1
                break
            last = last or now
        met = met or bool(last and verb in verbs_that_attack(last, rng))
    assert safe and met
