"""Set-up: the location, initiative, edges, groups, deployment and Marked Quarry."""

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.dice import Total
from game.engine.events import Moved, Rolled, Throw
from game.engine.orders import Action, OnSpot, OnTarget, Order, Prompt
from game.engine.procedures import roll_off, wholly_in
from game.engine.sides import BLUE, NEUTRAL, ORANGE, SEATS, other
from game.engine.text import bold, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import LOCATIONS, RADIUS
from game.rules.retinue.field import ZONE_DEPTH
from game.rules.retinue.movement import set_down
from game.rules.retinue.rounds import begin_round
from game.rules.retinue.state import GROUPS, Fighter, Phase
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import why_not_stand
from game.table.reach import standing_area
from game.table.terrain import EDGES

PHASES: tuple[Phase, ...] = ("location", "initiative", "edge", "objectives", "groups", "deploy", "quarry")


def choices(battle: Battle) -> list[Fighter]:
    state = battle.state
    if state.phase == "quarry":
        return _hunters(battle, state.turn)[:1]
    if state.phase in ("groups", "deploy"):
        return [each for each in state.to_deploy(state.turn) if state.group in ("", each.group)]
    return []


def _hunters(battle: Battle, side: int) -> list[Fighter]:
    return [f for f in battle.state.on_table(side) if battle.has_feat(f, "Marked Quarry") and not f.quarry]


def _sizes(battle: Battle) -> list[int]:
    groups = [each.group for each in battle.state.retinue(battle.state.turn)]
    return [groups.count(group) for group in GROUPS]


# What the players are asked


def prompt(battle: Battle) -> Prompt | None:
    state, fighters = battle.state, choices(battle)
    match state.phase:
        case "edge":
            text, aside = bold("Choose your edge") + " of the table.", "The enemy gets the facing one"
        case "objectives":
            return battle.objective_prompt()
        case "groups":
            text = bold("Split your retinue") + " into three even groups, which deploy in turn."
            aside = "Pick a fighter to move it. Now " + "-".join(map(str, _sizes(battle)))
        case "deploy" if state.group:
            text, aside = bold(f"Deploy the rest of Group {state.group}."), f"{len(fighters)} to place"
        case "deploy":
            text, aside = bold("Deploy a group") + " in your zone: start with any of its fighters.", ""
        case "quarry":
            text, aside = f"{bold('Name the Marked Quarry')} of {battle.who(fighters[0])}.", ""
        case _:
            return None
    return Prompt(state.turn, text, tuple(each.id for each in fighters), aside, True)


def actions(battle: Battle, fighter: Fighter | None) -> list[Action]:
    state = battle.state

    def button(order: Order, label: str, hint: str = "", icon: str = "choose", key: str = "") -> Action:
        return Action(order, label, hint, icon, key, None, why_not(battle, order))

    done = button(Order("done"), "Done", "Keeps them as they are", "end", "space")
    match state.phase:
        case "edge":
            return [button(Order("edge", option=edge), edge.title(), "Deploy along it") for edge in EDGES]
        case "objectives":
            return [battle.objective_action()]
        case "groups" if fighter:
            moves = (button(Order("group", fighter.id, option=each), f"To Group {each}") for each in GROUPS)
            return [done, *moves]
        case "groups":
            return [done]
        case "deploy" if fighter:
            aim = OnSpot(RADIUS, lambda: deployment_area(battle, fighter))
            return [
                Action(Order("place", fighter.id), "Deploy", "Wholly inside your zone", "place", "m", aim)
            ]
        case "quarry" if fighter:
            enemies = OnTarget(tuple(each.id for each in state.enemies(fighter)))
            return [
                Action(Order("quarry", fighter.id), "Mark", "+1 die when attacking it", "aim", "", enemies)
            ]
    return []


def deployment_area(battle: Battle, fighter: Fighter) -> BaseGeometry:
    mover = set_down(battle, fighter)
    return standing_area(battle.board, mover, shapely.box(*battle.zone(fighter.side)))


# What may be ordered


