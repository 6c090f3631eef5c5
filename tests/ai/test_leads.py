"""What `hard` judges by, and how far it looks."""

import pytest

from game.ai.leads import fitted
from game.ai.search import PlanSearch
from game.ai.strategies import strategy_for
from game.engine.orders import Order
from game.engine.referee import Referee, no_dice
from game.session import Session
from game.session.thinker import think
from tests.rules.playing import setup_of
from tests.rules.trench import games as trench


@pytest.mark.parametrize("scenario", fitted("leads"))
def test_each_lead_has_a_fitted_weight_and_is_the_other_sides_lag(scenario):
    session = Session.start(setup_of(scenario), ("easy", "easy"), 1)
    while session.now.state.round < 2:
        session.give(*think(session, "easy"))
    strategy = strategy_for(session.scenario)
    assert fitted("leads")[scenario].keys() == strategy.unfitted.keys()
    assert strategy.weights != strategy.unfitted
    blue, orange = (strategy.leads(strategy.rules.battle(session.now.state), side) for side in (0, 1))
    assert any(blue.values())
    # Both sides gain by harming the unicorn.
    for name in blue if scenario != "horn" else ("fighters", "standing", "gathered"):
        assert blue[name] == pytest.approx(-orange[name]), name


def test_it_looks_through_the_scoring_and_a_roll_off_to_the_next_turn():
    now = trench.game([(18, 16)], [(30, 30)], turn=2)
    for model in now.state.models.values():
        model.activated = model.id != "b1"
    strategy = strategy_for(now.scenario)
    ended = strategy.rules.step(now.state, Order("end", "b1"), Referee((), no_dice))
    assert (ended.round, strategy.rules.prompt(ended)) == (2, None)
    results = PlanSearch(strategy, True, True).past_round_end(ended, 6)
    assert sum(odds for odds, _ in results) == pytest.approx(1)
    assert {(state.round, state.points[-1]) for _, state in results} == {(3, (2, 0))}
    assert {state.initiative for _, state in results} == {0, 1}
