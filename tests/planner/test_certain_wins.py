"""A certain win within one activation is always found, and `normal` and `hard` take it."""

import math
import random
from pathlib import Path

import pytest
from msgspec.structs import replace

from game.ai import decide
from game.ai.chances import blue_chance
from game.planner.course import winner
from game.planner.errands import certain_win
from game.session import Session
from game.skirmish.rules import battle_of
from game.storage.saves.save_files import load_save
from game.table.lengths import around
from game.table.terrain import Kind
from tests.planner.orders import goes_on, legal_orders, results
from tests.rules.ashfall.games import block
from tests.rules.retinue.games import FAR, game, gone, man
from tests.ui.battle.seat import Seat, game_at
from tests.ui.conftest import idle_background_jobs, rough_paintings  # noqa: F401

SAVE = Path(__file__).parents[1] / "storage" / "awkward" / "horn-one-activation-from-a-win.json"


def near(rng, at, least, most):
    x, y = around(at, rng.uniform(least, most), rng.uniform(0, math.tau))
    return min(35, max(1, x)), min(35, max(1, y))


def clutter(rng, at):
    kinds = rng.sample([Kind.WALL, Kind.WALL, Kind.COVER, Kind.DIFFICULT], 2)
    spots = [near(rng, at, 1, 4) for _ in kinds]
    return [
        replace(block(x - 2, y, x + 2, y + 0.5, kind), id=n)
        for n, (kind, (x, y)) in enumerate(zip(kinds, spots, strict=True))
    ]


def carrying_the_horn(rng):
    at = rng.uniform(12, 24), rng.uniform(3, 14)
    orange = [man(near(rng, at, 2, 7), "Sword"), man(FAR)]
    now = game([man(at), man((3, 33))], orange, "horn", unicorn=gone(), carrier="b1", pieces=clutter(rng, at))
    return now, (at[0], 0)


def by_a_lit_stockpile(rng):
    at, pile = near(rng, (18, 33), 2, 9), (18, 33)
    blue, orange = [man(at), man((3, 3))], [man(near(rng, pile, 1.1, 4), "Sword"), man((33, 3))]
    return game(blue, orange, "scorched-stores", lit_by=("", "b2"), pieces=clutter(rng, at)), pile


def positions(kind):
    """Those that the rules call impossible, as with a base in a wall, are passed over."""
    for seed in range(14):
        try:
            yield kind(random.Random(seed))
        except AssertionError:
            continue


def can_win(now, goal, rng):
    """By trying orders: whether one of them wins, or leaves a way to win, whatever it rolls."""
    return any(
        all(
            winner(battle_of(after)) == 0 or (goes_on(after, "b1") and can_win(after, goal, rng))
            for after in results(now, order)
        )
        for order in legal_orders(now, "b1", [goal], rng)
    )


@pytest.mark.parametrize("kind", [carrying_the_horn, by_a_lit_stockpile])
def test_a_certain_win_is_found_and_taken(kind):
    found = set()
    for now, goal in positions(kind):
        plan = certain_win(battle_of(now))
        found.add(bool(plan))
        assert plan or not can_win(now, goal, random.Random(1))
        for level in ("normal", "hard") if plan else ():
            session = game_at(now)
            for _ in plan.orders:
                session.give(*decide(session.view, level, 1))
            assert session.now.outcome.winner == 0
    assert found == {True, False}


def test_the_click_the_hint_and_the_review_all_see_that_an_escape_wins():
    session = Session(load_save(SAVE))
    now = session.now
    carrier = now.state.models[now.state.horn["horn"].carrier]
    assert blue_chance(now.scenario, now.state) == 1 - carrier.side
    assert decide(session.view, "hard", 1).reason.endswith("that wins.")

    seat = Seat(session)
    seat.click(carrier.id)
    seat.point_at(edge := (carrier.at[0], 35.8))
    assert "Move, then Escape: you win" in seat.text()
    seat.tap(edge)
    seat.until(lambda: session.now.outcome)
    assert session.now.outcome.winner == carrier.side
