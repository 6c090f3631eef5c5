"""The shaded areas: where a model can go, and what it can see. Each is worked out in slices."""

from collections.abc import Iterator
from functools import partial

from shapely.geometry.base import BaseGeometry

from game.table.bases import Base
from game.table.board import Board
from game.table.moves import Mover
from game.table.reach import reach_of
from game.table.sight.lines import Sighting
from game.table.sight.shadows import seen_slices
from game.ui import theme
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.jobs import SlicedJobs
from game.ui.tabletop.pen import SHADE, Pen


def reach_mark(jobs: SlicedJobs, board: Board, mover: Mover, side: int, own: bool) -> GroundMark | None:
    """`own` is the move being ordered; anyone else's reach is fainter, with a broken edge."""
    area = jobs.want(("reach", mover, own), lambda: _reach(board, mover, own)).result
    return None if area is None else ((mover, own), partial(paint_ground, area, side, own))


def _reach(board: Board, mover: Mover, exact: bool) -> Iterator[BaseGeometry | None]:
    reach = reach_of(board, mover)
    if not exact:
        yield (yield from reach.sketch())
        return
    while not reach.work_on_area():
        yield None
    yield reach.area()


def paint_ground(area: BaseGeometry, side: int, own: bool, pen: Pen) -> None:
    colour = pen.ui.palette.sides[side]
    pen.fill(area, colour, 52 if own else 40)
    width = 5 if not area.area else 1.8 if own else 1.4
    pen.outline(area, theme.mix(colour, theme.TEXT, 0.35), width, dash=0 if own else 7, under=own)


def sight_mark(jobs: SlicedJobs, board: Board, sighting: Sighting, viewer: Base) -> GroundMark | None:
    hidden = jobs.want(("sight", sighting, viewer), lambda: _hidden(board, sighting, viewer)).result
    return None if hidden is None else ((sighting, viewer), lambda pen: pen.fill(hidden, SHADE, 150))


def _hidden(board: Board, sighting: Sighting, viewer: Base) -> Iterator[BaseGeometry | None]:
    for seen in seen_slices(board, sighting, viewer):
        yield None
        if seen is not None:
            yield board.outline.difference(seen)
