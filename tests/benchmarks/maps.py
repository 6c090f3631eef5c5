"""From a map's file to a table that can be played on: `python -m tests.benchmarks.maps`. CPU time."""

import os
import statistics
import tempfile
import time

from game.rules import SCENARIOS
from game.storage.maps import open_map, supplied_maps
from game.table.board import board_of
from game.table.needs import why_not_table
from game.table.scatter import scatter
from game.ui.art.painting import Painting

SEEDS = 40


def timed(work, *args):
    start = time.process_time()
    result = work(*args)
    return result, time.process_time() - start


def prepare(table):
    for scenario in SCENARIOS.values():
        why_not_table(table, scenario.info.needs)
    return board_of(table)


def main():
    print(f"{'map':<18}{'objects':>8}{'load':>7}{'check':>7}{'paint':>7}{'in all':>8}   target 1.5 s")
    for name in supplied_maps():
        loaded, loading = timed(open_map, name)
        _, checking = timed(prepare, loaded.table)
        _, painting = timed(Painting, loaded.table, loaded.art)
        times = f"{loading:7.2f}{checking:7.2f}{painting:7.2f}{loading + checking + painting:8.2f}"
        print(f"{name:<18}{len(loaded.table.pieces):>8}{times}")
    graveyard = open_map("old-graveyard")
    for label in ("fine painting of old-graveyard", "the same, from the cache"):
        print(f"{label}: {timed(Painting(graveyard.table, graveyard.art).finish)[1]:.2f} s")
    for id, scenario in SCENARIOS.items():
        times = [1000 * timed(scatter, scenario.info.needs, seed)[1] for seed in range(SEEDS)]
        print(f"scatter {id}: median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["BASE_CONTACT_HOME"] = home
        main()
