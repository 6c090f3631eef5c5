"""Which strategy plays which scenario."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, cast

from game.engine.scenario import Scenario
from game.skirmish.rules import SkirmishRules
from tools.old_ai.ashfall.relics import AshfallStrategy
from tools.old_ai.missions.ashfall import AshfallMission
from tools.old_ai.missions.retinue import RetinueMission
from tools.old_ai.missions.trench import TrenchMission
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.forest import ForestEvaluator
from tools.old_ai.retinue.horn import HornEvaluator
from tools.old_ai.retinue.loot_the_dead import LootTheDeadEvaluator
from tools.old_ai.retinue.scorched_stores import StoresEvaluator
from tools.old_ai.retinue.tactics import RetinueStrategy
from tools.old_ai.strategy import Strategy
from tools.old_ai.trench.bloody_fog_tactics import FogStrategy

STRATEGIES: dict[str, Callable[[SkirmishRules], Strategy[Any]]] = {
    "ashfall": AshfallStrategy,
    "loot-the-dead": partial(RetinueStrategy, evaluator=LootTheDeadEvaluator, unfitted=w.DEAD_LEADS),
    "forest": partial(RetinueStrategy, evaluator=ForestEvaluator, unfitted=w.FOREST_LEADS),
    "horn": partial(RetinueStrategy, evaluator=HornEvaluator, unfitted=w.HORN_LEADS),
    "scorched-stores": partial(RetinueStrategy, evaluator=StoresEvaluator, unfitted=w.STORES_LEADS),
    "bloody-fog": FogStrategy,
}
_MISSIONS: dict[str, Callable[[SkirmishRules], Strategy[Any]]] = {
    "ashfall": AshfallMission,
    "retinue": RetinueMission,
    "trench": TrenchMission,
}
"""By rule system."""


@lru_cache(maxsize=1)
def strategy_for(scenario: Scenario[Any]) -> Strategy[Any]:
    info = scenario.info
    strategy = _MISSIONS[info.system.id] if info.mission else STRATEGIES[info.id]
    return strategy(cast(SkirmishRules, scenario.rules))
