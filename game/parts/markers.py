"""Markers on the table, and what all the actions that work one have in common."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from game.engine.dice import Target
from game.engine.events import Rolled, Throw
from game.engine.forecast import Chance, Forecast, Note
from game.engine.orders import OnTarget, Order, Snap
from game.engine.picture import Marker
from game.engine.sides import SEATS
from game.engine.text import bold, capital, count, side_name
from game.skirmish.action import ActionRule, Aiming
from game.skirmish.battle import AB
from game.skirmish.part import Part
from game.skirmish.stakes import Count, Gains, Stake
from game.skirmish.state import M, Stored
from game.table.bases import Base, distance
from game.table.lengths import Point

MARKER_RADIUS = 0.5
_BEGUN = 0.6
"""Where several models must work a marker, each but the last earns this much of an equal share."""


class MarkerState(Struct, frozen=True, omit_defaults=True):
    at: Point | None = None
    """Where it lies, if it does."""
    owner: int | None = None
    carrier: str = ""
    worked_by: tuple[str, ...] = ()
    """The models that have had their go at it, where it takes several."""
    searched: bool = False
    moved: bool = False
    """It has begun to travel."""
    claimed: int | None = None
    """By which side; likewise the next three."""
    destroyed: int | None = None
    arrived: int | None = None
    freed: int | None = None


class Markers(Part[AB, M]):
    """All the markers of one kind, which the state holds under `key`."""

    def __init__(
        self, key: str, name: str, look: str, radius: float = MARKER_RADIUS, spots: Iterable[Point] = ()
    ) -> None:
        self.key, self.name, self.look, self.radius, self.spots = key, name, look, radius, tuple(spots)
        self._states = Stored[dict[str, MarkerState]](key, dict[str, MarkerState], {})
        self.stored = (self._states,)
        self.real: int | None = None
        """With a number, only so many are real, and none can be used before it is searched."""

    def all(self, battle: AB) -> Mapping[str, MarkerState]:
        return self._states[battle.state]

    def change(self, battle: AB, id: str, **changes: object) -> None:
        markers = dict(self.all(battle))
        markers[id] = replace(markers.pop(id, MarkerState()), **changes)
        self._states[battle.state] = markers

    def discard(self, battle: AB, ids: list[str]) -> None:
        self._states[battle.state] = {id: each for id, each in self.all(battle).items() if id not in ids}

    def lying(self, battle: AB) -> dict[str, Base]:
        return {id: battle.spot(each.at, self.radius) for id, each in self.all(battle).items() if each.at}

    def usable(self, battle: AB) -> dict[str, Base]:
        lying = self.lying(battle)
        return (
            lying if self.real is None else {id: lying[id] for id in lying if self.all(battle)[id].searched}
        )

    def label(self, battle: AB, id: str) -> str:
        """As in the middle of a sentence."""
        return f"the {self.name}"

    def title(self, battle: AB, id: str) -> str:
        return capital(self.label(battle, id))

    def worth(self, battle: AB, id: str, side: int) -> float:
        """The share of a win that a side could get from a marker for as long as it is there to be used."""
        return 0.0

    def claimed(self, battle: AB, side: int) -> int:
        return sum(each.claimed == side and each.destroyed is None for each in self.all(battle).values())

    def destroyed(self, battle: AB, side: int) -> int:
        """By that side."""
        return sum(each.destroyed == side for each in self.all(battle).values())

    def standing(self, battle: AB, side: int) -> int:
        """Not destroyed, and not the enemy's."""
        return sum(
            each.destroyed is None and each.owner in (None, side) for each in self.all(battle).values()
        )

    def arrived(self, battle: AB, side: int) -> int:
        return sum(each.arrived == side for each in self.all(battle).values())

    def freed(self, battle: AB, side: int) -> int:
        return sum(each.freed == side for each in self.all(battle).values())

    def on_used(self, battle: AB, side: int) -> None:
        """An action on one of them has been completed."""

    def on_start(self, battle: AB) -> None:
        for number, at in enumerate(self.spots, 1):
            self.change(battle, f"{self.key}-{number}", at=at)

    def markers(self, battle: AB) -> Iterator[Marker]:
        for id, base in self.lying(battle).items():
            marker, look, label = self.all(battle)[id], self.look, self.title(battle, id)
            if self.real and not marker.searched:
                look, label = "unsearched", f"{label}? Unsearched"
            elif marker.claimed is not None:
                label += f", claimed by {side_name(marker.claimed)}"
            side = marker.owner if marker.claimed is None else marker.claimed
            tag = capital(self.name) if self.label(battle, id) == f"the {self.name}" else ""
            yield Marker(id, look, base, label, side, tag)

    def faults(self, battle: AB) -> Iterator[str]:
        table, models = battle.table, battle.state.models
        for marker in self.all(battle).values():
            if marker.at and not (0 <= marker.at[0] <= table.width and 0 <= marker.at[1] <= table.height):
                yield f"A {self.name} is off the table."
            sides = {marker.owner, marker.claimed, marker.destroyed, marker.arrived, marker.freed}
            if not sides <= {None, *SEATS} or any(
                each.split(" ")[-1] not in models for each in marker.worked_by
            ):
                yield f"A {self.name} names a side or a model that does not exist."
            if marker.carrier and (marker.at or marker.carrier not in models or models[marker.carrier].out):
                yield f"The carrier of a {self.name} is not in the battle."


