"""A history in the units that players think in: activations and rounds."""

from typing import NamedTuple

from game.engine.events import Activated, Event, Hurt, Moved, RoundBegan
from game.engine.picture import Picture, Score
from game.engine.record import HistoryEntry, Record


class Chapter(NamedTuple):
    """A round, or the set-up."""

    title: str
    events: list[Event]
    picture: Picture
    """The table as it ended."""
    scores: tuple[Score, Score]


def chapters(record: Record) -> list[Chapter]:
    found = []
    title, before = "Set-up", record.opening
    events: list[Event] = []
    for entry, after in zip(record.history, record.pictures(), strict=True):
        # One step can end a round and begin the next. If it harmed nobody, the table before it is the truer.
        ended = before
        for event in entry.events:
            if isinstance(event, RoundBegan):
                found.append(Chapter(title, events, ended, after.scores))
                title, events = event.text or f"Round {event.number}", []
            else:
                events.append(event)
                ended = after if isinstance(event, Hurt | Moved) else ended
        before = after
    return [*found, Chapter(title, events, before, before.scores)]


def stops(history: list[HistoryEntry]) -> list[int]:
    """Where a replay can rest, as counts of steps: the start, between any two activations, and the end.

    Each deployment counts as an activation, and so does whatever ends a round.
    """
    found, told, playing = [0], False, False
    for index, entry in enumerate(history):
        kinds = {type(event) for event in entry.events}
        if told and (kinds & {Activated, RoundBegan} or (Moved in kinds and not playing)):
            found.append(index)
            told = False
        told = told or bool(kinds)
        playing = playing or RoundBegan in kinds
    return [*found, len(history)] if history else found


def round_starts(history: list[HistoryEntry]) -> list[tuple[int, int]]:
    """For each round, how many steps lie before it, and its number."""
    return [
        (index, event.number)
        for index, entry in enumerate(history)
        for event in entry.events
        if isinstance(event, RoundBegan)
    ]
