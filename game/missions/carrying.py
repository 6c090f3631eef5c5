"""Markers that a model picks up, and drops where it falls."""

from collections.abc import Iterator

from game.engine.orders import Order
from game.engine.picture import Token
from game.engine.text import bold
from game.missions.markers import MarkerAction
from game.skirmish.battle import AB
from game.skirmish.state import M
from game.table.model.lengths import Point


class PickUp(MarkerAction[AB, M]):
    def carriers(self, battle: AB) -> dict[str, M]:
        """By the marker carried. One that has escaped with it still counts."""
        return {id: battle[each.carrier] for id, each in self.kind.all(battle).items() if each.carrier}

    def carried(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side for carrier in self.carriers(battle).values())

    def carried_off(self, battle: AB, side: int) -> int:
        return sum(carrier.side == side and carrier.escaped for carrier in self.carriers(battle).values())

    def load_of(self, battle: AB, model: M) -> list[str]:
        return [id for id, each in self.kind.all(battle).items() if each.carrier == model.id]

    def do(self, battle: AB, model: M, order: Order) -> None:
        battle.say(f"{battle.name(model)} picks up {bold(self.kind.label(battle, order.target))}.")
        self.kind.change(battle, order.target, at=None, carrier=model.id)

    def lands(self, battle: AB, fallen: M) -> Point:
        return fallen.base.at

    def drop(self, battle: AB, id: str, fallen: M) -> None:
        self.kind.change(battle, id, at=self.lands(battle, fallen), carrier="")
        battle.say(f"{bold(self.kind.title(battle, id))} falls to the ground.")

    def on_removed(self, battle: AB, victim: M, by: M | None, in_melee: bool) -> None:
        for id in self.load_of(battle, victim):
            self.drop(battle, id, victim)

    def tokens(self, battle: AB, model: M) -> Iterator[Token]:
        if load := self.load_of(battle, model):
            label = f"Carries {self.kind.label(battle, load[0])}"
            several = str(len(load)) if len(load) > 1 else ""
            yield Token(self.kind.look, f"{label} ×{several}" if several else label, several)
