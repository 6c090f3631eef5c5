"""There's a Reason They Have a Horn."""

from msgspec.structs import replace

from game.engine.scenario import Info
from game.rules.retinue.muster import whole
from game.rules.retinue.profiles import Profile
from game.rules.retinue.scenario import NORMAL_DENSITY, TIPS, RetinueScenario
from game.rules.retinue.scenarios.horn.aims import HornAims
from game.rules.retinue.scenarios.horn.rules import HornBattle, HornState
from game.rules.retinue.scenarios.horn.unicorn import unicorn_profile
from game.rules.retinue.system import RETINUE


class Horn(RetinueScenario):
    info = Info(
        "horn",
        "There's a Reason They Have a Horn",
        RETINUE,
        "Bring down the unicorn, then get its Horn past your rivals.",
        (("Table", '36" × 36"'), ("Length", "6 rounds"), ("To win", "Take the Horn")),
        (
            "Fell the unicorn, pick up its Horn and Escape by any edge to win at once.",
            "Take turns: one fighter takes two actions, such as Move, Charge, Melee or Shoot.",
            "As each round ends the unicorn takes two actions against whoever is nearest.",
            "After round 6 the Horn's carrier wins; with no carrier, whoever felled the unicorn.",
        ),
        replace(NORMAL_DENSITY, clearing=5, buildings=(4, 5)),
        ("moonlit-grove", "standing-stones"),
        (*TIPS, ("interact", "The Horn cannot be passed on. Its carrier drops it only when Out of Action.")),
    )
    state_type, battle_type, aims_type = HornState, HornBattle, HornAims

    def beasts(self) -> tuple[Profile, ...]:
        return (unicorn_profile(whole(self.setup.rulings, "unicorn_defense")),)
