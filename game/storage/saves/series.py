"""Autosaves: a series of numbered files, NAME-TOKEN-NUMBER, of which the last few are kept.

Each writer has a token of its own, so two windows never share a file.
"""

import re
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path

from game.errors import UserError
from game.storage.files import delete_file, write_file
from game.storage.saves.save_files import Entry, files_in

KEPT = 3
RETRY = 2.0
"""Seconds between tries while the disk refuses."""
_NUMBERED = re.compile(r"(.+)-(\d+)")


class SeriesWriter:
    """A thread of its own encodes and writes, so that a slow disk does not hold up the window."""

    suffix = ".json"

    def __init__(self, noun: str, folder: Path, prefix: str) -> None:
        self.name = f"{prefix}-{secrets.token_hex(6)}"
        self._noun, self._folder, self._count = noun, folder, 0
        self._files: list[Path] = []
        self._latest: tuple[Callable[[], bytes], int] | None = None
        self._failure, self._failed_at = "", 0.0
        self._news: list[str] = []
        self._thread = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] = self._thread.submit(lambda: None)

    def write(self, encode: Callable[[], bytes], kept: int = KEPT) -> None:
        """One that has not yet begun is dropped for this one."""
        self._check()
        self._writing.cancel()
        self._latest = (encode, kept)
        self._writing = self._thread.submit(self._write, encode, kept)

    def inherit(self, find: Callable[[], Iterable[Path]]) -> None:
        """Takes over the files that the work came from, oldest first, so that it is listed once."""

        def rename() -> None:
            with suppress(OSError):
                for path in find():
                    self._files.append(path.rename(self._next_path()))

        self._thread.submit(rename)

    def trouble(self) -> str | None:
        """What the player should be told, once: that saving fails, or that it works again."""
        self._check()
        due = self._failure and time.monotonic() - self._failed_at > RETRY
        if due and self._latest and self._writing.done():
            self.write(*self._latest)
        return self._news.pop(0) if self._news else None

    def flush(self, patience: float | None = None) -> bool:
        """Waits for the disk. Returns whether it has caught up."""
        return not wait([self._writing], patience).not_done

    def secure(self) -> None:
        """Raises a UserError unless the latest is on the disk, after one more try if need be."""
        self.flush()
        if self._latest and (self._failure or not self._files[-1:] or not self._files[-1].exists()):
            self._write(*self._latest)
        if self._failure:
            raise UserError(self._failure)

    def discard(self) -> None:
        """Deletes the series. A later write begins it again."""
        self._writing.cancel()
        self._latest = None
        self._writing = self._thread.submit(self._delete_all_but, 0)

    def close(self) -> None:
        self._thread.shutdown()
        with suppress(UserError):  # The player has been told, and has chosen to go.
            self.secure()

    def written(self) -> None:
        """Called on the writer's thread, each time that a file has reached the disk."""

    def _check(self) -> None:
        if self._writing.done() and not self._writing.cancelled():
            self._writing.result()  # An error that is no fault of the disk's must not pass unseen.

    def _write(self, encode: Callable[[], bytes], kept: int) -> None:
        path = self._next_path()
        try:
            write_file(path, encode())
        except UserError as error:
            if not self._failure:
                self._news.append(f"The {self._noun} is not being saved. {error}")
            self._failure, self._failed_at = str(error), time.monotonic()
            return
        if self._failure:
            self._news.append(f"The {self._noun} is being saved again.")
        self._files.append(path)
        self._delete_all_but(kept)
        self.written()

    def _delete_all_but(self, kept: int) -> None:
        self._failure = ""
        while len(self._files) > kept:
            with suppress(UserError):
                delete_file(self._files.pop(0))

    def _next_path(self) -> Path:
        self._count += 1
        return self._folder / f"{self.name}-{self._count:06}{self.suffix}"


def series_of(path: Path) -> tuple[str, int]:
    """The series that a file belongs to, and its number in it."""
    match = _NUMBERED.fullmatch(path.stem)
    return (match[1], int(match[2])) if match else (path.stem, 0)


def series_in(folder: Path, suffix: str = ".json") -> list[Entry]:
    """One for each series, the last written first."""
    series: dict[str, list[tuple[int, Path, float]]] = defaultdict(list)
    for path, modified in files_in(folder, suffix).items():
        name, number = series_of(path)
        series[name].append((number, path, modified))
    entries = []
    for files in series.values():
        (_, newest, modified), *older = sorted(files, reverse=True)
        entries.append(Entry(newest, modified, tuple(path for _, path, _ in older), automatic=True))
    return newest_first(entries)


def newest_first(entries: list[Entry]) -> list[Entry]:
    return sorted(entries, key=lambda entry: (entry.modified, entry.path), reverse=True)
