"""Before the first turn: the cards, the zones, half of each warband, and the groups of the rest."""

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.dice import Lot
from game.engine.events import Moved, Said
from game.engine.orders import Action, OnSpot, Order, Prompt
from game.engine.picture import Rect
from game.engine.procedures import opposite, roll_off, strip, wholly_in
from game.engine.referee import Referee
from game.engine.sides import BLUE, SEATS, other
from game.engine.text import bold, count, listed, side_name
from game.rules.trench import turns
from game.rules.trench.bloody_fog.state import CARDS, DEPLOY, GROUP, GROUPS, ZONE, Fog, Group
from game.rules.trench.injury import LEVELS
from game.rules.trench.state import Soldier
from game.table.bases import Base
from game.table.lengths import Point
from game.table.moves import Mover, why_not_stand
from game.table.reach import standing_area
from game.table.terrain import Edge

HOMES: tuple[Edge, Edge] = ("north", "south")
GROUP_EDGES = {"A": "West or East, by a roll on turn 2", "B": "The enemy's home edge"}


def zone_of(fog: Fog, side: int) -> Rect:
    assert fog.state.homes is not None
    return strip(fog.field.table, fog.state.homes[side], fog.field.numbers.zone_depth)


def to_place(fog: Fog, side: int) -> int:
    return turns.half_of(len(fog.field.rosters[side])) - len(fog.on_table(side))


def waiting(fog: Fog, side: int) -> list[Soldier]:
    return [soldier for soldier in fog.roster(side) if soldier.place == "reserves"]


def to_group(fog: Fog, side: int) -> list[Soldier]:
    return [
        soldier
        for soldier in waiting(fog, side)
        if soldier.id not in fog.state.groups and not fog.kit(soldier).has("Infiltrator")
    ]


def members(fog: Fog, side: int, group: Group) -> list[Soldier]:
    return [soldier for soldier in fog.roster(side) if fog.state.groups.get(soldier.id) == group]


def placing(fog: Fog, soldier: Soldier) -> Mover:
    """A base about to be put down among the others."""
    return Mover(soldier.base, 0, LEVELS, passable=tuple(each.base for each in fog.on_table()))


def deployment_area(fog: Fog, soldier: Soldier) -> BaseGeometry:
    return standing_area(fog.field.board, placing(fog, soldier), shapely.box(*zone_of(fog, soldier.side)))


def prompt(fog: Fog) -> Prompt | None:
    side = fog.state.side
    match fog.state.setting:
        case "zone":
            return Prompt(side, bold("Choose your zone") + ". You also place first.", setting_up=True)
        case "deploy":
            text = bold("Deploy a model") + " in your zone. Those left over are your Reserves."
            return Prompt(side, text, _ids(waiting(fog, side)), f"{to_place(fog, side)} to place", True)
        case "group":
            models = _ids(to_group(fog, side))
            text = bold("Divide your Reserves") + " evenly between groups A and B."
            return Prompt(side, text, models, f"{len(models)} to assign", True)
    return None


def _ids(soldiers: list[Soldier]) -> tuple[str, ...]:
    return tuple(soldier.id for soldier in soldiers)


def actions(fog: Fog, model: str) -> list[Action]:
    if fog.state.setting == "zone":
        return [
            Action(
                Order(ZONE, option=edge),
                f"{edge.title()} zone",
                f"The enemy gets the {opposite(edge)}",
                "flag",
            )
            for edge in HOMES
        ]
    if not model:
        return []
    soldier = fog[model]
    if fog.state.setting == "deploy":
        aim = OnSpot(soldier.base.radius, lambda: deployment_area(fog, soldier))
        return [Action(Order(DEPLOY, model), "Deploy", "Wholly inside your zone", "place", "m", aim)]
    return [
        Action(Order(GROUP, model, option=group), f"Group {group}", GROUP_EDGES[group], "flag")
        for group in GROUPS
    ]


