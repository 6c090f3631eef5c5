"""The log's events in groups: one entry for each activation."""

from dataclasses import dataclass, field
from itertools import pairwise

from game.engine.events import Activated, Attacked, Event, Hurt, Reasoned, Rolled, RoundBegan
from game.engine.picture import Picture
from game.engine.text import bold, name


@dataclass(slots=True)
class LogEntry:
    side: int | None
    """Whose activation it is. None is the table's own business."""
    events: list[Event] = field(default_factory=list)
    models: set[str] = field(default_factory=set)
    """Who had a part in it."""
    told: list[Event] = field(default_factory=list)
    """Those of its events that have words."""
    harm: list[str] = field(default_factory=list)

    def add(self, event: Event, picture: Picture) -> None:
        self.events.append(event)
        self.told += [event] if event.text else []
        for model in picture.models:
            struck = isinstance(event, Attacked) and model.base and model.base.at == event.at
            if struck or model.id == getattr(event, "model", None):
                self.models.add(model.id)
            if isinstance(event, Hurt) and model.id == event.model:
                self.harm.append(f"{name(model.card.name, model.side)} {bold(event.caption)}")

    @property
    def actor(self) -> str:
        return next((event.model for event in self.events if isinstance(event, Activated)), "")

    @property
    def round(self) -> RoundBegan | None:
        return next((event for event in self.events if isinstance(event, RoundBegan)), None)

    @property
    def summary(self) -> str:
        """Its attack, or else the last thing that was done, and who was hurt."""
        attacks = [b for a, b in pairwise(self.events) if isinstance(a, Attacked) and b.text]
        told = [event for event in self.told if not isinstance(event, Reasoned | RoundBegan)]
        main = attacks[:1] or [event for event in told if not isinstance(event, Rolled)][-1:] or told[:1]
        harm = self.harm or ["no harm"] * bool(attacks)
        if main and isinstance(main[0], Hurt) and not attacks:
            harm = harm[:-1]  # its own words have said it
        return " · ".join([*(event.text.removesuffix(".") for event in main), *harm])


def begins_entry(events: tuple[Event, ...], side: int | None, last: LogEntry | None) -> bool:
    """Whether a step does."""
    opens = any(isinstance(event, Activated) for event in events)
    return last is None or opens or (side is None and last.side is not None and any(e.text for e in events))
