"""Finding maps: the supplied ones, the user's own folder, or any file."""

import hashlib
import os
import re
from difflib import get_close_matches
from pathlib import Path

from msgspec.structs import replace

from game.assets import MAPS
from game.engine.text import unique
from game.errors import UserError
from game.storage.files import read_file, write_file
from game.storage.folders import data_folder
from game.storage.pictures import SIZE_LIMIT
from game.table.terrain import Table
from game.tiled import Map, limits, load_map, write_map
from game.tiled.art import Image
from game.tiled.importing.pictures import name_for
from game.tiled.load import VTT_SUFFIXES

MAP_SUFFIXES = (".tmx", ".tmj", *VTT_SUFFIXES)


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


def save_map(table: Table, name: str, picture: Image | None = None, over: Path | None = None) -> Path:
    """Into the user's folder: `over` a file if that loses nothing, and otherwise under a name of its own."""
    stem = unique(_slug(name)[:50] or "table", (*user_maps(), *supplied_maps(), "scatter"), "{}-{}")
    path = over if over and can_replace(over) else data_folder("maps") / f"{stem}.tmx"
    if picture:
        source = picture.source
        data = source if isinstance(source, bytes) else read_file(Path(source), SIZE_LIMIT)
        picture = replace(picture, source=f"pictures/{name_for(data)}")
        write_file(path.parent / str(picture.source), data)
    write_file(path, _sealed(write_map(replace(table, name=name.strip()), picture)))
    return path


def can_replace(path: Path) -> bool:
    """Only a map in the user's folder that the game wrote, and that nothing else has changed since."""
    if not (path.is_file() and path.resolve().parent == data_folder("maps").resolve()):
        return False
    data = read_file(path, limits.VTT_MEGABYTES * 2**20)
    return data == _sealed(data.rpartition(b"<!--")[0])


def _sealed(data: bytes) -> bytes:
    """Tiled drops the comment when it saves, and an edit by hand no longer matches it."""
    return data + f"<!-- Written by Base Contact: {hashlib.sha256(data).hexdigest()[:16]} -->\n".encode()


def _slug(name: str) -> str:
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))
