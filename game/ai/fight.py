"""The attacks in prospect: what each model is placed to do to each other."""

import numpy as np

from game.ai.lines import Lines
from game.ai.muster import Muster
from game.ai.profiles import Attacks, Profile, Traits
from game.ai.weights import Weights
from game.table.movement.turns import Floats
from game.table.sight.skyline import Flags

_GAMBLE = 0.02
_TINY = 1e-9
_NEAR_ENOUGH = 0.02
_AS_NEAR = 0.5
_ROUND_A_CORNER = 0.8
"""A blow at a model that is out of sight, against one that is in it."""


class Fight:
    """`worth` is for a unit of each model's vigour. `danger` weighs the side's losses against its gains."""

    def __init__(
        self, muster: Muster, weights: Weights, worth: Floats, cover: float, danger: float, goes_on: bool
    ) -> None:
        self._muster, self.weights, self._worth, self._cover = muster, weights, worth, cover**weights.cover
        self._hostile = muster.sides[:, None] != muster.sides
        attacks = Attacks(*muster.attacks)
        self._gains = _gains(attacks, worth, muster.traits, worth)
        found = self._prospects(Attacks(*muster.attacks[:, :, None]), muster.gaps, muster.lines)
        self._facing = self._hostile * muster.present * muster.present[:, None]
        self.harm: Floats = (found * self._gains).max(axis=2) * self._facing
        """What each model is placed to do to each."""
        self._when = (
            self.weights.this_round * np.maximum(muster.ready, muster.neutral)
            + self.weights.next_round * goes_on
        )
        self._losses = np.where(muster.ours, -danger, 1.0)

    def lead(self) -> float:
        muster = self._muster
        first = muster.sides == muster.acts_next
        return float(self._exchange(self.harm[None], muster.gaps[None], self._when, first)[0])

    def leads_with(self, n: int, gaps: Floats, lines: Lines, spent: float) -> Floats:
        """With one model at each of some spots, and the enemy to act. `lines` go from there to the foes."""
        muster, foes = self._muster, self._muster.foes
        harm, apart = np.repeat(self.harm[None], len(gaps), axis=0), gaps[:, n, foes]
        attacks = self._prospects(Attacks(*muster.attacks[:, n]), apart, lines) * self._gains[n, foes]
        replies = (
            self._prospects(Attacks(*muster.attacks[:, foes]), apart, lines.reversed()) * self._gains[foes, n]
        )
        harm[:, n, foes], harm[:, foes, n] = (
            each.max(axis=2) * muster.present[foes] for each in (attacks, replies)
        )
        when = self._when.copy()
        when[n] -= self.weights.this_round * spent
        return self._exchange(harm, gaps, when, muster.signs < 0)

    def _exchange(self, harm: Floats, gaps: Floats, when: Floats, acts_next: Flags) -> Floats:
        """The worth of all the attacks to come. `harm` and `gaps` are by position, attacker and target."""
        muster = self._muster
        engaged = (gaps <= muster.engagement + _NEAR_ENOUGH) & (self._hostile & muster.standing)
        if engaged.any():
            harm = np.where(engaged | ~engaged.any(axis=2, keepdims=True), harm, self.weights.pinned * harm)
        if muster.neutral.any():
            # A neutral goes for whoever is nearest, and what the enemy does to it is no gain of ours.
            gaps = np.where(self._facing, gaps, np.inf)
            nearest = gaps <= gaps.min(axis=2, keepdims=True) + _AS_NEAR
            harm = harm * ((nearest | ~muster.neutral[:, None]) & (muster.ours[:, None] | ~muster.neutral))
        # Each model goes mostly for its best target. A smooth maximum lets the others count for a little.
        squares = harm * harm
        powers = squares * squares * squares
        shares = powers * (powers.sum(axis=2, keepdims=True) + _TINY) ** (-5 / 6)
        first = self.weights.first_blow * muster.ready * acts_next
        best_first = (shares.sum(axis=2) * first).argmax(axis=1)
        load = ((when + first * (np.arange(len(when)) == best_first[:, None]))[:, None] @ shares)[:, 0]
        # The more go for one model, the more of their attacks are wasted.
        left = self.weights.overkill * self._worth * muster.traits.vigour + 1
        found: Floats = -np.expm1(-load / left) @ (left * self._losses)
        return found

    def _gains_of(self, n: int, profile: Profile) -> Floats:
        found = _gains(
            Attacks(*profile.attacks[:, None]), self._worth[n : n + 1], self._muster.traits, self._worth
        )
        foes, gaps = self._hostile[n] * self._muster.present, self._muster.gaps[n]
        farther = gaps > gaps.min(initial=np.inf, where=foes > 0)
        targets: Floats = found[0] * (foes * np.where(farther, self.weights.farther_targets, 1.0))[:, None]
        return targets

    def attacks_from(self, n: int, profile: Profile, lines: Lines, walked: Floats) -> Floats:
        """For each of some spots and each foe, the gain from the best attack there after so long a walk."""
        attacks, foes, radius = Attacks(*profile.attacks), self._muster.foes, self._muster.traits.radius
        gaps, walked = (lines.apart - radius[n] - radius[foes])[..., None], walked[:, None, None]
        allowed = _in_range(attacks, gaps, lines.blocked[..., None]) & (walked <= attacks.best + _NEAR_ENOUGH)
        found = allowed * np.where(walked, 1.0, attacks.unmoved) * self._gains_of(n, profile)[foes]
        best: Floats = (found * _through_cover(attacks, lines.second_sheltered[..., None], self._cover)).max(
            axis=2
        )
        return best

    def attacks_left(self, n: int, profile: Profile) -> Floats:
        """Against each model, the gain from the best attack that one could still make in this activation."""
        attacks, lines = Attacks(*profile.attacks), Lines(*(each[n] for each in self._muster.lines))
        gaps = self._muster.gaps[n]
        within = gaps[:, None] <= attacks.most + attacks.best + _NEAR_ENOUGH
        found = self._prospects(attacks, gaps, lines) * within
        unable = (attacks.best == 0) & ~_in_range(attacks, gaps[:, None], lines.blocked[:, None])
        best: Floats = (np.where(unable, _GAMBLE, 1.0) * found * self._gains_of(n, profile)).max(axis=1)
        return best

    def _prospects(self, attacks: Attacks, gaps: Floats, lines: Lines) -> Floats:
        """How much of each attack's gain a model could count on in one activation."""
        gaps, blocked, weights = gaps[..., None], lines.blocked[..., None], self.weights
        # The move that the attack needs is sure up to `sure`, and ever less likely from there to `best`.
        beyond = gaps + lines.detour[..., None] * (1 - attacks.ranged) - (attacks.most + attacks.best)
        reaches = np.minimum(1.0, (0.5 - beyond) / (attacks.best - attacks.sure + 1.5))
        reaches = np.maximum(reaches, weights.too_far * weights.too_far_an_inch ** np.maximum(0.0, beyond))
        sidestep = lines.first_sidestep[..., None] / ((attacks.sure + attacks.best) / 2 + 1)
        finding = np.maximum(weights.well_hidden, weights.finding_sight * (1 - sidestep / 2))
        finding = np.where(attacks.ranged, finding, _ROUND_A_CORNER)
        moved = reaches * np.where(attacks.blind < blocked, weights.move_first * finding, weights.move_first)
        found = np.where(_in_range(attacks, gaps, blocked), attacks.unmoved, moved)
        return found * _through_cover(attacks, lines.second_sheltered[..., None], self._cover)


def _gains(attacks: Attacks, own_worth: Floats, targets: Traits, worth: Floats) -> Floats:
    """For each attacker, target and attack: the worth that it takes, less what it costs."""
    frailty = np.where(attacks.ranged[:, None], targets.to_shots[:, None], targets.to_blows[:, None])
    taken = np.minimum(attacks.harm[:, None] * frailty, targets.vigour[:, None]) * worth[:, None]
    cost = (attacks.backlash * own_worth[:, None])[:, None] * targets.backlash[:, None]
    # A losing attack keeps a trace of its gain, so that it can still be tried by a side that must gamble.
    return np.maximum(_GAMBLE * taken, taken - cost)


def _in_range(attacks: Attacks, gaps: Floats, blocked: Flags) -> Flags:
    """Whether each attack can be made with no move. The attacks are the last index, here and below."""
    return (gaps <= attacks.most + _NEAR_ENOUGH) & (gaps >= attacks.least) & (attacks.blind >= blocked)


def _through_cover(attacks: Attacks, sheltered: Flags, cover: float) -> Floats:
    return 1 - sheltered * (attacks.ranged * (1 - cover))
