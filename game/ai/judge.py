"""All that the AI works out once for a battle."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, cast

from game.ai.advice import Advice, AnyAdvice
from game.ai.ashfall.advice import AshfallAdvice
from game.ai.contests import Contests
from game.ai.lines import terrain_of
from game.ai.profiles import profiles_of
from game.ai.retinue import RetinueAdvice
from game.ai.trench import TrenchAdvice
from game.ai.weights import Weights
from game.ai.written import written_advice
from game.engine.scenario import Scenario
from game.skirmish.battle import AnyBattle
from game.skirmish.rules import SkirmishRules

ADVICE: dict[str, AnyAdvice] = {
    "ashfall": AshfallAdvice(),
    "retinue": RetinueAdvice(),
    "trench": TrenchAdvice(),
}
"""By rule system. Any other rule file gets the advice for all of them."""
_NO_ADVICE: AnyAdvice = Advice()
_KEPT_CONTESTS = 128


class Judge:
    def __init__(self, rules: SkirmishRules, advice: AnyAdvice) -> None:
        self.rules, self.advice = rules, advice
        self.profiles, self.terrain = profiles_of(rules, advice), terrain_of(rules.battle(rules.start()))
        self._contests: dict[Hashable, Contests] = {}

    def contests(self, battle: AnyBattle, ids: tuple[str, ...], weights: Weights) -> Contests | None:
        if not (stakes := battle.stakes()):
            return None
        if (key := (stakes, ids, weights)) not in self._contests:
            if len(self._contests) > _KEPT_CONTESTS:
                self._contests.clear()
            self._contests[key] = Contests(self.terrain, battle, *key)
        return self._contests[key]


@lru_cache(maxsize=1)
def judge_of(scenario: Scenario[Any]) -> Judge:
    system = scenario.info.system
    return Judge(
        cast(SkirmishRules, scenario.rules), ADVICE.get(system.id) or written_advice(system) or _NO_ADVICE
    )
