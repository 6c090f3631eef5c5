"""Scenery for the table editor: what a click, a drag or a line becomes."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

import shapely
from shapely import Polygon

from game.table.bridges import water_of
from game.table.layout.editing import front_door, oval, piece_in
from game.table.lengths import Point, along, around, toward
from game.table.outlines import polygons
from game.table.terrain import Kind, Piece, Table

_TO_THE_EDGE = 2.0
"""A river or a road that ends this near the table's edge runs off it."""
_ABUTMENT = 0.75
"""How far a bridge reaches onto each bank."""
_LONGEST_SPAN = 40
_TREE_RADIUS, _TREE_SPACING = 0.7, 3.2
"""A 40 mm base passes between two trunks."""

Maker = Callable[[Table, Sequence[Point], float], list[Piece]]
"""Takes the table, the points that were drawn, and the width of a line. The pieces have no ids yet."""


class Scenery(NamedTuple):
    name: str
    tip: str
    make: Maker
    drawn_as: Literal["box", "path", "span"]
    """By two opposite corners, along any number of points, or from one end to the other."""
    size: tuple[float, float]
    """Of one that is put down with a click. For a path or a span, the first is its usual width."""
    crosses_water: bool = False

    def clicked(self, table: Table, at: Point) -> list[Point]:
        """The points that a single click stands for."""
        if self.crosses_water and (ends := _crossing(table, at)):
            return ends
        across, down = (
            (self.size[0] / 2, self.size[1] / 2) if self.drawn_as == "box" else (self.size[1] / 2, 0)
        )
        return [(at[0] - across, at[1] - down), (at[0] + across, at[1] + down)]


def _house(table: Table, corners: Sequence[Point], _: float) -> list[Piece]:
    house = piece_in(shapely.box(*corners[0], *corners[1]), Kind.BUILDING, 3, "house", "timber")
    return [house, *front_door(table, house)]


def _ruin(_: Table, corners: Sequence[Point], __: float) -> list[Piece]:
    """A floor that is open on every side, with walls left standing at two opposite corners."""
    floor = shapely.box(*corners[0], *corners[1])
    west, north, east, south = floor.bounds
    across, down = 0.4 * (east - west), 0.4 * (south - north)
    left = shapely.box(west, north, west + across, north + down) | shapely.box(
        east - across, south - down, east, south
    )
    walls = polygons(left - floor.buffer(-0.4, join_style="mitre"))
    return [
        piece_in(floor, Kind.BUILDING, 3, "ruin", "stone"),
        *(piece_in(wall, Kind.WALL, 2.5, "ruined wall", "masonry") for wall in walls),
    ]


def _wood(_: Table, corners: Sequence[Point], __: float) -> list[Piece]:
    """Slow undergrowth, with trees in staggered rows that block sight."""
    ground = oval(corners[0], corners[1])
    room, (x, y) = ground.buffer(-_TREE_RADIUS), along(corners[0], corners[1], 0.5)
    spacing = max(_TREE_SPACING, math.sqrt(ground.area / 24))
    steps = range(-math.ceil(math.dist(*corners) / spacing), math.ceil(math.dist(*corners) / spacing) + 1)
    spots = [
        (x + spacing * (i + j % 2 / 2 - 0.5), y + spacing * 0.87 * (j - 1 / 3)) for j in steps for i in steps
    ]
    inside = (shapely.Point(at) for at in spots if shapely.contains_xy(room, *at))
    trees = (tree for at in inside for tree in polygons(at.buffer(_TREE_RADIUS, quad_segs=3)))
    return [
        piece_in(ground, Kind.DIFFICULT, 0, "wood", "thicket"),
        *(piece_in(tree, Kind.WALL, 5, "tree", "tree") for tree in trees),
    ]


def _hill(_: Table, corners: Sequence[Point], __: float) -> list[Piece]:
    return [piece_in(oval(corners[0], corners[1]), Kind.PLATFORM, 1, "hill", "hill")]


def _straight(kind: Kind, height: float, name: str, look: str) -> Maker:
    def make(_: Table, points: Sequence[Point], width: float) -> list[Piece]:
        area = shapely.LineString(points).buffer(
            width / 2, cap_style="flat", join_style="mitre", mitre_limit=2
        )
        return [piece_in(part, kind, height, name, look) for part in polygons(area)]

    return make


def _winding(kind: Kind, name: str, look: str) -> Maker:
    def make(table: Table, points: Sequence[Point], width: float) -> list[Piece]:
        line = [_run_off(table, points[0], width), *points, _run_off(table, points[-1], width)]
        for _ in range(2):  # Chaikin's method: each pass cuts every corner.
            line = [
                line[0],
                *(along(a, b, share) for a, b in pairwise(line) for share in (0.25, 0.75)),
                line[-1],
            ]
        # It overhangs the table a little, so that no bank is painted along the edge.
        area = shapely.LineString(line).buffer(width / 2, quad_segs=4) & shapely.box(
            -1, -1, table.width + 1, table.height + 1
        )
        return [piece_in(part, kind, 0, name, look) for part in polygons(area.simplify(0.02))]

    return make


def _run_off(table: Table, end: Point, by: float) -> Point:
    """Past the edge, if the end is near one: a river that stopped just short would leave a way round."""
    x, y = (
        -by if at < _TO_THE_EDGE else side + by if at > side - _TO_THE_EDGE else at
        for at, side in zip(end, (table.width, table.height), strict=True)
    )
    return x, y


def _crossing(table: Table, at: Point) -> list[Point]:
    """The ends of the shortest bridge over the water at a point. There are none on dry land."""
    spot = shapely.Point(at)
    water = next((part for part in polygons(water_of(table)) if part.contains(spot)), Polygon())
    angles = (math.radians(degrees) for degrees in range(0, 180, 5))
    lines = [
        shapely.LineString([around(at, reach, a) for reach in (-_LONGEST_SPAN, _LONGEST_SPAN)])
        for a in angles
    ]
    chords = [
        part for part in shapely.get_parts(shapely.intersection(lines, water)) if part.dwithin(spot, 1e-6)
    ]
    if not chords:
        return []
    a, b = shapely.get_coordinates(min(chords, key=lambda chord: chord.length))[[0, -1]].tolist()
    return [toward(a, b, -_ABUTMENT), toward(b, a, -_ABUTMENT)]


SCENERY = (
    Scenery("House", "It has walls and a door, and can be entered.", _house, "box", (6, 5)),
    Scenery("Ruin", "A building that is open on every side.", _ruin, "box", (6, 5)),
    Scenery("Wood", "Slow ground, with trees that block sight.", _wood, "box", (8, 7)),
    Scenery("Hill", 'A step of 1". Raise it for a crag.', _hill, "box", (7, 5)),
    Scenery(
        "River",
        "No base enters it, except by a bridge.",
        _winding(Kind.IMPASSABLE, "river", "water"),
        "path",
        (3, 7),
    ),
    Scenery(
        "Bridge",
        "Open ground over water.",
        _straight(Kind.BRIDGE, 0, "bridge", "planks"),
        "span",
        (3, 6),
        crosses_water=True,
    ),
    Scenery("Road", "It is only for looks.", _winding(Kind.ROAD, "road", "dirt"), "path", (2.5, 7)),
    Scenery(
        "Barricade",
        "Low cover, which a base can cross.",
        _straight(Kind.COVER, 1, "barricade", "crates"),
        "span",
        (0.75, 4),
    ),
)
