"""Helpers for testing any scenario: supplied dice, and the invariants that every game must keep."""

import copy
import math
import random
from functools import cache, partial
from itertools import combinations

import shapely
from msgspec.structs import replace

from game.ai import decide
from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.random_player import orders_for
from game.ai.survey import Style
from game.engine.events import Rolled
from game.engine.odds import outcomes
from game.engine.orders import OnTarget, Order, Refused
from game.engine.referee import ADVANCE, Position
from game.engine.situation import Situation
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.setups import new_setup, table_named
from game.storage.typed.warbands import open_warband, ready_made
from game.table.outlines import footprint, walls_of
from game.table.terrain import Kind


def setup_of(scenario, warbands=None, table=None, rulings=None, options=None):
    """`table` is a Table, a map's name or None; `warbands` are two ready-made names or Warbands."""
    info = SCENARIOS[scenario].info
    chosen = warbands or (info.system.default_warband,) * 2
    bands = tuple(open_warband(info.system, band) if isinstance(band, str) else band for band in chosen)
    name = "" if hasattr(table, "pieces") else table or info.maps[0]
    return new_setup(info, table_named(info, name) if name else table, bands, rulings, options, name)


def at_state(scenario, state):
    return Situation(scenario, Position(state))


def give(now, order, *faces):
    """The situation after an order (or ADVANCE). Its rolls take exactly these faces, in order."""
    left = list(faces)

    def throw(dice):
        assert len(left) >= dice.count, f"{dice} wants more dice than the test gave"
        return tuple(left.pop(0) for _ in range(dice.count))

    after = now.after(order, throw)
    assert not left, f"dice not rolled: {left}"
    return after


def advance(now, *faces):
    return give(now, ADVANCE, *faces)


def play_out(session, limit=20_000):
    """Lets the seated AIs finish the game."""
    for _ in range(limit):
        if session.now.outcome:
            return session.now.outcome
        session.give(*decide(session.view, session.decider, session.ai_seed))
    raise AssertionError("the game does not end")


def check_random_game(scenario, seed, players=("random", "random"), thorough=0.1):
    """Plays a seeded game on a supplied or scattered table, and checks all that must hold in any scenario.

    `thorough` is the share of prompts at which the costlier checks are made. Returns the session.
    """
    rng = random.Random(seed)
    info = SCENARIOS[scenario].info
    maps = (*info.maps, "scatter")
    table = table_named(info, maps[seed % len(maps)], seed)
    bands = rng.choices(list(ready_made(info.system).values()), k=2)
    session = Session.start(new_setup(info, table, tuple(bands)), players, seed)
    solids = cache(partial(_solids, table))
    for _ in range(20_000):
        if session.now.outcome:
            break
        order, reason = decide(session.view, session.decider, session.ai_seed)  # every prompt has an answer
        if rng.random() < thorough:
            _check_refusals(session, order, rng)
            check_offers(session.view, rng)
            check_odds(session.view, order)
        session.give(order, reason)
        _check_bases(session.now.picture, table, solids)
    assert session.now.outcome, "the game does not end"
    assert session.scenario.rules.faults(session.now.state) == []
    assert list(session.record.pictures())[-1] == session.now.picture
    assert any(isinstance(event, Rolled) for entry in session.record.history for event in entry.events)
    return session


def _check_refusals(session, order, rng):
    before = copy.deepcopy((session.record.position, session.record.rolls, len(session.record.history)))
    models = [model.id for model in session.now.picture.models]
    assert session.now.why_not(Order("dance")) and session.now.why_not(ADVANCE)
    spoiled = (
        Order("dance", order.model),
        replace(order, model=rng.choice(models)),
        replace(order, model="nobody"),
        replace(order, target=rng.choice(models)),
        replace(order, target="nothing"),
        replace(order, option="nonsense"),
        replace(order, route=()),
        replace(order, route=(*order.route[:-1], (-5.0, 900.0))),
        replace(order, route=(*order.route[:-1], (math.nan, 3.0))),
    )
    for bad in spoiled:
        if session.now.why_not(bad):
            try:
                session.give(bad)
            except Refused as refusal:
                assert str(refusal)
            else:
                raise AssertionError(f"{bad} was obeyed")
        else:
            assert not (order.route and bad.route != order.route and bad.route), f"{bad} is allowed"
    assert (session.record.position, session.record.rolls, len(session.record.history)) == before


def check_offers(now, rng):
    """The buttons, the odds card and the referee agree, and asking changes nothing."""
    before = copy.deepcopy(now.state)
    if not now.question:
        assert now.scenario.rules.faults(now.state) == []
    for action in now.actions(rng.choice(("", *now.prompt.models))):
        if isinstance(action.aim, OnTarget):
            for thing in (*now.picture.models, *now.picture.markers):
                order = action.at(thing.id)
                legal = now.why_not(order) is None
                assert legal == (action.refusal is None and thing.id in action.aim.targets), order
                assert legal == (now.scenario.presenter.forecast(now.state, order).refusal is None), order
        elif action.aim is None:
            assert (now.why_not(action.order) is None) == (action.refusal is None), action
        elif action.refusal is None:
            assert any(now.why_not(order) is None for order in orders_for(now, action, rng)), action
    assert now.state == before


def check_odds(now, order):
    if now.question:
        return
    assert sum(branch.odds for branch in outcomes(now.scenario.rules, now.state, order, most=30)) == 1
    chances = now.scenario.presenter.forecast(now.state, order).chances
    assert not chances or sum(chance.odds for chance in chances) == 1
    assert sum(branch.odds for branch in now.scenario.rules.battle(now.state).results(order, 30)) == 1


def _solids(table, z):
    """A base on an upper floor may overhang a wall that is no higher."""
    pieces = [piece for piece in table.of_kind(Kind.WALL, Kind.COVER) if piece.height > z]
    pieces += table.of_kind(Kind.IMPASSABLE)
    buildings = [piece for piece in table.of_kind(Kind.BUILDING) if piece.height > z]
    walls = [wall for building in buildings for wall in walls_of(building, table)]
    return shapely.union_all([*map(footprint, pieces), *walls])


def _check_bases(picture, table, solids):
    """By plain arithmetic and shapely, not by the code under test."""
    bases = [model.base for model in picture.models if model.base]
    for a, b in combinations(bases, 2):
        assert math.dist(a.at, b.at) >= a.radius + b.radius - 0.002, "two bases overlap"
    for base in bases:
        x, y = base.at
        assert min(x, y, table.width - x, table.height - y) >= base.radius - 0.002, "a base is off the table"
        assert not solids(base.z).dwithin(shapely.Point(base.at), base.radius - 0.002), "a base is in a wall"


def survey(now, side=0, foresight=False):
    return Appraiser(judge_of(now.scenario), side, Style(foresight=foresight)).survey(now.state)


def lead(now, side=0, foresight=False):
    """In the AI's points."""
    return survey(now, side, foresight).lead
