"""Reserves: which edge each model enters by, and where along it."""

from collections.abc import Iterator
from functools import lru_cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.candidates import spots_in
from game.engine.dice import Total
from game.engine.events import Moved, Rolled, Said, Throw
from game.engine.orders import Action, OnSpot, Order
from game.engine.procedures import gap_to_edge, opposite
from game.engine.referee import Referee
from game.engine.sides import BLUE, other
from game.engine.text import bold, side_name
from game.rules.trench.activation import open_activation
from game.rules.trench.battle import ENGAGED, near
from game.rules.trench.bloody_fog.setting_up import placing, waiting
from game.rules.trench.bloody_fog.state import ENTER, GROUPS, HOLD, Fog, Group
from game.rules.trench.injury import LEVELS
from game.rules.trench.state import Soldier
from game.table.bases import Base
from game.table.board import Board
from game.table.course import course_of
from game.table.ground import ground_of
from game.table.lengths import TOLERANCE, Point, inches, within
from game.table.moves import Near, why_not_stand
from game.table.terrain import EDGES, Edge, Table

FIRST_ENTRY = 2
CORNER = 8.0
"""An entering base is more than this far from every other edge."""

_GLANCES = 7


def roll_for_flanks(fog: Fog, referee: Referee) -> None:
    state = fog.state
    die, faces = referee.roll(Total(1))
    edge: Edge = "west" if die <= 3 else "east"
    holder = state.initiative
    state.flanks = (edge, opposite(edge)) if holder == BLUE else (opposite(edge), edge)
    verdict = (
        f"{side_name(holder)} by the {bold(edge)} edge, {side_name(other(holder))} by the {opposite(edge)}."
    )
    referee.tell(Rolled("Where the A groups enter", (Throw(holder, faces),), verdict))


def group_edge(fog: Fog, side: int, group: Group) -> Edge | None:
    """None until it is known."""
    edges, whose = (fog.state.flanks, side) if group == "A" else (fog.state.homes, other(side))
    return edges[whose] if edges else None


def edges_for(fog: Fog, soldier: Soldier) -> list[Edge]:
    own = fog.state.groups.get(soldier.id)
    return [
        edge for group in GROUPS if own in (None, group) and (edge := group_edge(fog, soldier.side, group))
    ]


def stretch(table: Table, edge: Edge, inset: float, margin: float) -> tuple[Point, Point]:
    """The ends of the line that runs `inset` inside an edge, and stops `margin` short of its corners."""
    if edge in ("north", "south"):
        y = inset if edge == "north" else table.height - inset
        return (margin, y), (table.width - margin, y)
    x = inset if edge == "west" else table.width - inset
    return (x, margin), (x, table.height - margin)


def _centres(table: Table, edge: Edge, radius: float) -> tuple[Point, Point]:
    return stretch(table, edge, radius + TOLERANCE / 4, CORNER + radius + 5 * TOLERANCE)


@lru_cache(maxsize=64)
def _open_ground(board: Board, edge: Edge, radius: float) -> BaseGeometry:
    floors = shapely.union_all([region for z, region in board.levels() if z > 0])
    line = shapely.LineString(_centres(board.table, edge, radius))
    return (line & ground_of(board, radius, LEVELS).standable) - floors


def entry_area(fog: Fog, soldier: Soldier) -> BaseGeometry:
    """The legal centres, as lines."""
    board = fog.field.board
    lines = shapely.union_all(
        [_open_ground(board, edge, soldier.base.radius) for edge in edges_for(fog, soldier)]
    )
    rings = tuple(Near(enemy.base, ENGAGED) for enemy in fog.enemies(soldier))
    free = course_of(board, replace(placing(fog, soldier), end_beyond=rings)).standable(lines)
    return shapely.MultiLineString([part for part in shapely.get_parts(free) if part.length > 0])


