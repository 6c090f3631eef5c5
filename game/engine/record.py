"""A game as data: all that a save holds."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.engine.events import Event
from game.engine.orders import Order
from game.engine.picture import Clock, Marker, Model, Outcome, Picture, Rows, Score, Zone
from game.engine.referee import Position
from game.engine.scenario import Setup

HUMAN = "human"


class Change(Struct, frozen=True, omit_defaults=True):
    """The parts of a picture that differ from the one before."""

    models: tuple[Model, ...] = ()
    markers: tuple[Marker, ...] | None = None
    zones: tuple[Zone, ...] | None = None
    clock: Clock | None = None
    scores: tuple[Score, Score] | None = None
    facts: Rows | None = None
    standing: str | None = None

    @classmethod
    def between(cls, old: Picture, new: Picture) -> "Change":
        known = {model.id: model for model in old.models}
        parts = {part: getattr(new, part) for part in _WHOLE if getattr(new, part) != getattr(old, part)}
        return cls(tuple(model for model in new.models if known.get(model.id) != model), **parts)

    def applied_to(self, old: Picture) -> Picture:
        models = {model.id: model for model in (*old.models, *self.models)}
        parts = {part: getattr(self, part) for part in _WHOLE if getattr(self, part) is not None}
        return replace(old, models=tuple(models.values()), **parts)


_WHOLE = Change.__struct_fields__[1:]


class Beat(Struct, frozen=True, omit_defaults=True):
    """One order or answer, or one step that nobody ordered, and what came of it."""

    side: int | None
    order: Order
    events: tuple[Event, ...]
    change: Change


class Record(Struct):
    setup: Setup
    players: tuple[str, str]
    """Who sits at Blue and at Orange: "human" or an AI's name."""
    seed: int
    whim: int
    """Seeds the AI, which never learns the seed of the dice."""
    position: Position[Any]
    opening: Picture
    rolls: int = 0
    """How many rolls the seed has answered."""
    history: list[Beat] = msgspec.field(default_factory=list)
    outcome: Outcome | None = None
    standing_answers: tuple[dict[str, str], dict[str, str]] = msgspec.field(default_factory=lambda: ({}, {}))
    """For each seat, by a question's topic."""

    def pictures(self) -> Iterator[Picture]:
        """The table after each beat."""
        picture = self.opening
        for beat in self.history:
            picture = beat.change.applied_to(picture)
            yield picture
