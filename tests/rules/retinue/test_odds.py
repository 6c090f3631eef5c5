"""The quick odds, which lump an attack into one roll, against the rules run over every throw."""

import random
from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from game.engine.odds import branches, outcomes, tally
from game.rules.retinue.harm import roll_damage
from game.rules.retinue.rolls import NEVER, DefenseDice, Guard, StrikeDice, StrikePool, chances, damage_odds
from tests.rules.retinue.games import FAR, forecast, game, man, order

A, B, C = (10, 10), (11.5, 10), (16, 10)
SMALL = {"changes": ("-1 Mt", "-1 Mt", "-1 Sk", "-1 Sk")}
"""One die of each colour, which keeps full enumeration short."""


@pytest.mark.parametrize("dice", [StrikeDice(4, 4, 5, True), DefenseDice(4, (4, 6, 5, 5), True)])
def test_a_pools_ways_are_those_of_every_throw(dice):
    counted = Counter(map(dice.read, product(range(1, 7), repeat=dice.count)))
    assert chances(dice) == {value: Fraction(n, 6**dice.count) for value, n in counted.items()}


@pytest.mark.parametrize("seed", range(8))
def test_damage_odds_match_the_rule_run_over_every_throw(seed):
    rng = random.Random(seed)
    strike = StrikePool(rng.randint(0, 4), rng.randint(1, 3), rng.randint(2, 6), rng.choice((5, 6, NEVER)))
    needs = [tuple(rng.randint(3, 6) for _ in range(rng.randint(0, 4))) for _ in range(2)]
    guard = Guard(*needs, *(rng.random() < 0.7 for _ in range(3)))
    now = game([man(A)], [man(B)])

    def rule(referee):
        battle = now.scenario.rules.battle(now.state).trial(referee)
        return roll_damage(battle, "", 0, strike, now.state.models["o1"], guard).damage

    assert tally(branches(rule), int) == {
        n: odds for n, odds in enumerate(damage_odds(strike, guard)) if odds
    }


@pytest.mark.parametrize(
    ("verb", "blue", "orange"),
    [
        ("melee", [man(A, "Sword", **SMALL)], [man(B, "Hand Axe", "Buckler", wounds=2, **SMALL)]),
        ("melee", [man(A, "Mace", **SMALL)], [man(B, "Sword", wounds=1, **SMALL)]),
        ("mercy", [man(A, **SMALL)], [man(B, status="Downed", **SMALL), man(FAR)]),
        ("shoot", [man(A, "Sling", **SMALL), man((13, 10), wounds=2, **SMALL)], [man(C, **SMALL)]),
        (
            "shoot",
            [man(A, "Sling", **SMALL)],
            [man(C, **SMALL), man((16, 11.5), **SMALL), man((16, 8.5), **SMALL)],
        ),
        ("cast", [man(A, spells=("Lacerate",), **SMALL)], [man(C, feats=("Warded",), **SMALL)]),
    ],
)
def test_every_figures_fate_is_as_likely_either_way(verb, blue, orange):
    now = game(blue, orange)
    given = order(now, verb, target="o1")
    full, quick = (
        list(outcomes(now.scenario.rules, now.state, given)),
        list(now.scenario.rules.battle(now.state).results(given)),
    )
    for id in now.state.models:

        def fate(state, id=id):
            return state.models[id].status, state.models[id].wounds

        assert tally(iter(quick), fate) == tally(iter(full), fate)
    unhurt = sum(each.odds for each in full if each.result.models["o1"] == now.state.models["o1"])
    last = forecast(now, given).chances[-1]
    assert (last.label, last.odds) == ("no effect", unhurt)
