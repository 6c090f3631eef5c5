"""The chance of winning, the review that charts it, and the audit of the AI's play."""

import time

import pytest

from game.ai import decide
from game.ai.chances import blue_chance
from game.engine.orders import Order
from game.engine.record import HUMAN
from game.engine.text import plain
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.replay import Replay
from game.session.review import COSTLY
from game.skirmish.rules import battle_of
from game.ui.battle.screen import BattleScreen
from game.ui.screens.menu import MenuScreen
from tests.rules.playing import play_out, setup_of
from tests.storage.games import new_game, play_on
from tests.ui.driver import Driver
from tools.audit import audit


def deployed(scenario, players=("normal", "normal")):
    session = Session.start(setup_of(scenario), players, 1)
    while session.now.prompt.setting_up or not session.now.prompt.models:
        session.give(*decide(session.view, "easy", session.ai_seed))
    return session


def idled(scenario="ashfall"):
    """Blue, a player, only ever ends its activations."""
    session = deployed(scenario, (HUMAN, "normal"))
    while prompt := session.now.prompt:
        idle = prompt.side == 0 and prompt.models
        session.give(
            Order("end", prompt.models[0]) if idle else decide(session.view, "normal", session.ai_seed).order
        )
    return session


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_chance_of_winning_falls_with_each_model_lost(scenario):
    session = deployed(scenario)
    scenario, state = session.scenario, session.now.state.copy()
    battle, chances = scenario.rules.battle(state), [blue_chance(scenario, state)]
    for model in state.on_table(0)[:2]:
        battle.combat.remove(battle, model)
        chances.append(blue_chance(scenario, state))
    assert 0.15 < chances[0] < 0.85 and chances[0] > chances[1] > chances[2]


def test_the_audit_finds_an_idlers_unused_attacks_and_a_walk_there_and_back():
    assert {kind for kind, *_ in audit(idled().record)} == {"unused attack"}
    session = deployed("forest")
    id = session.now.prompt.models[0]
    start = session.now.state.models[id].at
    aways = [(start[0] + x, start[1] + y) for x, y in ((3, 0), (-3, 0), (0, 3), (0, -3))]
    away = next(at for at in aways if not session.now.why_not(Order("move", id, route=(start, at))))
    for route in ((start, away), (away, start)):
        session.give(Order("move", id, route=route))
    assert [kind for kind, *_ in audit(session.record)] == ["there and back"]


def test_a_game_of_the_ais_is_clean_says_why_it_moves_and_tells_its_story():
    session = Session.start(setup_of("horn"), ("normal", "normal"), 1)
    play_out(session)
    assert len(audit(session.record)) <= 1
    told = [plain(event.text) for entry in session.record.history for event in entry.events]
    assert not [line for line in told if "better position" in line or "is best where" in line]
    assert any("behind the" in line and "out of sight of" in line for line in told)
    happened = battle_of(session.now).happenings(session.record.history)
    assert happened["unicorn attacked"] == any("The Unicorn attacks" in line for line in told)
    assert happened["horn carried off"] == (session.now.outcome.ending == "horn carried off")


def test_a_review_shows_a_costly_choice_and_lets_it_be_tried_again():
    session = idled()
    d = Driver(MenuScreen)
    d.app.router.replay(Replay(session.record))
    d.frame()
    d.click("Review")
    d.until(lambda: "Turning point 3" in d.labels() or "Show me" in d.labels(), pause_ms=50)
    review = d.screen.review.review
    assert (review.moments[0].chance, review.moments[-1].chance) == (0.5, 0)
    assert all(
        each.better.gain >= COSTLY and session.record.history[each.step].side == 0
        for each in review.moments
        if each.better
    )
    d.assert_fits()
    d.click("Show me")
    step = d.screen.stops[d.screen.stop]
    better = next(each.better for each in review.moments if each.step == step)
    d.click("Try it from here")
    d.click("Start")
    assert (
        isinstance(d.screen, BattleScreen) and d.screen.battle.seat._session.now.why_not(better.order) is None
    )


@pytest.mark.parametrize("orders", [0, 1, 12])
def test_a_conceded_game_is_reviewed_up_to_the_concession(orders):
    session = play_on(new_game(), orders)
    session.concede(0)
    review = Replay(session.record).review()
    while review.batch.running:
        review.batch.collect()
        time.sleep(0.05)
    assert review.moments[-1].chance == 0 and len(review.moments) == len(session.record.history)
    assert all(each.after > 0 and each.after != each.before for each in review.highlights()[0])
