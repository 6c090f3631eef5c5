"""All that a battle never changes: the terrain as these rules read it, the kits and the rulings."""

import math
from functools import lru_cache
from itertools import pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.picture import BEAST_FIGURES
from game.engine.scenario import Setup
from game.rules.trench.warband.armoury import BEASTS, WEAPONS
from game.rules.trench.warband.kit import Kit
from game.rules.trench.warband.system import TRENCH
from game.skirmish.battle import Fixtures
from game.skirmish.definition import Definition
from game.table.bases import Base
from game.table.board import TerrainLayer
from game.table.lengths import TOLERANCE, Point, within
from game.table.outlines import footprint
from game.table.sight.lines import Sighting, pieces_hiding, sees
from game.table.terrain import WALL_THICKNESS, Kind, Piece

SIGHTING = Sighting(flat=False, from_rim=False, eye=1.25, heights=(0.25, 0.75, 1.25), trenches=True)
FALL = 3.0
"""The least drop that hurts, and the least height that helps a shot."""

_TOUCHING = 0.25
_LEAST_COVER = 0.5
_LEDGE_REACH = 1.0
_SHELTERS = (Kind.WALL, Kind.COVER, Kind.PLATFORM, Kind.IMPASSABLE, Kind.TRENCH)


class TrenchFixtures(Fixtures):
    def __init__(self, definition: Definition, setup: Setup) -> None:
        super().__init__(definition, setup)
        self.numbers = TRENCH.numbers(setup.rulings)
        self.kits = {id: Kit.of(warband.models[index]) for id, (_, warband, index) in self.entries.items()}
        for id, (name, strength) in self.neutrals.items():
            self.kits[id] = Kit(name, BEASTS[strength], (WEAPONS[BEASTS[strength].weapon],), ())
            self.cards[id] = replace(self.kits[id].card, figure=BEAST_FIGURES[strength], role="Neutral")
        self.sees = lru_cache(8192)(self._sees)
        self.cover = lru_cache(4096)(self._cover)
        self._ledges = lru_cache(None)(self._ledges_at)

    def in_danger(self, at: Point) -> bool:
        return any(piece.kind is Kind.DANGEROUS for piece in self.board.pieces_at(at))

    def shelters(self, base: Base) -> list[Piece]:
        """The pieces that a base touches and that are big enough to be cover."""
        return [
            piece
            for piece in self.board.pieces_near(base, _TOUCHING)
            if piece.kind in _SHELTERS
            and within(_LEAST_COVER, piece.height)
            and within(2 * base.radius, _width(piece))
        ]

    def _sees(self, viewer: Base, target: Base) -> bool:
        return sees(self.board, SIGHTING, viewer, target)

    def _cover(self, attacker: Base, target: Base) -> Piece | None:
        shelters = self.shelters(target) if target.radius else []
        hiding = pieces_hiding(self.board, SIGHTING, attacker, target) if shelters else ()
        return next((piece for piece in shelters if piece in hiding), None)

    def below(self, z: float, drop: float) -> BaseGeometry:
        """The part of the table that is at least that far under a height."""
        return shapely.union_all([region for level, region in self.board.levels() if within(drop, z - level)])

    def ledge_by(self, base: Base) -> Point | None:
        """The nearest point of a ledge, if the base is near enough to go over it."""
        ledges = self._ledges(base.z)
        if ledges.is_empty:
            return None
        x, y = shapely.shortest_line(ledges, shapely.Point(base.at)).coords[0]
        return (x, y) if within(math.dist((x, y), base.at) - base.radius, _LEDGE_REACH) else None

    def _ledges_at(self, z: float) -> BaseGeometry:
        surface = shapely.union_all([region for level, region in self.board.levels() if level == z])
        walls = [
            footprint(wall).buffer(WALL_THICKNESS)
            for wall in self.board.on(TerrainLayer.WALL | TerrainLayer.LOW_WALL)
            if self.board.top(wall) > z
        ]
        if surface.is_empty:
            return surface
        return (surface.boundary & self.below(z, FALL).buffer(TOLERANCE)) - shapely.union_all(walls)


@lru_cache(maxsize=1024)
def _width(piece: Piece) -> float:
    corners = shapely.get_coordinates(footprint(piece).minimum_rotated_rectangle).tolist()
    return max(math.dist(a, b) for a, b in pairwise(corners))
