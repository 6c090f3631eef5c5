"""The example in docs/geometry.md is a promise, import paths included."""

from pathlib import Path

RELEASED = """\
from game.storage.maps import open_map
from game.table.bases import Base
from game.table.board import board_of
from game.table.lengths import radius_of
from game.table.moves import Mover, why_not_route
from game.table.reach import reach_of

board = board_of(open_map("cinder-field").table)
mover = Mover(Base((2, 2), radius_of(32)), allowance=6)
route = reach_of(board, mover).toward((20, 20))
assert why_not_route(board, mover, route.points) is None
"""


def test_the_released_example_runs_and_is_the_one_in_the_manual():
    names = {}
    exec(RELEASED, names)
    assert 0 < names["route"].cost <= 6.001
    assert RELEASED in (Path(__file__).parents[2] / "docs/geometry.md").read_text(encoding="utf-8")
