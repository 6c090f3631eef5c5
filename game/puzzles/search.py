"""Lines that stand for all that a player could order, each with its exact chance."""

from collections.abc import Hashable, Iterable, Iterator
from fractions import Fraction
from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.orders import Order
from game.planner.clicks import double_move
from game.planner.course import Course, Move
from game.planner.errands import inches_to, route_to_stake, routes_to_attack
from game.puzzles import options
from game.puzzles.aims import ERRANDS
from game.puzzles.tree import Line, Node
from game.skirmish.alternation import choices
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.skirmish.targets import END
from game.table.bases import gap
from game.table.lengths import within
from game.table.moves import Mover, Route
from game.table.reach import reach_of

COARSE, FINE = 8, 48
"""About how many spots are tried for each move."""
_DIGITS = 3
_BESIDE = 1.0
Idea = frozenset[tuple[str, str, str, str]]


class Weighed(NamedTuple):
    chance: Fraction
    line: Line


def weighed_lines(root: Node, spots: int) -> Iterator[Weighed]:
    return (Weighed(root.chance(line), line) for line in _Search(spots).lines(root))


def ranked(lines: Iterable[Weighed]) -> list[Weighed]:
    """The best first, and of equals the simplest."""
    return sorted(dict.fromkeys(lines), key=lambda each: (-each.chance, len(each.line), _length(each.line)))


def idea_of(battle: AnyBattle, line: Line) -> Idea:
    """What a line does, wherever it goes to do it."""
    actions = battle.fixtures.actions
    deeds = (each for each in line if each.verb in actions and not _is_filler(battle, each))
    return frozenset((each.model, each.verb, each.option, each.target) for each in deeds)


def _is_filler(battle: AnyBattle, order: Order) -> bool:
    rule = battle.fixtures.actions[order.verb]
    return rule.is_free or rule.strides


def _length(line: Line) -> float:
    legs = (zip(order.route, order.route[1:], strict=False) for order in line)
    return round(sum(abs(complex(*a) - complex(*b)) for a, b in chain.from_iterable(legs)), _DIGITS)


class _Search:
    def __init__(self, spots: int) -> None:
        self._spots = spots

    def lines(self, node: Node) -> Iterator[Line]:
        """From the start of an activation."""
        seen: set[Hashable] = set()
        aim = node.task.aim
        for model in (
            each for each in choices(node.battle) if aim.kind not in ERRANDS or each.id == aim.model
        ):
            for line, end in self._activations(node, model.id) if model.at else ():
                if not end.is_players:
                    yield line
                elif (effect := _effect(node, line, end)) not in seen:
                    seen.add(effect)
                    yield from ((*line, *rest) for rest in self.lines(end))

    def _activations(self, node: Node, id: str, walks: int = 0) -> Iterator[tuple[Line, Node]]:
        """The rest of one model's, each with the position that the player is then shown."""
        course = Course(node.battle, id)
        steps = chain(self._deeds(node, course), self._walks(node, course, walks))
        armed = node.task.aim.attacks and any(map(node.allows, options.attacks(course, self._targets(node))))
        for orders in chain([] if armed and node.done else [(Order(END, id),)], steps):
            if (end := node.followed(orders)) is None:
                continue
            if end.is_players and end.left == node.left:
                walked = walks + any(order.route for order in orders)
                yield from (((*orders, *rest), last) for rest, last in self._activations(end, id, walked))
            else:
                yield orders, end

    def _targets(self, node: Node) -> list[ModelState]:
        aim = node.task.aim
        return [] if aim.kind in ERRANDS else aim.targets(node.battle, node.task.side)

    def _deeds(self, node: Node, course: Course) -> Iterator[Line]:
        aim, actions = node.task.aim, node.battle.fixtures.actions
        targets = self._targets(node)
        ids = {each.id for each in (*targets, *choices(node.task.start))}
        aimed = (each for each in options.other_aimed(course) if not aim.attacks or each.target in ids)
        unaimed = (each for each in options.unaimed(course) if not actions[each.verb].strides)
        spots = list(options.at_spots(course))
        orders = chain(
            options.attacks(course, targets),
            options.charges(course, targets),
            unaimed,
            aimed,
            spots[:: 1 + len(spots) // self._spots],
        )
        return ((order,) for order in orders if order not in node.done or actions[order.verb].attacks)

    def _walks(self, node: Node, course: Course, walks: int) -> Iterator[Line]:
        """One move or two. After a first walk and a deed, it only goes on to a stake."""
        if walks > 1 or (walks and node.done[-1].route):
            return
        aim, moves = node.task.aim, list(course.moves())
        targets = [] if walks else self._targets(node)
        for move in moves:
            for route in self._routes(node, move, move.mover, targets, wander=not walks):
                if moved := move.along(route.points):
                    yield moved.orders
        for move in moves[: 0 if walks else 1]:
            whole = replace(move.mover, allowance=2 * move.mover.allowance)
            targets = [each for each in targets if options.could_attack_after_two_moves(course, each)]
            if targets or not aim.attacks:
                for route in self._routes(node, move, whole, targets, wander=True):
                    if route.cost > move.mover.allowance:
                        yield from (each.orders for each in double_move(course, route))

    def _routes(
        self, node: Node, move: Move, mover: Mover, targets: list[ModelState], wander: bool
    ) -> Iterator[Route]:
        battle, aim, reach = node.battle, node.task.aim, reach_of(node.battle.board, mover)
        for stake in () if aim.attacks else battle.stakes():
            if inches_to(battle, mover.base, stake.place) - stake.reach <= mover.allowance:
                yield from filter(None, [route_to_stake(battle, mover, stake)])
        for target in targets:
            if within(gap(mover.base, target.base), mover.allowance + _BESIDE):
                yield from filter(None, [reach.route_within(target.base, _BESIDE / 2)])
            routes = routes_to_attack(move.course, mover, target.id)
            share = self._spots if aim.attacks and aim.model else self._spots // COARSE
            yield from routes[:: 1 + len(routes) // share]
        if wander and not (aim.attacks or aim.kind in ERRANDS):
            yield from reach.spots(self._spots)


def _effect(node: Node, line: Line, end: Node) -> Hashable:
    """First activations that agree in this are alike to a second."""
    battle, model = end.battle, end.battle[line[0].model]
    places = [each for each in battle.stakes() if not node.task.aim.attacks]
    at_stakes = tuple(inches_to(battle, model.base, each.place) <= each.reach for each in places if model.at)
    beside = tuple(
        within(gap(model.base, each.base), _BESIDE) for each in battle.state.enemies(model) if model.at
    )
    odds, at = [], node
    for order in line:
        odds.append(tuple(chance for chance, _ in at.after(order)))
        at = at.supposed(order)[1].players_next()
    return model.id, idea_of(battle, line), tuple(each for each in odds if len(each) > 1), at_stakes, beside
