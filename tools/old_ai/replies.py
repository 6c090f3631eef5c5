"""`hard` plays its best plans on: through the rest of the activation, and the reply or the round's end."""

from collections import Counter

from tools.old_ai.search import PlanSearch, Weighed
from tools.old_ai.strategy import Results

_LEAST_FINISHED, _MOST_FINISHED, _ANSWERED = 2, 10, 4
"""How many plans are played to the end of their activation, and how many of those past it."""
_MOST_POSITIONS = 900
"""No further plan is begun once so many are judged: a shot into a crowd has dozens of results."""
_ALIKE = 2
"""Of plans that start with the same model, action and target."""
_LIKELY = 0.12
"""An activation is not finished after a rarer result."""
_RESULTS = 2
"""Only the likeliest results of an activation are answered."""
_FOLLOW_UPS = 30
_REPLIES = 14
_ROUND_ENDS = 6
_TRUST = 0.5
"""So few replies, or ways for the round to end, give only a guess."""


def with_replies(search: PlanSearch, weighed: list[Weighed], side: int) -> list[Weighed]:
    """The best few plans, ranked again."""
    if len(weighed) == 1:
        return weighed
    finisher, tried = _Finisher(search, side, _positions(weighed)), []
    for rank, each in enumerate(_varied(weighed)[:_MOST_FINISHED]):
        if rank < _LEAST_FINISHED or finisher.positions < _MOST_POSITIONS:
            tried.append((each.plan, finisher.finished(each.results)))
    best = search.ranked(side, tried)[:_ANSWERED]
    again = [each._replace(worth=each.worth + _swing(search, each, side)) for each in best]
    return sorted(again, key=lambda each: -round(each.worth, 9))


def _positions(weighed: list[Weighed]) -> int:
    return sum(len(each.results) for each in weighed)


def _varied(weighed: list[Weighed]) -> list[Weighed]:
    starts, kept = Counter[tuple[str, str, str]](), []
    for each in weighed:
        order = each.plan.orders[0]
        starts[start := (order.model, order.verb, order.target)] += 1
        if starts[start] <= _ALIKE:
            kept.append(each)
    return kept


class _Finisher:
    """Plays activations to their end, with the best orders for the model and for any that reacts."""

    def __init__(self, search: PlanSearch, side: int, positions: int) -> None:
        self.search, self.side = search, side
        self.positions = positions
        """How many this decision has judged."""

    def finished(self, results: Results) -> Results:
        ends = []
        for odds, state in results:
            prompt = self.search.strategy.rules.prompt(state) if state.acting and odds > _LIKELY else None
            if prompt is None:
                ends.append((odds, state))
                continue
            most = _FOLLOW_UPS if prompt.side == self.side else _REPLIES
            weighed = self.search.weigh_plans(state, prompt.side, most)
            self.positions += _positions(weighed)
            ends += self.finished([(odds * further, each) for further, each in weighed[0].results])
        return ends


def _swing(search: PlanSearch, weighed: Weighed, side: int) -> float:
    """How much what comes next adds to an activation's worth."""
    likeliest = sorted(weighed.results, key=lambda result: -result[0])[:_RESULTS]
    swing = 0.0
    for odds, state in likeliest:
        prompt = search.strategy.rules.prompt(state)
        if prompt is None:
            after = search.past_round_end(state, _ROUND_ENDS)
        elif prompt.side != side and search.strategy.plans_whole_activations:
            after = search.weigh_plans(state, prompt.side, _REPLIES)[0].results
        else:
            continue
        swing += odds * (search.expected(after, side) - search.worth(state, side))
    return _TRUST * swing / sum(odds for odds, _ in likeliest)
