"""Measured moves and charges, for bases of any shape. A base keeps its facing all the way.

The table's route finder knows only round bases. Any other moves as a dot among obstacles grown by its shape.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.free_table.engaging import engages
from game.free_table.layout import FreeModel, Layout
from game.free_table.standing import SLACK, footing_of, into_contact, neighbours, why_not_put
from game.table.bases import Base
from game.table.board import Board, board_of
from game.table.bridges import terrain_in_play
from game.table.lengths import TOLERANCE, Point
from game.table.movement.mover import Mover, Route
from game.table.outlines import convex_parts, footprint, nearest_in, polygons, ring_of
from game.table.reach import reach_of
from game.table.shaped_bases import ShapedBase, outline_of, swept
from game.table.snapping import ghost_at
from game.table.spells import Work, finished, in_spells
from game.table.terrain import Kind, Piece

CHARGE_BEYOND = 12
"""Inches past its move and its bonus for which a model's charge is looked for: most games add dice."""
_DOT = 0.002
_ROUGH = SLACK / 4
"""The error of each outline that routes go round."""
_DETOUR = 6
"""Inches past its move within which obstacles may decide where a move that falls short ends."""
_GOAL_SPACING = 0.1
_RING_SPACING, _MOST_RINGS = 0.25, 4
"""A charge may have to go deeper into engagement range than its edge, to stand or to see."""
_SOLID = (Kind.WALL, Kind.COVER, Kind.IMPASSABLE)
_BLOCK = Piece(0, Kind.IMPASSABLE, (), 0, "other base")
_NOT_IN_THE_WAY = (Kind.BUILDING, Kind.DOOR)


class MeasuredMove(NamedTuple):
    model: FreeModel
    """Where it ends."""
    route: Route
    refusal: str | None


def mover_of(layout: Layout, model: FreeModel, beyond: float = 0) -> tuple[Board, Mover]:
    """`beyond` is added to its move."""
    near = neighbours(layout, model, model.move + (beyond or _DETOUR))
    bare = Layout(layout.table, heights=layout.heights)
    return _mover(bare, layout.base_of(model), tuple(map(layout.base_of, near)), model.move + beyond)


@lru_cache(maxsize=16)
def _mover(
    bare: Layout, base: ShapedBase, others: tuple[ShapedBase, ...], move: float
) -> tuple[Board, Mover]:
    table, footing = bare.table, footing_of(bare)
    pieces = finished((base, others, move), _obstacles(bare, base, others, move + _DETOUR))
    board = board_of(replace(table, pieces=pieces))
    if base.shape.form == "round":
        discs = tuple(other.disc for other in others if other.shape.form == "round")
        return board, Mover(base.disc, move, footing, discs)
    return board, Mover(Base(base.at, _DOT, base.z), move, footing)


def _obstacles(
    bare: Layout, base: ShapedBase, others: Sequence[ShapedBase], far: float
) -> Work[tuple[Piece, ...]]:
    pieces = list(terrain_in_play(bare.table)) if base.shape.form == "round" else []
    for piece in _blocks(others) if base.shape.form == "round" else _grown_terrain(bare, base, others, far):
        pieces.append(piece)
        yield
    return tuple(pieces)


def _blocks(others: Sequence[ShapedBase]) -> Iterator[Piece]:
    for other in others:
        if other.shape.form != "round":
            yield replace(_BLOCK, outline=ring_of(outline_of(other, _ROUGH).exterior))


def _grown_terrain(
    bare: Layout, base: ShapedBase, others: Sequence[ShapedBase], far: float
) -> Iterator[Piece]:
    board, centre = board_of(bare.table), shapely.Point(base.at)
    [brush] = polygons(outline_of(replace(base, at=(0, 0)), _ROUGH).buffer(-_DOT, join_style="mitre"))
    nearby = centre.buffer(far + base.shape.outer_radius).envelope
    start = centre.buffer(2 * SLACK, quad_segs=1)  # a base that presses on a wall can still leave it

    def grown(piece: Piece, area: BaseGeometry) -> Iterator[Piece]:
        whole = shapely.union_all([swept(part, brush) for part in convex_parts(area)]).simplify(_ROUGH)
        for part in polygons(whole - start if whole.dwithin(centre, _DOT) else whole):
            yield replace(piece, outline=ring_of(part.exterior), holes=tuple(map(ring_of, part.interiors)))

    for piece in board.pieces:
        if piece.kind in _SOLID or (piece.kind is Kind.PLATFORM and not bare.heights):
            yield from grown(piece, footprint(piece) & nearby)
        elif piece.kind not in _NOT_IN_THE_WAY:
            yield piece
    rim = board.outline.buffer(1, join_style="mitre") - board.outline
    for area in (rim & nearby, *(outline_of(other, _ROUGH) for other in others)):
        yield from grown(_BLOCK, area)


def measured_move(
    layout: Layout, model: FreeModel, cursor: Point, via: Sequence[Point] = (), pull: float = 0
) -> MeasuredMove:
    """The shortest way to the cursor, or as much of it as the model's move allows."""
    wanted = into_contact(layout, replace(model, at=cursor), pull)
    route = ghost_at(*mover_of(layout, model), wanted.at, (), via, pull).route
    moved = into_contact(layout, replace(model, at=route.end), SLACK)
    return MeasuredMove(moved, route, why_not_put(layout, [moved]))


def charge_slices(layout: Layout, model: FreeModel, target: FreeModel) -> Iterator[Route | None]:
    """Short spells of work. The last route that it yields is the shortest way to engage the target."""
    beyond = model.charge + CHARGE_BEYOND
    reach = reach_of(*(yield from in_spells(partial(mover_of, layout, model, beyond))))
    if engages(layout, model, target):
        yield Route((model.at,), 0.0)
        return
    there = layout.base_of(target)
    brush = outline_of(replace(layout.base_of(model), at=(0, 0)), TOLERANCE / 2)
    touching = swept(outline_of(there, TOLERANCE / 2), brush)
    rings = [touching.buffer(2 * TOLERANCE, join_style="mitre").boundary]
    depths = np.linspace(
        0, model.engagement, min(_MOST_RINGS, math.ceil(model.engagement / _RING_SPACING)) + 1
    )
    rings += [touching.buffer(depth, 64).boundary for depth in depths[1:].tolist()]
    best: Route | None = None

    def better(at: Point) -> Route | None:
        if not (route := reach.route_to(at)) or (best and route.cost >= best.cost):
            return best
        moved = into_contact(layout, replace(model, at=at), SLACK)
        route = Route((*route.points[:-1], moved.at), route.cost + math.dist(at, moved.at))
        return _shorter(best, route) if engages(layout, moved, target) else best

    goals = [nearest_in(ring, model.at) for ring in rings]
    for ring in rings:
        spots = shapely.line_interpolate_point(ring, np.arange(0, ring.length, _GOAL_SPACING))
        goals += [(x, y) for x, y in shapely.get_coordinates(spots).tolist()]
    for goal in sorted(goals, key=lambda goal: math.dist(goal, model.at)):
        if best and math.dist(goal, model.at) >= best.cost:
            break
        best = yield from in_spells(partial(better, goal))
        yield None
    for ring in rings:  # the last leg is best aimed squarely at the target
        if best:
            best = yield from in_spells(partial(better, nearest_in(ring, best.points[-2])))
    yield best


def _shorter(one: Route | None, other: Route | None) -> Route | None:
    return min(filter(None, (one, other)), key=lambda route: route.cost, default=None)
