"""What a model can do in one activation, found without the planner: by asking the referee, order by order."""

import math
from itertools import islice

from game.ai.random_player import orders_for
from game.engine.odds import outcomes
from game.engine.orders import OnRoute, OnSpot
from game.table.reach import reach_of
from tests.rules.playing import at_state

SPOTS = 40


def _orders(now, action, goals, rng):
    """Of all the places to move to, those nearest to each goal and one other."""
    if isinstance(action.aim, OnRoute):
        routes = reach_of(now.scenario.board, action.aim.mover).spots(SPOTS)
        found = [action.along(*route.points) for route in routes]
    else:
        found = list(islice(orders_for(now, action, rng), 16))
    if isinstance(action.aim, OnRoute | OnSpot):
        found = [each for each in found if not now.why_not(each)]
        nearest = [min(found, key=lambda each: math.dist(each.route[-1], at)) for at in goals if found]
        return list(dict.fromkeys(nearest + rng.sample(found, min(1, len(found)))))
    return [each for each in found if not now.why_not(each)]


def legal_orders(now, model, goals, rng):
    for action in now.actions(model):
        if not action.refusal and action.order.model == model and action.order.verb != "end":
            yield from _orders(now, action, goals, rng)


def results(now, order, most=6):
    """Each game that the order may lead to, once."""
    states = []
    for branch in outcomes(now.scenario.rules, now.state, order, most):
        if branch.result not in states:
            states.append(branch.result)
    return [at_state(now.scenario, state) for state in states]


def goes_on(now, model):
    return bool(now.prompt and now.state.acting and now.state.acting.id == model)


def every_order(now, model, goals, rng, aimed=lambda order: True):
    """Each legal order that some earlier orders and rolls of the activation lead to, with its game."""
    for order in legal_orders(now, model, goals, rng):
        yield now, order
        if aimed(order):
            further = [each for each in results(now, order) if goes_on(each, model)]
            for after in {each.state.models[model].at: each for each in further}.values():
                yield from every_order(after, model, goals, rng, aimed)
