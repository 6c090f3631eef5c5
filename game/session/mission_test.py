"""Plays a mission AI against AI in other processes, so that the window keeps its frame rate."""

import multiprocessing
import os

from game.engine.mission import Mission
from game.scenarios.mission.scenario import mission_definition
from game.session.dice_cup import fresh_seed
from game.session.self_play import Played, play_out
from game.session.setups import new_setup, table_named
from game.storage.typed.warbands import ready_made

GAMES = 20
_PLAYER = "normal"
_MOST_JOBS = 4


class MissionTest:
    """Call `collect` once a frame."""

    def __init__(self, mission: Mission) -> None:
        self.games: list[Played] = []
        self.wanted = GAMES
        self.terms = f"{_PLAYER} against {_PLAYER}, {mission_definition(mission).info.system.name} rules"
        jobs, seed = min(_MOST_JOBS, max(1, (os.cpu_count() or 1) - 1)), fresh_seed()
        # A fork would share the window's connection to the display.
        self._pool = multiprocessing.get_context("spawn").Pool(jobs)
        self._pending = [self._pool.apply_async(_play, (mission, seed, number)) for number in range(GAMES)]

    @property
    def running(self) -> bool:
        return bool(self._pending)

    def collect(self) -> None:
        """A game that cannot start raises its reason here, and ends the test."""
        while self._pending and self._pending[0].ready():
            game = self._pending.pop(0)
            if not (self._pending and game.successful()):
                self.cancel()
            self.games.append(game.get())

    def cancel(self) -> None:
        """The games that are over still count."""
        self._pending = []
        self._pool.terminate()


def _play(mission: Mission, seed: int, number: int) -> Played:
    """Each pair of games has one table and one pair of ready-made warbands, which change seats."""
    info, pair = mission_definition(mission).info, number // 2
    bands = list(ready_made(info.system).values())
    blue, orange = (bands[(pair + (side ^ number % 2)) % len(bands)] for side in (0, 1))
    table = table_named(info, info.maps[pair % len(info.maps)], seed + pair)
    return play_out(new_setup(info, table, (blue, orange)), (_PLAYER, _PLAYER), seed + number)[0]
