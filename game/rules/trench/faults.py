"""What no battle can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import SEATS
from game.rules.trench.armoury import WEAPONS
from game.rules.trench.battle import Battle
from game.rules.trench.injury import LEVELS
from game.rules.trench.state import (
    BLESS,
    CHARGE,
    DASH,
    FIGHT,
    MOST_MARKERS,
    MOVE,
    RETREAT,
    SHOOT,
    Activation,
    Soldier,
)
from game.table.lengths import within
from game.table.moves import Mover, why_not_stand


def faults(battle: Battle) -> Iterator[str]:
    state, field = battle.state, battle.field
    roster = [(id, id, side) for side in SEATS for id in field.rosters[side]]
    if [(id, soldier.id, soldier.side) for id, soldier in state.soldiers.items()] != roster:
        yield "The models are not those of the warbands."
        return
    if not {state.side, state.initiative} <= set(SEATS):
        yield "It names a side that does not exist."
    if not 0 <= state.turn <= field.numbers.turns or (
        state.phase != "over" and (state.turn == 0) != (state.phase == "setup")
    ):
        yield f"It cannot be turn {state.turn}."
    if any(kill.by not in state.soldiers for kill in state.kills):
        yield "A kill is credited to a model that does not exist."
    if len(state.kills) > sum(soldier.place == "out" for soldier in state.soldiers.values()):
        yield "There are more kills than models Out of Action."
    wiped = any(all(soldier.place == "out" for soldier in battle.roster(side)) for side in SEATS)
    if state.phase != "over" and (wiped or any(state.defeats)):
        yield "The game goes on though a side has lost."
    for soldier in state.soldiers.values():
        if fault := _soldier_fault(battle, soldier):
            yield f"{battle.name(soldier)} {fault}"
    if state.activation and not _is_possible(battle, state.activation):
        yield "The activation under way is not a possible one."


def _soldier_fault(battle: Battle, soldier: Soldier) -> str | None:
    kit, base = battle.kit(soldier), soldier.base
    if not (0 <= soldier.blood <= MOST_MARKERS and 0 <= soldier.blessing <= MOST_MARKERS):
        return f"must hold from 0 to {MOST_MARKERS} markers of each kind."
    if base.radius != kit.profile.radius:
        return "has the wrong size of base."
    if soldier.tough_spent and not kit.has("Tough"):
        return "is not Tough."
    if not soldier.on_table:
        return (
            "is hurt or blessed while off the table."
            if soldier.down or soldier.blood or soldier.blessing
            else None
        )
    others = tuple(each.base for each in battle.on_table() if each is not soldier)
    if refusal := why_not_stand(battle.field.board, Mover(base, 0, LEVELS, passable=others), base.at):
        return f"stands where no base can. {refusal}"
    return None if within(abs(base.z - battle.field.board.surface(base.at)), 0) else "is not on the surface."


def _is_possible(battle: Battle, activation: Activation) -> bool:
    state = battle.state
    soldier = state.soldiers.get(activation.model)
    if soldier is None or state.phase != "activations":
        return False
    kit, under_way = battle.kit(soldier), activation.under_way
    return (
        soldier.standing
        and soldier.activated
        and soldier.side == state.side
        and set(activation.done) <= {MOVE, DASH, CHARGE, RETREAT, SHOOT, FIGHT, BLESS}
        and under_way in ("", *activation.done)
        and (WEAPONS.get(activation.gun) in kit.guns if SHOOT in activation.done else not activation.gun)
        and (
            WEAPONS.get(activation.blade) in kit.blades if FIGHT in activation.done else not activation.blade
        )
        and set(activation.targets) <= set(state.soldiers)
    )
