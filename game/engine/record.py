"""A game as data: all that a save holds."""

from collections.abc import Iterator
from datetime import date
from typing import Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from game.engine.events import Event
from game.engine.orders import Order
from game.engine.picture import Clock, Marker, Model, Outcome, Picture, Rows, Score, Token, Zone
from game.engine.referee import Position
from game.engine.scenario import Setup
from game.table.bases import Base

HUMAN = "human"
PLAYERS = (HUMAN, "easy", "normal", "hard", "random", "brawler")
"""Who may sit at a seat. Saves store these names."""


class ModelChange(Struct, frozen=True, omit_defaults=True):
    """What differs about a model whose card does not. Cards would be most of a save."""

    id: str
    base: Base | UnsetType | None = UNSET
    status: str | UnsetType = UNSET
    ready: bool | UnsetType = UNSET
    active: bool | UnsetType = UNSET
    badge: str | UnsetType = UNSET
    health: tuple[int, int] | UnsetType = UNSET
    pose: Literal["standing", "down", "stunned", "hidden"] | UnsetType = UNSET
    tokens: tuple[Token, ...] | UnsetType = UNSET
    tray: str | UnsetType = UNSET

    def applied_to(self, old: Model) -> Model:
        return replace(old, **{part: new for part in _TOUCHED if (new := getattr(self, part)) is not UNSET})


class Change(Struct, frozen=True, omit_defaults=True):
    """The parts of a picture that differ from the one before."""

    models: tuple[Model, ...] = ()
    """Newcomers, and those that a `ModelChange` cannot describe."""
    touches: tuple[ModelChange, ...] = ()
    markers: tuple[Marker, ...] | None = None
    zones: tuple[Zone, ...] | None = None
    clock: Clock | None = None
    scores: tuple[Score, Score] | None = None
    facts: Rows | None = None
    standing: str | None = None

    @classmethod
    def between(cls, old: Picture, new: Picture) -> "Change":
        known = {model.id: model for model in old.models}
        models, touches = [], []
        for model in new.models:
            before = known.get(model.id)
            if before == model:
                continue
            altered = ModelChange(model.id, **_differences(before, model, _TOUCHED)) if before else None
            if before and altered and altered.applied_to(before) == model:
                touches.append(altered)
            else:
                models.append(model)
        return cls(tuple(models), tuple(touches), **_differences(old, new, _WHOLE))

    def applied_to(self, old: Picture) -> Picture:
        return _changed(old, [self])


_TOUCHED = ModelChange.__struct_fields__[1:]
_WHOLE = Change.__struct_fields__[2:]


def _differences(old: Struct, new: Struct, parts: tuple[str, ...]) -> dict[str, Any]:
    return {part: getattr(new, part) for part in parts if getattr(new, part) != getattr(old, part)}


def _changed(picture: Picture, changes: list[Change]) -> Picture:
    models = {model.id: model for model in picture.models}
    for change in changes:
        for model in change.models:
            models[model.id] = model
        for altered in change.touches:
            models[altered.id] = altered.applied_to(models[altered.id])
    parts: dict[str, Any] = {}
    for part in _WHOLE:
        latest = (new for change in reversed(changes) if (new := getattr(change, part)) is not None)
        parts[part] = next(latest, getattr(picture, part))
    return replace(picture, models=tuple(models.values()), **parts)


class HistoryEntry(Struct, frozen=True, omit_defaults=True):
    """One order or answer, or one step that nobody ordered, and what came of it."""

    side: int | None
    order: Order
    """It may hold a secret, so it is never shown."""
    events: tuple[Event, ...]
    change: Change
    seed: int | None = None
    """Between two machines: the seed of the dice from this entry on."""


class Bookmark(Struct, frozen=True):
    """The game itself at the start of a round, so that it can be played on whatever the rules have become."""

    steps: int
    """How much of the history lies before it."""
    round: int
    seed: int
    rolls: int
    position: Position[Any]


class Record(Struct):
    setup: Setup
    players: tuple[str, str]
    """Who sits at Blue and at Orange: "human" or an AI's name."""
    seed: int
    ai_seed: int = msgspec.field(name="whim")
    """Seeds the AI, which never learns the seed of the dice. Its JSON key is documented, so it stays."""
    position: Position[Any]
    opening: Picture
    rolls: int = 0
    """How many rolls the seed has answered."""
    history: list[HistoryEntry] = msgspec.field(default_factory=list)
    outcome: Outcome | None = None
    standing_answers: tuple[dict[str, str], dict[str, str]] = msgspec.field(default_factory=lambda: ({}, {}))
    """For each seat, by a question's topic."""
    bookmarks: list[Bookmark] = msgspec.field(default_factory=list)
    match: str = ""
    """Between two machines: the name of the game's log."""
    salts: tuple[str, ...] = ()
    """Likewise, what each side's secret card is drawn by. The other side's is made up until the game ends."""
    hinted: bool = False
    reseated: bool = False
    """A seat has changed hands since it began."""
    daily: date | None = None
    """The day whose daily battle it is."""

    def pictures(self) -> Iterator[Picture]:
        """The table after each entry."""
        picture = self.opening
        for entry in self.history:
            picture = entry.change.applied_to(picture)
            yield picture

    def picture_after(self, steps: int | None = None) -> Picture:
        """The table after so many steps; by default, as it stands."""
        return _changed(self.opening, [entry.change for entry in self.history[:steps]])

    def copy(self) -> "Record":
        """One that further play leaves alone. It is cheap, since states and entries never change."""
        blue, orange = self.standing_answers
        return replace(
            self,
            history=list(self.history),
            standing_answers=(dict(blue), dict(orange)),
            bookmarks=list(self.bookmarks),
        )
