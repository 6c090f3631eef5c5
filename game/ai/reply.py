"""What `hard` adds: the enemy's best reply to each of its best plans."""

from typing import TypeVar

from game.ai.search import Weighed, expected, weigh_plans
from game.engine.scenario import Scenario

S = TypeVar("S")

_PLANS = 4
_RESULTS = 2
_REPLIES = 12


def with_replies(scenario: Scenario[S], weighed: list[Weighed[S]], side: int) -> list[Weighed[S]]:
    """The best few plans, ranked again."""
    if len(weighed) == 1:
        return weighed
    again = [each._replace(worth=each.worth + _swing(scenario, each, side)) for each in weighed[:_PLANS]]
    return sorted(again, key=lambda each: -each.worth)


def _swing(scenario: Scenario[S], weighed: Weighed[S], side: int) -> float:
    likeliest = sorted(weighed.results, key=lambda result: -result[0])[:_RESULTS]
    swing = 0.0
    for odds, state in likeliest:
        prompt = scenario.prompt(state)
        if prompt and prompt.side != side:
            reply = weigh_plans(scenario, state, prompt.side, _REPLIES, True)[0]
            swing += odds * (
                expected(scenario, reply.results, side, True) - scenario.worth(state, side, True)
            )
    return swing / sum(odds for odds, _ in likeliest)
