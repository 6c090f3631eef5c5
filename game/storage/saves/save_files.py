"""Save files: writing, opening, naming and listing them."""

import gc
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from msgspec.structs import replace

from game.engine.picture import Outcome, Picture
from game.engine.record import Record
from game.engine.scenario import CAMPAIGN_TITLE, Setup
from game.engine.sides import SIDE_NAMES
from game.engine.text import unique
from game.errors import UserError
from game.scenarios import definition_for
from game.storage.files import delete_file, read_file, write_file
from game.storage.folders import data_folder
from game.storage.names import file_stem, mid_sentence, tidy_name
from game.storage.saves.save_checks import playable
from game.storage.saves.save_format import SIZE_LIMIT, Preview, Save, decode_preview, decode_save, encode_save

S = TypeVar("S")
T = TypeVar("T")


def write_save(path: Path, record: Record, name: str = "") -> None:
    write_file(path, encode_save(record, name))


def save_path(name: str) -> Path:
    return data_folder("saves") / f"{file_stem(name)}.json"


def save_as(record: Record, name: str) -> Path:
    """Replaces a save of the same name."""
    path = save_path(name)
    write_save(path, record, tidy_name(name))
    return path


def load_save(path: Path) -> Record:
    """A game that is known to resume."""
    return load_playable(path).record


def load_playable(path: Path) -> Save:
    def decode(data: bytes) -> Save:
        save = decode_save(data)
        return replace(save, record=playable(save.record))

    return _opened(path, decode)


def load_replay(path: Path) -> Save:
    """For watching only. No rules are run, so it opens even if its position no longer would."""
    return _opened(path, decode_save)


def load_preview(path: Path) -> Preview:
    return _opened(path, decode_preview)


def _opened(path: Path, decode: Callable[[bytes], T]) -> T:
    data = read_file(path, SIZE_LIMIT)
    collecting = gc.isenabled()
    gc.disable()  # or the collector goes over the many new objects of a long history again and again
    try:
        return decode(data)
    except UserError as error:
        raise UserError(f"{path.name} cannot be opened: {error}.") from error
    finally:
        if collecting:
            gc.enable()


def first_to_open(
    sources: Iterable[S],
    load: Callable[[S], T],
    instead: str,
    none: str = "",
    fatal: tuple[type[UserError], ...] = (),
) -> tuple[T, str]:
    """What opens first and, if others were refused before it, the first reason followed by `instead`."""
    refusal = ""
    for source in sources:
        try:
            return load(source), refusal and f"{refusal} {instead}"
        except fatal:
            raise
        except UserError as error:
            refusal = refusal or str(error)
    raise UserError(refusal or none)


def progress(picture: Picture, outcome: Outcome | None) -> str:
    """Such as "round 3" or "won by Blue"."""
    if outcome:
        return "drawn" if outcome.winner is None else f"won by {SIDE_NAMES[outcome.winner]}"
    return mid_sentence(picture.clock.title)


def caption(setup: Setup, picture: Picture, outcome: Outcome | None) -> str:
    campaign = f"{setup.options[CAMPAIGN_TITLE]}: " if CAMPAIGN_TITLE in setup.options else ""
    return f"{campaign}{definition_for(setup).info.name}, {progress(picture, outcome)}"


def suggested_name(record: Record) -> str:
    """One that no save has yet."""
    first, taken = caption(record.setup, record.picture_after(), record.outcome), list[str]()
    while is_taken(name := unique(first, taken)):
        taken.append(name)
    return name


def is_taken(name: str) -> bool:
    try:
        return save_path(name).exists()
    except OSError:
        return False


@dataclass(frozen=True)
class Entry:
    """A line in the list of saves. Its file is read only when somebody looks at it."""

    path: Path
    modified: float
    older: tuple[Path, ...] = ()
    """The same game's earlier autosaves, newest first."""
    automatic: bool = False

    @cached_property
    def preview(self) -> Preview | str:
        """Or why there is none."""
        try:
            return load_preview(self.path)
        except UserError as error:
            return str(error)

    @property
    def finished(self) -> bool:
        return isinstance(self.preview, Preview) and self.preview.record.outcome is not None

    def delete(self) -> None:
        for path in (*reversed(self.older), self.path):
            delete_file(path)

    @property
    def when(self) -> str:
        """Such as "3 Jan 2027, 19:40"."""
        try:
            moment = datetime.fromtimestamp(self.modified)
        except (OverflowError, ValueError, OSError):
            return "at an unknown time"
        return f"{moment.day} {moment:%b %Y, %H:%M}"

    def name(self, name: str) -> Path:
        """Renames a save. An autosave is copied instead, since Continue still needs it."""
        save, path = load_replay(self.path), save_path(name)
        write_file(path, encode_save(save.record, tidy_name(name), save.saved))
        with suppress(OSError):
            os.utime(path, (self.modified, self.modified))  # it keeps its place in the list
            if not self.automatic and not path.samefile(self.path):
                self.delete()
        return path


def files_in(folder: Path, suffix: str = ".json") -> dict[Path, float]:
    """Each save file, and when it was last written."""
    found = {}
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() == suffix]
    except OSError:
        return {}
    for path in paths:
        try:
            found[path] = path.stat().st_mtime
        except OSError:
            continue  # another window has just removed it
    return found


def named_saves() -> list[Entry]:
    return [Entry(path, modified) for path, modified in files_in(data_folder("saves")).items()]
