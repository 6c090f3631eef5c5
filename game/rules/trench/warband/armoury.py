"""Profiles, weapons and protection, read from armoury.toml."""

import tomllib
from typing import Literal

import msgspec
from msgspec import Struct

from game.assets import rules_folder
from game.engine.picture import Figure

Keyword = Literal[
    "Elite", "Leader", "Tough", "Fear", "Fearless", "Infiltrator", "Strong", "Bless", "Headlong"
]
WeaponKeyword = Literal[
    "Assault",
    "Critical",
    "Cumbersome",
    "Fire",
    "Flamethrower",
    "Heavy",
    "Ignore Armour",
    "Ignore Cover",
    "Ignore Long Range",
    "Piercing",
    "Pistol",
    "Reload",
    "Risky",
    "Shotgun",
    "Shrapnel",
]

_RADII = {25: 0.5, 32: 0.625, 40: 0.8}


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"


class Purchase(Struct, frozen=True, forbid_unknown_fields=True, cache_hash=True):
    name: str
    cost: int
    most: int | None = None
    """In one warband."""
    elite: bool = False
    """Only an Elite model may take it."""

    @property
    def title(self) -> str:
        return self.name.capitalize()


class TrenchProfile(Purchase, frozen=True):
    movement: float = 6
    ranged: int = 0
    melee: int = 0
    armour: int = 0
    base_mm: Literal[25, 32, 40] = 25
    keywords: tuple[Keyword, ...] = ()
    body_armour: bool = True
    figure: Figure = Figure("soldier")

    @property
    def radius(self) -> float:
        return _RADII[self.base_mm]

    @property
    def summary(self) -> str:
        armour = [f"Armour {signed(self.armour)}"] if self.armour else []
        return ", ".join(
            [f"Ranged {signed(self.ranged)}", f"Melee {signed(self.melee)}", *armour, *self.keywords]
        )


class BeastProfile(TrenchProfile, frozen=True):
    weapon: str = ""
    """Its teeth and claws count as this."""


class TrenchWeapon(Purchase, frozen=True):
    hands: int = 1
    range: float = 0
    """0 for a melee weapon."""
    dice: int = 0
    injury_dice: int = 0
    modifier: int = 0
    automatic: int = 1
    blast: float = 0
    keywords: tuple[WeaponKeyword, ...] = ()
    takes_bayonet: bool = False
    is_bayonet: bool = False
    goes_with_shield: bool = False
    sprite: str = ""
    """Where it is not named after the weapon."""

    @property
    def is_grenade(self) -> bool:
        return self.hands == 0

    @property
    def summary(self) -> str:
        parts = [
            f'{self.range:g}"' if self.range else "Melee",
            f"{signed(self.dice)} DICE" if self.dice else "",
            f"{signed(self.injury_dice)} INJURY DICE" if self.injury_dice else "",
            f"{signed(self.modifier)} to injure" if self.modifier else "",
            f"Automatic {self.automatic}" if self.automatic > 1 else "",
            f'Blast {self.blast:g}"' if self.blast else "",
            *self.keywords,
        ]
        return ", ".join(filter(None, parts))


class Protection(Purchase, frozen=True):
    slot: Literal["body armour", "shield", "helmet"] = "body armour"
    modifier: int = 0

    @property
    def summary(self) -> str:
        if self.slot == "helmet":
            return "Shrapnel adds no Blood"
        return f"{signed(self.modifier)} to injuries" + (", takes a hand" if self.slot == "shield" else "")


class _Armoury(Struct, forbid_unknown_fields=True):
    profiles: dict[str, TrenchProfile]
    weapons: dict[str, TrenchWeapon]
    protection: dict[str, Protection]
    beasts: dict[str, BeastProfile]


def _read() -> _Armoury:
    lists = tomllib.loads((rules_folder("trench") / "armoury.toml").read_text(encoding="utf-8"))
    named = {
        kind: {name: {"name": name, **entry} for name, entry in entries.items()}
        for kind, entries in lists.items()
    }
    return msgspec.convert(named, _Armoury)


_ARMOURY = _read()
PROFILES, WEAPONS, PROTECTION = _ARMOURY.profiles, _ARMOURY.weapons, _ARMOURY.protection
BEASTS = _ARMOURY.beasts
