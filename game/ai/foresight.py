"""What `hard` adds: it plays its best plans on, through the rest of the activation and the enemy's reply."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from game.ai.search import Mind, Weighed, weigh_plans
from game.engine.scenario import Scenario

S = TypeVar("S")

_MIND = Mind(mission=True, foresight=True)
_PLANS = 4
_ALIKE = 2
"""Of plans that start with the same model, action and target."""
_RESULTS = 2
"""Only the likeliest results of a plan are played on."""
_FOLLOW_UPS = 20
_REPLIES = 14
_TRUST = 0.5
"""A reply found among so few plans is only a guess at the best one."""


def with_foresight(scenario: Scenario[S], weighed: list[Weighed[S]], side: int) -> list[Weighed[S]]:
    """The best few plans, ranked again."""
    if len(weighed) == 1:
        return weighed
    again = [
        each._replace(worth=each.worth + _swing(scenario, each, side, _RESULTS))
        for each in islice(_varied(weighed), _PLANS)
    ]
    return sorted(again, key=lambda each: -round(each.worth, 9))


def _varied(weighed: list[Weighed[S]]) -> Iterator[Weighed[S]]:
    starts = Counter[tuple[str, str, str]]()
    for each in weighed:
        order = each.plan.orders[0]
        starts[start := (order.model, order.verb, order.target)] += 1
        if starts[start] <= _ALIKE:
            yield each


def _swing(scenario: Scenario[S], weighed: Weighed[S], side: int, results: int, follow: bool = True) -> float:
    """How much what comes next adds to a plan's worth."""
    likeliest = sorted(weighed.results, key=lambda result: -result[0])[:results]
    swing = 0.0
    for odds, state in likeliest:
        prompt = scenario.prompt(state)
        if prompt is None:
            continue
        before = _MIND.worth(scenario, state, side)
        if prompt.side != side:
            reply = weigh_plans(scenario, state, prompt.side, _REPLIES, _MIND)[0]
            swing += odds * _TRUST * (_MIND.expected(scenario, reply.results, side) - before)
        elif follow and prompt.models == (weighed.plan.orders[0].model,):
            rest = weigh_plans(scenario, state, side, _FOLLOW_UPS, _MIND)[0]
            swing += odds * (rest.worth - before + _swing(scenario, rest, side, 1, follow=False))
    return swing / sum(odds for odds, _ in likeliest)
