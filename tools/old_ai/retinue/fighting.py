"""What a figure is worth, and what it could do to another."""

import math
from collections.abc import Callable
from copy import copy
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from game.rules.retinue.actions.magic import casting_roll
from game.rules.retinue.actions.ranged import HIDING_RANGE, RANGED
from game.rules.retinue.battle import RetinueBattle, RetinueFixtures
from game.rules.retinue.ground import ground_of
from game.rules.retinue.harm import Cause, after_damage
from game.rules.retinue.pools import Pools, melee_pools, shot_pools
from game.rules.retinue.rolls import Attempt, chances, damage_odds, passing
from game.rules.retinue.state import Effect, Fighter, RetinueState, Status
from game.rules.retinue.tables import RADIUS, Spell, Weapon
from game.table.bases import Base
from game.table.board import board_of
from game.table.terrain import Table
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.paths import Paths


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


class Prospect(NamedTuple):
    """The harm that one figure could do another with one action, and with two."""

    one: float
    two: float


class Fighting:
    def __init__(self, fixtures: RetinueFixtures, paths: Paths) -> None:
        self.profiles, self.paths, self.ground = fixtures.profiles, paths, fixtures.ground
        self._range = copy(fixtures)
        self._range.board = board_of(Table(36, 36))
        self._range.ground = ground_of(self._range.board)
        self.value: Callable[[Fighter], float] = lru_cache(8192)(self._value)
        self.prospect: Callable[[Fighter, Fighter], Prospect] = lru_cache(32768)(self._prospect)
        self._arsenal: Callable[[str, bool, str, Status, int], Arsenal] = lru_cache(4096)(self._try_out)

    def _value(self, fighter: Fighter) -> float:
        if fighter.status in ("Out of Action", "Escaped"):
            return 0.0
        profile = self.profiles[fighter.id]
        health = (
            w.FALLEN.get(fighter.status)
            or w.LAST_WOUND + w.OTHER_WOUNDS * fighter.wounds / profile.attributes["W"]
        )
        effects = math.prod(w.EFFECTS.get(effect.name, 1.0) for effect in fighter.effects)
        return self._price(fighter) * health * effects

    def _price(self, fighter: Fighter) -> float:
        return w.BODY + (self.profiles[fighter.id].cost or w.BEAST_CROWNS) / w.CROWNS_A_POINT

    def _clearness(self, shooter: Base, target: Base, seen: bool) -> float:
        """A shot's gain from here, against that through the usual cover."""
        return 1.0 if seen else w.BLIND_SHOT

    def _after_a_move(self, shooter: Base, target: Base, seen: bool, shot: Shot, pace: float) -> float:
        """A shot that needs a move for range or sight, against one that can be made now."""
        return w.MOVE_THEN_SHOOT if seen else w.MOVE_TO_SEE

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
        battle = RetinueBattle(self._range, RetinueState(models={attacker_id: attacker, target_id: target}))

        def loss(pools: Pools, arm: Weapon | Spell, mercy: bool = False) -> float:
            cause = Cause(impact=isinstance(arm, Weapon) and "Impact" in arm.traits, mercy=mercy)
            left = 0.0
            for damage, odds in enumerate(damage_odds(pools.strike, pools.guard)):
                then, wounds = after_damage(target, damage, cause)
                left += float(odds) * self._value(replace(target, status=then, wounds=wounds))
            return self._value(target) - left

        melee = max(
            loss(melee_pools(battle, attacker, target, weapon, False), weapon, not target.active)
            for weapon in profile.melee_weapons
        )
        shots = []
        for weapon in profile.ranged_weapons:
            fires = _odds(Attempt(2, weapon.primer - profile.attributes["Sk"])) if weapon.primer else 1.0
            gain = fires * loss(shot_pools(battle, attacker, target, weapon), weapon)
            shots.append(Shot(gain, *RANGED.span(battle, attacker, weapon), "Volley" in weapon.traits))
        for spell in (each for each in profile.spells if not each.friendly):
            gain = self._value(target) * w.HEX
            if spell.attacks:
                gain = loss(shot_pools(battle, attacker, target, spell), spell)
            elif spell.effect == "Out of Action":
                gain = self._value(target) * float(1 - passing(battle.attribute(target, spell.resist)))
            shots.append(Shot(gain * _odds(casting_roll(battle, attacker, spell)), *spell.range, False))
        return Arsenal(self._value(target) if status == "Stunned" else melee, tuple(shots))

    def _prospect(self, attacker: Fighter, target: Fighter) -> Prospect:
        profile, a, b = self.profiles[attacker.id], attacker.base, target.base
        arsenal, apart = self.arsenal(attacker, target), math.dist(a.at, b.at) - 2 * RADIUS
        pace = 0 if attacker.has("Entangled") else profile.attributes["M"]
        again = w.AGAIN if target.active else w.AGAIN_ON_FALLEN
        one = two = 0.0
        if apart < profile.reach + 0.01 and self.ground.near(a, b, profile.reach if target.active else 1):
            one, two = arsenal.melee, again * arsenal.melee
        elif (spare := pace + profile.reach - apart - w.CLIMB_INCHES * abs(a.z - b.z)) > 0:
            if self.paths.sees(a, b):
                two = arsenal.melee * min(1.0, w.CHARGE_SEEN + spare / w.CHARGE_SEEN_INCHES)
            else:
                two = arsenal.melee * min(w.CHARGE_UNSEEN, spare / w.CHARGE_UNSEEN_INCHES)
        shots = arsenal.shots
        if target.has("Hidden"):
            shots = tuple(shot._replace(most=min(shot.most, HIDING_RANGE)) for shot in shots)
        for shot in shots:
            gain, least, most, blind = shot
            gain *= w.SHOT if target.active else w.SHOT_AT_FALLEN
            if apart > most + pace or again * gain <= two:
                continue
            seen = self.paths.sees(a, b)
            if least <= apart <= most and (seen or blind):
                gain *= self._clearness(a, b, seen)
                one, two = max(one, gain), max(two, again * gain)
            else:
                two = max(two, gain * self._after_a_move(a, b, seen, shot, pace))
        return Prospect(w.BRACED * one, w.BRACED * two) if target.has("Braced") else Prospect(one, two)


def _odds(dice: Attempt) -> float:
    return float(chances(dice).get("pass", 0))
