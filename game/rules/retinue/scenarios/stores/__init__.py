"""Scorched Stores."""

from msgspec.structs import replace

from game.engine.scenario import Info
from game.rules.retinue.scenario import LOCATION, NORMAL_DENSITY, TIPS, RetinueScenario
from game.rules.retinue.scenarios.stores.aims import StoresAims
from game.rules.retinue.scenarios.stores.rules import StoresBattle, StoresState
from game.rules.retinue.system import RETINUE


class ScorchedStores(RetinueScenario):
    info = Info(
        "scorched-stores",
        "Scorched Stores",
        RETINUE,
        "Burn their supplies before they burn yours.",
        (("Table", '36" × 36"'), ("Length", "No limit"), ("To win", "Burn their Stockpile")),
        (
            "Interact with the enemy's Stockpile to light it. Another fighter's Interact then wins.",
            "Take turns: one fighter takes two actions, such as Move, Interact, Melee or Shoot.",
            "A retinue with no Active or Downed fighter loses at once.",
            "The first to Loot a building finds 1 Relic, with no roll.",
        ),
        replace(NORMAL_DENSITY, looks=("farm", "village")),
        ("supply-road", "burnt-farm"),
        (
            *(tip for tip in TIPS if tip[0] != "loot"),
            ("interact", "A Blaze never goes out, whatever becomes of the fighter that lit it."),
        ),
        (LOCATION,),
    )
    state_type, battle_type, aims_type = StoresState, StoresBattle, StoresAims
