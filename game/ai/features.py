"""A position as the numbers that the learned judgement reads. They are the same in every game."""

from typing import NamedTuple

import numpy as np

from game.ai import weights as w
from game.ai.contests import terms
from game.ai.survey import Survey
from game.engine.sides import other
from game.table.movement.turns import Floats

_LONG_GAME = 6
"""With so many rounds left, or gone, more make no difference."""
_HUDDLE, _COMPANY, _CHARGE, _FAR = 1.5, 6.0, 8.0, 24.0
"""Inches."""
_NEAR_ENOUGH = 0.02
_ALL_BUT_SURE = 0.98
_STAKE_FEATURES = 38


class Features(NamedTuple):
    """Of one position for one side, or with a first index, of many. Each number is about 1 or less."""

    leads: Floats
    """Those that change sign with the side. The first is the hand-made judgement."""
    setting: Floats
    """Those that are the same for both sides."""
    models: Floats
    """A row for each model of a seat, from its own side's point of view."""
    stakes: Floats
    """Two rows for each stake, one from each side's point of view.

    A row of either kind begins with 1 if it is the side's own or -1 if not, and then how much it matters.
    """


def features_of(survey: Survey) -> Features:
    muster, harm = survey.muster, survey.fight.harm
    left = 1 + survey.worth * survey.traits.vigour
    aimed = harm * (harm / (harm.max(axis=1, keepdims=True) + 1e-9)) ** 3
    danger = _squashed(np.array([muster.ready @ aimed, (1 - muster.ready) @ aimed]) / left)
    stakes, if_all_stay, if_all_go = _stakes(survey, danger)
    return Features(
        _leads(survey, if_all_stay, if_all_go), _setting(survey), _models(survey, left, danger), stakes
    )


def _leads(survey: Survey, if_all_stay: float, if_all_go: float) -> Floats:
    muster, battle, signs, doubt = survey.muster, survey.battle, survey.muster.signs, survey.doubt
    left, attack = survey.traits.price * survey.traits.vigour, survey.fight.harm.max(axis=1)
    ahead = battle.fixtures.victory.if_it_ended(battle).winner
    first, to_act = 1 if muster.acts_next == survey.side else -1, muster.ready @ signs
    points = (
        survey.lead + survey.aloofness,
        survey.settled,
        survey.lead + survey.aloofness - survey.settled - survey.at_stakes,
        survey.at_stakes,
        survey.gained,
        survey.strain,
        -survey.tolls @ signs,
        left @ signs,
        attack @ (signs * muster.ready),
        attack @ (signs * (1 - muster.ready)),
        survey.shares @ signs,
        if_all_stay,
        if_all_go,
    )
    margins = survey.gained + np.array([0.0, if_all_stay, if_all_go, survey.at_stakes])
    others = (
        left @ signs / (w.MODEL + left @ np.abs(signs)),
        muster.standing @ signs / (1 + muster.standing.sum()),
        _squashed(to_act / 2) / 2,
        0.2 * first,
        0.2 * np.sign(to_act - first / 2) * muster.ready.any(),  # The side that will act last in this round.
        0.0 if ahead is None else 0.3 if ahead == survey.side else -0.3,
    )
    return np.concatenate([np.arcsinh(np.array(points) / doubt), _squashed(margins / w.MODEL) / 2, others])


def _setting(survey: Survey) -> Floats:
    muster, traits, battle = survey.muster, survey.traits, survey.battle
    seated = np.abs(muster.signs)
    count, left, to_act = 1 + seated.sum(), (traits.price * traits.vigour) @ seated, muster.ready @ seated
    found = (
        min(survey.rounds_left, _LONG_GAME) / _LONG_GAME,
        survey.rounds_left == 0,
        survey.rounds_left == 1,
        battle.rounds_left() is None,
        min(battle.state.round, _LONG_GAME) / _LONG_GAME,
        to_act / count,
        1 / (1 + to_act),
        _squashed(count / 10),
        _squashed(left / w.WIN),
        _squashed(4 * survey.fight.harm.max(axis=1) @ seated / (w.MODEL + left)),
        _squashed(survey.contests.total if survey.contests else 0.0),
        _squashed(survey.shares.sum() / survey.doubt),
        _squashed(survey.strains / w.MODEL),
        traits.work @ seated / count,
        _squashed(traits.backlash @ seated / count),
        3 * (1 - survey.judge.advice.cover),
        bool(survey.perils),
        muster.neutral.any(),
    )
    return np.array(found, float)


