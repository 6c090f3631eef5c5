"""How a model may move, and what befalls it on the way: wire, climbs, jumps and falls."""

import math
from collections.abc import Sequence
from functools import cache

from game.engine.events import Moved
from game.engine.orders import Option, Question
from game.engine.sides import other
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.fixtures import FALL
from game.rules.trench.injury import Harm, fall, fall_dice, injure, knock_down, topple
from game.rules.trench.rolls import success_roll
from game.rules.trench.state import Activation, Soldier
from game.table.bases import near
from game.table.lengths import TOLERANCE, Point, inches
from game.table.moves import (
    Crossing,
    CrossingKind,
    Footing,
    Mover,
    Near,
    Route,
    crossings,
    cut,
    route_cost,
)
from game.table.terrain import LOW, Kind

CAREFUL, BOLD, CLIMBING = "", "bold", "climbing"
STYLES = (CAREFUL, BOLD, CLIMBING)
"""A careful move needs no roll. The others cross wire, climb and jump gaps; a bold one jumps any drop."""

_PACE = 0.1
_DIVE = (
    Option("dive", "Dive", "Risky. Pass: no fall, +1 DICE to Fight. Fail: Down, and the fall"),
    Option("jump", "Just jump", "Take the Injury roll for the fall"),
)
_SIDES = (Option("near", "The near side"), Option("far", "The far side"))


@cache
def footing(style: str, movement: float = 0.0) -> Footing:
    careful = style == CAREFUL
    return Footing(
        slow=(Kind.DIFFICULT,),
        avoided=(Kind.DANGEROUS,) if careful else (),
        platforms=True,
        trenches=True,
        ladders=True,
        climbs=not careful,
        drop=math.inf if style == BOLD else FALL - 2.1 * TOLERANCE,
        leap=0.0 if careful else movement / 2,
    )


def pace(activation: Activation) -> float:
    """The share of its Movement, and of the Charge die, that a model gets."""
    return 0.5 if activation.stood_up else 1.0


def movement(battle: TrenchBattle, soldier: Soldier, activation: Activation) -> float:
    return battle.pace(soldier, battle.kit(soldier).profile.movement * pace(activation))


def mover(battle: TrenchBattle, soldier: Soldier, activation: Activation, style: str = CAREFUL) -> Mover:
    """For a Move, a Dash, or the move of a Retreat."""
    enemies = [enemy.base for enemy in battle.state.enemies(soldier)]
    engaged = tuple(Near(base, ENGAGED) for base in enemies if near(soldier.base, base, ENGAGED))
    retreating = activation.under_way == "retreat"
    allowance = movement(battle, soldier, activation)
    return Mover(
        soldier.base,
        allowance,
        footing(style, allowance),
        blockers=tuple(enemies),
        passable=tuple(friend.base for friend in battle.state.friends(soldier)),
        never_within=tuple(Near(base, ENGAGED) for base in enemies if Near(base, ENGAGED) not in engaged),
        end_beyond=engaged if retreating else (),
        stay_within=() if retreating else engaged,
    )


def hazards(battle: TrenchBattle, mover: Mover, points: Sequence[Point], sure_footed: bool) -> list[Crossing]:
    """The crossings of a route that need a roll. One pass covers all the Dangerous terrain of a move."""
    found = []
    for crossing in crossings(battle.board, mover, points) if mover.footing.climbs else ():
        if crossing.kind is CrossingKind.DANGER:
            needs_roll, sure_footed = not sure_footed, True
        elif crossing.kind is CrossingKind.DROP:
            needs_roll = fall_dice(-crossing.height) > 0
        else:
            needs_roll = crossing.kind is not CrossingKind.LADDER
        if needs_roll:
            found.append(crossing)
    return found


def brave_danger(battle: TrenchBattle, soldier: Soldier) -> bool:
    return bool(success_roll(battle, soldier, "for Dangerous terrain"))


