"""Markers that a model picks up, and drops where it falls."""

from collections.abc import Iterator

from game.engine.picture import Token
from game.engine.text import bold
from game.parts.exits import Exits
from game.parts.markers import MarkerAction, Markers
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.state import M
from game.table.lengths import Point

_LEAST_MOVE = 1.0
"""However much a model carries."""


class PickUp(MarkerAction[AB, M]):
    def complete(self, battle: AB, model: M, id: str) -> None:
        battle.say(f"{battle.name(model)} picks up {bold(self.kind.label(battle, id))}.")
        self.start_again(battle, id)
        self.kind.change(battle, id, at=None, carrier=model.id)


class Carrying(Part[AB, M]):
    def __init__(self, kind: Markers[AB, M], slows: float = 0, harms: bool = False) -> None:
        self.kind, self.slows, self.harms = kind, slows, harms

    def carriers(self, battle: AB) -> dict[str, M]:
        """By the marker carried. One that has escaped with it still counts."""
        return {id: battle[each.carrier] for id, each in self.kind.all(battle).items() if each.carrier}

    def carried(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side and not carrier.escaped for carrier in self.carriers(battle).values())

    def carried_off(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side and carrier.escaped for carrier in self.carriers(battle).values())

    def load_of(self, battle: AB, model: M) -> list[str]:
        return [id for id, each in self.kind.all(battle).items() if each.carrier == model.id]

    def lands(self, battle: AB, fallen: M) -> Point:
        return fallen.base.at

    def drop(self, battle: AB, id: str, fallen: M) -> None:
        self.kind.change(battle, id, at=self.lands(battle, fallen), carrier="")
        battle.say(f"{bold(self.kind.title(battle, id))} falls to the ground.")

    def on_removed(self, battle: AB, victim: M, by: M | None, in_melee: bool) -> None:
        for id in self.load_of(battle, victim):
            self.drop(battle, id, victim)

    def on_round_end(self, battle: AB) -> None:
        for id in self.carriers(battle) if self.harms else ():
            if (carrier := self.carriers(battle).get(id)) and carrier.at is not None:
                battle.combat.harm(battle, carrier, self.kind.label(battle, id))

    def tokens(self, battle: AB, model: M) -> Iterator[Token]:
        if load := self.load_of(battle, model):
            label = f"Carries {self.kind.label(battle, load[0])}"
            several = str(len(load)) if len(load) > 1 else ""
            yield Token(self.kind.look, f"{label} ×{several}" if several else label, several, marker=True)


class Burden(Carrying[AB, M]):
    """It may slow its carrier, who lets go of it in flight."""

    def pace(self, battle: AB, model: M, inches: float) -> float:
        slowed = self.slows and self.slows * len(self.load_of(battle, model))
        return max(min(inches, _LEAST_MOVE), inches - slowed)

    def on_escaped(self, battle: AB, model: M) -> None:
        if model.id not in Exits.LEFT[battle.state]:
            self.on_removed(battle, model, None, False)
