"""Looks for blunders in the games that `sim --record` stored: `python -m tools.blunders FOLDER`.

It searches positions again with ten times the budget of `hard`, and sorts what the orders lost into kinds.
"""

import argparse
import math
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.players import LEVEL
from game.ai.playing_on import Look, played_on
from game.ai.search import Effort, activations, played
from game.engine.orders import Order
from game.session.branches import positions
from game.session.self_play import collect_seldom
from game.storage.saves.save_files import load_save

EFFORT = Effort(sketched=20, planned=10, width=4, margin=12.0, spacing=0.8)
LOOKS = Look(20, 0.3, 0.06, False, 4000), Look(8, 0.1, 0.1, True, 6000)
SIDE_BY_SIDE = (Look(2, math.inf, 0.05, True, 0),)
BLUNDER = 0.03
"""The least chance of winning that an order must give away."""


class Loss(NamedTuple):
    chance: float
    given: Order
    better: Order
    where: str = ""

    @property
    def kind(self):
        other = "" if self.better.model == self.given.model else " by another model"
        return f"{self.given.verb}, where better was {self.better.verb}{other}"


def loss_by(now, order):
    """`now` is what the seat that gave the order could see."""
    appraiser = Appraiser(judge_of(now.scenario), now.prompt.side, LEVEL["hard"].style)
    battle = appraiser.rules.battle(now.state)
    plans = activations(appraiser, battle, EFFORT)
    given = next((plan for plan in plans if plan.orders[0] == order), None) or played(
        appraiser, battle, order
    )
    best = played_on(appraiser, plans, LOOKS)[0].orders[0]
    both = [next(plan for plan in plans if plan.orders[0] == best), given]
    judged = played_on(appraiser, both, SIDE_BY_SIDE)
    return Loss((judged[0].worth - judged[-1].worth) / 2 * (judged[0].orders[0] != order), order, best)


def losses_in(player, every, path):
    record, found = load_save(path), []
    for step, now in positions(record):
        if step % every == 0 and now.prompt and not (now.question or now.prompt.setting_up):
            order, side = record.history[step].order, now.prompt.side
            if record.players[side] == player and order.model:
                found.append(loss_by(now.seen_by(side), order)._replace(where=f"{path.name}, step {step}"))
    return found


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--player", default="hard")
    parser.add_argument("--every", type=int, default=5, help="steps between two positions that are searched")
    options = parser.parse_args(argv)
    with ProcessPoolExecutor(initializer=collect_seldom) as pool:
        search, saves = partial(losses_in, options.player, options.every), options.folder.glob("**/*.json")
        losses = [loss for found in pool.map(search, sorted(saves)) for loss in found]
    kinds = defaultdict(list)
    for loss in sorted(losses, key=lambda each: -each.chance):
        if loss.chance >= BLUNDER:
            kinds[loss.kind].append(loss)
    print(f"{sum(map(len, kinds.values()))} of {len(losses)} orders gave away {BLUNDER:.0%} or more.")
    for kind, found in sorted(kinds.items(), key=lambda item: -sum(each.chance for each in item[1])):
        print(f"{len(found):4} × {kind}. The worst, {found[0].chance:.0%}: {found[0].where}")


if __name__ == "__main__":
    main()
