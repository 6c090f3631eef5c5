"""From the player's pointing to an order: the model picked, the action chosen, and where it is aimed."""

import math
from collections.abc import Collection

from shapely.geometry.base import BaseGeometry

from game.engine.forecast import Forecast
from game.engine.orders import Action, OnRoute, OnSpot, OnTarget, Order
from game.engine.picture import Marker, Model
from game.session.view import PublicPosition
from game.table.model.bases import Base
from game.table.model.lengths import Point
from game.table.movement.moves import Mover
from game.table.movement.reach import reach_of
from game.table.movement.snapping import ghost_at, spot_at
from game.ui.tabletop.overlays.preview import OrderIntent

_SPARE_KEYS = (*"123456789", *(f"{held}+{digit}" for held in ("ctrl", "ctrl+shift") for digit in "123456789"))
_SLIDE = 2.5
"""Inches from legal ground within which a ghost to be put down slides onto it."""
_NO_MOVE = Forecast(refusal="It cannot get any nearer to that.")


class OrderBuilder:
    """Made afresh for each prompt of a human. Nothing here changes the game."""

    def __init__(self, now: PublicPosition, picked: str = "") -> None:
        """`picked` stays picked, if it can."""
        assert now.prompt
        self.now, self.prompt = now, now.prompt
        self._areas: dict[Order, BaseGeometry] = {}
        self._forecasts: dict[Order, Forecast] = {}
        models = [now.picture.model(id) for id in self.prompt.models]
        alone = len(models) == 1 or (models and not any(model.base for model in models))
        self._obvious = models[0].id if alone else ""
        stays = picked in self.prompt.models
        self.pick(picked if stays else self._obvious)

    def pick(self, model: str) -> None:
        self.picked = model
        own = self.now.actions(model)
        general = self.now.actions() if model else []
        self.actions = own + [action for action in general if all(action.order != a.order for a in own)]
        self.choose(None)

    def choose(self, action: Action | None) -> None:
        self.chosen = action
        self.waypoints: tuple[Point, ...] = ()
        self.focus = (
            action.aim.targets[0] if action and _targets(action) and isinstance(action.aim, OnTarget) else ""
        )
        """The target that the keyboard is on."""

    def back_out(self) -> bool:
        """One step. Whether there was anything to back out of."""
        if self.waypoints:
            self.waypoints = self.waypoints[:-1]
        elif self.chosen:
            self.choose(None)
        elif self.picked != self._obvious:
            self.pick(self._obvious)
        else:
            return False
        return True

    def step(self, by: int) -> str:
        """To the next target of the chosen action, or else the next model. Returns its id."""
        if self.chosen and self.focus:
            self.focus = _next(_targets(self.chosen), self.focus, by)
            return self.focus
        if self.prompt.models:
            self.pick(_next(self.prompt.models, self.picked, by))
        return self.picked

    def keys(self, taken: Collection[str]) -> list[str]:
        """A key for each action: its own if that is free, or else a digit."""
        keys: list[str] = []
        for action in self.actions:
            wished = ("end" if action.key == "space" else action.key, *_SPARE_KEYS)
            keys.append(next((key for key in wished if key and key not in (*taken, *keys)), ""))
        return keys

    @property
    def mover(self) -> Action | None:
        """The action that a click on open ground would use."""
        offered = [self.chosen] if self.chosen else self.actions
        return next((a for a in offered if isinstance(a.aim, OnRoute | OnSpot) and not a.refusal), None)

    @property
    def targets(self) -> set[str]:
        """What a click would use an action on."""
        offered = [self.chosen] if self.chosen else self.actions
        return {target for action in offered for target in _targets(action) if not self.would_pick(target)}

    def would_pick(self, id: str) -> bool:
        """With a move chosen by its button, a click on the model's own base is a very short move."""
        if self.chosen and (id in _targets(self.chosen) or (id == self.picked and self.mover)):
            return False
        return id in self.prompt.models

    def area(self, action: Action) -> BaseGeometry:
        assert isinstance(action.aim, OnSpot)
        if action.order not in self._areas:
            self._areas[action.order] = action.aim.area()
        return self._areas[action.order]

    def rest_of(self, mover: Mover) -> Mover:
        """What is left of a move after the waypoints."""
        if not self.waypoints:
            return mover
        reach = reach_of(self.now.board, mover)
        return reach.after(reach.toward(self.waypoints[-1], self.waypoints[:-1])).mover

    def plain(self, action: Action) -> OrderIntent:
        """Of an action that needs no aiming."""
        return OrderIntent(action, action.order, self._forecast(action.order))

    def on_target(self, target: str) -> OrderIntent | None:
        """The first action that is allowed on it; failing that, the one that says most of range and sight."""
        offered = [a for a in ([self.chosen] if self.chosen else self.actions) if isinstance(a.aim, OnTarget)]
        allowed = [action for action in offered if target in _targets(action)]
        intents = [OrderIntent(a, a.at(target), self._forecast(a.at(target))) for a in allowed[:1] or offered]
        return min(intents, key=lambda i: (i.forecast.distance is None, -len(i.forecast.lines)), default=None)

    def at(self, point: Point, thing: Model | Marker | None, pull: float) -> OrderIntent | None:
        """For a pointer at a point, perhaps on a thing. `pull` is how far it snaps, in inches."""
        mover, aim = self.mover, self.chosen and self.chosen.aim
        if thing and self.would_pick(thing.id):
            return None
        if isinstance(thing, Model) and self._only_to_look_at(thing):
            return None
        if (
            isinstance(aim, OnTarget)
            and aim.ground
            and self.chosen
            and not (thing and thing.id in aim.targets)
        ):
            order = self.chosen.along(point)
            return OrderIntent(self.chosen, order, self.now.forecast(order))
        aimed_at = thing and (thing.id in self.targets or isinstance(thing, Model) or not mover)
        return (self.on_target(thing.id) if thing and aimed_at else None) or self.toward(point, pull)

    def _only_to_look_at(self, model: Model) -> bool:
        """A friend that nothing can be done to. Why not is said only of an action chosen by its button."""
        placing = self.mover and isinstance(self.mover.aim, OnSpot)
        return model.side == self.prompt.side and not (self.chosen or placing or model.id in self.targets)

    def toward(self, point: Point, pull: float) -> OrderIntent | None:
        """The move or the placing for a pointer, whatever it is on."""
        action, board = self.mover, self.now.board
        if action and isinstance(action.aim, OnRoute):
            ghost = ghost_at(board, action.aim.mover, point, action.aim.snaps, self.waypoints, pull)
            order = action.along(*ghost.route.points)
            forecast = self.now.forecast(order) if len(order.route) > 1 else _NO_MOVE
            return OrderIntent(action, order, forecast, ghost.base, ghost.route, ghost.snapped)
        if action and isinstance(action.aim, OnSpot):
            if pull and self.now.why_not(action.along(point)):
                spot = spot_at(self.area(action), point)
                point = spot if spot and math.dist(spot, point) <= _SLIDE else point
            order = action.along(point)
            forecast, base = self.now.forecast(order), Base(point, action.aim.radius)
            if order.model and not (action.aim.marker or forecast.refusal):
                arrived = self.now.outlook(order).arrived  # only the rules know at what height it would stand
                base = (arrived.picture.model(order.model).base if arrived else None) or base
            return OrderIntent(action, order, forecast, base)
        return None

    def _forecast(self, order: Order) -> Forecast:
        if order not in self._forecasts:
            self._forecasts[order] = self.now.forecast(order)
        return self._forecasts[order]


def _targets(action: Action) -> tuple[str, ...]:
    return action.aim.targets if isinstance(action.aim, OnTarget) and not action.refusal else ()


def _next(ids: tuple[str, ...], now: str, by: int) -> str:
    return ids[(ids.index(now) + by) % len(ids)] if now in ids else ids[min(0, by)]
