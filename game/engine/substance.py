"""What happened, without the words that told it. Wording may change in any release; this may not."""

from collections.abc import Iterable, Iterator
from typing import Any

from game.engine.events import Activated, Attacked, Event, Hurt, Moved, Rolled, RoundBegan
from game.engine.picture import Picture

Fact = tuple[Any, ...]


def substance(events: Iterable[Event], picture: Picture) -> list[Fact]:
    """Of one step: its moves, attacks and dice, and how it left each model."""
    models = ((model.id, model.base, model.health, model.pose) for model in picture.models)
    return [*_facts(events), *models]


def _facts(events: Iterable[Event]) -> Iterator[Fact]:
    for event in events:
        match event:
            case RoundBegan():
                yield "round", event.number
            case Activated():
                yield "activated", event.model
            case Moved():
                yield "moved", event.model, event.route
            case Attacked():
                yield "attacked", event.model, event.at
            case Rolled():
                yield "rolled", *((throw.side, throw.faces) for throw in event.throws)
            case Hurt():
                yield "hurt", event.model, event.removed
