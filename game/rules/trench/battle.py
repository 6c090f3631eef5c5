"""A battle under the Trench rules."""

from game.rules.trench.fixtures import TrenchFixtures
from game.rules.trench.state import Activation, Soldier, TrenchState
from game.rules.trench.warband.kit import Kit
from game.skirmish.battle import Battle
from game.table.bases import Base, near
from game.table.lengths import Point

ENGAGED = 1.0


class TrenchBattle(Battle[TrenchState, Soldier]):
    fixtures_type = TrenchFixtures
    fixtures: TrenchFixtures

    def kit(self, soldier: Soldier) -> Kit:
        return self.fixtures.kits[soldier.id]

    def spot(self, at: Point, radius: float = 0.0) -> Base:
        return Base(at, radius, self.board.surface(at))

    def near(self, a: Base, b: Base, reach: float) -> bool:
        return near(a, b, reach) and self.fixtures.sees(a, b)

    def engaged_with(self, soldier: Soldier) -> list[Soldier]:
        return [enemy for enemy in self.state.enemies(soldier) if near(soldier.base, enemy.base, ENGAGED)]

    def is_active(self, soldier: Soldier) -> bool:
        return self.state.activation is not None and self.state.activation.model == soldier.id

    def activation_of(self, soldier: Soldier) -> Activation:
        """The one under way, or the one that its next order would open."""
        activation = self.state.activation
        if activation is not None and activation.model == soldier.id:
            return activation
        return Activation.of(soldier)
