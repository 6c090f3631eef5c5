"""How a stored file names a map without giving away a folder of the player's.

It says `NAME#TOKEN`. A note called TOKEN, which stays in the player's folder, says where that map is.
"""

import hashlib
import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import PurePosixPath, PureWindowsPath
from typing import TypeVar

from msgspec.structs import replace

from game.campaign.state import Fixture
from game.engine.mission import Mission
from game.engine.scenario import Setup
from game.errors import UserError
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder

Battle = TypeVar("Battle", Setup, Fixture)
_REFERENCE = re.compile(r"(.+)#([0-9a-f]{12})")
_LONGEST_NOTE = 2**13


def is_path(source: str) -> bool:
    """On any system, since the file may have come from another."""
    return PurePosixPath(source).is_absolute() or PureWindowsPath(source).is_absolute()


def reference_to(source: str) -> str:
    """What to store for a map. Its name is stored as it is."""
    name = source.encode(errors="replace").decode()  # A file's name need not be valid Unicode.
    if not is_path(source):
        return name
    name = PureWindowsPath(name).name
    try:
        # The file's time is mixed in so that the folder cannot be found by guessing.
        salted = os.fsencode(f"{source} {os.stat(source).st_mtime_ns}")
    except (OSError, ValueError):
        return name
    note = data_folder("map-notes") / hashlib.sha256(salted).hexdigest()[:12]
    if not os.path.isfile(note):
        with suppress(UserError):  # Without a note, the map is looked for by its name.
            # A map in the player's folder moves with that folder.
            write_file(note, os.fsencode(source.removeprefix(f"{data_folder().resolve()}{os.sep}")))
    return f"{name}#{note.name}"


def source_of(reference: str) -> str:
    """The map's path. On a machine that has no note of it, its file's name."""
    if not (match := _REFERENCE.fullmatch(reference)):
        return reference
    try:
        return str(
            data_folder().resolve()
            / os.fsdecode(read_file(data_folder("map-notes") / match[2], _LONGEST_NOTE))
        )
    except UserError:
        return match[1]


def with_maps(battle: Battle, change: Callable[[str], str]) -> Battle:
    """With `reference_to` or `source_of` applied to each map that it names."""
    mission = battle.mission and mission_with_maps(battle.mission, change)
    return replace(battle, map=change(battle.map), mission=mission)


def mission_with_maps(mission: Mission, change: Callable[[str], str]) -> Mission:
    return replace(mission, maps=tuple(map(change, mission.maps)))