class MarkerAction(ActionRule[AB, M], Part[AB, M]):
    """An action on a marker within reach. It is also the part that adds that action to a scenario."""

    icon, key, does = "interact", "e", "sets to work on"
    needs = 1
    """The face of a die."""
    takes = 1
    """So many different models of one side must do it."""
    in_prospect = 1.0
    """As for a `Stake`."""
    tag = ""
    """Tells its entries in `worked_by` from those of another action on the same marker."""

    def __init__(self, kind: Markers[AB, M], verb: str = "interact", name: str = "Interact") -> None:
        self.kind, self.verb, self.name = kind, verb, name
        self.actions = (self,)
        self.open_to: Callable[[AB, int], bool] = lambda battle, side: True
        """Whether a side may take it."""

    def reach(self, battle: AB) -> float:
        return 1.0

    def candidates(self, battle: AB, model: M) -> dict[str, Base]:
        """The markers that are for this model to work, however far off."""
        return self.kind.usable(battle)

    def options(self, battle: AB, model: M) -> tuple[str, ...]:
        return ("",) if self.open_to(battle, model.side) else ()

    def workers(self, battle: AB, id: str, side: int) -> list[str]:
        """The models of a side that have done their part."""
        done = self.kind.all(battle)[id].worked_by
        return [each.id for each in battle.state.roster(side) if self.tag + each.id in done] if done else []

    def finishes(self, battle: AB, id: str, side: int) -> bool:
        return len(self.workers(battle, id, side)) + 1 >= self.takes

    @abstractmethod
    def complete(self, battle: AB, model: M, id: str) -> None: ...

    @abstractmethod
    def prize(self, battle: AB, id: str, side: int) -> float:
        """The share of a win that a side gains by completing it."""

    def stakes(self, battle: AB) -> Iterator[Stake]:
        rights = [self.within_rights(battle, battle.leader(side)) for side in SEATS]
        for id, base in (rights[0] | rights[1]).items():
            blue, orange = (self._gains(battle, id, side) if id in rights[side] else () for side in SEATS)
            done = [each for side in SEATS for each in self.workers(battle, id, side)]
            yield Stake(
                self.kind.label(battle, id),
                base,
                (blue, orange),
                self.reach(battle),
                self.verb,
                id,
                only=tuple(each for each in battle.state.models if each not in done) if done else None,
                contested=self.takes == 1 and bool(blue and orange),
                decisive=any(map(battle.fixtures.victory.might_end_on, self.counts())),
                in_prospect=self.in_prospect,
            )

    def counts(self) -> tuple[Count, ...]:
        """What completing it adds to at once."""
        return ()

    def _gains(self, battle: AB, id: str, side: int) -> Gains:
        # A failed roll can be tried again, so it costs less than its odds.
        prize = self.prize(battle, id, side) * (1 + float(self.odds)) / 2
        share, left = _BEGUN * prize / self.takes, self.takes - len(self.workers(battle, id, side))
        return (*[share] * (left - 1), prize - share * (self.takes - 1)) if prize > 0 else ()

    def gained(self, battle: AB, side: int) -> float:
        begun = (id for id, each in self.kind.all(battle).items() if each.worked_by and each.at)
        return sum(
            _BEGUN * self.prize(battle, id, side) * len(self.workers(battle, id, side)) / self.takes
            for id in begun
        )

    @property
    def odds(self) -> Fraction:
        return Fraction(7 - self.needs, 6)

    def begun_text(self, battle: AB, id: str) -> str:
        return f"sets to work on {self.kind.label(battle, id)}"

    def do(self, battle: AB, model: M, order: Order) -> None:
        id = order.target
        if self.needs > 1:
            passed, faces = battle.referee.roll(Target(1, self.needs))
            title = f"{battle.name(model)} tries: {self.name}"
            throw = Throw(model.side, faces, f"needs {self.needs}+", dim=() if passed else (0,))
            battle.referee.tell(Rolled(title, (throw,), bold("It works." if passed else "It fails.")))
            if not passed:
                return
        if self.finishes(battle, id, model.side):
            self.complete(battle, model, id)
            self.kind.on_used(battle, model.side)
        else:
            battle.say(f"{battle.name(model)} {self.begun_text(battle, id)}.")
            self.kind.change(
                battle, id, worked_by=(*self.kind.all(battle)[id].worked_by, self.tag + model.id)
            )

    def start_again(self, battle: AB, id: str) -> None:
        """For an action that may have to be done once more."""
        if done := self.kind.all(battle)[id].worked_by:
            self.kind.change(
                battle, id, worked_by=tuple(each for each in done if not each.startswith(self.tag))
            )

    def why_not_marker(self, battle: AB, model: M, id: str) -> str | None:
        """Wherever the model is."""
        if self.takes > 1 and model.id in self.workers(battle, id, model.side):
            return "It has done its part: it takes someone else."
        return None

    def _why_not_reach(self, battle: AB, model: M, id: str, base: Base) -> str | None:
        return battle.why_not_near(model, base, self.kind.title(battle, id), self.reach(battle))

    def targets(self, battle: AB, model: M) -> list[str]:
        base, reach = model.base, self.reach(battle)
        near = (
            id for id, each in self.within_rights(battle, model).items() if battle.near(base, each, reach)
        )
        return [id for id in near if not self.why_not_marker(battle, model, id)]

    def can_aim(self, battle: AB, model: M, option: str) -> bool:
        return bool(self.targets(battle, model))

    def why_not_at(self, battle: AB, model: M, order: Order) -> str | None:
        if (base := self.candidates(battle, model).get(order.target)) is None:
            return f"{self.name} cannot be aimed at that: choose a {self.kind.name}."
        return (
            super().why_not_at(battle, model, order)
            or self.why_not_marker(battle, model, order.target)
            or self._why_not_reach(battle, model, order.target, base)
        )

    def aim(self, battle: AB, model: M, option: str, allowed: bool) -> Aiming:
        if targets := self.targets(battle, model):
            return OnTarget(tuple(targets) if allowed else ()), None
        if not (markers := self.candidates(battle, model)):
            return OnTarget(()), f"There is no {self.kind.name} to use it on."
        nearest = min(markers, key=lambda id: distance(model.base, markers[id]))
        return OnTarget(()), self.why_not_at(battle, model, Order(self.verb, model.id, nearest))

    def forecast(self, battle: AB, model: M, order: Order, legal: bool) -> Forecast:
        told = super().forecast(battle, model, order, legal)
        if (base := self.candidates(battle, model).get(order.target)) is None:
            return told
        title = f"{self.name}: {self.kind.label(battle, order.target)}"
        told = replace(told, title=title, distance=distance(model.base, base))
        if legal and self.needs > 1:
            odds = self.odds
            told = replace(told, chances=(Chance("it works", odds, "good"), Chance("it fails", 1 - odds)))
        return told

    def notes(self, battle: AB, model: M, order: Order) -> Iterator[Note]:
        if (more := self.takes - 1 - len(self.workers(battle, order.target, model.side))) > 0:
            yield Note(f"{count(more, 'other model')} must do the same.")

    def within_rights(self, battle: AB, model: M) -> dict[str, Base]:
        return self.candidates(battle, model) if self.open_to(battle, model.side) else {}

    def snaps(self, battle: AB, model: M) -> Iterator[Snap]:
        for id, base in self.within_rights(battle, model).items():
            yield Snap(base, self.reach(battle), f"in reach of {self.kind.label(battle, id)}")

    def notes_at(self, battle: AB, model: M, last: bool) -> Iterator[Note]:
        for id, base in self.within_rights(battle, model).items():
            if battle.near(model.base, base, self.reach(battle)):
                refusal = self.why_not_marker(battle, model, id)
                yield (
                    Note(refusal) if refusal else Note(f"In reach of {self.kind.label(battle, id)}.", "good")
                )
