"""The game's end of the carrier."""

import queue
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection

from msgspec import msgpack

from game.network.invitations import Route
from game.network.signals import Data, Failed, Signal
from game.session.processes import spawned

_MOST_WAITING = 5000


class Link:
    def __init__(self, route: Route) -> None:
        self.wake: Callable[[], object] = lambda: None
        """Called, on another thread, when a signal has come."""
        self._signals: queue.Queue[Signal] = queue.Queue(_MOST_WAITING)
        self._process, self._pipe = spawned(_carry, msgpack.encode(route))
        threading.Thread(target=self._listen, daemon=True).start()

    def send(self, meeting: int, data: bytes) -> None:
        with suppress(OSError):  # The listener says that the carrier has died.
            self._pipe.send_bytes(msgpack.encode(Data(meeting, data)))

    def signal(self, patience: float = 0) -> Signal | None:
        try:
            return self._signals.get(timeout=patience)
        except queue.Empty:
            return None

    def close(self) -> None:
        self.wake = lambda: None
        with suppress(OSError):
            self._pipe.send_bytes(b"")
        self._process.join(0.5)
        self._process.kill()
        self._process.join()

    def _listen(self) -> None:
        with self._pipe, suppress(EOFError, OSError):
            while True:
                self._signals.put(msgpack.decode(self._pipe.recv_bytes(), type=Signal))
                self.wake()
        self._signals.put(Failed("The process that carries the link has stopped."))
        self.wake()


def _carry(pipe: Connection, route: bytes) -> None:
    from game.network.carrier import carry  # Only the carrier's process pays for Twisted.

    carry(pipe, route)
