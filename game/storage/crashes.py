"""The report that an unexpected error leaves behind."""

import os
import platform
import tempfile
import traceback
from datetime import UTC, datetime
from pathlib import Path

from game.assets import version_of
from game.errors import UserError
from game.storage.files import write_file
from game.storage.folders import data_folder
from game.storage.saves.autosave import autosaves

_PACKAGES = ("base-contact", "pygame-ce", "pymunk", "shapely", "msgspec")


def report_crash(error: BaseException) -> str:
    """Writes the report, and gives the sentences for the player. Close the Autosaver first."""
    latest = next((entry.path for entry in autosaves()), None)
    now = datetime.now(UTC)
    # The report is meant to be sent on, so it should not name the player's own folder.
    trace = "".join(traceback.format_exception(error)).replace(os.path.expanduser(f"~{os.sep}"), f"~{os.sep}")
    lines = [
        f"System: {platform.platform()}, Python {platform.python_version()}",
        f"Versions: {', '.join(f'{name} {version_of(name)}' for name in _PACKAGES)}",
        "",
        trace,
    ]
    opening = f"Base Contact met an unexpected error ({type(error).__name__})."
    if latest:
        opening += " Your game is saved, and Continue opens it."
    for folder in (data_folder("crashes"), Path(tempfile.gettempdir())):
        path = folder / f"base-contact-crash-{now:%Y%m%d-%H%M%S}-{os.getpid()}.txt"
        try:
            write_file(path, "\n".join(lines).encode(errors="replace"))
        except UserError:
            continue
        return f"{opening} A report is in {path}"
    return f"{opening} No report could be written, so here it is:\n{trace}"
