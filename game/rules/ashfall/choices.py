"""What the players are asked, and the buttons that they get."""

import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.orders import Action, OnRoute, OnSpot, OnTarget, Order, Prompt, Snap
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import bold, count, side_name
from game.rules.ashfall.rules import MOVE, Rules
from game.rules.ashfall.state import Model, State
from game.rules.ashfall.warband import RADIUS
from game.table.bases import Base, gap
from game.table.reach import standing_area


def prompt(rules: Rules, state: State) -> Prompt | None:
    side = state.turn
    models = tuple(model.id for model in rules.choices(state))
    match state.phase:
        case "deploy":
            return Prompt(
                side, bold("Deploy a model") + " in your zone.", models, f"{len(models)} to place", True
            )
        case "choose":
            return Prompt(side, bold("Choose who activates first") + " in every round.", setting_up=True)
        case "activate":
            follows = state.to_activate(other(side))
            aside = f"{SIDE_NAMES[other(side)]} activates next" if follows else ""
            return Prompt(side, _ask(rules, state), models, aside)
    return None


def _ask(rules: Rules, state: State) -> str:
    if not state.active:
        return bold("Choose a model") + " to move and act with."
    who = rules.who(state.models[state.active])
    return bold(f"Choose what {who} does" if state.moved else f"Choose where {who} moves") + ", or end."


def actions(rules: Rules, state: State, model_id: str) -> list[Action]:
    if state.phase == "choose":
        return [
            Action(Order("first", option=SIDE_NAMES[side]), f"{SIDE_NAMES[side]} first", hint, "choose")
            for side in SEATS
            for hint in ["First to the relics" if side == state.turn else "You get the last word"]
        ]
    if not model_id:
        return []
    model = state.models[model_id]
    if state.phase == "deploy":
        return [_deploy(rules, state, model)]
    seize_hint = "Uses the action: no shot or blow"
    return [
        _move(rules, state, model),
        _aimed(rules, state, model, "shoot", "s", "in sight and range"),
        _aimed(rules, state, model, "strike", "f", "in base contact"),
        _aimed(rules, state, model, "seize", "g", seize_hint),
        Action(Order("end", model.id), "End activation", "Skips whatever is unused", "end", "space"),
    ]


def deployment_area(rules: Rules, state: State, model: Model) -> BaseGeometry:
    return standing_area(rules.board, rules.mover(state, model), shapely.box(*rules.zone(model.side)))


def _deploy(rules: Rules, state: State, model: Model) -> Action:
    aim = OnSpot(RADIUS, lambda: deployment_area(rules, state, model))
    return Action(
        Order("place", model.id), "Deploy", f"Wholly inside {side_name(model.side)}'s zone", "place", "m", aim
    )


def _move(rules: Rules, state: State, model: Model) -> Action:
    snaps = (
        *(Snap(Base(at), rules.track.seize_reach, "in reach of the relic") for at in state.relics.values()),
        *(Snap(foe.base, 0, "base contact") for foe in state.on_table(other(model.side))),
    )
    rising = rules.track.ash_in(state.round + 1) > rules.track.ash_in(state.round)
    hint = f'Up to {MOVE:g}".' + (" Hatching is the next ash." if rising else "")
    aim = OnRoute(rules.mover(state, model), snaps)
    return Action(Order("move", model.id), "Move", hint, "move", "m", aim, rules.why_not_move(state))


def _aimed(rules: Rules, state: State, model: Model, verb: str, key: str, hint: str) -> Action:
    targets = rules.targets(state, model, verb)
    if verb != "seize":
        hint = f"{count(len(targets), 'enemy', 'enemies')} {hint}"
    refusal = (
        None if targets else rules.why_not_act(state, model, verb) or _no_target(rules, state, model, verb)
    )
    return Action(Order(verb, model.id), verb.title(), hint, verb, key, OnTarget(targets), refusal)


def _no_target(rules: Rules, state: State, model: Model, verb: str) -> str | None:
    if verb == "shoot":
        return f'No enemy in sight within {rules.track.range_in(state.round):g}".'
    if verb == "strike":
        return "No enemy in base contact."
    if not state.relics:
        return "No relic is loose."
    nearest = min(state.relics, key=lambda id: gap(model.base, Base(state.relics[id])))
    return rules.why_not_at(state, model, verb, nearest)
