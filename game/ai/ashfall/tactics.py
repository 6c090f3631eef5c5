"""What the AI tries in Ashfall. `values` says what it all is worth."""

from collections.abc import Iterator

from game.ai.ashfall import weights as w
from game.ai.ashfall.endgame import SolvedValues
from game.ai.ashfall.values import AshfallValues
from game.ai.strategy import Plan, Strategy
from game.engine.candidates import spots_in
from game.engine.orders import Order
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.rules.ashfall.actions import SHOOT, STRIKE
from game.rules.ashfall.battle import AshfallBattle
from game.rules.ashfall.state import AshfallModel, AshfallState
from game.scenarios.ashfall.relics import ASH, SEIZE
from game.scenarios.ashfall.scenario import SET_UP
from game.skirmish.alternation import choices, why_not_use
from game.skirmish.deployment import FIRST, ZONE_DEPTH
from game.skirmish.rules import SkirmishRules
from game.skirmish.targets import END
from game.table.model.bases import Base
from game.table.model.lengths import Point
from game.table.movement.moves import Route
from game.table.movement.reach import reach_of

_LEAST_MOVE = 0.01


class AshfallStrategy(Strategy[AshfallBattle]):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules)
        self.values = AshfallValues(self.opening)
        grits = tuple(tuple(sorted(each.grit for each in self.opening.state.roster(side))) for side in SEATS)
        self._solved = SolvedValues(self.values, grits)

    def worth(self, battle: AshfallBattle, side: int, mission: bool) -> float:
        return self.values.worth(battle.state, side, mission)

    def deep_worth(self, battle: AshfallBattle, side: int) -> float:
        return self._solved.worth(battle.state, side)

    def plans(self, battle: AshfallBattle, side: int, most: int, mission: bool) -> Iterator[Plan]:
        if battle.state.phase == "choose":
            for first in (side, other(side)):
                yield Plan((Order(FIRST, option=SIDE_NAMES[first]),))
        elif battle.state.phase == "deploy":
            yield from self._placings(
                battle, max(battle.state.waiting(side), key=lambda each: each.grit), most
            )
        else:
            models = sorted(choices(battle), key=lambda each: -each.grit)[: max(1, most // w.PLANS_A_MODEL)]
            for model in models:
                yield from self._activations(battle, model, min(w.MOST_SPOTS, most // len(models)), mission)

    def _placings(self, battle: AshfallBattle, model: AshfallModel, most: int) -> Iterator[Plan]:
        """All over the zone, and along its front, where the race for the relics starts."""
        area, height = SET_UP.area(battle, model), battle.table.height
        rim = spots_in(area.buffer(-0.01).boundary, 2 * most)
        front = [at for at in rim if min(at[1], height - at[1]) > ZONE_DEPTH - 1]
        for at in (*front, *spots_in(area, most // 3)):
            if not SET_UP.why_not_place(battle, model, at):
                yield Plan((Order(SET_UP.verb, model.id, route=(at,)),))

    def _activations(
        self, battle: AshfallBattle, model: AshfallModel, spots: int, mission: bool
    ) -> Iterator[Plan]:
        state, end = battle.state, Order(END, model.id)
        yield Plan((end,), "" if state.active else f"{battle.name(model)} is best where it stands.")
        here = _actions(battle, model)
        if state.moved:
            yield from (Plan((action,)) for action in here)
            return
        routes = self._routes(battle, model, spots, mission)
        for action in here:
            reason, seizes = _aim(battle, model, action), action.verb == SEIZE.verb
            yield Plan((action, end), reason)
            after = self.values.after_seizing(state, model.id, action.target) if seizes else state
            if routes:
                best = max(routes, key=lambda route: self._worth_at(after, model, route.end, mission))
                yield Plan((action, Order("move", model.id, route=best.points)), reason)
        yield from self._moves_first(battle, model, routes, mission)

    def _moves_first(
        self, battle: AshfallBattle, model: AshfallModel, routes: list[Route], mission: bool
    ) -> Iterator[Plan]:
        """The best spot to go to, and for each action the best spot that allows it."""
        tried: set[Order] = set()
        for rank, route in enumerate(routes):
            move = Order("move", model.id, route=route.points)
            if rank == 0:
                reason = "" if battle.state.active else self._errand(battle, model, route.end, mission)
                yield Plan((move, Order(END, model.id)), reason)
            there = AshfallBattle(battle.fixtures, _put(battle.state, model, route.end))
            for action in _actions(there, there.now(model)):
                if action not in tried:
                    tried.add(action)
                    yield Plan((move, action), _aim(battle, model, action))

    def _routes(self, battle: AshfallBattle, model: AshfallModel, spots: int, mission: bool) -> list[Route]:
        """Best first, by where they end."""
        state, track, reach = battle.state, battle.fixtures.track, reach_of(battle.board, battle.mover(model))
        relics = sorted(state.relics.values(), key=lambda at: self.values.walk(model.base.at, at))
        goals = relics[:1]
        if track.ash_in(state.round + w.ASH_AHEAD):
            goals.append((battle.table.width / 2, battle.table.height / 2))
        routes = [
            *(reach.route_within(Base(at), track.seize_reach) for at in relics),
            *(reach.route_within(foe.base, 0) for foe in state.enemies(model)),
            *map(reach.toward, goals),
            *reach.spots(spots),
        ]
        moves = [route for route in routes if route and route.cost > _LEAST_MOVE]
        return sorted(moves, key=lambda route: -self._worth_at(state, model, route.end, mission))

    def _worth_at(self, state: AshfallState, model: AshfallModel, at: Point, mission: bool) -> float:
        return self.values.worth(_put(state, model, at), model.side, mission)

    def _errand(self, battle: AshfallBattle, model: AshfallModel, at: Point, mission: bool) -> str:
        state, to_relic = battle.state, self.values.walk_to_relic
        if ASH.threatens(battle, model.base):
            return f"{battle.name(model)} runs from the ash."
        if mission and to_relic(state, at) < to_relic(state, model.base.at) - 1:
            return f"{battle.name(model)} heads for a relic."
        return (
            f"{battle.name(model)} {'keeps its relic safe' if model.relics else 'takes a better position'}."
        )


def _actions(battle: AshfallBattle, model: AshfallModel) -> list[Order]:
    if battle.state.acted:
        return []
    attacks = (rule for rule in (STRIKE, SHOOT) if not why_not_use(battle, model, rule))
    return [
        *(Order(SEIZE.verb, model.id, id) for id in SEIZE.targets(battle, model)),
        *(Order(rule.verb, model.id, foe.id) for rule in attacks for foe in rule.targets(battle, model)),
    ]


def _aim(battle: AshfallBattle, model: AshfallModel, action: Order) -> str:
    if action.verb == SEIZE.verb:
        return f"{battle.name(model)} goes for a relic."
    foe = battle[action.target]
    why = "who carries a relic" if foe.relics else f"Grit {model.grit} against {foe.grit}"
    return f"{battle.name(model)} picks a fight with {battle.name(foe)}, {why}."


def _put(state: AshfallState, model: AshfallModel, at: Point) -> AshfallState:
    there = state.copy()
    there.change(model.id, at=at, activated=True)
    return there
