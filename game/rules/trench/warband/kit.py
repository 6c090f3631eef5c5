"""A model as its warband equips it: all about it that no battle changes."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from game.engine.picture import Card, Figure
from game.engine.warband import Entries
from game.rules.trench.warband.armoury import (
    PROFILES,
    PROTECTION,
    WEAPONS,
    Keyword,
    Protection,
    TrenchProfile,
    TrenchWeapon,
    signed,
)

BEST_ARMOUR = -3
PLAIN_PROFILE = "Rifleman"

_KEYWORD_NOTES: dict[Keyword, str] = {
    "Leader": "+1 DICE on morale",
    "Tough": "Survives its first Out of Action",
    "Fear": "−1 DICE to fight it",
    "Fearless": "Ignores Fear",
    "Infiltrator": "Enters by either group's edge",
    "Strong": "Ignores Heavy",
    "Bless": "Gives a Blessing marker",
    "Headlong": "Better of two Charge dice",
}


def names_in(entries: Entries, key: str) -> tuple[str, ...]:
    value = entries.get(key, ())
    return value if isinstance(value, tuple) else (str(value),)


@dataclass(frozen=True, eq=False)
class Kit:
    name: str
    profile: TrenchProfile
    weapons: tuple[TrenchWeapon, ...]
    protection: tuple[Protection, ...]

    @classmethod
    def of(cls, entries: Entries) -> "Kit":
        """Leaves out what the armoury does not hold; the warband's faults name that."""
        return cls(
            str(entries.get("name", "")),
            PROFILES.get(str(entries.get("profile")), PROFILES[PLAIN_PROFILE]),
            tuple(WEAPONS[name] for name in names_in(entries, "weapons") if name in WEAPONS),
            tuple(PROTECTION[name] for name in names_in(entries, "protection") if name in PROTECTION),
        )

    def has(self, keyword: Keyword) -> bool:
        return keyword in self.profile.keywords

    def wears(self, slot: str) -> bool:
        return any(item.slot == slot for item in self.protection)

    @cached_property
    def cost(self) -> int:
        return sum(item.cost for item in (self.profile, *self.weapons, *self.protection))

    @cached_property
    def armour(self) -> int:
        return max(BEST_ARMOUR, self.profile.armour + sum(item.modifier for item in self.protection))

    @cached_property
    def guns(self) -> tuple[TrenchWeapon, ...]:
        """What it can Shoot with, grenades included."""
        return tuple(dict.fromkeys(weapon for weapon in self.weapons if weapon.range))

    @cached_property
    def blades(self) -> tuple[TrenchWeapon, ...]:
        """What it can Fight with, Pistols included. Two of a kind are listed twice."""
        melee = [weapon for weapon in self.weapons if not weapon.range]
        return (*melee, *(weapon for weapon in self.weapons if "Pistol" in weapon.keywords))

    def is_heavy(self, weapon: TrenchWeapon) -> bool:
        return "Heavy" in weapon.keywords and not self.has("Strong")

    @cached_property
    def burdened(self) -> bool:
        return any(map(self.is_heavy, self.weapons))

    def hands_for(self, weapon: TrenchWeapon) -> int:
        return 1 if weapon is self._swung_in_one_hand else weapon.hands

    @cached_property
    def _swung_in_one_hand(self) -> TrenchWeapon | None:
        big = (w for w in self.weapons if not w.range and w.hands == 2 and "Cumbersome" not in w.keywords)
        return next(big, None) if self.has("Strong") else None

    def off_hand(self, first: TrenchWeapon) -> tuple[TrenchWeapon, ...]:
        """What may follow that weapon in one Fight."""
        if self.wears("shield") or self.hands_for(first) > 1:
            return ()
        others = list(self.blades)
        others.remove(first)
        return tuple(dict.fromkeys(weapon for weapon in others if self.hands_for(weapon) == 1))

    @cached_property
    def card(self) -> Card:
        profile = self.profile
        stats = (
            ("Movement", f'{profile.movement:g}"'),
            ("Ranged", signed(profile.ranged)),
            ("Melee", signed(profile.melee)),
            ("Armour", signed(self.armour)),
        )
        rows = [(weapon.title, weapon.summary) for weapon in self.weapons]
        rows += [(item.title, item.summary) for item in self.protection]
        rows += [(word, _KEYWORD_NOTES[word]) for word in profile.keywords if word in _KEYWORD_NOTES]
        return Card(
            self.name,
            self._figure(),
            profile.radius,
            profile.name,
            stats,
            tuple(rows),
            self.cost,
            self._calling(),
        )

    def _calling(self) -> Literal["melee", "ranged", "caster"]:
        shoots = any(not gun.is_grenade and self.hands_for(gun) > 1 for gun in self.guns)
        return "caster" if self.has("Bless") else "ranged" if shoots else "melee"

    def _figure(self) -> Figure:
        held = sorted(self.weapons, key=lambda weapon: (weapon.is_grenade, -weapon.cost))
        sprites = [weapon.sprite or weapon.name.replace(" ", "-") for weapon in held]
        one_handed = len(held) > 1 and self.hands_for(held[0]) == 1 and self.hands_for(held[1]) <= 1
        return Figure(
            self.profile.figure.body,
            sprites[0] if sprites else "",
            "shield" if self.wears("shield") else sprites[1] if one_handed else "",
            "helmet" if self.wears("helmet") else self.profile.figure.head,
            self.has("Leader"),
        )
