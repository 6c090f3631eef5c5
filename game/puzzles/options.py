"""A few orders that stand for all that a model could give next. They come from the planner alone."""

import math
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from game.engine.orders import OnTarget, Order
from game.planner.course import Course, Move
from game.planner.errands import routes_to_attack, taking
from game.planner.ways import next_activation, single_attack_ways
from game.skirmish.stakes import Stake
from game.skirmish.state import ModelState
from game.skirmish.targets import END, AtModel
from game.table.bases import gap
from game.table.lengths import within
from game.table.moves import Route, cut
from game.table.reach import reach_of

_DODGES = 8


def attacks(course: Course, targets: Iterable[ModelState]) -> Iterator[Order]:
    """From where it stands. They need not be legal, here and below."""
    ways = list(course.allowed(r for r in course.rules if r.attacks and not r.strides))
    return (Order(rule.verb, course.id, each.id, option=option) for each in targets for rule, option in ways)


def charges(course: Course, targets: Iterable[ModelState]) -> Iterator[Order]:
    ways = list(course.allowed(r for r in course.rules if r.strides and isinstance(r, AtModel)))
    return (Order(rule.verb, course.id, each.id, option=option) for each in targets for rule, option in ways)


def unaimed(course: Course) -> Iterator[Order]:
    """Such as to Aim, to Brace, to Dash or to Escape."""
    plain = (r for r in course.rules if not (r.takes_route or r.attacks or isinstance(r, AtModel)))
    for rule, option in course.allowed(rule for rule in plain if rule.verb != END):
        aim, nowhere = rule.aim(course.begun, course.model, option, True)
        if aim is None and not nowhere:
            yield Order(rule.verb, course.id, option=option)


def other_aimed(course: Course) -> Iterator[Order]:
    """At a marker or a friend, or a spell that does no damage."""
    rules = (r for r in course.rules if not r.strides)
    for rule, option in course.allowed(rules):
        if not (rule.attacks and tuple(rule.spans(course.begun, course.model, option))):
            aim, _ = rule.aim(course.begun, course.model, option, True)
            for target in aim.targets if isinstance(aim, OnTarget) else ():
                yield Order(rule.verb, course.id, target, option=option)


def at_spots(course: Course) -> Iterator[Order]:
    """A blast at the ground, a climb or a jump."""
    for rule, option in course.allowed(rule for rule in course.rules if rule.has_spots):
        for at in rule.spots(course.begun, course.model, option):
            yield Order(rule.verb, course.id, route=(at,), option=option)


def approaches(course: Course, target: ModelState) -> Iterator[Order]:
    """The shortest move that allows an attack on it and the one that ends nearest; or else straight at it."""
    for move in _plain_move(course):
        routes = routes_to_attack(course, move.mover, target.id)
        nearest = min(routes, key=lambda each: round(math.dist(each.end, target.base.at), 6), default=None)
        if nearest:
            yield from (_moving(move, route) for route in dict.fromkeys((routes[0], nearest)))
        elif could_attack_after_two_moves(course, target):
            straight = (move.mover.base.at, target.base.at)
            yield _moving(move, cut(course.battle.board, move.mover, straight, move.mover.allowance))


def could_attack_after_two_moves(course: Course, target: ModelState) -> bool:
    battle = course.begun if course.begun.state.acting else next_activation(course.begun, course.model)
    return any(
        within(gap(course.model.base, target.base), sum(leg.mover.allowance for leg in way.legs) + span.most)
        for way in single_attack_ways(battle, course.id)
        if way.attack and way.legs[1:]
        for span in way.attack.spans(battle, course.model, way.option, target)
    )


def dodges(course: Course, about: int = _DODGES) -> Iterator[Order]:
    """Moves in all directions."""
    for move in _plain_move(course):
        routes = reach_of(course.battle.board, move.mover).spots(about)
        yield from (_moving(move, route) for route in routes if route.cost)


def errands(course: Course, stakes: Sequence[Stake]) -> Iterator[Order]:
    """The first order on the way to take each."""
    return (taken.orders[0] for stake in stakes if stake.verb and (taken := taking(course, stake)))


def _plain_move(course: Course) -> Iterator[Move]:
    return (move for move in islice(course.moves(), 1) if move.course is course)


def _moving(move: Move, route: Route) -> Order:
    return Order(move.rule.verb, move.course.id, route=route.points, option=move.option)
