"""Reserves: models that start off the table, and come on along an edge."""

from abc import abstractmethod
from collections.abc import Iterator
from functools import lru_cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.events import Moved
from game.engine.forecast import Forecast
from game.engine.orders import OnSpot, Order
from game.engine.sides import NEUTRAL
from game.skirmish.action import ENTRY_SPACING, ActionRule, Aiming
from game.skirmish.battle import AB
from game.skirmish.deployment import shut_in_notes
from game.skirmish.edges import gap_to_edge
from game.skirmish.part import Part
from game.skirmish.state import M
from game.table.bases import Base, near
from game.table.board import Board
from game.table.lengths import TOLERANCE, Point, along, inches, within
from game.table.movement.constraints import constraints_of
from game.table.movement.ground import ground_of
from game.table.moves import Footing, Near, why_not_stand
from game.table.outlines import points_of
from game.table.sampling import spots_in
from game.table.terrain import EDGES, Edge, Table

CLEAR_OF_ENEMIES = 1.0
_GLANCES = 7


class Reserves(ActionRule[AB, M], Part[AB, M]):
    """The action Enter, and the part that adds it. It opens the activation, and uses none of it."""

    verb, name, icon, key, enters, is_free = "enter", "Enter", "place", "m", True, True
    does, in_place_of = "comes on", "move"
    first_round = 2
    corner = 0.0
    """An entering base is more than this far from every other edge."""

    def __init__(self) -> None:
        self.actions = (self,)

    @abstractmethod
    def edges(self, battle: AB, model: M) -> list[Edge]: ...

    def possible_edges(self, battle: AB, model: M) -> list[Edge]:
        """With those that a roll to come may open to it."""
        return self.edges(battle, model)

    def waiting_edges(self, battle: AB, model: M) -> list[Edge]:
        return self.possible_edges(battle, model)

    def entrance(self, battle: AB, model: M) -> Point | None:
        edges = self.possible_edges(battle, model)
        return along(*stretch(battle.table, edges[0], 1.0, 0.0), 0.5) if edges else None

    def spots(self, battle: AB, model: M, option: str) -> Iterator[Point]:
        """The ends of each free stretch, and points between them no more than `ENTRY_SPACING` apart."""
        if (
            model in battle.to_come(model.side)
            and model.side != NEUTRAL
            and battle.state.round + 1 >= self.first_round
        ):
            lines = self._area(battle, model, self.possible_edges(battle, model))
            yield from points_of(lines.segmentize(ENTRY_SPACING))

    def _open_ground(self, battle: AB, model: M, edges: list[Edge]) -> list[tuple[BaseGeometry, list[Base]]]:
        mover = battle.combat.placing(battle, model)
        return [
            _open_ground(battle.board, edge, mover.base.radius, mover.footing, self.corner) for edge in edges
        ]

    def area(self, battle: AB, model: M) -> BaseGeometry:
        """The legal centres, as lines."""
        return self._area(battle, model, self.edges(battle, model))

    def _area(self, battle: AB, model: M, edges: list[Edge]) -> BaseGeometry:
        lines = shapely.union_all([line for line, _ in self._open_ground(battle, model, edges)])
        rings = tuple(Near(enemy.base, CLEAR_OF_ENEMIES) for enemy in battle.state.enemies(model))
        mover = replace(battle.combat.placing(battle, model), end_beyond=rings)
        free = constraints_of(battle.board, mover).standable(lines)
        return shapely.MultiLineString([part for part in shapely.get_parts(free) if part.length > 0])

    def can_enter(self, battle: AB, model: M) -> bool:
        if self.why_not(battle, model, ""):
            return False
        # One free spot is found far sooner than all of them.
        bases = [each.base for each in battle.state.on_table()]
        for _, spots in self._open_ground(battle, model, self.edges(battle, model)):
            for spot in spots:
                if not any(
                    near(spot, b, CLEAR_OF_ENEMIES) or near(replace(spot, z=b.z), b, 0) for b in bases
                ):
                    return True
        return not self.area(battle, model).is_empty

    def edge_touched(self, battle: AB, model: M, at: Point) -> Edge | None:
        base = Base(at, battle.fixtures.cards[model.id].radius)
        return next(
            (e for e in self.edges(battle, model) if within(gap_to_edge(battle.table, base, e), 0)), None
        )

    def why_not(self, battle: AB, model: M, option: str) -> str | None:
        return self.too_early(battle, self.first_round) if battle.state.round < self.first_round else None

    def too_early(self, battle: AB, round: int) -> str:
        return f"Reserves cannot be activated before {battle.combat.round_word} {round}."

    def why_not_at(self, battle: AB, model: M, order: Order) -> str | None:
        if len(order.route) != 1:
            return f"Choose where {battle.name(model)} enters."
        at, mover = order.route[0], battle.combat.placing(battle, model)
        if refusal := why_not_stand(battle.board, mover, at):
            return refusal
        edge, base = self.edge_touched(battle, model, at), battle.spot(at, mover.base.radius)
        if edge is None:
            return f"The base must touch the {' or the '.join(self.edges(battle, model))} edge."
        for each in EDGES:
            if each != edge and within(gap := gap_to_edge(battle.table, base, each), self.corner):
                return (
                    f'The base is {inches(gap)} from the {each} edge; it must be more than {self.corner:g}".'
                )
        if base.z > 0:
            return "A model cannot enter on a floor."
        if any(near(base, enemy.base, CLEAR_OF_ENEMIES) for enemy in battle.state.enemies(model)):
            return f'A model must enter more than {CLEAR_OF_ENEMIES:g}" from every enemy.'
        return None

    def do(self, battle: AB, model: M, order: Order) -> None:
        edge = self.edge_touched(battle, model, order.route[0])
        battle.combat.place(battle, model, order.route[0])
        battle.referee.tell(Moved(f"{battle.name(model)} enters by the {edge} edge.", model.id, order.route))

    def hint(self, battle: AB, model: M, option: str) -> str:
        return f"By the {' or the '.join(self.edges(battle, model))} edge. It is not a move"

    def aim(self, battle: AB, model: M, option: str, allowed: bool) -> Aiming:
        return OnSpot(battle.fixtures.cards[model.id].radius, lambda: self.area(battle, model)), None

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        if not legal:
            return Forecast()
        at = order.route[0]
        return Forecast(notes=shut_in_notes(battle, model, at) + battle.notes_at(model, last=False, at=at))


def stretch(table: Table, edge: Edge, inset: float, margin: float) -> tuple[Point, Point]:
    """The ends of the line that runs `inset` inside an edge, and stops `margin` short of its corners."""
    if edge in ("north", "south"):
        y = inset if edge == "north" else table.height - inset
        return (margin, y), (table.width - margin, y)
    x = inset if edge == "west" else table.width - inset
    return (x, margin), (x, table.height - margin)


@lru_cache(maxsize=64)
def _open_ground(
    board: Board, edge: Edge, radius: float, footing: Footing, corner: float
) -> tuple[BaseGeometry, list[Base]]:
    """Where terrain lets a base enter by an edge, and a few such bases."""
    floors = shapely.union_all([region for z, region in board.levels() if z > 0])
    line = shapely.LineString(
        stretch(board.table, edge, radius + TOLERANCE / 4, corner + radius + 5 * TOLERANCE)
    )
    free = (line & ground_of(board, radius, footing).standable) - floors
    return free, [Base(at, radius, board.surface(at)) for at in spots_in(free, _GLANCES)]
