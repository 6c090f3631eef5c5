"""Which look paints each piece, and in what order."""

import math
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from itertools import groupby

import shapely
from shapely import Polygon

from game.table.outlines import footprint, polygons, walls_of
from game.table.terrain import Kind, Piece, Table
from game.ui.art.painter import earthwork, plants, stonework, woodwork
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
    Kind.IMPASSABLE: {"water": earthwork.water, "pit": earthwork.pit},
    Kind.COVER: _SOLIDS,
    Kind.WALL: _SOLIDS,
    Kind.LADDER: {"ladder": woodwork.ladder},
}
"""In the order of painting. The first look of a kind is its usual one."""

_BUILDING_WALLS: dict[str, Brush] = {"stone": stonework.masonry, "timber": woodwork.timber_wall}
_FLOWING = (earthwork.trench, earthwork.water, earthwork.marsh, earthwork.mire)
"""Where two of these touch, they are one."""


@dataclass(frozen=True)
class Stroke:
    brush: Brush
    polygon: Polygon
    height: float
    seed: int
    layer: int

    @property
    def spill(self) -> float:
        """How far outside the outline the brush may mark the ground."""
        return plants.BRANCH_REACH if self.brush is plants.dead_tree else 0.7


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
    look, layers = look_of(piece), list(LOOKS)
    # Seeded by id, so that a piece keeps its character when it is dragged about.
    seed = zlib.crc32(str(piece.id).encode()) % 9973
    height = 0 if piece.kind is Kind.LADDER else piece.height
    layer = layers.index(Kind.WALL if piece.kind is Kind.COVER else piece.kind)
    yield Stroke(LOOKS[piece.kind][look], footprint(piece), height, seed, layer)
    if piece.kind is Kind.BUILDING:
        for wall in walls_of(piece, table):
            yield Stroke(_BUILDING_WALLS[look], wall, height, seed, layers.index(Kind.WALL))


def _joined(found: list[Stroke]) -> Iterator[Stroke]:
    for (brush, height), group in groupby(found, lambda stroke: (stroke.brush, stroke.height)):
        alike = list(group)
        if brush in _FLOWING:
            for polygon in polygons(shapely.union_all([stroke.polygon for stroke in alike])):
                yield Stroke(brush, polygon, height, alike[0].seed, alike[0].layer)
        else:
            yield from alike
