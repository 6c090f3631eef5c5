"""Long jobs in other processes, so that the window keeps its frame rate.

The standard library's pools can hang for ever if they are stopped while a large job is being sent.
"""

import os
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from game.errors import UserError
from game.session.processes import spawned

T = TypeVar("T")
_MOST_PROCESSES = 4


class Batch(Generic[T]):
    """One function called with each of some arguments. Call `collect` once a frame."""

    def __init__(self, job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> None:
        self.results: list[T] = []
        self.size, self.running = len(arguments), bool(arguments)
        self._waiting = enumerate(arguments)
        self._done: dict[int, T | Exception] = {}
        processes = min(self.size, _MOST_PROCESSES, max(1, (os.cpu_count() or 1) - 1))
        self._workers = [spawned(_work, job) for _ in range(processes)]
        for _, pipe in self._workers:
            threading.Thread(target=self._feed, args=(pipe,), daemon=True).start()

    def collect(self) -> None:
        """Whatever a job raises is raised here, and ends the batch."""
        while self.running and len(self.results) in self._done:
            result = self._done.pop(len(self.results))
            if isinstance(result, Exception):
                self.cancel()
                raise result
            self.results.append(result)
            if len(self.results) == self.size:
                self.cancel()

    def cancel(self) -> None:
        """The results so far stay."""
        self.running = False
        for process, _ in self._workers:
            process.kill()
            process.join()

    def _feed(self, pipe: Connection) -> None:
        with pipe:
            for number, arguments in self._waiting:
                try:
                    pipe.send(arguments)
                    self._done[number] = pipe.recv()
                except (EOFError, OSError):
                    self._done[number] = UserError("The process that was working on this has stopped.")
                    return


def _work(pipe: Connection, job: Callable[..., object]) -> None:
    with suppress(EOFError, OSError, KeyboardInterrupt):
        while True:
            arguments = pipe.recv()
            try:
                result = job(*arguments)
            except Exception as error:
                error.add_note(traceback.format_exc())
                result = error
            pipe.send(result)
