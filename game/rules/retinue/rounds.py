"""The order of play: rounds, turns, activations and reactions."""

from typing import TypeVar

from msgspec.structs import replace

from game.engine.events import Activated, RoundBegan
from game.engine.orders import Order
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import bold, count, listed, side_name
from game.rules.retinue import nerve
from game.rules.retinue.battle import Battle
from game.rules.retinue.care import BRACE, HELP, HIDE, RECOVER
from game.rules.retinue.deed import Deed
from game.rules.retinue.heights import CLIMB, JUMP
from game.rules.retinue.looting import LOOTING
from game.rules.retinue.magic import CAST, maintain_spells
from game.rules.retinue.melee import MELEE, MERCY_KILL
from game.rules.retinue.movement import CHARGE, CRAWL, ESCAPE, MOVE, RETREAT, SCRAMBLE
from game.rules.retinue.ranged import AIM, RANGED
from game.rules.retinue.state import Fighter, State, Verdict, with_side

B = TypeVar("B", bound=Battle)

# A click on the table uses the first of these that can aim there.
DEEDS: tuple[Deed, ...] = (
    *(MOVE, RETREAT, CRAWL, MERCY_KILL, MELEE, RANGED, CAST, CHARGE, HELP, RECOVER, LOOTING),
    *(AIM, BRACE, HIDE, SCRAMBLE, CLIMB, JUMP, ESCAPE),
)
_BY_VERB = {deed.verb: deed for deed in DEEDS}


def deed_of(battle: Battle, verb: str) -> Deed | None:
    return _BY_VERB.get(verb) or next((deed for deed in battle.deeds if deed.verb == verb), None)


def deciding(battle: Battle) -> int:
    turn = battle.state.acting
    return battle.state.fighters[turn.fighter].side if turn else battle.state.turn


def choices(battle: Battle) -> list[Fighter]:
    state = battle.state
    return [state.fighters[state.acting.fighter]] if state.acting else state.to_activate(state.turn)


def begun(battle: B, fighter: Fighter) -> B:
    """The battle as it is once the fighter has begun to activate, checks aside."""
    if battle.state.acting:
        return battle
    trial = battle.trial()
    nerve.open_activation(trial, fighter)
    return trial


# What may be ordered


def why_not(battle: Battle, order: Order) -> str | None:
    if order.verb == "pass":
        return why_not_pass(battle)
    fighter = battle.state.fighters.get(order.model)
    if fighter is None:
        return "Choose a fighter first."
    if refusal := _why_not_with(battle, fighter):
        return refusal
    if order.verb == "activate":
        return None if checks_first(battle, fighter) else "It has no checks to make: give it an action."
    if refusal := checks_first(battle, fighter):
        return refusal
    if order.verb == "end":
        return None
    if (deed := deed_of(battle, order.verb)) is None:
        return "A fighter cannot do that."
    battle = begun(battle, fighter)
    fighter = battle.now(fighter)
    if order.option not in deed.options(battle, fighter):
        return f"{battle.who(fighter)} has no such way to {deed.name}."
    return (
        why_not_fit(fighter, deed)
        or deed.why_not(battle, fighter, order.option)
        or deed.why_not_at(battle, fighter, order)
    )


def why_not_pass(battle: Battle) -> str | None:
    state = battle.state
    if state.acting:
        return "Passing takes the place of a whole activation."
    if not state.passes[state.turn]:
        return "You have no Pass token."
    if state.just_passed[state.turn]:
        return "You must activate a fighter before you pass again."
    return None if state.to_activate(other(state.turn)) else "The enemy has nobody left to wait for."


def _why_not_with(battle: Battle, fighter: Fighter) -> str | None:
    state = battle.state
    if fighter.side != (side := deciding(battle)):
        return f"It is for {side_name(side)} to decide."
    if turn := state.acting:
        return (
            None
            if turn.fighter == fighter.id
            else f"{battle.who(state.fighters[turn.fighter])} is still acting."
        )
    if not fighter.counts:
        return f"{battle.who(fighter)} is {fighter.status}."
    return f"{battle.who(fighter)} has already activated this round." if fighter.activated else None


def checks_first(battle: Battle, fighter: Fighter) -> str | None:
    """A fighter with dice to roll before it acts is activated by an order of its own."""
    due = None if battle.state.acting else nerve.checks_due(battle, fighter)
    return f"Activate it first: it must check {listed(due)}." if due else None


def why_not_fit(fighter: Fighter, deed: Deed) -> str | None:
    if fighter.active:
        return f"Only a Downed fighter can {deed.name}." if deed.when_downed else None
    if fighter.has("Groggy") and deed is not RECOVER:
        return "It has only just come round, and can only Recover."
    return None if deed.when_downed else "A Downed fighter can only Crawl or Recover."


