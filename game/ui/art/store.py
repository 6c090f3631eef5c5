"""Finished pictures on disk. Any of them can be painted again, so every failure here is harmless."""

import contextlib
import hashlib
import io
import os
from functools import cache
from pathlib import Path

import pygame
import zstandard

from game.errors import UserError
from game.storage.files import read_file, write_file
from game.storage.folders import cache_folder

MOST_BYTES = 200 * 2**20


def path_for(recipe: bytes) -> Path:
    return cache_folder() / "paintings" / f"{hashlib.sha256(_painter() + recipe).hexdigest()[:32]}.zst"


@cache
def _painter() -> bytes:
    """Changes whenever the painter does, so that its old pictures are never shown."""
    here = Path(__file__).parent
    sources = (here / "fields.py", here / "map_art.py", *sorted(here.glob("painter/*.py")))
    return b"".join(path.read_bytes() for path in sources)


def load(path: Path, size: tuple[int, int]) -> pygame.Surface | None:
    surface = pygame.Surface(size, 0, 32)
    try:
        with zstandard.ZstdDecompressor().stream_reader(io.BytesIO(read_file(path, MOST_BYTES))) as reader:
            pixels = _pixels(surface)
            whole = reader.readinto(pixels) == len(pixels) and not reader.read(1)
            pixels.release()
    except (UserError, zstandard.ZstdError):
        return None
    with contextlib.suppress(OSError):
        os.utime(path)
    return surface if whole else None


def save(path: Path, surface: pygame.Surface) -> None:
    packed = zstandard.ZstdCompressor(level=1, write_checksum=True).compress(_pixels(surface))
    with contextlib.suppress(UserError, OSError):
        write_file(path, packed)
        _trim(path.parent)


def _pixels(surface: pygame.Surface) -> memoryview:
    return memoryview(surface.get_buffer())  # type: ignore[arg-type]


def _trim(folder: Path) -> None:
    """Deletes the pictures that have gone unused the longest."""
    total = 0
    for path in sorted(folder.iterdir(), key=lambda path: -path.stat().st_mtime_ns):
        total += path.stat().st_size
        if total > MOST_BYTES:
            path.unlink()
