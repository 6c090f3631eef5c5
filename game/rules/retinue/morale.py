"""The start of an activation: Bleeding, morale and Fear. And how a Broken fighter flees."""

import math

from msgspec.structs import replace

from game.engine.orders import Order
from game.engine.sides import NEUTRAL
from game.engine.text import bold
from game.rules.retinue.actions.heights import CLIMB, JUMP
from game.rules.retinue.actions.movement import CRAWL, MOVE, RETREAT, SCRAMBLE, Move, careful
from game.rules.retinue.actions.rule import ACTIONS, FighterAction
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.harm import TIMED, Cause, suffer
from game.rules.retinue.perks import bonus
from game.rules.retinue.state import Fighter, Turn
from game.rules.retinue.tables import RADIUS
from game.skirmish.edges import gap_to_edge
from game.table.bases import Base, distance
from game.table.lengths import Point, within
from game.table.moves import cut
from game.table.reach import reach_of

RALLYING_RANGE = 6.0


def frights(battle: RetinueBattle, fighter: Fighter) -> list[Fighter]:
    """The sources of Fear that it must check against if it activates where it stands."""
    return [
        enemy
        for enemy in battle.state.enemies(fighter)
        if (fear := battle.fear(enemy))
        and fighter.side != NEUTRAL
        and within(distance(fighter.base, enemy.base), fear)
        and battle.sees(fighter, enemy)
    ]


def _shaken(battle: RetinueBattle, fighter: Fighter) -> bool:
    return fighter.side != NEUTRAL and (fighter.has("Broken") or battle.state.routing(fighter.side))


def checks_due(battle: RetinueBattle, fighter: Fighter) -> list[str]:
    due = {
        "Bleeding": fighter.has("Bleeding"),
        "morale": _shaken(battle, fighter),
        "Fear": frights(battle, fighter),
    }
    return [name for name, applies in due.items() if applies]


def morale_bonus(battle: RetinueBattle, fighter: Fighter) -> int:
    return bonus(battle, fighter, "nerve") + sum(
        2 if battle.profiles[friend.id].leader else 1
        for friend in battle.state.friends(fighter)
        if friend.active
        and within(distance(fighter.base, friend.base), RALLYING_RANGE)
        and battle.sees(fighter, friend)
    )


def morale_of(battle: RetinueBattle, fighter: Fighter) -> int:
    """What it would check against."""
    return battle.attribute(fighter, "Wi") + morale_bonus(battle, fighter)


def open_activation(battle: RetinueBattle, fighter: Fighter) -> None:
    """All of the start that needs no dice."""
    state = battle.state
    state.activation = Turn(fighter.id, 1 if fighter.has("Slowed") or fighter.has("Groggy") else ACTIONS)
    state.lapse(fighter.id, *TIMED)
    state.clear(fighter.id, "Slowed")


def make_checks(battle: RetinueBattle, fighter: Fighter) -> None:
    state = battle.state
    assert state.activation is not None
    _bleed(battle, battle.now(fighter))
    if not (fighter := battle.now(fighter)).can_act:
        return
    if _shaken(battle, fighter):
        state.clear(fighter.id, "Broken")
        verdicts = ("It stands firm.", bold("It is Broken, and flees."))
        if not battle.check(fighter, "Wi", "for morale", verdicts, morale_bonus(battle, fighter)):
            state.give(fighter.id, "Broken")
            state.activation = replace(state.activation, fleeing=True)
            return
    verdicts = ("It keeps its nerve.", bold("It dares go no nearer."))
    nerve = bonus(battle, fighter, "nerve")
    dreads = tuple(
        (source.id, distance(fighter.base, source.base))
        for source in frights(battle, fighter)
        if not battle.check(fighter, "Sa", f"for Fear of {battle.name(source)}", verdicts, nerve)
    )
    state.activation = replace(state.activation, dreads=dreads)


def _bleed(battle: RetinueBattle, fighter: Fighter) -> None:
    for effect in fighter.effects:
        if effect.name == "Bleeding":
            if battle.check(fighter, "Wi", "against Bleeding", ("It stops.", bold("It takes 1 damage."))):
                battle.state.clear(fighter.id, "Bleeding")
            else:
                suffer(battle, fighter, 1, Cause(battle.state.models[effect.source], direct=False))


def flight(battle: RetinueBattle, fighter: Fighter) -> tuple[FighterAction, Order] | None:
    """The next action of a fleeing fighter that cannot yet get off the table, if it has any way to go."""
    ways = [CRAWL] if not fighter.active else [RETREAT] if battle.pinners(fighter) else [MOVE, SCRAMBLE]
    found = [
        each for way in ways if not way.why_not(battle, fighter, "") and (each := _run(battle, fighter, way))
    ]
    if found:
        return min(found, key=lambda each: each[0])[1:]
    for leap in (CLIMB, JUMP) if fighter.active else ():
        if not leap.why_not(battle, fighter, ""):
            down = [at for at in leap.spots(battle, fighter) if battle.ground.base_at(at).z <= fighter.z]
            if down:
                at = min(down, key=lambda at: (battle.ground.base_at(at).z, _to_open_edge(battle, at)))
                return leap, Order(leap.verb, fighter.id, route=(at,))
    return None


def _run(battle: RetinueBattle, fighter: Fighter, way: Move) -> tuple[float, FighterAction, Order] | None:
    """One action along the shortest route to an edge, and how many such actions the whole route takes."""
    mover = careful(battle, way.mover(battle, fighter))
    whole = battle.ground.route_to_edge(replace(mover, allowance=math.inf), battle.open_edges())
    if whole is None:
        return None
    part = cut(battle.board, mover, whole.points, mover.allowance)
    if way is RETREAT and not part.cost:
        spots = reach_of(battle.board, mover).spots(16)
        part = min(spots, key=lambda route: _to_open_edge(battle, route.end), default=part)
    if not part.cost:
        return None
    return whole.cost / mover.allowance, way, Order(way.verb, fighter.id, route=part.points)


def _to_open_edge(battle: RetinueBattle, at: Point) -> float:
    return min(gap_to_edge(battle.table, Base(at, RADIUS), edge) for edge in battle.open_edges())
