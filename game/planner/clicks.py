"""The activations that one click can order: two moves, or a move and then an action."""

from collections.abc import Iterator, Sequence
from itertools import islice

from msgspec.structs import replace

from game.engine.forecast import Note
from game.engine.orders import Action, OnRoute, Order
from game.planner.course import Course, winner
from game.planner.errands import attacks_on, certain_win, closing_on, routes_to_attack, taking
from game.planner.ways import next_activation, single_attack_ways
from game.skirmish.battle import AnyBattle
from game.skirmish.edges import gap_to_edge
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Mover, Route

_MOST_TRIED = 8
Notes = tuple[Note, ...]


def whole_way(action: Action) -> Mover | None:
    """The move and the second move as one, if there can be a second."""
    aim = action.aim
    if not (isinstance(aim, OnRoute) and aim.second):
        return None
    return replace(aim.mover, allowance=aim.mover.allowance * (1 if action.refusal else 2))


def double_move(course: Course, route: Route) -> Iterator[Course]:
    """Along a route of `whole_way`, if that takes more than one order."""
    return (each for each in list(islice(course.following(route.points), 2))[-1:] if len(each.orders) > 1)


def notes_as_one_move(first: AnyBattle, step: Course, whole: Course, notes: Notes) -> Notes:
    """The `notes` of one `step` of the `whole` course, reworded as if two moves were one.

    Nothing is said of a spot that the model only passes through, unless it is grave. What the model gives
    up is judged against `first`, the battle before the course began.
    """
    assert step.before is not None
    battle, before = step.battle, step.before.battle
    model, began, was, ends = battle[step.id], first[step.id].at, before[step.id].at, whole.model.at
    if not (model.at and was) or model.at == was:
        return notes
    if ends and ends != model.at:
        passing = battle.notes_at(model, last=False) + battle.losses_since(before, model)
        return tuple(note for note in notes if note.confirm or note not in passing)
    if was == began:
        return notes
    passing = battle.losses_since(before, model)
    return *(note for note in notes if note not in passing), *battle.losses_since(first, model)


def closing_attack(course: Course, target: str, option: str) -> Iterator[Course]:
    """A move that is aimed at a model, such as a Charge, and the attack that it allows."""
    closed = (each for each in closing_on(course, target) if each.orders[0].option == option)
    return (attack for each in closed for attack in islice(attacks_on(each, target), 1))


def moving_attack(course: Course, target: str) -> Iterator[Course]:
    """By the plain move, the shortest first. Failing that by two, if an attack can follow them."""
    for move in islice(course.moves(), 1):
        for route in routes_to_attack(course, move.mover, target)[:_MOST_TRIED]:
            if moved := move.along(route.points):
                yield from islice(attacks_on(moved, target), 1)
        begun = course.begun if course.begun.state.acting else next_activation(course.begun, course.model)
        if any(len(way.legs) > 1 for way in single_attack_ways(begun, course.id)):
            whole = replace(move.mover, allowance=2 * move.mover.allowance)
            for route in routes_to_attack(course, whole, target)[:_MOST_TRIED]:
                for moved in double_move(course, route):
                    yield from islice(attacks_on(moved, target), 1)


def taking_marker(course: Course, marker: str) -> Iterator[Course]:
    stakes = (each for each in course.begun.stakes() if each.verb and each.target == marker)
    return filter(None, (taking(course, each) for each in stakes if each.gains[course.model.side]))


def leaving(course: Course, point: Point) -> Iterator[Course]:
    """For a point nearer to an edge than the model's centre could stand, if it would gain by going."""
    battle, pointed = course.begun, Base(point, course.model.base.radius)
    for stake in battle.stakes():
        if isinstance(stake.place, tuple) and stake.gains[course.model.side]:
            edges = tuple(edge for edge in stake.place if gap_to_edge(battle.table, pointed, edge) < 0)
            if edges and (left := taking(course, stake._replace(place=edges))):
                yield left


def keeps_win(battle: AnyBattle, orders: Sequence[Order]) -> bool:
    """Whether a certain win is taken by those orders, or is still there to take after them."""
    if not orders[0].model:
        return False
    course, side = Course(battle, orders[0].model), battle[orders[0].model].side
    for order in orders:
        course = course.then(order) or course
    ends = (battle.at_state(state) for _, state in course.results)
    return all(winner(end) == side or ((won := certain_win(end)) and won.model.side == side) for end in ends)
