"""Reviewing a game: how the chances moved, where it turned, and what a player might have done instead."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

from game.ai import decide
from game.ai.chances import blue_chance
from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.players import USUAL_EFFORT
from game.ai.search import activations
from game.engine.odds import branches
from game.engine.orders import CONCEDE, Order
from game.engine.record import HUMAN, Record
from game.engine.sides import BLUE
from game.engine.situation import Situation
from game.engine.text import bold, name
from game.planner.course import Results
from game.session.batch import Batch
from game.session.branches import holds_secrets, positions
from game.storage.saves.save_format import decode_save, encode_save

TURNING_POINTS = 3
COSTLY = 0.04
"""The least chance of winning that a choice must give away to be worth a word."""
_LEAST_SWING = 0.02
_OUTCOMES = 16
_LIKELIEST = 3
"""The results of an order from which the rest of the activation is weighed."""


class Better(NamedTuple):
    """An order that a player might have given instead."""

    step: int
    order: Order
    text: str
    gain: float


class Moment(NamedTuple):
    """One step of the history. Its chances are Blue's."""

    step: int
    chance: float
    """Before it."""
    expected: float
    """After it, on average over its dice."""
    better: Better | None


class TurningPoint(NamedTuple):
    """An activation, or a round's end."""

    start: int
    end: int
    """Counts of steps."""
    before: float
    after: float
    by_dice: bool
    crux: range
    """The steps of the one order that did most to turn it."""
    better: Better | None


class Review:
    """Worked out a round at a time. Call `batch.collect` once a frame."""

    def __init__(self, record: Record, stops: Sequence[int]) -> None:
        """While a game holds secrets, a better order might give one away."""
        advise = not holds_secrets(record)
        save, winner = encode_save(record, ""), record.outcome and record.outcome.winner
        self._stops, self._steps = stops, len(record.history)
        self._conceded = any(entry.order == CONCEDE for entry in record.history[-1:])
        self._result = (0.5 if winner is None else float(winner == BLUE)) if record.outcome else None
        self.batch = Batch(review_round, [(save, n, advise) for n in range(len(record.bookmarks))])

    @property
    def moments(self) -> list[Moment]:
        found = [moment for round in self.batch.results for moment in round]
        if self._result is not None and not self.batch.running:
            found.append(Moment(self._steps, self._result, self._result, None))
        return found

    def _swings(self) -> Iterator[TurningPoint]:
        # A concession settles the game, but it is neither a roll nor a move.
        moments = self.moments[:-1] if self._conceded else self.moments
        for start, end in pairwise(self._stops):
            within = [(now, then) for now, then in pairwise(moments) if start <= now.step < end]
            if within:
                before, after = within[0][0].chance, within[-1][1].chance
                luck = sum(then.chance - now.expected for now, then in within)
                better = max(
                    (now.better for now, _ in within if now.better), key=lambda each: each.gain, default=None
                )
                now, then = max(within, key=lambda pair: (pair[1].chance - pair[0].chance) * (after - before))
                by_dice = abs(luck) > abs(after - before - luck)
                yield TurningPoint(start, end, before, after, by_dice, range(now.step, then.step), better)

    def highlights(self) -> tuple[list[TurningPoint], TurningPoint | None]:
        """The greatest swings, in the order of play; and a player's costliest choice, if that is another."""
        swings = sorted(self._swings(), key=lambda each: -abs(each.after - each.before))
        costliest = max(swings, key=lambda each: each.better.gain if each.better else 0, default=None)
        turns = [each for each in swings[:TURNING_POINTS] if abs(each.after - each.before) >= _LEAST_SWING]
        return sorted(turns), costliest if costliest and costliest.better and costliest not in turns else None


@lru_cache(maxsize=1)
def _opened(save: bytes) -> Record:
    return decode_save(save).record


def review_round(save: bytes, number: int, advise: bool) -> list[Moment]:
    record, moments = _opened(save), []
    for step, now in positions(record, slice(number, number + 1)):
        order = record.history[step].order
        # A concession is no order of the rules', and today's rules may refuse an older game's order.
        if not now.question and not now.why_not(order):
            playing = now.prompt is not None and not now.prompt.setting_up
            own = advise and playing and now.prompt is not None and record.players[now.prompt.side] == HUMAN
            expected = sum(odds * blue_chance(now.scenario, state) for odds, state in _results(now, order))
            moments.append(
                Moment(
                    step,
                    blue_chance(now.scenario, now.state),
                    expected,
                    _better(step, now, order) if own else None,
                )
            )
    return moments


def _results(now: Situation[Any], order: Order) -> Results:
    found = branches(lambda referee: now.scenario.rules.step(now.state, order, referee), most=_OUTCOMES)
    return [(float(each.odds), each.result) for each in found]


def _better(step: int, now: Situation[Any], order: Order) -> Better | None:
    assert now.prompt is not None
    view = now.seen_by(now.prompt.side)
    advice, reason = decide(view, "normal", step)
    if advice == order or (gain := _promise(view, advice) - _promise(view, order)) < COSTLY:
        return None
    kind = (advice.verb, advice.option)
    label = next(
        (a.label for a in view.actions(advice.model) if (a.order.verb, a.order.option) == kind), advice.verb
    )
    who = [name(each.card.name, each.side) for each in view.picture.models if each.id == advice.model]
    return Better(step, advice, reason or ": ".join((*who, bold(label))) + ".", gain)


def _promise(now: Situation[Any], order: Order) -> float:
    """The chance of winning after an order, if the rest of the activation is played well."""
    assert now.prompt is not None
    side, total = now.prompt.side, 0.0
    appraiser = Appraiser(judge_of(now.scenario), side)
    for rank, (odds, state) in enumerate(sorted(_results(now, order), key=lambda each: -each[0])):
        goes_on = (
            rank < _LIKELIEST
            and state.acting
            and state.acting.id == order.model
            and appraiser.rules.prompt(state)
        )
        plans = activations(appraiser, appraiser.rules.battle(state), USUAL_EFFORT) if goes_on else []
        ends = plans[0].results if plans else [(1.0, state)]
        total += odds * sum(further * blue_chance(now.scenario, end) for further, end in ends)
    return total if side == BLUE else 1 - total
