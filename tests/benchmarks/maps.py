"""From a map's file to the first frame of a game on it: `python -m tests.benchmarks.maps`. CPU time."""

import os
import statistics
import tempfile
import time

from msgspec.structs import replace

from game.cli.game_options import Terms
from game.engine.record import HUMAN
from game.rules import SCENARIOS
from game.session import Session
from game.storage.maps import open_map
from game.storage.warbands import ready_made
from game.table.scatter import scatter
from game.ui.app import App
from game.ui.art.painting import Painting
from game.ui.battle import BattleScreen

SEEDS = 40


def seconds(work, *args):
    """Of this thread alone, as the fine painting goes on in another."""
    start = time.thread_time()
    work(*args)
    return time.thread_time() - start


def first_frame(app, info, name):
    warband = next(iter(ready_made(info.system).values()))
    setup = Terms(info.id, name, (warband, warband), {}).setup(1)
    app.push(BattleScreen(app, Session.start(setup, (HUMAN, HUMAN), 1)))
    app.frame(1 / 60)


def main():
    graveyard = open_map("old-graveyard")
    copy = replace(graveyard.table, name="Copy")  # so that the map itself stays out of the cache
    for label in ("fine painting of old-graveyard", "the same, from the cache"):
        start = time.process_time()
        Painting(copy, graveyard.art).finish()
        print(f"{label}: {time.process_time() - start:.2f} s")
    app = App((1920, 1080))
    for info in (scenario.info for scenario in SCENARIOS.values()):
        for name in info.maps:
            print(f"{name:<18} playable in {seconds(first_frame, app, info, name):.2f} s   target 1.5 s")
            app.pop()
        times = [1000 * seconds(scatter, info.needs, seed) for seed in range(SEEDS)]
        print(f"scatter for {info.id}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ |= {"BASE_CONTACT_HOME": home, "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        main()
