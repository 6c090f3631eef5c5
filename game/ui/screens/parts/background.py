"""Slow pictures, made one at a time off the frame loop."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, TypeVar, cast

import pygame

from game.table.terrain import Table
from game.tiled.art import Art
from game.ui.app import Screen

T = TypeVar("T")

_KEPT_JOBS = 64
_KEPT_PIXELS = 12_000_000
_ROUGH = 432
_STILL = 0.2
_SLOW_FRAME = 0.06


class BackgroundJobs:
    """There is no queue: a screen asks every frame, so nothing is made that is no longer wanted."""

    def __init__(self) -> None:
        self._jobs: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._current: dict[bool, Future[Any]] = {}

    @property
    def busy(self) -> bool:
        """Whether something has been begun that no screen has drawn yet."""
        return bool(self._current)

    def get(self, key: Hashable, make: Callable[[], T], *, aside: bool = False) -> T | None:
        """None until it is ready. Whatever `make` raises is raised here.

        Long work that paints nothing goes `aside`, so that the next screen's pictures do not wait for it.
        """
        self._current = {lane: job for lane, job in self._current.items() if not job.done()}
        if key not in self._jobs and aside not in self._current:
            self._trim()
            self._current[aside] = self._jobs[key] = Future()
            threading.Thread(target=_work, args=(make, self._jobs[key]), daemon=True).start()
        if key not in self._jobs or self._jobs[key] in self._current.values():
            return None
        self._jobs.move_to_end(key)
        return cast(T, self._jobs[key].result())

    def finish(self, patience: float | None = None) -> None:
        """Waits for the jobs in hand."""
        wait(self._current.values(), patience)

    def thumbnail(
        self, table: Table, size: int, art: Art | None = None, *, sharpen: bool = True
    ) -> pygame.Surface | None:
        """`size` is the longer side. A large one comes blurred at first, and stays so without `sharpen`."""

        def painted(side: int) -> pygame.Surface:
            from game.ui.art.painting import thumbnail

            picture = thumbnail(table, side, art)
            return picture if side == size else pygame.transform.smoothscale_by(picture, size / side)

        fine = (table, art, size)
        if size <= _ROUGH or (fine in self._jobs and self._jobs[fine].done()):
            return self.get(fine, lambda: painted(size))
        rough = self.get((*fine, "rough"), lambda: painted(_ROUGH))
        return (self.get(fine, lambda: painted(size)) if rough and sharpen else None) or rough

    def _trim(self) -> None:
        def pixels(job: Future[Any]) -> int:
            made = job.result() if job.done() and not job.exception() else None
            return made.width * made.height if isinstance(made, pygame.Surface) else 0

        while len(self._jobs) >= _KEPT_JOBS or sum(map(pixels, self._jobs.values())) > _KEPT_PIXELS:
            self._jobs.popitem(last=False)


def _work(make: Callable[[], T], job: Future[T]) -> None:
    try:
        job.set_result(make())
    except Exception as error:
        job.set_exception(error)


BACKGROUND = BackgroundJobs()


class ThumbnailScreen(Screen):
    """Stays awake until its pictures have come, and while the player is still, leaves the time to them."""

    def animating(self) -> bool:
        return BACKGROUND.busy

    def update(self, dt: float) -> None:
        if self.app.idle > _STILL:
            BACKGROUND.finish(_SLOW_FRAME)
