"""A small network that corrects the judgement into a chance of winning. `tools.learn` trains it."""

import math
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import msgspec
import numpy as np

from game.ai.features import Features, features_of
from game.ai.survey import Survey
from game.table.movement.turns import Floats

LEARNED = Path(__file__).with_name("learned.json")
Network = dict[str, Floats]
_SUREST = 0.985
"""Only a win that the rules make certain is shown as 100%."""


class Correction(NamedTuple):
    shift: Floats
    """What the hand-made judgement has missed, in the units of the first of the `leads`."""
    steepness: Floats
    """How much surer than that judgement it is."""


class CorrectedSurvey(Survey):
    """The set-up and a solved fight are judged as they are, since the network has seen neither."""

    @cached_property
    def _correction(self) -> Correction:
        return correction(learned(), features_of(self))

    def edge(self, extra: float = 0.0) -> float:
        if self.solved or self.battle.phase.setting_up or not self.battle.state.round:
            return super().edge(extra)
        shift, steepness = self._correction
        return _SUREST * math.tanh(steepness * (math.asinh((self.lead + extra) / self.doubt) + shift))


def correction(network: Network, features: Features) -> Correction:
    """It uses only operators, so that the trainer can differentiate this very function."""
    leads, setting, models, stakes = features
    kind_of_game = _positive(setting @ network["setting"] + network["setting bias"])
    shift = (leads * (kind_of_game @ network["leads"] + network["leads bias"])).sum(axis=-1)
    for name, rows in (("model", models), ("stake", stakes)):
        # Each row is judged from its own side's point of view, so what is learned of one side serves both.
        signs, sizes = rows[..., :1], rows[..., 1:2]
        first = _positive(
            rows[..., 1:] @ network[name]
            + (setting @ network[f"{name} setting"] + network[f"{name} bias"])[..., None, :]
            + signs * (leads @ network[f"{name} leads"])[..., None, :]
        )
        second = _positive(first @ network[f"{name} second"] + network[f"{name} second bias"])
        shift = shift + ((signs * sizes) * (second @ network[f"{name} worth"])).sum(axis=(-2, -1))
    return Correction(shift, math.e ** (kind_of_game @ network["steepness"] + network["steepness bias"]))


def _positive(sums: Floats) -> Floats:
    found: Floats = sums * (sums > 0)
    return found


@cache
def learned() -> Network:
    return {name: np.array(each) for name, each in msgspec.json.decode(LEARNED.read_bytes()).items()}