def can_enter(fog: Fog, soldier: Soldier) -> bool:
    if fog.state.turn < FIRST_ENTRY:
        return False
    # One free spot is found far sooner than all of them.
    bases, radius = [each.base for each in fog.on_table()], soldier.base.radius
    for edge in edges_for(fog, soldier):
        for base in _glances(fog.field.board, edge, radius):
            if not any(near(base, each, ENGAGED) or near(replace(base, z=each.z), each, 0) for each in bases):
                return True
    return not entry_area(fog, soldier).is_empty


@lru_cache(maxsize=64)
def _glances(board: Board, edge: Edge, radius: float) -> list[Base]:
    spots = spots_in(_open_ground(board, edge, radius), _GLANCES)
    return [Base(at, radius, board.surface(at)) for at in spots]


def _edge_touched(fog: Fog, soldier: Soldier, at: Point) -> Edge | None:
    base = Base(at, soldier.base.radius)
    return next(
        (e for e in edges_for(fog, soldier) if within(gap_to_edge(fog.field.table, base, e), 0)), None
    )


def why_not_enter(fog: Fog, soldier: Soldier, order: Order) -> str | None:
    if soldier.on_table:
        return f"{fog.name(soldier)} is already on the table."
    if fog.state.turn < FIRST_ENTRY:
        return f"Reserves cannot be activated before turn {FIRST_ENTRY}."
    if order.verb != ENTER or len(order.route) != 1:
        return f"Choose where {fog.name(soldier)} enters."
    at = order.route[0]
    if refusal := why_not_stand(fog.field.board, placing(fog, soldier), at):
        return refusal
    edge, base = _edge_touched(fog, soldier, at), fog.field.spot(at, soldier.base.radius)
    if edge is None:
        return f"The base must touch the {' or the '.join(edges_for(fog, soldier))} edge."
    for each in EDGES:
        if each != edge and within(gap := gap_to_edge(fog.field.table, base, each), CORNER):
            return f'The base is {inches(gap)} from the {each} edge; it must be more than {CORNER:g}".'
    if base.z > 0:
        return "A model cannot enter on a floor."
    if any(near(base, enemy.base, ENGAGED) for enemy in fog.enemies(soldier)):
        return f'A model must enter more than {ENGAGED:g}" from every enemy.'
    return None


def put_on(fog: Fog, soldier: Soldier, at: Point) -> Edge | None:
    state, edge = fog.state, _edge_touched(fog, soldier, at)
    soldier.place, soldier.base = "table", fog.field.spot(at, soldier.base.radius)
    state.origins = {**state.origins, soldier.id: "flank" if edge in ("west", "east") else "rear"}
    return edge


def enter(fog: Fog, soldier: Soldier, at: Point, referee: Referee) -> None:
    """It opens the activation, and is no action: all of them remain."""
    edge = put_on(fog, soldier, at)
    referee.tell(Moved(f"{fog.name(soldier)} enters by the {edge} edge.", soldier.id, (at,)))
    open_activation(fog, soldier, referee)


def why_not_hold(fog: Fog) -> str | None:
    state = fog.state
    if state.activation or not all(soldier.activated for soldier in fog.on_table(state.side)):
        return "First activate every model that is on the table."
    if state.turn > (last := fog.field.numbers.last_turn_to_hold):
        return f"After turn {last}, Reserves that can enter must."
    return None


def hold(fog: Fog, referee: Referee) -> None:
    for soldier in waiting(fog, fog.state.side):
        soldier.activated = True
    referee.tell(Said(f"{side_name(fog.state.side)} holds its Reserves back for this turn."))


def actions(fog: Fog, model: str) -> Iterator[Action]:
    """With a model in Reserves picked, or with none."""
    if model:
        soldier = fog[model]
        hint = f"By the {' or the '.join(edges_for(fog, soldier))} edge. It is not a move"
        aim = OnSpot(soldier.base.radius, lambda: entry_area(fog, soldier))
        yield Action(Order(ENTER, model), "Enter", hint, "place", "m", aim)
    if not why_not_hold(fog):
        yield Action(Order(HOLD), "Hold Reserves", "No more of your models enter this turn", "pass", "o")
