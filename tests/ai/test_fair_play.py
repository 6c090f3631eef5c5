import pytest
from msgspec.structs import replace

from game.ai import LEVELS, decide
from game.engine.events import Activated, Reasoned
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.thinker import think
from tests.rules.playing import play_out, setup_of


def in_round(scenario, number):
    session = Session.start(setup_of(scenario), ("random", "random"), 3)
    while session.now.picture.clock.round < number:
        session.give(*think(session, "random"))
    return session


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_other_dice_to_come_leave_the_next_order_unchanged(scenario):
    session = in_round(scenario, 2)
    other = Session(replace(session.record.copy(), seed=session.record.seed + 1))
    for level in LEVELS:
        assert think(session, level) == think(other, level)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_thinking_changes_nothing(scenario):
    session = in_round(scenario, 1)
    before = session.scenario.rules.copy(session.now.state)
    order, _ = decide(session.view, "hard", 1)
    assert session.now.state == before
    assert session.now.why_not(order) is None


def test_every_activation_comes_with_a_reason():
    session = Session.start(setup_of("ashfall"), ("normal", "easy"), 5)
    play_out(session)
    kinds = [{type(event) for event in entry.events} for entry in session.record.history]
    activations = [told for told in kinds if Activated in told]
    assert len(activations) > 8
    assert all(Reasoned in told for told in activations)
