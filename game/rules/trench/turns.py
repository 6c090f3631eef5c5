"""The Initiative and morale."""

from game.engine.events import Hurt, Rolled
from game.engine.sides import BLUE, NEUTRAL, ORANGE, SEATS, other
from game.engine.text import bold, side_name
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import Success, success_dice
from game.rules.trench.rolls import shown
from game.rules.trench.state import Soldier
from game.skirmish.alternation import hand_over, has_ready
from game.skirmish.deployment import ChooseFirst


def half_of(number: int) -> int:
    return (number + 1) // 2


def settle_initiative(battle: TrenchBattle) -> None:
    """It goes to the side with fewer. A tied roll-off leaves the phase, and so is rolled again."""
    state, first = battle.state, battle.state.round == 1
    blue, orange = counts = [sum(first or each.standing for each in state.roster(side)) for side in SEATS]
    holder = battle.roll_off("Roll-off for the Initiative") if blue == orange else int(orange < blue)
    if holder is None:
        return
    state.initiative = state.side = holder
    state.phase = "start"
    reason = f", with fewer models{'' if first else ' standing'}: {min(counts)} against {max(counts)}"
    battle.say(f"{side_name(holder)} holds the Initiative{'' if blue == orange else reason}.")


def start_turn(battle: TrenchBattle) -> None:
    battle.on_round_start()
    if all(has_ready(battle, side) for side in SEATS):
        battle.state.phase = "first"
    else:
        hand_over(battle, battle.state.initiative)


class FirstThisTurn(ChooseFirst[TrenchBattle]):
    span, aside = "this turn", "You hold the Initiative"
    hints = ("You strike first", "You see their move, and answer it")

    def chosen(self, battle: TrenchBattle, first: int) -> None:
        hand_over(battle, first)


def losses(battle: TrenchBattle, side: int) -> int:
    return sum(soldier.place == "out" or soldier.down for soldier in battle.state.roster(side))


def breaking_point(battle: TrenchBattle, side: int) -> int:
    return half_of(len(battle.state.roster(side)))


def must_check_morale(battle: TrenchBattle, side: int) -> bool:
    state = battle.state
    remains = bool(state.on_table(side) or state.waiting(side))
    return remains and (state.shaken[side] or losses(battle, side) >= breaking_point(battle, side))


def morale_dice(battle: TrenchBattle, side: int) -> int:
    return int(battle.leader(side).standing)


def leave(battle: TrenchBattle, soldier: Soldier, verb: str) -> None:
    if soldier.on_table:
        battle.referee.tell(Hurt(f"{battle.name(soldier)} {verb}.", soldier.id, "Escaped", removed=True))
        battle.on_escaped(soldier)
    soldier.place, soldier.down, soldier.blood, soldier.blessing = "escaped", False, 0, 0


def check_morale(battle: TrenchBattle) -> None:
    state = battle.state
    shaken, defeats = list(state.shaken), list(state.defeats)
    for side in (state.initiative, other(state.initiative)):
        if not must_check_morale(battle, side):
            continue
        led = morale_dice(battle, side)
        dice = success_dice(led)
        result, faces = battle.referee.roll(dice)
        if result != Success.FAIL:
            verdict = "It rallies, and is no longer Shaken." if shaken[side] else "It holds."
        elif shaken[side]:
            defeats[side], verdict = "fled", "It flees!"
        else:
            verdict = "It is Shaken: all its rolls are Risky, and another failure makes it flee."
        shaken[side] = result == Success.FAIL
        throw = shown(side, dice, faces, "Leader" if led else "")
        battle.referee.tell(
            Rolled(f"The {side_name(side)} warband checks its morale", (throw,), bold(verdict))
        )
    if not battle.fixtures.victory.flight_loses:
        for soldier in state.models.values():
            if soldier.side != NEUTRAL and defeats[soldier.side] and (soldier.on_table or soldier.waiting):
                leave(battle, soldier, "flees")
        defeats = ["", ""]
    state.shaken, state.defeats = (shaken[BLUE], shaken[ORANGE]), (defeats[BLUE], defeats[ORANGE])
    state.phase = "over" if any(defeats) else "scoring"
