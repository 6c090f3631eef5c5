"""What the results of a plan are worth to one side, from -1 for a defeat to 1 for a win."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import Any

import numpy as np
from msgspec import msgpack

from game.ai import weights as w
from game.ai.judge import Judge
from game.ai.learned import CorrectedSurvey
from game.ai.lines import xyz
from game.ai.profiles import Attacks, Profile
from game.ai.survey import HAND_MADE, Style, Survey
from game.engine.odds import outcomes
from game.engine.orders import Order
from game.engine.referee import ADVANCE
from game.planner.course import Results, is_decided, winner
from game.planner.errands import certain_win
from game.skirmish.battle import AnyBattle
from game.skirmish.state import ModelState
from game.skirmish.targets import END
from game.table.movement.turns import Floats

_ENOUGH = 0.97
"""Once results with this much of the chance have been judged, the rest are passed over."""
_ROUND_ENDS = 4
_SAVED = 1e-4
"""Among wins, or among defeats, it would rather lose fewer models."""
_SLACK = 0.3
NOWHERE = np.zeros((0, 3))


class Appraiser:
    def __init__(self, judge: Judge, side: int, style: Style = HAND_MADE) -> None:
        self.judge, self.rules, self.side = judge, judge.rules, side
        self.style, self.weights = style, style.weights
        self._moving: dict[Hashable, float] = {}
        """What a model gains by going on. It is much the same in all the results of one plan."""
        self._surveys = _surveys(judge, side, style)

    def survey(self, state: Any) -> Survey:
        """The next decision, and other plans of this one, come to many of the same positions."""
        if (key := msgpack.encode(state)) not in self._surveys:
            if len(self._surveys) > 300:
                self._surveys.clear()
            battle, kind = self.rules.battle(state), CorrectedSurvey if self.style.corrected else Survey
            self._surveys[key] = kind(self.judge, battle, self.side, self.style)
        return self._surveys[key]

    def expected(self, results: Results, retreats: Floats = NOWHERE) -> float:
        """`retreats` are spots that a model could go on to, if it has a move left."""
        total = judged = 0.0
        self._moving = {}
        for odds, state in sorted(results, key=lambda result: -result[0]):
            if judged < _ENOUGH:
                total, judged = total + odds * self.worth(state, retreats), judged + odds
        return total / judged

    def worth(self, state: Any, retreats: Floats = NOWHERE, toll: float = 0.0) -> float:
        """`toll` is the points that the enemy's reactions so far are taken to have cost."""
        battle: AnyBattle = self.rules.battle(state)
        if is_decided(battle):
            won = winner(battle)
            result = 0.0 if won is None else 1.0 if won == self.side else -1.0
            return result - _SAVED * sum(bool(each.out) for each in state.roster(self.side))
        acting, round_over = state.acting, state.phase != battle.combat.activation.phase
        plays_out = self.style.corrected or battle.rounds_left() == 0 or not state.on_table()
        if (acting or (round_over and state.round and plays_out)) and not battle.phase.prompt(battle):
            return self.expected(list(self.unordered(state, _ROUND_ENDS)))
        if not acting:
            return self.survey(state).edge(-toll)
        if won_now := certain_win(battle):
            return self.expected(won_now.results)
        # The rest of the activation is only guessed at. So the position is judged as if it ended here.
        profile, end = self.judge.profiles.now(battle, acting), Order(END, acting.id)
        ended = state if battle.phase.why_not(battle, end) else next(battle.results(end)).result
        survey = self.survey(ended)
        attacks = survey.fight.attacks_left(survey.index[acting.id], profile)
        attack = self.weights.at_once * float(attacks.max())
        rest = (
            self._best_use(survey, acting, profile, attack, retreats) if acting.side == self.side else -attack
        )
        if ended.acting and ended is not state:
            return self.worth(ended, retreats, toll - rest)
        return survey.edge(rest - toll)

    def _best_use(
        self, survey: Survey, model: ModelState, profile: Profile, attack: float, retreats: Floats
    ) -> float:
        """What a model could add with the rest of its activation, by an attack or a move."""
        if not profile.legs:
            return attack
        if (key := (model.id, model.base, profile.legs)) not in self._moving:
            self._moving[key] = self._gain_by_moving(survey, model, profile, retreats)
        moving, has_room_for_both = self._moving[key], Attacks(*profile.attacks).best.any()
        return max(attack, moving) + self.weights.lesser_use * min(attack, moving) * bool(has_room_for_both)

    def _gain_by_moving(self, survey: Survey, model: ModelState, profile: Profile, retreats: Floats) -> float:
        here = xyz((model.base,))
        near = retreats[np.hypot(*(retreats - here)[:, :2].T) <= profile.legs[0] + _SLACK]
        in_hand = np.zeros(2 + len(near))
        in_hand[1] = min(1.0, sum(profile.legs) / survey.traits.walk[survey.index[model.id]])
        leads = survey.sketch(model.id, np.vstack([here, here, near]), in_hand).leads
        return max(0.0, float(leads[1:].max() - leads[0])) * (1.0 if profile.sure_legs else w.RISKY_MOVE)

    def unordered(self, state: Any, most: float) -> Iterator[tuple[float, Any]]:
        """Where the steps that nobody orders lead: to the next prompt, or the end of the game."""
        if is_decided(self.rules.battle(state)) or self.rules.prompt(state):
            yield 1.0, state
            return
        found = [each for each in outcomes(self.rules, state, ADVANCE, most) if each.result != state]
        # A tied roll-off changes nothing and is rolled again. A sample could repeat that for ever.
        found = found or [each for each in outcomes(self.rules, state, ADVANCE) if each.result != state]
        total = float(sum(each.odds for each in found))
        for each in found:
            share = float(each.odds) / total
            yield from ((share * odds, end) for odds, end in self.unordered(each.result, most * share))


@lru_cache(maxsize=6)
def _surveys(judge: Judge, side: int, style: Style) -> dict[bytes, Survey]:
    return {}
