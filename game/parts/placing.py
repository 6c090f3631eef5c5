"""A step of the set-up in which a player puts a marker down."""

import math
from abc import ABC, abstractmethod
from typing import Generic

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.orders import Action, OnSpot, Order
from game.parts.markers import Markers
from game.skirmish.battle import AB
from game.skirmish.phase import Phase
from game.skirmish.state import M
from game.table.lengths import Point

_NEAR_ENOUGH = 0.05


class Placing(Phase[AB], ABC, Generic[AB, M]):
    setting_up = True
    verb = "marker"

    @abstractmethod
    def kind(self, battle: AB) -> Markers[AB, M]:
        """Of the marker that is to be placed next."""

    @abstractmethod
    def area(self, battle: AB) -> BaseGeometry: ...

    @abstractmethod
    def why_not_there(self, battle: AB, at: Point) -> str:
        """For a spot outside the area."""

    def buttons(self, battle: AB, model: str) -> list[Action]:
        kind = self.kind(battle)
        aim = OnSpot(kind.radius, lambda: self.area(battle), kind.look)
        return [
            Action(Order(self.verb), f"Place {kind.name}", "Anywhere on the lit ground", "place", "m", aim)
        ]

    def why_not(self, battle: AB, order: Order) -> str | None:
        if order.verb != self.verb or len(order.route) != 1 or not math.isfinite(sum(order.route[0])):
            return f"Choose where the {self.kind(battle).name} goes."
        return None if self.allows(battle, order.route[0]) else self.why_not_there(battle, order.route[0])

    def allows(self, battle: AB, at: Point) -> bool:
        return bool(self.area(battle).dwithin(shapely.Point(at), _NEAR_ENOUGH))
