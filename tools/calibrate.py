"""Fits and checks the chance of winning, on the games that `sim --record` stores. It needs the `fit` extra.

python -m tools.calibrate fit FOLDER     writes game/ai/chances.toml
python -m tools.calibrate check FOLDER   on other games: its calibration and its Brier score
"""

import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
import tomlkit
from sklearn.linear_model import LogisticRegression

from game.ai import chances
from game.ai.strategies import strategy_for
from game.session.branches import positions
from game.storage.saves.save_files import load_save

FILE = Path(chances.__file__).with_suffix(".toml")
EVERY = 6
"""Entries of the history between two positions that are taken."""
GAME_WEIGHT = 3
"""Of all of a game's positions together, however long it is, against the penalty on large weights."""
SCORE_ALONE = slice(-2, None)


def samples(folder, rate):
    """For each family: rows of features, Blue's results, weights, and if `rate`, the chances given."""
    found = defaultdict(list)
    for path in sorted(Path(folder).glob("*.json")):
        record, rows = load_save(path), []
        result = {0: 1.0, 1: 0.0, None: 0.5}[record.outcome.winner]
        for index, now in positions(record):
            if index % EVERY == 0 and now.prompt and not (now.question or now.prompt.setting_up):
                strategy, public = strategy_for(now.scenario), now.seen_by(None).state
                chance = chances.blue_chance(strategy, public) if rate else 0.5
                rows.append((chances.features(strategy, strategy.rules.battle(public)), chance))
        found[chances.family(now.scenario.info)] += [
            (x, result, GAME_WEIGHT / len(rows), chance) for x, chance in rows
        ]
    return {name: [np.array(column) for column in zip(*rows, strict=True)] for name, rows in found.items()}


def regression(rows, results, weights):
    """With no intercept, so that neither seat is favoured. A draw is half a win and half a defeat."""
    both, outcomes = np.vstack([rows, rows]), np.repeat([1, 0], len(rows))
    shares = np.concatenate([weights * results, weights * (1 - results)])
    return LogisticRegression(fit_intercept=False).fit(both, outcomes, shares)


def fit(folder):
    fitted = {}
    for name, (rows, results, weights, _) in sorted(samples(folder, False).items()):
        pairs = regression(rows, results, weights).coef_.reshape(-1, 2).round(2).tolist()
        fitted[name] = dict(zip(chances.LEADS, pairs, strict=True))
    text = tomlkit.dumps(fitted)
    head = "# Written by `python -m tools.calibrate fit`: each lead's weight at the start and at the end."
    FILE.write_text(f"{head}\n\n{text}")


def brier(given, results):
    return f"{np.mean((given - results) ** 2):.3f}"


def check(folder):
    """The score alone is fitted to these very games, which can only flatter it."""
    rated, won, by_score = [], [], []
    for name, (rows, results, weights, given) in sorted(samples(folder, True).items()):
        alone = regression(rows[:, SCORE_ALONE], results, weights).predict_proba(rows[:, SCORE_ALONE])[:, 1]
        print(f"{name}: Brier {brier(given, results)}, score alone {brier(alone, results)}")
        rated, won, by_score = [*rated, *given], [*won, *results], [*by_score, *alone]
    rated, won, by_score = map(np.array, (rated, won, by_score))
    print(f"{len(rated)} positions: Brier {brier(rated, won)}, score alone {brier(by_score, won)}")
    for fifth in range(5):
        within = np.minimum(4, (5 * rated).astype(int)) == fifth
        print(f"Rated {20 * fifth} to {20 * fifth + 20}%: {within.sum()} cases, {won[within].mean():.0%} won")


if __name__ == "__main__":
    {"fit": fit, "check": check}[sys.argv[1]](sys.argv[2])
