"""Saving and loading the longest game of each scenario: `python -m tools.benchmarks.saves [GAMES]`."""

import os
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from game.scenarios import SCENARIOS
from game.session import Session
from game.storage.saves.autosave import Autosaver
from game.storage.saves.save_files import load_save, write_save
from game.storage.typed.warbands import ready_made
from game.table.board import board_of
from tests.storage.games import new_game, play_on

MOST_ORDERS = 3000


def longest_game(scenario, games):
    """Random players with the largest ready-made warband: they dither, so their games are the longest."""
    largest = max(ready_made(SCENARIOS[scenario].info.system).values(), key=lambda band: len(band.models))
    sessions = (new_game(scenario, seed, warbands=(largest, largest)) for seed in range(games))
    return max((play_on(each, MOST_ORDERS).record for each in sessions), key=lambda game: len(game.history))


def milliseconds(work, after=lambda: None):
    times = []
    for _ in range(7):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
        after()
    return median(times)


def measure(scenario, games, file):
    record = longest_game(scenario, games)
    saving = milliseconds(lambda: write_save(file, record), board_of.cache_clear)
    loading = milliseconds(lambda: Session(load_save(file)), board_of.cache_clear)
    saver = Autosaver(record)
    saver.flush()
    held = milliseconds(saver, saver.flush)
    saver.close()
    print(
        f"{scenario:16} {len(record.history):5} steps {file.stat().st_size / 1024:5.0f} kB   "
        f"save {saving:4.1f} ms (target 50)   load {loading:5.1f} ms (target 300)   "
        f"autosave holds an order up {held:.2f} ms"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["BASE_CONTACT_HOME"] = folder
        for scenario in SCENARIOS:
            measure(scenario, int(sys.argv[1]) if sys.argv[1:] else 1, Path(folder, "game.json"))
