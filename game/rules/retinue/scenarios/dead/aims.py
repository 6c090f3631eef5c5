"""What the AI wants in Loot the Dead: to break the enemy, and failing that to leave with its purses."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.ai.aims import VICTORY, Fight, Goal, MissionAims
from game.rules.retinue.battle import Battle
from game.rules.retinue.scenarios.dead.rules import DeadBattle
from game.rules.retinue.state import Fighter

_CROWN = 0.08
_ROUT = 14.0
_DECISIVE = 45.0
"""A lead of this much all but wins."""


class DeadAims(MissionAims):
    def worth(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, DeadBattle)
        strain = self._strain(battle, other(side)) - self._strain(battle, side)
        lead = math.tanh((fight.material + fight.prospects + _ROUT * strain) / _DECISIVE)
        winning = (1 + lead) / 2
        keen = 1.0 if lead > -0.6 else 0.2
        crowns = battle.banked(side) + winning * battle.carried(side)
        crowns += (1 - winning) * sum(self._on_its_way(battle, each) for each in battle.state.on_table(side))
        loot = self.takings(battle.state.looted[side])
        return (
            _DECISIVE * lead - keen * self.hanging_back(battle, side) + _CROWN * crowns * (2 - winning) + loot
        )

    def _strain(self, battle: Battle, side: int) -> float:
        """From 0 to 1 as a retinue nears its rout, which is what empties a table."""
        state = battle.state
        lost = state.tally(side, "Stunned", "Out of Action") + 0.4 * state.tally(side, "Downed")
        return min(1.0, lost / (len(state.retinue(side)) // 2 + 1)) ** 2

    def _on_its_way(self, battle: DeadBattle, fighter: Fighter) -> float:
        """The part of a purse that is as good as banked."""
        purse = battle.purse(fighter) * fighter.active
        return purse and 0.7 * purse * 0.93 ** battle.to_open_edge(fighter.base.at)

    def ended(self, battle: Battle, side: int, fight: Fight) -> float:
        assert isinstance(battle, DeadBattle)
        result = super().ended(battle, side, fight) * (_DECISIVE + 5 * battle.has_won(side)) / VICTORY
        return result + 20 * battle.has_won(side) + 2 * _CROWN * battle.banked(side)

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
            yield Goal(self.way_out(battle, fighter), "makes for the edge with its purse.")
        elif not battle.buildings_at(fighter.base):
            yield from self.building_goals(battle, fighter, 1, -0.5)

    def urgency(self, battle: Battle, fighter: Fighter) -> float:
        return 3.0 * bool(self.wants_to_escape(battle, fighter))

    def why_wanted(self, battle: Battle, figure: Fighter) -> str:
        assert isinstance(battle, DeadBattle)
        return ", who has a purse" if battle.purse(figure) else ""
