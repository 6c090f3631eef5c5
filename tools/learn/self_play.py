"""The games to learn from. Each follows from its number, and is kept as the features of its positions."""

import argparse
import random
from typing import NamedTuple

import numpy as np

from game.ai.features import Features, features_of
from game.ai.judge import judge_of
from game.ai.outcomes import Appraiser
from game.ai.players import USUAL_EFFORT, Level, decide_as
from game.ai.survey import Style
from game.ai.weights import Weights
from game.cli.game_options import add_game_options, terms_from
from game.engine.referee import ADVANCE, Position, Referee
from game.engine.sides import SEATS
from game.engine.situation import Situation
from game.planner.course import is_decided, merged, winner
from game.scenarios import scenario_for
from game.session.dice_cup import DiceCup
from game.storage.typed.warbands import ready_made

GAMES = (
    *("ashfall", "loot-the-dead", "forest", "horn", "scorched-stores", "bloody-fog", "barrow-hoard"),
    *("gaol-break", "hot-reliquary", "salt-cart", "sextons-key", "signal-fires", "three-wells"),
    *("through-the-line", "three-wells --rules lantern-duel", "signal-fires --rules lantern-duel"),
)
"""Closing Dark, Sworn in Secret and the other rule files are left out, to test what is learned."""
FIRST_SEED = 1_000_000
OTHER_WARBANDS = 0.4
"""The share of games that are not between the usual warbands."""
TASTES = ("fight", "danger", "this_round", "next_round", "second_errand", "cover", "strain", "closing")
WHIM = 0.4
"""How far each of those weights varies, as a natural logarithm."""
OUTCOMES, ROUND_ENDS = 16, 8
AS_GOOD_AS_OVER = 0.945
"""A game is left off at this edge, if the hand-made judgement agrees."""


class Story(NamedTuple):
    """One game as one side saw it, between activations."""

    features: Features
    luck: np.ndarray
    """What the dice gave the side between each position and the next."""
    result: float
    """1 for a win, 0 for a draw and -1 for a defeat."""


def pair_of_games(number):
    """Between two players, each way round, as the first saw them."""
    setup, rng = _setup(number), random.Random(FIRST_SEED + number)
    first, second = _player(rng), _player(rng)
    seats = (first, second), (second, first)
    return [_Game(setup, seats[side], FIRST_SEED + 2 * number + side).story(side) for side in SEATS]


def _player(rng):
    """`normal`, with tastes of its own, so that the games show more than one way to play."""
    tastes = {name: getattr(Weights(), name) * rng.lognormvariate(0, WHIM) for name in TASTES}
    return Level(USUAL_EFFORT, Style(Weights(**tastes)))


def _setup(number):
    parser, rng = argparse.ArgumentParser(), random.Random(number)
    parser.add_argument("scenario")
    add_game_options(parser)
    options = parser.parse_args(GAMES[number % len(GAMES)].split())
    if rng.random() < OTHER_WARBANDS:
        system = scenario_for(terms_from(options).setup(0)).info.system
        options.warbands = ",".join(rng.choices(sorted(ready_made(system)), k=2))
    return terms_from(options).setup(FIRST_SEED + number)


class _Game:
    """It keeps no record, and questions get their default answers, as plans take them to."""

    def __init__(self, setup, levels, seed):
        self.scenario, self.levels = scenario_for(setup), levels
        self.cup, self.rng = DiceCup(seed, 0), random.Random(seed)
        self.rules, self.state = self.scenario.rules, self.scenario.rules.start()
        self.appraisers = [Appraiser(judge_of(self.scenario), side, Style(corrected=True)) for side in SEATS]

    def story(self, side):
        rows, luck = [], []
        while not is_decided(battle := self.rules.battle(self.state)):
            prompt = self.rules.prompt(self.state)
            if prompt and self.state.round and not (prompt.setting_up or self.state.acting):
                survey = self.appraisers[side].survey(self.rules.view(self.state, side))
                edge = survey.edge()
                if rows and abs(edge) > AS_GOOD_AS_OVER and edge * survey.lead > survey.doubt:
                    return Story(_stacked(rows), np.array(luck), edge)
                rows.append(features_of(survey))
                luck.append(0.0)
            mover, rolls = prompt.side if prompt else side, self.cup.rolls
            results = self._order(mover) if prompt else self._advance(mover)
            if rows and self.cup.rolls > rolls:
                luck[-1] += self._luck(self.appraisers[mover], results) * (1 if mover == side else -1)
        won = winner(battle)
        return Story(_stacked(rows), np.array(luck), 0.0 if won is None else 1.0 if won == side else -1.0)

    def _order(self, side):
        """Gives one, and returns what its dice might have come to."""
        battle, view = self.rules.battle(self.state), Position(self.rules.view(self.state, side))
        order = decide_as(self.levels[side], Situation(self.scenario, view), self.rng).order
        self._step(order)
        return ((float(each.odds), each.result) for each in battle.results(order, OUTCOMES))

    def _advance(self, side):
        results = self.appraisers[side].unordered(self.state, ROUND_ENDS)
        while not (self.rules.prompt(self.state) or is_decided(self.rules.battle(self.state))):
            self._step(ADVANCE)
        return results

    def _step(self, order):
        referee = Referee((), self.cup.throw, lambda question: question.default)
        self.state = self.rules.step(self.state, order, referee)

    def _luck(self, appraiser, results):
        def worth(state):
            return appraiser.worth(self.rules.view(state, appraiser.side))

        return worth(self.state) - sum(odds * worth(end) for odds, end in merged(results))


def _stacked(rows):
    """Positions with fewer models or stakes are filled up with rows that do not matter."""

    def filled(arrays):
        found = np.zeros((len(arrays), max(map(len, arrays)), *arrays[0].shape[1:]), np.float16)
        for place, array in zip(found, arrays, strict=True):
            place[: len(array)] = array
        return found

    return Features(*map(filled, zip(*rows, strict=True)))