def why_not(fog: Fog, order: Order) -> str | None:
    state = fog.state
    if state.setting == "zone":
        return None if order.verb == ZONE and order.option in HOMES else "Choose the north or the south zone."
    soldier = state.soldiers.get(order.model)
    if soldier is None or soldier.side != state.side:
        return f"Choose one of {side_name(state.side)}'s models."
    if soldier.on_table:
        return f"{fog.name(soldier)} has already deployed."
    if state.setting == "deploy":
        if order.verb != DEPLOY or len(order.route) != 1:
            return f"Choose where {fog.name(soldier)} deploys."
        return _why_not_deploy(fog, soldier, order.route[0])
    if fog.kit(soldier).has("Infiltrator"):
        return "An Infiltrator in Reserves belongs to neither group."
    if soldier.id in state.groups:
        return f"{fog.name(soldier)} is already in group {state.groups[soldier.id]}."
    return None if order.verb == GROUP and order.option in GROUPS else "Choose group A or group B."


def _why_not_deploy(fog: Fog, soldier: Soldier, at: Point) -> str | None:
    if refusal := why_not_stand(fog.field.board, placing(fog, soldier), at):
        return refusal
    if not wholly_in(Base(at, soldier.base.radius), zone_of(fog, soldier.side)):
        return f'The whole base must be within {fog.field.numbers.zone_depth:g}" of your own edge.'
    return None


def advance(fog: Fog, referee: Referee) -> None:
    state = fog.state
    if state.setting == "cards":
        blue, orange = (CARDS[referee.roll(Lot(1, len(CARDS))).value] for _ in SEATS)
        state.cards, state.setting = (blue, orange), "roll-off"
        referee.tell(Said("Each side draws a Secret Objective."))
    elif (winner := roll_off(referee, "Who picks a zone and places first")) is not None:
        state.first_to_place = state.side = winner
        state.setting = "zone"


def obey(fog: Fog, order: Order, referee: Referee) -> None:
    state = fog.state
    if order.verb == ZONE:
        home = HOMES[HOMES.index(order.option)]
        state.homes = (home, opposite(home)) if state.side == BLUE else (opposite(home), home)
        state.setting = "deploy"
        referee.tell(Said(f"{side_name(state.side)} takes the {home} zone."))
    elif order.verb == DEPLOY:
        _deploy(fog, fog[order.model], order.route[0], referee)
    else:
        _assign(fog, fog[order.model], GROUPS[GROUPS.index(order.option)], referee)


def _deploy(fog: Fog, soldier: Soldier, at: Point, referee: Referee) -> None:
    state = fog.state
    soldier.place, soldier.base = "table", fog.field.spot(at, soldier.base.radius)
    state.origins = {**state.origins, soldier.id: "deployed"}
    referee.tell(Moved(f"{fog.name(soldier)} deploys.", soldier.id, (at,)))
    if to_place(fog, other(state.side)):
        state.side = other(state.side)
    elif not to_place(fog, state.side):
        state.setting = "group"
        _next_to_group(fog, referee)


def _assign(fog: Fog, soldier: Soldier, group: Group, referee: Referee) -> None:
    """Once a group has its half, the rest go to the other, so no choice can be uneven."""
    state, side = fog.state, soldier.side
    state.groups = {**state.groups, soldier.id: group}
    rest, spare = to_group(fog, side), GROUPS[1 - GROUPS.index(group)]
    if len(members(fog, side, group)) >= len(members(fog, side, spare)) + len(rest):
        state.groups = {**state.groups, **{each.id: spare for each in rest}}
        for each in GROUPS:
            names = [fog.name(member) for member in members(fog, side, each)]
            referee.tell(Said(f"{side_name(side)} group {each}: {listed(names) or count(0, 'model')}."))
        _next_to_group(fog, referee)


def _next_to_group(fog: Fog, referee: Referee) -> None:
    state = fog.state
    for side in (state.first_to_place, other(state.first_to_place)):
        if to_group(fog, side):
            state.side = side
            return
    turns.begin_turn(state, referee)
