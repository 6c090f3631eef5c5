"""Seeded random tables, judged by shapely."""

import math
import random
from heapq import heappop, heappush
from itertools import compress

import numpy as np
import pytest
import shapely

from game.table.bases import Base, distance
from game.table.lengths import around
from game.table.movement.constraints import constraints_of
from game.table.movement.ground import ground_of
from game.table.movement.legs import CLEAR
from game.table.movement.rays import barriers_of
from game.table.movement.slow import slow_ground
from game.table.movement.walking import Grid
from game.table.moves import Footing, Mover, Near, route_cost, why_not_route
from game.table.reach import reach_of
from game.table.sight.lines import sees, trace
from game.table.sight.shadows import seen_area
from game.table.sight.threat import Threat, can_hit, threat_area
from game.table.snapping import ghost_at
from tests.table import tables
from tests.table.tables import BOLD, FLAT, LADDERS, Oracle, R, any_point, near, random_board, random_mover

SEEDS = pytest.mark.parametrize("seed", range(8))
FOOTINGS = pytest.mark.parametrize("footing", [FLAT, LADDERS, BOLD], ids=["flat", "ladders", "bold"])
SIGHTINGS = pytest.mark.parametrize(
    ("footing", "sighting"), [(FLAT, tables.FLAT_SIGHT), (BOLD, tables.NINE_RAYS)], ids=["flat", "heights"]
)
ALL_KINDS = ("wall", "wall", "wall", "cover", "difficult", "impassable", "platform", "trench", "ladder")


def position(seed, footing=FLAT):
    rng, board = random.Random(seed), random_board(seed, count=12, kinds=ALL_KINDS)
    return rng, board, random_mover(rng, board, footing)


@SEEDS
def test_the_referee_judges_the_swept_base_as_shapely_does(seed):
    rng, board, mover = position(seed)
    oracle, verdicts = Oracle(board, mover), set()
    for _ in range(150):
        points = [mover.base.at]
        for _ in range(rng.randint(1, 3)):
            points.append(near(rng, points[-1], 4))
        room, cost = oracle.clearance(points), oracle.cost(points)
        if -0.0011 < room < -0.0008 or abs(cost - 6) < 0.002:
            continue
        legal = why_not_route(board, mover, points) is None
        assert legal == (room > -0.001 and cost < 6), points
        assert route_cost(board, mover, points) == pytest.approx(cost, abs=0.001)
        verdicts.add(legal)
    assert verdicts == {True, False}


@SEEDS
def test_every_ghost_is_clear_of_everything_and_within_the_allowance(seed):
    rng, board, mover = position(seed)
    oracle = Oracle(board, mover)
    for _ in range(60):
        route = ghost_at(board, mover, near(rng, mover.base.at, 14)).route
        assert oracle.clearance(route.points) > -0.00101
        assert oracle.cost(route.points) == pytest.approx(route.cost, abs=0.001)
        assert route.cost <= 6.001


@SEEDS
@FOOTINGS
def test_the_referee_accepts_every_route_that_is_offered(seed, footing):
    rng, board, plain = position(seed, footing)
    wary = tuple(Near(base, 1) for base in plain.blockers[:3])
    for mover in (plain, Mover(plain.base, 6, footing, plain.blockers[:3], plain.blockers[3:], wary)):
        reach, start = reach_of(board, mover), mover.base.at
        routes = [*reach.spots(16), reach.route_to_edge()]
        routes += [reach.route_within(other, span) for other in plain.blockers for span in (0, 1)]
        for _ in range(20):
            via = [near(rng, start, 4) for _ in range(rng.choice([0, 0, 1, 2]))]
            routes.append(ghost_at(board, mover, near(rng, start, 12), via=via).route)
        for route in filter(None, routes):
            assert why_not_route(board, mover, route.points) is None, route
            assert route_cost(board, mover, route.points) == pytest.approx(route.cost, abs=0.001)