def suffer_danger(battle: TrenchBattle, soldier: Soldier) -> None:
    injure(battle, soldier, Harm("Dangerous terrain"))


class Journey:
    """The active model on its way along a legal route."""

    def __init__(
        self, battle: TrenchBattle, soldier: Soldier, mover: Mover, points: tuple[Point, ...]
    ) -> None:
        self.battle, self.soldier, self.mover = battle, soldier, mover
        self.route = Route(points, route_cost(battle.board, mover, points))
        self._reached = Route(points[:1], 0.0)

    def make(self, verb: str, quarry: Soldier | None = None) -> bool:
        """Whether it got to the end. `verb` is for the log; `quarry` is the target of a Charge."""
        activation = self.battle.activation_of(self.soldier)
        sure_footed, activation.sure_footed = activation.sure_footed, False
        for crossing in hazards(self.battle, self.mover, self.route.points, sure_footed):
            self._cross(crossing, quarry)
            if not self.battle.is_active(self.soldier):
                return False
        self._go(self.route, f"{self.battle.name(self.soldier)} {verb} {inches(self.route.cost)}.")
        return True

    def _cross(self, crossing: Crossing, quarry: Soldier | None) -> None:
        battle, soldier = self.battle, self.soldier
        if crossing.kind is CrossingKind.DANGER:
            if not brave_danger(battle, soldier):
                self._go(self._as_far_as(crossing.cost + _PACE))
                suffer_danger(battle, soldier)
        elif crossing.kind is CrossingKind.CLIMB:
            if not success_roll(battle, soldier, f'to climb {abs(crossing.height):g}"'):
                self._go(self._as_far_as(crossing.cost - TOLERANCE))
        elif crossing.kind is CrossingKind.LEAP and not success_roll(battle, soldier, "to jump the gap"):
            self._miss_leap(crossing)
        elif fall_dice(-crossing.height):
            self._go(self._landing(crossing))
            self._land(-crossing.height, quarry)

    def _miss_leap(self, leap: Crossing) -> None:
        self._go(self._as_far_as(leap.cost - TOLERANCE))
        text = f"{self.battle.name(self.soldier)} misses the jump. From which side does it fall?"
        default = "far" if leap.height > 0 else "near"
        far = self.battle.referee.choose(Question(other(self.soldier.side), text, _SIDES, default)) == "far"
        z = self.soldier.base.z
        edge, top = (leap.to, z + leap.height) if far else (leap.at, z)
        gap_at_least = top - min(z, z + leap.height) + LOW
        topple(self.battle, self.soldier, edge, top, gap_at_least)

    def _land(self, height: float, quarry: Soldier | None) -> None:
        battle, soldier = self.battle, self.soldier
        if quarry and near(soldier.base, quarry.base, ENGAGED):
            text = f"{battle.name(soldier)} drops on {battle.name(quarry)}. Make it a diving charge?"
            if battle.referee.choose(Question(soldier.side, text, _DIVE, "dive")) == "dive":
                if success_roll(battle, soldier, "to dive"):
                    battle.activation_of(soldier).dived = True
                    return
                knock_down(battle, soldier, ledges=False)
        fall(battle, soldier, height)

    def _as_far_as(self, cost: float) -> Route:
        return cut(self.battle.board, self.mover, self.route.points, min(cost, self.route.cost))

    def _landing(self, crossing: Crossing) -> Route:
        """The first legal spot beyond a drop or a gap."""
        cost = crossing.cost
        while (cost := cost + _PACE) < self.route.cost:
            if (part := self._as_far_as(cost)).cost > crossing.cost + TOLERANCE:
                return part
        return self.route

    def _go(self, to: Route, text: str = "") -> None:
        if to.cost < self._reached.cost:
            return
        points = (self._reached.end, *to.points[max(1, len(self._reached.points) - 1) :])
        self.soldier.base = self.battle.spot(to.end, self.soldier.base.radius)
        self._reached = to
        self.battle.referee.tell(Moved(text, self.soldier.id, points))
