"""Ashfall as the skeleton plays it: its activation, its round, and what no game of it can come to."""

from collections.abc import Iterator
from typing import Any

from game.engine.events import Activated, Hurt, Moved
from game.engine.orders import Order
from game.engine.sides import NEUTRAL, SEATS, other
from game.engine.text import bold
from game.rules.ashfall.actions import ACTIONS, STRIKE
from game.rules.ashfall.battle import AshfallBattle
from game.rules.ashfall.display import AshfallDisplay
from game.rules.ashfall.state import AshfallModel, AshfallState
from game.skirmish.action import ActionRule
from game.skirmish.alternation import hand_over, has_more_to_do, ready
from game.skirmish.beasts import MoveAndStrike
from game.skirmish.combat import CONCEDED, ActivationRules, Combat
from game.skirmish.deployment import ChooseFirst, RollOff
from game.skirmish.phase import Automatic
from game.skirmish.state import Verdict
from game.skirmish.targets import END
from game.table.lengths import Point
from game.table.moves import Mover, Route
from game.table.reach import reach_of
from game.table.terrain import Edge


class MoveAndAction(ActivationRules[AshfallBattle, AshfallModel]):
    """One of each, in either order."""

    phase = "activate"

    def why_not_take(
        self, battle: AshfallBattle, model: AshfallModel, rule: ActionRule[Any, Any]
    ) -> str | None:
        if rule.is_move:
            return "The move is used." if battle.state.moved else None
        return (
            "The action is used: only one an activation." if battle.state.acted and not rule.is_free else None
        )

    def ask(self, battle: AshfallBattle, model: AshfallModel) -> tuple[str, str]:
        who = battle.name(model)
        return bold(
            f"Choose what {who} does" if battle.state.moved else f"Choose where {who} moves"
        ) + ", or end.", ""

    def open(self, battle: AshfallBattle, model: AshfallModel, order: Order) -> None:
        battle.state.active = model.id
        battle.referee.tell(Activated(f"{battle.name(model)} waits." if order.verb == END else "", model.id))

    def take(
        self, battle: AshfallBattle, model: AshfallModel, rule: ActionRule[Any, Any], order: Order
    ) -> None:
        rule.do(battle, model, order)
        self.pay(battle, model, rule)

    def pay(self, battle: AshfallBattle, model: AshfallModel, rule: ActionRule[Any, Any]) -> None:
        if rule.is_move:
            battle.state.moved = True
        else:
            battle.state.acted = True

    def afresh(self, battle: AshfallBattle, model: AshfallModel) -> None:
        state = battle.state
        state.active, state.moved, state.acted = model.id, False, False

    def settle(self, battle: AshfallBattle) -> None:
        state, model = battle.state, battle.state.acting
        if model and not (model.can_act and has_more_to_do(battle, model)):
            state.change(model.id, activated=True)
            state.active, state.moved, state.acted = "", False, False

    def all_done(self, battle: AshfallBattle) -> None:
        battle.state.phase = "round end"


class AshfallBeasts(MoveAndStrike[AshfallBattle, AshfallModel]):
    reach = 0.0

    def open(self, battle: AshfallBattle, beast: AshfallModel) -> None:
        battle.state.active = beast.id
        battle.referee.tell(Activated("", beast.id))

    def strike(self, battle: AshfallBattle, beast: AshfallModel, target: AshfallModel) -> None:
        STRIKE.do(battle, beast, Order(STRIKE.verb, beast.id, target.id))

    def close(self, battle: AshfallBattle) -> None:
        battle.state.active = ""


class FirstInEveryRound(ChooseFirst[AshfallBattle]):
    setting_up, span, hints = True, "in every round", ("First to the middle", "You get the last word")

    def chosen(self, battle: AshfallBattle, first: int) -> None:
        battle.state.first = first
        battle.begin_round(1)


class AshfallCombat(Combat[AshfallBattle, AshfallModel]):
    battle_type, state_type, actions = AshfallBattle, AshfallState, ACTIONS
    activation, display, neutrals = MoveAndAction(), AshfallDisplay(), AshfallBeasts()
    first_phase, ranges_change = "roll to deploy", True

    def __init__(self) -> None:
        self.phases = {
            "roll off": RollOff("Who chooses the first to activate", lambda battle: battle.go_to("choose")),
            "choose": FirstInEveryRound(),
            "round end": Automatic(AshfallBattle.end_round),
        }

    def muster(self, battle: AshfallBattle) -> None:
        for id, side in battle.fixtures.sides.items():
            battle.state.models[id] = AshfallModel(id, side, battle.fixtures.cards[id].cost)

    def mover(self, battle: AshfallBattle, model: AshfallModel) -> Mover:
        return battle.mover(model)

    placing = mover

    def place(self, battle: AshfallBattle, model: AshfallModel, at: Point) -> AshfallModel:
        return battle.state.change(model.id, at=at)

    def route_off(self, battle: AshfallBattle, model: AshfallModel, edges: tuple[Edge, ...]) -> Route | None:
        return reach_of(battle.board, battle.mover(model)).route_to_edge(edges)

    def escape(self, battle: AshfallBattle, model: AshfallModel, route: Route) -> None:
        battle.referee.tell(Moved("", model.id, route.points))
        battle.referee.tell(Hurt(f"{battle.name(model)} {bold('Escapes')}.", model.id, "Escaped", True))
        battle.on_escaped(battle.state.change(model.id, at=route.end))
        battle.state.change(model.id, at=None, escaped=True)

    def harm(self, battle: AshfallBattle, model: AshfallModel, cause: str) -> None:
        battle.drop_grit(model, f"Harmed by {cause}, {battle.drop_text(model)}")

    def remove(self, battle: AshfallBattle, model: AshfallModel) -> None:
        battle.spend(model, f"{battle.name(model)} is spent.")

    def after_deployment(self, battle: AshfallBattle) -> None:
        battle.state.phase = "roll off"

    def begin_round(self, battle: AshfallBattle) -> None:
        battle.on_round_start()
        hand_over(battle, battle.state.first)

    def finish(self, battle: AshfallBattle, verdict: Verdict) -> None:
        battle.state.phase, battle.state.active = "over", ""
        if verdict.ending == CONCEDED and verdict.winner is not None:
            battle.state.conceded = other(verdict.winner)

    def result(self, battle: AshfallBattle) -> Verdict | None:
        loser = battle.state.conceded
        return None if loser is None else Verdict(other(loser), CONCEDED)

    def faults(self, battle: AshfallBattle) -> Iterator[str]:
        state = battle.state
        if not {state.first, state.conceded or 0} <= set(SEATS):
            yield "It names a side that does not exist."
        for model in state.models.values():
            if not 0 <= model.grit <= battle.fixtures.cards[model.id].cost:
                yield f"{battle.name(model)} cannot have Grit {model.grit}."
            if model.at and (model.out or model.escaped):
                yield f"{battle.name(model)} is spent or gone, but on the table."
        acts = state.on_table(NEUTRAL) if state.phase == "round end" else ready(battle, state.side)
        if state.active and (state.phase not in ("activate", "round end") or state.acting not in acts):
            yield "The wrong model is activating."


ASHFALL_COMBAT = AshfallCombat()
