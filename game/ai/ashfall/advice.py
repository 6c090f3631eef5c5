"""Advice for the Ashfall rules: what Grit is worth, and the solved game."""

from game.ai.advice import Advice
from game.ai.ashfall.open_fight import FIRST_SOLVED, open_fight
from game.engine.sides import SEATS
from game.rules.written.battle import WrittenBattle
from game.rules.written.state import WrittenModel
from game.scenarios.ashfall.relics import RELICS
from game.scenarios.ashfall.scenario import VICTORY

_VIGOUR = (0.0, 0.27, 0.55, 1.0)
"""By Grit. Each point wins more attacks as well as surviving one, so it is worth more than the last."""
_PRICE = 52.0
_IN_A_MISSION = 20.0
"""The price where the fight settles less than it does in the scenario itself."""


class AshfallAdvice(Advice[WrittenBattle, WrittenModel]):
    def vigour(self, battle: WrittenBattle, model: WrittenModel) -> float:
        return _VIGOUR[min(model.health, len(_VIGOUR) - 1)]

    def price(self, battle: WrittenBattle, model: WrittenModel) -> float:
        return _PRICE if battle.fixtures.victory is VICTORY else _IN_A_MISSION

    def solved(self, battle: WrittenBattle, side: int) -> float | None:
        state, fixtures = battle.state, battle.fixtures
        late = state.round >= FIRST_SOLVED and state.phase in ("activate", "round end")
        if fixtures.victory is not VICTORY or not late:
            return None
        grits = tuple(
            tuple(sorted(fixtures.cards[each.id].cost for each in state.roster(seat ^ state.first)))
            for seat in SEATS
        )
        fight = open_fight(grits, len(RELICS.all(battle)), bool(battle.ruling("losing_shooter_unharmed")))
        return fight.edge(battle, side)
