"""The terrain box: makers of the pieces that are scattered, each shaped by chance round (0, 0)."""

import math
from collections.abc import Callable, Sequence
from random import Random

import shapely
from msgspec.structs import replace

from game.table.layout.arranging import shifted
from game.table.lengths import Point
from game.table.outlines import polygons
from game.table.terrain import WALL_THICKNESS, Kind, Piece

Feature = tuple[Piece, ...]
"""A piece, then the doors, floors and ladders that lie in or on it."""
Maker = Callable[[Random, float], Feature]
"""Takes a bulk, from 0 for the smallest of its sort to 1 for the largest."""
Span = tuple[float, float]

DOORWAY = 2.1
_FLOOR_DEPTH = 2.2


def _between(span: Span, bulk: float) -> float:
    return span[0] + (span[1] - span[0]) * bulk


def oblong(width: float, depth: float, at: Point = (0, 0)) -> tuple[Point, ...]:
    return tuple(
        (at[0] + x * width / 2, at[1] + y * depth / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
    )


def blob(chance: Random, width: float, depth: float, corners: int, rough: float) -> tuple[Point, ...]:
    """An oval whose corners are drawn in by up to the share `rough`: in slow waves, if there are many."""
    phases = [chance.uniform(0, math.tau) for _ in range(2)]
    points = []
    for corner in range(corners):
        angle = math.tau * (corner + chance.uniform(-0.25, 0.25)) / corners
        wave = (math.sin(3 * angle + phases[0]) + math.sin(2 * angle + phases[1]) + 2) / 4
        reach = (1 - rough * (wave if corners > 12 else chance.random())) / 2
        points.append((width * reach * math.cos(angle), depth * reach * math.sin(angle)))
    return tuple(points)


def thickened(line: Sequence[Point], thickness: float) -> tuple[Point, ...]:
    [strip] = polygons(shapely.LineString(line).buffer(thickness / 2, cap_style="flat", join_style="mitre"))
    return _outline(strip)


def _outline(shape: shapely.Polygon) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in shape.exterior.coords[:-1])


def patch(kind: Kind, look: str, name: str, width: Span, height: float = 0, slim: float = 0.7) -> Maker:
    """Ground that is marked out, or something round. Its depth is `slim` times its width, and 3.5 at most."""

    def make(chance: Random, bulk: float) -> Feature:
        across = _between(width, bulk)
        outline = blob(chance, across, min(3.5, across * slim), 18, 0.06 if slim == 1 else 0.2)
        return (Piece(0, kind, outline, height, name, look),)

    return make


def crag(look: str, name: str, width: Span, height: float) -> Maker:
    def make(chance: Random, bulk: float) -> Feature:
        across = _between(width, bulk)
        outline = blob(chance, across, across * chance.uniform(0.65, 0.85), chance.randint(8, 11), 0.22)
        return (Piece(0, Kind.WALL, outline, height, name, look),)

    return make


def block(kind: Kind, look: str, name: str, length: Span, depth: float, height: float) -> Maker:
    return lambda _, bulk: (Piece(0, kind, oblong(_between(length, bulk), depth), height, name, look),)


def run(kind: Kind, look: str, name: str, length: Span, thickness: float, height: float, bend: Span) -> Maker:
    """Two stretches of wall, hedge or wire that meet at an angle."""

    def make(chance: Random, bulk: float) -> Feature:
        total, share = _between(length, bulk), chance.uniform(0.5, 0.68)
        (end,) = shifted([(total * (1 - share), 0)], (0, 0), chance.uniform(*bend) * chance.choice((-1, 1)))
        line = [(-total * share, 0), (0, 0), end]
        middle = (-(line[0][0] + max(0, end[0])) / 2, -end[1] / 3)
        return (Piece(0, kind, thickened(shifted(line, middle), thickness), height, name, look),)

    return make


def copse(chance: Random, bulk: float) -> Feature:
    """Three trees whose crowns have grown together."""
    radius = _between((1.2, 1.7), bulk)
    crowns = [shapely.Point(0, 0).buffer(radius, quad_segs=3)]
    for bearing in (0, chance.uniform(75, 170)):
        (at,) = shifted([(radius * 1.1, 0)], (0, 0), bearing)
        crowns.append(shapely.Point(at).buffer(radius * chance.uniform(0.65, 0.85), quad_segs=3))
    return (Piece(0, Kind.WALL, _outline(polygons(shapely.union_all(crowns))[0]), 5, "copse", "tree"),)


def crates(_: Random, bulk: float) -> Feature:
    x = round(_between((2, 4), bulk)) / 2
    stack = ((-x, -1.0), (x, -1.0), (x, 1.0), (x - 1, 1.0), (x - 1, 0.0), (-x, 0.0))
    return (Piece(0, Kind.COVER, stack, 1, "crates", "crates"),)


def ladder(at: Point, turn: float = 0) -> Piece:
    """Across an edge that runs east and west, until it is turned."""
    return Piece(0, Kind.LADDER, shifted(oblong(1, 0.8), at, turn), 0)


def door(at: Point, turn: float = 0) -> Piece:
    return Piece(0, Kind.DOOR, shifted(oblong(DOORWAY, 0.5), at, turn), 0)


def stage(look: str, name: str, width: Span, height: float) -> Maker:
    def make(_: Random, bulk: float) -> Feature:
        across = _between(width, bulk)
        top = Piece(0, Kind.PLATFORM, oblong(across, across * 0.75), height, name, look)
        return (top, ladder((0, across * 0.375)))

    return make


def crater(chance: Random, bulk: float) -> Feature:
    across = _between((2.8, 4.2), bulk)
    hole = Piece(0, Kind.TRENCH, blob(chance, across, across, 18, 0.08), 0.5, "crater", "crater")
    return (hole, replace(hole, kind=Kind.DIFFICULT, height=0, look="mud"))


