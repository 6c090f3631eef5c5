"""Loot the Dead."""

from msgspec.structs import replace

from game.engine.scenario import Info
from game.rules.retinue.scenario import LOCATION, NORMAL_DENSITY, TIPS, RetinueScenario
from game.rules.retinue.scenarios.dead.aims import DeadAims
from game.rules.retinue.scenarios.dead.rules import DeadBattle, DeadState
from game.rules.retinue.system import RETINUE


class LootTheDead(RetinueScenario):
    info = Info(
        "loot-the-dead",
        "Loot the Dead",
        RETINUE,
        "Cut them down, fill your purse, and know when to leave.",
        (("Table", '36" × 36"'), ("Length", "No limit"), ("To win", "Last on the table")),
        (
            "The last retinue with fighters on the table wins, and takes 2 Relics.",
            "Take turns: one fighter takes two actions, such as Move, Charge, Melee or Shoot.",
            "Finish an enemy hand to hand to rifle its pockets and take its purse. A shot gets nothing.",
            "A purse holds 50 Crowns. Escape by any edge to bank it; the winner banks them all.",
        ),
        replace(
            NORMAL_DENSITY,
            pieces=(16, 22),
            covered=(0.22, 0.35),
            buildings=(4, 6),
            looks=("graveyard", "village"),
        ),
        ("old-graveyard", "plague-village"),
        (*TIPS, ("escape", "Escape banks a purse, but the fighter never comes back.")),
        (LOCATION,),
    )
    state_type, battle_type, aims_type = DeadState, DeadBattle, DeadAims
