"""The order of play: rounds, activations, reactions and passing."""

from typing import Any

from msgspec.structs import replace

from game.engine.events import Activated
from game.engine.orders import Action, Order
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import bold, count, listed, side_name
from game.rules.retinue import morale
from game.rules.retinue.actions.magic import maintain_spells
from game.rules.retinue.actions.movement import route_off, run_off, why_not_walk
from game.rules.retinue.actions.recovery import RECOVER
from game.rules.retinue.actions.rule import FighterAction, turn_of
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import Condition, Fighter, RetinueState
from game.skirmish.action import ActionRule, SideAction
from game.skirmish.alternation import hand_over, has_ready
from game.skirmish.combat import ActivationRules
from game.skirmish.state import with_side
from game.skirmish.targets import END, End

FOR_THE_ROUND: tuple[Condition, ...] = ("Groggy", "Misfired")


def checks_first(battle: RetinueBattle, fighter: Fighter) -> list[str]:
    """A fighter with dice to roll before it acts is activated by an order of its own."""
    return [] if battle.state.under_way or fighter.waiting else morale.checks_due(battle, fighter)


class Activate(FighterAction):
    verb, name, icon, key, is_free = "activate", "Activate", "dice", "space", True
    does, in_place_of = "steels itself to act", END

    def offered(self, battle: RetinueBattle, fighter: Fighter) -> tuple[str, ...]:
        return ("",) if checks_first(battle, fighter) else ()

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return f"It checks {listed(checks_first(battle, fighter))} before it acts."

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        morale.make_checks(battle, fighter)


