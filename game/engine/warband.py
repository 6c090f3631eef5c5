"""Warbands as their files hold them, and what a rule system says about them.

Files and the builder know a rule system only by its fields, so neither names one.
"""

import tomllib
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.assets import rules_folder
from game.engine.picture import Card
from game.engine.rule_file import RuleFile
from game.engine.text import count, listed, typed, unique

Value = int | str | tuple[str, ...]
Entries = dict[str, Value]
Number = bool | int | float | tuple[float, ...]
Rulings = Mapping[str, Number]
PICTURE = "picture"
"""The key of a model's own picture, under any rules."""
VETERAN = "veteran"
"""The key of the trait that a campaign's warband has. No budget holds it."""
CAPTIVE = "captive"
"""The key of a model that a mission has added, which waits to be freed. It holds its marker's name."""
_SMALL_CHANGE = 0.1
"""The share of a budget that may be left over without remark."""
Picker = Callable[[int], int]
"""Gives a random index below its argument."""


def whole(rulings: Rulings, key: str) -> int:
    value = rulings[key]
    if isinstance(value, tuple):
        raise TypeError(f"the ruling {key} is one number")
    return int(value)


class Warband(Struct, frozen=True, omit_defaults=True):
    name: str
    rules: str
    models: tuple[Entries, ...]
    """Each has "name", perhaps "picture", and any of the rule system's model fields."""
    traits: Entries = msgspec.field(default_factory=dict)
    """The rule system's warband fields."""
    colour: str = ""

    @property
    def names(self) -> list[str]:
        return [str(model["name"]) for model in self.models]

    def told_apart(self) -> "Warband":
        """As it takes the table: a second Pell is Pell (2)."""
        names = self.names
        shown: list[str] = []
        for name in names:
            shown.append(name if unique(name, shown) == name else unique(name, (*shown, *names)))
        models = tuple({**model, "name": name} for model, name in zip(self.models, shown, strict=True))
        return replace(self, models=models)

    def warnings(self) -> list[str]:
        return [
            f"Two models are named {typed(name)}. On the table the later one is {typed(shown)}."
            for name, shown in zip(self.names, self.told_apart().names, strict=True)
            if name != shown
        ]


class Choice(Struct, frozen=True):
    name: str
    """As files and screens spell it."""
    cost: int = 0
    hint: str = ""


class Field(Struct, frozen=True):
    key: str
    label: str
    kind: Literal["number", "one", "many"]
    """A whole number, one choice's name, or a list of names in which one may repeat."""
    choices: tuple[Choice, ...] = ()
    limits: tuple[int, int] = (0, 0)
    """Of a number."""
    default: Value | None = None
    """With none, a file must give it."""


class Budget(Struct, frozen=True):
    spent: int
    limit: int
    unit: str

    @property
    def is_exceeded(self) -> bool:
        return self.spent > self.limit


class Allowance(Struct, frozen=True):
    """How much of a field a model has used."""

    used: int
    most: int
    unit: str
    free: bool = True
    """Its picks cost nothing, so one that is left is a loss."""


class Ruling(Struct, frozen=True, forbid_unknown_fields=True):
    """A number that we had to rule on, and that house rules may change."""

    label: str
    value: Number
    least: float = 0
    most: float = 1
    common: bool = False
    """Offered on the set-up screen."""
    any_length: bool = False
    """Of a list: its last value goes on."""


class RuleSystem(ABC):
    id: str
    name: str
    default_warband: str
    """The ready-made one that both sides get unless told otherwise."""
    warband_fields: tuple[Field, ...] = ()
    model_fields: tuple[Field, ...]
    veteran_fields: tuple[Field, ...] = ()
    """Its model fields in a warband that has come out of a campaign, if it has campaigns."""
    carried: RuleFile | None = None
    """The rule file that a save of it must hold, if it is not built in."""

    @cached_property
    def rulings(self) -> dict[str, Ruling]:
        text = (rules_folder(self.id) / "rulings.toml").read_text(encoding="utf-8")
        return msgspec.convert(tomllib.loads(text), dict[str, Ruling])

    @property
    def default_rulings(self) -> dict[str, Number]:
        return {key: ruling.value for key, ruling in self.rulings.items()}

    def own_warbands(self) -> dict[str, Warband]:
        """The ready-made ones, where they are not files in its folder."""
        return {}

    def conflicts(self, rulings: Rulings) -> list[str]:
        """Each reason why no warband at all could be legal under these rulings."""
        return []

    def allowances(self, warband: Warband, index: int) -> dict[str, Allowance]:
        """By the key of the field, for those that are counted."""
        return {}

    def could_have(self, warband: Warband, index: int | None, key: str, choice: str) -> bool:
        """Whether a choice is open to such a model at all, or with no index to such a warband."""
        return True

    def oddities(self, warband: Warband, rulings: Rulings) -> list[str]:
        """A sentence for each thing that a player would hardly mean, though it leaves the warband legal."""
        found, budget = self.oddities_of_models(warband), self.budget(warband, rulings)
        if warband.models and (left := budget.limit - budget.spent) > _SMALL_CHANGE * budget.limit:
            found.insert(0, f"{left} of its {budget.limit} {budget.unit} are unspent.")
        return found

    def oddities_of_models(self, warband: Warband) -> list[str]:
        found = []
        for index, name in enumerate(warband.names):
            found += [f"{typed(name)} {each}." for each in self.flaws(warband, index)]
            spare = (each for each in self.allowances(warband, index).values() if each.free)
            if left := [count(each.most - each.used, each.unit) for each in spare if each.used < each.most]:
                found.append(f"{typed(name)} has {listed(left)} still to pick, free.")
        return found

    def flaws(self, warband: Warband, index: int) -> list[str]:
        """What is odd about one model's kit, each a sentence less its subject."""
        return []

    @abstractmethod
    def faults(self, warband: Warband, rulings: Rulings) -> list[str]:
        """Every broken limit, each a sentence."""

    @abstractmethod
    def budget(self, warband: Warband, rulings: Rulings) -> Budget: ...

    @abstractmethod
    def card(self, warband: Warband, index: int) -> Card:
        """A model as equipped. It works for an illegal warband too."""

    def card_with_picture(self, warband: Warband, index: int) -> Card:
        card, picture = self.card(warband, index), warband.models[index].get(PICTURE)
        return replace(card, figure=replace(card.figure, picture=str(picture))) if picture else card

    @abstractmethod
    def distances(self, warband: Warband, index: int) -> tuple[float, tuple[float, ...]]:
        """A model's usual move and the ranges of its attacks, for the free table."""

    @abstractmethod
    def random_warband(self, pick: Picker, rulings: Rulings) -> Warband: ...


def new_faults(before: Iterable[str], after: Iterable[str]) -> list[str]:
    """A fault that only gets another number in it is not new."""
    known = set(map(_without_numbers, before))
    return [fault for fault in after if _without_numbers(fault) not in known]


def _without_numbers(fault: str) -> str:
    return "".join(letter for letter in fault if not letter.isdigit())
