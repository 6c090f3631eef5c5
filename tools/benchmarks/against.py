"""The working tree's processor time as a share of a commit's: `python -m tools.benchmarks.against COMMIT`.

Each case runs in a fresh process, in one tree and then the other, so that both meet the same machine.
Starting Python and importing are not counted. Only the promised imports are used, so any release will do.
"""

import argparse
import contextlib
import io
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from random import Random

TREE = Path(__file__).parents[2]
SCENARIOS = ("ashfall", "loot-the-dead", "forest", "horn", "scorched-stores", "bloody-fog")
MAPS = ("cinder-field", "old-graveyard", "trench-line")
GAMES, REACHES, OTHER_BASES = 2, 10, 20


def games(scenario, seed):
    from game.cli import main

    def sim(*options):
        with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
            return main(["sim", scenario, *options])

    sim("--help")  # brings in the command's imports
    start = time.process_time()
    assert sim("--games", str(GAMES), "--jobs", "1", "--seed", str(seed * GAMES)) == 0
    return (time.process_time() - start) / GAMES


def reaches(name, seed):
    from game.storage.maps import open_map
    from game.table.bases import Base
    from game.table.board import board_of
    from game.table.lengths import radius_of
    from game.table.moves import Mover, why_not_route
    from game.table.reach import reach_of

    board, rng = board_of(open_map(name).table), Random(seed)

    def mover():
        bases = []
        while len(bases) <= OTHER_BASES:
            base = Base(
                (rng.uniform(0, board.table.width), rng.uniform(0, board.table.height)), radius_of(32)
            )
            if why_not_route(board, Mover(base, 0, blockers=tuple(bases)), [base.at]) is None:
                bases.append(base)
        return Mover(bases[0], 12, blockers=tuple(bases[1:]))

    warm_up, *movers = (mover() for _ in range(REACHES + 1))
    reach_of(board, warm_up).area()
    start = time.process_time()
    for each in movers:
        reach_of(board, each).area()
    return (time.process_time() - start) / REACHES


def seconds(tree, case, name, seed):
    """This file is run by its path, so that `game` comes from the tree."""
    program = f"import runpy; print(runpy.run_path({__file__!r})[{case.__name__!r}]({name!r}, {seed}))"
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "PYTHONPATH": str(tree), "BASE_CONTACT_HOME": home}
        return float(subprocess.check_output([sys.executable, "-c", program], cwd=tree, env=environment))


def compare(title, old_tree, case, names, rounds):
    print(f"\n{title:<24}{'commit, ms':>12}{'now, ms':>12}{'ratio':>8}")
    rows = []
    for name in names:
        times = {old_tree: 0.0, TREE: 0.0}
        for seed in range(rounds):
            for tree in (TREE, old_tree) if seed % 2 else (old_tree, TREE):
                times[tree] += seconds(tree, case, name, seed) / rounds
        rows.append(times.values())
        show(name, *times.values())
    show("mean", *(sum(column) / len(rows) for column in zip(*rows, strict=True)))


def show(name, old, new):
    print(f"{name:<24}{old * 1000:>12.0f}{new * 1000:>12.0f}{new / old:>8.2f}", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each case in each tree (default: 3)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        archive, old_tree = Path(folder, "commit.zip"), Path(folder, "tree")
        subprocess.run(["git", "archive", "--output", archive, options.commit], cwd=TREE, check=True)
        shutil.unpack_archive(archive, old_tree)
        compare("A whole `normal` game", old_tree, games, SCENARIOS, options.rounds)
        compare('A 12" reach area', old_tree, reaches, MAPS, options.rounds)


if __name__ == "__main__":
    main()
