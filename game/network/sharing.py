"""What is kept of a shared free table, so that the two players can come back to it."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from game.errors import UserError
from game.free_table.layout import Layout
from game.network.invitations import Route
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder

_SIZE_LIMIT = 64 * 2**20


class Sharing(Struct):
    series: str
    """The name of the layout's autosaves."""
    route: Route
    settled: Layout | None
    """While the link is down, a guest's: what the host last said. The changes since have yet to be sent."""

    def keep(self) -> None:
        write_file(_path(), msgspec.json.encode(self))
        with suppress(OSError):
            _path().chmod(0o600)


def sharing_of(series: str) -> Sharing | None:
    """Without the file, the layout opens as any other, and can be hosted afresh."""
    with suppress(UserError, msgspec.MsgspecError):
        sharing = msgspec.json.decode(read_file(_path(), _SIZE_LIMIT), type=Sharing)
        return sharing if sharing.series == series else None
    return None


def _path() -> Path:
    return data_folder("matches") / "table.json"
