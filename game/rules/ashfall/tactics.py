"""What the AI tries in Ashfall. `values` says what it all is worth."""

from collections.abc import Iterator

from game.engine.candidates import spots_in
from game.engine.orders import Order
from game.engine.scenario import Plan
from game.engine.sides import SIDE_NAMES, other
from game.rules.ashfall.choices import deployment_area
from game.rules.ashfall.rules import ZONE_DEPTH, Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.values import Values
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Route
from game.table.reach import reach_of

_ACTIONS = ("seize", "strike", "shoot")
_PLANS_A_MODEL = 24


class Tactics:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.values = Values(rules)

    def plans(self, state: State, side: int, most: int, mission: bool) -> Iterator[Plan]:
        if state.phase == "choose":
            for first in (side, other(side)):
                yield Plan((Order("first", option=SIDE_NAMES[first]),))
        elif state.phase == "deploy":
            yield from self._placings(state, max(state.to_deploy(side), key=lambda each: each.grit), most)
        else:
            strongest = sorted(self.rules.choices(state), key=lambda each: -each.grit)
            models = strongest[: max(1, most // _PLANS_A_MODEL)]
            for model in models:
                yield from self._activations(state, model, min(20, most // len(models)), mission)

    def _placings(self, state: State, model: Model, most: int) -> Iterator[Plan]:
        """All over the zone, and along its front, where the race for the relics starts."""
        area = deployment_area(self.rules, state, model)
        front = [at for at in spots_in(area.buffer(-0.01).boundary, 2 * most) if self._is_forward(at)]
        for at in (*front, *spots_in(area, most // 3)):
            if not self.rules.why_not_place(state, model, at):
                yield Plan((Order("place", model.id, route=(at,)),))

    def _is_forward(self, at: Point) -> bool:
        return min(at[1], self.rules.table.height - at[1]) > ZONE_DEPTH - 1

    def _activations(self, state: State, model: Model, spots: int, mission: bool) -> Iterator[Plan]:
        end = Order("end", model.id)
        yield Plan((end,), "" if state.active else f"{self.rules.who(model)} is best where it stands.")
        here = self._actions(state, model)
        if state.moved:
            yield from (Plan((action,)) for action in here)
            return
        routes = self._routes(state, model, spots, mission)
        for action in here:
            reason = self._aim(state, model, action)
            yield Plan((action, end), reason)
            after = self._having(state, model, action)
            if routes:
                best = max(routes, key=lambda route: self._worth_at(after, model, route.end, mission))
                yield Plan((action, Order("move", model.id, route=best.points)), reason)
        yield from self._moves_first(state, model, routes, mission)

    def _moves_first(self, state: State, model: Model, routes: list[Route], mission: bool) -> Iterator[Plan]:
        """The best spot to go to, and for each action the best spot that allows it."""
        tried: set[Order] = set()
        for rank, route in enumerate(routes):
            move = Order("move", model.id, route=route.points)
            if rank == 0:
                reason = "" if state.active else self._errand(state, model, route.end, mission)
                yield Plan((move, Order("end", model.id)), reason)
            there = _put(state, model, route.end)
            for action in self._actions(there, there.models[model.id]):
                if action not in tried:
                    tried.add(action)
                    yield Plan((move, action), self._aim(state, model, action))

    def _routes(self, state: State, model: Model, spots: int, mission: bool) -> list[Route]:
        """Best first, by where they end."""
        rules = self.rules
        reach = reach_of(rules.board, rules.mover(state, model))
        relics = sorted(state.relics.values(), key=lambda at: self.values.walk(model.base.at, at))
        goals = relics[:1]
        if rules.track.ash_in(state.round + 2):
            goals.append((rules.table.width / 2, rules.table.height / 2))
        routes = [
            *(reach.route_within(Base(at), rules.track.seize_reach) for at in relics),
            *(reach.route_within(foe.base, 0) for foe in state.on_table(other(model.side))),
            *map(reach.toward, goals),
            *reach.spots(spots),
        ]
        moves = [route for route in routes if route and route.cost > 0.01]
        return sorted(moves, key=lambda route: -self._worth_at(state, model, route.end, mission))

    def _worth_at(self, state: State, model: Model, at: Point, mission: bool) -> float:
        return self.values.worth(_put(state, model, at), model.side, mission)

    def _having(self, state: State, model: Model, action: Order) -> State:
        """Enough of an action's result to choose the move that follows it."""
        return state.after_seizing(model.id, action.target) if action.verb == "seize" else state

    def _actions(self, state: State, model: Model) -> list[Order]:
        return [
            Order(verb, model.id, id) for verb in _ACTIONS for id in self.rules.targets(state, model, verb)
        ]

    def _aim(self, state: State, model: Model, action: Order) -> str:
        who = self.rules.who
        if action.verb == "seize":
            return f"{who(model)} goes for a relic."
        foe = state.models[action.target]
        why = "who carries a relic" if foe.relics else f"Grit {model.grit} against {foe.grit}"
        return f"{who(model)} picks a fight with {who(foe)}, {why}."

    def _errand(self, state: State, model: Model, at: Point, mission: bool) -> str:
        rules, values = self.rules, self.values
        if rules.track.covers(rules.table, model.base, state.round + 1):
            return f"{rules.who(model)} runs from the ash."
        if mission and values.walk_to_relic(state, at) < values.walk_to_relic(state, model.base.at) - 1:
            return f"{rules.who(model)} heads for a relic."
        return f"{rules.who(model)} " + (
            "keeps its relic safe." if model.relics else "takes a better position."
        )


def _put(state: State, model: Model, at: Point) -> State:
    there = state.copy()
    there.change(model.id, at=at, activated=True)
    return there
