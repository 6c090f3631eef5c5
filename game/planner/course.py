"""An activation strung together order by order, with every way that it can turn out."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine.orders import Order
from game.planner.ways import Rule
from game.skirmish.alternation import why_not_use
from game.skirmish.battle import AnyBattle
from game.skirmish.state import OVER, ModelState
from game.skirmish.targets import AtModel
from game.table.lengths import Point
from game.table.moves import Mover, cut
from game.table.reach import reach_of

Results = list[tuple[float, Any]]
"""States, each with its chance."""

_MOST_RESULTS = 32
"""Past so many outcomes of one order, as of a blast in a crowd, an even sample stands for them."""
_LEAST_MOVE = 0.05


def merged(results: Iterable[tuple[float, Any]]) -> Results:
    """Many rolls come to the same thing. The likeliest come first."""
    states: list[Any] = []
    totals: list[float] = []
    for odds, state in results:
        if state in states:
            totals[states.index(state)] += odds
        else:
            states.append(state)
            totals.append(odds)
    return sorted(zip(totals, states, strict=True), key=lambda result: -result[0])


class Move(NamedTuple):
    """A move that can be ordered once the course has been followed."""

    course: "Course"
    rule: Rule
    option: str
    mover: Mover

    def along(self, points: Sequence[Point]) -> "Course | None":
        """As far as it goes."""
        route = cut(self.course.battle.board, self.mover, points, self.mover.allowance)
        order = Order(self.rule.verb, self.course.id, route=route.points, option=self.option)
        return self.course.then(order) if route.cost > _LEAST_MOVE else None


class Course:
    """Some orders for one model. Each is given in the likeliest game in which the model can go on."""

    def __init__(
        self,
        battle: AnyBattle,
        id: str,
        before: "Course | None" = None,
        order: Order | None = None,
        results: Results | None = None,
    ) -> None:
        self.battle, self.id, self.before = battle, id, before
        self.orders: tuple[Order, ...] = (*before.orders, order) if before and order else ()
        self.results: Results = results or [(1.0, battle.state)]
        """The first is the one that it goes on from."""
        self.odds, orders = self.results[0][0], self.orders
        acting = battle.state.acting
        self.goes_on = not orders or bool(acting and acting.id == id and battle.phase.prompt(battle))
        self.begun: AnyBattle = battle if orders else battle.combat.activation.begun(battle, battle[id])
        """The battle as the next order would find it."""

    @property
    def model(self) -> ModelState:
        model: ModelState = self.begun[self.id]
        return model

    @property
    def wins(self) -> bool:
        """Whatever the dice."""
        return all(winner(self.battle.at_state(state)) == self.model.side for _, state in self.results)

    def then(self, order: Order, nearest_to: Point | None = None) -> "Course | None":
        """None if the order would be refused. Given a point, it goes on from the result that ends nearest."""
        battle = self.battle
        if not self.goes_on or battle.phase.why_not(battle, order):
            return None
        found = merged(
            (self.odds * float(each.odds), each.result) for each in battle.results(order, _MOST_RESULTS)
        )
        going_on = [each for each in found if each[1].acting and each[1].acting.id == self.id] or found[:1]
        if nearest_to and len(going_on) > 1:
            going_on.sort(key=lambda each: round(math.dist(each[1].models[self.id].base.at, nearest_to), 3))
        main = going_on[0]
        results = [main, *self.results[1:], *(each for each in found if each is not main)]
        return Course(battle.at_state(main[1]), self.id, self, order, results)

    def allowed(self, rules: Iterable[Rule]) -> Iterator[tuple[Rule, str]]:
        """Each with an option, wherever it is aimed."""
        battle, model = self.begun, self.model
        for rule in rules if self.goes_on else ():
            if rule.enters == model.waiting and not battle.combat.activation.why_not_take(
                battle, model, rule
            ):
                options = rule.offered(battle, model)
                yield from ((rule, each) for each in options if not why_not_use(battle, model, rule, each))

    @property
    def rules(self) -> Iterable[Rule]:
        return self.battle.fixtures.actions.values()

    def moves(self) -> Iterator[Move]:
        """The plainest first. Last come those that another action must open, as a Dash does."""
        yield from self._plain_moves()
        openers = (rule for rule in self.rules if not (rule.takes_route or isinstance(rule, AtModel)))
        for rule, option in self.allowed(rule for rule in openers if rule.strides):
            if opened := self.then(Order(rule.verb, self.id, option=option)):
                yield from opened._plain_moves()

    def _plain_moves(self) -> Iterator[Move]:
        deadly = tuple(self.battle.deadly_ground().values())
        for rule, option in self.allowed(rule for rule in self.rules if rule.takes_route):
            if mover := rule.stride(self.begun, self.model, option):
                yield Move(self, rule, option, replace(mover, keep_out=deadly) if deadly else mover)

    def to(self, at: Point, slack: float = 0.0) -> Iterator["Course"]:
        """By each move that gets there, or to within so many inches of it."""
        for move in self.moves():
            if math.dist(move.mover.base.at, at) <= move.mover.allowance + slack:
                further = replace(move.mover, allowance=move.mover.allowance + slack)
                route = reach_of(self.battle.board, further).route_to(at)
                if route and (moved := move.along(route.points)):
                    yield moved

    def following(self, points: Sequence[Point]) -> Iterator["Course"]:
        """After each move along a route, for as long as the model can keep to it."""
        for move in self.moves():
            if moved := move.along(points):
                yield moved
                gone = moved.orders[-1].route
                rest = [at for at in points[len(gone) - 1 :] if at != gone[-1]]
                if rest and moved.model.at == gone[-1]:
                    yield from moved.following((gone[-1], *rest))
                return


def winner(battle: AnyBattle) -> int | None:
    """Of a game that is decided, even if its rewards are still to be rolled."""
    verdict = battle.result() if battle.state.phase == OVER else battle.combat.result(battle)
    return verdict.winner if verdict else None


def is_decided(battle: AnyBattle) -> bool:
    return battle.state.phase == OVER or battle.combat.result(battle) is not None
