"""Tapes, templates and coherency, and what lies under the pointer."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from game.free_table.layout import FreeMarker, FreeModel, Layout, Placed, TapeStop, Template
from game.free_table.standing import neighbours
from game.table.board import board_of
from game.table.lengths import TOLERANCE, Point, around, within
from game.table.outlines import footprint
from game.table.shaped_bases import BaseShape, ShapedBase, heading_of, outline_of, rim_distance
from game.table.sight.lines import Sighting
from game.table.sight.tape import Tape, end_at
from game.table.terrain import Piece

MARKER_RADIUS = 0.45
"""A marker is a point, drawn and picked up at this size."""


def area_of(thing: Placed) -> BaseGeometry:
    if isinstance(thing, FreeModel):
        return outline_of(ShapedBase(thing.shape, thing.at, thing.facing))
    if isinstance(thing, FreeMarker):
        return shapely.Point(thing.at)
    if thing.form == "blast":
        return outline_of(ShapedBase(BaseShape("round", thing.width, thing.width), thing.at))
    ahead = heading_of(thing.facing)
    tip = around(thing.at, thing.length, ahead)
    if thing.form == "line":
        return shapely.LineString([thing.at, tip]).buffer(thing.width / 2, cap_style="flat")
    return shapely.Polygon(
        [thing.at, *(around(tip, thing.width / 2, ahead + side * math.pi / 2) for side in (-1, 1))]
    )


def thing_at(layout: Layout, point: Point) -> Placed | None:
    """A model before a marker, and that before a template."""
    spot = shapely.Point(point)
    near = (model for model in layout.models if math.dist(model.at, point) <= model.shape.outer_radius)
    things: list[Placed] = [*near, *layout.markers, *layout.templates]
    for thing in things:
        if area_of(thing).dwithin(spot, MARKER_RADIUS if isinstance(thing, FreeMarker) else TOLERANCE):
            return thing
    return None


def touched_by(layout: Layout, template: Template) -> list[FreeModel]:
    area, reach = area_of(template), template.length + template.width
    near = (m for m in layout.models if math.dist(m.at, template.at) <= reach + m.shape.outer_radius)
    return [model for model in near if area.dwithin(area_of(model), TOLERANCE)]


def stop_at(layout: Layout, point: Point) -> TapeStop:
    """What a tape hooks on: a model or a marker, else terrain, else the point."""
    if isinstance(thing := thing_at(layout, point), FreeModel | FreeMarker):
        return TapeStop(point, thing.id)
    return TapeStop(point, "terrain" if piece_at(layout, point) else None)


def piece_at(layout: Layout, point: Point) -> Piece | None:
    end = end_at(board_of(layout.table), Sighting(), point)
    return end if isinstance(end, Piece) else None


def tape_between(layout: Layout, stops: Sequence[TapeStop]) -> Tape:
    """Edge to edge, through the bends. Height counts between two models."""
    things = {thing.id: thing for thing in layout.things}
    hooked = [things.get(stop.on) if isinstance(stop.on, int) else None for stop in stops]

    def area(stop: TapeStop, thing: Placed | None) -> BaseGeometry:
        piece = piece_at(layout, stop.at) if stop.on == "terrain" else None
        return area_of(thing) if thing else footprint(piece) if piece else shapely.Point(stop.at)

    legs = [shapely.shortest_line(a, b) for a, b in pairwise(map(area, stops, hooked))]
    points = tuple((x, y) for x, y in (legs[0].coords[0], *(leg.coords[1] for leg in legs)))
    match hooked:
        case [FreeModel() as one, FreeModel() as other]:
            start, end = layout.base_of(one), layout.base_of(other)
            return Tape(points, rim_distance(start, end), end.z - start.z)
    return Tape(points, sum(leg.length for leg in legs))


class Coherency(NamedTuple):
    links: list[tuple[FreeModel, FreeModel]]
    """Just enough pairs within the distance to hold each cluster together."""
    strays: list[FreeModel]
    """Those outside the largest cluster."""


@lru_cache(maxsize=4)
def coherency_of(layout: Layout, group: tuple[FreeModel, ...]) -> Coherency:
    links: list[tuple[FreeModel, FreeModel]] = []
    clusters: list[list[FreeModel]] = []
    loose = list(group)
    while loose:
        clusters.append(cluster := [loose.pop(0)])
        for member in cluster:
            for other in neighbours(member, loose, layout.coherency):
                if within(rim_distance(layout.base_of(member), layout.base_of(other)), layout.coherency):
                    links.append((member, other))
                    cluster.append(other)
                    loose.remove(other)
    return Coherency(
        links, [model for cluster in sorted(clusters, key=len, reverse=True)[1:] for model in cluster]
    )
