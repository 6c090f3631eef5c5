"""What the AI wants in Loot the Dead: to break the enemy, and failing that to leave with its purses."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.ai.aims import VICTORY, Fight, Goal, MissionAims
from game.rules.retinue.battle import Battle
from game.rules.retinue.scenarios.dead.rules import DeadBattle
from game.rules.retinue.state import Fighter

_CROWN = 0.2
_PRESENCE = 4.0
"""Even a Stunned fighter keeps its side in the battle."""
_DECISIVE = 25.0
"""A lead of this much all but wins."""


class DeadAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, DeadBattle)
        state = battle.state
        lead = fight.material + self.rout_lead(battle, side)
        lead += _PRESENCE * (len(state.on_table(side)) - len(state.on_table(other(side))))
        winning = (1 + math.tanh(lead / _DECISIVE)) / 2
        # With no clock, it pays to let the enemy walk into range.
        lead += fight.harm - 1.05 * fight.danger
        # Once the day is lost, fighters matter less than what they carry.
        lead = max(lead, -_DECISIVE + 0.3 * (lead + _DECISIVE))
        crowns = battle.banked(side) + winning * battle.carried(side)
        crowns += (1 - winning) * sum(self._on_its_way(battle, each) for each in state.on_table(side))
        gains = _CROWN * crowns * (1.3 - winning) + 0.5 * self.takings(state.looted[side])
        return lead + gains - self._loitering(battle, side)

    def foreseen(self, battle: Battle, side: int, fight: Fight) -> float:
        material = fight.material + 1.5 * self.rout_lead(battle, side)
        worth = self.worth(battle, side, Fight(material, 1.3 * fight.harm, 1.3 * fight.danger))
        return worth - 1.5 * self._loitering(battle, side)

    def _loitering(self, battle: Battle, side: int) -> float:
        return min(1.0, 0.1 + 0.12 * battle.state.round) * self.hanging_back(battle, side)

    def _on_its_way(self, battle: DeadBattle, fighter: Fighter) -> float:
        """The part of a purse that is as good as banked."""
        purse = battle.purse(fighter) * fighter.active
        return purse and 0.6 * purse * math.pow(0.93, self.way_out(battle, fighter).inches)

    def ended(self, battle: Battle, side: int, material: float) -> float:
        if battle.has_won(side):
            return VICTORY
        return self.worth(battle, side, Fight(min(0.0, material), 0, 0)) - 6 * battle.has_won(other(side))

    def _losing(self, battle: Battle, fighter: Fighter) -> bool:
        state = battle.state
        return 2 * state.activations(fighter.side) <= state.activations(other(fighter.side))

    def wants_to_escape(self, battle: Battle, fighter: Fighter) -> str | None:
        assert isinstance(battle, DeadBattle)
        return (
            "banks its purse: the day is lost."
            if battle.purse(fighter) and self._losing(battle, fighter)
            else None
        )

    def goals(self, battle: Battle, fighter: Fighter) -> Iterator[Goal]:
        if self.wants_to_escape(battle, fighter):
            yield Goal(self.way_out(battle, fighter).at, "makes for the edge with its purse.")
        elif not battle.buildings_at(fighter.base):
            yield from self.building_goals(battle, fighter, 1, -0.5)

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        return 3.0 * bool(self.wants_to_escape(battle, fighter))

    def why_wanted(self, battle: Battle, figure: Fighter) -> str:
        assert isinstance(battle, DeadBattle)
        return ", who has a purse" if battle.purse(figure) else ""
