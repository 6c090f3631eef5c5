"""The picture of a table: a coarse one at once, and a fine one when it is ready."""

import math
import threading
import weakref
from dataclasses import dataclass
from pathlib import Path
from queue import SimpleQueue

import msgspec
import pygame

from game.table.terrain import Table
from game.tiled.art import Art
from game.ui.art import memory, store
from game.ui.art.map_art import draw_map_art
from game.ui.art.painter.bake import paint, size_of
from game.ui.art.sprites import SurfaceCache

COARSE_PIXELS = 340_000
FINE_PIXELS = 5_400_000
THUMBNAIL_SIDES = (432, 720, 1152)
_FINEST = 96

_shelf = SurfaceCache(2_500_000)


@dataclass(frozen=True)
class _Job:
    table: Table
    art: Art | None
    pixels_per_inch: float

    @property
    def size(self) -> tuple[int, int]:
        return size_of(self.table, self.pixels_per_inch)

    @property
    def path(self) -> Path:
        recipe = (self.table, self.art.fingerprint if self.art else "", self.pixels_per_inch)
        return store.path_for(msgspec.json.encode(recipe))

    def run(self, abandoned: threading.Event | None = None) -> pygame.Surface:
        surface = pygame.Surface(self.size, 0, 32)
        art = draw_map_art(self.art, self.pixels_per_inch) if self.art and self.art.stamps else None
        for _ in paint(surface, self.table, self.pixels_per_inch, art, self.art.own if self.art else ()):
            if abandoned and abandoned.is_set():
                break
        return surface

    def kept(self, path: Path, abandoned: threading.Event | None = None) -> pygame.Surface:
        """From the disk, or else painted and put there."""
        surface = store.load(path, self.size)
        if surface is None:
            surface = self.run(abandoned)
            if not (abandoned and abandoned.is_set()):
                store.save(path, surface)
        return surface


class Painting:
    def __init__(self, table: Table, art: Art | None = None) -> None:
        memory.forget_closed_screens()
        coarse, middling, fine = (
            _Job(table, art, scale_for(table, pixels))
            for pixels in (COARSE_PIXELS, FINE_PIXELS // 4, FINE_PIXELS)
        )
        kept = store.load(fine.path, fine.size)
        self.surface = kept or _shelf.get(coarse, coarse.run)
        self.pixels_per_inch = (fine if kept else coarse).pixels_per_inch
        self._jobs = None if kept else (middling, fine)
        self._done: SimpleQueue[tuple[pygame.Surface, float]] = SimpleQueue()
        self._worker: threading.Thread | None = None

    def refine(self) -> None:
        """Starts on the finer pictures. A thread will do: numpy lets go of the interpreter while it works."""
        if self._worker or not self._jobs:
            return
        # The worker holds no reference to this object, and stops once nothing else does.
        abandoned = threading.Event()
        weakref.finalize(self, abandoned.set)
        middling, fine = self._jobs
        path, done, coarsest = fine.path, self._done, self.pixels_per_inch

        def work() -> None:
            if middling.pixels_per_inch > coarsest:
                done.put((middling.run(abandoned), middling.pixels_per_inch))
            if not abandoned.is_set():
                done.put((fine.kept(path, abandoned), fine.pixels_per_inch))
            memory.hand_back()

        self._worker = threading.Thread(target=work, daemon=True)
        self._worker.start()

    @property
    def refining(self) -> bool:
        """Whether a finer picture is on its way, so that `poll` should still be called."""
        return self._worker is not None and (self._worker.is_alive() or not self._done.empty())

    def poll(self) -> bool:
        """Whether the surface has just changed."""
        changed = False
        while not self._done.empty():
            self.surface, self.pixels_per_inch = self._done.get()
            changed = True
        return changed

    def finish(self) -> None:
        """Waits for the finest picture."""
        self.refine()
        if self._worker:
            self._worker.join()
        self.poll()


def thumbnail(table: Table, size: int, art: Art | None = None) -> pygame.Surface:
    """`size` is the longer side, in pixels. The surface is shared."""
    longer = max(table.width, table.height)
    # One painting serves every smaller size, so that resizing the window paints nothing.
    side = next((side for side in THUMBNAIL_SIDES if side >= size), THUMBNAIL_SIDES[-1])
    job = _Job(table, art, side / longer)

    def scaled() -> pygame.Surface:
        painted = _shelf.get(job, lambda: job.kept(job.path))
        return pygame.transform.smoothscale(painted, size_of(table, size / longer))

    return _shelf.get((job, size), scaled)


def scale_for(table: Table, pixels: int) -> float:
    return min(_FINEST, max(1, math.floor(math.sqrt(pixels / (table.width * table.height)))))
