"""The lit area, the ghost, the odds card and the referee give one answer, on thousands of random spots."""

import math
import random
from collections import Counter
from itertools import count

import pytest
import shapely

from game.ai import decide
from game.engine.odds import outcomes
from game.engine.orders import OnRoute, OnTarget
from game.engine.outlook import Outlook
from game.rules import SCENARIOS
from game.session.setups import table_named
from game.table.lengths import around
from game.table.reach import reach_of
from game.ui.battle.commander import Commander
from tests.ui.battle.seat import new_game

SPOTS_A_MOVE = 25
DRAWN_TO = 0.05
"""Inches by which the outline of the lit area may be out."""
CORNER = 0.2
"""The outline joins the ends of rays, so it cuts the tip off a sharp corner. The ghost does get there."""


def moves(scenario, rng, share):
    """A commander with a move in hand, at a share of the prompts of random games on scattered tables."""
    for seed in count():
        table = table_named(SCENARIOS[scenario].info, "scatter", seed)
        session = new_game(scenario, seed=seed, table=table)
        while prompt := session.now.prompt:
            if prompt.models and not prompt.setting_up and rng.random() < share:
                commander = Commander(session.view, rng.choice(prompt.models))
                if commander.mover and isinstance(commander.mover.aim, OnRoute):
                    yield commander
            session.give(decide(session.view, "random", session.whim).order)


def check_the_move(commander, area, spot):
    """Returns what a click there orders, if that is legal."""
    intent = commander.toward(spot, pull=0)
    legal = len(intent.order.route) > 1 and commander.now.why_not(intent.order) is None
    assert legal == (intent.forecast.refusal is None)
    point = shapely.Point(spot)
    if not area.boundary.dwithin(point, DRAWN_TO):
        assert area.contains(point) == (legal and math.dist(intent.ghost.at, spot) < 1e-3), spot
    assert not legal or area.dwithin(shapely.Point(intent.ghost.at), CORNER)
    return intent if legal else None


def check_the_promises(now, intent):
    """Makes the move. Returns the situation after it, and the orders that were promised from there."""
    promised = {o.action.at(o.target): o.forecast for o in Outlook(now, intent.order).openings() if o}
    thrown, model = [], intent.order.model
    after = now.after(intent.order, lambda dice: thrown.append(dice) or (6,) * dice.count)
    if thrown or after.question:
        return after, {}
    assert after.picture.model(model).base == intent.ghost
    if not (after.prompt and after.picture.model(model).active):
        assert not promised
        return after, {}
    things = [thing.id for thing in (*after.picture.models, *after.picture.markers)]
    aimed = [action for action in after.actions(model) if isinstance(action.aim, OnTarget)]
    allowed = {id for id in things if any(after.why_not(action.at(id)) is None for action in aimed)}
    commander = Commander(after, model)
    assert promised == {card.order: card.forecast for card in map(commander.on_target, allowed)}
    return after, promised


def checked(scenario, spots, share):
    """The promised orders, each with its situation and its card."""
    rng, tally = random.Random(1), Counter()
    for _, commander in zip(range(spots // SPOTS_A_MOVE), moves(scenario, rng, share), strict=False):
        mover = commander.mover.aim.mover
        area = reach_of(commander.now.scenario.board, mover).area()
        for _ in range(SPOTS_A_MOVE):
            spot = around(mover.base.at, rng.uniform(0.1, 1.2) * mover.allowance, rng.uniform(0, math.tau))
            tally[area.contains(shapely.Point(spot))] += 1
            if intent := check_the_move(commander, area, spot):
                after, promised = check_the_promises(commander.now, intent)
                yield from ((after, order, card) for order, card in promised.items())
    assert tally.total() == spots and min(tally[True], tally[False]) > spots / 10


def test_in_ashfall_the_card_gives_the_odds_that_the_referee_and_the_ai_work_with():
    attacks = 0
    for now, order, card in checked("ashfall", 2000, 0.6):
        if card.chances:
            grit, ends = now.state.models[order.target].grit, outcomes(now.scenario, now.state, order)
            wins = sum(end.odds for end in ends if end.result.models[order.target].grit < grit)
            assert card.chances[0].odds == wins
            attacks += 1
    assert attacks > 100


@pytest.mark.parametrize("scenario", ["horn", "bloody-fog"])
def test_what_the_ghost_promises_is_what_the_referee_then_allows(scenario):
    assert len(list(checked(scenario, 300, 0.08))) > 30
