"""The rolls of these rules. Extra DICE widen the pool, and their sign says which end of it is kept."""

from enum import IntEnum
from fractions import Fraction
from functools import cache
from typing import TypeVar

from game.engine.dice import Dice, Faces

T = TypeVar("T")

PASS_ON = 7
CRITICAL_ON = 12
DOWN_ON, OUT_ON = 7, 9


class Success(IntEnum):
    FAIL = 0
    PASS = 1
    CRITICAL = 2


class Injury(IntEnum):
    NOTHING = 0
    MINOR = 1
    DOWN = 2
    OUT = 3

    @property
    def label(self) -> str:
        return ("No effect", "Minor hit", "Down", "Out of Action")[self]


class KeptDice(Dice[T], frozen=True):
    highest: bool
    keep: int

    def dropped(self, faces: Faces) -> tuple[int, ...]:
        """Indices of the dice that do not count."""
        ranked = sorted(range(self.count), key=faces.__getitem__, reverse=self.highest)
        return tuple(sorted(ranked[self.keep :]))

    def total(self, faces: Faces) -> int:
        return sum(sorted(faces, reverse=self.highest)[: self.keep])


class SuccessRoll(KeptDice[Success], frozen=True):
    best: Success
    """Only an attack tells a critical from a pass."""

    def read(self, faces: Faces) -> Success:
        total = self.total(faces)
        return self.best if total >= CRITICAL_ON else Success.PASS if total >= PASS_ON else Success.FAIL


class InjuryRoll(KeptDice[Injury], frozen=True):
    modifier: int

    def read(self, faces: Faces) -> Injury:
        total = self.total(faces) + self.modifier
        if total >= DOWN_ON:
            return Injury.OUT if total >= OUT_ON else Injury.DOWN
        return Injury.MINOR if total >= 2 else Injury.NOTHING


class ChargeRoll(KeptDice[int], frozen=True):
    def read(self, faces: Faces) -> int:
        return self.total(faces)


def success_dice(net: int, *, attack: bool = False) -> SuccessRoll:
    return SuccessRoll(2 + abs(net), net >= 0, 2, Success.CRITICAL if attack else Success.PASS)


def injury_dice(net: int, modifier: int, *, bloodbath: bool = False) -> InjuryRoll:
    keep = 3 if bloodbath else 2
    return InjuryRoll(keep + abs(net), net >= 0, keep, modifier)


@cache
def chances(dice: SuccessRoll | InjuryRoll) -> tuple[Fraction, ...]:
    """The chance of each result, indexed by the result."""
    odds = {int(dice.read(faces)): chance for faces, chance in dice.ways()}
    return tuple(odds.get(result, Fraction(0)) for result in range(len(Injury)))


def chance_to_pass(net: int) -> Fraction:
    return chances(success_dice(net))[Success.PASS]
