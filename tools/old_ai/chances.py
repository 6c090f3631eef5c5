"""Each side's chance of winning: a logistic regression on a few leads, fitted to the AI's own games."""

import math
from typing import Any

from game.engine.scenario import Info
from game.engine.sides import BLUE, ORANGE, SEATS
from game.skirmish.battle import AnyBattle
from game.skirmish.state import OVER
from tools.old_ai.leads import fitted
from tools.old_ai.strategy import Strategy

LEADS = ("worth", "models", "score")
"""Blue's: by the AI's values, in the share of its models that are standing, and if the game ended now."""
_USUAL_WORTH = 30.0
_USUAL_ROUNDS = 6
_FALLEN = 0.4


def family(info: Info) -> str:
    """Missions under one rule system share a fit."""
    return f"{info.system.id}-mission" if info.mission else info.id


def lateness(battle: AnyBattle) -> float:
    """From 0 to 1, as the game goes on."""
    last = battle.fixtures.victory.last_round(battle) or _USUAL_ROUNDS
    return min(1.0, battle.state.round / min(last, 2 * _USUAL_ROUNDS))


def features(strategy: Strategy[Any], battle: AnyBattle) -> list[float]:
    """Each of `LEADS` twice: as it counts at the start, and at the end."""
    state, victory = battle.state, battle.fixtures.victory
    worth = (strategy.worth(battle, BLUE, True) - strategy.worth(battle, ORANGE, True)) / 2
    blue, orange = (
        sum(not each.out and (1 if each.standing or each.waiting else _FALLEN) for each in state.roster(side))
        / len(state.roster(side))
        for side in SEATS
    )
    leader = victory.if_it_ended(battle).winner
    leads = math.asinh(worth / _USUAL_WORTH), blue - orange, (leader == BLUE) - (leader == ORANGE)
    late = lateness(battle)
    return [lead * share for lead in leads for share in (1 - late, late)]


def blue_chance(strategy: Strategy[Any], state: Any) -> float:
    """From what both players can see. A draw counts as half a win."""
    if state.phase == OVER:
        return {BLUE: 1.0, ORANGE: 0.0, None: 0.5}[strategy.rules.battle(state).result().winner]
    battle = strategy.rules.battle(strategy.rules.view(state, None))
    if battle.phase.setting_up or not state.round:
        return 0.5
    pairs = fitted("chances")[family(battle.fixtures.definition.info)]
    weights = (weight for lead in LEADS for weight in pairs[lead])
    odds = sum(weight * feature for weight, feature in zip(weights, features(strategy, battle), strict=True))
    return (1 + math.tanh(odds / 2)) / 2
