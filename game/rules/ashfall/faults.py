"""What no game of Ashfall can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import SEATS
from game.rules.ashfall.rules import Rules
from game.rules.ashfall.state import State
from game.rules.ashfall.track import LAST_ROUND
from game.table.moves import why_not_stand


def faults(rules: Rules, state: State, start: State) -> Iterator[str]:
    roster = [(id, id, model.side) for id, model in start.models.items()]
    if [(id, model.id, model.side) for id, model in state.models.items()] != roster:
        yield "The models are not those of the warbands."
    elif not {state.turn, state.first, state.conceded or 0} <= set(SEATS):
        yield "It names a side that does not exist."
    else:
        yield from _model_faults(rules, state, start)
        yield from _turn_faults(rules, state)
        relics = [*state.relics, *(id for model in state.models.values() for id in model.relics)]
        if sorted(relics) != sorted(set(relics) & set(start.relics)):
            yield "A relic is unknown or doubled."


def _model_faults(rules: Rules, state: State, start: State) -> Iterator[str]:
    all_deployed = state.phase not in ("roll to deploy", "deploy", "over")
    for model in state.models.values():
        if not 0 <= model.grit <= start.models[model.id].grit:
            yield f"{rules.who(model)} cannot have Grit {model.grit}."
        elif model.at is None:
            if model.grit and all_deployed:
                yield f"{rules.who(model)} is missing from the table."
        elif model.grit == 0:
            yield f"{rules.who(model)} is spent but on the table."
        elif refusal := why_not_stand(rules.board, rules.mover(state, model), model.at):
            yield f"{rules.who(model)} stands where no base can. {refusal}"


def _turn_faults(rules: Rules, state: State) -> Iterator[str]:
    ready = [model.id for model in state.to_activate(state.turn)] if state.phase == "activate" else []
    if not 1 <= state.round <= LAST_ROUND:
        yield f"There is no round {state.round}."
    if state.active not in ("", *ready):
        yield "The wrong model is activating."
    elif state.phase in ("deploy", "activate") and not rules.choices(state):
        yield "The side to play has no model to use."
    if state.phase != "over" and not all(state.left(side) for side in SEATS):
        yield "The game goes on though a side has no models."