def _models(survey: Survey, left: Floats, danger: Floats) -> Floats:
    muster, traits, harm, gaps = survey.muster, survey.traits, survey.fight.harm, survey.muster.gaps
    together = muster.present * muster.present[:, None] * muster.standing
    foes = (muster.sides[:, None] != muster.sides) * together
    friends = together - foes
    np.fill_diagonal(friends, 0)
    seen, foe_count = foes * ~muster.lines.blocked, 1 + foes.sum(axis=1)
    amounts = (
        traits.price / w.MODEL,
        survey.shares / w.MODEL,
        survey.worth / (2 * traits.price + 1),
        4 * survey.tolls / left,
        2 * harm.max(axis=1) / left,
        2 * (harm * muster.ready).max(axis=1) / left,
        harm.sum(axis=1) / left,
        muster.ready @ harm / left,
        (1 - muster.ready) @ harm / left,
        2 * (harm * muster.ready[:, None]).max(axis=0) / left,
        2 * harm.max(axis=0) / left,
        2 * muster.neutral @ harm / left,
        traits.to_shots,
        traits.to_blows,
        2 * muster.attacks[0].max(axis=1),
        (foes * (gaps <= muster.engagement + _NEAR_ENOUGH)).sum(axis=1),
        (foes * (gaps <= _CHARGE)).sum(axis=1) / 2,
        (friends * (gaps <= _HUDDLE)).sum(axis=1),
        (friends * (gaps <= _COMPANY)).sum(axis=1) / 2,
    )
    leaders = survey.battle.fixtures.leaders
    shares = (
        traits.vigour,
        muster.ready,
        muster.standing,
        muster.present,
        traits.stand_off > 1,
        [model.id in leaders for model in survey.models],
        np.where(foes, np.minimum(gaps + muster.lines.detour, _FAR), _FAR).min(axis=1) / _FAR,
        seen.sum(axis=1) / foe_count,
        seen @ muster.ready / foe_count,
        (seen * muster.lines.first_sheltered).sum(axis=1) / foe_count,
    )
    sizes = _squashed((left + survey.shares) / survey.doubt)
    rows: Floats = np.vstack([muster.signs, sizes, danger, _squashed(np.array(amounts)), np.array(shares)]).T
    return rows.compress(~muster.neutral, axis=0)


def _stakes(survey: Survey, danger: Floats) -> tuple[Floats, float, float]:
    """With the side's lead at the stakes if nobody moved again, and if all got as far as they could."""
    if not (contests := survey.contests):
        return np.zeros((0, _STAKE_FEATURES)), 0.0, 0.0
    muster, traits, ours = survey.muster, survey.traits, survey.side
    ready, grip = muster.ready[:, None], traits.grip[:, None] * (contests.most > 0)
    rounds, there = contests.rounds(survey.to_go, traits), grip * (survey.to_go == 0)
    soon, nearness = grip * np.clip(5.5 - 4.5 * rounds, 0, 1), grip / (1 + rounds * rounds)
    arriving = np.maximum(there, soon * ready)
    chances = _ALL_BUT_SURE * np.minimum(1.0, np.array([there * ~contests.worked, arriving]))
    stay, go = contests.worth(contests.sides @ terms(chances).swapaxes(0, 1)).sum(axis=2)
    counts = contests.sides @ np.array(
        [
            there,
            there * danger[0, :, None],
            there * danger[1, :, None],
            (soon - there).clip(0) * ready,
            (soon - there).clip(0) * (1 - ready),
            grip * (rounds <= ready + survey.rounds_left),
            nearness,
            nearness * danger.sum(axis=0)[:, None],
            survey.presence,
            survey.presence * ready,
        ]
    )
    nearest = (contests.sides[:, :, None] * (grip / (1 + np.maximum(0, rounds - ready + 0.5)))).max(axis=1)
    most = np.abs(contests.gains).sum(axis=2).max(axis=0) + 1
    of_side = np.concatenate(
        [_squashed(counts), [nearest, contests.gains[..., 0] / most, _squashed(survey.at_each / most)]]
    )
    margins = np.array([counts[0], counts[0] + counts[3]])
    signs = np.where(np.arange(2) == ours, 1.0, -1.0)[:, None] + 0 * most
    same = np.vstack([_squashed(most / survey.doubt), contests.kinds])[:, None].repeat(2, axis=1)
    rows = np.concatenate([[signs], same, of_side, of_side[:, ::-1], np.tanh(margins - margins[:, ::-1])])
    return rows.reshape(len(rows), -1).T, stay[ours] - stay[other(ours)], go[ours] - go[other(ours)]


def _squashed(amount: Floats | float) -> Floats:
    found: Floats = amount / (1 + np.abs(amount))
    return found
