"""Leaving the table by choice."""

from game.engine.forecast import Forecast
from game.engine.orders import Order
from game.skirmish.action import ActionRule
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.state import M
from game.table.model.terrain import Edge
from game.table.movement.moves import Route


class Exit(ActionRule[AB, M], Part[AB, M]):
    """The action Escape, and the part that adds it. As it stands: anyone, by any edge that is not deadly."""

    verb, name, is_move, listed_last = "escape", "Escape", True, True
    summary = "A Move to the table's edge, and off it for good."

    def __init__(self) -> None:
        self.actions = (self,)

    def edges(self, battle: AB, model: M) -> tuple[Edge, ...]:
        return battle.open_edges()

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
        battle.combat.escape(battle, model, route)

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        if route := legal and self.route(battle, model):
            return Forecast(self.name, route=route.points, notes=tuple(self.notes(battle, model, order)))
        return Forecast(self.name)
