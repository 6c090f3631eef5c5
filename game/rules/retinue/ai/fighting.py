"""What a figure is worth, and what it could do to another."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.retinue.ai.paths import Paths
from game.rules.retinue.book import RADIUS, Spell, Weapon
from game.rules.retinue.field import Field, Fixtures
from game.rules.retinue.ground import ground_of
from game.rules.retinue.harm import Cause, after_damage
from game.rules.retinue.magic import casting_roll
from game.rules.retinue.pools import Pools, melee_pools, shot_pools
from game.rules.retinue.ranged import HIDING_RANGE, RANGED
from game.rules.retinue.rolls import Attempt, chances, damage_odds, passing
from game.rules.retinue.state import Condition, Effect, Fighter, State, Status
from game.table.bases import Base
from game.table.board import board_of
from game.table.terrain import Table

_FALLEN: dict[Status, float] = {"Downed": 0.36, "Stunned": 0.14}
_EFFECTS: dict[Condition, float] = {
    "Afflicted": 0.87,
    "Bleeding": 0.88,
    "Braced": 1.0005,
    "Broken": 0.55,
    "Drained": 0.93,
    "Entangled": 0.9,
    "Fearsome": 1.04,
    "Frenzied": 1.05,
    "Slowed": 0.9,
    "Withered": 0.88,
}
_HEX = 0.1
"""The share of its target that a spell with no dice is taken to cost it."""


class Shot(NamedTuple):
    gain: float
    least: float
    most: float
    blind: bool
    """It needs no sight."""


class Arsenal(NamedTuple):
    """The mean loss that each of a figure's attacks inflicts on one enemy, on open ground."""

    melee: float
    shots: tuple[Shot, ...]


class Outlook(NamedTuple):
    """The harm that one figure could do another with one action, and with two."""

    one: float
    two: float


class Fighting:
    def __init__(self, fixtures: Fixtures, paths: Paths) -> None:
        self.profiles, self.paths, self.ground = fixtures.profiles, paths, fixtures.ground
        self._range = fixtures._replace(ground=ground_of(board_of(Table(36, 36))))
        self.value: Callable[[Fighter], float] = lru_cache(8192)(self._value)
        self.outlook: Callable[[Fighter, Fighter], Outlook] = lru_cache(32768)(self._outlook)
        self._arsenal: Callable[[str, bool, str, Status, int], Arsenal] = lru_cache(4096)(self._try_out)

    def _value(self, fighter: Fighter) -> float:
        if fighter.status in ("Out of Action", "Escaped"):
            return 0.0
        profile = self.profiles[fighter.id]
        health = _FALLEN.get(fighter.status) or 0.55 + 0.45 * fighter.wounds / profile.attributes["W"]
        effects = math.prod(_EFFECTS.get(effect.name, 1.0) for effect in fighter.effects)
        return self._price(fighter) * health * effects

    def _price(self, fighter: Fighter) -> float:
        return 6 + (self.profiles[fighter.id].cost or 360) / 30

    def _clearness(self, shooter: Base, target: Base, seen: bool) -> float:
        """A shot's gain from here, against that through the usual cover."""
        return 1.0 if seen else 0.7

    def arsenal(self, attacker: Fighter, target: Fighter) -> Arsenal:
        return self._arsenal(attacker.id, attacker.has("Aiming"), target.id, target.status, target.wounds)

    def _try_out(
        self, attacker_id: str, aiming: bool, target_id: str, status: Status, wounds: int
    ) -> Arsenal:
        profile = self.profiles[attacker_id]
        attacker = Fighter(attacker_id, 0, 1, at=(9.0, 9.0), effects=(Effect("Aiming"),) if aiming else ())
        target = Fighter(
            target_id, 2 if self.profiles[target_id].cost == 0 else 1, wounds, status, (9.0, 10.5)
        )
        field = Field(self._range, State(fighters={attacker_id: attacker, target_id: target}))

        def loss(pools: Pools, arm: Weapon | Spell, mercy: bool = False) -> float:
            cause = Cause(impact=isinstance(arm, Weapon) and "Impact" in arm.traits, mercy=mercy)
            left = 0.0
            for damage, odds in enumerate(damage_odds(pools.strike, pools.guard)):
                then, wounds = after_damage(target, damage, cause)
                left += float(odds) * self._value(replace(target, status=then, wounds=wounds))
            return self._value(target) - left

        melee = max(
            loss(melee_pools(field, attacker, target, weapon, False), weapon, not target.active)
            for weapon in profile.melee_weapons
        )
        shots = []
        for weapon in profile.ranged_weapons:
            fires = _odds(Attempt(2, weapon.primer - profile.attributes["Sk"])) if weapon.primer else 1.0
            gain = fires * loss(shot_pools(field, attacker, target, weapon), weapon)
            shots.append(Shot(gain, *RANGED.span(field, attacker, weapon), "Volley" in weapon.traits))
        for spell in (each for each in profile.spells if not each.friendly):
            gain = self._value(target) * _HEX
            if spell.attacks:
                gain = loss(shot_pools(field, attacker, target, spell), spell)
            elif spell.effect == "Out of Action":
                gain = self._value(target) * float(1 - passing(field.attribute(target, spell.resist)))
            shots.append(Shot(gain * _odds(casting_roll(field, attacker, spell)), *spell.range, False))
        return Arsenal(self._value(target) if status == "Stunned" else melee, tuple(shots))

    def _outlook(self, attacker: Fighter, target: Fighter) -> Outlook:
        profile, a, b = self.profiles[attacker.id], attacker.base, target.base
        arsenal, apart = self.arsenal(attacker, target), math.dist(a.at, b.at) - 2 * RADIUS
        pace = 0 if attacker.has("Entangled") else profile.attributes["M"]
        again = 1.7 if target.active else 1.1
        one = two = 0.0
        if apart < profile.reach + 0.01 and self.ground.near(a, b, profile.reach if target.active else 1):
            one, two = arsenal.melee, again * arsenal.melee
        elif (spare := pace + profile.reach - apart - 3 * abs(a.z - b.z)) > 0:
            two = arsenal.melee * (
                min(1.0, 0.7 + spare / 3) if self.paths.sees(a, b) else min(0.8, spare / 6)
            )
        hidden = target.has("Hidden")
        for gain, least, most, blind in arsenal.shots:
            most = min(most, HIDING_RANGE) if hidden else most
            # Cover is likely, and the fallen cannot be picked while others stand.
            gain *= 0.85 if target.active else 0.4
            if apart > most + pace or again * gain <= two:
                continue
            seen = self.paths.sees(a, b)
            if least <= apart <= most and (seen or blind):
                gain *= self._clearness(a, b, seen)
                one, two = max(one, gain), max(two, again * gain)
            else:
                two = max(two, gain * (0.9 if seen else 0.35))
        return Outlook(0.88 * one, 0.88 * two) if target.has("Braced") else Outlook(one, two)


def _odds(dice: Attempt) -> float:
    return float(chances(dice).get("pass", 0))
