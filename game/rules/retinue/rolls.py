"""The kinds of roll, and the arithmetic of a Strike Pool against a defense."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

from msgspec import Struct

from game.engine.dice import Dice, Faces, Ways
from game.rules.retinue.tables import Find

T = TypeVar("T")

NEVER = 7
"""A number that no die reaches."""
SURE = 1
POOL_LIMIT = 15


def need(attribute: int) -> int:
    """The face that passes a check: a total of 8, though a 1 always fails and a 6 always passes."""
    return min(6, max(2, 8 - attribute))


def passing(attribute: int) -> Fraction:
    return Fraction(NEVER - need(attribute), 6)


class Attempt(Dice[Literal["fumble", "fail", "pass"]], frozen=True):
    """2d6 for a spell or a primer. A double 1 is worse than a failure."""

    need: int

    def read(self, faces: Faces) -> Literal["fumble", "fail", "pass"]:
        return "fumble" if sum(faces) == 2 else "pass" if sum(faces) >= self.need else "fail"


def reward_total(faces: Faces, bonus: int = 0) -> int:
    """Only a natural double reaches either end of a reward table."""
    natural = sum(faces)
    return natural if natural in (2, 12) else min(11, max(3, natural + bonus))


class FindRoll(Dice[Find], frozen=True):
    table: tuple[Find, ...]
    bonus: int = 0

    def read(self, faces: Faces) -> Find:
        return next(row for row in self.table if reward_total(faces, self.bonus) <= row.to)


def chances(dice: Dice[T]) -> dict[T, Fraction]:
    return {dice.read(faces): odds for faces, odds in dice.ways()}


class _Pool(Dice[T], frozen=True):
    """Many dice, whose value can be read from any first few of them."""

    def ways(self) -> Ways:
        return tuple((faces, Fraction(weight, 6**self.count)) for faces, weight in _throws(self).values())


@lru_cache(maxsize=2048)
def _throws(dice: _Pool[T]) -> dict[T, tuple[Faces, int]]:
    """For each value, one throw that gives it and how many do. Grown a die at a time."""
    found: dict[Any, tuple[Faces, int]] = {dice.read(()): ((), 1)}
    for _ in range(dice.count):
        shorter, found = found, {}
        for start, weight in shorter.values():
            for face in range(1, 7):
                value = dice.read((*start, face))
                faces, so_far = found.get(value, ((*start, face), 0))
                found[value] = (faces, so_far + weight)
    return found


class Struck(NamedTuple):
    hits: int
    """Those that can be blocked."""
    crits: int
    strays: int


class StrikeDice(_Pool[Struck], frozen=True):
    """One colour of a Strike Pool."""

    need: int
    crit: int = NEVER
    strays: bool = False
    """Whether its 1s matter."""

    def read(self, faces: Faces) -> Struck:
        hits = [face for face in faces if face >= self.need]
        crits = sum(face >= self.crit for face in hits)
        return Struck(len(hits) - crits, crits, faces.count(1) if self.strays else 0)


class Blocked(NamedTuple):
    blocks: int
    parry: int
    """What the easiest failed die would need on a reroll."""


class DefenseDice(_Pool[Blocked], frozen=True):
    """One colour of a defense. A shield makes its dice differ."""

    needs: tuple[int, ...]
    parry: bool = False

    def read(self, faces: Faces) -> Blocked:
        failed = [need for face, need in zip(faces, self.needs, strict=False) if face < need]
        return Blocked(len(faces) - len(failed), min(failed, default=NEVER) if self.parry else NEVER)


class StrikePool(Struct, frozen=True):
    might: int
    skill: int
    need: int
    crit: int = NEVER

    @classmethod
    def of_hits(cls, might: int, skill: int) -> "StrikePool":
        """Hits that need no roll, such as a trap's."""
        return cls(might, skill, SURE)

    def dice(self, strays: bool = False) -> tuple[StrikeDice, StrikeDice]:
        return (
            StrikeDice(self.might, self.need, self.crit, strays),
            StrikeDice(self.skill, self.need, self.crit, strays),
        )


class Guard(Struct, frozen=True):
    """A defense pool: what each die needs, and what else the defender may do."""

    might: tuple[int, ...]
    skill: tuple[int, ...]
    parry: bool = False
    dodge: bool = False
    shove: bool = False

    def dice(self) -> tuple[DefenseDice, DefenseDice]:
        return DefenseDice(len(self.might), self.might), DefenseDice(len(self.skill), self.skill, self.parry)


class Clash(NamedTuple):
    """One colour's hits against its blocks."""

    through: int
    pairs: int
    """Of spare blocks."""


def clash(hits: int, blocks: int) -> Clash:
    """A tie lets one hit through."""
    through = 0 if hits == 0 or blocks > hits else max(1, hits - blocks)
    return Clash(through, max(0, blocks - hits) // 2)


def unblocked(guard: Guard, might: Clash, skill: Clash) -> int:
    """Spare Skill Dodges Might hits, and spare Might Shoves Skill hits."""
    dodged, shoved = skill.pairs if guard.dodge else 0, might.pairs if guard.shove else 0
    return max(0, might.through - dodged) + max(0, skill.through - shoved)


@lru_cache(maxsize=8192)
def damage_odds(strike: StrikePool, guard: Guard) -> tuple[Fraction, ...]:
    """The chance of 0 damage, of 1, and so on. Worked out a colour at a time, which keeps it quick."""
    might, skill = map(_colour, strike.dice(), guard.dice())
    weights = [0] * (strike.might + strike.skill + 1)
    for might_clash, might_crits in might.items():
        for skill_clash, skill_crits in skill.items():
            through = unblocked(guard, might_clash, skill_clash)
            for crits, weight in might_crits.items():
                for more, times in skill_crits.items():
                    weights[through + crits + more] += weight * times
    total = sum(weights)
    return tuple(Fraction(weight, total) for weight in weights)


@lru_cache(maxsize=8192)
def mean_damage(strike: StrikePool, guard: Guard) -> float:
    return sum(damage * float(odds) for damage, odds in enumerate(damage_odds(strike, guard)))


class Damage(Dice[int], frozen=True):
    """A whole attack as one roll, for odds and look-ahead. Its one face is the damage."""

    strike: StrikePool
    guard: Guard
    most: int
    """Any more would do the same."""

    def read(self, faces: Faces) -> int:
        return faces[0]

    def ways(self) -> Ways:
        return _damage_ways(self)


@lru_cache(maxsize=8192)
def _damage_ways(dice: Damage) -> Ways:
    odds = damage_odds(dice.strike, dice.guard)
    lumped = (*odds[: dice.most], sum(odds[dice.most :], Fraction(0)))
    return tuple(((damage,), chance) for damage, chance in enumerate(lumped) if chance)


@lru_cache(maxsize=4096)
def _colour(strikes: StrikeDice, blocks: DefenseDice) -> dict[Clash, Counter[int]]:
    """How often each clash comes with each number of crits."""
    blocked: Counter[int] = Counter()
    for (number, parry), (_, weight) in _throws(blocks).items():
        blocked[number] += weight * (parry - 1)
        blocked[number + 1] += weight * (NEVER - parry)
    found: dict[Clash, Counter[int]] = {}
    for struck, (_, weight) in _throws(strikes).items():
        for number, times in (+blocked).items():
            found.setdefault(clash(struck.hits, number), Counter())[struck.crits] += weight * times
    return found
