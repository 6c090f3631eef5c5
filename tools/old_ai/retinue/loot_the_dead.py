"""What the AI wants in Loot the Dead: to break the enemy, and failing that to leave with its purses."""

import math
from collections.abc import Iterator

from game.engine.sides import other
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from game.scenarios.retinue.common import has_won
from game.scenarios.retinue.loot_the_dead import PURSES
from tools.old_ai.leads import Leads
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Goal, Lead, MissionEvaluator


def _winning(lead: float) -> float:
    return (1 + math.tanh(lead / w.DECISIVE)) / 2


class LootTheDeadEvaluator(MissionEvaluator):
    def worth(self, battle: RetinueBattle, side: int, fight: Lead) -> float:
        state = battle.state
        lead = fight.material + self.rout_lead(battle, side)
        lead += w.PRESENCE * (len(state.on_table(side)) - len(state.on_table(other(side))))
        winning = _winning(lead)
        lead += fight.harm - w.DEAD_DANGER * fight.danger
        return self._with_purses(battle, side, lead, winning) - self._loitering(battle, side)

    def leads(self, battle: RetinueBattle, side: int) -> Leads:
        return {"rout": self.rout_lead(battle, side)}

    def deep_worth(self, battle: RetinueBattle, side: int, lead: float) -> float:
        if has_won(battle, side):
            return w.VICTORY
        worth = self._with_purses(battle, side, lead, _winning(lead)) - w.DEEP_LOITERING * self._loitering(
            battle, side
        )
        return worth - w.DEAD_DEFEAT * has_won(battle, other(side))

    def _with_purses(self, battle: RetinueBattle, side: int, lead: float, winning: float) -> float:
        """Once the day is lost, fighters matter less than what they carry."""
        state = battle.state
        lead = max(lead, -w.DECISIVE + w.PAST_SAVING * (lead + w.DECISIVE))
        crowns = PURSES.banked(battle, side) + winning * PURSES.carried(battle, side)
        crowns += (1 - winning) * sum(self._on_its_way(battle, each) for each in state.on_table(side))
        gains = w.PURSE_CROWN * crowns * (w.PURSE_WHEN_LOSING - winning)
        return lead + gains + w.DEAD_LOOT * self.takings(state.looted[side])

    def _loitering(self, battle: RetinueBattle, side: int) -> float:
        return min(1.0, w.LOITERING + w.LOITERING_A_ROUND * battle.state.round) * self.hanging_back(
            battle, side
        )

    def _on_its_way(self, battle: RetinueBattle, fighter: Fighter) -> float:
        """The part of a purse that is as good as banked."""
        purse = PURSES.of(battle, fighter) * fighter.active
        return purse and w.PURSE_UNBANKED * purse * math.pow(
            w.PURSE_AN_INCH, self.way_out(battle, fighter).inches
        )

    def ended(self, battle: RetinueBattle, side: int, material: float) -> float:
        if has_won(battle, side):
            return w.VICTORY
        return self.worth(battle, side, Lead(min(0.0, material), 0, 0)) - w.DEAD_DEFEAT * has_won(
            battle, other(side)
        )

    def _losing(self, battle: RetinueBattle, fighter: Fighter) -> bool:
        state = battle.state
        return 2 * state.activations(fighter.side) <= state.activations(other(fighter.side))

    def wants_to_escape(self, battle: RetinueBattle, fighter: Fighter) -> str | None:
        return (
            "banks its purse: the day is lost."
            if PURSES.of(battle, fighter) and self._losing(battle, fighter)
            else None
        )

    def goals(self, battle: RetinueBattle, fighter: Fighter) -> Iterator[Goal]:
        if self.wants_to_escape(battle, fighter):
            yield Goal(self.way_out(battle, fighter).at, "makes for the edge with its purse.")
        elif not self.looting.buildings_at(battle, fighter.base):
            yield from self.building_goals(battle, fighter, 1, w.NEAR_BUILDING)

    def urgency(self, battle: RetinueBattle, fighter: Fighter) -> float:
        return w.PURSE_URGENCY * bool(self.wants_to_escape(battle, fighter))

    def why_wanted(self, battle: RetinueBattle, figure: Fighter) -> str:
        return ", who has a purse" if PURSES.of(battle, figure) else ""
