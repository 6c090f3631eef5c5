"""Long jobs in other processes, so that the window keeps its frame rate."""

import multiprocessing
import os
from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

T = TypeVar("T")
_MOST_PROCESSES = 4


class Batch(Generic[T]):
    """One function called with each of some arguments. Call `collect` once a frame."""

    def __init__(self, job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> None:
        self.results: list[T] = []
        self.size = len(arguments)
        # A fork would share the window's connection to the display.
        processes = min(_MOST_PROCESSES, max(1, (os.cpu_count() or 1) - 1))
        self._pool = multiprocessing.get_context("spawn").Pool(processes)
        self._pending = [self._pool.apply_async(job, each) for each in arguments]

    @property
    def running(self) -> bool:
        return bool(self._pending)

    def collect(self) -> None:
        """Whatever a job raises is raised here, and ends the batch."""
        while self._pending and self._pending[0].ready():
            job = self._pending.pop(0)
            if not (self._pending and job.successful()):
                self.cancel()
            self.results.append(job.get())

    def cancel(self) -> None:
        """The results so far stay."""
        self._pending = []
        self._pool.terminate()
