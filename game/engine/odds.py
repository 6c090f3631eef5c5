"""Odds come from running the real rule over every outcome of its rolls, so no second formula can drift."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any, Generic, NamedTuple, TypeVar

from game.engine.dice import Dice, Faces, Ways
from game.engine.events import Event
from game.engine.orders import Order
from game.engine.referee import Answer, Referee
from game.engine.scenario import Rules

S = TypeVar("S")
T = TypeVar("T")
K = TypeVar("K", bound=Hashable)


class Branch(NamedTuple, Generic[T]):
    odds: Fraction
    result: T
    events: list[Event]


class _Fork(NamedTuple):
    answers: tuple[Answer, ...]
    odds: Fraction
    share: float
    """How many branches it may still grow into."""


def branches(
    rule: Callable[[Referee], T], answers: tuple[Answer, ...] = (), most: float = float("inf")
) -> Iterator[Branch[T]]:
    """Every way that a rule can go, with each question given its default answer.

    Exact, unless there would be more than about `most`: then an even, repeatable sample stands for them.
    """
    forks = [_Fork(answers, Fraction(1), most)]
    offsets = random.Random(0) if most < float("inf") else None
    while forks:
        yield _follow(rule, forks, offsets)


def _follow(rule: Callable[[Referee], T], forks: list[_Fork], offsets: random.Random | None) -> Branch[T]:
    """Runs one branch to its end, and notes the turnings not taken."""
    fork = forks.pop()

    def throw(dice: Dice[Any]) -> Faces:
        nonlocal fork
        ways = dice.ways()
        if offsets and len(ways) > max(1, fork.share):
            ways = _sample(dice, max(1, round(fork.share)), offsets.random())
        so_far = tuple(referee.answers)
        forks.extend(
            _Fork((*so_far, faces), fork.odds * odds, fork.share * float(odds)) for faces, odds in ways[::-1]
        )
        fork = forks.pop()
        return ways[0][0]

    referee = Referee(fork.answers, throw, lambda question: question.default)
    result = rule(referee)
    return Branch(fork.odds, result, referee.events)


@lru_cache(maxsize=1024)
def _sample(dice: Dice[Any], size: int, offset: float) -> Ways:
    ways = dice.ways()
    marks = [0, *(min(size, int(size * total + offset)) for total in accumulate(odds for _, odds in ways))]
    hits = (high - low for low, high in pairwise(marks))
    return tuple((faces, Fraction(n, size)) for (faces, _), n in zip(ways, hits, strict=True) if n)


def outcomes(rules: Rules[S], state: S, order: Order, most: float = float("inf")) -> Iterator[Branch[S]]:
    """The states that a legal order can lead to."""
    return branches(lambda referee: rules.step(state, order, referee), most=most)


def tally(found: Iterator[Branch[T]], key: Callable[[T], K]) -> dict[K, Fraction]:
    """The chance of each value that `key` reads from a result."""
    chances: defaultdict[K, Fraction] = defaultdict(Fraction)
    for branch in found:
        chances[key(branch.result)] += branch.odds
    return dict(chances)
