"""Advice for the Trench rules: what markers and going Down are worth, and the chance of fleeing."""

from collections.abc import Callable

from game.ai.advice import Advice
from game.engine.orders import Order
from game.engine.sides import SIDE_NAMES, other
from game.rules.trench import turns
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import chance_to_pass
from game.rules.trench.state import Soldier
from game.skirmish.deployment import FIRST

_BLOOD, _DOWN, _BLESSING, _TOUGH = -0.065, -0.17, 0.04, 0.35
"""What each adds to a model's vigour. Tough counts until it is used."""
_LEADER = 0.3
"""More for the Leader, whose fall also costs the warband its morale."""
_FLIGHT = 45.0
_DOWN_LOSS = 0.3
"""A model that is Down is this much of a loss to morale, and twice that if it cannot get up this turn."""
_FAILS = [float(1 - chance_to_pass(led)) for led in (0, 1)]
"""The chance of failing a morale check, without a standing Leader and with one."""


class TrenchAdvice(Advice[TrenchBattle, Soldier]):
    cover = 0.7

    def vigour(self, battle: TrenchBattle, soldier: Soldier) -> float:
        tough = battle.kit(soldier).has("Tough") and not soldier.tough_spent
        return (
            1
            + _BLOOD * soldier.blood
            + _DOWN * soldier.down
            + _BLESSING * soldier.blessing
            + _TOUGH * tough
            + _LEADER * battle.kit(soldier).has("Leader")
        )

    def strain(self, battle: TrenchBattle, side: int) -> float:
        """It takes two failed checks running to flee."""
        lost = sum(
            1 if each.out else _DOWN_LOSS * (1 + each.activated) * each.down
            for each in battle.state.roster(side)
        )
        nearness = min(1.0, lost / turns.breaking_point(battle, side)) ** 2
        fails, later_checks = _FAILS[turns.morale_dice(battle, side)], min(4, battle.rounds_left() or 0)
        return _FLIGHT * fails * (battle.state.shaken[side] + nearness * fails * later_checks)

    def holds_back(self, battle: TrenchBattle, soldier: Soldier) -> bool:
        """From reserve an Infiltrator has its choice of edge."""
        return battle.kit(soldier).has("Infiltrator")

    def set_up(self, battle: TrenchBattle, shyness: Callable[[str], float]) -> Order | None:
        def longest_range(soldier: Soldier) -> float:
            return max((gun.range for gun in battle.kit(soldier).guns), default=0.0)

        # In the first turn nobody is yet in range, so it is better to see the enemy's moves first.
        if isinstance(battle.phase, turns.FirstThisTurn) and battle.state.round == 1:
            return Order(FIRST, option=SIDE_NAMES[other(battle.state.side)])
        # Where reserves are grouped, the shortest ranges take the flank.
        waiting = sorted(battle.state.waiting(battle.state.side), key=longest_range)
        flanking = (Order("group", each.id, option="A") for each in waiting if battle.phase.setting_up)
        return next((order for order in flanking if not battle.phase.why_not(battle, order)), None)
