"""The supplied scenarios. Each is a rule system and a list of parts."""

from difflib import get_close_matches
from typing import Any

from game.engine.rule_file import RuleFile
from game.engine.scenario import Info, Scenario, Setup
from game.errors import UserError
from game.missions.plain import plain_mission
from game.missions.scenario import mission_definition
from game.rules.registry import SYSTEMS as SYSTEMS
from game.rules.registry import system_of
from game.scenarios.ashfall.lesson import TUTORIAL as TUTORIAL
from game.scenarios.ashfall.scenario import ASHFALL
from game.scenarios.bloody_fog.lesson import TRENCH_LESSON
from game.scenarios.bloody_fog.scenario import BLOODY_FOG
from game.scenarios.retinue.campaign_stakes import is_carried_on, with_lives
from game.scenarios.retinue.forest import FOREST
from game.scenarios.retinue.horn import THE_HORN
from game.scenarios.retinue.lesson import RETINUE_LESSON
from game.scenarios.retinue.loot_the_dead import LOOT_THE_DEAD
from game.scenarios.retinue.scorched_stores import SCORCHED_STORES
from game.skirmish.definition import Definition
from game.skirmish.presenter import scenario_of

_ALL = (ASHFALL, LOOT_THE_DEAD, FOREST, THE_HORN, SCORCHED_STORES, BLOODY_FOG)
SCENARIOS = {scenario.info.id: scenario for scenario in _ALL}
LESSONS = (TUTORIAL, RETINUE_LESSON, TRENCH_LESSON)


def scenario_named(name: str) -> Definition:
    key = name.strip().lower()
    if key not in SCENARIOS:
        nearest = "".join(f" Did you mean {match}?" for match in get_close_matches(key, SCENARIOS, n=1))
        raise UserError(f"There is no scenario {name!r}.{nearest} The scenarios are {', '.join(SCENARIOS)}.")
    return SCENARIOS[key]


def plain_game(file: RuleFile) -> Info:
    return mission_definition(plain_mission(file), system_of(file)).info


def definition_for(setup: Setup) -> Definition:
    if setup.mission:
        found = mission_definition(
            setup.mission, system_of(setup.game) if setup.game else setup.warbands[0].rules
        )
    else:
        found = scenario_named(setup.scenario)
    return with_lives(found) if is_carried_on(setup) and found.combat is FOREST.combat else found


def scenario_for(setup: Setup) -> Scenario[Any]:
    return scenario_of(definition_for(setup), setup)
