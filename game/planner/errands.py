"""Whole activations with an end in view: to take a stake, to attack a model, or to win at once."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import chain, islice
from typing import Any

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.orders import Order
from game.engine.referee import Referee, no_dice
from game.engine.sides import other
from game.parts.exits import Exit
from game.parts.scores import enemies_out
from game.planner.course import Course, Move
from game.planner.ways import Rule, alone, next_activation, plain_ways
from game.skirmish.action import Span
from game.skirmish.alternation import choices
from game.skirmish.battle import AnyBattle
from game.skirmish.edges import gap_to_edge
from game.skirmish.stakes import Area, Place, Stake
from game.skirmish.state import ModelState
from game.skirmish.targets import AtModel
from game.table.bases import Base, distance, gap
from game.table.board import Board
from game.table.lengths import within
from game.table.movement.ground import ground_of
from game.table.moves import Footing, Mover, Route
from game.table.outlines import nearest_in
from game.table.reach import Reach, reach_of
from game.table.sight.lines import sees

_MOST_MOVES = 2
"""In one activation, before an action."""
_SPOTS = 40
"""Of a move, that are tried where the straight way in is no good."""
_WELL_INSIDE = 0.05


def inches_to(battle: AnyBattle, base: Base, place: Place) -> float:
    """As the crow flies."""
    if isinstance(place, Area):
        return place.shape.distance(shapely.Point(base.at))
    if isinstance(place, Base):
        return gap(base, place)
    return min(gap_to_edge(battle.table, base, edge) for edge in place)


def taking(course: Course, stake: Stake, thorough: bool = False) -> Course | None:
    """The shortest way to get to a stake and take its action. If `thorough`, unlikely ways are tried too."""
    order = Order(stake.verb, course.id, stake.target)
    if course.model.at is None or not stake.is_open_to(course.id):
        return None
    left = inches_to(course.battle, course.model.base, stake.place) - stake.reach

    def approaches() -> Iterator[Course]:
        if left <= _WELL_INSIDE or not isinstance(stake.place, Area):
            yield course
        for move in _sure_moves(course) if thorough else islice(course.moves(), 1):
            whole = replace(move.mover, allowance=move.mover.allowance * _MOST_MOVES)
            if left <= whole.allowance and (route := route_to_stake(course.battle, whole, stake)):
                yield from course.following(route.points)
        if thorough:
            yield from _anywhere(course, partial(_is_nearer, stake, left))

    sure = (each for each in approaches() if each.odds == 1 or not thorough)
    return next(filter(None, (each.then(order) for each in sure)), None)


def _sure_moves(course: Course) -> Iterator[Move]:
    return (move for move in course.moves() if move.course.odds == 1)


def _is_nearer(stake: Stake, left: float, battle: AnyBattle, base: Base) -> bool:
    return inches_to(battle, base, stake.place) - stake.reach < left


def _anywhere(course: Course, wanted: Callable[[AnyBattle, Base], bool]) -> Iterator[Course]:
    """After one action that moves the model, by any means, to a spot that is wanted."""
    battle, model = course.begun, course.model
    for move in _sure_moves(course):
        for route in sorted(reach_of(battle.board, move.mover).spots(_SPOTS), key=lambda each: each.cost):
            if wanted(battle, battle.spot(route.end, model.base.radius)) and (
                moved := move.along(route.points)
            ):
                yield moved
    for rule, option in course.allowed(rule for rule in course.rules if rule.strides):
        for at in rule.spots(battle, model, option):
            order = Order(rule.verb, course.id, route=(at,), option=option)
            if wanted(battle, battle.spot(at, model.base.radius)) and (moved := course.then(order)):
                yield moved


def route_to_stake(battle: AnyBattle, mover: Mover, stake: Stake) -> Route | None:
    reach, place = reach_of(battle.board, mover), stake.place
    if isinstance(place, Base):
        return reach.route_within(place, stake.reach, lambda base: battle.near(base, place, stake.reach))
    if isinstance(place, Area):
        return _route_into(reach, _standable(battle.board, mover.base.radius, mover.footing, place))
    return reach.route_to_edge(place)


def _route_into(reach: Reach, area: BaseGeometry) -> Route | None:
    """To its nearest point, or failing that to its middle: a wall or another base may be in the way."""
    if area.is_empty:
        return None
    middle = area.representative_point()
    goals = nearest_in(area, reach.mover.base.at), (middle.x, middle.y)
    return next(filter(None, map(reach.route_to, goals)), None)


@lru_cache(maxsize=64)
def _standable(board: Board, radius: float, footing: Footing, area: Area) -> BaseGeometry:
    return (area.shape & ground_of(board, radius, footing).standable).buffer(-_WELL_INSIDE)


def attacks_on(
    course: Course, target: str, merit: Callable[[Order], float] = lambda order: 0
) -> Iterator[Course]:
    """Each attack that the model could now make on it, by merit or else in the order of the buttons."""
    orders = (
        Order(rule.verb, course.id, target, option=option)
        for rule, option, _ in _spans(course, course.begun[target])
    )
    return filter(None, map(course.then, sorted(orders, key=lambda order: -merit(order))))


def _spans(course: Course, target: ModelState) -> Iterator[tuple[Rule, str, Span]]:
    for rule, option in course.allowed(rule for rule in course.rules if rule.attacks):
        spans = rule.spans(course.begun, course.model, option, target)
        if longest := max(spans, key=lambda span: span.most, default=None):
            yield rule, option, longest


def closing_on(course: Course, target: str) -> Iterator[Course]:
    """After each action that is a move aimed at that model, such as a Charge."""
    closers = (rule for rule in course.rules if rule.strides and isinstance(rule, AtModel))
    for rule, option in course.allowed(closers):
        if closed := course.then(
            Order(rule.verb, course.id, target, option=option), course.battle[target].at
        ):
            yield closed


def routes_to_attack(course: Course, mover: Mover, target: str) -> list[Route]:
    """Moves that end in range and sight of a model for some attack, the shortest first."""
    battle, base, found = course.begun, course.begun[target].base, set[Route]()
    reach, sighting = reach_of(battle.board, mover), battle.combat.display.sighting
    for span in {span for _, _, span in _spans(course, battle[target])}:

        def clear(end: Base, span: Span = span) -> bool:
            apart = distance(end, base)
            in_range = within(apart, span.most) and not (span.least and within(apart, span.least))
            return in_range and (not span.needs_sight or sees(battle.board, sighting, end, base))

        if within(gap(mover.base, base), mover.allowance + span.most):
            routes = filter(None, (reach.route_within(base, span.most, clear), *reach.spots(_SPOTS)))
            found |= {
                each for each in routes if each.cost and clear(battle.spot(each.end, mover.base.radius))
            }
    return sorted(found, key=lambda route: (route.cost, route.end))


def certain_win(battle: AnyBattle) -> Course | None:
    """An activation for the side that decides, which wins whatever the dice."""
    prompt = battle.phase.prompt(battle) if battle.state.phase == battle.combat.activation.phase else None
    if prompt is None:
        return None
    stakes = [each for each in battle.stakes() if each.decisive and len(each.gains[prompt.side]) == 1]
    victims = _last_straws(battle, prompt.side)
    for model in choices(battle) if stakes or victims else ():
        near = [each for each in stakes if model.at and _might_take(battle, model, each)]
        if near or (victims and model.at):
            course = Course(battle, model.id)
            tries = chain(
                (taking(course, e, thorough=True) for e in near), *(_felling(course, e) for e in victims)
            )
            if won := next((each for each in tries if each and each.wins), None):
                return won
    return None


def _might_take(battle: AnyBattle, model: ModelState, stake: Stake) -> bool:
    """As the crow flies, by moves that need no roll."""
    left = inches_to(battle, model.base, stake.place) - stake.reach
    if (
        not stake.is_open_to(model.id)
        or left > battle.combat.mover(battle, model).allowance * _MOST_MOVES * 2
    ):
        return False
    under_way = battle if battle.state.acting else next_activation(battle, model)
    rule = battle.fixtures.actions[stake.verb]
    if isinstance(rule, Exit) and not _leaving_wins(under_way, model, rule):
        return False
    found = (way for way in plain_ways(alone(under_way, model), model.id) if way.attack or rule.is_move)
    return within(left, max((sum(leg.mover.allowance for leg in way.legs) for way in found), default=0.0))


def _leaving_wins(battle: AnyBattle, model: ModelState, exit: Exit[Any, Any]) -> bool:
    """Whether it might, if the model were at the edge already. That is quicker to ask than the way there."""
    here = Route((model.base.at, model.base.at), 0.0)
    gone = battle.outcomes(lambda trial: exit.leave(trial, trial.now(model), here), most=2)
    verdicts = (battle.fixtures.victory.verdict(battle.at_state(each.result), True) for each in gone)
    return any(verdict and verdict.winner == model.side for verdict in verdicts)


def _last_straws(battle: AnyBattle, side: int) -> list[str]:
    """The enemies whose fall would win the game."""
    found = []
    for enemy in (
        battle.state.on_table(other(side)) if battle.fixtures.victory.might_end_on(enemies_out) else ()
    ):
        trial = battle.trial(Referee((), no_dice))
        trial.combat.remove(trial, trial.now(enemy))
        if (verdict := battle.fixtures.victory.verdict(trial, False)) and verdict.winner == side:
            found.append(enemy.id)
    return found


def _felling(course: Course, target: str) -> Iterator[Course]:
    yield from attacks_on(course, target)
    for closed in closing_on(course, target):
        yield from attacks_on(closed, target)
    for move in _sure_moves(course) if not course.battle[target].can_act else ():
        for route in routes_to_attack(course, move.mover, target):
            if (moved := move.along(route.points)) and moved.odds == 1:
                yield from attacks_on(moved, target)
