"""An editor's unsaved work, autosaved whole at each change, even while it has faults."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

import msgspec
from filelock import FileLock, Timeout
from msgspec import Raw, Struct

from game.errors import UserError
from game.storage.documents import Origin
from game.storage.files import read_file
from game.storage.folders import data_folder
from game.storage.saves.migrations import NewerFormat, check_format
from game.storage.saves.save_files import Entry, first_to_open
from game.storage.saves.series import SeriesWriter, series_in, series_of

T = TypeVar("T")
FORMAT = 1
_SUFFIX = ".draft"
_SIZE_LIMIT = 2**27


class Draft(Struct, frozen=True):
    """MessagePack, since a table's draft holds its picture."""

    format: int
    noun: str
    name: str
    origin: Origin | None
    put_aside: bool
    """The player chose to keep it for later, so there is no need to announce it."""
    work: Raw

    def work_as(self, kind: type[T]) -> T:
        return _decoded(self.work, kind)


class Recovered(NamedTuple):
    """Unsaved work from an earlier window."""

    entry: Entry
    draft: Draft


class DraftWriter(SeriesWriter):
    """It holds a lock for as long as it lives, by which other windows know to leave its files alone."""

    suffix = _SUFFIX

    def __init__(self, noun: str, continues: Entry | None = None) -> None:
        super().__init__(noun, data_folder("unsaved"), noun)
        self._lock = _lock_of(self.name)
        if continues:
            self._hold()
            self.inherit(lambda: (*reversed(continues.older), continues.path))

    def keep(self, name: str, origin: Origin | None, work: Callable[[], object], put_aside: bool) -> None:
        def encode() -> bytes:
            self._hold()
            packed = Raw(msgspec.msgpack.encode(work()))
            return msgspec.msgpack.encode(Draft(FORMAT, self._noun, name, origin, put_aside, packed))

        self.write(encode)

    def close(self) -> None:
        super().close()
        _let_go(self._lock)

    def _hold(self) -> None:
        with suppress(OSError):  # The write will then fail too, and say why.
            self._lock.acquire()


def abandoned_drafts() -> list[Entry]:
    """Those that no open window is working on, the newest first."""
    found = []
    for entry in series_in(data_folder("unsaved"), _SUFFIX):
        lock = _lock_of(series_of(entry.path)[0])
        try:
            lock.acquire(blocking=False)
        except Timeout:
            continue
        except OSError:
            pass  # Nobody can hold a lock that cannot be made.
        _let_go(lock)
        found.append(entry)
    return found


def open_draft(entry: Entry) -> Draft:
    return first_to_open((entry.path, *entry.older), _load, "", fatal=(NewerFormat,))[0]


def _load(path: Path) -> Draft:
    draft = _decoded(read_file(path, _SIZE_LIMIT), Draft)
    try:
        check_format(draft.format, [])
    except UserError as error:
        raise type(error)(f"{path.name} cannot be opened: {error}.") from error
    return draft


def _decoded(data: bytes | Raw, kind: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=kind)
    except (msgspec.MsgspecError, RecursionError, UnicodeError) as error:
        raise UserError("This unsaved work is damaged, and cannot be opened.") from error


def _lock_of(series: str) -> FileLock:
    return FileLock(data_folder("unsaved") / f"{series}.lock", thread_local=False)


def _let_go(lock: FileLock) -> None:
    lock.release(force=True)
    with suppress(OSError):
        Path(lock.lock_file).unlink()
