"""Trains the AI's network on its games against itself: `python -m tools.learn FOLDER --games 1000`.

The games are kept in FOLDER, so a run can be stopped and taken up again, or made longer.
"""

import argparse
import json
import pickle
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from game.ai.learned import LEARNED
from game.session.self_play import collect_seldom
from tools.learn.self_play import pair_of_games


def kept_pair(folder, number):
    if not (path := folder / f"{number}.pickle").exists():
        path.with_suffix(".part").write_bytes(pickle.dumps(pair_of_games(number)))
        path.with_suffix(".part").replace(path)
    return pickle.loads(path.read_bytes())


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=1000)
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        pairs = pool.map(partial(kept_pair, options.folder), range(options.games // 2))
        stories = [story for pair in pairs for story in pair]

    # JAX starts threads, so it is imported only once the workers have been forked.
    from tools.learn.fitting import fitted

    network = {name: each.astype(float).round(4).tolist() for name, each in fitted(stories).items()}
    LEARNED.write_text(json.dumps(network) + "\n")
    print(f"Learned from {len(stories)} games, and wrote {LEARNED}.")


if __name__ == "__main__":
    main()