def shortest_by_shapely(board, mover, goals):
    """Dijkstra over every corner of the grown obstacles."""
    bases = [shapely.Point(other.at).buffer(other.radius + R, quad_segs=8) for other in mover.blockers]
    side, start = board.table.width, mover.base.at
    free = shapely.box(R, R, side - R, side - R) - shapely.union_all(
        [tables.solids(board).buffer(R, 6), *bases]
    )
    points = [
        start,
        *(p for p in map(tuple, shapely.get_coordinates(free)) if math.dist(p, start) < 6),
        *goals,
    ]
    free = free.buffer(0.001)
    shapely.prepare(free)
    costs, queue = {}, [(0.0, start)]
    while queue:
        cost, at = heappop(queue)
        if at not in costs and cost < 6.2:
            costs[at] = cost
            rest = [p for p in points if p not in costs and cost + math.dist(at, p) < 6.2]
            clear = shapely.covers(free, shapely.linestrings([[at, p] for p in rest])) if rest else []
            for point in (p for p, is_clear in zip(rest, clear, strict=True) if is_clear):
                heappush(queue, (cost + math.dist(at, point), point))
    return [costs.get(goal, math.inf) for goal in goals]


@SEEDS
def test_routes_are_as_short_as_an_independent_search_finds(seed):
    rng, board = random.Random(seed), random_board(seed, 16, 7, ("wall",))
    mover = random_mover(rng, board)
    oracle = Oracle(board, mover)
    goals = [at for _ in range(120) if oracle.clearance([at := near(rng, mover.base.at, 6)]) > 0.01]
    for goal, best in zip(goals, shortest_by_shapely(board, mover, goals), strict=True):
        route = reach_of(board, mover).route_to(goal)
        if route or best < 5.9:
            assert route and best - 0.02 <= route.cost <= best + 0.05, goal


@SEEDS
@FOOTINGS
def test_the_reach_overlay_agrees_with_the_path_query(seed, footing):
    rng, board, mover = position(seed, footing)
    reach = reach_of(board, mover)
    area = reach.area()
    for _ in range(250):
        at = near(rng, mover.base.at, 6.5)
        if area.boundary.distance(shapely.Point(at)) > 0.1:
            assert area.contains(shapely.Point(at)) == (reach.route_to(at) is not None), at


@SEEDS
def test_flat_sight_is_nine_lines_that_shapely_agrees_with(seed):
    rng, board, _ = position(seed)
    tall = tables.area_of(board, lambda piece: piece.kind in ("wall", "platform"))
    cores = (tall.buffer(-0.002), tall.buffer(0.002))
    for _ in range(100):
        a, b = tables.free_base(rng, board).at, tables.free_base(rng, board).at
        dx, dy = ((a[1] - b[1]) * R / math.dist(a, b), (b[0] - a[0]) * R / math.dist(a, b))
        ends = [[(x + side * dx, y + side * dy) for side in (-1, 0, 1)] for x, y in (a, b)]
        lines = shapely.linestrings([[start, end] for start in ends[0] for end in ends[1]])
        maybe, surely = (not shapely.intersects(core, lines).all() for core in cores)
        assert surely <= sees(board, tables.FLAT_SIGHT, Base(a, R), Base(b, R)) <= maybe


@SEEDS
def test_a_line_with_heights_is_blocked_where_shapely_puts_it_inside_a_solid(seed):
    rng, board = random.Random(seed), random_board(seed, kinds=("wall", "cover"))
    for _ in range(150):
        (a, z0), (b, z1) = ((any_point(rng, board), rng.uniform(0.1, 5)) for _ in range(2))
        line, depths = shapely.LineString([a, b]), [-1.0]
        for piece in board.table.pieces:
            for at in shapely.get_coordinates(line & shapely.Polygon(piece.outline)):
                depths.append(piece.height - z0 - (z1 - z0) * math.dist(a, at) / line.length)
        if abs(max(depths)) > 0.02:
            assert (trace(board, (*a, z0), (*b, z1)).hit is not None) == (max(depths) > 0)