def why_not(battle: Battle, order: Order) -> str | None:
    state = battle.state
    fighter = next((each for each in choices(battle) if each.id == order.model), None)
    match state.phase, order.verb:
        case "edge", "edge" if order.option in EDGES:
            return None
        case "objectives", _:
            return battle.why_not_objective(order)
        case "groups", "done":
            sizes = _sizes(battle)
            return None if max(sizes) - min(sizes) <= 1 else "The groups may differ in size by 1 at most."
        case "groups", "group" if fighter and order.option in GROUPS:
            return "It is in that group." if fighter.group == order.option else None
        case "deploy", "place" if fighter and len(order.route) == 1:
            return why_not_place(battle, fighter, order.route[0])
        case "deploy", "place" if not fighter and state.group:
            return f"Group {state.group} must be placed whole."
        case "quarry", "quarry" if fighter:
            return None if any(f.id == order.target for f in state.enemies(fighter)) else "Choose an enemy."
    asked = prompt(battle)
    return asked.text if asked else "It is not the time for that."


def why_not_place(battle: Battle, fighter: Fighter, at: Point) -> str | None:
    if refusal := why_not_stand(battle.board, set_down(battle, fighter), at):
        return refusal
    if not wholly_in(Base(at, RADIUS), battle.zone(fighter.side)):
        return f'The whole base must be within {ZONE_DEPTH:g}" of your own edge.'
    return None


# What comes of it


def obey(battle: Battle, order: Order) -> None:
    state = battle.state
    match state.phase, order.verb:
        case "edge", _:
            state.edge = next(edge for edge in EDGES if edge == order.option)
            battle.say(f"{side_name(state.first)} takes the {state.edge} edge.")
            state.phase = "objectives" if battle.objective_prompt() else "groups"
        case "objectives", _:
            battle.place_objective(order)
            state.phase = "objectives" if battle.objective_prompt() else "groups"
        case "groups", "done":
            state.turn = other(state.turn)
            state.phase = "deploy" if state.turn == state.first else "groups"
        case "groups", _:
            state.change(order.model, group=order.option)
        case "deploy", _:
            _place(battle, state.fighters[order.model], order.route[0])
        case "quarry", _:
            hunter = state.change(order.model, quarry=order.target)
            battle.say(f"{battle.who(hunter)} marks {battle.who(state.fighters[order.target])}.")
            _next_hunter(battle)


def _place(battle: Battle, fighter: Fighter, at: Point) -> None:
    state = battle.state
    state.group = fighter.group
    state.change(fighter.id, at=at, z=battle.ground.base_at(at).z, group="")
    battle.referee.tell(Moved(f"{battle.who(fighter)} deploys.", fighter.id, (at,)))
    if choices(battle):
        return
    state.group = ""
    if state.to_deploy(other(state.turn)):
        state.turn = other(state.turn)
    elif not state.to_deploy(state.turn):
        battle.on_deployed()
        _next_hunter(battle)


def _next_hunter(battle: Battle) -> None:
    state = battle.state
    for side in (state.first, other(state.first)):
        if _hunters(battle, side):
            state.phase, state.turn = "quarry", side
            return
    begin_round(battle)


def advance(battle: Battle) -> None:
    state = battle.state
    if state.phase == "location":
        _find_location(battle)
        state.phase = "initiative"
        return
    blue, orange = (len(state.retinue(side)) for side in SEATS)
    if blue == orange:
        first = roll_off(battle.referee, "Initiative", dice=2)
    else:
        first = BLUE if blue < orange else ORANGE
        battle.say(f"{side_name(first)} has fewer activations, and so the initiative.")
    if first is not None:
        state.first = state.initiative = state.turn = first
        state.phase = "edge"


def _find_location(battle: Battle) -> None:
    state = battle.state
    if state.location:
        battle.say(f"The location: {bold(state.location)}.")
        return
    number, faces = battle.referee.roll(Total(1))
    state.location = LOCATIONS[number - 1]
    battle.referee.tell(Rolled("The location", (Throw(NEUTRAL, faces),), bold(f"{state.location}.")))
