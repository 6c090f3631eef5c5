"""Reading and writing a user's file without ever leaving half of one."""

import os
import secrets
import time
from contextlib import suppress
from pathlib import Path

from game.errors import UserError

_PAUSES = (0.01, 0.05, 0.2) if os.name == "nt" else ()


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
        temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")  # tempfile's would be private to this user
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            _replace(temporary, path)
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
