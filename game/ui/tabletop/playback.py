"""Shows what happened, event by event. It needs only pictures and steps: no rules and no session."""

import math
from collections import deque
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import shapely

from game.engine.events import Attacked, Event, Hurt, Moved, Reasoned, Rolled, RoundBegan
from game.engine.picture import Model, Picture
from game.session.replay import PublicStep
from game.table.bases import Base
from game.table.lengths import Point
from game.ui.app import App
from game.ui.tabletop.log_entries import LogEntry, begins_entry

_GLIDE = 12.0
"""Inches a second."""
_SECONDS = {Attacked: 0.32, Rolled: 0.85, Hurt: 0.3, RoundBegan: 0.7, Reasoned: 0.15}
_LINGER = {Rolled: 1.4, Hurt: 1.1, RoundBegan: 0.5}
"""How long an event stays in sight once play has gone on."""


@dataclass(slots=True)
class Cue:
    """An event on show."""

    event: Event
    seconds: float
    """How long it holds up the next one."""
    base: Base | None
    """Where its model stood. For a roll, the last model to do anything."""
    age: float = 0.0

    @property
    def progress(self) -> float:
        return min(1.0, self.age / self.seconds) if self.seconds else 1.0

    @property
    def life(self) -> float:
        return self.seconds + _LINGER.get(type(self.event), 0)


class _Begins(NamedTuple):
    step: PublicStep


class Playback:
    def __init__(self, app: App, picture: Picture, steps: Iterable[PublicStep] = ()) -> None:
        self.app = app
        self.version = self.jumps = 0
        """One grows whenever the picture or the log changes, and the other when the log is begun afresh."""
        self.jump(picture, steps)

    def jump(self, picture: Picture, steps: Iterable[PublicStep] = ()) -> None:
        """Shows at once how things stand after some steps, from the picture before the first of them."""
        self.picture = picture
        self.entries: list[LogEntry] = []
        self.side: int | None = None
        """Whose order is being shown."""
        self.cues: list[Cue] = []
        self.facings: dict[str, float] = {}
        self.trails: dict[int, list[Moved]] = {}
        """For each side, its moves since another side last moved or decided."""
        self._rolling: list[Event] = []
        """A roll enters the log once its dice lie still."""
        self._scene: Base | None = None
        self._moved: dict[str, Point] = {}
        self._last_side: int | None = None
        self._waiting: deque[Event | PublicStep | _Begins] = deque()
        self.version, self.jumps = self.version + 1, self.jumps + 1
        self.queue(steps)
        self.skip()

    def queue(self, steps: Iterable[PublicStep]) -> None:
        for step in steps:
            self._waiting += (_Begins(step), *step.events, step)

    @property
    def log(self) -> list[Event]:
        return [event for entry in self.entries for event in entry.told]

    @property
    def busy(self) -> bool:
        return bool(self._waiting)

    def skip(self) -> None:
        while self._waiting:
            self._next()
        self.cues.clear()

    def update(self, dt: float, haste: float = 1) -> None:
        speed = self.app.settings.animation_speed * haste
        if not speed:
            self.skip()
            return
        for cue in self.cues:
            cue.age += dt * speed
        self.cues = [cue for cue in self.cues if cue.age < cue.life]
        while self._waiting and all(cue.progress == 1 for cue in self.cues):
            before = self.picture
            if begun := self._next():
                self._show(begun)
            elif _picked_up(before, self.picture):
                self.app.play("prize")

    def base_of(self, model: Model) -> Base | None:
        """Where a model is seen at this moment."""
        if model.id not in self._moved:
            return model.base
        at = self._moved[model.id]
        for cue in self.cues:
            if isinstance(cue.event, Moved) and cue.event.model == model.id and len(cue.event.route) > 1:
                eased = cue.progress**2 * (3 - 2 * cue.progress)
                spot = shapely.LineString(cue.event.route).interpolate(eased, normalized=True)
                at = (spot.x, spot.y)
        return Base(at, model.card.radius)

    def _next(self) -> Cue | None:
        step = self._waiting.popleft()
        self.version += 1
        for roll in self._rolling:
            self.entries[-1].add(roll, self.picture)
        self._rolling = [step] if isinstance(step, Rolled) else []
        if isinstance(step, _Begins):
            self.side, last = step.step.side, self.entries[-1] if self.entries else None
            if begins_entry(step.step.events, self.side, last):
                self.entries.append(LogEntry(self.side if self.picture.clock.round else None))
            return None
        if isinstance(step, PublicStep):
            self.picture = step.change.applied_to(self.picture)
            self._last_side = self._last_side if step.side is None else step.side
            self._moved.clear()
            return None
        if isinstance(step, RoundBegan):
            self.entries.append(LogEntry(None))
        if not self._rolling:
            self.entries[-1].add(step, self.picture)
        model = next((m for m in self.picture.models if m.id == getattr(step, "model", None)), None)
        base = self.base_of(model) if model else None
        seconds = _SECONDS.get(type(step), 0.0)
        if isinstance(step, Moved) and model and step.route:
            seconds = self._move(step, model)
        elif isinstance(step, Attacked) and base:
            self._face(step.model, base.at, step.at)
        self._scene = base or self._scene
        return Cue(step, seconds, self._scene if isinstance(step, Rolled) else base)

    def _move(self, event: Moved, model: Model) -> float:
        self._moved[model.id] = event.route[-1]
        if len(event.route) == 1:
            return 0.12
        if model.side != self._last_side:
            self.trails[model.side] = []
        self._last_side = model.side
        self.trails.setdefault(model.side, []).append(event)
        self._face(model.id, *event.route[-2:])
        return min(0.9, 0.15 + sum(math.dist(a, b) for a, b in pairwise(event.route)) / _GLIDE)

    def _face(self, model: str, start: Point, end: Point) -> None:
        if start != end:
            self.facings[model] = math.atan2(end[1] - start[1], end[0] - start[0])

    def _show(self, cue: Cue) -> None:
        if isinstance(cue.event, Rolled):
            self.cues = [other for other in self.cues if not isinstance(other.event, Rolled)]
        if cue.life:
            self.cues.append(cue)
        if sound := _sound(cue.event):
            self.app.play(sound)


def _picked_up(before: Picture, after: Picture) -> bool:
    """Whether a marker has left the table for a model's hands."""
    gone = {marker.look for marker in before.markers if marker not in after.markers}
    changed = (model for model in after.models if model not in before.models)
    return any(token.look in gone for model in changed for token in model.tokens)


def _sound(event: Event) -> str:
    match event:
        case Moved():
            return "step"
        case Attacked(style=style):
            return "blow" if style in ("blow", "arrow") else "shot"
        case Rolled():
            return "dice"
        case Hurt(removed=True):
            return "fall"
        case RoundBegan():
            return "round"
    return ""
