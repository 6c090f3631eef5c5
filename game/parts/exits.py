"""Leaving the table by choice."""

from collections.abc import Callable, Iterator

from game.engine.forecast import Forecast
from game.engine.orders import Order
from game.engine.picture import Zone
from game.engine.sides import SEATS, SIDE_NAMES
from game.parts.scores import models_escaped
from game.skirmish.action import ActionRule
from game.skirmish.battle import AB
from game.skirmish.edges import strip
from game.skirmish.part import Part
from game.skirmish.stakes import Stake, for_side
from game.skirmish.state import M, Stored
from game.table.moves import Route
from game.table.terrain import EDGES, Edge

_DRAWN = 0.6
"""The depth of an exit's strip."""


class Exit(ActionRule[AB, M], Part[AB, M]):
    """The action Escape, and the part that adds it. As it stands: anyone, by any edge that is not deadly."""

    verb, name, is_move, listed_last = "escape", "Escape", True, True
    summary = "A Move to the table's edge, and off it for good."
    does = "Escapes"

    def __init__(self) -> None:
        self.actions = (self,)

    def edges(self, battle: AB, model: M) -> tuple[Edge, ...]:
        return battle.open_edges()

    def way_out(self, battle: AB, model: M, gain: float) -> Stake:
        """What that one model would gain by leaving."""
        edges = self.edges(battle, model)
        return Stake("the edge", edges, for_side(model.side, gain), verb=self.verb, only=(model.id,))

    def stakes(self, battle: AB) -> Iterator[Stake]:
        for side in SEATS:
            if (prize := battle.prize(models_escaped, side)) > 0 and self.edges(battle, battle.leader(side)):
                last = len(battle.state.on_table()) == 1
                yield self.way_out(battle, battle.leader(side), prize)._replace(
                    only=None,
                    for_each=True,
                    can_wait=battle.rounds_left() or 0,
                    decisive=last or battle.fixtures.victory.might_end_on(models_escaped),
                )

    def why_not_leave(self, battle: AB, model: M) -> str | None:
        """However near an edge it is."""
        return None

    def route(self, battle: AB, model: M) -> Route | None:
        return battle.combat.route_off(battle, model, self.edges(battle, model))

    def why_not(self, battle: AB, model: M, option: str) -> str | None:
        if refusal := self.why_not_leave(battle, model) or battle.combat.why_not_walk(battle, model):
            return refusal
        return None if self.route(battle, model) else "No open edge is within one Move."

    def do(self, battle: AB, model: M, order: Order) -> None:
        route = self.route(battle, model)
        assert route is not None
        self.leave(battle, model, route)

    def leave(self, battle: AB, model: M, route: Route) -> None:
        battle.combat.escape(battle, model, route)

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        if route := legal and self.route(battle, model):
            return Forecast(self.name, route=route.points, notes=tuple(self.notes(battle, model, order)))
        return Forecast(self.name)


class Exits(Exit[AB, M]):
    """Only by certain edges. A model that flees by any has not used them."""

    LEFT = Stored[tuple[str, ...]]("left", tuple[str, ...], ())
    stored = (LEFT,)

    def __init__(self, open_to: Callable[[AB, int], tuple[Edge, ...]]) -> None:
        super().__init__()
        self.open_to = open_to

    def edges(self, battle: AB, model: M) -> tuple[Edge, ...]:
        return self.open_to(battle, model.side)

    def options(self, battle: AB, model: M) -> tuple[str, ...]:
        return ("",) if self.edges(battle, model) else ()

    def escaped(self, battle: AB, side: int) -> int:
        return sum(battle[id].side == side for id in self.LEFT[battle.state])

    def leave(self, battle: AB, model: M, route: Route) -> None:
        self.LEFT[battle.state] += (model.id,)
        super().leave(battle, model, route)

    def hint(self, battle: AB, model: M, option: str) -> str:
        edges = self.edges(battle, model)
        return (
            self.summary
            if len(edges) == len(EDGES)
            else f"A Move to the {' or '.join(edges)} edge, and off it for good."
        )

    def zones(self, battle: AB) -> Iterator[Zone]:
        for edge in EDGES if battle.state.round and not battle.phase.setting_up else ():
            if sides := [side for side in SEATS if edge in self.open_to(battle, side)]:
                label = f"{SIDE_NAMES[sides[0]]} exit" if len(sides) == 1 else "Exit"
                side = sides[0] if len(sides) == 1 else None
                yield Zone(
                    "guide" if side is None else "side",
                    label,
                    (strip(battle.table, edge, _DRAWN),),
                    side=side,
                )

    def faults(self, battle: AB) -> Iterator[str]:
        if not all(id in battle.state.models and battle[id].escaped for id in self.LEFT[battle.state]):
            yield "A model has used an exit, but has not left."
