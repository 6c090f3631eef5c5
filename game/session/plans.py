"""Plans of several orders that one click gives: a double move, or a move and an attack.

A plan holds no rule. Each order is put to the rules, in the position that the one before leads to.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.forecast import Forecast
from game.engine.orders import Action, OnRoute, OnTarget, Order
from game.session.view import PublicPosition
from game.table.bases import Base, distance, gap
from game.table.lengths import Point, within
from game.table.moves import Mover, Route, cut, stood
from game.table.reach import reach_of
from game.table.sight.lines import sees
from game.table.sight.threat import Threat

_VANTAGES = 40
"""Spots that are tried for a line of sight, when the straight way in gives none."""


_MOST_TRIED = 8


class Step(NamedTuple):
    action: Action
    order: Order
    forecast: Forecast
    position: PublicPosition
    """At which the order is given."""


Plan = tuple[Step, ...]


def step(now: PublicPosition, action: Action, order: Order) -> Step:
    return Step(action, order, now.forecast(order), now)


def whole_way(action: Action) -> Mover | None:
    """The move and the second move as one, if there can be a second."""
    aim = action.aim
    if not (isinstance(aim, OnRoute) and aim.second):
        return None
    return replace(aim.mover, allowance=aim.mover.allowance * (1 if action.refusal else 2))


def double_move(now: PublicPosition, action: Action, route: Route) -> Plan:
    """Along a route of `whole_way`, as far as it can. Empty if the rules allow no second move."""
    assert isinstance(action.aim, OnRoute)
    mover, second, points = action.aim.mover, action.aim.second, route.points
    plan: list[Step] = []
    position: PublicPosition | None = now
    if not action.refusal:
        first = cut(now.board, mover, points, mover.allowance)
        plan.append(step(now, action, action.along(*first.points)))
        position = None if plan[0].forecast.refusal else now.arrival(plan[0].order)
        mover = replace(mover, base=stood(now.board, mover, first.end))
        points = (first.end, *points[len(first.points) - 1 :])
    points = cut(now.board, mover, _without_repeats(points), mover.allowance).points
    if not (position and second) or len(points) < 2:
        return ()
    order = action.along(*points)
    if second.opener:
        plan.append(step(position, Action(second.opener, second.label), second.opener))
        ways = () if plan[-1].forecast.refusal else position.after(second.opener)
        position = next((way for way in ways if not way.why_not(order)), None)
    last = position and step(position, action, order)
    return (*plan, last) if last and not last.forecast.refusal else ()


def _without_repeats(points: tuple[Point, ...]) -> tuple[Point, ...]:
    return tuple(at for number, at in enumerate(points) if not number or at != points[number - 1])


def with_attack(first: Step, target: str) -> Plan:
    """An order that closes on a target, and the attack that it then allows. Empty if it allows none."""
    model = first.order.model
    for after in () if first.forecast.refusal else first.position.after(first.order):
        for action in after.actions(model) if after.picture.model(model).active else ():
            aim = action.aim
            if isinstance(aim, OnTarget) and target in aim.targets and not (action.refusal or aim.closes):
                return first, step(after, action, action.at(target))
    return ()


def move_and_attack(now: PublicPosition, move: Action, target: str) -> Plan:
    """By the shortest move that is found to allow an attack. One with a grave cost is the last resort."""
    assert isinstance(move.aim, OnRoute)
    mover, base = move.aim.mover, now.picture.model(target).base
    assert base
    threats = now.threats(move.order.model, target)
    routes = {route for threat in threats for route in _ways_in(now, mover, threat, base)}
    grave: Plan = ()
    for route in sorted(routes, key=lambda route: (route.cost, route.end))[:_MOST_TRIED]:
        plan = with_attack(step(now, move, move.along(*route.points)), target)
        if plan and not any(note.confirm for each in plan for note in each.forecast.notes):
            return plan
        grave = grave or plan
    return grave


def _ways_in(now: PublicPosition, mover: Mover, threat: Threat, target: Base) -> Iterator[Route]:
    def clear(base: Base) -> bool:
        apart = distance(base, target)
        in_range = within(apart, threat.reach) and not (threat.least and within(apart, threat.least))
        return in_range and (threat.sighting is None or sees(now.board, threat.sighting, base, target))

    if not (threat.mover.allowance and within(gap(mover.base, target), mover.allowance + threat.reach)):
        return
    reach = reach_of(now.board, mover)
    found = [reach.route_within(target, threat.reach, clear), *reach.spots(_VANTAGES)]
    yield from (
        route for route in found if route and route.cost and clear(stood(now.board, mover, route.end))
    )
