"""What the forecasts of the actions share. Every chance comes from running the rule itself."""

from collections.abc import Callable, Hashable, Iterator
from fractions import Fraction
from typing import TypeVar

from game.engine.forecast import Chance, Note, Tone
from game.engine.odds import branches, tally
from game.engine.orders import Order
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import Soldier
from game.skirmish.alternation import activate

K = TypeVar("K", bound=Hashable)
Labels = dict[str, Tone]
"""The results that an order can have, best first."""

_MISHAPS: Labels = {"stopped": "bad", "goes Down": "bad", "goes Out of Action": "bad"}


def odds_of(battle: TrenchBattle, rule: Callable[[TrenchBattle], K]) -> dict[K, Fraction]:
    return tally(branches(lambda referee: rule(battle.trial(referee))), lambda result: result)


def chances_of(odds: dict[str, Fraction], labels: Labels) -> tuple[Chance, ...]:
    return tuple(Chance(label, odds[label], tone) for label, tone in labels.items() if label in odds)


def attempt(
    battle: TrenchBattle, order: Order, good: str, bad: str, done: Callable[[TrenchBattle], bool]
) -> tuple[Chance, ...]:
    """The chances of an action that either works, or fails and may hurt the model."""

    def result(after: TrenchBattle) -> str:
        activate(after, order)
        soldier = after[order.model]
        if not soldier.standing:
            return "goes Down" if soldier.down else "goes Out of Action"
        return good if done(after) else bad

    labels: Labels = {good: "good", bad: "bad"}
    return chances_of(odds_of(battle, result), labels | _MISHAPS)


def markers_unspent(soldier: Soldier) -> Iterator[Note]:
    if soldier.blood or soldier.blessing:
        yield Note("The odds assume that no markers are spent on the roll.")
