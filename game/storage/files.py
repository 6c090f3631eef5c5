"""Reading and writing a user's file without ever leaving half of one."""

import os
import secrets
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from game.errors import UserError
from game.storage.folders import data_folder

LOCK_PATIENCE = 3
"""Seconds that a window waits for another to finish writing."""
_PAUSES = (0.01, 0.05, 0.2) if os.name == "nt" else ()
_TEMPORARY = f".{'[0-9a-f]' * 16}.tmp"
_ABANDONED = 30
"""Seconds after which a temporary file is taken for that of a process that was killed."""


def read_file(path: Path, limit: int) -> bytes:
    try:
        if path.exists() and not path.is_file():
            raise UserError(f"{path.name or path} is not a file.")
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise UserError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise UserError(f"{path.name} is larger than the limit of {limit / 2**20:g} MB.")
    return data


def glance(path: Path) -> bytes:
    """Enough to tell a file's kind, even in UTF-16. An unreadable one is left for its reader to explain."""
    try:
        with path.open("rb") as file:
            return file.read(2**16).replace(b"\0", b"")
    except OSError:
        return b""


def write_file(path: Path, data: bytes) -> None:
    """Writes beside the file and renames, so a crash or a full disk leaves the old one whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        target = Path(os.path.realpath(path))  # A link stays a link.
        _remove_abandoned(target.parent.glob(_TEMPORARY))
        temporary = target.with_name(
            f".{secrets.token_hex(8)}.tmp"
        )  # tempfile's would be private to this user
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            with suppress(OSError):
                shutil.copymode(target, temporary)
            _replace(temporary, target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _replace(source: Path, target: Path) -> None:
    """Windows refuses while another program, such as a virus scanner, has either file open."""
    for seconds in _PAUSES:
        with suppress(PermissionError):
            os.replace(source, target)
            return
        time.sleep(seconds)
    os.replace(source, target)


def sweep() -> None:
    """Removes the half-written files that a kill has left anywhere in the player's folder."""
    _remove_abandoned(data_folder().rglob(_TEMPORARY))


def _remove_abandoned(temporaries: Iterable[Path]) -> None:
    with suppress(OSError):
        for path in temporaries:
            with suppress(OSError):
                if abs(time.time() - path.stat().st_mtime) > _ABANDONED:
                    path.unlink()


def delete_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot delete {path}: {error.strerror}.") from error


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Keeps other windows out, between looking at the files of that kind and changing them."""
    from filelock import FileLock, Timeout  # It is slow to import, and most commands only read.

    try:
        with FileLock(data_folder(f"{name}.lock"), timeout=LOCK_PATIENCE):
            yield
    except Timeout as error:
        raise UserError(f"Another window is still saving its {name}.") from error
    except OSError as error:
        raise UserError(f"Cannot write in {data_folder()}: {error.strerror}.") from error
