"""Moves on a flat table, against lengths worked out by hand."""

import math

import pytest
import shapely
from msgspec.structs import replace

from game.table.bases import Base, gap
from game.table.lengths import MM_PER_INCH
from game.table.moves import Footing, Mover, Near, cut, why_not_route, why_not_stand
from game.table.reach import reach_of, standing_area
from tests.table.tables import FLAT, R, board_with, box
from tests.table.walking import walking_distance

OPEN = board_with()


def cost(board, start, end, radius=R, **limits):
    mover = Mover(Base(start, radius), 40, **limits)
    route = reach_of(board, mover).route_to(end)
    assert route is None or why_not_route(board, mover, route.points) is None
    return route and route.cost


def tangent_and_arc(along, aside, radius):
    """From a point to the top of a circle whose centre is `along` ahead and `aside` up."""
    apart = math.hypot(along, aside)
    return math.sqrt(apart**2 - radius**2) + radius * (math.atan2(aside, along) + math.asin(radius / apart))


@pytest.mark.parametrize("radius", [0.5, R, 0.8, 2])
def test_round_a_corner(radius):
    board = board_with(box("wall", 0, 0, 10, 10))
    by_hand = 2 * tangent_and_arc(8 / math.sqrt(2), 2 / math.sqrt(2), radius)
    assert by_hand <= cost(board, (5, 13), (13, 5), radius) <= by_hand + 0.05


@pytest.mark.parametrize("thickness", [0.01, 0.25, 2])
def test_round_a_wall(thickness):
    board = board_with(box("wall", 10, 0, 10 + thickness, 10))
    by_hand = 2 * tangent_and_arc(2, 4, R) + thickness
    assert by_hand <= cost(board, (8, 6), (12 + thickness, 6)) <= by_hand + 0.05


@pytest.mark.parametrize("apart", [2 * R, 2, 5])
def test_round_another_base(apart):
    by_hand = 2 * tangent_and_arc(apart, 0, 2 * R)
    found = cost(OPEN, (18 - apart, 18), (18 + apart, 18), blockers=(Base((18, 18), R),))
    assert by_hand <= found <= by_hand + 0.05


@pytest.mark.parametrize("degrees", range(3, 90, 9))
def test_from_against_a_corner_and_back_to_it(degrees):
    board, angle = board_with(box("wall", 0, 0, 10, 10)), math.radians(degrees)
    against, along_the_wall = (10 + R * math.cos(angle), 10 + R * math.sin(angle)), (10 + R, 7)
    by_hand = R * angle + 3
    assert by_hand - 1e-3 <= cost(board, against, along_the_wall) <= by_hand + 0.02
    assert by_hand - 1e-3 <= cost(board, along_the_wall, against) <= by_hand + 0.02


@pytest.mark.parametrize("angle", [0, 17, 45, 71])
@pytest.mark.parametrize(("millimetres", "passes"), [(33, True), (32.2, True), (31.8, False), (31, False)])
@pytest.mark.parametrize("offset", [0, 3])
def test_32_mm_passes_a_33_mm_gap_and_not_a_31_mm_one(millimetres, passes, angle, offset):
    def turned(shape):
        return shapely.affinity.rotate(shape, angle, (18, 18))

    half = millimetres / MM_PER_INCH / 2
    sides = (shapely.box(-20, 18, 18 - half, 18.25), shapely.box(18 + half, 18, 56, 18.25))
    board = board_with(*(("wall", turned(side), None) for side in sides))
    start, end = turned(shapely.LineString([(18 - offset, 16), (18 - offset, 20)])).coords
    assert (cost(board, start, end) is not None) == passes


@pytest.mark.parametrize("angle", [0, 10, 33, 50])
@pytest.mark.parametrize(("millimetres", "passes"), [(33, True), (31, False)])
def test_the_same_gap_between_two_bases(millimetres, passes, angle):
    def at(x, y):
        return shapely.affinity.rotate(shapely.Point(18 + x, 18 + y), angle, (18, 18)).coords[0]

    half = millimetres / MM_PER_INCH / 2 + R
    row = tuple(Base(at(side * (half + 2 * R * i), 0), R) for side in (-1, 1) for i in range(5))
    assert (cost(OPEN, at(2, -2), at(2, 2), blockers=row) < 9) == passes


def test_a_base_against_a_wall_slides_along_it_and_leaves_it():
    board = board_with(box("wall", 10, 0, 11, 30))
    assert cost(board, (10 - R, 5), (10 - R, 9)) == pytest.approx(4)
    assert cost(board, (10 - R, 5), (5 - R, 5)) == pytest.approx(5)


def test_the_hollow_of_a_concave_wall_is_open_ground():
    board = board_with(("wall", shapely.box(10, 10, 16, 16) - shapely.box(11, 11, 15, 16), None))
    assert cost(board, (13, 18), (13, 12)) == pytest.approx(6)


def test_difficult_ground_costs_double_under_the_centre_and_is_skirted_when_that_is_shorter():
    assert cost(board_with(box("difficult", 12, 0, 20, 36)), (10, 5), (14, 5)) == pytest.approx(6, abs=1e-4)
    by_hand = 2 * math.hypot(2, 1) + 4
    assert by_hand <= cost(board_with(box("difficult", 12, 4, 16, 20)), (10, 5), (18, 5)) <= by_hand + 0.05


def test_a_route_bends_to_cross_difficult_ground_more_squarely():
    by_hand = min(2 * math.hypot(3, 4 - s / 200) + 2 * math.hypot(2, s / 100) for s in range(800))
    assert (
        by_hand - 1e-4
        <= cost(board_with(box("difficult", 13, 0, 15, 36)), (10, 10), (18, 18))
        <= by_hand + 0.05
    )


