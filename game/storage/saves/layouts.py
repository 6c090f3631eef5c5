"""Free-table layouts on disk: named ones, and a series of autosaves for each that is worked on."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import UserError
from game.free_table.layout import MOST_THINGS, LayoutRecord
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder
from game.storage.names import delete_file, file_stem
from game.storage.saves.autosave import KEPT, series_in
from game.storage.saves.envelope import Envelope, parsed
from game.storage.saves.migrations import NewerFormat, Steps
from game.storage.saves.save_checks import check_table
from game.storage.saves.save_files import Entry, files_in, first_to_open

STEPS: Steps = []
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""
ENVELOPE = Envelope("layout", "record", lambda: STEPS)
SIZE_LIMIT = 16 * 2**20


class _LayoutFile(Struct):
    record: LayoutRecord


def load_layout(path: Path) -> LayoutRecord:
    data = read_file(path, SIZE_LIMIT)
    try:
        record = parsed(msgspec.json.encode(ENVELOPE.opened(data)), _LayoutFile).record
        check_table(record.layout.table)
        ids = [thing.id for thing in record.layout.things]
        if len(ids) > MOST_THINGS or len(record.layout.tapes) > MOST_THINGS:
            raise UserError(f"it holds more than the limit of {MOST_THINGS} things")
        if len(set(ids)) < len(ids) or min(ids, default=1) < 1:
            raise UserError("its things do not each have a number of their own")
    except UserError as error:
        raise type(error)(f"{path.name} cannot be opened: {error}.") from error
    return record


def layout_path(name: str) -> Path:
    return data_folder("layouts") / f"{file_stem(name)}.json"


def write_layout(path: Path, record: LayoutRecord) -> None:
    write_file(path, ENVELOPE.sealed(record))


def layout_autosaves() -> list[Entry]:
    """The last worked on first."""
    return series_in(data_folder("layouts/autosaves"))


def named_layouts() -> list[Entry]:
    files = files_in(data_folder("layouts"))
    return [Entry(path, files[path]) for path in sorted(files, key=files.__getitem__, reverse=True)]


def open_layout(entry: Entry) -> tuple[LayoutRecord, str]:
    """The newest of its files that opens and, if that is not the very newest, a notice that says so."""
    instead = "An earlier autosave was opened instead."
    return first_to_open((entry.path, *entry.older), load_layout, instead, fatal=(NewerFormat,))


class LayoutAutosaver:
    """Each writes a series of its own, on a thread, so two windows never share a file."""

    def __init__(self, continues: Entry | None = None) -> None:
        """The files of the autosave that it `continues` go once it has written its own."""
        self._series, self._count = secrets.token_hex(6), 0
        self._kept: list[Path] = []
        self._superseded = continues if continues and continues.automatic else None
        self._writer = ThreadPoolExecutor(1, "autosave")
        self._writing: Future[None] | None = None
        self.trouble = ""
        """Why the last one was not written."""

    def save(self, record: LayoutRecord) -> None:
        if self._writing and not self._writing.cancel() and self._writing.done():
            self._writing.result()  # an error that is no fault of the disk's must not pass unseen
        self._writing = self._writer.submit(self._write, record)

    def flush(self) -> None:
        if self._writing:
            self._writing.result()

    def _write(self, record: LayoutRecord) -> None:
        self._count += 1
        path = data_folder("layouts/autosaves") / f"{self._series}-{self._count:06}.json"
        try:
            write_layout(path, record)
        except UserError as error:
            self.trouble = str(error)
            return
        self.trouble = ""
        self._kept.append(path)
        with suppress(UserError):
            if self._superseded:
                self._superseded.delete()
            self._superseded = None
            while len(self._kept) > KEPT:
                delete_file(self._kept.pop(0))
