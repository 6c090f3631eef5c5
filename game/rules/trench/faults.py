"""What no battle can come to, for checking a state that was read from a file."""

from collections.abc import Iterator

from game.engine.sides import NEUTRAL, SEATS
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.state import (
    FIGHT,
    MOST_MARKERS,
    SHOOT,
    Activation,
    Soldier,
)
from game.rules.trench.warband.armoury import WEAPONS


def faults(battle: TrenchBattle) -> Iterator[str]:
    state = battle.state
    if state.initiative not in SEATS:
        yield "It names a side that does not exist."
    if state.phase != "over" and (state.round == 0) != (state.phase == "setup"):
        yield f"It cannot be turn {state.round}."
    if any(kill.by not in state.models for kill in state.kills):
        yield "A kill is credited to a model that does not exist."
    if len(state.kills) > sum(soldier.place == "out" for soldier in state.models.values()):
        yield "There are more kills than models Out of Action."
    if state.phase != "over" and any(state.defeats):
        yield "The game goes on though a side has lost."
    for soldier in state.models.values():
        if fault := _soldier_fault(battle, soldier):
            yield f"{battle.name(soldier)} {fault}"
    if state.activation and not _is_possible(battle, state.activation):
        yield "The activation under way is not a possible one."


def _soldier_fault(battle: TrenchBattle, soldier: Soldier) -> str | None:
    kit, base = battle.kit(soldier), soldier.base
    if not (0 <= soldier.blood <= MOST_MARKERS and 0 <= soldier.blessing <= MOST_MARKERS):
        return f"must hold from 0 to {MOST_MARKERS} markers of each kind."
    if base.radius != kit.profile.radius:
        return "has the wrong size of base."
    if soldier.tough_spent and not kit.has("Tough"):
        return "is not Tough."
    hurt = soldier.down or soldier.blood or soldier.blessing
    return "is hurt or blessed while off the table." if hurt and not soldier.on_table else None


def _is_possible(battle: TrenchBattle, activation: Activation) -> bool:
    state = battle.state
    soldier = state.models.get(activation.model)
    if soldier is None or state.phase != ("scoring" if soldier.side == NEUTRAL else "activations"):
        return False
    kit, under_way = battle.kit(soldier), activation.under_way
    return (
        soldier.standing
        and soldier.activated
        and soldier.side in (state.side, NEUTRAL)
        and set(activation.done)
        <= {verb for verb, rule in battle.fixtures.actions.items() if not rule.is_free}
        and under_way in ("", *activation.done)
        and (WEAPONS.get(activation.gun) in kit.guns if SHOOT in activation.done else not activation.gun)
        and (
            WEAPONS.get(activation.blade) in kit.blades if FIGHT in activation.done else not activation.blade
        )
        and set(activation.targets) <= set(state.models)
    )