def disagreements(rng, board, footing, area, verdict, count):
    """Bases well inside the area that the rule misses, and bases well clear of it that the rule hits."""
    wrong = []
    for _ in range(count):
        base = tables.free_base(rng, board, footing)
        centre = shapely.Point(base.at)
        inside, clear = area.contains(centre.buffer(0.3)), not area.dwithin(centre, R + 0.3)
        if (inside or clear) and verdict(base) != inside:
            wrong.append(base)
    return wrong


@SEEDS
@SIGHTINGS
def test_the_sight_overlay_agrees_with_sight(seed, footing, sighting):
    rng, board, mover = position(seed, footing)
    area = seen_area(board, sighting, mover.base)
    assert not disagreements(rng, board, footing, area, lambda b: sees(board, sighting, mover.base, b), 80)


@pytest.mark.parametrize("seed", range(4))
@SIGHTINGS
@pytest.mark.parametrize("reach", [0, 8])
def test_the_threat_overlay_agrees_with_the_rule(seed, footing, sighting, reach):
    rng, board, mover = position(seed, footing)
    threat = Threat(Mover(mover.base, 6, footing), reach, sighting if reach else None)
    area = threat_area(board, threat)
    assert not disagreements(rng, board, footing, area, lambda base: can_hit(board, threat, base), 30)


@SEEDS
@FOOTINGS
def test_a_route_into_reach_is_found_whenever_some_move_ends_there(seed, footing):
    rng, board, mover = position(seed, footing)
    reach = reach_of(board, mover)
    ends = [(route.cost, ghost_at(board, mover, route.end, pull=0).base) for route in reach.spots(60)]
    for target in (tables.free_base(rng, board, footing) for _ in range(8)):
        for span in (1, 5):
            costs = [cost for cost, base in ends if distance(base, target) < span - 0.1]
            route = reach.route_within(target, span)
            assert not costs or (route and route.cost <= min(costs) + 0.1), (target, span)


@SEEDS
@FOOTINGS
def test_a_ray_that_is_sure_stops_where_the_referee_stops_it(seed, footing):
    rng, board, mover = position(seed, footing)
    constraints, start = constraints_of(board, mover), mover.base.at
    ends = [around(start, 8, rng.uniform(0, math.tau)) for _ in range(200)]
    lines = np.array([(start, end) for end in ends])
    clear, sure = barriers_of(constraints).stops(lines, np.full(len(ends), mover.base.z))
    paid = slow_ground(board, footing.slow).afforded(*lines.reshape(-1, 4).T)
    for end, stop, share in compress(zip(ends, clear, paid, strict=True), sure):
        leg = constraints.walk(start, end)
        assert 8 * stop == pytest.approx(8 * min(leg.stop, 1), abs=0.03), end
        assert 8 * min(stop, share) == pytest.approx(8 * min(leg.stop, leg.afforded(8)), abs=0.1), end
    assert sure.all() or footing.platforms


@pytest.mark.parametrize("footing", [tables.LADDERS, tables.BOLD, Footing(platforms=True, drop=3)])
def test_the_walking_grid_prices_steps_by_faces_as_the_referee_does(footing):
    board = tables.random_board(1, 12, 8, ("wall", "platform", "cover"))
    ground = ground_of(board, tables.R / 2, footing)
    grid, goal = Grid(ground), 300
    costs, stopped = grid.costs_to({goal: 0.0}), 0
    for point, (others, steps) in enumerate(zip(grid._neighbours, grid._steps_from, strict=True)):
        for other, step in zip(others, steps, strict=True):
            assert costs[other] <= costs[point] + step
            leg = ground.walk(grid.points[other], grid.points[point])
            if step > 30 * leg.length and step < math.inf:
                stopped += 1
                assert leg.stop != CLEAR or leg.cost == step
    assert costs[goal] == 0 and max(costs) < math.inf and (stopped or footing.climbs)
