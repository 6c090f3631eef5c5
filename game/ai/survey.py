"""The AI's one judgement: a side's lead in a position, and what it would be with one model elsewhere."""

import math
from typing import NamedTuple

import numpy as np

from game.ai import weights as w
from game.ai.contests import terms
from game.ai.fight import Fight
from game.ai.judge import Judge
from game.ai.lines import Lines, distances
from game.ai.muster import Muster
from game.ai.profiles import Traits
from game.engine.sides import other
from game.parts.scores import models_escaped
from game.skirmish.battle import AnyBattle
from game.table.bases import Base
from game.table.lengths import TOLERANCE
from game.table.movement.turns import Floats

_FAR_OFF = 4
"""With so many rounds left the end is far off."""
_PATIENT_ROUNDS = 12
_USUAL_INCHES, _MOST_INCHES = 16.0, 60.0
_SOLVED_TRUST = 0.95
"""How far a win on paper is trusted."""
_SOLVED_FIGHT, _SOLVED_STAKES = 0.1, 0.4
"""How much of the fight and the stakes still counts beside a solution, which has taken in the rest."""
_ENOUGH_FRIENDS = 2


class Sketch(NamedTuple):
    """For one model at each of some spots."""

    leads: Floats
    lines: Lines
    """To each of the survey's `foes`."""
    stakes: Floats
    """The side's lead at each stake."""
    tolls: Floats
    """What the hazards would cost the model."""


class Style(NamedTuple):
    """How a player sees things."""

    weights: w.Weights = w.Weights()
    mission_from: float = 0
    """Before this round only the fight counts."""
    foresight: bool = False
    """A rule system's solution is used, if it has one."""
    corrected: bool = False
    """The learned network has the last word. No level plays by it, since it is no stronger."""


HAND_MADE = Style()


