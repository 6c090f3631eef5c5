"""The tables that are rolled on between battles, and the prices, read from tables.toml."""

import tomllib
from collections import Counter
from fractions import Fraction
from functools import lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from game.engine.dice import Dice, Faces, Ways


class Result(Struct, frozen=True, forbid_unknown_fields=True):
    to: int
    label: str
    crowns: int = 0
    relics: int = 0
    weapons: int = 0
    experience: int = 0
    experience_d3: bool = False
    slain: bool = False
    doom: bool = False
    loses: tuple[str, ...] = ()
    rests: bool = False
    shaken: bool = False
    hits: tuple[int, int] | None = None
    cured: bool = False
    fear: int = 0
    renown: int = 0
    drill: int = 0
    """Experience for every fighter."""
    item: bool = False
    recruit: bool = False
    gains: str = ""
    """The attribute that rises by 1."""

    @property
    def needs_survivor(self) -> bool:
        return bool(self.experience or self.doom or self.rests or self.shaken or self.hits)


Results = tuple[Result, ...]


class Row(NamedTuple):
    """A line of a table, as it is shown before the roll."""

    rolls: str
    label: str
    chance: Fraction


class TableRoll(Dice[Result], frozen=True):
    """Of more than two dice, the best two count."""

    table: Results

    def read(self, faces: Faces) -> Result:
        return result_of(self.table, total_of(faces))

    def ways(self) -> Ways:
        spare = (1,) * (self.count - 2)
        throws: dict[Result, Faces] = {}
        weights: Counter[Result] = Counter()
        for best, weight in _best_two(self.count).items():
            throws.setdefault(self.read(best), best + spare)
            weights[self.read(best)] += weight
        return tuple((faces, Fraction(weights[result], 6**self.count)) for result, faces in throws.items())

    def rows(self) -> tuple[Row, ...]:
        chances = {self.read(faces): chance for faces, chance in self.ways()}
        starts = (min(2, self.count), *(result.to + 1 for result in self.table))
        return tuple(
            Row(f"{start}–{result.to}" if start < result.to else str(start), result.label, chances[result])
            for start, result in zip(starts, self.table, strict=False)
        )


def total_of(faces: Faces) -> int:
    return sum(sorted(faces)[-2:])


def result_of(table: Results, total: int) -> Result:
    return next(result for result in table if total <= result.to)


@lru_cache
def _best_two(count: int) -> Counter[Faces]:
    found: Counter[Faces] = Counter() if count else Counter({(): 1})
    for best, weight in _best_two(count - 1).items() if count else ():
        for face in range(1, 7):
            found[tuple(sorted((*best, face))[-2:])] += weight
    return found


def relic_price(relics: int) -> int:
    return 15 * relics - 5 * (relics // 3)


class AdvanceCosts(Struct, frozen=True, forbid_unknown_fields=True):
    feat: int
    foreign_feat: int
    caster: int
    attributes: dict[str, int]


class SagaPace(Struct, frozen=True, forbid_unknown_fields=True):
    """tables.toml says what each is."""

    fee: int
    taking_part: int
    dearer_feat: int
    unicorn: int
    renown: int
    grudge: int
    rewards: dict[str, int]
    scavengers: int
    relic_price: int
    tithe: int
    tithed_relics: int
    crowns_a_relic: int
    rites_price: int
    rites: Results
    rating_an_experience: int
    rating_a_wound: int
    rating_an_ally: int
    most_allies: int
    patron: int
    most_patronage: int
    underdog_experience: int
    renown_an_ally: int
    lead_an_ally: int
    renown_allies: int
    fewest_fighters: int


def read_data(name: str) -> dict[str, Any]:
    return tomllib.loads((files("game.campaign") / f"{name}.toml").read_text(encoding="utf-8"))


_book = read_data("tables")

CASUALTY = msgspec.convert(_book["casualty"], Results)
DOOM = msgspec.convert(_book["doom"], Results)
SURGEON = msgspec.convert(_book["surgeon"]["results"], Results)
SURGEON_FEE: int = _book["surgeon"]["fee"]
SURVIVAL = msgspec.convert(_book["survival"], dict[str, Results])
ADVANCES = msgspec.convert(_book["advances"], AdvanceCosts)
SAGA = msgspec.convert(_book["saga"], SagaPace)
