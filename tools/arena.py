"""Measures one player against another: `python -m tools.arena hard normal --games 240`.

The number of games is fixed beforehand, and nothing stops the run early. Each seed is played twice, with the
seats swapped, and such a pair is one sample. From each game's result the luck of its dice is subtracted: for
every order that rolled, the chance of winning after the roll less the mean of that chance over all rolls.
That has a mean of nothing whatever the chance is worth, so it narrows the interval and biases nothing.

A player is a level, or MODULE:LEVEL for the `decide` of another module, such as a changed copy of the AI.
"""

import argparse
import importlib
import math
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import fmean, quantiles, stdev
from typing import NamedTuple

from game.ai.chances import blue_chance
from game.cli.game_options import add_game_options, terms_from
from game.engine.referee import Referee
from game.engine.sides import BLUE, SEATS
from game.planner.course import merged
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.dice_cup import DiceCup
from game.session.self_play import collect_seldom
from game.skirmish.rules import battle_of
from game.storage.saves.save_files import write_save

NORMAL_QUANTILE = 1.96
"""For a 95% interval."""
MOST_OUTCOMES = 64
"""The luck of an order with more outcomes than this is left in."""


class Game(NamedTuple):
    """For the first player."""

    scenario: str
    result: float
    luck: float
    seconds: tuple[list[float], list[float]]
    """What each of its decisions took, and each of the other player's."""
    happened: dict[str, bool]


def decider(player):
    module, _, level = player.rpartition(":")
    decide = importlib.import_module(module or "game.ai").decide
    return lambda session: decide(session.view, level, session.ai_seed)


def play(options, scenario, seed, seat):
    parser, rules = argparse.ArgumentParser(), ["--rules", options.rules] if options.rules else []
    parser.add_argument("scenario")
    add_game_options(parser, "")
    setup = terms_from(parser.parse_args([scenario, *rules])).setup(seed)
    levels = tuple(options.players[side ^ seat].rpartition(":")[2] for side in SEATS)
    session = Session.start(setup, levels, seed, pictures=bool(options.record))
    deciders, seconds, luck = [decider(each) for each in options.players], ([], []), 0.0
    while prompt := session.now.prompt:
        who, started = prompt.side ^ seat, time.process_time()
        order, _ = deciders[who](session)
        seconds[who].append(time.process_time() - started)
        if not options.plain:
            luck += luck_in(session, order)
        session.give(order)
    if options.record:
        write_save(options.record / f"{Path(scenario).stem}-{seed}-{seat}.json", session.record)
    winner = session.now.outcome.winner
    happened = battle_of(session.now).happenings(session.record.history)
    result = 0.5 if winner is None else float(winner == seat)
    return Game(scenario, result, luck if seat == BLUE else -luck, seconds, happened)


def luck_in(session, order):
    """Blue's, from the dice that this order is about to roll."""
    now, cup = session.now, DiceCup(session.record.seed, session.record.rolls)
    if now.question:
        return 0.0
    battle = now.scenario.rules.battle(now.state)
    found = list(islice(battle.results(order), MOST_OUTCOMES + 1))
    if not 1 < len(found) <= MOST_OUTCOMES:
        return 0.0
    # Questions get their default answers on both sides of the subtraction, so that its mean is nothing.
    rolled = now.scenario.rules.step(
        now.state, order, Referee((), cup.throw, lambda question: question.default)
    )
    chance = partial(blue_chance, now.scenario)
    return chance(rolled) - sum(
        odds * chance(state) for odds, state in merged((float(e.odds), e.result) for e in found)
    )


def share(games, less_luck):
    """With the half-width of its 95% interval, from the pairs of games."""
    scores = [game.result - (game.luck if less_luck else 0.0) for game in games]
    pairs = [fmean(scores[index : index + 2]) for index in range(0, len(scores), 2)]
    error = stdev(pairs) / math.sqrt(len(pairs)) if len(pairs) > 1 else math.inf
    return fmean(pairs), NORMAL_QUANTILE * error


def report(name, games):
    won, lost = (sum(game.result == result for game in games) for result in (1, 0))
    plain, steadied = ("{:.1%} ± {:.1%}".format(*share(games, each)) for each in (False, True))
    seconds = " v ".join(f"{fmean(sum(game.seconds[who]) for game in games):.2f}" for who in (0, 1))
    tally = f"{won}–{lost}–{len(games) - won - lost}"
    print(f"{name:<18}{tally:>12}{plain:>17}{steadied:>17}{seconds:>16}", flush=True)


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("players", nargs=2)
    parser.add_argument("--scenarios", default=",".join(SCENARIOS), help="or missions, with commas between")
    parser.add_argument("--rules", help="a rule file to play the missions under, or a house-rules file")
    parser.add_argument("--games", type=int, default=240, help="in all; rounded up to whole pairs of each")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--jobs", type=int, help="default: one a core")
    parser.add_argument("--plain", action="store_true", help="leave the luck in, which is a little quicker")
    parser.add_argument("--record", type=Path, metavar="FOLDER", help="write each game's save there")
    options = parser.parse_args(argv)
    scenarios = options.scenarios.split(",")
    seeds = range(options.seed, options.seed + math.ceil(options.games / len(scenarios) / 2))
    fixtures = [(scenario, seed, seat) for scenario in scenarios for seed in seeds for seat in (0, 1)]
    print(f"{'':<18}{'won–lost–drawn':>12}{'score':>15}{'less luck':>17}{'seconds a game':>16}")
    played = defaultdict(list)
    with ProcessPoolExecutor(options.jobs, initializer=collect_seldom) as pool:
        for game in pool.map(partial(play, options), *zip(*fixtures, strict=True)):
            played[game.scenario].append(game)
            if len(played[game.scenario]) == 2 * len(seeds):
                report(game.scenario, played[game.scenario])
    report("all", everything := [game for games in played.values() for game in games])
    for who, player in enumerate(options.players):
        seconds = [each for game in everything for each in game.seconds[who]]
        middle, most = quantiles(seconds, n=20)[9::9]
        print(f"{player} decides in {middle:.2f} s: 95% within {most:.2f}, and all within {max(seconds):.2f}")
    for scenario, games in played.items():
        counts = (f"{name} {sum(game.happened[name] for game in games)}" for name in games[0].happened)
        print(f"{scenario}: {', '.join(counts)}")


if __name__ == "__main__":
    main()
