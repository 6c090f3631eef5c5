"""The history of a finished game, for the parts to say what came of them."""

from collections.abc import Sequence
from typing import NamedTuple

from game.engine.events import Activated, Attacked, Hurt
from game.engine.record import HistoryEntry

Happened = tuple[str, object]
"""Something that a scenario is about, in plain text, and whether it came about."""


class Story(NamedTuple):
    history: Sequence[HistoryEntry]

    def ordered(self, verb: str) -> list[str]:
        """The models that were given such an order."""
        return [each.order.model for each in self.history if each.order.verb == verb]

    def did(self, kind: type[Activated | Attacked]) -> list[str]:
        return [event.model for each in self.history for event in each.events if isinstance(event, kind)]

    def hurt_at_a_rounds_end(self) -> bool:
        unordered = (each for each in self.history if each.side is None)
        return any(isinstance(event, Hurt) for each in unordered for event in each.events)
