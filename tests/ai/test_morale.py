"""`hard`'s chance that a Trench warband flees, against sums done by hand."""

import pytest

from game.ai.strategies import strategy_for
from tests.rules.trench.games import OUT, game, man

LED, UNLED = 7 / 36, 15 / 36
"""The chances of failing a morale check."""


def chance_to_flee(officer, turn, shaken):
    """Of a warband that must check. The enemy has activated, and is too many to flee."""
    blue = [officer, man((4, 4)), man(OUT), man(OUT), man(OUT)]
    orange = [man((16 + 2 * n, 34), activated=True) for n in range(9)]
    now = game(blue, orange, turn=turn, shaken=(shaken, False))
    return -strategy_for(now.scenario).leads(now.scenario.rules.battle(now.state), 0)["rout"]


@pytest.mark.parametrize(
    ("officer", "turn", "shaken", "chance"),
    [
        (man((8, 4), "Officer"), 5, True, LED),
        (man((8, 4), "Officer", down=True), 5, True, LED),  # it has yet to activate, and will get up
        (man((8, 4), "Officer", down=True, activated=True), 5, True, UNLED),
        (man(OUT, "Officer"), 5, False, 0),
        (man(OUT, "Officer"), 4, False, UNLED**2),
        (man(OUT, "Officer"), 4, True, UNLED),
    ],
)
def test_it_takes_two_failures_running(officer, turn, shaken, chance):
    assert chance_to_flee(officer, turn, shaken) == pytest.approx(chance, abs=0.01)
