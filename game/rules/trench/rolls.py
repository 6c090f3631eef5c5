"""A model's Success roll, with all that bears on it."""

from typing import Any

from msgspec.structs import replace

from game.engine.dice import Faces
from game.engine.events import Rolled, Throw
from game.engine.sides import NEUTRAL
from game.engine.text import bold
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import DOWN_ON, OUT_ON, PASS_ON, KeptDice, Success, SuccessRoll, success_dice
from game.rules.trench.markers import spend_on_success
from game.rules.trench.state import Soldier
from game.rules.trench.warband.armoury import signed

Modifiers = tuple[tuple[str, int], ...]

_HITS = ("Miss.", "Hit.", "Critical hit!")
_TESTS = ("Failed.", "Passed.")


def net_of(modifiers: Modifiers) -> int:
    return sum(dice for _, dice in modifiers)


def is_risky(battle: TrenchBattle, soldier: Soldier, risky: bool) -> bool:
    return risky or (soldier.side != NEUTRAL and battle.state.shaken[soldier.side])


def success_roll(
    battle: TrenchBattle,
    soldier: Soldier,
    what: str,
    *,
    net: int = 0,
    risky: bool = True,
    attack: str = "",
) -> Success:
    """`what` follows "rolls", as in "to Dash"; `attack` is an attack's log heading. Down is −1 DICE."""
    net = spend_on_success(battle, soldier, net - soldier.down, what, attack=bool(attack))
    dice = success_dice(net, attack=bool(attack))
    result, faces = battle.referee.roll(dice)
    verdict = bold((_HITS if attack else _TESTS)[result])
    if not result and is_risky(battle, soldier, risky) and battle.is_active(soldier):
        battle.state.activation = None
        verdict += " The roll was Risky: the activation ends."
    throw = shown(soldier.side, dice, faces, f"{signed(net)} DICE" if net else "")
    battle.referee.tell(Rolled(attack or f"{battle.name(soldier)} rolls {what}", (throw,), verdict))
    return result


def shown(side: int, dice: KeptDice[Any], faces: Faces, label: str = "", modifier: int = 0) -> Throw:
    added = f"{'+' if modifier > 0 else '−'} {abs(modifier)} " if modifier else ""
    throw = Throw(side, faces, f"{added}= {dice.total(faces) + modifier}", label, dice.dropped(faces))
    if isinstance(dice, SuccessRoll):
        return replace(throw, need=f"{PASS_ON}+", passed=dice.read(faces) != Success.FAIL)
    return replace(throw, need=f"{DOWN_ON}+ Down, {OUT_ON}+ Out")