# What comes of it


def obey(battle: Battle, order: Order) -> None:
    state = battle.state
    if order.verb == "pass":
        state.passes = with_side(state.passes, state.turn, state.passes[state.turn] - 1)
        state.just_passed = with_side(state.just_passed, state.turn, True)
        battle.say(f"{side_name(state.turn)} spends a Pass token.")
        _hand_over(battle, other(state.turn))
        return
    fighter = state.fighters[order.model]
    if not state.acting:
        battle.referee.tell(
            Activated(f"{battle.who(fighter)} waits." if order.verb == "end" else "", fighter.id)
        )
        state.just_passed = with_side(state.just_passed, fighter.side, False)
        nerve.open_activation(battle, fighter)
    if order.verb == "activate":
        nerve.make_checks(battle, fighter)
    elif deed := deed_of(battle, order.verb):
        act(battle, battle.now(fighter), deed, order)
    else:
        _stop(battle)
    _settle(battle)


def act(battle: Battle, fighter: Fighter, deed: Deed, order: Order) -> None:
    state, reacting, cost = battle.state, battle.state.reaction, deed.cost(battle, fighter, order)
    if deed.reveals:
        state.clear(fighter.id, "Hidden")
    deed.do(battle, battle.now(fighter), order)
    if reacting:
        state.reaction = None
    elif turn := state.activation:
        state.activation = replace(turn, actions=turn.actions - cost, done=(*turn.done, deed.verb))


def _stop(battle: Battle) -> None:
    state = battle.state
    if state.reaction:
        state.reaction = None
    elif state.activation:
        state.activation = replace(state.activation, actions=0)


def _settle(battle: Battle) -> None:
    """After every action: the battle, the activation or neither may be over."""
    state = battle.state
    if finish(battle, battle.ends_at_once()) or state.reaction or not state.activation:
        return
    fighter = state.fighters[state.activation.fighter]
    if state.activation.actions <= 0 or not fighter.counts:
        state.clear(fighter.id, "Aiming")
        state.change(fighter.id, activated=True)
        state.activation = None
        _hand_over(battle, other(fighter.side))


def _hand_over(battle: Battle, side: int) -> None:
    state = battle.state
    if state.to_activate(side):
        state.turn = side
    elif state.to_activate(other(side)):
        state.turn = other(side)
    else:
        state.phase, state.passes = "upkeep", (0, 0)


def finish(battle: Battle, verdict: Verdict | None) -> bool:
    if verdict:
        state = battle.state
        state.verdict, state.activation, state.reaction = verdict, None, None
        state.phase = "rewards" if battle.owes_reward_roll() else "over"
    return verdict is not None


# Steps that nobody orders


def advance(battle: Battle) -> None:
    state = battle.state
    match state.phase:
        case "activate":
            _flee(battle)
        case "upkeep":
            maintain_spells(battle)
            state.phase = "hazard"
        case "hazard":
            state.phase = "hazard" if battle.hazard() else "round end"
            finish(battle, battle.ends_at_once())
        case "round end":
            if not finish(battle, battle.ends_with_round()):
                begin_round(battle)
        case "rewards":
            battle.roll_reward()
            state.phase = "over"


def _flee(battle: Battle) -> None:
    [fighter] = choices(battle)
    if step := nerve.flight(battle, fighter):
        act(battle, fighter, *step)
    else:
        battle.say(f"{battle.who(fighter)} has nowhere to run.")
        _stop(battle)
    _settle(battle)


def next_initiative(state: State) -> int:
    """It goes to the side with fewer activations, or on a tie changes hands."""
    blue, orange = (state.activations(side) for side in SEATS)
    return other(state.initiative) if blue == orange else BLUE if blue < orange else ORANGE


def begin_round(battle: Battle) -> None:
    state = battle.state
    state.round, state.phase, state.just_passed = state.round + 1, "activate", (False, False)
    for fighter in state.on_table():
        state.change(fighter.id, activated=False)
        state.clear(fighter.id, "Groggy", "Misfired")
    blue, orange = (state.activations(side) for side in SEATS)
    if state.round > 1:
        state.initiative = next_initiative(state)
    state.passes = (max(0, orange - blue), max(0, blue - orange))
    battle.referee.tell(RoundBegan(f"Round {state.round}", state.round))
    tokens = f" and {count(max(state.passes), 'Pass token')}" if blue != orange else ""
    battle.say(f"{side_name(state.initiative)} has the {bold('initiative')}{tokens}.")
    _hand_over(battle, state.initiative)
