"""What the AI tries in Bloody Fog, from the choice of zone to the last activation."""

import math
from collections.abc import Iterator
from functools import partial

import shapely

from game.engine.candidates import spots_in
from game.engine.orders import Order
from game.engine.procedures import strip
from game.engine.scenario import Plan
from game.engine.sides import SIDE_NAMES, other
from game.rules.trench.battle import Battle, BattleOf
from game.rules.trench.bloody_fog import reserves, scoring, setting_up
from game.rules.trench.bloody_fog.state import DEPLOY, ENTER, GROUP, ZONE, Fog, FogState
from game.rules.trench.bloody_fog.values import FogValues
from game.rules.trench.field import Field
from game.rules.trench.footwork import way_down
from game.rules.trench.kit import Kit
from game.rules.trench.state import FIRST, Soldier
from game.rules.trench.tactics import Brief, Planner
from game.table.bases import Base
from game.table.lengths import Point, around, toward
from game.table.terrain import Edge

_PLANS_FOR_TWO = 30
"""A third model is never weighed: what a model gains now says less than its urgency about who should wait."""
_RESERVE_URGENCY = 3.0
_CLEAR = 0.15
_ROUND = (0.0, 0.7, -0.7, 1.4, -1.4, 2.2, -2.2)
"""Turns round the marker from its near side, in radians."""


