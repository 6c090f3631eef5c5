"""What the AI tries in Bloody Fog, from the choice of zone to the last activation."""

import math
from collections.abc import Callable, Iterator
from functools import partial

import shapely

from game.engine.orders import Order
from game.engine.referee import Referee, no_dice
from game.engine.sides import other
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import SHOOT, Soldier
from game.rules.trench.warband.kit import Kit
from game.scenarios.bloody_fog import victory
from game.scenarios.bloody_fog.marker import MARKER_POINTS
from game.scenarios.bloody_fog.reserves import RESERVES
from game.scenarios.bloody_fog.setting_up import HOME_EDGES, SET_UP, to_group
from game.scenarios.bloody_fog.state import SETTING
from game.skirmish.edges import strip
from game.skirmish.rules import SkirmishRules
from game.table.bases import Base
from game.table.lengths import Point, toward
from game.table.sampling import spots_in
from game.table.terrain import Edge
from tools.old_ai.approach import round_marker, way_down
from tools.old_ai.leads import Leads
from tools.old_ai.strategy import Plan, Strategy
from tools.old_ai.trench import weights as w
from tools.old_ai.trench.activations import activations, urgency, who_starts
from tools.old_ai.trench.bloody_fog_values import FogValues
from tools.old_ai.trench.tactics import Directions, Planner, aim_of

_CLEAR = 0.15


