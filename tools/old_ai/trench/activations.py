"""Who acts first, in any scenario."""

from collections.abc import Callable

from game.engine.orders import Order
from game.engine.sides import SIDE_NAMES, other
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import Soldier
from game.skirmish.alternation import choices
from game.skirmish.deployment import FIRST
from tools.old_ai.strategy import Plan
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.estimates import Estimates


def who_starts(battle: TrenchBattle) -> Plan:
    side = battle.state.side
    if battle.state.round == 1:
        return Plan((Order(FIRST, option=SIDE_NAMES[other(side)]),), "Let the enemy show its hand first.")
    return Plan((Order(FIRST, option=SIDE_NAMES[side]),), "Strike first, while every model can still act.")


def urgency(battle: TrenchBattle, estimates: Estimates, soldier: Soldier) -> float:
    """Who has most to do, or most to lose by waiting."""
    if not soldier.on_table:
        return w.RESERVE_URGENCY
    own, enemies = estimates.post(soldier), [estimates.post(enemy) for enemy in battle.state.enemies(soldier)]
    harm = max((own.soon[enemy] for enemy in enemies), default=0.0)
    return harm + w.URGENT_DANGER * max((enemy.soon[own] for enemy in enemies), default=0.0) + soldier.down


def activations(
    battle: TrenchBattle, most: int, urgency: Callable[[Soldier], float]
) -> tuple[list[Soldier], int]:
    """The models worth weighing in about so many plans, and how many moves to look at for each."""
    soldiers = sorted(choices(battle), key=lambda soldier: -urgency(soldier))
    return soldiers[: 1 + most // w.PLANS_A_MODEL], min(
        w.MOST_MOVES, max(w.LEAST_MOVES, most // w.PLANS_A_MOVE)
    )
