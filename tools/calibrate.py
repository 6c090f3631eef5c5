"""Checks the chance of winning against games from `sim --record`: `python -m tools.calibrate FOLDER`."""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np

from game.ai.chances import blue_chance
from game.session.branches import positions
from game.storage.saves.save_files import load_save

EVERY = 6
"""Entries of the history between two positions that are taken."""


def samples(folder):
    """For each scenario: Blue's chance in some positions, each with Blue's result."""
    found = defaultdict(list)
    for path in sorted(Path(folder).glob("**/*.json")):
        record = load_save(path)
        result = {0: 1.0, 1: 0.0, None: 0.5}[record.outcome.winner]
        for index, now in positions(record):
            if index % EVERY == 0 and now.prompt and not (now.question or now.prompt.setting_up):
                found[record.setup.scenario].append((blue_chance(now.scenario, now.state), result))
    return found


def main(folder):
    found = samples(folder)
    found["all"] = [row for rows in found.values() for row in rows]
    for name, rows in found.items():
        rated, won = np.array(rows).T
        score, even = np.mean((rated - won) ** 2), np.mean((0.5 - won) ** 2)
        print(f"{name}: {len(rows)} positions, Brier {score:.3f}, against {even:.3f} for always 50%")
    for fifth in range(5):
        within = np.minimum(4, (5 * rated).astype(int)) == fifth
        print(f"Rated {20 * fifth} to {20 * fifth + 20}%: {within.sum()} cases, {won[within].mean():.0%} won")


if __name__ == "__main__":
    main(sys.argv[1])
