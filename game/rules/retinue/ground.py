"""The terrain as these rules read it: footings, reach, sight, cover and buildings. Nothing here changes."""

from collections.abc import Callable
from functools import cached_property, lru_cache

from game.rules.retinue.tables import RADIUS
from game.table.bases import Base, distance
from game.table.board import Board
from game.table.lengths import Point, within
from game.table.moves import Footing, Mover, Route
from game.table.outlines import footprint, well_inside
from game.table.reach import reach_of
from game.table.sight.lines import Sighting, SightLine, rays, sees, trace
from game.table.terrain import LOW, Edge, Kind, Piece

ENGAGEMENT = 1.0
ROUGH = (Kind.DIFFICULT, Kind.DANGEROUS, Kind.TRENCH)
WALKING = Footing(slow=(), barred=ROUGH, platforms=True, ladders=True)
SCRAMBLING = Footing(slow=(), platforms=True, ladders=True)
CRAWLING = Footing(slow=(), barred=ROUGH, hurdles=False, platforms=True, step=0.0)
HOOVES = Footing(slow=(), barred=ROUGH)
CLIMBING = Footing(slow=(), platforms=True, climbs=True)
EYE = 1.25
SIGHTING = Sighting(flat=False, from_rim=False, eye=EYE, heights=(EYE,))


class RetinueGround:
    def __init__(self, board: Board) -> None:
        self.board, self.table = board, board.table
        self.open_sight: Callable[[Base, Base], bool] = lru_cache(65536)(
            lambda a, b: sees(board, SIGHTING, a, b)
        )
        """Whether the terrain alone lets one base see another."""
        self.cover: Callable[[Base, Base], int] = lru_cache(8192)(self._cover)
        self.in_reach: Callable[[Base, Base, float], bool] = lru_cache(8192)(self._in_reach)
        self.sites_at: Callable[[Point], tuple[int, ...]] = lru_cache(8192)(self._sites_at)
        self.route_into_reach: Callable[[Mover, Base, float], Route | None] = lru_cache(512)(
            lambda mover, target, reach: reach_of(board, mover).route_within(
                target, reach, lambda base: self.centre_line(base, target).hit is None
            )
        )
        self.route_to_edge: Callable[[Mover, tuple[Edge, ...]], Route | None] = lru_cache(256)(
            lambda mover, edges: reach_of(board, mover).route_to_edge(edges)
        )

    def base_at(self, at: Point) -> Base:
        return Base(at, RADIUS, self.board.surface(at, trenches=False))

    def centre_line(self, a: Base, b: Base) -> SightLine:
        return trace(self.board, (*a.at, a.z + EYE), (*b.at, b.z + EYE), trenches=False)

    def near(self, a: Base, b: Base, reach: float = ENGAGEMENT) -> bool:
        """Within reach, and with no terrain between."""
        far = reach + 2 * RADIUS + 0.01
        return abs(a.at[0] - b.at[0]) < far and abs(a.at[1] - b.at[1]) < far and self.in_reach(a, b, reach)

    def _in_reach(self, a: Base, b: Base, reach: float) -> bool:
        return within(distance(a, b), reach) and self.centre_line(a, b).hit is None

    def top(self, piece: Piece) -> float:
        return LOW if piece.kind in ROUGH else self.board.top(piece, trenches=False)

    def _cover(self, attacker: Base, target: Base) -> int:
        """The Skill defense dice that the best intervening piece gives."""
        board, best = self.board, 0
        for start, end in rays(SIGHTING, attacker, target):
            for piece in board.pieces_crossed(start[:2], end[:2]):
                if not within(self.top(piece), target.z) and not within(board.gap_to(attacker, piece), 1):
                    best = max(best, 2 if within(board.gap_to(target, piece), 1) else 1)
        return best

    def by_terrain(self, base: Base) -> bool:
        return any(piece.kind not in (Kind.DOOR, Kind.LADDER) for piece in self.board.pieces_near(base, 1))

    def is_rough(self, at: Point) -> bool:
        return any(piece.kind in ROUGH for piece in self.board.pieces_at(at))

    @cached_property
    def sites(self) -> dict[int, Piece]:
        """The buildings, by their place in the table's list of pieces."""
        return {index: piece for index, piece in enumerate(self.table.pieces) if piece.kind is Kind.BUILDING}

    @cached_property
    def middles(self) -> dict[int, Point]:
        return {index: well_inside(footprint(piece)) for index, piece in self.sites.items()}

    def _sites_at(self, at: Point) -> tuple[int, ...]:
        here = self.board.pieces_at(at)
        return tuple(index for index, piece in self.sites.items() if piece in here) if here else ()


@lru_cache(maxsize=8)
def ground_of(board: Board) -> RetinueGround:
    return RetinueGround(board)


def describe(piece: Piece) -> str:
    if piece.is_low:
        return "A low obstacle: cross it freely, but do not stop on it. It gives cover."
    return {
        Kind.IMPASSABLE: "No base can enter." + (" It gives cover." if piece.height else ""),
        Kind.BUILDING: "A building: a fighter whose centre is inside may Loot it.",
        Kind.DOOR: "A way through the wall.",
        Kind.LADDER: "A Move may use it, and pays its height.",
        Kind.PLATFORM: "Climb it, or take a ladder. It blocks sight and gives cover.",
        **dict.fromkeys((Kind.WALL, Kind.COVER), "Solid. It blocks sight and gives cover."),
    }.get(piece.kind, "Difficult: only a Scramble crosses it. It gives cover.")
