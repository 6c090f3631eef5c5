"""Platforms, trenches and ladders, for moves and for sight."""

import math

import pytest
import shapely
from msgspec.structs import replace

from game.table.bases import Base, distance
from game.table.moves import (
    CrossingKind,
    Footing,
    Mover,
    crossings,
    stood,
    why_not_route,
    why_not_stand,
)
from game.table.reach import reach_of
from game.table.sight.lines import pieces_hiding, sees, sight_lines, trace
from game.table.sight.shadows import seen_area
from game.table.sight.threat import Threat, can_hit, threat_area, threat_slices
from tests.table.tables import BOLD, FLAT, FLAT_SIGHT, LADDERS, NINE_RAYS, R, board_with, box
from tests.table.walking import walking_distance

ROOF = box("platform", 12, 10, 18, 20)
LADDER = box("ladder", 11.7, 14.5, 12.3, 15.5)


def move(board, footing, start, end, allowance=20):
    """Its cost, and what happens on the way."""
    mover = Mover(Base(start, 0.5), allowance, footing)
    mover = replace(mover, base=stood(board, mover, start))
    route = reach_of(board, mover).route_to(end)
    if route is None:
        return None
    assert why_not_route(board, mover, route.points) is None
    return round(route.cost, 2), [(each.kind, each.height) for each in crossings(board, mover, route.points)]


def test_every_point_has_one_surface():
    board = board_with(ROOF, box("platform", 14, 12, 16, 14, 5), box("trench", 0, 18, 36, 22))
    assert [board.surface(at) for at in [(1, 1), (13, 11), (15, 13), (1, 20), (13, 19)]] == [0, 3, 5, -1, 3]


def test_distance_counts_height():
    assert distance(Base((0, 0), 0.5), Base((5, 0), 0.5, 3)) == pytest.approx(5)


def test_a_platform_is_a_wall_on_a_flat_table_and_needs_a_ladder_or_a_climb_on_others():
    assert move(board_with(ROOF, LADDER), FLAT, (10, 15), (13, 15)) is None
    assert move(board_with(ROOF), LADDERS, (10, 15), (13, 15)) is None
    assert move(board_with(ROOF, LADDER), LADDERS, (10, 15), (13, 15)) == (6, [(CrossingKind.LADDER, 3)])
    assert move(board_with(ROOF, LADDER), LADDERS, (13, 15), (10, 15)) == (6, [(CrossingKind.LADDER, -3)])
    assert move(board_with(ROOF), BOLD, (10, 15), (13, 15)) == (6, [(CrossingKind.CLIMB, 3)])
    assert move(board_with(ROOF), BOLD, (10, 15), (13, 15), allowance=5.9) is None


@pytest.mark.parametrize("start", [(11.5, 11), (15, 22), (20, 15), (4, 4)])
def test_a_route_finds_the_ladder(start):
    assert move(board_with(ROOF, LADDER), LADDERS, start, (17, 11), 40)[1] == [(CrossingKind.LADDER, 3)]


def test_a_route_leaves_a_deep_trench_by_its_ladder():
    board = board_with(box("trench", 0, 18, 36, 21, 3), box("ladder", 14, 17.7, 15, 18.3))
    careful = Footing(slow=(), platforms=True, trenches=True, ladders=True)
    assert move(board, careful, (10, 20), (10, 16))[1] == [(CrossingKind.LADDER, 3)]


def test_a_waypoint_on_top_of_a_wall_never_gives_a_route_that_the_referee_refuses():
    board, mover = board_with(box("wall", 12, 0, 12.5, 36, 2)), Mover(Base((10, 15), 0.5), 8, BOLD)
    assert "on top of a wall" in why_not_route(board, mover, [(10, 15), (12.2, 15), (14, 15)])
    assert why_not_route(board, mover, reach_of(board, mover).toward((14, 15), [(12.2, 15)]).points) is None


def test_walking_distance_goes_by_the_ladder():
    board = board_with(ROOF, LADDER)
    to_roof = walking_distance(board, LADDERS, (17, 11))
    for at in [(10, 15), (20, 11), (13, 19)]:
        assert to_roof(at) == pytest.approx(move(board, LADDERS, at, (17, 11), 40)[0], rel=0.15)


def test_steps_and_shallow_trenches_are_free():
    assert move(board_with(box("platform", 12, 0, 18, 36, 1)), LADDERS, (10, 15), (13, 15)) == (3, [])
    assert move(board_with(box("trench", 12, 0, 14, 36, 2.9)), BOLD, (10, 15), (13, 15)) == (3, [])
    assert move(board_with(box("trench", 12, 0, 14, 36)), FLAT, (10, 15), (13, 15)) == (4, [])
    assert move(board_with(box("trench", 12, 0, 14, 36)), LADDERS, (10, 15), (13, 15)) is None


def test_jumping_down_is_free_and_a_tall_wall_is_a_climb_then_a_jump():
    assert move(board_with(ROOF), BOLD, (13, 15), (10, 15)) == (3, [(CrossingKind.DROP, -3)])
    wall = board_with(box("wall", 12, 0, 12.25, 36, 2))
    assert move(wall, BOLD, (10, 15), (14, 15)) == (6, [(CrossingKind.CLIMB, 2), (CrossingKind.DROP, -2)])


def test_a_narrow_gap_is_jumped_and_a_wide_one_is_not():
    assert move(board_with(ROOF, box("platform", 20, 10, 24, 20)), BOLD, (17, 15), (21, 15)) == (
        4,
        [(CrossingKind.LEAP, 0)],
    )
    wide = board_with(ROOF, box("platform", 22, 10, 26, 20))
    assert move(wide, BOLD, (17, 15), (23, 15)) == (9, [(CrossingKind.DROP, -3), (CrossingKind.CLIMB, 3)])


