"""Takes each plan's expected result through the real rules, and scores it as the strategy does."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from msgspec import msgpack

from game.engine.odds import branches, outcomes
from game.engine.orders import ANSWER, Order
from game.engine.referee import ADVANCE
from game.engine.situation import Situation
from game.skirmish.state import OVER
from tools.old_ai.strategy import Plan, Results, Strategy

_BRANCHES = 24
"""Past this many outcomes of one order, a sample stands for them."""
_UNLIKELY = 0.02
"""The rest of a plan is not played out after so rare a result."""


class Weighed(NamedTuple):
    worth: float
    plan: Plan
    results: Results


def _merged(results: Iterable[tuple[float, Any]]) -> Results:
    """Many rolls come to the same thing, and a deep search plays on from the likeliest things."""
    states: list[Any] = []
    totals: list[float] = []
    for odds, state in results:
        if state in states:
            totals[states.index(state)] += odds
        else:
            states.append(state)
            totals.append(odds)
    return list(zip(totals, states, strict=True))


class PlanSearch:
    """For one decision."""

    def __init__(self, strategy: Strategy[Any], mission: bool, deep: bool) -> None:
        """Without `mission`, the player only wants a fight."""
        self.strategy, self.mission, self.deep = strategy, mission, deep
        self._judged: dict[tuple[int, bytes], float] = {}
        """A deep search comes to the same position by many ways."""

    def worth(self, state: Any, side: int) -> float:
        if not self.deep:
            return self.strategy.worth(self.strategy.rules.battle(state), side, self.mission)
        if (key := (side, msgpack.encode(state))) not in self._judged:
            self._judged[key] = self.strategy.deep_worth(self.strategy.rules.battle(state), side)
        return self._judged[key]

    def expected(self, results: Results, side: int) -> float:
        return sum(odds * self.worth(state, side) for odds, state in results)

    def weigh_plans(self, state: Any, side: int, most: int) -> list[Weighed]:
        """Best first; equals keep the order in which they were proposed."""
        known: dict[tuple[Order, ...], Results] = {(): [(1.0, state)]}

        def results_of(orders: tuple[Order, ...]) -> Results:
            if orders not in known:
                known[orders] = (_merged if self.deep else list)(
                    (odds * further, result)
                    for odds, so_far in results_of(orders[:-1])
                    for further, result in self._results(so_far, side, orders[-1], odds)
                )
            return known[orders]

        strategy, battle = self.strategy, self.strategy.rules.battle(state)
        plans = (
            strategy.deep_plans(battle, side, most)
            if self.deep
            else strategy.plans(battle, side, most, self.mission)
        )
        return self.ranked(side, [(plan, results_of(plan.orders)) for plan in plans])

    def weigh_answers(self, now: Situation[Any]) -> list[Weighed]:
        assert now.question is not None
        tried = [(Plan((Order(ANSWER, option=id),)), results) for id, results in self.answers(now).items()]
        return self.ranked(now.question.side, tried)

    def answers(self, now: Situation[Any]) -> dict[str, Results]:
        """Where each answer to the question can lead, the default first."""
        question, position = now.question, now.position
        assert question is not None and position.order is not None
        order, tried = position.order, {}
        for option in sorted(question.options, key=lambda option: option.id != question.default):
            found = branches(
                lambda referee: self.strategy.rules.step(position.state, order, referee),
                (*position.answers, option.id),
                _BRANCHES,
            )
            tried[option.id] = [(float(branch.odds), branch.result) for branch in found]
        return tried

    def past_round_end(self, state: Any, most: float) -> Results:
        """Where the steps that nobody orders lead: to the next prompt, or the end of the game."""
        rules = self.strategy.rules
        if state.phase == OVER or rules.prompt(state):
            return [(1.0, state)]
        return [
            (float(each.odds) * odds, result)
            for each in outcomes(rules, state, ADVANCE, most)
            for odds, result in (
                [(1.0, state)]  # a tied roll-off, which a sample could repeat for ever
                if each.result == state
                else self.past_round_end(each.result, most * float(each.odds))
            )
        ]

    def ranked(self, side: int, tried: list[tuple[Plan, Results]]) -> list[Weighed]:
        weighed = [Weighed(self.expected(results, side), plan, results) for plan, results in tried]
        return sorted(weighed, key=lambda each: -round(each.worth, 9))

    def _results(self, state: Any, side: int, order: Order, odds: float) -> Results:
        """A plan stops short where the dice or the other player have overtaken it."""
        battle = self.strategy.rules.battle(state)
        prompt = battle.phase.prompt(battle) if odds > _UNLIKELY else None
        if prompt is None or prompt.side != side or battle.phase.why_not(battle, order):
            return [(1.0, state)]
        return self.strategy.results(battle, order, _BRANCHES * odds)
