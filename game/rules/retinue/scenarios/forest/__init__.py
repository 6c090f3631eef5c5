"""The Forest Creeps Ever Onward."""

from game.engine.scenario import Info
from game.rules.retinue.scenario import NORMAL_DENSITY, TIPS, RetinueScenario
from game.rules.retinue.scenarios.forest.aims import ForestAims
from game.rules.retinue.scenarios.forest.rules import ForestBattle, ForestState
from game.rules.retinue.system import RETINUE


class Forest(RetinueScenario):
    info = Info(
        "forest",
        "The Forest Creeps Ever Onward",
        RETINUE,
        "Search the houses and get out before the trees arrive.",
        (("Table", '36" × 36"'), ("Length", "6 rounds"), ("To win", "Most Relics")),
        (
            "Loot the buildings. More Relics wins; if level, more Escaped fighters.",
            "Take turns: one fighter takes two actions, such as Move, Loot, Melee or Shoot.",
            'When round 1 ends the forest comes from one of the two flanks. It takes 6" each round.',
            "Whoever it touches is Out of Action. Escape by any other edge.",
        ),
        NORMAL_DENSITY,
        ("woodcutters-camp", "mossy-hamlet"),
        (*TIPS, ("escape", "Escaped fighters break a tie on Relics.")),
    )
    state_type, battle_type, aims_type = ForestState, ForestBattle, ForestAims
