"""Pictures that players bring: reading one, and the copies that their models wear."""

from pathlib import Path

import PIL.Image

from game.storage.files import read_file, write_file
from game.storage.folders import data_folder
from game.tiled.importing.pictures import decode_picture, encode_picture, name_for

PICTURE_SUFFIXES = (
    ".png",
    ".jpg",
    ".jpeg",
    ".jfif",
    ".webp",
    ".avif",
    ".gif",
    ".bmp",
    ".tif",
    ".tiff",
    ".heic",
    ".heif",
)
"""HEIC cannot be read. It is listed so that whoever looks for one is told what to do with it."""
SIZE_LIMIT = 64 * 2**20


def open_picture(path: Path) -> PIL.Image.Image:
    return decode_picture(read_file(path, SIZE_LIMIT), path.name)


def keep_picture(picture: PIL.Image.Image) -> str:
    """Copies it into the player's folder, and gives its name there."""
    data = encode_picture(picture)
    write_file(kept_picture(name_for(data)), data)
    return name_for(data)


def kept_picture(name: str) -> Path:
    """Always in the player's folder, whatever a file from elsewhere calls it."""
    return data_folder("pictures") / name.replace("\\", "/").replace("\0", "").rpartition("/")[2]
