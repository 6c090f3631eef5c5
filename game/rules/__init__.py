"""The rule systems and their scenarios."""

from difflib import get_close_matches
from typing import Any

from game.engine.scenario import Scenario, Setup
from game.errors import UserError
from game.rules.ashfall import Ashfall
from game.rules.ashfall.lesson import TUTORIAL as TUTORIAL
from game.rules.retinue.scenarios.dead import LootTheDead
from game.rules.retinue.scenarios.forest import Forest
from game.rules.retinue.scenarios.horn import Horn
from game.rules.retinue.scenarios.stores import ScorchedStores
from game.rules.trench.bloody_fog.scenario import BloodyFog

_ALL: tuple[type[Scenario[Any]], ...] = (Ashfall, LootTheDead, Forest, Horn, ScorchedStores, BloodyFog)

SCENARIOS = {scenario.info.id: scenario for scenario in _ALL}
SYSTEMS = {scenario.info.system.id: scenario.info.system for scenario in _ALL}


def scenario_named(name: str) -> type[Scenario[Any]]:
    key = name.strip().lower()
    if key not in SCENARIOS:
        nearest = "".join(f" Did you mean {match}?" for match in get_close_matches(key, SCENARIOS, n=1))
        raise UserError(f"There is no scenario {name!r}.{nearest} The scenarios are {', '.join(SCENARIOS)}.")
    return SCENARIOS[key]


def scenario_for(setup: Setup) -> Scenario[Any]:
    return scenario_named(setup.scenario)(setup)
