"""Which look paints each piece, and in what order."""

import math
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from typing import cast

import shapely
from shapely import Polygon

from game.table.outlines import footprint, polygons, walls_of
from game.table.terrain import Kind, Piece, Table
from game.tiled.art import OUTLINED, WINDOW
from game.ui.art.painter import borders, earthwork, plants, stonework, woodwork
from game.ui.art.painter.patch import Shape

Brush = Callable[[Shape], None]

_SOLIDS: dict[str, Brush] = {
    "rock": stonework.rock,
    "masonry": stonework.masonry,
    "tree": plants.tree,
    "dead tree": plants.dead_tree,
    "monolith": stonework.monolith,
    "drystone": stonework.drystone,
    "crates": woodwork.crates,
    "barrels": woodwork.barrels,
    "grave": stonework.grave,
    "hedge": plants.hedge,
    "sandbags": woodwork.sandbags,
    "log": woodwork.log,
}
LOOKS: dict[Kind, dict[str, Brush]] = {
    Kind.ROAD: {"dirt": earthwork.track, "cobbles": stonework.cobbles},
    Kind.TRENCH: {"boards": earthwork.trench, "crater": earthwork.crater},
    Kind.BUILDING: {"stone": stonework.flagstones, "timber": woodwork.floorboards},
    Kind.PLATFORM: {"stone": stonework.terrace, "planks": woodwork.deck, "hill": earthwork.hill},
    Kind.DIFFICULT: {
        "rubble": stonework.rubble,
        "marsh": earthwork.marsh,
        "thicket": plants.thicket,
        "mud": earthwork.mire,
    },
    Kind.DANGEROUS: {"wire": woodwork.wire, "embers": earthwork.embers},
    Kind.IMPASSABLE: {"water": earthwork.water, "pit": earthwork.pit, WINDOW: woodwork.window},
    Kind.BRIDGE: {"planks": woodwork.bridge, "stone": stonework.bridge},
    Kind.COVER: _SOLIDS,
    Kind.WALL: _SOLIDS,
    Kind.LADDER: {"ladder": woodwork.ladder},
}
"""In the order of painting. The first look of a kind is its usual one."""

_BUILDING_WALLS: dict[str, Brush] = {"stone": stonework.masonry, "timber": woodwork.timber_wall}
_BORDERS: dict[Kind, Brush] = {Kind.DIFFICULT: borders.dotted, Kind.DANGEROUS: borders.striped}
_FLOWING = (
    earthwork.trench,
    earthwork.water,
    earthwork.marsh,
    earthwork.mire,
    earthwork.track,
    stonework.cobbles,
)
"""Where two of these touch, they are one."""


@dataclass(frozen=True)
class Stroke:
    brush: Brush
    polygon: Polygon
    height: float
    seed: int
    layer: int
    border: Brush | None = None

    @property
    def spill(self) -> float:
        """How far outside the outline the brush may mark the ground."""
        return plants.BRANCH_REACH if self.brush is plants.dead_tree else 1.0


def look_of(piece: Piece) -> str:
    """Its own look if its kind has it, or else one that suits its shape."""
    wanted = " ".join(piece.look.lower().replace("-", " ").replace("_", " ").split())
    if wanted in LOOKS[piece.kind]:
        return wanted
    outline = footprint(piece)
    thin = outline.area < 0.36 * outline.length / 2 or outline.length**2 > 34 * outline.area
    square = outline.area > 0.95 * outline.oriented_envelope.area
    if piece.kind in (Kind.WALL, Kind.COVER):
        if piece.is_low:
            return "crates" if square and not thin else "drystone" if thin else "rock"
        return "masonry" if thin or square else "dead tree" if outline.area < 0.9 else "rock"
    if piece.kind is Kind.TRENCH and 4 * math.pi * outline.area > 0.85 * outline.length**2:
        return "crater"
    return next(iter(LOOKS[piece.kind]))


def strokes(table: Table, skip: Collection[int] = ()) -> list[Stroke]:
    """All that there is to paint, from the bottom up."""
    found = [stroke for piece in table.pieces if piece.id not in skip for stroke in _strokes(piece, table)]
    found.sort(key=lambda stroke: (stroke.layer, stroke.height, stroke.brush.__name__))
    return [stroke for stroke in _joined(found) if stroke.polygon.area > 1e-6]


def _strokes(piece: Piece, table: Table) -> Iterator[Stroke]:
    if piece.kind not in LOOKS:
        return
    if piece.look == OUTLINED:
        walls = walls_of(piece, table) if piece.kind is Kind.BUILDING else []
        yield from (Stroke(borders.traced, area, 0, 0, len(LOOKS)) for area in walls or [footprint(piece)])
        return
    look, layers = look_of(piece), list(LOOKS)
    # Seeded by id, so that a piece keeps its character when it is dragged about.
    seed = zlib.crc32(str(piece.id).encode()) % 9973
    height = 0 if piece.kind is Kind.LADDER else piece.height
    layer = layers.index(Kind.WALL if piece.kind is Kind.COVER else piece.kind)
    brush = LOOKS[piece.kind][look]
    if brush is stonework.rock and piece.is_low:
        brush = stonework.boulders
    outline = _ladder(piece, table) if piece.kind is Kind.LADDER else footprint(piece)
    yield Stroke(brush, outline, height, seed, layer, _BORDERS.get(piece.kind))
    if piece.kind is Kind.BUILDING:
        yield from _walls(piece, table, look, seed)


def _ladder(piece: Piece, table: Table) -> Polygon:
    """Whatever shape it was drawn in, a ladder runs across the edge that it serves."""
    outline = footprint(piece)
    edges = [footprint(level).boundary for level in table.of_kind(Kind.PLATFORM, Kind.TRENCH)]
    crossings = [part for edge in edges for part in shapely.get_parts(shapely.line_merge(edge & outline))]
    if not crossings:
        return outline
    crossing = max(crossings, key=lambda part: part.length)
    ends = [crossing.interpolate(max(0, crossing.length / 2 + aside)) for aside in (-0.36, 0.36)]
    return cast(Polygon, shapely.LineString(ends).buffer(0.62, cap_style="flat"))


def _walls(building: Piece, table: Table, look: str, seed: int) -> Iterator[Stroke]:
    layers, walls = list(LOOKS), walls_of(building, table)
    for wall in walls:
        yield Stroke(_BUILDING_WALLS[look], wall, building.height, seed, layers.index(Kind.WALL))
    if walls:
        gaps = footprint(building).boundary.difference(shapely.union_all(walls).buffer(0.01))
        for step in polygons(shapely.line_merge(gaps).buffer(0.3, cap_style="flat")):
            yield Stroke(stonework.doorstep, step, 0, seed, layers.index(Kind.DIFFICULT))


def _joined(found: list[Stroke]) -> Iterator[Stroke]:
    for (brush, _), group in groupby(found, lambda stroke: (stroke.brush, stroke.height)):
        alike = list(group)
        if brush in _FLOWING:
            for polygon in polygons(shapely.union_all([stroke.polygon for stroke in alike])):
                yield replace(alike[0], polygon=polygon)
        else:
            yield from alike
