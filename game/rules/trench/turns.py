"""The Initiative and morale."""

from game.engine.events import Rolled, RoundBegan, Said
from game.engine.procedures import roll_off
from game.engine.referee import Referee
from game.engine.sides import BLUE, ORANGE, SEATS, other
from game.engine.text import bold, side_name
from game.rules.trench.battle import Battle
from game.rules.trench.dice import Success, success_dice
from game.rules.trench.rolls import shown
from game.rules.trench.state import Defeat, State


def half_of(number: int) -> int:
    return (number + 1) // 2


def begin_turn(state: State, referee: Referee) -> None:
    state.turn += 1
    state.phase = "initiative"
    for soldier in state.soldiers.values():
        soldier.activated = False
    referee.tell(RoundBegan(f"Turn {state.turn}", state.turn))


def settle_initiative(state: State, counts: tuple[int, int], why: str, referee: Referee) -> None:
    """It goes to the side with the lower count. A tied roll-off leaves the phase, and so is rolled again."""
    blue, orange = counts
    holder = roll_off(referee, "Roll-off for the Initiative") if blue == orange else int(orange < blue)
    if holder is None:
        return
    state.initiative = state.side = holder
    state.phase = "start"
    reason = "" if blue == orange else f", with {why}: {min(counts)} against {max(counts)}"
    referee.tell(Said(f"{side_name(holder)} holds the Initiative{reason}."))


def standing_counts(battle: Battle) -> tuple[int, int]:
    blue, orange = (sum(soldier.standing for soldier in battle.roster(side)) for side in SEATS)
    return blue, orange


def losses(battle: Battle, side: int) -> int:
    return sum(soldier.place == "out" or soldier.down for soldier in battle.roster(side))


def breaking_point(battle: Battle, side: int) -> int:
    return half_of(len(battle.roster(side)))


def must_check_morale(battle: Battle, side: int) -> bool:
    return battle.state.shaken[side] or losses(battle, side) >= breaking_point(battle, side)


def morale_dice(battle: Battle, side: int) -> int:
    return int(battle.leader(side).standing)


def check_morale(battle: Battle, referee: Referee) -> None:
    state = battle.state
    shaken, defeats = list(state.shaken), list(state.defeats)
    for side in (state.initiative, other(state.initiative)):
        if not must_check_morale(battle, side):
            continue
        led = morale_dice(battle, side)
        dice = success_dice(led)
        result, faces = referee.roll(dice)
        if result != Success.FAIL:
            verdict = "It rallies, and is no longer Shaken." if shaken[side] else "It holds."
        elif shaken[side]:
            defeats[side], verdict = "fled", "It flees!"
        else:
            verdict = "It is Shaken: all its rolls are Risky, and another failure loses the game."
        shaken[side] = result == Success.FAIL
        throw = shown(side, dice, faces, "Leader" if led else "")
        referee.tell(Rolled(f"The {side_name(side)} warband checks its morale", (throw,), bold(verdict)))
    state.shaken, state.defeats = (shaken[BLUE], shaken[ORANGE]), (defeats[BLUE], defeats[ORANGE])
    state.phase = "over" if any(defeats) else "scoring"


def defeat(state: State, side: int, how: Defeat) -> None:
    state.defeats = (state.defeats[BLUE], how) if side == ORANGE else (how, state.defeats[ORANGE])
    state.phase, state.activation = "over", None
