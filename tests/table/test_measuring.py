"""Labels, the tape and the ghost."""

import math
import random

import pytest
import shapely

from game.engine.orders import Snap
from game.table.bases import Base, gap, touching
from game.table.lengths import around, inches, radius_of, within
from game.table.moves import Mover, why_not_route
from game.table.sight.tape import end_at, tape
from game.table.sight.threat import Threat, threat_area
from game.table.snapping import FULL_MOVE, ghost_at, spot_at
from tests.table.tables import FLAT_SIGHT, NINE_RAYS, R, board_with, box

OPEN = board_with()
MOVER = Mover(Base((10, 10), R), 6)


def test_label_and_verdict_agree_at_a_limit_and_just_either_side():
    for limit in (hundredths / 100 for hundredths in range(0, 3700, 5)):
        for off in (-0.01, -0.001, -1e-9, 0, 1e-9, 0.0009, 0.001, 0.0011, 0.004, 0.01):
            assert (float(inches(limit + off)[:-1]) <= limit) == within(limit + off, limit)


def test_touching_bases_of_any_two_sizes_read_nothing():
    rng = random.Random(1)
    for _ in range(500):
        a = Base((rng.uniform(0, 48), rng.uniform(0, 48)), radius_of(rng.uniform(10, 160)))
        radius = radius_of(rng.uniform(10, 160))
        b = Base(around(a.at, a.radius + radius, rng.uniform(0, math.tau)), radius)
        assert touching(a, b)
        assert inches(gap(a, b)) == tape(a, b).label == '0.00"'


def test_the_tape_runs_edge_to_edge_between_any_two_things():
    wall, rock = board_with(box("wall", 20, 0, 21, 20), box("wall", 24, 24, 26, 26)).table.pieces
    base = Base((10, 10), 0.5)
    for a, b, points in [
        (base, Base((15, 10), 1), ((10.5, 10), (14, 10))),
        (base, Base((10, 14)), ((10, 10.5), (10, 14))),
        (base, wall, ((10.5, 10), (20, 10))),
        (wall, base, ((20, 10), (10.5, 10))),
        (wall, rock, ((21, 20), (24, 24))),
    ]:
        measured = tape(a, b)
        assert measured.points == tuple(pytest.approx(point) for point in points)
        assert measured.length == pytest.approx(math.dist(*points))
    assert tape(base, base).length == tape(wall, Base((20.5, 3))).length == 0


def test_the_tape_bends_and_counts_height():
    assert tape(Base((10, 10), 0.5), Base((13, 14), 0.5), [(13, 10)]).length == pytest.approx(6)
    assert tape(Base((10, 10), 0.5), Base((15, 10), 0.5, 3)).label == '5.00"'


def test_the_tape_hooks_on_what_is_under_the_cursor():
    board, base = board_with(box("platform", 8, 8, 20, 20), box("cover", 15, 9, 16, 12)), Base((10, 10), R, 3)
    assert end_at(board, NINE_RAYS, (10.3, 10), [base]) == base
    assert end_at(board, NINE_RAYS, (15.5, 10), [base]) == board.table.pieces[1]
    assert end_at(board, NINE_RAYS, (10.3, 10), [base], snap=False) == Base((10.3, 10), 0, 3)
    assert end_at(board, FLAT_SIGHT, (2, 2), [base]) == Base((2, 2))


def test_every_overshoot_in_the_open_ends_at_the_full_allowance():
    rng, mover = random.Random(2), Mover(Base((18, 18), R), 6)
    for _ in range(300):
        ghost = ghost_at(
            OPEN, mover, around((18, 18), rng.choice([6.01, 7, 17.9, 100]), rng.uniform(0, math.tau))
        )
        assert (inches(ghost.route.cost), ghost.snapped) == ('6.00"', FULL_MOVE)
        assert ghost.route.cost == pytest.approx(6)
        assert ghost.short
        assert why_not_route(OPEN, mover, ghost.route.points) is None


def test_a_cursor_in_a_wall_leaves_the_ghost_against_it_and_says_why():
    ghost = ghost_at(board_with(box("wall", 13, 0, 20, 36)), MOVER, (13.5, 10))
    assert ghost.base.at == pytest.approx((13 - R, 10), abs=0.01)
    assert ghost.short == "The base would be in the wall."


def test_nearly_the_full_move_snaps_to_it_unless_snapping_is_off():
    assert ghost_at(OPEN, MOVER, (15.9, 10)).base.at == pytest.approx((16, 10))
    assert ghost_at(OPEN, MOVER, (15.9, 10), pull=0).base.at == (15.9, 10)
    assert ghost_at(OPEN, MOVER, (15, 10)).base.at == (15, 10)


@pytest.mark.parametrize("cursor", [(14, 10), (14.3, 10.2), (12.6, 10), (14, 11.4), (14, 11)])
def test_the_ghost_snaps_to_base_contact(cursor):
    foe = Base((14, 10), R)
    ghost = ghost_at(OPEN, Mover(MOVER.base, 6, blockers=(foe,)), cursor, [Snap(foe, 0, "contact")])
    assert touching(ghost.base, foe)
    assert ghost.snapped == "contact"


def test_the_ghost_snaps_to_just_inside_a_reach_that_it_can_get_to():
    relic = Snap(Base((15, 10)), 1, "relic")
    for cursor in [(13.2, 10), (13.5, 10.1)]:
        ghost = ghost_at(OPEN, MOVER, cursor, [relic])
        assert (ghost.snapped, gap(ghost.base, relic.to)) == ("relic", pytest.approx(1))
    assert ghost_at(OPEN, MOVER, (15, 10), [relic]).base.at == (15, 10)
    assert ghost_at(OPEN, Mover(MOVER.base, 3), (13.3, 10), [relic]).snapped == FULL_MOVE


def test_the_ghost_snaps_to_just_inside_a_piece_or_its_reach():
    board = board_with(box("building", 13, 8, 18, 14))
    ruin = board.table.pieces[0]
    assert board.pieces_at(ghost_at(board, MOVER, (12.9, 10), [Snap(ruin)]).base.at) == (ruin,)
    assert inches(board.gap_to(ghost_at(board, MOVER, (11.2, 10), [Snap(ruin, 1)]).base, ruin)) == '1.00"'


def test_waypoints_are_kept_and_paid_for():
    route = ghost_at(OPEN, MOVER, (12, 30), via=[(12, 10)]).route
    assert route.points == ((10, 10), (12, 10), pytest.approx((12, 14)))
    assert route.cost == pytest.approx(6)


def test_a_spot_slides_along_the_legal_ground():
    assert spot_at(shapely.LineString([(8, 0.5), (28, 0.5)]), (12, 9)) == (12, 0.5)
    assert spot_at(shapely.box(0, 0, 36, 6), (12, 3)) == (12, 3)
    assert spot_at(shapely.Polygon(), (12, 3)) is None


def test_a_short_reach_that_needs_sight_stops_at_a_thin_wall():
    board = board_with(box("wall", 0, 10, 36, 10.25))
    mover = Mover(Base((12, 12), 0.5), 6)
    seeing, blind = (threat_area(board, Threat(mover, 1, sighting)) for sighting in (FLAT_SIGHT, None))
    behind, in_front = shapely.Point(12, 9.6), shapely.Point(12, 19.4)
    assert blind.contains(behind) and not seeing.contains(behind) and seeing.contains(in_front)
