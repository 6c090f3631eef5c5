"""Runs the AI in a process of its own, so that the window keeps its frame rate."""

from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, NamedTuple

from msgspec import msgpack

from game.ai import Decision, decide
from game.engine.referee import Position
from game.engine.scenario import Setup
from game.engine.situation import Situation
from game.scenarios import scenario_for
from game.session.processes import spawned
from game.session.session import Session


class _Task(NamedTuple):
    setup: Setup
    position: bytes
    """Encoded, since a state's class is put together from parts, and cannot be pickled."""
    player: str
    ai_seed: int


def think(session: Session, player: str) -> Decision:
    """What that player would order now, worked out on the spot."""
    return decide(session.view, player, session.ai_seed)


class Thinker:
    """Call `decision` once a frame until it gives one. Thoughts about an outdated position are dropped."""

    def __init__(self) -> None:
        self.trouble: str | None = None
        """Set when the worker has died, for the window to say and clear. The game carries on."""
        self._worker: tuple[BaseProcess, Connection] | None = None
        self._asked: tuple[Situation[Any], str] | None = None

    def decision(self, session: Session, player: str) -> Decision | None:
        try:
            return self._poll(session, player)
        except (EOFError, OSError):
            self.close()
            self.trouble = "The computer player's process stopped. It has been started again."
            return think(session, player)

    def close(self) -> None:
        if self._worker:
            process, pipe = self._worker
            pipe.close()
            process.kill()
            process.join()
        self._worker = self._asked = None

    def _poll(self, session: Session, player: str) -> Decision | None:
        if not self._worker:
            # Nothing is sent until it says that it is up: on Windows a long message waits for its reader.
            self._worker, self._asked = spawned(_work), (session.now, "")
        process, pipe = self._worker
        wanted = (session.now, player)
        if self._asked is None:
            pipe.send(
                _Task(session.record.setup, msgpack.encode(session.view.position), player, session.ai_seed)
            )
            self._asked = wanted
        if not pipe.poll():
            if not process.is_alive():  # On Windows, one that dies while starting leaves its pipe open.
                raise EOFError
            return None
        decision: Decision | None = pipe.recv()
        asked, self._asked = self._asked, None
        return decision if asked == wanted else None


def _work(pipe: Connection) -> None:
    scenario = None
    try:
        pipe.send(None)
        while True:
            task: _Task = pipe.recv()
            if scenario is None or scenario.setup != task.setup:
                scenario = scenario_for(task.setup)
            position = msgpack.decode(task.position, type=Position[scenario.rules.state_type])  # type: ignore[name-defined]
            pipe.send(decide(Situation(scenario, position), task.player, task.ai_seed))
    except (EOFError, OSError, KeyboardInterrupt):
        return  # the window has closed
