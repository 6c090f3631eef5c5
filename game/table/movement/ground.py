"""The terrain as one size of base with one footing meets it: where it can stand, and what a leg costs."""

import math
from functools import cached_property, lru_cache
from itertools import pairwise

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.board import PLATFORMS, SOLIDS, Board, Stretch, TerrainLayer, layers_of
from game.table.lengths import TOLERANCE, Point, along, within
from game.table.movement.legs import OPEN, Leg, Span
from game.table.movement.mover import CrossingKind, Footing
from game.table.outlines import footprint, grown
from game.table.shapes import HAIR, only
from game.table.terrain import WALL_THICKNESS, Kind, Piece

_SOLIDS = only(SOLIDS)
_LADDERS = only(TerrainLayer.LADDER)
_RAISED_KINDS = (Kind.WALL, Kind.COVER, Kind.PLATFORM)
LADDER_REACH = WALL_THICKNESS * 0.6  # a ladder drawn to a floor's edge also serves the wall along that edge


class Ground:
    def __init__(self, board: Board, radius: float, footing: Footing) -> None:
        self.board, self.radius, self.footing = board, radius, footing
        self.sunken = footing.platforms and footing.trenches
        uneven = board.on(PLATFORMS | TerrainLayer.TRENCH if self.sunken else PLATFORMS)
        self.flat = not (footing.platforms and (uneven or footing.climbs))
        self.faces = TerrainLayer(0) if self.flat else TerrainLayer.WALL | PLATFORMS
        """Solids whose height decides whether they are in the way."""
        hurdles = TerrainLayer.LOW_WALL | TerrainLayer.LOW_PLATFORM if footing.hurdles else TerrainLayer(0)
        self.solid = SOLIDS & ~hurdles & ~self.faces
        """Solids that are always in the way."""
        underfoot = layers_of((*footing.slow, *footing.barred, *footing.avoided, Kind.DANGEROUS)) | self.faces
        if self.sunken:
            underfoot |= TerrainLayer.TRENCH
        self._underfoot = only(underfoot) if board.on(underfoot) else None
        self._solid = only(self.solid) if board.on(self.solid) else None
        self._faces = only(self.faces)
        self.swept = max(0.0, radius - HAIR)
        self._anything = only(self.solid | underfoot)
        self._raised = not self.flat and bool(uneven)
        self._walked = lru_cache(1024)(self._walk)

    def z(self, at: Point) -> float:
        return self.board.surface(at, self.sunken) if self._raised else 0.0

    @cached_property
    def levels(self) -> list[tuple[float, BaseGeometry]]:
        if self.flat:
            return [(0.0, self.board.outline)]
        return self.board.levels(self.sunken)

    def why_not_stand(self, at: Point) -> str | None:
        table, rim = self.board.table, self.radius - TOLERANCE
        if not (rim <= at[0] <= table.width - rim and rim <= at[1] <= table.height - rim):
            return "The base would be off the table."
        z = self.z(at)
        for piece in self.board.around(at, self.swept, _SOLIDS):
            if self.bars(piece, z):
                return f"The base would be {'on' if piece.is_low else 'in'} the {piece.label}."
        if z < 0 and shapely.distance(self._sides[z], shapely.Point(at)) < self.swept:
            return "The base would be in the side of the trench."
        return None

    def bars(self, solid: Piece, z: float) -> bool:
        """A base may overhang what is no higher than it stands."""
        return self.flat or solid.kind is Kind.IMPASSABLE or not within(self.board.top(solid, self.sunken), z)

    @cached_property
    def _sides(self) -> dict[float, BaseGeometry]:
        """For each trench bottom, the foot of the higher ground around it."""
        return {
            z: shapely.union_all([region for lower, region in self.levels if lower <= z]).boundary
            for z, _ in self.levels
            if z < 0
        }

    @cached_property
    def standable(self) -> BaseGeometry:
        """Where the centre can be put down."""
        table, radius, solids = self.board.table, self.radius, self.board.on(SOLIDS)
        parts = []
        for z, region in self.levels:
            barred: list[BaseGeometry] = [footprint(solid) for solid in solids if self.bars(solid, z)]
            if z < 0:
                barred.append(self._sides[z])
            inside = region if self.flat else region.buffer(-TOLERANCE, join_style="mitre")
            parts.append(inside - shapely.union_all([grown(part, radius) for part in barred]))
        return shapely.union_all(parts) & shapely.box(
            radius, radius, table.width - radius, table.height - radius
        )

    def walk(self, a: Point, b: Point, started_in: tuple[Piece, ...] = ()) -> Leg:
        """The leg from a to b. Avoided ground that the move `started_in` is no obstacle."""
        return replace(self._walked(a, b, started_in))

    def _walk(self, a: Point, b: Point, started_in: tuple[Piece, ...]) -> Leg:
        board, leg = self.board, Leg(math.dist(a, b), OPEN)
        if not board.space.segment_query_first(a, b, self.swept, self._anything):
            return leg
        if self._solid and (hit := board.space.segment_query_first(a, b, self.swept, self._solid)):
            leg.block(hit.alpha, _in_the_way(board.piece_of[hit.shape]))
        stretches = board.stretches(a, b, self._underfoot) if self._underfoot else []
        if stretches:
            leg.spans = self._spans(leg, stretches, started_in)
            if not self.flat:
                self._cross_faces(leg, a, b)
        if not self.flat:
            self._brush_faces(leg, a, b, stretches)
        return leg

    def _spans(self, leg: Leg, stretches: list[Stretch], started_in: tuple[Piece, ...]) -> list[Span]:
        footing = self.footing
        cuts = [0.0]
        least = 1e-5 / max(leg.length, 1e-4)  # shorter spans are the seams between shapes
        for cut in sorted(end for stretch in stretches for end in stretch[:2]):
            if cuts[-1] + least < cut < 1 - least:
                cuts.append(cut)
        spans = []
        for start, end in pairwise([*cuts, 1.0]):
            span, middle = Span(start, end), (start + end) / 2
            for enters, leaves, piece in stretches:
                if not enters <= middle <= leaves:
                    continue
                kind = piece.kind
                if kind in footing.slow:
                    span.rate = 2.0
                if kind is Kind.DANGEROUS:
                    span.danger = piece
                if kind in footing.barred or (kind in footing.avoided and piece not in started_in):
                    leg.block(start, f"This move cannot cross the {piece.label}.")
                if not self.flat:
                    self._raise(span, piece)
            spans.append(span)
        return spans

    def _raise(self, span: Span, piece: Piece) -> None:
        """The highest solid under the centre gives a span its height; failing that, the deepest trench."""
        on_solid = span.piece is not None and span.piece.kind is not Kind.TRENCH
        if piece.kind in _RAISED_KINDS:
            top = self.board.top(piece, self.sunken)
            if not on_solid or top > span.z:
                span.z, span.piece = top, piece
        elif piece.kind is Kind.TRENCH and self.sunken and not on_solid and -piece.height < span.z:
            span.z, span.piece = -piece.height, piece

    def _cross_faces(self, leg: Leg, a: Point, b: Point) -> None:
        """Settle how the centre gets from each height to the next."""
        footing, spans, index = self.footing, leg.spans, 0
        while (index := index + 1) < len(spans):
            last, span = spans[index - 1], spans[index]
            if self.is_step(last.z, span.z):
                continue
            rise = span.rise = span.z - last.z
            ladder = footing.ladders and self.board.space.point_query_nearest(
                along(a, b, span.start), LADDER_REACH, _LADDERS
            )
            if rise < 0 and self._leap(leg, index):
                index += 1
            elif ladder:
                span.feat, span.toll = CrossingKind.LADDER, abs(rise)
            elif rise < 0 and within(-rise, footing.drop):
                span.feat = CrossingKind.DROP
            elif footing.climbs:
                span.feat, span.toll = CrossingKind.CLIMB, abs(rise)
            elif rise > 0 and span.piece and span.piece.kind is not Kind.TRENCH:
                leg.block(span.start, _in_the_way(span.piece))
            else:
                leg.block(span.start, f'This move cannot {"climb" if rise > 0 else "drop"} {abs(rise):g}".')

    def is_step(self, z: float, to: float) -> bool:
        height = abs(to - z)
        trench_side = max(z, to) <= 0 and not within(self.footing.trench_step, height)
        return trench_side or within(height, self.footing.step)

    def _leap(self, leg: Leg, index: int) -> bool:
        """If the span at `index` begins a gap that can be jumped, make the gap one span."""
        spans = leg.spans
        near, gap = spans[index - 1], spans[index]
        for landing in range(index + 1, len(spans)):
            far, floor = spans[landing], spans[landing - 1]
            rise = far.z - near.z
            if not within((far.start - gap.start) * leg.length + max(0.0, rise), self.footing.leap):
                break
            if far.z > floor.z and not self.is_step(floor.z, far.z):
                if any(side.piece and side.piece.kind in (Kind.WALL, Kind.COVER) for side in (near, far)):
                    break
                spans[index:landing] = [
                    Span(
                        gap.start,
                        far.start,
                        near.z,
                        1.0,
                        near.piece,
                        None,
                        CrossingKind.LEAP,
                        rise,
                        max(0.0, rise),
                    )
                ]
                return True
        return False

    def _brush_faces(self, leg: Leg, a: Point, b: Point, stretches: list[Stretch]) -> None:
        """A base cannot brush through a higher solid, unless its centre gets on or off it in this leg."""
        board = self.board
        first = board.space.segment_query_first(a, b, self.swept, self._faces)
        if not first or first.alpha >= leg.stop:
            return
        crossed = [piece for enters, _, piece in stretches if enters <= leg.stop]
        for hit in board.space.segment_query(a, b, self.swept, self._faces):
            piece = board.piece_of[hit.shape]
            if hit.shape is None or hit.alpha >= leg.stop or self._mounts(piece, crossed, leg):
                continue
            top = board.top(piece, self.sunken)
            for span in leg.spans:
                # A base in a shallow trench is a free step from the ground beside it.
                z = 0.0 if span.z < 0 and self.is_step(span.z, 0.0) else span.z
                if span.end < hit.alpha or within(top - z, self.footing.step):
                    continue
                part = hit.shape.segment_query(along(a, b, span.start), along(a, b, span.end), self.swept)
                if part:
                    leg.block(span.start + part.alpha * (span.end - span.start), _in_the_way(piece))
                    break

    def _mounts(self, piece: Piece, crossed: list[Piece], leg: Leg) -> bool:
        if piece not in crossed:
            return False
        return not any(span.start == leg.stop and span.piece is piece and span.rise > 0 for span in leg.spans)


def _in_the_way(piece: Piece) -> str:
    return f"The {piece.label} is in the way."


@lru_cache(maxsize=64)
def ground_of(board: Board, radius: float, footing: Footing) -> Ground:
    return Ground(board, radius, footing)
