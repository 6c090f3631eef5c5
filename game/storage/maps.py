"""Finding maps: the supplied ones, the user's own folder, or any file."""

import os
import re
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from game.assets import MAPS
from game.engine.text import unique
from game.errors import UserError
from game.storage.files import write_file
from game.storage.folders import data_folder
from game.table.model.terrain import Table
from game.tiled import Map, load_map, write_map

MAP_SUFFIXES = (".tmx", ".tmj")


def supplied_maps() -> dict[str, Path]:
    return _maps_in(MAPS)


def user_maps() -> dict[str, Path]:
    return _maps_in(data_folder("maps"))


def _maps_in(folder: Path) -> dict[str, Path]:
    """By name. Of two files with one name, the second keeps its suffix."""
    found: dict[str, Path] = {}
    for path in sorted(folder.glob("[!.]*")):
        if path.suffix.lower() in MAP_SUFFIXES:
            found[path.name if path.stem in found else path.stem] = path
    return found


def find_map(name_or_path: str | Path) -> Path:
    """A supplied map's name comes first, then a name in the user's folder, then a file."""
    text = str(name_or_path)
    known = user_maps() | supplied_maps()
    if text in known:
        return known[text]
    if os.path.exists(path := os.path.expanduser(text)):
        return Path(path)
    spellings = {_slug(spelling): path for name, path in known.items() for spelling in (name, path.name)}
    if Path(text).name == text and _slug(text) in spellings:
        return spellings[_slug(text)]
    nearest = get_close_matches(Path(text).stem.lower(), known, 1)
    advice = f"The nearest is {nearest[0]}." if nearest else f"The maps are: {', '.join(sorted(known))}."
    raise UserError(f"There is no map or file {text!r}. {advice}")


def open_map(name_or_path: str | Path) -> Map:
    return load_map(find_map(name_or_path))


def save_map(table: Table, name: str) -> Path:
    """Into the user's folder. It takes a number rather than replace or hide another map."""
    stem = _slug(name)[:50] or "table"
    stem = unique(stem, (*user_maps(), *supplied_maps(), "scatter"), "{}-{}")
    path = data_folder("maps") / f"{stem}.tmx"
    write_file(path, write_map(replace(table, name=name.strip())))
    return path


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))
