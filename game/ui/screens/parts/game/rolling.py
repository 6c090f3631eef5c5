"""Leaving the choice of scenario to a die."""

import random

from game.engine.scenario import Info
from game.engine.text import bold
from game.engine.warband import RuleSystem
from game.scenarios import SCENARIOS
from game.ui.app import App


def scenarios_of(system: RuleSystem) -> list[Info]:
    return [scenario.info for scenario in SCENARIOS.values() if scenario.info.system is system]


def roll_scenario(app: App, system: RuleSystem) -> Info:
    infos = scenarios_of(system)
    face, info = random.choice(list(enumerate(infos, 1)))
    app.play("dice")
    app.toast(f"Rolled {face} on a d{len(infos)}: {bold(info.name)}")
    return info
