"""Counts the silly things in the games that `sim --record` stores: `python -m tools.audit FOLDER`."""

import math
import sys
from collections import Counter
from pathlib import Path

from game.engine.odds import outcomes
from game.engine.orders import OnTarget
from game.engine.sides import other
from game.session.branches import positions
from game.storage.saves.save_files import load_save

MOVES = ("move", "scramble", "retreat")
ATTACKS = ("shoot", "strike", "fight", "melee", "cast", "mercy")
BACK, AWAY = 1.0, 2.0
"""A pair of moves is there-and-back if it gets this far away, and ends this near its start."""
LEAST_GAIN = 0.05
"""Of a model's health: an attack that is expected to gain less has no value."""


def audit(record):
    found, before, moved = [], None, None
    for index, now in positions(record):
        entry = record.history[index]
        order = entry.order
        if not order.model or now.question:
            continue
        last, before = before, order
        walked = moved
        if order.route or order.verb not in (*MOVES, "dash"):
            moved = order if order.verb in MOVES else None
        if order.verb == "end" and (attack := _best_attack(now, order.model)):
            found.append(("unused attack", index, attack))
        if not last or last.model != order.model or not _is_acting(now, order.model):
            continue
        if walked and walked.model == order.model and moved is order:
            start, turn, end = walked.route[0], walked.route[-1], order.route[-1]
            if math.dist(start, end) < BACK and math.dist(start, turn) > AWAY:
                found.append(("there and back", index, order))
        if last.verb == "dash" and (not order.route or math.dist(order.route[0], order.route[-1]) < 1):
            found.append(("short Dash", index, order))
    return found


def _is_acting(now, id):
    return now.state.acting is not None and now.state.acting.id == id


def _health(now, state, side):
    def share(model):
        left, full = model.health
        return (
            bool(model.base)
            * (left / full if full else 1)
            * (1 if model.pose in ("standing", "hidden") else 0.5)
        )

    models = now.scenario.presenter.picture(state).models
    return sum(share(each) * {side: 1, other(side): -1}.get(each.side, 0) for each in models)


def _best_attack(now, id):
    """By the health that it would take and lose, and not by the AI's own values."""
    side, rules = now.prompt.side, now.scenario.rules
    attacks = (each for each in now.actions(id) if each.order.verb in ATTACKS and not each.refusal)
    orders = [
        each.at(target) for each in attacks if isinstance(each.aim, OnTarget) for target in each.aim.targets
    ]
    health = orders and _health(now, now.state, side)
    gains = {
        order: sum(
            each.odds * _health(now, each.result, side) for each in outcomes(rules, now.state, order, 40)
        )
        - health
        for order in orders
    }
    return next(
        (order for order in sorted(gains, key=gains.get, reverse=True) if gains[order] > LEAST_GAIN), None
    )


if __name__ == "__main__":
    counts = Counter()
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        record = load_save(path)
        counts.update(
            [(record.setup.scenario, "games"), *((record.setup.scenario, each[0]) for each in audit(record))]
        )
    for (scenario, kind), number in sorted(counts.items()):
        print(f"{scenario}: {kind} {number}")
