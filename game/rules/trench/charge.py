"""The Charge: its route is the rules' choice, and its length the die's."""

import math
from functools import lru_cache
from itertools import pairwise

from msgspec.structs import replace

from game.engine.events import Rolled, Throw
from game.engine.orders import Option, Question
from game.engine.text import bold, plain
from game.rules.trench.battle import ENGAGED, TrenchBattle
from game.rules.trench.dice import ChargeRoll
from game.rules.trench.movement import CAREFUL, Journey, footing, movement, pace
from game.rules.trench.state import Activation, Soldier
from game.rules.trench.warband.kit import Kit
from game.table.bases import Base, distance, near, touching
from game.table.board import Board
from game.table.lengths import Point, along, around, inches, within
from game.table.movement.constraints import constraints_of
from game.table.movement.legs import CLEAR
from game.table.moves import Mover, Near, Route, cut, why_not_route
from game.table.reach import reach_of

CHARGE_RANGE = 12.0
LONGEST_WAY = 2 * CHARGE_RANGE
"""A longer way round counts as none."""

_SLIDE_STEP = math.radians(6)


def charge_dice(kit: Kit) -> ChargeRoll | None:
    return None if kit.burdened else ChargeRoll(2 if kit.has("Headlong") else 1, True, 1)


def allowance(battle: TrenchBattle, soldier: Soldier, activation: Activation, die: int) -> float:
    return min(CHARGE_RANGE, movement(battle, soldier, activation) + die * pace(activation))


def charger(battle: TrenchBattle, soldier: Soldier, activation: Activation, style: str) -> Mover:
    """How it moves on the best roll."""
    return Mover(
        soldier.base,
        allowance(battle, soldier, activation, 6 if charge_dice(battle.kit(soldier)) else 0),
        footing(style, movement(battle, soldier, activation)),
        blockers=tuple(enemy.base for enemy in battle.state.enemies(soldier)),
        passable=tuple(friend.base for friend in battle.state.friends(soldier)),
    )


def charge_route(
    battle: TrenchBattle, soldier: Soldier, target: Soldier, style: str
) -> tuple[Route | None, Base | None]:
    """The route, and any other enemy that it comes to first."""
    mover = charger(battle, soldier, battle.activation_of(soldier), style)
    return _route(battle.board, mover, target.base)


@lru_cache(maxsize=512)
def _route(board: Board, mover: Mover, target: Base) -> tuple[Route | None, Base | None]:
    others = tuple(base for base in mover.blockers if base != target)
    # Other enemies do not bend the route, so it is found as if they could be crossed.
    unbent = Mover(mover.base, LONGEST_WAY, mover.footing, (target,), (*mover.passable, *others))
    reach = reach_of(board, unbent)
    route = reach.route_within(target, 0) or reach.route_within(target, ENGAGED)
    if route is None:
        return None, None

    def stop(a: Point, b: Point, *bases: Base) -> float:
        rings = tuple(Near(base, ENGAGED) for base in bases)
        return constraints_of(board, Mover(mover.base, 0, mover.footing, never_within=rings)).walk(a, b).stop

    for a, b in pairwise(route.points):
        arrives, screened = stop(a, b, target), stop(a, b, *others)
        if not within((arrives - screened) * math.dist(a, b), 0) and screened != CLEAR:
            there = Base(at := along(a, b, screened), mover.base.radius, board.surface(at))
            return route, min(others, key=lambda base: distance(there, base))
        if arrives != CLEAR:
            break
    return route, None


