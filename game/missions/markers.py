"""Markers on the table, and what all the actions that work one have in common."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.engine.forecast import Forecast, Note
from game.engine.orders import OnTarget, Order, Snap
from game.engine.picture import Marker
from game.engine.sides import SEATS
from game.skirmish.action import ActionRule, Aiming
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.state import M, Stored
from game.table.model.bases import Base, distance
from game.table.model.lengths import Point

MARKER_RADIUS = 0.5


class MarkerState(Struct, frozen=True, omit_defaults=True):
    at: Point | None = None
    """Where it lies, if it does."""
    owner: int | None = None
    carrier: str = ""
    worked_by: tuple[str, ...] = ()
    """The models that have had their go at it, where it takes several."""
    destroyed: bool = False


class Markers(Part[AB, M]):
    """All the markers of one kind. If saves hold them otherwise, override `fields`, `all` and `keep`."""

    def __init__(
        self, key: str, name: str, look: str, radius: float = MARKER_RADIUS, spots: Iterable[Point] = ()
    ) -> None:
        self.key, self.name, self.look, self.radius, self.spots = key, name, look, radius, tuple(spots)
        self._states = Stored[dict[str, MarkerState]](key, dict[str, MarkerState], {})
        self.stored = self.fields()

    def fields(self) -> tuple[Stored[Any], ...]:
        return (self._states,)

    def all(self, battle: AB) -> Mapping[str, MarkerState]:
        return self._states[battle.state]

    def keep(self, battle: AB, markers: dict[str, MarkerState]) -> None:
        self._states[battle.state] = markers

    def change(self, battle: AB, id: str, **changes: object) -> None:
        markers = dict(self.all(battle))
        markers[id] = replace(markers.pop(id, MarkerState()), **changes)
        self.keep(battle, markers)

    def discard(self, battle: AB, ids: list[str]) -> None:
        self.keep(battle, {id: marker for id, marker in self.all(battle).items() if id not in ids})

    def lying(self, battle: AB) -> dict[str, Base]:
        return {id: battle.spot(each.at, self.radius) for id, each in self.all(battle).items() if each.at}

    def label(self, battle: AB, id: str) -> str:
        """As in the middle of a sentence."""
        return f"the {self.name}"

    def title(self, battle: AB, id: str) -> str:
        label = self.label(battle, id)
        return label[0].upper() + label[1:]

    def on_start(self, battle: AB) -> None:
        for number, at in enumerate(self.spots, 1):
            self.change(battle, f"{self.key}-{number}", at=at)

    def markers(self, battle: AB) -> Iterator[Marker]:
        for id, base in self.lying(battle).items():
            yield Marker(id, self.look, base, self.title(battle, id), self.all(battle)[id].owner)

    def faults(self, battle: AB) -> Iterator[str]:
        table, models = battle.table, battle.state.models
        for marker in self.all(battle).values():
            if marker.at and not (0 <= marker.at[0] <= table.width and 0 <= marker.at[1] <= table.height):
                yield f"A {self.name} is off the table."
            if marker.owner not in (None, *SEATS) or not set(marker.worked_by) <= set(models):
                yield f"A {self.name} names a side or a model that does not exist."
            if marker.carrier and (marker.at or marker.carrier not in models or models[marker.carrier].out):
                yield f"The carrier of a {self.name} is not in the battle."


class MarkerAction(ActionRule[AB, M], Part[AB, M]):
    """An action on a marker within reach. It is also the part that adds that action to a scenario."""

    icon, key = "interact", "e"

    def __init__(self, kind: Markers[AB, M], verb: str = "interact", name: str = "Interact") -> None:
        self.kind, self.verb, self.name = kind, verb, name
        self.actions = (self,)

    def reach(self, battle: AB) -> float:
        return 1.0

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        """The markers that are for this model to work, however far off."""
        return self.kind.lying(battle)

    def why_not_marker(self, battle: AB, model: M, id: str) -> str | None:
        """Wherever the model is."""
        return None

    def _why_not_reach(self, battle: AB, model: M, id: str, base: Base) -> str | None:
        return battle.why_not_near(model, base, self.kind.title(battle, id), self.reach(battle))

    def targets(self, battle: AB, model: M) -> list[str]:
        base, reach = model.base, self.reach(battle)
        near = (id for id, each in self.candidates(battle, model).items() if battle.near(base, each, reach))
        return [id for id in near if not self.why_not_marker(battle, model, id)]

    def can_aim(self, battle: AB, model: M, option: str) -> bool:
        return bool(self.targets(battle, model))

    def why_not_at(self, battle: AB, model: M, order: Order) -> str | None:
        if (base := self.candidates(battle, model).get(order.target)) is None:
            return f"Choose a {self.kind.name} to {self.name}."
        return (
            super().why_not_at(battle, model, order)
            or self.why_not_marker(battle, model, order.target)
            or self._why_not_reach(battle, model, order.target, base)
        )

    def aim(self, battle: AB, model: M, option: str, allowed: bool) -> Aiming:
        if targets := self.targets(battle, model):
            return OnTarget(tuple(targets) if allowed else ()), None
        if not (markers := self.candidates(battle, model)):
            return OnTarget(()), f"There is no {self.kind.name} on the table to {self.name}."
        nearest = min(markers, key=lambda id: distance(model.base, markers[id]))
        return OnTarget(()), self.why_not_at(battle, model, Order(self.verb, model.id, nearest))

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        told = super().forecast(battle, model, order, legal)
        if (base := self.candidates(battle, model).get(order.target)) is None:
            return told
        title = f"{self.name}: {self.kind.label(battle, order.target)}"
        return replace(told, title=title, distance=distance(model.base, base))

    def snaps(self, battle: AB, model: M) -> Iterator[Snap]:
        for id, base in self.candidates(battle, model).items():
            yield Snap(base, self.reach(battle), f"in reach of {self.kind.label(battle, id)}")

    def notes_at(self, battle: AB, model: M, last: bool, before: AB) -> Iterator[Note]:
        for id, base in self.candidates(battle, model).items():
            if battle.near(model.base, base, self.reach(battle)):
                refusal = self.why_not_marker(battle, model, id)
                yield (
                    Note(refusal) if refusal else Note(f"In reach of {self.kind.label(battle, id)}.", "good")
                )
