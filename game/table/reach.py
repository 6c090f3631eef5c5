"""Where a base can get to in one move, and by which route."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from typing import NamedTuple

from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, distance
from game.table.board import Board
from game.table.lengths import TOLERANCE, Point, along, around, toward, within
from game.table.movement.constraints import constraints_of
from game.table.movement.mover import Mover, Near, Route
from game.table.movement.search import Search
from game.table.movement.spread import FINE, SKETCH, Detail, spread
from game.table.moves import cut, last_good
from game.table.outlines import grown, nearest_in
from game.table.spells import Work, finished
from game.table.terrain import EDGES, Edge

_FIRST_HORIZON = 9.0
_GOAL_SPACING = 0.2
_MOST_GOALS = 96
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))

Curve = Callable[[float], Point]
"""A line of end points, from 0 to 1."""


class _Approach(NamedTuple):
    """How to get near a target: directly, or else by a search for the goals on each ring round it."""

    direct: Route | None
    rings: Iterable[list[Point]] = ()
    trimmed: Callable[[Route], Route] = lambda route: route


class Reach:
    """Nothing is worked out until it is asked for, and each answer makes the next one cheaper."""

    def __init__(self, board: Board, mover: Mover) -> None:
        self.board, self.mover = board, mover
        self._constraints = constraints_of(board, mover)
        self._start = mover.base.at
        self._stay = Route((self._start,), 0.0)
        self._longest = 4 * (board.table.width + board.table.height)
        self._limit = min(mover.allowance + TOLERANCE * 0.999, self._longest)
        self._searches: dict[float, Search] = {}
        self._spots: dict[int, tuple[Route, ...]] = {}
        self._area: BaseGeometry | None = None
        self._sketch: BaseGeometry | None = None

    def route_to(self, at: Point, via: Sequence[Point] = ()) -> Route | None:
        """The shortest legal move that ends there, by way of the waypoints."""
        if not all(math.isfinite(x + y) for x, y in (at, *via)) or self._constraints.why_not_stand(at):
            return None
        if not via:
            return self._path(at, self._limit)
        first = self._path(via[0], self._limit)
        rest = first and self.after(first).route_to(at, via[1:])
        return first and rest and first.then(rest)

    def toward(self, at: Point, via: Sequence[Point] = (), furthest: float = math.inf) -> Route:
        """The move there; failing that, the longest legal move along the way to the nearest legal spot.

        A way longer than `furthest` is not looked for: the move then ends as near to the point as it can.
        """
        if not all(math.isfinite(x + y) for x, y in (at, *via)):
            return self._stay
        if via:
            first = self._path(via[0], self._limit) or self.toward(via[0])
            whole = first.then(self.after(first).toward(at, via[1:]))
            return cut(self.board, self.mover, whole.points, self._limit)
        furthest = min(furthest, self._longest)
        hopeless = math.dist(self._start, at) > furthest or not self._constraints.can_end(at)
        if hopeless and (straight := self._overshoot(at)):
            return straight
        goal = self._nearest_end(at)
        route = goal and (self._path(goal, self._limit) or self._path(goal, furthest))
        if not route:
            return self._closest_approach(at)
        return route if route.cost <= self._limit else self._cut(route.points)

    def route_within(
        self, target: Base, reach: float, accept: Callable[[Base], bool] | None = None
    ) -> Route | None:
        """The shortest move that ends within reach of a base, height included; 0 is base contact."""
        direct, rings, trimmed = self._approach(target, reach, accept)
        route = None if direct else self._search([goal for goals in rings for goal in goals], self._limit)
        return direct or (route and trimmed(route))

    def tries_within(self, target: Base, reach: float, accept: Callable[[Base], bool]) -> Iterator[bool]:
        """Short spells of work, of which one is true if and only if there is a `route_within`."""
        direct, rings, _ = self._approach(target, reach, accept)
        yield direct is not None
        for goals in rings:
            yield False
            yield self._search(goals, self._limit) is not None

    def _approach(self, target: Base, reach: float, accept: Callable[[Base], bool] | None) -> _Approach:
        constraints = self._constraints

        def arrives(at: Point) -> bool:
            if not constraints.can_end(at):
                return False
            base = constraints.stood(at)
            return within(distance(base, target), reach) and (accept is None or accept(base))

        if arrives(self._start):
            return _Approach(self._stay)
        heights = [z for z, _ in constraints.ground.levels]
        radii = sorted({constraints.span_of(Near(target, reach), z) for z in heights} - {0.0}, reverse=True)
        if not radii or math.dist(self._start, target.at) - radii[0] > self._limit:
            return _Approach(None)
        if straight := self._straight(toward(target.at, self._start, radii[0]), arrives):
            return _Approach(straight)
        # Where the limit of the reach is no place to stop, somewhere nearer may be.
        contact = target.radius + constraints.radius
        radii += [radii[0] + (contact - radii[0]) * share for share in (0.33, 0.67, 1.0) if reach > TOLERANCE]
        facing = math.atan2(target.at[1] - self._start[1], target.at[0] - self._start[0])
        return _Approach(
            None,
            (self._goals(_circle(target.at, r, facing), math.tau * r, arrives) for r in radii),
            lambda route: self._trimmed(route, lambda at: toward(target.at, at, radii[0]), arrives),
        )

    def route_to_edge(self, edges: Iterable[Edge] = EDGES) -> Route | None:
        """The shortest move that ends with the base touching one of these table edges."""
        routes, can_end = [], self._constraints.can_end
        limit = self._limit
        lines = [self._edge_line(edge) for edge in edges]
        for a, b in sorted(lines, key=lambda line: math.dist(self._start, _foot(self._start, *line))):
            foot = _foot(self._start, a, b)
            if math.dist(self._start, foot) > limit:
                break
            route = self._straight(foot, can_end)
            if not route:
                length = math.dist(a, b)
                ends = (toward(foot, end, min(limit, math.dist(foot, end))) for end in (a, b))
                found = self._search(self._goals(_line(*ends), min(length, 2 * limit), can_end), limit)
                route = found and self._trimmed(found, lambda at, a=a, b=b: _foot(at, a, b), can_end)  # type: ignore[misc]
            if route:
                routes.append(route)
                limit = min(limit, route.cost)
        return min(routes, key=lambda route: route.cost, default=None)

    def area(self) -> BaseGeometry:
        """Where the centre can end."""
        return finished(self, self._rest_of_area()) if self._area is None else self._area

    def _rest_of_area(self) -> Work[BaseGeometry]:
        while not self.work_on_area():
            yield
        return self.area()

    def work_on_area(self) -> bool:
        """A small part of a frame's worth of `area`; true once that is ready."""
        if self._area is None:
            next(self._area_work, None)
        return self._area is not None

    @cached_property
    def _area_work(self) -> Iterator[None]:
        return self._working_out_area()

    def _working_out_area(self) -> Iterator[None]:
        self._area = yield from self._covered(FINE)

    def sketch(self) -> Work[BaseGeometry]:
        """`area` to about 0.2", in about half the time. It yields as it works."""
        if self._area is None and self._sketch is None:
            self._sketch = yield from self._covered(SKETCH)
        return self._sketch if self._sketch is not None else self.area()

    def _covered(self, detail: Detail) -> Work[BaseGeometry]:
        covered = yield from spread(self._search_to(self._limit), detail)
        yield
        return self._constraints.standable(covered & self._constraints.ground.standable)

    def spots(self, count: int) -> tuple[Route, ...]:
        """About that many moves with well-spread ends, staying put included. Half go the whole way."""
        if count not in self._spots:
            found = (self._spot(at) for at in self._pattern(count))
            self._spots[count] = tuple({route.end: route for route in found if route}.values())
        return self._spots[count]

    def _pattern(self, count: int) -> list[Point]:
        table, start = self.board.table, self._start
        radius = min(self.mover.allowance, max(table.width, table.height))
        for near in self.mover.stay_within:
            radius = min(radius, 2 * (near.reach + near.base.radius + self._constraints.radius))
        outer = count // 2
        inner = count - outer
        points = [around(start, 0.8 * radius * math.sqrt(i / inner), i * _GOLDEN_ANGLE) for i in range(inner)]
        return points + [around(start, radius, math.tau * i / outer) for i in range(outer)]

    def _spot(self, at: Point) -> Route | None:
        at = self._on_table(at)
        if self._constraints.can_end(at) and (route := self._path(at, self._limit)):
            return route
        route = self._cut((self._start, at))
        return route if route.cost else None

    def _path(self, to: Point, limit: float) -> Route | None:
        """The cheapest way to a point, whether or not the base can stop there."""
        length = math.dist(self._start, to)
        if length > limit:
            return None
        if not length:
            return self._stay
        if self._constraints.cost(self._start, to) <= length + 1e-9:
            return Route((self._start, to), length)
        return self._search([to], limit)

    def _straight(self, to: Point, arrives: Callable[[Point], bool]) -> Route | None:
        """The straight move there, if nothing stops or slows it."""
        length = math.dist(self._start, to)
        if length <= self._limit and arrives(to) and self._constraints.cost(self._start, to) <= length + 1e-9:
            return Route((self._start, to), length) if length else self._stay
        return None

    def _search(self, goals: list[Point], limit: float) -> Route | None:
        """Look near first: a search costs by the turns within its horizon."""
        if not goals:
            return None
        least = min(math.dist(self._start, goal) for goal in goals)
        horizon = _FIRST_HORIZON
        while True:
            whole_table = horizon > self._longest / 4
            if whole_table or horizon > least * 1.1:
                last = whole_table or horizon >= limit
                most = max(limit, self._limit)
                route = self._search_to(most if whole_table else min(horizon, most)).route(goals)
                if route or last:
                    return route if route and route.cost <= limit else None
            horizon *= 1.6

    def _search_to(self, horizon: float) -> Search:
        if horizon not in self._searches:
            self._searches[horizon] = Search(self._constraints, horizon)
        return self._searches[horizon]

    def _goals(self, curve: Curve, length: float, arrives: Callable[[Point], bool]) -> list[Point]:
        """Good end points along a curve, with the very ends of each good stretch."""

        def good(share: Point) -> bool:
            at = curve(share[0] / length)
            return math.dist(self._start, at) <= self._limit and arrives(at)

        if length < TOLERANCE:
            return [at for at in [curve(0)] if arrives(at)]
        count = min(_MOST_GOALS, 2 * math.ceil(length / _GOAL_SPACING / 2))
        shares = [(length * index / count, 0.0) for index in range(count + 1)]
        verdicts = [good(share) for share in shares]
        found = [share for share, verdict in zip(shares, verdicts, strict=True) if verdict]
        for index in range(count):
            if verdicts[index] != verdicts[index + 1]:
                inside, outside = (index, index + 1) if verdicts[index] else (index + 1, index)
                found.append(last_good(shares[inside], shares[outside], good))
        return [curve(share[0] / length) for share in found]

    def _trimmed(
        self, route: Route, nearest: Callable[[Point], Point], arrives: Callable[[Point], bool]
    ) -> Route:
        """Aim the last leg squarely at the goal, where that is legal and shorter."""
        *before, turn, end = route.points
        better = nearest(turn)
        if arrives(better):
            cost = route.cost - self._constraints.cost(turn, end) + self._constraints.cost(turn, better)
            if cost < route.cost:
                return Route((*before, turn, better), cost)
        return route

    def after(self, route: Route) -> "Reach":
        """The rest of the move, from the end of a first part."""
        left = max(0.0, self.mover.allowance - route.cost)
        return reach_of(self.board, self._constraints.continued(route.end, left))

    def _cut(self, points: Sequence[Point]) -> Route:
        return cut(self.board, self.mover, points, self.mover.allowance)

    def _overshoot(self, at: Point) -> Route | None:
        """The full move straight at a far point, if that way is open."""
        if math.dist(self._start, at) <= self._limit + 2 * self._constraints.radius:
            return None
        return self._straight(toward(self._start, at, self.mover.allowance), self._constraints.can_end)

    def _on_table(self, at: Point) -> Point:
        table, radius = self.board.table, self._constraints.radius
        return (min(max(at[0], radius), table.width - radius), min(max(at[1], radius), table.height - radius))

    def _nearest_end(self, at: Point) -> Point | None:
        constraints = self._constraints
        if constraints.can_end(at):
            return at
        guess = self._on_table(at)
        for other in constraints.others:
            contact, apart = other.radius + constraints.radius, math.dist(other.at, guess)
            if apart < contact:
                guess = toward(other.at, guess if apart > TOLERANCE else self._start, contact)
                break
        else:
            if not constraints.can_end(guess) and not constraints.ground.standable.is_empty:
                guess = nearest_in(constraints.ground.standable, guess)
        if constraints.can_end(guess):
            return guess
        guess = at if constraints.ends.is_empty else nearest_in(constraints.ends, at)
        return guess if constraints.can_end(guess) else None

    def _closest_approach(self, at: Point) -> Route:
        inside = self._well_inside
        return (not inside.is_empty and self.route_to(nearest_in(inside, at))) or self._cut(
            (self._start, self._on_table(at))
        )

    @cached_property
    def _well_inside(self) -> BaseGeometry:
        return self.area().buffer(-0.005)

    def _edge_line(self, edge: Edge) -> tuple[Point, Point]:
        """Where the centre is while the base touches an edge."""
        west, north = self._on_table((0, 0))
        east, south = self._on_table((math.inf, math.inf))
        return {
            "north": ((west, north), (east, north)),
            "east": ((east, north), (east, south)),
            "south": ((west, south), (east, south)),
            "west": ((west, north), (west, south)),
        }[edge]


def _circle(centre: Point, radius: float, start: float) -> Curve:
    return lambda share: around(centre, radius, start + share * math.tau)


def _line(a: Point, b: Point) -> Curve:
    return lambda share: along(a, b, share)


def _foot(at: Point, a: Point, b: Point) -> Point:
    """The nearest point of a line that runs east or south."""
    return (min(max(at[0], a[0]), b[0]), min(max(at[1], a[1]), b[1]))


@lru_cache(maxsize=128)
def reach_of(board: Board, mover: Mover) -> Reach:
    return Reach(board, mover)


def standing_area(board: Board, mover: Mover, zone: BaseGeometry) -> BaseGeometry:
    """Where the centre can be put down with the whole base in a zone."""
    constraints = constraints_of(board, mover)
    inside = zone - grown(zone.boundary, mover.base.radius)
    return constraints.standable(inside & constraints.ground.standable)