def trench_line(chance: Random, bulk: float) -> Feature:
    bays = chance.choice((4, 5))
    step = _between((14, 20), bulk) / bays
    line = [((i - bays / 2) * step, (-1) ** i * chance.uniform(0.5, 0.9)) for i in range(bays + 1)]
    return (Piece(0, Kind.TRENCH, thickened(line, 2), 1, "trench", "boards"),)


def building(look: str, names: Sequence[str], floors: bool) -> Maker:
    """From 4 to 8 a side, with two or three doorways. A large one has a corner missing or an upper floor."""

    def make(chance: Random, bulk: float) -> Feature:
        width = _between((4.6, 8), bulk)
        depth = max(4.0, width * chance.uniform(0.72, 0.88))
        x, y = width / 2, depth / 2
        outline, extras, west = oblong(width, depth), [], -x
        if floors and width > 6.4 and chance.random() < 0.6:
            west += _FLOOR_DEPTH
            floor = oblong(_FLOOR_DEPTH - WALL_THICKNESS / 2, depth - WALL_THICKNESS)
            floor = shifted(floor, (west - _FLOOR_DEPTH / 2 + WALL_THICKNESS / 4, 0))
            extras = [Piece(0, Kind.PLATFORM, floor, 3, "upper floor", "planks"), ladder((west, 0), 90)]
        elif width > 6 and chance.random() < 0.6:
            west += 2
            outline = ((west, -y), (x, -y), (x, y), (-x, y), (-x, 1.6 - y), (west, 1.6 - y))
        clear = DOORWAY / 2 + 0.6
        doors = [
            door((chance.uniform(west + clear, x - clear), -y)),
            door((chance.uniform(west + clear, x - clear), y)),
            door((x, chance.uniform(clear - y, y - clear)), 90),
        ]
        kept = doors if width > 7.2 else chance.sample(doors, 2)
        return (Piece(0, Kind.BUILDING, outline, 3, chance.choice(names), look), *kept, *extras)

    return make


ROCK = crag("rock", "rock", (3, 5.4), 3)
STONE = crag("monolith", "standing stone", (1.4, 2.2), 4)
TREE = patch(Kind.WALL, "tree", "tree", (2.2, 3.4), 5, slim=1)
DEAD_TREE = patch(Kind.WALL, "dead tree", "dead tree", (0.9, 1.1), 4, slim=1)
CORNER = run(Kind.WALL, "masonry", "ruined wall", (5, 8), 0.5, 2.5, (90, 90))
LOW_WALL = run(Kind.COVER, "drystone", "low wall", (4, 6.5), 0.55, 1, (15, 45))
HEDGE = run(Kind.COVER, "hedge", "hedge", (4, 7), 0.8, 1, (10, 40))
SANDBAGS = run(Kind.COVER, "sandbags", "sandbags", (3.5, 5), 0.6, 0.75, (25, 50))
WIRE = run(Kind.DANGEROUS, "wire", "wire", (4.5, 7), 1, 0, (5, 25))
LOG = block(Kind.COVER, "log", "fallen tree", (3, 4.6), 0.8, 0.75)
BARRELS = block(Kind.COVER, "barrels", "barrels", (2, 3), 1, 1)
TOMB = block(Kind.COVER, "grave", "tomb", (1.7, 2.4), 1.1, 0.75)
RUBBLE = patch(Kind.DIFFICULT, "rubble", "rubble", (3.6, 5.6))
MARSH = patch(Kind.DIFFICULT, "marsh", "marsh", (4, 6.5))
THICKET = patch(Kind.DIFFICULT, "thicket", "thicket", (3.6, 6))
EMBERS = patch(Kind.DANGEROUS, "embers", "embers", (3.4, 5))
POND = patch(Kind.IMPASSABLE, "water", "pond", (3.6, 5.6))
TERRACE = stage("stone", "terrace", (3.4, 5), 2)
BUNKER = stage("stone", "bunker", (3.6, 4.8), 2)
RUIN = building("stone", ("ruin",), floors=False)

Shelf = tuple[Maker, ...]

SHELVES: dict[str, tuple[Shelf, ...]] = {
    "ash": ((RUIN, RUIN, ROCK), (LOW_WALL, crates, CORNER), (ROCK, RUBBLE, EMBERS, RUBBLE)),
    "grove": ((copse,), (THICKET, MARSH, POND), (TREE, copse, ROCK), (LOG, LOW_WALL, STONE)),
    "graveyard": ((TOMB,), (RUBBLE, THICKET), (DEAD_TREE, TREE), (LOW_WALL, CORNER), (TERRACE, MARSH)),
    "village": ((crates, BARRELS), (TREE,), (HEDGE, LOW_WALL), (RUBBLE, MARSH, POND), (CORNER, TERRACE)),
    "mud": ((RUIN,), (WIRE,), (crater,), (BUNKER, CORNER), (SANDBAGS,), (crater,), (DEAD_TREE, RUBBLE)),
}
"""For each ground. Pairs of pieces come off the shelves in turn, so every table has some of each sort."""

ALIKE = {"moonlit": "grove", "farm": "village"}
"""Grounds that take another's pieces."""

BUILDINGS: dict[str, Shelf] = {
    "grove": (
        building("timber", ("hut", "lodge", "woodshed"), floors=True),
        building("stone", ("shrine", "hermitage"), floors=True),
    ),
    "graveyard": (building("stone", ("crypt", "chapel", "mausoleum"), floors=True),),
    "village": (
        building("timber", ("cottage", "barn", "inn"), floors=True),
        building("stone", ("smithy", "storehouse", "manor"), floors=True),
    ),
}
