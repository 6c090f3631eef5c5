"""A match on the disk: a line with its terms and this side's secrets, and then one for each entry."""

import base64
import os
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock, Timeout
from msgspec import Struct

from game.engine.scenario import Setup
from game.errors import UserError
from game.network.invitations import Route
from game.network.match import Match, Terms
from game.network.messages import VERSION
from game.network.peer import Line
from game.network.seal import Seal
from game.storage.files import delete_file, read_file, write_file
from game.storage.folders import data_folder
from game.storage.saves.save_files import files_in

_SIZE_LIMIT = 64 * 2**20
_SUFFIX = ".log"


class Header(Struct):
    version: int
    side: int
    seed: bytes
    route: Route
    terms: Terms
    proposal: Setup
    """What the lobby offers for another game."""
    chat: tuple[Line, ...] = ()
    conceded: bool = False
    """This side has asked to, and the log may not have it yet."""


def journal_path(match: str) -> Path:
    """A save from elsewhere may name anything."""
    return data_folder("matches") / f"{''.join(filter(str.isalnum, match))[:16]}{_SUFFIX}"


def last_journal() -> Path:
    if not (files := files_in(data_folder("matches"), _SUFFIX)):
        raise UserError("There is no unfinished game with another machine.")
    return max(files, key=files.__getitem__)


class Journal:
    """One window at a time has it. Two would write different orders in one place."""

    def __init__(self, path: Path) -> None:
        self._path, self._lock = path, FileLock(path.with_suffix(".lock"), timeout=0)
        try:
            self._lock.acquire()
        except Timeout as error:
            raise UserError("That game is open in another window.") from error
        except OSError as error:
            raise UserError(f"Cannot write in {path.parent}: {error.strerror}.") from error

    def begin(self, header: Header) -> Match:
        self.header, self.match = header, Match(header.terms, header.side, Seal(header.seed))
        self.amend()
        self.match.store = self._append
        return self.match

    def resume(self, address: str | None = None) -> Match:
        """A line that a crash cut short was never sent, and is dropped. `address` is the host's, if new."""
        try:
            first, *lines, _ = read_file(self._path, _SIZE_LIMIT).split(b"\n")
            if msgspec.json.decode(first)["version"] != VERSION:
                raise UserError("another version of the game began it")
            self.header = header = msgspec.json.decode(first, type=Header)
            self.match = Match(header.terms, header.side, Seal(header.seed))
            for line in lines:
                self.match.add(base64.b64decode(line))
        except (UserError, ValueError, LookupError, TypeError) as error:
            self.close()
            cause = str(error) if type(error) is UserError else "its log is damaged"
            raise UserError(f"That game cannot go on with the other machine: {cause.rstrip('.')}.") from error
        self.amend(route=header.route.at(address) if address else header.route.as_it_is_now())
        self.match.store = self._append
        return self.match

    def amend(self, **changes: object) -> None:
        """Writes it all again, with those changes to its header."""
        self.header = msgspec.structs.replace(self.header, **changes)
        lines = (msgspec.json.encode(self.header), *map(base64.b64encode, self.match.entries), b"")
        write_file(self._path, data := b"\n".join(lines))
        self._size = len(data)
        with suppress(OSError):
            self._path.chmod(0o600)

    def _append(self, entry: bytes) -> None:
        """Over any part of a line that a full disk has left."""
        try:
            with self._path.open("r+b") as file:
                file.seek(self._size)
                file.write(line := base64.b64encode(entry) + b"\n")
                file.truncate()
                file.flush()
                os.fsync(file.fileno())
        except OSError as error:
            raise UserError(
                f"Cannot write {self._path}: {error.strerror}. The game waits until it can."
            ) from error
        self._size += len(line)

    def close(self, finished: bool = False) -> None:
        self._lock.release()
        if finished:
            with suppress(UserError):
                delete_file(self._path)
                delete_file(self._path.with_suffix(".lock"))
