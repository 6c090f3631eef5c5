"""What the stakes are worth, by how soon each model could get to each."""

import numpy as np
import shapely

from game.ai import weights as w
from game.ai.lines import MARGIN, Terrain, distances, xyz
from game.ai.profiles import Traits
from game.engine.sides import SEATS
from game.skirmish.battle import AnyBattle
from game.skirmish.stakes import Area, Stake
from game.table.bases import Base
from game.table.movement.turns import Floats
from game.table.movement.walks import Cells

_HANDS = 3
_THERE = 0.98
"""Short of 1, so that the odds of a model's being there stay finite."""
_LEAST_WORK = 0.25
"""The share of an activation that is needed for any stake that a model is not already holding."""
_GRACE = 0.3
"""The rounds that a model must have to spare for its place to be as good as sure."""


class Contests:
    """Some stakes as arrays, for some models. Each stake is the last index, or the last but one."""

    def __init__(
        self,
        terrain: Terrain,
        battle: AnyBattle,
        stakes: tuple[Stake, ...],
        ids: tuple[str, ...],
        weights: w.Weights,
    ) -> None:
        self.stakes, self.weights, models = stakes, weights, battle.state.models
        self._bases = np.array([isinstance(each.place, Base) for each in stakes])
        bases = tuple(each.place if isinstance(each.place, Base) else Base((0.0, 0.0)) for each in stakes)
        marks = [
            terrain.landmark(b) if s.target in models else b.at for s, b in zip(stakes, bases, strict=True)
        ]
        held = ((n, each.place) for n, each in enumerate(stakes) if not each.verb)
        self._areas = [(n, place.shape) for n, place in held if isinstance(place, Area)]
        """Where being inside is all that counts, the grid is too coarse to say who is."""
        self._spots, self._marks = xyz(bases), np.array(marks)
        self._fields = [
            terrain.walks.to_point(mark) if isinstance(each.place, Base) else terrain.field_into(each.place)
            for each, mark in zip(stakes, marks, strict=True)
        ]
        self._reach = np.array([base.radius + each.reach for each, base in zip(stakes, bases, strict=True)])
        self._standing = np.array([not each.verb for each in stakes])
        self.worked = np.array([bool(e.verb) and not battle.fixtures.actions[e.verb].is_move for e in stakes])
        self._wait = np.array([w.WAITING * each.can_wait for each in stakes])
        self._for_each = np.array([each.for_each for each in stakes])
        self._in_prospect = np.array([each.in_prospect for each in stakes])
        self._this_round = np.array([each.this_round for each in stakes])
        self._contested = np.array([each.contested for each in stakes])
        self.gains = w.WIN * np.array([[_in_three(each.gains[side]) for each in stakes] for side in SEATS])
        final = np.array([each.decisive and 1 in map(len, each.gains) for each in stakes]) & self.worked
        self._guarded = np.where(final, weights.last_ditch, weights.guarding) * (
            self.worked & ~self._contested & ~self._for_each
        )
        flags = self._standing, self.worked, self._for_each, self._this_round, self._contested, final
        self.kinds = np.array([*flags, self._wait > 0, [each.decisive for each in stakes]], float)
        """What sort of stake each is."""
        self._apiece = self.gains[..., 0] * (self._for_each + weights.reinforcing * self._contested)
        self.sides = np.array([[models[id].side == side for id in ids] for side in SEATS], float)
        self._head_start = w.WINNING_RUN * final * (self.sides.T @ self.gains[..., 0] > 0)
        first = self.gains.max(axis=2)
        self.most = self.sides.T @ np.maximum(
            first, first[::-1] * np.where(self._contested, 1.0, self._guarded)
        )
        """For each model and stake, the most that it could add."""
        self.most *= np.array([[e.is_open_to(id) for e in stakes] for id in ids])
        self.total = float(self.most.max(axis=0, initial=0) @ np.where(self._for_each, _HANDS, 1)) / w.WIN

    def to_go(self, spots: Floats, cells: Cells, radius: Floats) -> Floats:
        """For each spot and stake, the inches to walk. It is 0 only for a model that is there."""
        walk = cells.read(self._fields) - MARGIN
        detour = np.maximum(0.0, walk - distances(spots[:, :2], self._marks))
        to_base = distances(spots, self._spots) + detour - self._reach - radius[:, None]
        found = np.maximum(0.0, np.where(self._bases, to_base, walk))
        for number, area in self._areas:
            found[:, number] = np.where(
                shapely.intersects_xy(area, spots[:, :2]), 0.0, found[:, number] + 0.1
            )
        return found

    def rounds(self, inches: Floats, traits: Traits) -> Floats:
        """For each model and stake, the activations that it takes to walk so far and do the work."""
        found: Floats = inches / traits.walk[:, None] + self.worked * traits.work[:, None]
        return found

    def presence(
        self, to_go: Floats, traits: Traits, which: slice, in_hand: Floats, rounds_left: int
    ) -> Floats:
        """The chance that each of those models takes part at each stake, with that share of this round."""
        move, in_hand, most, weights = traits.move[:, None], in_hand[:, None], self.most[which], self.weights
        inches = to_go + weights.whole_moves * (np.ceil(to_go / move) * move - to_go)
        rounds = np.maximum(_LEAST_WORK, self.rounds(inches, traits))
        late = np.maximum(
            0.0, rounds - (weights.in_hand * in_hand + self._wait + self._head_start[which] - _GRACE)
        )
        chance = weights.sure * weights.patience**late * weights.dawdling**rounds
        chance = np.where(rounds > in_hand + rounds_left * ~self._this_round, w.TOO_LATE * chance, chance)
        there = np.where(self._wait, (_THERE + weights.sure) / 2, _THERE)
        chance = np.where(self._standing & (to_go == 0), there, chance) * traits.grip[:, None] * (most > 0)
        shared = self._for_each | self._this_round
        draw = chance * most * ~shared
        first_errand = shared | (draw >= draw.max(axis=1, keepdims=True))
        found: Floats = np.where(first_errand, chance, weights.second_errand * chance)
        return found

    def sums(self, presence: Floats) -> Floats:
        """What `worth` needs of each side's models, in a form that one model can be taken out of."""
        found: Floats = self.sides @ terms(presence)
        return found

    def worth(self, sums: Floats) -> Floats:
        """To each side, from `sums` or from several of them stacked in front."""
        absent, odds, squares, expected = (sums[..., index, :, :] for index in range(4))
        none = np.exp(absent)
        exactly = np.stack([none, none * odds, none * (odds * odds - squares) / 2], axis=-1)
        at_least = 1 - exactly.cumsum(axis=-1)
        # To outnumber an enemy who brings none takes one model, to outnumber one takes two, and so on.
        gains = np.where(self._contested[:, None], self.gains[..., :1] * exactly[..., ::-1, :, :], self.gains)
        unguarded = ~self._for_each * self._in_prospect - self._guarded * at_least[..., ::-1, :, 0]
        found: Floats = (gains * at_least).sum(axis=-1) * unguarded + self._apiece * expected
        return found

    def shares(self, presence: Floats) -> Floats:
        """Roughly, what each model's side would lose at the stakes without it."""
        crowds = np.where(self._for_each, 1.0, np.maximum(1.0, self.sides.T @ (self.sides @ presence)))
        found: Floats = (self.most * presence / crowds).sum(axis=1)
        return found


def terms(presence: Floats) -> Floats:
    """Summed over a side's models, these give the chance that none of them is there, or one, or two."""
    odds = presence / (1 - presence)
    return np.array([np.log1p(-presence), odds, odds * odds, presence])


def _in_three(gains: tuple[float, ...]) -> tuple[float, ...]:
    """The third model stands for any more."""
    return (*gains[: _HANDS - 1], sum(gains[_HANDS - 1 :]), 0.0, 0.0)[:_HANDS]
