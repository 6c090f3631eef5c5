"""Finds better `Weights` by trial. Two players err from the present ones in opposite ways, and meet.

The weights then move a little towards the winner's. This is known as simultaneous perturbation, or SPSA.
"""

import numpy as np

from game.ai.weights import Weights

SHARES = {
    *("bounty", "lesser_use", "move_first", "finding_sight", "well_hidden", "too_far", "too_far_an_inch"),
    *("pinned", "sure", "patience", "dawdling", "whole_moves", "second_errand", "guarding", "last_ditch"),
}
"""These stay between 0 and 1, so it is their odds that are scaled."""
USUAL_SPREAD, SHARES_SPREAD = 0.5, 0.7
SPREADS = {
    **dict.fromkeys(("at_once", "wounds", "fallen", "in_hand", "escaped"), 0.2),
    **dict.fromkeys(("danger", "might", "blows", "late_stakes", "holding"), 0.3),
    **dict.fromkeys(("fight", "this_round", "next_round", "early_stakes"), 0.4),
    **dict.fromkeys(("strain", "company", "huddle", "yet_to_act", "first_blow", "closing"), 0.7),
}
"""How far each weight is tried either way, as a natural logarithm."""
START = Weights(
    early_stakes=0.67,
    late_stakes=1.35,
    holding=0.62,
    sure=0.66,
    dawdling=0.89,
    reinforcing=0.035,
    blows=1.35,
    huddle=1.0,
    overkill=1.8,
    strain=1.3,
)
"""The hand-made weights, but for those that a first run of 760 games moved furthest."""
FIRST_STEP, HALF_LIFE = 0.1, 900
"""The spreads that the weights move for a whole win, and the games after which they move half as far."""


def weights_at(place):
    """`place` has a number for each weight: its distance from the start, in spreads."""
    found = {}
    for (name, start), distance in zip(START._asdict().items(), place, strict=True):
        scale = float(np.exp(distance * SPREADS.get(name, SHARES_SPREAD if name in SHARES else USUAL_SPREAD)))
        found[name] = start * scale / (1 + start * (scale - 1) if name in SHARES else 1)
    return Weights(**found)


def trial(number):
    """The way in which one player errs in that pair of games. The other errs the opposite way."""
    return np.random.default_rng(number).choice((-1.0, 1.0), len(START))


def step(number, margin):
    """`margin` is how many more than half of that pair of games the first player won."""
    return FIRST_STEP / (1 + 2 * number / HALF_LIFE) * margin * trial(number)
