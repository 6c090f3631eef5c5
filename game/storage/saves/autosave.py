"""Saving after every order, and Continue.

Each Autosaver writes a series of its own, SCENARIO-TOKEN-NUMBER.json, so two windows never share a file.
"""

import re
import secrets
import time
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from game.engine.record import Record
from game.engine.substance import substance
from game.errors import UserError
from game.storage.folders import data_folder
from game.storage.names import delete_file
from game.storage.saves.save_files import (
    Entry,
    caption,
    files_in,
    first_to_open,
    load_preview,
    load_save,
    named_saves,
    write_save,
)

KEPT = 3
PATIENCE = 0.25
"""Seconds that an order waits for the one before it to reach the disk."""
_ABANDONED = 3600
"""Seconds after which a temporary file can only be a killed process's."""
_NUMBERED = re.compile(r"(.+)-(\d+)")


class Autosaver:
    """Saves the game at once, and again whenever it is called. A thread of its own does the writing."""

    def __init__(self, record: Record) -> None:
        self._record = record
        self._folder = data_folder("autosaves")
        self._series = f"{record.setup.scenario}-{secrets.token_hex(6)}"
        self._count = 0
        self._kept: list[Path] = []
        self._failing = False
        self._news: list[str] = []
        self._latest = record.copy()
        self._writer: ThreadPoolExecutor | None = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] = self._writer.submit(self._begin, self._latest)
        self._lagging = False

    def __call__(self) -> None:
        if self._writer is None:
            return
        self._latest = self._record.copy()
        # Waiting keeps the disk at most one order behind. A disk that hangs is not waited for again.
        self._lagging = bool(wait([self._writing], 0 if self._lagging else PATIENCE).not_done)
        if self._lagging:
            self._writing.cancel()
        self._writing = self._writer.submit(self._write, self._latest)

    def trouble(self) -> str | None:
        """What the player should be told, once: that saving fails, or that it works again."""
        if self._writing.done() and not self._writing.cancelled():
            self._writing.result()  # an error that is no fault of the disk's must not pass unseen
        return self._news.pop(0) if self._news else None

    def flush(self) -> None:
        wait([self._writing])

    def close(self) -> None:
        """Writes only what the last order left: after an error the record itself may be half changed."""
        if self._writer is None:
            return
        self._writer.shutdown()
        self._writer = None
        if self._failing or not (self._kept and self._kept[-1] in files_in(self._folder)):
            self._write(self._latest)

    def _begin(self, record: Record) -> None:
        """A continued game takes over the files that it came from, so that it is listed once."""
        with suppress(OSError):
            for path in _files_ending_in(record):
                self._kept.append(path.rename(self._next_path()))
        self._write(record)
        with suppress(OSError):
            for path in self._folder.glob(".*.tmp"):
                if time.time() - path.stat().st_mtime > _ABANDONED:
                    path.unlink()

    def _write(self, record: Record) -> None:
        path = self._next_path()
        try:
            write_save(path, record)
        except UserError as error:
            if not self._failing:
                self._news.append(f"The game goes on, but is not being saved. {error}")
            self._failing = True
            return
        if self._failing:
            self._news.append("The game is being saved again.")
        self._failing = False
        self._kept.append(path)
        while len(self._kept) > (1 if record.outcome else KEPT):
            with suppress(UserError):
                delete_file(self._kept.pop(0))

    def _next_path(self) -> Path:
        self._count += 1
        return self._folder / f"{self._series}-{self._count:06}.json"


def _files_ending_in(record: Record) -> list[Path]:
    """The series that was opened to get this very game, up to the file that holds it and oldest first."""
    models = substance((), record.picture_after())
    for entry in autosaves():
        paths = [entry.path, *entry.older] if entry.path.name.startswith(record.setup.scenario) else []
        for index, path in enumerate(paths):
            with suppress(UserError):
                if substance((), load_preview(path).picture) == models and load_save(path) == record:
                    return paths[index:][::-1]
    return []


def autosaves() -> list[Entry]:
    return series_in(data_folder("autosaves"))


def series_of(path: Path) -> tuple[str, int]:
    """The series that a file belongs to, and its number in it."""
    match = _NUMBERED.fullmatch(path.stem)
    return (match[1], int(match[2])) if match else (path.stem, 0)


def series_in(folder: Path) -> list[Entry]:
    """One for each series, the last played first."""
    series: dict[str, list[tuple[int, Path, float]]] = defaultdict(list)
    for path, modified in files_in(folder).items():
        name, number = series_of(path)
        series[name].append((number, path, modified))
    entries = []
    for files in series.values():
        (_, newest, modified), *older = sorted(files, reverse=True)
        entries.append(Entry(newest, modified, tuple(path for _, path, _ in older), automatic=True))
    return _newest_first(entries)


def all_saves() -> list[Entry]:
    return _newest_first(autosaves() + named_saves())


def _newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.modified, entry.path), reverse=True)


def can_continue() -> bool:
    return not all(entry.finished for entry in autosaves())


def continue_caption() -> str:
    """Such as "Ashfall, round 3", or "" if there is no game to continue."""
    for entry in autosaves():
        if entry.finished:
            continue
        for path in (entry.path, *entry.older):
            with suppress(UserError):
                preview = load_preview(path)
                return caption(preview.record.setup, preview.picture, None)
    return ""


def open_entry(entry: Entry) -> tuple[Record, str]:
    """The newest of its files that opens and, if that is not the very newest, a notice that says so."""
    return first_to_open((entry.path, *entry.older), load_save, "An earlier autosave was opened instead.")


def continue_game() -> tuple[Record, str]:
    """The unfinished game that was played last, and a notice if Continue had to fall back."""
    unfinished = (entry for entry in autosaves() if not entry.finished)
    instead, none = "An earlier game was opened instead.", "There is no unfinished game to continue."
    (record, notice), passed_over = first_to_open(unfinished, open_entry, instead, none)
    return record, passed_over or notice
