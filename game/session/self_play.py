"""AI against AI, one whole game at a time, and what a run of them comes to."""

import gc
import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from game.ai import decide
from game.engine.events import Activated
from game.engine.mission import Mission
from game.engine.scenario import Setup
from game.errors import UserError
from game.missions.roles import FIRST_ROLE, role_names
from game.session.session import Session
from game.skirmish.rules import battle_of

_MOST_ORDERS = 50_000


class Played(NamedTuple):
    winner: int | None
    first: int | None
    """The seat that made the first activation."""
    rounds: int
    round_word: str
    """What the rules call a round."""
    ending: str
    times: tuple[list[float], list[float]]
    """Of each seat's decisions, in milliseconds."""
    objectives: dict[str, bool]
    first_role: int
    """In a mission, the seat that had it."""


def collect_seldom() -> None:
    """For a process that only thinks. It makes many small objects, and hardly any cycles."""
    gc.freeze()
    gc.set_threshold(5000, 50, 100)


def play_out(
    setup: Setup, seats: tuple[str, str], seed: int, pictures: bool = False
) -> tuple[Played, Session]:
    session = Session.start(setup, seats, seed, pictures=pictures)
    history, times = session.record.history, (list[float](), list[float]())
    while prompt := session.now.prompt:
        if len(history) > _MOST_ORDERS:
            raise UserError(f"The game with seed {seed} has not ended after {_MOST_ORDERS} orders.")
        started = time.process_time()
        decision = decide(session.view, seats[prompt.side], session.ai_seed)
        times[prompt.side].append(1000 * (time.process_time() - started))
        session.give(*decision)
    now = session.now
    assert now.outcome is not None
    first = next((each.side for each in history if any(isinstance(e, Activated) for e in each.events)), None)
    outcome, word = now.outcome, now.picture.clock.round_word
    happened, first_role = (
        battle_of(now).happenings(history),
        FIRST_ROLE[now.state] if setup.mission else 0,
    )
    return Played(
        outcome.winner, first, outcome.rounds, word, outcome.ending, times, happened, first_role
    ), session


def wins_by_role(mission: Mission, games: Sequence[Played]) -> dict[str, int]:
    """Where the sides do not differ, by the half of the table that they start in."""
    wins = Counter(game.winner ^ game.first_role for game in games if game.winner is not None)
    return {name: wins[role] for role, name in enumerate(role_names(mission) or ("North", "South"))}


def objectives_met(games: Sequence[Played]) -> dict[str, int]:
    """In how many games each happened."""
    return {
        name: sum(game.objectives[name] for game in games) for first in games[:1] for name in first.objectives
    }