def test_a_low_obstacle_is_crossed_but_not_stood_on():
    board = board_with(box("cover", 10, 0, 11, 36))
    assert cost(board, (8, 5), (13, 5)) == pytest.approx(5)
    assert cost(board, (8, 5), (13, 5), footing=Footing(hurdles=False)) is None
    assert why_not_stand(board, Mover(Base((8, 5), R), 6), (9.5, 5)) == "The base would be on the cover."


def test_height_not_kind_decides_what_is_low():
    assert cost(board_with(box("cover", 10, 0, 11, 36, 1.5)), (8, 5), (13, 5)) is None
    assert cost(board_with(box("wall", 10, 0, 11, 36, 1)), (8, 5), (13, 5)) == pytest.approx(5)
    assert cost(board_with(box("impassable", 10, 0, 11, 36)), (8, 5), (13, 5)) is None


def test_a_building_is_an_open_ruin_until_it_has_a_door():
    house, door = box("building", 10, 10, 16, 16), box("door", 12, 15.9, 14, 16.1)
    assert cost(board_with(house), (13, 8), (13, 13)) == pytest.approx(5)
    assert cost(board_with(house, door), (13, 18), (13, 13)) == pytest.approx(5)
    assert cost(board_with(house, door), (13, 8), (13, 13)) > 15
    stands = [
        why_not_stand(board_with(house, door), Mover(Base((1, 1), R), 0), (13, y - R)) for y in (9.875, 9.88)
    ]
    assert stands == [None, "The base would be in the wall of the building."]


def test_a_friend_is_crossed_but_not_ended_on():
    friend = (Base((12, 5), R),)
    assert cost(OPEN, (10, 5), (14, 5), passable=friend) == pytest.approx(4)
    assert cost(OPEN, (10, 5), (12.5, 5), passable=friend) is None


def test_a_move_keeps_its_distance_all_the_way():
    by_hand = 2 * tangent_and_arc(4, 0, 1 + 2 * R)
    assert (
        by_hand
        <= cost(OPEN, (14, 18), (22, 18), never_within=(Near(Base((18, 18), R), 1),))
        <= by_hand + 0.05
    )


def test_a_move_that_must_end_beyond_or_within_a_reach():
    ring, start = (Near(Base((18, 18), R), 1),), (18 + 2 * R, 18)
    at_limit, past = (19 + 2 * R, 18), (19.01 + 2 * R, 18)
    assert [cost(OPEN, start, at, end_beyond=ring) is not None for at in (at_limit, past)] == [False, True]
    assert [cost(OPEN, start, at, stay_within=ring) is not None for at in (at_limit, past)] == [True, False]


def test_no_part_of_the_base_enters_a_closed_strip():
    strip = ((-math.inf, -math.inf, 6, math.inf),)
    assert cost(OPEN, (10, 5), (6 + R, 5), keep_out=strip) == pytest.approx(4 - R)
    assert cost(OPEN, (10, 5), (5.99 + R, 5), keep_out=strip) is None


def test_the_shortest_way_into_contact_and_to_an_edge():
    foe = Base((14, 5), 0.8)
    reach = reach_of(OPEN, Mover(Base((10, 5), R), 6, blockers=(foe,)))
    assert reach.route_within(foe, 0).cost == pytest.approx(4 - 0.8 - R)
    assert gap(Base(reach.route_within(foe, 1).end, R), foe) == pytest.approx(1)
    assert reach.route_to_edge().end == pytest.approx((10, R))
    assert reach.route_to_edge(["south", "west"]) is None


def test_a_cut_route_backs_up_to_the_last_legal_spot():
    board = board_with(box("cover", 13, 0, 14, 36))
    assert cut(board, Mover(Base((10, 5), R), 6), [(10, 5), (20, 5)], 3.5).end == pytest.approx(
        (13 - R, 5), abs=0.002
    )


def test_a_base_is_put_down_wholly_in_its_zone():
    area = standing_area(OPEN, Mover(Base((0, 0), R), 0), shapely.box(0, 0, 36, 6))
    assert area.bounds == pytest.approx((R, R, 36 - R, 6 - R), abs=0.01)


@pytest.mark.parametrize(
    ("points", "why"),
    [
        ([], "must start"),
        ([(1, 1), (10, 5)], "must start"),
        ([(10, 5), (math.nan, 5)], "not on the table"),
        ([(10, 5), (1e300, 5), (11, 5)], "off the table"),
        ([(10, 5), (10, 0.2)], "off the table"),
        ([(10, 5), (10, 11.002)], 'takes 6.01"'),
        ([(10, 5)] * 2000, "at most"),
    ],
)
def test_a_bad_route_is_refused_with_its_reason(points, why):
    assert why in why_not_route(OPEN, Mover(Base((10, 5), R), 6), points)


def test_spots_are_spread_over_the_reach():
    mover = Mover(Base((18, 18), R), 6)
    spots = reach_of(OPEN, mover).spots(24)
    assert spots[0].cost == 0
    assert shapely.MultiPoint([route.end for route in spots]).buffer(2.5).covers(reach_of(OPEN, mover).area())
    assert [route.cost for route in reach_of(OPEN, replace(mover, allowance=0)).spots(24)] == [0]


def test_walking_distance_goes_round_walls_and_through_doors():
    board = board_with(
        box("building", 10, 10, 16, 16), box("door", 12, 15.9, 14, 16.1), box("difficult", 20, 0, 24, 36)
    )
    to_house = walking_distance(board, FLAT, (13, 13))
    for at in [(13, 8), (13, 22), (3, 3), (30, 20), (11, 11)]:
        assert to_house(at) == pytest.approx(cost(board, at, (13, 13)), rel=0.1, abs=0.3)
