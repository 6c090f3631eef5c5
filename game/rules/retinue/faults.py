"""What no battle can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import NEUTRAL, SEATS
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.state import RetinueState, Turn

_MOST_ACTIONS = 3
_SOURCELESS = ("Afflicted", "Aiming", "Broken", "Groggy", "Hidden", "Misfired")


def faults(battle: RetinueBattle) -> Iterator[str]:
    state, fighters = battle.state, battle.state.models.values()
    if not {state.first, state.initiative, (state.verdict and state.verdict.winner) or 0} <= set(SEATS):
        yield "It names a side that does not exist."
    named = [id for each in fighters for id in (each.quarry, each.felled_by) if id]
    named += [effect.source for each in fighters for effect in each.effects if effect.name not in _SOURCELESS]
    for turn in filter(None, (state.activation, state.reaction)):
        named += [turn.fighter, *(id for id, _ in turn.dreads)]
    if not set(named) <= set(state.models):
        yield "It names a fighter that does not exist."
    for fighter in fighters:
        most = battle.profiles[fighter.id].attributes["W"] if fighter.active or fighter.escaped else 0
        if not int(fighter.active) <= fighter.wounds <= most:
            yield f"{battle.name(fighter)} cannot be {fighter.status} with {fighter.wounds} Wounds."
        if not fighter.active and (fighter.at is None) != (fighter.out or fighter.escaped):
            where = "on" if fighter.at else "missing from"
            yield f"{battle.name(fighter)} is {fighter.status} but {where} the table."
    yield from _progress(battle)


def _progress(battle: RetinueBattle) -> Iterator[str]:
    state = battle.state
    ended = state.phase in ("rewards", "over")
    if not ended and battle.phase.setting_up != (state.round == 0):
        yield "The round does not fit the phase."
    if min(state.passes) < 0 or not 0 <= state.last_eventful_round <= state.round:
        yield "A count is impossible."
    if ended != (state.verdict is not None):
        yield "The result does not fit the phase."
    if state.phase == "activate":
        if not _fits(state, state.activation, bool(state.reaction)):
            yield "The wrong fighter is activating."
        if state.reaction and not (state.activation and _fits(state, state.reaction, False)):
            yield "The wrong fighter is reacting."
    elif state.reaction or (state.activation and not _beast_acts(state, state.activation)):
        yield "A fighter is acting out of turn."


def _fits(state: RetinueState, turn: Turn | None, interrupted: bool) -> bool:
    if turn is None:
        return True
    fighter = state.models[turn.fighter]
    able = fighter.can_act and fighter.side != NEUTRAL
    return (
        able and int(not interrupted) <= turn.actions <= _MOST_ACTIONS and not (interrupted and turn.fleeing)
    )


def _beast_acts(state: RetinueState, turn: Turn) -> bool:
    beast = state.models[turn.fighter]
    return (
        state.phase == "hazard"
        and beast.side == NEUTRAL
        and beast.can_act
        and 0 < turn.actions <= _MOST_ACTIONS
    )
