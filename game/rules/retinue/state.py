"""A battle as plain data. Saves store it."""

from collections.abc import Hashable
from functools import cached_property
from typing import Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from game.rules.retinue.tables import RADIUS
from game.skirmish.state import BattleState, Verdict
from game.table.bases import Base
from game.table.lengths import Point
from game.table.terrain import Edge

Phase = Literal[
    "location",
    "initiative",
    "edge",
    "objectives",
    "groups",
    "deploy",
    "quarry",
    "activate",
    "upkeep",
    "hazard",
    "round end",
    "rewards",
    "over",
]
Status = Literal["Active", "Downed", "Stunned", "Out of Action", "Escaped"]
Condition = Literal[
    "Afflicted",
    "Aiming",
    "Barked",
    "Bleeding",
    "Braced",
    "Branded",
    "Broken",
    "Dazzled",
    "Drained",
    "Entangled",
    "Fearsome",
    "Frenzied",
    "Groggy",
    "Haloed",
    "Hidden",
    "Misfired",
    "Quickened",
    "Red-Eyed",
    "Slowed",
    "Withered",
]
GROUPS = ("A", "B", "C")


class Effect(Struct, frozen=True, omit_defaults=True):
    name: Condition
    source: str = ""
    """The fighter that caused it; for a misfire, the gun."""


class Fighter(Struct, frozen=True, omit_defaults=True, cache_hash=True, dict=True):
    """Any figure, the unicorn too."""

    id: str
    side: int
    wounds: int
    status: Status = "Active"
    at: Point | None = None
    """None before it deploys and once it has left."""
    z: float = 0.0
    group: str = ""
    """Until it deploys."""
    activated: bool = False
    effects: tuple[Effect, ...] = ()
    held: str = ""
    """The melee weapon that it last led an attack with."""
    quarry: str = ""
    felled_by: str = ""
    """The figure whose own action put it Out of Action."""

    @cached_property
    def base(self) -> Base:
        assert self.at is not None
        return Base(self.at, RADIUS, self.z)

    @property
    def active(self) -> bool:
        return self.status == "Active"

    @property
    def can_act(self) -> bool:
        return self.at is not None and self.status != "Stunned"

    @property
    def standing(self) -> bool:
        return self.at is not None and self.status == "Active"

    @property
    def waiting(self) -> bool:
        return self.at is None and self.status == "Active"

    @property
    def out(self) -> bool:
        return self.status == "Out of Action"

    @property
    def escaped(self) -> bool:
        return self.status == "Escaped"

    @property
    def condition(self) -> Hashable:
        return self.status, self.wounds, self.effects, self.held, self.quarry

    def stood(self, base: Base | None) -> Self:
        return replace(self, at=base.at if base else None, z=base.z if base else 0.0)

    def has(self, name: str) -> bool:
        return bool(self.effects) and any(effect.name == name for effect in self.effects)


class Turn(Struct, frozen=True, omit_defaults=True):
    """An activation or a reaction under way."""

    fighter: str
    actions: int
    done: tuple[str, ...] = ()
    """The verbs so far."""
    dreads: tuple[tuple[str, float], ...] = ()
    """Each source of Fear that it failed against, and how far off it must stay."""
    fleeing: bool = False


class Haul(Struct, frozen=True, omit_defaults=True):
    crowns: int = 0
    relics: int = 0
    weapons: int = 0
    """One-Handed weapons, to be picked after the battle."""

    def __add__(self, more: "Haul") -> "Haul":
        return Haul(self.crowns + more.crowns, self.relics + more.relics, self.weapons + more.weapons)


USUAL_PRIZE = Haul(relics=2)


class RetinueState(BattleState[Fighter], kw_only=True, omit_defaults=True):
    searched: tuple[int, ...] = ()
    """Buildings, by their place in the table's list of pieces."""
    phase: Phase = "location"
    location: str = ""
    first: int = 0
    """Who had the initiative at set-up."""
    edge: Edge | None = None
    """That side's."""
    round: int = 0
    initiative: int = 0
    side: int = 0
    group: str = ""
    """The one being deployed."""
    passes: tuple[int, int] = (0, 0)
    just_passed: tuple[bool, bool] = (False, False)
    activation: Turn | None = None
    reaction: Turn | None = None
    looted: tuple[Haul, Haul] = (Haul(), Haul())
    last_eventful_round: int = 0
    verdict: Verdict | None = None

    def give(self, id: str, name: Condition, source: str = "") -> None:
        self.change(id, effects=(*self.models[id].effects, Effect(name, source)))

    def clear(self, id: str, *names: Condition) -> None:
        if effects := self.models[id].effects:
            self.change(id, effects=tuple(effect for effect in effects if effect.name not in names))

    def lapse(self, source: str, *names: str) -> None:
        """Ends those effects of one fighter's making, on whomever they lie."""
        for fighter in [each for each in self.models.values() if each.effects]:
            kept = tuple(e for e in fighter.effects if e.source != source or e.name not in names)
            if kept != fighter.effects:
                self.change(fighter.id, effects=kept)

    @property
    def under_way(self) -> Turn | None:
        return self.reaction or self.activation

    @property
    def acting(self) -> Fighter | None:
        turn = self.reaction or self.activation
        return self.models[turn.fighter] if turn else None

    @property
    def progress(self) -> Hashable:
        return self.reaction is not None, self.under_way

    def activations(self, side: int) -> int:
        return sum(each.can_act for each in self.roster(side))

    def tally(self, side: int, *statuses: Status) -> int:
        return len([each for each in self.models.values() if each.status in statuses and each.side == side])

    def breaking_point(self, side: int) -> int:
        """The losses that make it rout."""
        return len(self.roster(side)) // 2 + 1

    def routing(self, side: int) -> bool:
        return self.tally(side, "Stunned", "Out of Action") >= self.breaking_point(side)
