"""The player's record: finished games and puzzles. It stays in their folder, and is sent nowhere."""

from collections.abc import Callable
from datetime import date
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from game.engine.text import unique
from game.errors import UserError, warn
from game.storage.files import locked, read_file, write_file
from game.storage.folders import data_folder
from game.storage.saves.envelope import Envelope, parsed
from game.storage.saves.migrations import NewerFormat, Steps

STEPS: Steps = []
"""As for saves: the first turns format 1 into format 2, in place. Only ever append."""
ENVELOPE = Envelope("record", "record", lambda: STEPS)
SIZE_LIMIT = 8 * 2**20

Result = Literal["won", "drawn", "lost"]
Standing = Literal["tried", "solved", "at once"]
"""Of a puzzle. The last is for a first answer that solved it, with no hint."""


class Game(Struct, frozen=True, omit_defaults=True):
    id: str
    """Every save of one game has the same."""
    day: date
    scenario: str
    """Its name."""
    level: str
    result: Result
    helped: bool = False
    """By the Hint or by house rules."""
    daily: date | None = None
    """Whose daily battle it was."""


class Progress(Struct):
    games: list[Game] = msgspec.field(default_factory=list)
    puzzles: dict[str, Standing] = msgspec.field(default_factory=dict)


class _ProgressFile(Struct):
    record: Progress


class _Damaged(UserError):
    pass


def progress_path() -> Path:
    return data_folder() / "record.json"


def load_progress() -> Progress:
    if not (path := progress_path()).exists():
        return Progress()
    data = read_file(path, SIZE_LIMIT)
    try:
        return parsed(msgspec.json.encode(ENVELOPE.opened(data)), _ProgressFile).record
    except UserError as error:
        kind = UserError if isinstance(error, NewerFormat) else _Damaged
        raise kind(f"Your record, {path.name}, cannot be opened: {error}.") from error


def change_progress(change: Callable[[Progress], object]) -> Progress:
    """It is read afresh, since another window may have added to it. A damaged file is kept beside the new."""
    with locked("record"):
        try:
            progress = load_progress()
        except _Damaged as error:
            progress, path = Progress(), progress_path()
            kept = unique("record-damaged", (each.stem for each in path.parent.glob("*.json")), "{}-{}")
            write_file(path.with_stem(kept), read_file(path, SIZE_LIMIT))
            warn(f"{error} It is kept as {kept}.json, and a new one has been begun.")
        change(progress)
        if len(data := ENVELOPE.sealed(progress)) > SIZE_LIMIT:
            raise UserError(f"Your record has outgrown the limit of {SIZE_LIMIT >> 20} MB.")
        write_file(progress_path(), data)
    return progress
