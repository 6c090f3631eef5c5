"""The activations that the AI tries under the Ashfall rules. A scenario adds goals and actions."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator

from game.engine.orders import Order
from game.engine.sides import SIDE_NAMES, other
from game.rules.ashfall.actions import SHOOT, STRIKE
from game.rules.ashfall.battle import AshfallBattle
from game.rules.ashfall.state import AshfallModel
from game.skirmish.alternation import choices, why_not_use
from game.skirmish.deployment import FIRST
from game.skirmish.rules import SkirmishRules
from game.skirmish.targets import END
from game.table.lengths import Point
from game.table.moves import Route
from game.table.reach import Reach, reach_of
from tools.old_ai.ashfall import weights as w
from tools.old_ai.ashfall.values import AshfallValues
from tools.old_ai.reasons import STAYS
from tools.old_ai.strategy import Plan, Strategy

_LEAST_MOVE = 0.01


class AshfallTactics(Strategy[AshfallBattle], ABC):
    def __init__(self, rules: SkirmishRules) -> None:
        super().__init__(rules)
        self.values = AshfallValues(self.opening)

    @abstractmethod
    def objective_orders(self, battle: AshfallBattle, model: AshfallModel) -> Iterator[tuple[Order, str]]:
        """The scenario's own actions that it can take where it stands, each with its reason."""

    @abstractmethod
    def goals(self, battle: AshfallBattle, model: AshfallModel, reach: Reach) -> Iterator[Route | None]:
        """The moves that the scenario suggests."""

    @abstractmethod
    def errand(self, battle: AshfallBattle, model: AshfallModel, at: Point, mission: bool) -> str:
        """Why it goes there, after its name."""

    def urgency(self, battle: AshfallBattle, model: AshfallModel) -> float:
        return model.grit

    def after(self, battle: AshfallBattle, model: AshfallModel, action: Order) -> AshfallBattle:
        """A sketch of what an action leaves, for choosing the move that follows."""
        return battle

    def plans(self, battle: AshfallBattle, side: int, most: int, mission: bool) -> Iterable[Plan]:
        if battle.state.phase == "choose":
            for first in (side, other(side)):
                yield Plan((Order(FIRST, option=SIDE_NAMES[first]),))
            return
        models = sorted(
            (each for each in choices(battle) if each.at), key=lambda each: -self.urgency(battle, each)
        )
        models = models[: max(1, most // w.PLANS_A_MODEL)]
        for model in models:
            yield from self._activations(battle, model, min(w.MOST_SPOTS, most // len(models)), mission)

    def _activations(
        self, battle: AshfallBattle, model: AshfallModel, spots: int, mission: bool
    ) -> Iterator[Plan]:
        state, end = battle.state, Order(END, model.id)
        yield Plan((end,), "" if state.active else f"{battle.name(model)} {STAYS}.")
        here = self._actions(battle, model)
        if state.moved:
            yield from (Plan((action,)) for action in here)
            return
        routes = self._routes(battle, model, spots, mission)
        for action, reason in here.items():
            yield Plan((action, end), reason)
            if routes:
                after = self.after(battle, model, action)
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
                reason = f"{battle.name(model)} {self.errand(battle, model, route.end, mission)}."
                yield Plan((move, Order(END, model.id)), "" if battle.state.active else reason)
            there = _put(battle, model, route.end)
            for action, reason in self._actions(there, there.now(model)).items():
                if action not in tried:
                    tried.add(action)
                    yield Plan((move, action), reason)

    def _routes(self, battle: AshfallBattle, model: AshfallModel, spots: int, mission: bool) -> list[Route]:
        """Best first, by where they end."""
        reach = reach_of(battle.board, battle.mover(model))
        routes = [*self.goals(battle, model, reach), *reach.spots(spots)]
        moves = [route for route in routes if route and route.cost > _LEAST_MOVE]
        return sorted(moves, key=lambda route: -self._worth_at(battle, model, route.end, mission))

    def _worth_at(self, battle: AshfallBattle, model: AshfallModel, at: Point, mission: bool) -> float:
        return self.worth(_put(battle, model, at), model.side, mission)

    def _actions(self, battle: AshfallBattle, model: AshfallModel) -> dict[Order, str]:
        """Each with its reason."""
        actions = dict(self.objective_orders(battle, model))
        for rule in (STRIKE, SHOOT):
            for foe in () if why_not_use(battle, model, rule) else rule.targets(battle, model):
                why = "who carries a relic" if foe.relics else f"Grit {model.grit} against {foe.grit}"
                actions[Order(rule.verb, model.id, foe.id)] = f"picks a fight with {battle.name(foe)}, {why}"
        return {order: f"{battle.name(model)} {reason}." for order, reason in actions.items()}


def contacts(battle: AshfallBattle, model: AshfallModel, reach: Reach) -> Iterator[Route | None]:
    return (reach.route_within(foe.base, 0) for foe in battle.state.enemies(model))


def _put(battle: AshfallBattle, model: AshfallModel, at: Point) -> AshfallBattle:
    there = battle.state.copy()
    there.change(model.id, at=at, activated=True)
    there.moved = bool(there.active)
    return AshfallBattle(battle.fixtures, there)