def why_not_charge(battle: TrenchBattle, soldier: Soldier, target: Soldier, style: str) -> str | None:
    name, apart = battle.name(target), distance(soldier.base, target.base)
    if not within(apart, CHARGE_RANGE):
        return f'{name} is {inches(apart)} away; a Charge needs a target within {CHARGE_RANGE:g}".'
    if not battle.fixtures.sees(soldier.base, target.base):
        return f"{name} is out of sight."
    route, screen = charge_route(battle, soldier, target, style)
    if route is None:
        return f"There is no way to {name}" + (
            " without a climb, a jump or wire." if style == CAREFUL else "."
        )
    if screen:
        first = next(enemy for enemy in battle.state.enemies(soldier) if enemy.base == screen)
        return f'The way to {name} comes within {ENGAGED:g}" of {battle.name(first)} first.'
    return None


def charge(battle: TrenchBattle, soldier: Soldier, target: Soldier, style: str) -> None:
    activation = battle.activation_of(soldier)
    route, _ = charge_route(battle, soldier, target, style)
    assert route is not None
    title = f"{battle.name(soldier)} charges {battle.name(target)}"
    if dice := charge_dice(battle.kit(soldier)):
        die, faces = battle.referee.roll(dice)
        most = allowance(battle, soldier, activation, die)
        throw = Throw(soldier.side, faces, f'up to {most:g}"', dim=dice.dropped(faces))
        battle.referee.tell(Rolled(title, (throw,)))
    else:
        most = allowance(battle, soldier, activation, 0)
        battle.say(f"{title}, with no die for its Heavy weapon.")
    mover = charger(battle, soldier, activation, style)
    run = _run(battle.board, mover, route.points, most)
    if Journey(battle, soldier, mover, run.points).make("runs", target):
        arrived = near(soldier.base, target.base, ENGAGED)
        short = f"{battle.name(soldier)}’s Charge at {battle.name(target)} {bold('falls short')}."
        battle.say(bold("The Charge goes home.") if arrived else short)
        if touching(soldier.base, target.base):
            _offer_slide(battle, soldier, target, most - run.cost)


_run = lru_cache(maxsize=512)(cut)


def _offer_slide(battle: TrenchBattle, soldier: Soldier, target: Soldier, spare: float) -> None:
    further = [
        enemy
        for enemy in battle.state.enemies(soldier)
        if near(target.base, enemy.base, ENGAGED + 2 * soldier.base.radius)
        and not near(soldier.base, enemy.base, ENGAGED)
    ]
    if not further:
        return
    mover = replace(charger(battle, soldier, battle.activation_of(soldier), CAREFUL), allowance=spare)
    slides = {e.id: way for e in further if (way := _slide(battle.board, mover, target.base, e.base))}
    options = (
        Option("stay", "Stay here"),
        *(Option(id, f"Also engage {plain(battle.name(battle[id]))}") for id in slides),
    )
    text = f"{battle.name(soldier)} has {inches(spare)} to spare. Slide round {battle.name(target)}?"
    answer = battle.referee.choose(
        Question(soldier.side, text, options, "stay", "Sliding round", (("Never", "stay"),))
    )
    if answer in slides:
        Journey(battle, soldier, mover, slides[answer]).make("slides")


@lru_cache(maxsize=256)
def _slide(board: Board, mover: Mover, target: Base, further: Base) -> tuple[Point, ...] | None:
    """The shortest legal way round a target, in contact, to where a further enemy is engaged."""
    start, contact = mover.base.at, target.radius + mover.base.radius
    facing = math.atan2(start[1] - target.at[1], start[0] - target.at[0])
    outside = contact / math.cos(_SLIDE_STEP / 2)  # corners this far out keep each chord off the target
    for steps in range(1, int(min(math.tau, mover.allowance / contact) / _SLIDE_STEP) + 1):
        for turn in (_SLIDE_STEP, -_SLIDE_STEP):
            end = around(target.at, contact, facing + steps * turn)
            base = Base(end, mover.base.radius, target.z)
            if near(base, further, ENGAGED) and board.surface(end) == target.z:
                corners = (around(target.at, outside, facing + (n + 0.5) * turn) for n in range(steps))
                points = (start, *corners, end)
                if why_not_route(board, mover, points) is None:
                    return points
    return None
