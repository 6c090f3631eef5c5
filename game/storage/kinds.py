"""What a file is, by its name and its first bytes. Its own reader then says whether it is sound."""

import re
from enum import Enum, auto
from pathlib import Path

from game.storage.files import glance
from game.storage.names import matching
from game.storage.pictures import PICTURE_SUFFIXES
from game.storage.typed.games import is_game
from game.storage.typed.missions import is_mission
from game.storage.typed.toml_reading import read_toml
from game.tiled.reading.bitmaps import is_bitmap

_TILED_JSON = re.compile(rb'"(layers|tilesets|tilewidth|tiledversion)"\s*:')
_LABEL = re.compile(rb'"kind"\s*:\s*"base-contact (\w+)"')


class FileKind(Enum):
    MAP = auto()
    PICTURE = auto()
    SAVE = auto()
    CAMPAIGN = auto()
    LAYOUT = auto()
    TEAM = auto()
    PUZZLE = auto()
    MISSION = auto()
    GAME = auto()
    WARBAND = auto()
    HOUSE_RULES = auto()
    BUNDLE = auto()


_LABELLED = {
    b"campaign": FileKind.CAMPAIGN,
    b"layout": FileKind.LAYOUT,
    b"team": FileKind.TEAM,
    b"puzzle": FileKind.PUZZLE,
}


def is_bundle(path: Path) -> bool:
    """Any zip file is taken for one, whatever a mail program has renamed it to."""
    return glance(path).startswith(b"PK\x03\x04") or path.suffix.lower() == ".zip"


def kind_of(path: Path) -> FileKind:
    """What is nothing else is taken for a map."""
    if is_bundle(path):
        return FileKind.BUNDLE
    suffix, start = path.suffix.lower(), glance(path)
    if suffix in PICTURE_SUFFIXES or is_bitmap(path):
        return FileKind.PICTURE
    if suffix == ".toml":
        if is_game(keys := read_toml(path)):
            return FileKind.GAME
        if is_mission(keys):
            return FileKind.MISSION
        return FileKind.WARBAND if matching("models", keys) else FileKind.HOUSE_RULES
    if label := _LABEL.search(start):
        return _LABELLED.get(label[1], FileKind.SAVE)
    return FileKind.SAVE if suffix == ".json" and not _TILED_JSON.search(start) else FileKind.MAP
