"""One marker-holding part, given to each of the three rule systems."""

import dataclasses

import pytest

from game.engine.orders import Order
from game.parts.holding import Holding
from game.parts.markers import Markers
from game.scenarios import SCENARIOS
from tests.rules.ashfall import games as ashfall
from tests.rules.playing import give
from tests.rules.retinue import games as retinue
from tests.rules.trench import games as trench

WELL = Markers("well", "Well", "objective", spots=[(10, 10)])
HOLDING = Holding(WELL, reach=2)
BLUE, ORANGE = (10, 17), (10, 7.5)
GAMES = {
    "ashfall": lambda: ashfall.game([(3, BLUE), (3, (13, 10))], [(3, ORANGE)]),
    "loot-the-dead": lambda: retinue.game(
        [retinue.man(BLUE), retinue.man((12.9, 10))], [retinue.man(ORANGE)]
    ),
    "bloody-fog": lambda: trench.game([BLUE, (12.9, 10)], [ORANGE]),
}


@pytest.mark.parametrize("scenario", GAMES)
def test_the_side_with_more_standing_models_near_holds_the_marker(scenario, monkeypatch):
    usual = SCENARIOS[scenario]
    monkeypatch.setitem(SCENARIOS, scenario, dataclasses.replace(usual, parts=(*usual.parts, WELL, HOLDING)))

    def held(now):
        return [HOLDING.held(now.scenario.rules.battle(now.state), side) for side in (0, 1)]

    now, move = GAMES[scenario](), Order("move", "b1", route=(BLUE, (10, 12.9)))
    assert held(now) == [0, 0]
    assert "The Well" in [marker.label for marker in now.picture.markers]
    assert "at the Well" in [snap.label for snap in now.actions("b1")[0].aim.snaps]
    assert "Holds the Well from here." in [
        n.text for n in now.scenario.presenter.forecast(now.state, move).notes
    ]
    assert held(give(now, move)) == [1, 0]
    assert held(give(now, Order("move", "b2", route=(now.state.models["b2"].at, (16, 10))))) == [0, 1]
