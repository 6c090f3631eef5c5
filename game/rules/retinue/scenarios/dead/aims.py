"""What the AI wants in Loot the Dead: to break the enemy, and failing that to leave with its purses."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.ai.aims import VICTORY, Fight, Goal, MissionAims
from game.rules.retinue.battle import Battle
from game.rules.retinue.scenarios.dead.rules import DeadBattle
from game.rules.retinue.state import Fighter

_CROWN = 0.16
_ROUT = 16.0
_PRESENCE = 2.0
"""Even a Stunned fighter keeps its side in the battle."""
_DECISIVE = 40.0
"""A lead of this much all but wins."""


class DeadAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, DeadBattle)
        state, foe = battle.state, other(side)
        lead = fight.material + _ROUT * (self._strain(battle, foe) - self._strain(battle, side))
        lead += _PRESENCE * (len(state.on_table(side)) - len(state.on_table(foe)))
        winning = (1 + math.tanh(2 * lead / _DECISIVE)) / 2
        lead += fight.prospects - 0.8 * self.hanging_back(battle, side)
        # Once the day is lost, fighters matter less than what they carry.
        lead = max(lead, -_DECISIVE / 2 + 0.25 * (lead + _DECISIVE / 2))
        crowns = battle.banked(side) + winning * battle.carried(side)
        crowns += (1 - winning) * sum(self._on_its_way(battle, each) for each in state.on_table(side))
        return lead + _CROWN * crowns * (1.5 - winning) + self.takings(state.looted[side])

    def _strain(self, battle: Battle, side: int) -> float:
        """From 0 to 1 as a retinue nears its rout, which is what empties a table."""
        state = battle.state
        lost = state.tally(side, "Stunned", "Out of Action") + 0.4 * state.tally(side, "Downed")
        return 0.7 * min(1.0, lost / (len(state.retinue(side)) // 2 + 1)) ** 2 + 0.3 * state.routing(side)

    def _on_its_way(self, battle: DeadBattle, fighter: Fighter) -> float:
        """The part of a purse that is as good as banked."""
        purse = battle.purse(fighter) * fighter.active
        return purse and 0.6 * purse * math.pow(0.93, self.way_out(battle, fighter).inches)

    def ended(self, battle: Battle, side: int, material: float) -> float:
        assert isinstance(battle, DeadBattle)
        if battle.has_won(side):
            return VICTORY
        return (-_DECISIVE * 1.2 if battle.has_won(other(side)) else -10.0) + 1.5 * _CROWN * battle.banked(
            side
        )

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