class FogStrategy(Strategy[TrenchBattle]):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules, w.FOG_LEADS)
        self.fixtures, self.values = self.opening.fixtures, FogValues(self.opening)

    def worth(self, battle: TrenchBattle, side: int, mission: bool) -> float:
        return self.values.worth(battle, side, mission)

    def leads(self, battle: TrenchBattle, side: int) -> Leads:
        return self.values.leads(battle, side, battle.state.side)

    def deep_worth(self, battle: TrenchBattle, side: int) -> float:
        return self.values.deep_worth(battle, side, battle.state.side, self.weights)

    def plans(self, battle: TrenchBattle, side: int, most: int, mission: bool) -> Iterator[Plan]:
        return self._plans(battle, partial(self.worth, side=side, mission=mission), most, mission)

    def deep_plans(self, battle: TrenchBattle, side: int, most: int) -> Iterator[Plan]:
        worth = partial(self.values.deep_worth, side=side, next_side=other(side), weights=self.weights)
        return self._plans(battle, worth, most, True)

    def _plans(
        self, battle: TrenchBattle, worth: Callable[[TrenchBattle], float], most: int, mission: bool
    ) -> Iterator[Plan]:
        state = battle.state
        if state.phase == "setup":
            yield from self._set_up(battle, most)
        elif state.phase == "first":
            yield who_starts(battle)
        else:
            soldiers, effort = activations(battle, most, partial(urgency, battle, self.values.estimates))
            directions = Directions(
                worth,
                self._goals,
                partial(self._outposts, battle),
                partial(self._reason, battle, mission),
                effort,
                thorough=most >= w.THOROUGH_PLANS,
            )
            for soldier in soldiers:
                if soldier.on_table:
                    yield from Planner(battle, soldier, self.values.estimates, directions).plans()
                else:
                    yield from self._entries(battle, soldier, directions)

    def _goals(self, soldier: Soldier, allowance: float) -> tuple[Point, ...]:
        """Round the marker, the near side first, if that may be in reach; otherwise along the way there."""
        marker, base = self.values.marker, soldier.base
        if self.values.walk(base) > allowance:
            return way_down(self.values.to_marker, base.at, allowance)
        spots = round_marker(marker, MARKER_POINTS.reach, base)
        return tuple(at for at in spots if not self.values.walk(self.opening.spot(at, base.radius)))

    def _outposts(self, battle: TrenchBattle, soldier: Soldier) -> tuple[Point, ...]:
        """Late in the game, the nearest spots that would count for each quarter."""
        if not self._is_late(battle):
            return ()
        marker, table, (x, y) = self.values.marker, self.fixtures.board.table, soldier.base.at
        ring = marker.radius + victory.OUTLYING + soldier.base.radius + _CLEAR
        spots = []
        for across in (min(x, table.width / 2 - _CLEAR), max(x, table.width / 2 + _CLEAR)):
            for down in (min(y, table.height / 2 - _CLEAR), max(y, table.height / 2 + _CLEAR)):
                spots.append(
                    toward(marker.at, (across, down), max(ring, math.dist(marker.at, (across, down))))
                )
        return tuple(
            at for at in spots if _CLEAR < math.dist(at, (x, y)) < 2 * battle.kit(soldier).profile.movement
        )

    def _is_late(self, battle: TrenchBattle) -> bool:
        return battle.state.round >= self.fixtures.numbers.turns - 1

    def _reason(self, battle: TrenchBattle, mission: bool, soldier: Soldier, base: Base) -> str:
        if not mission:
            return ""
        before, after = self.values.walk(soldier.base), self.values.walk(base)
        if not after:
            return "takes the marker" if before else "holds the marker"
        if after < before - 2:
            return "heads for the marker"
        return (
            "claims a quarter of the table"
            if self._is_late(battle) and victory.outpost(self.fixtures.board, base)
            else ""
        )

    def _entries(self, battle: TrenchBattle, soldier: Soldier, directions: Directions) -> Iterator[Plan]:
        tried = []
        for at in spots_in(RESERVES.area(battle, soldier), directions.effort):
            order = Order("enter", soldier.id, route=(at,))
            if not RESERVES.why_not_at(battle, soldier, order):
                there = battle.trial(Referee((), no_dice))
                RESERVES.do(there, there[soldier.id], order)
                planner = Planner(
                    there, there[soldier.id], self.values.estimates, directions._replace(thorough=False)
                )
                tried.append((directions.worth(there) + planner.promise(there), order, planner))
        tried.sort(key=lambda each: -each[0])
        for _, order, planner in tried[: w.ENTRIES if directions.thorough else 1]:
            rests = (
                planner.candidates() if directions.thorough else planner.attacks(planner.battle, 1) or [()]
            )
            for rest in rests:
                shot = next((each for each in rest if each.verb == SHOOT), None)
                why = f"with a shot at {aim_of(planner.battle, shot)}" if shot else "to join the fight"
                yield Plan((order, *rest), f"{battle.name(soldier)} comes on {why}.")

    def _set_up(self, battle: TrenchBattle, most: int) -> Iterator[Plan]:
        side, kits = battle.state.side, self.fixtures.kits
        if SETTING[battle.state] == "zone":
            edge = min(HOME_EDGES, key=self._walk_from)
            yield Plan((Order("zone", option=edge),), f"The {edge} zone has the shorter way to the marker.")
        elif SETTING[battle.state] == "deploy":
            soldier = max(battle.state.waiting(side), key=lambda each: _belongs_in_front(kits[each.id]))
            for at in spots_in(SET_UP.area(battle, soldier), most):
                order = Order("deploy", soldier.id, route=(at,))
                if not SET_UP.why_not(battle, order):
                    yield Plan((order,))
        else:
            soldier = min(to_group(battle, side), key=lambda each: _reach_of(kits[each.id]))
            reason = f"{battle.name(soldier)} takes a flank; the longest ranges come on behind the enemy."
            yield Plan((Order("group", soldier.id, option="A"),), reason)

    def _walk_from(self, edge: Edge) -> float:
        zone = shapely.box(*strip(self.fixtures.board.table, edge, self.fixtures.numbers.zone_depth))
        return sum(self.values.walk(Base(at)) for at in spots_in(zone, 12))


def _belongs_in_front(kit: Kit) -> float:
    """Armour walks to the marker. Infiltrators keep their choice of edge; a Heavy gun enters firing."""
    return (
        kit.cost / w.FRONT_COST
        - kit.armour
        + kit.has("Tough")
        - w.FRONT_INFILTRATOR * kit.has("Infiltrator")
        - _reach_of(kit) / w.FRONT_RANGE
        - w.FRONT_HEAVY * kit.burdened
    )


def _reach_of(kit: Kit) -> float:
    return max((gun.range for gun in kit.guns), default=0.0)