class EndTurn(End[RetinueBattle, Fighter]):
    def label(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return "No reaction" if battle.state.reaction else self.name

    def hint(self, battle: RetinueBattle, fighter: Fighter, option: str) -> str:
        return "Stays as it is" if battle.state.reaction else self.summary

    def do(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        _pay(battle, turn_of(battle, fighter).actions)


class Pass(SideAction[RetinueBattle]):
    verb = "pass"

    def why_not(self, battle: RetinueBattle) -> str | None:
        state = battle.state
        if state.under_way:
            return "Passing takes the place of a whole activation."
        if not state.passes[state.side]:
            return "You have no Pass token."
        if state.just_passed[state.side]:
            return "You must activate a fighter before you pass again."
        return None if has_ready(battle, other(state.side)) else "The enemy has nobody left to wait for."

    def do(self, battle: RetinueBattle) -> None:
        state = battle.state
        state.passes = with_side(state.passes, state.side, state.passes[state.side] - 1)
        state.just_passed = with_side(state.just_passed, state.side, True)
        battle.say(f"{side_name(state.side)} spends a Pass token.")

    def button(self, battle: RetinueBattle) -> Action | None:
        if battle.state.under_way or not (tokens := battle.state.passes[battle.state.side]):
            return None
        hint = f"The enemy goes instead. {count(tokens, 'token')} left."
        return Action(Order(self.verb), "Pass", hint, "pass", refusal=self.why_not(battle))


ACTIVATE, END_TURN, PASS = Activate(), EndTurn(), Pass()


def _for_downed(rule: ActionRule[Any, Any]) -> bool:
    return isinstance(rule, FighterAction) and rule.when_downed


def cost_of(battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any], order: Order) -> int:
    return rule.cost(battle, fighter, order) if isinstance(rule, FighterAction) else 1


def _pay(battle: RetinueBattle, cost: int, *done: str) -> None:
    state = battle.state
    if state.reaction:
        state.reaction = None
    elif turn := state.activation:
        state.activation = replace(turn, actions=turn.actions - cost, done=(*turn.done, *done))


class TwoActions(ActivationRules[RetinueBattle, Fighter]):
    phase, side_actions = "activate", (PASS,)

    def begun(self, battle: RetinueBattle, fighter: Fighter) -> RetinueBattle:
        if battle.state.under_way or checks_first(battle, fighter):
            return battle
        trial = battle.trial()
        morale.open_activation(trial, fighter)
        return trial

    def why_not_take(self, battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any]) -> str | None:
        if due := checks_first(battle, fighter):
            return None if rule is ACTIVATE else f"Activate it first: it must check {listed(due)}."
        if rule.is_free:
            return "It has no checks to make: give it an action." if rule is ACTIVATE else None
        if fighter.active:
            return f"Only a Downed fighter can {rule.name}." if _for_downed(rule) else None
        if fighter.has("Groggy") and rule is not RECOVER:
            return "It has only just come round, and can only Recover."
        return None if _for_downed(rule) else "A Downed fighter can only Crawl or Recover."

    def offers(self, battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any]) -> bool:
        return rule.is_free or _for_downed(rule) != fighter.active

    def ask(self, battle: RetinueBattle, fighter: Fighter) -> tuple[str, str]:
        if battle.state.reaction:
            return f"{battle.name(fighter)} was shot at: {bold('react')} with one free action.", ""
        left = count(turn_of(battle, fighter).actions, "action")
        return bold(f"Choose what {battle.name(fighter)} does."), f"{left} left"

    def open(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> None:
        battle.referee.tell(
            Activated(f"{battle.name(fighter)} waits." if order.verb == END else "", fighter.id)
        )
        battle.state.just_passed = with_side(battle.state.just_passed, fighter.side, False)
        morale.open_activation(battle, fighter)

    def take(self, battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any], order: Order) -> None:
        if rule.is_free:
            rule.do(battle, fighter, order)
            return
        state, reacting, cost = battle.state, battle.state.reaction, cost_of(battle, fighter, rule, order)
        if isinstance(rule, FighterAction) and rule.reveals:
            state.clear(fighter.id, "Hidden")
        rule.do(battle, battle.now(fighter), order)
        # A shot may have earned its target a reaction, which must outlast the paying.
        earned, state.reaction = None if reacting else state.reaction, reacting
        _pay(battle, cost, rule.verb)
        state.reaction = earned

    def pay(self, battle: RetinueBattle, fighter: Fighter, rule: ActionRule[Any, Any]) -> None:
        _pay(battle, 1, rule.verb)

    def is_spent(self, battle: RetinueBattle, fighter: Fighter) -> bool:
        turn = battle.state.under_way
        return turn is None or turn.fighter != fighter.id or turn.actions <= 0

    def afresh(self, battle: RetinueBattle, fighter: Fighter) -> None:
        battle.state.reaction = None
        if fighter.activated:
            battle.state.clear(fighter.id, *FOR_THE_ROUND)
        morale.open_activation(battle, battle.now(fighter))

    def settle(self, battle: RetinueBattle) -> None:
        state, turn = battle.state, battle.state.activation
        if turn and not state.reaction and (turn.actions <= 0 or not battle[turn.fighter].can_act):
            state.clear(turn.fighter, "Aiming")
            state.change(turn.fighter, activated=True)
            state.activation = None

    def forced(self, battle: RetinueBattle) -> bool:
        return battle.state.under_way is not None and battle.state.under_way.fleeing

    def force(self, battle: RetinueBattle) -> None:
        """A Broken fighter flees."""
        fighter = battle.state.acting
        assert fighter is not None
        walks = fighter.active and not why_not_walk(battle, fighter)
        if route := walks and route_off(battle, fighter, battle.open_edges()):
            run_off(battle, fighter, route)
        elif step := morale.flight(battle, fighter):
            self.take(battle, fighter, *step)
        else:
            battle.say(f"{battle.name(fighter)} has nowhere to run.")
            END_TURN.do(battle, fighter, Order(END))

    def all_done(self, battle: RetinueBattle) -> None:
        battle.state.phase, battle.state.passes = "upkeep", (0, 0)


def upkeep(battle: RetinueBattle) -> None:
    maintain_spells(battle)
    battle.state.phase = "hazard"


def hazards(battle: RetinueBattle) -> None:
    battle.state.phase = "hazard" if battle.table_acts() else "round end"
    battle.finish_if_decided()


def next_initiative(state: RetinueState) -> int:
    """It goes to the side with fewer activations, or on a tie changes hands."""
    blue, orange = (state.activations(side) for side in SEATS)
    return other(state.initiative) if blue == orange else BLUE if blue < orange else ORANGE


def begin_round(battle: RetinueBattle) -> None:
    state = battle.state
    state.just_passed = (False, False)
    for fighter in state.on_table():
        state.clear(fighter.id, *FOR_THE_ROUND)
    blue, orange = (state.activations(side) for side in SEATS)
    if state.round > 1:
        state.initiative = next_initiative(state)
    state.passes = (max(0, orange - blue), max(0, blue - orange))
    tokens = f" and {count(max(state.passes), 'Pass token')}" if blue != orange else ""
    battle.say(f"{side_name(state.initiative)} has the {bold('initiative')}{tokens}.")
    battle.on_round_start()
    hand_over(battle, state.initiative)
