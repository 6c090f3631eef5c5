import random

import pytest
import shapely

from game.table.buildings import designated, why_not_building
from game.table.outlines import footprint, walls_of, well_inside
from game.table.terrain import Kind, Piece, Table

HOUSE = Piece(1, Kind.BUILDING, ((2, 2), (8, 2), (8, 8), (2, 8)), 3)
DOOR = Piece(2, Kind.DOOR, ((4, 1.5), (6, 1.5), (6, 2.5), (4, 2.5)), 0)
CORNER = Piece(3, Kind.WALL, ((12, 2), (18, 2), (18, 2.5), (12.5, 2.5), (12.5, 8), (12, 8)), 3)
BLOCK = Piece(4, Kind.WALL, ((2, 12), (8, 12), (8, 18), (2, 18)), 3)
TABLE = Table(24, 24, (HOUSE, DOOR, CORNER, BLOCK))


def test_a_building_struck_off_keeps_its_walls_and_its_doorway():
    table = designated(TABLE, frozenset({HOUSE.id}))
    assert not table.of_kind(Kind.BUILDING, Kind.DOOR)
    walls = shapely.union_all([footprint(piece) for piece in table.pieces if piece not in TABLE.pieces])
    assert walls.symmetric_difference(shapely.union_all(walls_of(HOUSE, TABLE))).area == pytest.approx(
        0, abs=1e-6
    )
    assert len({piece.id for piece in table.pieces}) == len(table.pieces)


def test_a_ruined_corner_can_be_made_a_building_but_a_solid_block_cannot():
    assert why_not_building(BLOCK, 0.5)
    assert why_not_building(CORNER, 0.5) is None
    table = designated(TABLE, frozenset({CORNER.id}))
    _, ruin = table.of_kind(Kind.BUILDING)
    assert footprint(ruin).contains(shapely.Point(14, 4))
    assert CORNER in table.pieces


@pytest.mark.parametrize(
    "outline", [[(1, 1), (9.1, 1), (9.1, 4), (1, 4)], [(0, 0), (9, 0), (9, 3), (3, 3), (3, 9), (0, 9)]]
)
def test_a_rooms_middle_is_deep_inside_and_does_not_hang_on_the_last_bit_of_a_float(outline):
    rng = random.Random(1)
    rooms = [
        shapely.Polygon([[each + rng.uniform(-1e-14, 1e-14) for each in at] for at in outline])
        for _ in range(40)
    ]
    (middle,) = set(map(well_inside, rooms))
    assert rooms[0].contains(shapely.Point(middle).buffer(1.25))
