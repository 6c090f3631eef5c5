"""What no battle can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import NEUTRAL, SEATS
from game.rules.retinue import deployment, rounds
from game.rules.retinue.battle import CONCEDED, STALEMATE, Battle
from game.rules.retinue.book import LOCATIONS
from game.rules.retinue.movement import set_down
from game.rules.retinue.state import GROUPS, Fighter, State, Turn
from game.table.lengths import within
from game.table.moves import why_not_stand

_MOST_ACTIONS = 3


def faults(battle: Battle, start: State) -> list[str]:
    """Each stage may take the ones before it for granted."""
    for stage in (
        _names(battle, start),
        _fighters(battle),
        _progress(battle),
        battle.faults(),
        _turns(battle),
    ):
        if found := list(stage):
            return found
    return []


def _names(battle: Battle, start: State) -> Iterator[str]:
    state = battle.state
    roster = [(id, id, fighter.side) for id, fighter in start.fighters.items()]
    if [(id, fighter.id, fighter.side) for id, fighter in state.fighters.items()] != roster:
        yield "The fighters are not those of the retinues."
    winner = state.verdict.winner if state.verdict else None
    if not {state.first, state.initiative, state.turn, winner or 0} <= set(SEATS):
        yield "It names a side that does not exist."
    named = [id for each in state.fighters.values() for id in (each.quarry, each.felled_by) if id]
    named += [
        effect.source
        for each in state.fighters.values()
        for effect in each.effects
        if effect.name not in ("Afflicted", "Aiming", "Broken", "Groggy", "Hidden", "Misfired")
    ]
    for turn in filter(None, (state.activation, state.reaction)):
        named += [turn.fighter, *(id for id, _ in turn.dreads)]
    if not set(named) <= set(state.fighters):
        yield "It names a fighter that does not exist."
    if sorted(state.searched) != sorted(set(state.searched) & set(battle.fixtures.buildings)):
        yield "A searched building is unknown or doubled."
    if state.location not in LOCATIONS and (state.location or state.phase not in ("location", "over")):
        yield "The location is unknown."


def _fighters(battle: Battle) -> Iterator[str]:
    for fighter in battle.state.fighters.values():
        if fault := _fighter(battle, fighter):
            yield f"{battle.who(fighter)} {fault}"


def _fighter(battle: Battle, fighter: Fighter) -> str | None:
    least, most = int(fighter.active), battle.profiles[fighter.id].attributes["W"]
    if not least <= fighter.wounds <= (most if fighter.status in ("Active", "Escaped") else 0):
        return f"cannot be {fighter.status} with {fighter.wounds} Wounds."
    gone = fighter.status in ("Out of Action", "Escaped")
    if fighter.group:
        waits = fighter.group in GROUPS and fighter.at is None and fighter.active and fighter.side != NEUTRAL
        return None if waits and battle.state.round == 0 else "cannot be waiting to deploy."
    if fighter.at is None:
        yet_to_come = fighter.side == NEUTRAL and battle.state.round == 0
        return None if gone or yet_to_come else "is missing from the table."
    if gone:
        return f"is {fighter.status} but on the table."
    if refusal := why_not_stand(battle.board, set_down(battle, fighter), fighter.at):
        return f"stands where no base can. {refusal}"
    return (
        None if within(abs(battle.ground.base_at(fighter.at).z - fighter.z), 0) else "is at the wrong height."
    )


def _progress(battle: Battle) -> Iterator[str]:
    state = battle.state
    ended, setting_up = state.phase in ("rewards", "over"), state.phase in deployment.PHASES
    if state.round < 0 or state.round > (battle.last_round or state.round):
        yield f"There is no round {state.round}."
    if not ended and setting_up != (state.round == 0):
        yield "The round does not fit the phase."
    if state.edge is None and not ended and state.phase not in ("location", "initiative", "edge"):
        yield "No edge has been chosen."
    if state.group and (state.phase not in ("deploy", "over", "rewards") or state.group not in GROUPS):
        yield "The wrong group is deploying."
    if setting_up and state.phase not in ("deploy", "quarry") and state.on_table():
        yield "A fighter is on the table before deployment."
    hauls = [number for haul in state.looted for number in (haul.crowns, haul.relics, haul.weapons)]
    if min(*state.passes, *hauls) < 0 or not 0 <= state.stirred <= max(0, state.round):
        yield "A count is impossible."
    if ended != (state.verdict is not None):
        yield "The result does not fit the phase."
    elif verdict := state.verdict:
        sentence = {CONCEDED: "{loser}", STALEMATE: "", **battle.endings}.get(verdict.ending)
        if sentence is None or ("{" in sentence) != (verdict.winner is not None):
            yield "The battle cannot end that way."
        elif state.phase == "rewards" and not battle.owes_reward_roll():
            yield "No reward is owed."


def _turns(battle: Battle) -> Iterator[str]:
    state = battle.state
    if state.phase == "activate":
        if not rounds.choices(battle) or not _fits(state, state.activation, bool(state.reaction)):
            yield "The wrong fighter is activating."
        elif state.reaction and not (state.activation and _fits(state, state.reaction, False)):
            yield "The wrong fighter is reacting."
    elif state.reaction or (state.activation and not _beast_acts(state, state.activation)):
        yield "A fighter is acting out of turn."
    elif state.phase in ("groups", "deploy", "quarry") and not deployment.choices(battle):
        yield "The side to play has no fighter to use."
    elif state.phase == "quarry" and any(state.to_deploy(side) for side in SEATS):
        yield "Deployment is not over."
    elif state.phase == "objectives" and not battle.objective_prompt():
        yield "There is nothing to place."


def _fits(state: State, turn: Turn | None, interrupted: bool) -> bool:
    if turn is None:
        return True
    fighter = state.fighters[turn.fighter]
    able = fighter.counts and fighter.side != NEUTRAL
    return (
        able and int(not interrupted) <= turn.actions <= _MOST_ACTIONS and not (interrupted and turn.fleeing)
    )


def _beast_acts(state: State, turn: Turn) -> bool:
    beast = state.fighters[turn.fighter]
    return (
        state.phase == "hazard"
        and beast.side == NEUTRAL
        and beast.counts
        and 0 < turn.actions <= _MOST_ACTIONS
    )