class FogTactics:
    def __init__(self, field: Field) -> None:
        self.field = field
        self.values = FogValues(field)

    def plans(self, fog: Fog, models: tuple[str, ...], most: int, mission: bool) -> Iterator[Plan]:
        state = fog.state
        if state.phase == "setup":
            yield from self._set_up(fog, most)
        elif state.phase == "first":
            yield _who_starts(fog)
        else:
            effort = max(8, most // 3)
            brief = Brief(
                partial(self._worth, state.side, mission),
                self._goals,
                partial(self._outposts, fog),
                partial(self._reason, fog, mission),
                effort,
            )
            soldiers = sorted((fog[id] for id in models), key=lambda soldier: -self._urgency(fog, soldier))
            for soldier in soldiers[: 1 if most < _PLANS_FOR_TWO else 2]:
                if soldier.on_table:
                    yield from Planner(fog, soldier, self.values.estimates, brief).plans()
                else:
                    yield from self._entries(fog, soldier, brief)

    def _worth(self, side: int, mission: bool, battle: Battle) -> float:
        assert isinstance(battle.state, FogState)
        return self.values.worth(BattleOf(self.field, battle.state), side, mission)

    def _urgency(self, fog: Fog, soldier: Soldier) -> float:
        """Who has most to do, or most to lose by waiting."""
        if not soldier.on_table:
            return _RESERVE_URGENCY
        post = self.values.estimates.post
        own, enemies = post(soldier), [post(enemy) for enemy in fog.enemies(soldier)]
        harm = max((own.soon[enemy] for enemy in enemies), default=0.0)
        return harm + 0.5 * max((enemy.soon[own] for enemy in enemies), default=0.0) + soldier.down

    def _goals(self, soldier: Soldier, allowance: float) -> tuple[Point, ...]:
        """Round the marker, the near side first, if that may be in reach; otherwise along the way there."""
        marker, base = self.values.marker, soldier.base
        if self.values.walk(base) > allowance:
            return way_down(self.values.to_marker, base.at, allowance)
        facing = math.atan2(base.at[1] - marker.at[1], base.at[0] - marker.at[0])
        contact = marker.radius + base.radius
        ring = [around(marker.at, contact + 0.98 * scoring.HOLDING, facing + turn) for turn in _ROUND]
        inner = [around(marker.at, contact, facing + turn) for turn in _ROUND[:3]]
        return tuple(at for at in (*ring, *inner) if not self.values.walk(self.field.spot(at, base.radius)))

    def _outposts(self, fog: Fog, soldier: Soldier) -> tuple[Point, ...]:
        """Late in the game, the nearest spots that would count for each quarter."""
        if not self._is_late(fog):
            return ()
        marker, table, (x, y) = self.values.marker, self.field.table, soldier.base.at
        ring = marker.radius + scoring.OUTLYING + soldier.base.radius + _CLEAR
        spots = []
        for across in (min(x, table.width / 2 - _CLEAR), max(x, table.width / 2 + _CLEAR)):
            for down in (min(y, table.height / 2 - _CLEAR), max(y, table.height / 2 + _CLEAR)):
                spots.append(
                    toward(marker.at, (across, down), max(ring, math.dist(marker.at, (across, down))))
                )
        return tuple(
            at for at in spots if _CLEAR < math.dist(at, (x, y)) < 2 * fog.kit(soldier).profile.movement
        )

    def _is_late(self, fog: Fog) -> bool:
        return fog.state.turn >= self.field.numbers.turns - 1

    def _reason(self, fog: Fog, mission: bool, soldier: Soldier, base: Base) -> str:
        if not mission:
            return ""
        before, after = self.values.walk(soldier.base), self.values.walk(base)
        if not after:
            return "takes the marker" if before else "holds the marker"
        if after < before - 2:
            return "heads for the marker"
        return (
            "claims a quarter of the table"
            if self._is_late(fog) and scoring.outpost(self.field, base)
            else ""
        )

    def _entries(self, fog: Fog, soldier: Soldier, brief: Brief) -> Iterator[Plan]:
        tried = []
        for at in spots_in(reserves.entry_area(fog, soldier), brief.effort):
            order = Order(ENTER, soldier.id, route=(at,))
            if not reserves.why_not_enter(fog, soldier, order):
                there = fog.copy()
                reserves.put_on(there, there[soldier.id], at)
                planner = Planner(there, there[soldier.id], self.values.estimates, brief)
                tried.append((brief.worth(there) + planner.promise(there), order, planner))
        _, order, planner = max(tried, key=lambda each: each[0])
        attacks = planner.attacks(planner.battle, 1)
        why = f"with a shot at {fog.name(fog[attacks[0][0].target])}" if attacks else "to join the fight"
        yield Plan((order, *(attacks[0] if attacks else ())), f"{fog.name(soldier)} comes on {why}.")

    def _set_up(self, fog: Fog, most: int) -> Iterator[Plan]:
        side, kits = fog.state.side, self.field.kits
        if fog.state.setting == "zone":
            edge = min(setting_up.HOMES, key=self._walk_from)
            yield Plan((Order(ZONE, option=edge),), f"The {edge} zone has the shorter way to the marker.")
        elif fog.state.setting == "deploy":
            soldier = max(setting_up.waiting(fog, side), key=lambda each: _belongs_in_front(kits[each.id]))
            for at in spots_in(setting_up.deployment_area(fog, soldier), most):
                order = Order(DEPLOY, soldier.id, route=(at,))
                if not setting_up.why_not(fog, order):
                    yield Plan((order,))
        else:
            soldier = min(setting_up.to_group(fog, side), key=lambda each: _reach_of(kits[each.id]))
            reason = f"{fog.name(soldier)} takes a flank; the longest ranges come on behind the enemy."
            yield Plan((Order(GROUP, soldier.id, option="A"),), reason)

    def _walk_from(self, edge: Edge) -> float:
        zone = shapely.box(*strip(self.field.table, edge, self.field.numbers.zone_depth))
        return sum(self.values.walk(Base(at)) for at in spots_in(zone, 12))


def _belongs_in_front(kit: Kit) -> float:
    """Armour walks to the marker. Infiltrators keep their choice of edge; a Heavy gun enters firing."""
    return (
        kit.cost / 50
        - kit.armour
        + kit.has("Tough")
        - 3 * kit.has("Infiltrator")
        - _reach_of(kit) / 12
        - 2 * kit.burdened
    )


def _reach_of(kit: Kit) -> float:
    return max((gun.range for gun in kit.guns), default=0.0)


def _who_starts(fog: Fog) -> Plan:
    side = fog.state.side
    if fog.state.turn == 1:
        return Plan((Order(FIRST, option=SIDE_NAMES[other(side)]),), "Let the enemy show its hand first.")
    return Plan((Order(FIRST, option=SIDE_NAMES[side]),), "Strike first, while every model can still act.")