def test_entering_dangerous_ground_is_reported_once_and_can_be_avoided():
    board = board_with(box("dangerous", 12, 13, 14, 17), box("dangerous", 14, 13, 15, 17))
    assert move(board, BOLD, (10, 15), (17, 15)) == (7, [(CrossingKind.DANGER, 0)])
    length, feats = move(board, replace(BOLD, avoided=(board.table.pieces[0].kind,)), (10, 15), (17, 15))
    assert (length, feats) == (pytest.approx(3 + 2 * math.hypot(2, 2), abs=0.06), [])


def test_a_base_may_overhang_a_drop_but_not_stand_in_a_face():
    board, mover = board_with(ROOF, box("trench", 0, 25, 36, 28)), Mover(Base((1, 1), 0.5), 0, BOLD)
    stands = [
        why_not_stand(board, mover, at) is None for at in [(12.1, 15), (11.9, 15), (5, 24.9), (5, 25.1)]
    ]
    assert stands == [True, False, True, False]


def test_a_wall_stands_on_the_surface_under_it():
    board = board_with(ROOF, box("cover", 13, 11, 13.25, 19))
    assert board.top(board.table.pieces[1]) == 4


@pytest.mark.parametrize(("height", "seen"), [(1, True), (2, False)])
@pytest.mark.parametrize("y", [20, 22])
def test_a_low_wall_hides_part_of_a_model_and_a_tall_one_all(height, seen, y):
    board = board_with(box("wall", 8, 19, 12, 19.4, height))
    pair = Base((10, 10), 0.5), Base((10, y), 0.5)
    assert sees(board, NINE_RAYS, *pair) == sees(board, FLAT_SIGHT, *pair) == seen
    assert pieces_hiding(board, NINE_RAYS, *pair) == board.table.pieces


def test_a_trench_hides_from_outside_and_not_from_along_it():
    board, target = board_with(box("trench", 0, 19, 36, 21)), Base((10, 20), 0.5, -1)
    assert sees(board, NINE_RAYS, Base((10, 10), 0.5), target)
    assert pieces_hiding(board, NINE_RAYS, Base((10, 10), 0.5), target) == board.table.pieces
    assert pieces_hiding(board, NINE_RAYS, Base((20, 20), 0.5, -1), target) == ()


def test_a_deep_trench_hides_wholly():
    board, viewer = board_with(box("trench", 0, 19, 36, 21, 3)), Base((10, 10), 0.5)
    assert not sees(board, NINE_RAYS, viewer, Base((10, 20), 0.5, -3))
    area = seen_area(board, NINE_RAYS, viewer)
    assert [area.contains(shapely.Point(10, y)) for y in (18, 20, 22)] == [True, False, True]


def test_a_roof_sees_over_a_wall_but_not_just_behind_it():
    board, viewer = board_with(ROOF, box("wall", 22, 0, 22.25, 36)), Base((17, 15), 0.5, 3)
    area = seen_area(board, NINE_RAYS, viewer)
    for x, seen in [(21, True), (29, False), (30, True)]:  # 5.25 * 3 / 1.25 from the eye is x = 29.6
        assert (
            sees(board, NINE_RAYS, viewer, Base((x, 15), 0.5)) == area.contains(shapely.Point(x, 15)) == seen
        )


def test_impassable_ground_hides_only_up_to_its_height():
    pair = Base((10, 15), R), Base((20, 15), R)
    seen = [sees(board_with(box("impassable", 12, 0, 14, 36, height)), NINE_RAYS, *pair) for height in (0, 2)]
    assert seen == [True, False]


def test_a_line_names_the_first_thing_that_it_hits():
    board, screen = board_with(box("wall", 16, 0, 17, 36), box("wall", 14, 0, 15, 36)), Base((12, 15), 0.5)
    line = trace(board, (10, 15, 1), (20, 15, 1))
    assert (line.blocker.id, line.hit) == (2, pytest.approx((14, 15), abs=0.001))
    assert sight_lines(board, NINE_RAYS, Base((10, 15), R), Base((20, 15), R), [screen])[0].blocker == screen
    assert not seen_area(board, NINE_RAYS, Base((10, 15), R), screens=(screen,)).contains(
        shapely.Point(13, 15)
    )


def test_a_line_grazes_a_wall_but_does_not_slip_between_two_that_touch():
    north, south = box("wall", 14, 0, 15, 15), box("wall", 14, 15, 15, 36)
    assert trace(board_with(north), (10, 15, 1), (20, 15, 1)).hit is None
    assert trace(board_with(north, south), (10, 15, 1), (20, 15, 1)).hit is not None


def test_a_threat_is_no_plain_circle():
    board = board_with(box("wall", 14, 0, 14.25, 30))
    threat = Threat(Mover(Base((10, 15), R), 6), 8, FLAT_SIGHT)
    area = threat_area(board, threat)
    for at, hit in [((10, 29), True), ((10, 31), False), ((16, 15), False)]:
        assert can_hit(board, threat, Base(at, R)) == area.dwithin(shapely.Point(at), R) == hit
    assert len(list(threat_slices(board, threat))) > 5


def test_a_weapon_with_a_least_range_backs_off_to_shoot_if_it_can():
    board, target = board_with(), Base((12, 15), R)
    for allowance, hit in [(0, False), (1, False), (6, True)]:
        threat = Threat(Mover(Base((10, 15), R), allowance), 20, NINE_RAYS, least=4)
        assert (
            can_hit(board, threat, target)
            == threat_area(board, threat).contains(shapely.Point(12, 15))
            == hit
        )
