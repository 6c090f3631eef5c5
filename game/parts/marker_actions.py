"""Claiming, searching and destroying a marker."""

from fractions import Fraction

from msgspec.structs import replace

from game.engine.dice import Lot
from game.engine.forecast import Chance, Forecast
from game.engine.orders import Order
from game.engine.sides import SEATS, other
from game.engine.text import bold, side_name
from game.parts.markers import MarkerAction
from game.skirmish.battle import AB
from game.skirmish.stakes import Count
from game.skirmish.state import M
from game.table.bases import Base

_FOUND = 0.5
"""Having found a marker, a side has this share of what it could get from it."""


class Claim(MarkerAction[AB, M]):
    """The marker is the side's until the enemy claims it."""

    icon, does = "flag", "claims"

    def prize(self, battle: AB, id: str, side: int) -> float:
        taken = self.kind.all(battle)[id].claimed == other(side)
        sides = SEATS if taken else (side,)
        return sum(battle.prize(self.kind.claimed, each) for each in sides)

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        markers = self.kind.all(battle)
        return {
            id: base for id, base in self.kind.usable(battle).items() if markers[id].claimed != model.side
        }

    def complete(self, battle: AB, model: M, id: str) -> None:
        label = self.kind.label(battle, id)
        battle.say(f"{battle.name(model)} {bold('claims')} {label} for {side_name(model.side)}.")
        self.start_again(battle, id)
        self.kind.change(battle, id, claimed=model.side)


class SearchMarker(MarkerAction[AB, M]):
    """Which are real is drawn as each is searched: the odds are the same, with no secret to keep."""

    icon, does = "loot", "searches"

    def prize(self, battle: AB, id: str, side: int) -> float:
        return _FOUND * float(self.chance(battle)) * self.kind.worth(battle, id, side)

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        markers = self.kind.all(battle)
        return {id: base for id, base in self.kind.lying(battle).items() if not markers[id].searched}

    def chance(self, battle: AB) -> Fraction:
        """That the next one searched is real."""
        markers = self.kind.all(battle).values()
        found = sum(each.searched for each in markers)
        left = max(1, len(markers) - found)
        return min(Fraction(1), Fraction((self.kind.real or len(markers)) - found, left))

    def complete(self, battle: AB, model: M, id: str) -> None:
        chance, searches = self.chance(battle), f"{battle.name(model)} searches, and finds"
        drawn = battle.referee.roll(Lot(1, chance.denominator)).value if 0 < chance < 1 else 0
        if drawn < chance.numerator:
            battle.say(f"{searches} {bold(self.kind.label(battle, id))}.")
            self.kind.change(battle, id, searched=True)
        else:
            battle.say(f"{searches} nothing.")
            self.kind.discard(battle, [id])
        if not self.chance(battle) and (decoys := list(self.candidates(battle, model))):
            battle.say("The rest can hold nothing, and are taken away.")
            self.kind.discard(battle, decoys)

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        told = super().forecast(battle, model, order, legal)
        if legal and self.finishes(battle, order.target, model.side):
            return replace(told, also=(Chance("this one is real", self.chance(battle), "good"),))
        return told


class Destroy(MarkerAction[AB, M]):
    icon, does = "strike", "destroys"

    def prize(self, battle: AB, id: str, side: int) -> float:
        kind, enemy = self.kind, other(side)
        lost = battle.prize(kind.standing, side) if kind.all(battle)[id].owner is None else 0.0
        denied = battle.prize(kind.standing, enemy) + kind.worth(battle, id, enemy)
        return battle.prize(kind.destroyed, side) + denied - lost - kind.worth(battle, id, side)

    def counts(self) -> tuple[Count, ...]:
        return (self.kind.destroyed,)

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        markers = self.kind.all(battle)
        return {id: base for id, base in self.kind.usable(battle).items() if markers[id].owner != model.side}

    def complete(self, battle: AB, model: M, id: str) -> None:
        battle.say(f"{battle.name(model)} {bold('destroys')} {self.kind.label(battle, id)}.")
        self.kind.change(battle, id, at=None, destroyed=model.side)
