"""Holding a marker, by having more models near it than the enemy has."""

from collections.abc import Iterator

from game.engine.forecast import Note
from game.engine.orders import Snap
from game.engine.picture import Zone
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import side_name
from game.parts.markers import Markers
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.stakes import Stake
from game.skirmish.state import M
from game.table.bases import Base, near

THIS_ROUND = 0.35
"""Of all that holding a marker is worth, the share that goes by who has it as this round ends."""


class Holding(Part[AB, M]):
    def __init__(self, kind: Markers[AB, M], reach: float = 1.0) -> None:
        self.kind, self.reach = kind, reach
        self.staked = (self.held,)

    def stakes(self, battle: AB) -> Iterator[Stake]:
        blue, orange = (battle.prize(self.held, side) for side in SEATS)
        for id, marker in self.kind.usable(battle).items():
            label = self.kind.label(battle, id)
            stake = Stake(label, marker, ((blue,), (orange,)), self.reach, target=id, contested=True)
            yield from stake.now_and_later(1.0 if battle.rounds_left() == 0 else THIS_ROUND)

    def counts(self, model: M) -> bool:
        return model.standing

    def holders(self, battle: AB, marker: Base, side: int) -> int:
        return sum(
            self.counts(each) and near(each.base, marker, self.reach) for each in battle.state.on_table(side)
        )

    def holder(self, battle: AB, marker: Base) -> int | None:
        blue, orange = self.holders(battle, marker, BLUE), self.holders(battle, marker, ORANGE)
        return None if blue == orange else BLUE if blue > orange else ORANGE

    def held(self, battle: AB, side: int) -> int:
        return sum(self.holder(battle, marker) == side for marker in self.kind.usable(battle).values())

    def zones(self, battle: AB) -> Iterator[Zone]:
        for marker in self.kind.usable(battle).values():
            ring = Base(marker.at, marker.radius + self.reach, marker.z)
            yield Zone("guide", ring=ring, side=self.holder(battle, marker))

    def snaps(self, battle: AB, model: M) -> Iterator[Snap]:
        for id, marker in self.kind.usable(battle).items():
            yield Snap(marker, self.reach, f"at {self.kind.label(battle, id)}")

    def notes_at(self, battle: AB, model: M, last: bool) -> Iterator[Note]:
        for id, marker in self.kind.usable(battle).items():
            if not near(model.base, marker, self.reach):
                continue
            label, holder = self.kind.label(battle, id), self.holder(battle, marker)
            if holder == model.side:
                yield Note(f"Holds {label} from here.", "good")
            elif holder is None:
                yield Note(f"At {label}: nobody holds it.")
            else:
                yield Note(f"At {label}, but {side_name(other(model.side))} has more there.")

    def losses_at(self, battle: AB, model: M, before: AB) -> Iterator[Note]:
        for id, marker in self.kind.usable(battle).items():
            if self.holder(battle, marker) != model.side == self.holder(before, marker):
                yield Note(f"Gives up {self.kind.label(battle, id)}.", "bad")
