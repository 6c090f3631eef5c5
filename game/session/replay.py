"""A stored game with only its public side showing: pictures and events, but no state, orders or seed."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from game.engine.events import Event
from game.engine.picture import Picture
from game.engine.record import Change, HistoryEntry, Record
from game.engine.timeline import Chapter, chapters, round_starts, stops
from game.puzzles.puzzle import Puzzle
from game.scenarios import definition_for
from game.session.batch import Batch
from game.session.branches import RulesChanged as RulesChanged
from game.session.branches import branch, holds_secrets
from game.session.progress import count_game
from game.session.puzzle_making import puzzle_from
from game.session.review import Better, Review
from game.storage.saves.autosave import continue_game, open_entry
from game.storage.saves.save_files import Entry, load_replay, load_save, save_as, suggested_name
from game.storage.saves.save_format import encode_save


class PublicStep(NamedTuple):
    """One entry of the history without its order, which may hold a secret."""

    side: int | None
    events: tuple[Event, ...]
    change: Change


def public_steps(history: Iterable[HistoryEntry]) -> list[PublicStep]:
    return [PublicStep(entry.side, entry.events, entry.change) for entry in history]


class Replay:
    """Watching it runs no rules. `SeatView.resume` plays on from its end."""

    def __init__(self, record: Record, notice: str = "", name: str = "") -> None:
        self._record = record.copy()
        self.notice = notice
        """Says that a newer autosave was refused, if one was."""
        self.name = name
        self.setup, self.players, self.match = record.setup, record.players, record.match
        self.opening, self.outcome = record.opening, record.outcome
        self.info = definition_for(record.setup).info

    @classmethod
    def to_watch(cls, path: Path) -> "Replay":
        save = load_replay(path)
        return cls(save.record, name=save.name)

    @classmethod
    def to_play(cls, save: Path | Entry) -> "Replay":
        """Refuses a game whose position is not playable."""
        return cls(load_save(save)) if isinstance(save, Path) else cls(*open_entry(save))

    @classmethod
    def last_played(cls) -> "Replay":
        return cls(*continue_game())

    @cached_property
    def steps(self) -> list[PublicStep]:
        return public_steps(self._record.history)

    def picture_after(self, steps: int | None = None) -> Picture:
        return self._record.picture_after(steps)

    def stops(self) -> list[int]:
        return stops(self._record.history)

    def round_starts(self) -> list[tuple[int, int]]:
        return round_starts(self._record.history)

    def chapters(self) -> list[Chapter]:
        return chapters(self._record)

    def branch(self, steps: int) -> "Replay":
        """The game after so many steps, with new dice. Raises RulesChanged if it cannot be reached."""
        return Replay(branch(self._record, steps))

    def review(self) -> Review:
        return Review(self._record, self.stops())

    def make_puzzle(self, better: Better) -> Batch[Puzzle | None]:
        """Of the activation in which a better order was to be had."""
        return Batch(puzzle_from, [(encode_save(self._record, ""), better.step, better.order)])

    def holds_secrets(self) -> bool:
        return holds_secrets(self._record)

    def count_for_the_record(self) -> str:
        """Returns the medal, if it has earned a new one."""
        return count_game(self._record, date.today())

    def suggested_name(self) -> str:
        return suggested_name(self._record)

    def save_as(self, name: str) -> None:
        save_as(self._record, name)

    def export_report(self, jpegs: list[bytes]) -> Path:
        from game.storage.report import export_report  # the menu opens sooner without it

        return export_report(self._record, jpegs)
