"""Learns the AI's judgement from its games against itself: `python -m tools.learn FOLDER --games 1000`.

Each pair of games moves the weights that `hard` plays by. The network is then fitted to all their positions.
The games are kept in FOLDER, so a run can be stopped and taken up again, or made longer.
"""

import argparse
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from game.ai.learned import LEARNED
from game.session.self_play import collect_seldom
from tools.learn import tuning
from tools.learn.self_play import pair_of_games

AHEAD = 8
"""The pairs that are begun before the first of them has counted. It is fixed, so that a run repeats."""
TRUST = 0.5
"""Much of the way that the weights go is chance, so only this share of it is kept."""


def kept_pair(folder, place, number):
    if not (path := folder / f"{number}.pickle").exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(pair_of_games(place, number)))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def played(folder, pairs):
    """The games, and the place of the weights after each pair."""
    stories, places, begun = [], [np.zeros(len(tuning.START))], []
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        for number in range(pairs):
            for later in range(len(begun), min(pairs, number + AHEAD)):
                begun.append(pool.submit(kept_pair, folder, places[-1], later))
            stories += (pair := begun[number].result())
            places.append(places[-1] + tuning.step(number, sum(story.deserved for story in pair) / 2))
    return stories, places


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    stories, places = played(options.folder, options.games // 2)

    # JAX starts threads, so it is imported only once the workers have been forked.
    from tools.learn.fitting import fitted

    weights = tuning.weights_at(TRUST * np.mean(places[len(places) // 2 :], axis=0))
    learned = {
        "weights": {name: round(weight, 3) for name, weight in weights._asdict().items()},
        "network": {name: each.astype(float).round(4).tolist() for name, each in fitted(stories).items()},
    }
    LEARNED.write_text(json.dumps(learned) + "\n")
    print(f"Learned from {len(stories)} games, and wrote {LEARNED}.")


if __name__ == "__main__":
    main()
