"""What each model can do to another, measured by running the real rule over its exact odds on bare ground."""

from collections.abc import Hashable
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.ai import weights as w
from game.ai.advice import AnyAdvice
from game.engine.orders import Order
from game.engine.sides import BLUE, NEUTRAL, SEATS, other
from game.planner.ways import Rule, alone
from game.skirmish.action import Span
from game.skirmish.battle import AnyBattle
from game.skirmish.rules import SkirmishRules
from game.skirmish.state import ModelState
from game.table.bases import Base
from game.table.terrain import Table

ARMS_LENGTH = 2.0
"""An attack that reaches no further is made hand to hand."""
_TABLE, _POST, _FURTHEST = Table(80, 20), (10.0, 10.0), 60.0


class Attack(NamedTuple):
    rule: Rule
    option: str
    span: Span


class Toll(NamedTuple):
    """The vigour that an attack takes, on average."""

    target: float
    attacker: float
    removes: float
    """The chance that it puts the target out."""


class FiringRange:
    """Trying every attack on every target would take too long. So each attack is tried on one usual target,
    and each target against one usual blow and one usual shot."""

    def __init__(self, rules: SkirmishRules, advice: AnyAdvice) -> None:
        self._advice = advice
        self._bare = SkirmishRules(rules.fixtures.definition, replace(rules.fixtures.setup, table=_TABLE))
        self._bare.fixtures.parts, self._bare.fixtures.pacers = (), []
        self._start: AnyBattle = self._bare.battle(rules.start())
        self._tolls: dict[Hashable, Toll] = {}
        self._best = cache(self._find_best)
        cards = rules.fixtures.cards
        rosters = (sorted(self._start.state.roster(side), key=lambda m: cards[m.id].cost) for side in SEATS)
        self._usual = [roster[len(roster) // 2] for roster in rosters]

    def posed(self, battle: AnyBattle, model: ModelState) -> AnyBattle:
        """A trial of that battle in which the model stands alone on bare ground."""
        trial: AnyBattle = self._bare.battle(alone(battle, model).state)
        trial.state.models[model.id] = model.stood(Base(_POST, battle.fixtures.cards[model.id].radius))
        return trial

    def attacks(self, model: ModelState) -> list[Attack]:
        """All that it has, whether or not it could make them."""
        battle = self.posed(self._start, model)
        return [
            Attack(rule, option, span)
            for rule in battle.fixtures.actions.values()
            for option in rule.options(battle, battle.now(model))
            for span in rule.spans(battle, battle.now(model), option)
        ]

    def usual_toll(self, model: ModelState, attack: Attack) -> Toll:
        """What its wounds and the like do to its best attack, they are taken to do to all."""
        fresh, target = self._start[model.id], self._usual[_foe_of(model)]
        toll = self._toll(fresh, attack, target)
        if model.condition == fresh.condition:
            return toll
        best = self._best(model.id)
        usual, now = self._toll(fresh, best, target), self._toll(model, best, target)
        return Toll(*(each * ratio for each, ratio in zip(toll, _ratios(now, usual), strict=True)))

    def _find_best(self, id: str) -> Attack:
        """Of its shots, if it has any."""
        model = self._start[id]
        return max(
            self.attacks(model), key=lambda e: (e.span.most > ARMS_LENGTH, self.usual_toll(model, e).target)
        )

    def frailty(self, model: ModelState) -> tuple[float, float, float, float]:
        """The last four fields of its `Traits`."""
        ratios, mortality = [], 0.0
        for attacker, attack in self._usual_attacks[_foe_of(model)]:
            toll = self._toll(attacker, attack, model)
            ratios.append(_ratios(toll, self.usual_toll(attacker, attack)))
            mortality = toll.removes / toll.target if toll.target > 0 else mortality
        (blow, *_), (shot, backlash, _) = ratios or [[1.0] * 3] * 2
        return blow, shot, backlash, mortality

    @cached_property
    def _usual_attacks(self) -> list[list[tuple[ModelState, Attack]]]:
        """For each side, its best blow and its best shot. It makes do with one if it lacks the other."""
        found = []
        for side in SEATS:
            owned = [
                (model, each) for model in self._start.state.roster(side) for each in self.attacks(model)
            ]
            owned.sort(key=lambda pair: -self.usual_toll(*pair).target)
            blows = [pair for pair in owned if pair[1].span.most <= ARMS_LENGTH]
            shots = [pair for pair in owned if pair[1].span.most > ARMS_LENGTH]
            found.append([*(blows or shots)[:1], *(shots or blows)[:1]])
        return found

    def _toll(self, model: ModelState, attack: Attack, target: ModelState) -> Toll:
        key = model.id, model.condition, attack, target.id, target.condition
        if key not in self._tolls:
            self._tolls[key] = self._measure(model, attack, target)
        return self._tolls[key]

    def _measure(self, model: ModelState, attack: Attack, target: ModelState) -> Toll:
        battle, (rule, option, span), cards = (
            self.posed(self._start, model),
            attack,
            self._start.fixtures.cards,
        )
        apart = min(span.most, _FURTHEST) + cards[model.id].radius + cards[target.id].radius
        battle.state.models[target.id] = target.stood(
            Base((_POST[0] + apart, _POST[1]), cards[target.id].radius)
        )
        battle.combat.activation.afresh(battle, battle.now(model))
        order, ids = Order(rule.verb, model.id, target.id, option=option), (target.id, model.id)
        before = np.array([*(self._vigour(battle, id) for id in ids), 1.0])
        lost = np.zeros(len(before))
        for odds, state, _ in battle.outcomes(lambda trial: rule.do(trial, trial[model.id], order)):
            after = battle.at_state(state)
            lost += float(odds) * (
                before - [*(self._vigour(after, id) for id in ids), not after[target.id].out]
            )
        spans = rule.spans(battle, battle.now(model), option, battle.now(target))
        if not any(each.most >= span.most for each in spans):
            lost[0] *= w.UNSEEN_TARGET
        return Toll(*lost.tolist())

    def _vigour(self, battle: AnyBattle, id: str) -> float:
        return 0.0 if battle[id].at is None else self._advice.vigour(battle, battle[id])


def _foe_of(model: ModelState) -> int:
    return BLUE if model.side == NEUTRAL else other(model.side)


def _ratios(toll: Toll, usual: Toll) -> list[float]:
    return [each / base if base > 0 else 1.0 for each, base in zip(toll, usual, strict=True)]
