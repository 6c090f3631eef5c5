"""Which strategy plays which scenario."""

from collections.abc import Callable
from functools import lru_cache, partial
from typing import Any, cast

from game.ai.ashfall.tactics import AshfallStrategy
from game.ai.retinue.forest import ForestEvaluator
from game.ai.retinue.horn import HornEvaluator
from game.ai.retinue.loot_the_dead import LootTheDeadEvaluator
from game.ai.retinue.scorched_stores import StoresEvaluator
from game.ai.retinue.tactics import RetinueStrategy
from game.ai.strategy import Strategy
from game.ai.trench.bloody_fog_tactics import FogStrategy
from game.engine.scenario import Scenario
from game.skirmish.rules import SkirmishRules

STRATEGIES: dict[str, Callable[[SkirmishRules], Strategy[Any]]] = {
    "ashfall": AshfallStrategy,
    "loot-the-dead": partial(RetinueStrategy, evaluator=LootTheDeadEvaluator),
    "forest": partial(RetinueStrategy, evaluator=ForestEvaluator),
    "horn": partial(RetinueStrategy, evaluator=HornEvaluator),
    "scorched-stores": partial(RetinueStrategy, evaluator=StoresEvaluator),
    "bloody-fog": FogStrategy,
}


@lru_cache(maxsize=1)
def strategy_for(scenario: Scenario[Any]) -> Strategy[Any]:
    return STRATEGIES[scenario.info.id](cast(SkirmishRules, scenario.rules))
