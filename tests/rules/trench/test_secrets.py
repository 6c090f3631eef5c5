"""Nothing that the other side sees, and nothing that its AI does, depends on a card."""

import random

from msgspec.structs import replace

from game.ai import decide
from game.ai.random_player import orders_for
from game.engine.referee import ADVANCE
from game.scenarios import scenario_for
from game.session import Session
from tests.rules.playing import advance, at_state, setup_of


def test_two_games_that_differ_in_one_card_look_the_same_to_the_other_side():
    setup = setup_of("bloody-fog", ("slag-wardens", "mire-foxes"), rulings={"turns": 3})
    sessions = [Session.start(setup, ("easy", "easy"), seed=5) for _ in range(2)]
    for session, card in zip(sessions, ("front-rank", "short-list"), strict=True):
        state = session.now.state
        session.now = at_state(session.scenario, replace(state, cards=(card, state.cards[1])))
    one, two = sessions
    rng = random.Random(0)
    while not one.now.outcome:
        assert one.now.picture == two.now.picture
        assert one.now.prompt == two.now.prompt
        assert one.now.seen_by(1).state == two.now.seen_by(1).state
        assert one.scenario.presenter.secret(one.now.state, 1) == two.scenario.presenter.secret(
            two.now.state, 1
        )
        decision = decide(one.view, "easy", one.ai_seed)
        if one.now.prompt.side == 1:
            assert decide(two.view, "easy", two.ai_seed) == decision
        if not one.now.question:  # in hotseat both players see every forecast
            action = rng.choice(one.now.actions(decision.order.model))
            tried = [decision.order, *([] if action.refusal else list(orders_for(one.now, action, rng))[:1])]
            for order in tried:
                assert one.scenario.presenter.forecast(
                    one.now.state, order
                ) == two.scenario.presenter.forecast(two.now.state, order)
        for session in sessions:
            session.give(*decision)
    assert [entry.events for entry in one.record.history] == [entry.events for entry in two.record.history]
    assert "Front Rank" in str(one.now.outcome.sheet) and "Short List" in str(two.now.outcome.sheet)


def test_each_side_draws_from_its_own_deck_and_sees_only_its_own_card():
    scenario = scenario_for(setup_of("bloody-fog"))
    start = at_state(scenario, scenario.rules.start())
    assert start.why_not(ADVANCE) is None
    assert len({advance(start, n, n).state.cards for n in range(1, 7)}) == 6
    now = advance(start, 1, 4)
    assert now.events == advance(start, 2, 2).events
    assert [now.seen_by(side).state.cards for side in (0, 1, None)] == [
        ("short-list", None),
        (None, "swept-yard"),
        (None, None),
    ]
    assert "Dunmore" in scenario.presenter.secret(now.state, 0).text
    assert scenario.presenter.secret(now.seen_by(0).state, 1) is None
