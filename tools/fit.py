"""Fits the weights of `hard`'s leads to self-play, and writes game/ai/leads.toml. It needs the `fit` extra.

python -m tools.fit FOLDER GAMES SEED [SCENARIO ...]

It adds so many games of `hard` against `normal` to the folder, and fits to all that are there. A weighed
lead is taken as the log-odds of winning. Its target is the chance of winning later on, by TD(lambda), with
the luck of every roll taken out: each order counts for the mean over its dice.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomlkit
from scipy.optimize import least_squares
from scipy.signal import lfilter
from scipy.special import expit

from game.ai import leads
from game.ai.chances import lateness
from game.ai.search import PlanSearch
from game.ai.strategies import strategy_for
from game.cli import main
from game.engine.referee import ADVANCE
from game.session.branches import positions
from game.skirmish.state import OVER
from game.storage.saves.save_files import load_save

FILE = Path(leads.__file__).with_suffix(".toml")
SCENARIOS = ("loot-the-dead", "forest", "horn", "scorched-stores", "bloody-fog")
LAMBDA = 0.96  # for each order: about a round of them counts
PENALTY = 3.0  # for leaving the weights of the last fit, against the error in one game
TRUST = 1.35  # the most that a weight strays by: further out, the search chases what only goes with winning
PASSES = 8
OUTCOMES = 24
USUAL_SCALE = 0.03  # log-odds for a point of worth


class Game(NamedTuple):
    """As one side sees it. Its arrays have a row for each position, met or only possible."""

    leads: np.ndarray
    late: np.ndarray
    result: np.ndarray  # NaN until the game is over
    step: np.ndarray  # the order that it comes before or after
    odds: np.ndarray  # negative before the order
    judged: np.ndarray  # whether `hard` could have to judge it, and it was met
    unfitted: dict
    weights: list  # as they are, in the same order
    hard: int  # 1 if only this side is `hard`, -1 if only the other is


def read(path):
    record, rows = load_save(path), []
    side = record.seed // 2 % 2
    for index, now in positions(record):
        strategy, order = strategy_for(now.scenario), record.history[index].order
        search, battle = PlanSearch(strategy, True, True), strategy.rules.battle(now.state)
        if not now.state.round or battle.phase.setting_up or order == ADVANCE:
            continue
        if now.question:
            answers = search.answers(now)
            before, after = answers[now.question.default], answers[order.option]
        else:
            before, after = [(1.0, now.state)], strategy.results(battle, order, OUTCOMES)
        # A Trench plan is a whole activation, so its leads say nothing of the rest of one.
        judged = not now.question and not (now.state.acting and now.scenario.info.system.id == "trench")
        rows += [
            (*_row(strategy, end, side), index, sign * odds * further, judged and sign < 0)
            for sign, results in ((-1, before), (1, after))
            for odds, state in results
            for further, end in search.past_round_end(state, OUTCOMES * odds)
        ]
    found, late, result, index, odds, judged = map(np.array, zip(*rows, strict=True))
    step = np.unique(index, return_inverse=True)[1]
    hard = (record.players[side] == "hard") - (record.players[1 - side] == "hard")
    weights = [strategy.weights[name] for name in strategy.unfitted]
    return Game(found, late, result, step, odds, judged, strategy.unfitted, weights, hard)


def _row(strategy, state, side):
    battle = strategy.rules.battle(state)
    if state.phase == OVER:
        return [0.0] * len(strategy.unfitted), 1.0, {side: 1.0, None: 0.5}.get(battle.result().winner, 0.0)
    found = strategy.leads(battle, side)
    return [found.get(name, 0.0) for name in strategy.unfitted], lateness(battle), np.nan


def chance(found, late, values):
    """`values` are the weights, and then the log of the scale at the start and at the end of a game."""
    return expit(found @ values[:-2] * USUAL_SCALE * np.exp(values[-2] * (1 - late) + values[-1] * late))


def gains(game, values):
    """The chance at each position, and how much each order adds to it but for luck."""
    chances = np.where(np.isnan(game.result), chance(game.leads, game.late, values), game.result)
    return chances, np.bincount(game.step, game.odds * chances)


def targets(game, values):
    chances, gained = gains(game, values)
    to_come = lfilter([1], [1, -LAMBDA], gained[::-1])[::-1]
    return (chances + to_come[game.step])[game.judged]


def fit(games):
    found, late = (np.concatenate([game[n][game.judged] for game in games]) for n in (0, 1))
    unfitted = np.array([*games[0].unfitted.values(), 0, 0])
    stiffness = np.sqrt(PENALTY * len(found) / len(games)) * USUAL_SCALE * np.array([*found.std(0), 0, 0])
    least = np.array([*unfitted[:-2] / TRUST - 1e-9, -np.inf, -np.inf])
    most = np.where(unfitted, unfitted * TRUST, np.inf)
    start = values = np.clip([*games[0].weights, 0, 0], least, most)
    for _ in range(PASSES):
        wanted = np.concatenate([targets(game, values) for game in games])

        def errors(tried, wanted=wanted):
            return np.concatenate([chance(found, late, tried) - wanted, stiffness * (tried - start)])

        values = least_squares(errors, values, bounds=(least, most), x_scale="jac").x
    return values


def share_of_hard(games, values):
    """With the luck taken out, which is steadier than a count of wins."""
    shares = []
    for game in (each for each in games if each.hard):
        chances, gained = gains(game, values)
        shares.append(0.5 + game.hard * (chances[game.judged][0] + gained.sum() - 0.5))
    return f"{np.mean(shares):.0%} ± {np.std(shares) / len(shares) ** 0.5:.0%}" if shares else "unknown"


if __name__ == "__main__":
    folder, number, seed, *chosen = sys.argv[1:]
    fitted = dict(leads.fitted("leads"))
    for scenario in chosen or SCENARIOS:
        if int(number):
            options = ["--players", "hard,normal", "--games", number, "--seed", seed, "--record", folder]
            main(["sim", scenario, *options])
        with ProcessPoolExecutor() as pool:
            games = list(pool.map(read, sorted(Path(folder).glob(f"{scenario}-*.json"))))
        values = fit(games)
        fitted[scenario] = dict(zip(games[0].unfitted, abs(values[:-2]).round(2).tolist(), strict=True))
        print(f"{scenario}: in these {len(games)} games, hard's share is {share_of_hard(games, values)}")
    head = "# Written by `python -m tools.fit`: what each lead is worth to `hard`."
    FILE.write_text(f"{head}\n\n{tomlkit.dumps(fitted)}")