class Survey:
    """One position, for one side. A model in mid-activation is taken to have finished it."""

    def __init__(self, judge: Judge, battle: AnyBattle, side: int, style: Style) -> None:
        self.judge, self.battle, self.side = judge, battle, side
        self.weights = weights = style.weights
        left = battle.rounds_left()
        self.rounds_left = _PATIENT_ROUNDS if left is None else left
        early = min(1.0, self.rounds_left / _FAR_OFF)
        self.doubt = w.DOUBT_AT_THE_END + (w.DOUBT - w.DOUBT_AT_THE_END) * early
        self.muster = muster = Muster(judge, battle, side)
        self.models, self.index, self.traits = muster.models, muster.index, muster.traits
        self.foes = [self.models[n] for n in muster.foes]
        self.perils = battle.perils()
        mission = battle.state.round >= style.mission_from
        self.settled, self._of_fight, self._of_stakes = self._what_is_settled(mission), 1.0, 1.0
        solution = judge.advice.solved(battle, side) if style.foresight else None
        self.solved = solution is not None
        if solution is not None:
            edge = _SOLVED_TRUST * solution
            self.settled = self.doubt * edge / math.sqrt(1 - edge * edge)
            self._of_fight, self._of_stakes = _SOLVED_FIGHT, _SOLVED_STAKES
        self.contests = judge.contests(battle, tuple(self.index), weights) if mission else None
        self.at_stakes = stakes = self._weigh_stakes()
        danger = weights.danger + weights.caution * edge_of(self.settled, self.doubt)
        self.fight = Fight(muster, weights, self.worth, judge.advice.cover, danger, self.rounds_left > 0)
        self.tolls = self._tolls_at(muster.bases, slice(None), muster.ready) * muster.present
        self._company = judge.advice.company(battle, side)
        inches = (muster.gaps + muster.lines.detour)[:, muster.foes]
        self._aloofness = self._hanging_back(inches, self.traits.stand_off) * muster.ours
        self.aloofness = float(self._aloofness.sum())
        placing = self.fight.lead() - self.aloofness - self._spacing(muster.gaps[None])[0]
        self.lead = float(
            self.settled + self._of_fight * placing + self._of_stakes * stakes - self.tolls @ muster.signs
        )

    def edge(self, extra: float = 0.0) -> float:
        """The chance of winning less the chance of losing, with so many points more."""
        return edge_of(self.lead + extra, self.doubt)

    def _what_is_settled(self, mission: bool) -> float:
        """The lead wherever anyone stands. It also sets the `worth` of a unit of each model's vigour."""
        battle, muster, traits, weights = self.battle, self.muster, self.traits, self.weights
        ours, theirs = self.side, other(self.side)
        fight = min(weights.fight, weights.fight_a_round * (1 + self.rounds_left))
        bounties, gained = np.zeros(len(self.models)), 0.0
        for part in battle.fixtures.parts if mission else ():
            gained += w.WIN * (part.gained(battle, ours) - part.gained(battle, theirs))
            for bounty in part.bounties(battle):
                if bounty.model in self.index:
                    bounties[self.index[bounty.model]] += w.WIN * bounty.worth
        at_risk = bounties * (weights.bounty * fight / weights.fight)
        as_beasts = np.maximum(0.0, weights.beast * traits.price + bounties)
        prices = w.MODEL * (traits.price / w.MODEL) ** weights.might
        self.worth = np.where(muster.neutral, as_beasts, fight * prices + at_risk)
        left = self.worth * traits.vigour
        lead = (
            float((left - at_risk + weights.yet_to_act * muster.ready) @ muster.signs - left @ muster.neutral)
            + gained
        )
        self.gained = gained
        strained, enemy_strained = (self.judge.advice.strain(battle, side) for side in (ours, theirs))
        self.strain = weights.strain * fight * (enemy_strained - strained)
        self.strains = strained + enemy_strained
        lead += self.strain
        self.worth += traits.mortality * (bounties - at_risk) * ~muster.neutral
        gone, theirs_gone = (
            fight * w.MODEL * models_escaped(battle, side)
            if mission and battle.prize(models_escaped, side) > 0
            else 0.0
            for side in (ours, theirs)
        )
        ahead = edge_of(lead + weights.escaped * (gone - theirs_gone), self.doubt)
        return lead + (weights.escaped + w.LEAVING_AHEAD * ahead) * gone - weights.escaped * theirs_gone

    def _weigh_stakes(self) -> float:
        """The lead at the stakes. What a model is placed to win there adds to its `worth`."""
        self.shares, muster = np.zeros(len(self.models)), self.muster
        if not (contests := self.contests):
            return 0.0
        self.to_go = contests.to_go(muster.spots, muster.cells, self.traits.radius)
        self.presence = contests.presence(
            self.to_go, self.traits, slice(None), muster.ready, self.rounds_left
        )
        self._sums, self.shares = contests.sums(self.presence), contests.shares(self.presence)
        self.worth = self.worth + self.weights.bounty * self.shares
        self.at_each = contests.worth(self._sums)
        worth = self.at_each.sum(axis=1)
        return float(worth[self.side] - worth[other(self.side)])

    def _hanging_back(self, inches: Floats, stand_off: Floats) -> Floats:
        """The cost of being so far from each foe. It grows with the rounds, so that no stand-off lasts."""
        weight = self.weights.closing * (1 + min(self.battle.state.round, _PATIENT_ROUNDS))
        if self.contests and self.contests.total > w.WORTH_GOING_FOR:
            weight *= self.weights.closing_in_passing
        apart, draw = (
            np.minimum(np.maximum(inches, stand_off[:, None]), _MOST_INCHES),
            self.traits.vigour[self.muster.foes],
        )
        found: Floats = (np.sqrt(apart) - math.sqrt(_USUAL_INCHES)) @ draw * (weight / (draw.sum() or 1.0))
        return found

    def _spacing(self, gaps: Floats) -> Floats:
        """For each of some positions, what the side's models lose by standing too far apart, or too close."""
        (worth, inches), muster, found = self._company, self.muster, np.zeros(len(gaps))
        steady = muster.ours & muster.standing
        if worth:
            friends = ((gaps <= inches) & steady).sum(axis=2) - 1
            found += self.weights.company * worth * np.maximum(0, _ENOUGH_FRIENDS - friends) @ steady
        blast = (self.traits.blast * muster.standing)[muster.foes].max(initial=0)
        if blast and self.weights.huddle:
            found += self.weights.huddle * (((gaps <= blast) & steady).sum(axis=2) - 1) @ steady / 2
        return found

    def _tolls_at(self, bases: tuple[Base, ...], which: slice, in_hand: Floats) -> Floats:
        """What the hazards are likely to cost those models, or that one model, at each base."""
        tolls, walk = np.zeros(len(bases)), self.traits.walk[which]
        for peril in self.perils:
            room, risk = np.array([peril.room(base) for base in bases]), np.zeros(len(bases))
            for ahead, depth in enumerate(peril.depths):
                # Walls and other bases may cost it some of its walk, so a narrow escape is a risk.
                needed = (depth - room) / (walk * (ahead + in_hand) + TOLERANCE)
                risk = np.maximum(
                    risk, np.minimum(1.0, w.LEAST_RISK + needed**2 / 2) * (depth - room > TOLERANCE)
                )
            loads = [w.WIN * peril.loads.get(model.id, 0.0) for model in self.models[which]]
            vigour = np.minimum(peril.toll, self.traits.vigour[which])
            tolls += peril.likelihood * risk * (vigour * self.worth[which] + loads)
        return tolls

    def sketch(self, id: str, spots: Floats, in_hand: Floats) -> Sketch:
        """The lead with one of the side's models at each spot, and so much of its activation left."""
        muster, n, cells = self.muster, self.index[id], self.judge.terrain.walks.cells(spots)
        own = Traits(*(column[n : n + 1] for column in self.traits))
        lines = self.judge.terrain.lines(spots, cells, tuple(muster.bases[each] for each in muster.foes))
        gaps = np.repeat(muster.gaps[None], len(spots), axis=0)
        gaps[:, n] = gaps[:, :, n] = distances(spots, muster.spots) - own.radius - self.traits.radius
        gaps[:, n, n] = 0
        # A model that deploys, or that reacts to the enemy, has not had its own turn.
        spent = muster.ready[n] * (self.side == self.battle.state.side and not self.battle.phase.setting_up)
        aloofness = self._hanging_back(gaps[:, n, muster.foes] + lines.detour, own.stand_off)
        placing = self.fight.leads_with(n, gaps, lines, spent) - self._spacing(gaps)
        placing -= self.aloofness - self._aloofness[n] + aloofness
        stakes, tolls = np.zeros((len(spots), 0)), np.zeros(len(spots))
        if contests := self.contests:
            to_go = contests.to_go(spots, cells, own.radius)
            presence = contests.presence(to_go, own, slice(n, n + 1), in_hand, self.rounds_left)
            sums = np.repeat(self._sums[None], len(spots), axis=0)
            sums[:, :, self.side] += (terms(presence) - terms(self.presence[n : n + 1])).transpose(1, 0, 2)
            worth = contests.worth(sums)
            stakes = worth[:, self.side] - worth[:, other(self.side)]
        if self.perils:
            bases = tuple(Base((x, y), float(own.radius[0]), z) for x, y, z in spots.tolist())
            tolls = self._tolls_at(bases, slice(n, n + 1), in_hand)
        settled = self.settled - self.weights.yet_to_act * spent - self.tolls @ muster.signs + self.tolls[n]
        return Sketch(
            settled + self._of_fight * placing + self._of_stakes * stakes.sum(axis=1) - tolls,
            lines,
            stakes,
            tolls,
        )


def edge_of(lead: float, doubt: float) -> float:
    """The chance of winning less the chance of losing."""
    return lead / math.hypot(lead, doubt)
