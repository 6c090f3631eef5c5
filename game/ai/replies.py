"""`hard` plays its best plans on, through the rest of the activation and the reply or the round's end."""

from collections import Counter
from collections.abc import Iterator
from itertools import islice

from game.ai.search import PlanSearch, Weighed

_PLANS = 4
_ALIKE = 2
"""Of plans that start with the same model, action and target."""
_RESULTS = 2
"""Only the likeliest results of a plan are played on."""
_FOLLOW_UPS = 20
_REPLIES = 14
_ROUND_ENDS = 6
_TRUST = 0.5
"""So few replies, or ways for the round to end, give only a guess."""


def with_replies(search: PlanSearch, weighed: list[Weighed], side: int) -> list[Weighed]:
    """The best few plans, ranked again."""
    if len(weighed) == 1:
        return weighed
    again = [
        each._replace(worth=each.worth + _swing(search, each, side, _RESULTS))
        for each in islice(_varied(weighed), _PLANS)
    ]
    return sorted(again, key=lambda each: -round(each.worth, 9))


def _varied(weighed: list[Weighed]) -> Iterator[Weighed]:
    starts = Counter[tuple[str, str, str]]()
    for each in weighed:
        order = each.plan.orders[0]
        starts[start := (order.model, order.verb, order.target)] += 1
        if starts[start] <= _ALIKE:
            yield each


def _swing(search: PlanSearch, weighed: Weighed, side: int, results: int, follow: bool = True) -> float:
    """How much what comes next adds to a plan's worth."""
    likeliest = sorted(weighed.results, key=lambda result: -result[0])[:results]
    swing = 0.0
    for odds, state in likeliest:
        prompt = search.strategy.rules.prompt(state)
        before = search.worth(state, side)
        if prompt is None:
            swing += (
                odds * _TRUST * (search.expected(search.past_round_end(state, _ROUND_ENDS), side) - before)
            )
        elif prompt.side != side:
            reply = search.weigh_plans(state, prompt.side, _REPLIES)[0]
            swing += odds * _TRUST * (search.expected(reply.results, side) - before)
        elif follow and prompt.models == (weighed.plan.orders[0].model,):
            rest = search.weigh_plans(state, side, _FOLLOW_UPS)[0]
            swing += odds * (rest.worth - before + _swing(search, rest, side, 1, follow=False))
    return swing / sum(odds for odds, _ in likeliest)
