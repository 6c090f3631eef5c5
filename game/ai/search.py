"""Takes each plan's expected result through the real rules, and scores it as the scenario does."""

from typing import Generic, NamedTuple, TypeVar

from game.engine.odds import branches, outcomes
from game.engine.orders import ANSWER, Order
from game.engine.scenario import Plan, Scenario
from game.engine.situation import Situation

S = TypeVar("S")

_BRANCHES = 24
"""Past this many outcomes of one order, a sample stands for them."""
_UNLIKELY = 0.02
"""The rest of a plan is not played out after so rare a result."""


class Mind(NamedTuple):
    """What a player heeds in one decision."""

    mission: bool
    foresight: bool

    def worth(self, scenario: Scenario[S], state: S, side: int) -> float:
        return scenario.foreseen(state, side) if self.foresight else scenario.worth(state, side, self.mission)

    def expected(self, scenario: Scenario[S], results: list[tuple[float, S]], side: int) -> float:
        return sum(odds * self.worth(scenario, state, side) for odds, state in results)


class Weighed(NamedTuple, Generic[S]):
    worth: float
    plan: Plan
    results: list[tuple[float, S]]


def weigh_plans(scenario: Scenario[S], state: S, side: int, most: int, mind: Mind) -> list[Weighed[S]]:
    """Best first; equals keep the order in which they were proposed."""
    known: dict[tuple[Order, ...], list[tuple[float, S]]] = {(): [(1.0, state)]}

    def results_of(orders: tuple[Order, ...]) -> list[tuple[float, S]]:
        if orders not in known:
            known[orders] = [
                (odds * further, result)
                for odds, so_far in results_of(orders[:-1])
                for further, result in _results(scenario, so_far, side, orders[-1], odds)
            ]
        return known[orders]

    plans = scenario.plans(state, side, most, mind.mission)
    return _ranked(scenario, side, mind, [(plan, results_of(plan.orders)) for plan in plans])


def weigh_answers(now: Situation[S], mind: Mind) -> list[Weighed[S]]:
    question, position = now.question, now.position
    assert question is not None and position.order is not None
    order = position.order
    tried = []
    for option in sorted(question.options, key=lambda option: option.id != question.default):
        found = branches(
            lambda referee: now.scenario.step(position.state, order, referee),
            (*position.answers, option.id),
            _BRANCHES,
        )
        results = [(float(branch.odds), branch.result) for branch in found]
        tried.append((Plan((Order(ANSWER, option=option.id),)), results))
    return _ranked(now.scenario, question.side, mind, tried)


def _ranked(
    scenario: Scenario[S], side: int, mind: Mind, tried: list[tuple[Plan, list[tuple[float, S]]]]
) -> list[Weighed[S]]:
    weighed = [Weighed(mind.expected(scenario, results, side), plan, results) for plan, results in tried]
    return sorted(weighed, key=lambda each: -round(each.worth, 9))


def _results(scenario: Scenario[S], state: S, side: int, order: Order, odds: float) -> list[tuple[float, S]]:
    """A plan stops short where the dice or the other player have overtaken it."""
    prompt = scenario.prompt(state) if odds > _UNLIKELY else None
    if prompt is None or prompt.side != side or scenario.why_not(state, order):
        return [(1.0, state)]
    return scenario.shortcut(state, order) or [
        (float(branch.odds), branch.result) for branch in outcomes(scenario, state, order, _BRANCHES * odds)
    ]
