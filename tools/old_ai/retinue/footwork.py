"""The moves that the AI tries for one fighter."""

import math
from collections.abc import Iterator

from game.engine.orders import Order
from game.rules.retinue.actions.heights import CLIMB
from game.rules.retinue.actions.movement import (
    CRAWL,
    MOVE,
    RETREAT,
    SCRAMBLE,
    Move,
    careful,
    route_into_reach,
)
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Fighter
from game.table.lengths import Point, around, toward
from game.table.moves import Mover, Route, cut, why_not_stand
from game.table.reach import reach_of
from tools.old_ai.reasons import REPOSITIONS
from tools.old_ai.retinue import weights as w
from tools.old_ai.retinue.evaluator import Evaluator, Goal

_LEAST_MOVE = 0.3
Tried = tuple[Order, str]


class Footwork:
    def __init__(self, battle: RetinueBattle, evaluator: Evaluator, fighter: Fighter) -> None:
        self.battle, self.evaluator, self.fighter, self.at = battle, evaluator, fighter, fighter.base.at

    def crawls(self) -> Iterator[Tried]:
        if self.battle.deadly_ground() and not CRAWL.why_not(self.battle, self.fighter, ""):
            yield from self._fan(CRAWL, self._mover(CRAWL), 4, "drags itself out of harm's way.")

    def moves(self, spread: int) -> Iterator[Tried]:
        """Towards each of its goals, and about `spread` other ways."""
        battle, fighter = self.battle, self.fighter
        way = next(
            (each for each in (MOVE, RETREAT, SCRAMBLE) if not each.why_not(battle, fighter, "")), None
        )
        if way is None:
            return
        mover, goals = self._mover(way), list(self.evaluator.goals(battle, fighter))
        prey = self.evaluator.prey(battle, fighter)
        if prey and way is not RETREAT:
            reason = f"closes in on {battle.name(prey)}{self.evaluator.why_wanted(battle, prey)}."
            goals.append(Goal(self.evaluator.paths.landmark(prey.base.at), reason))
            yield from self._straight(way, mover, toward(self.at, prey.base.at, mover.allowance), reason)
        for goal in goals:
            yield from self._towards(way, mover, goal)
        yield from self._fan(way, mover, spread, "breaks off." if way is RETREAT else f"{REPOSITIONS}.")
        if fighter.z or (prey and prey.z and math.dist(self.at, prey.base.at) < w.CLIMB_NEAR):
            yield from self._climbs(prey.base.at if prey else self.at)

    def _mover(self, way: Move) -> Mover:
        return careful(self.battle, way.mover(self.battle, self.fighter))

    def _tried(self, way: Move, route: Route | None, reason: str) -> Iterator[Tried]:
        if route and route.cost > _LEAST_MOVE:
            order = Order(way.verb, self.fighter.id, route=route.points)
            if not way.why_not_at(self.battle, self.fighter, order):
                yield order, reason

    def _straight(self, way: Move, mover: Mover, to: Point, reason: str) -> Iterator[Tried]:
        return self._tried(way, cut(self.battle.board, mover, (self.at, to), mover.allowance), reason)

    def _fan(self, way: Move, mover: Mover, count: int, reason: str) -> Iterator[Tried]:
        """Straight moves all round, long and short, and turned a little for each fighter and round."""
        twist = self.at[0] + self.at[1] + self.battle.state.round
        for index in range(count):
            length = mover.allowance * (w.SHORT_MOVE if index % 3 == 2 else 1.0)
            yield from self._straight(
                way, mover, around(self.at, length, twist + math.tau * index / count), reason
            )

    def _towards(self, way: Move, mover: Mover, goal: Goal) -> Iterator[Tried]:
        battle = self.battle
        if goal.reach is not None and (
            route := route_into_reach(battle, mover, battle.ground.base_at(goal.at), goal.reach)
        ):
            yield from self._tried(way, route, goal.reason)
            return
        trail = list(goal.trail) or self.evaluator.paths.trail(self.at, goal.at, mover.allowance)
        route = self._along(mover, trail)
        yield from self._tried(way, route, goal.reason)
        held_up = route is None or route.cost < mover.allowance / 2
        if way is MOVE and held_up and any(map(battle.ground.is_rough, trail)):
            yield from self._tried(SCRAMBLE, self._along(self._mover(SCRAMBLE), trail), goal.reason)

    def _along(self, mover: Mover, trail: list[Point]) -> Route | None:
        """To the farthest point of a trail that it can get to, or to just beside one."""
        reach = reach_of(self.battle.board, mover)
        for x, y in trail:
            for at in (
                (x, y),
                (x + 0.3, y + 0.3),
                (x - 0.3, y - 0.3),
                (x + 0.3, y - 0.3),
                (x - 0.3, y + 0.3),
            ):
                if math.dist(self.at, at) <= mover.allowance and not why_not_stand(
                    self.battle.board, mover, at
                ):
                    if route := reach.route_to(at):
                        return route
                    break
        return None

    def _climbs(self, to: Point) -> Iterator[Tried]:
        if not CLIMB.why_not(self.battle, self.fighter, ""):
            spots = sorted(CLIMB.spots(self.battle, self.fighter), key=lambda at: math.dist(at, to))
            for at in spots[:2]:
                yield Order(CLIMB.verb, self.fighter.id, route=(at,)), "climbs to get at the enemy."
