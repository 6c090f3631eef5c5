"""A state on its field: what every rule is handed."""

from typing import Generic, Self, TypeVar

from game.rules.trench.field import Field
from game.rules.trench.kit import Kit
from game.rules.trench.state import Activation, Soldier, State
from game.table.bases import Base, distance
from game.table.lengths import within

S_co = TypeVar("S_co", bound=State, covariant=True)

ENGAGED = 1.0


def near(a: Base, b: Base, reach: float) -> bool:
    limit = reach + a.radius + b.radius + 0.01
    return abs(a.at[0] - b.at[0]) < limit > abs(a.at[1] - b.at[1]) and within(distance(a, b), reach)


class BattleOf(Generic[S_co]):
    __slots__ = ("field", "state")

    def __init__(self, field: Field, state: S_co) -> None:
        self.field = field
        self.state = state

    def copy(self) -> Self:
        return type(self)(self.field, self.state.copy())

    def __getitem__(self, id: str) -> Soldier:
        return self.state.soldiers[id]

    def kit(self, soldier: Soldier) -> Kit:
        return self.field.kits[soldier.id]

    def name(self, soldier: Soldier) -> str:
        return self.field.names[soldier.id]

    def roster(self, side: int) -> list[Soldier]:
        soldiers = self.state.soldiers
        return [soldiers[id] for id in self.field.rosters[side]]

    def leader(self, side: int) -> Soldier:
        return self[self.field.leaders[side]]

    def on_table(self, side: int | None = None) -> list[Soldier]:
        soldiers = self.state.soldiers.values() if side is None else self.roster(side)
        return [soldier for soldier in soldiers if soldier.place == "table"]

    def enemies(self, soldier: Soldier) -> list[Soldier]:
        return self.on_table(1 - soldier.side)

    def friends(self, soldier: Soldier) -> list[Soldier]:
        return [friend for friend in self.on_table(soldier.side) if friend.id != soldier.id]

    def engaged_with(self, soldier: Soldier) -> list[Soldier]:
        return [enemy for enemy in self.enemies(soldier) if near(soldier.base, enemy.base, ENGAGED)]

    def is_active(self, soldier: Soldier) -> bool:
        return self.state.activation is not None and self.state.activation.model == soldier.id

    def activation_of(self, soldier: Soldier) -> Activation:
        """The one under way, or the one that its next order would open."""
        activation = self.state.activation
        if activation is not None and activation.model == soldier.id:
            return activation
        return Activation.of(soldier)


Battle = BattleOf[State]
