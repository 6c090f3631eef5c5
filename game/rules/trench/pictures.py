"""The models and the terrain, as the screen shows and explains them."""

from collections.abc import Iterator

from game.engine.picture import Clock, Model, Token
from game.engine.text import count
from game.rules.trench import turns
from game.rules.trench.battle import Battle
from game.rules.trench.dice import chance_to_pass, percent
from game.rules.trench.field import FALL
from game.rules.trench.state import Soldier
from game.table.lengths import within
from game.table.terrain import LOW, Kind, Piece


def model(battle: Battle, soldier: Soldier, tray: str, ready: bool) -> Model:
    """`tray` is where it waits while it is in Reserves."""
    waiting = soldier.place == "reserves"
    return Model(
        soldier.id,
        soldier.side,
        battle.kit(soldier).card,
        soldier.base if soldier.on_table else None,
        tray if waiting else _status(battle, soldier),
        ready=ready,
        active=battle.is_active(soldier),
        pose="down" if soldier.down else "standing",
        tokens=tuple(_tokens(soldier)),
        tray=tray if waiting else "",
    )


def _status(battle: Battle, soldier: Soldier) -> str:
    if soldier.place == "out":
        return "Out of Action"
    turn = "Activating" if battle.is_active(soldier) else "Activated" if soldier.activated else "Ready"
    return ", ".join([turn, *["Down"] * soldier.down, *["engaged"] * bool(battle.engaged_with(soldier))])


def _tokens(soldier: Soldier) -> Iterator[Token]:
    if soldier.blood:
        yield Token("blood", count(soldier.blood, "Blood marker"), str(soldier.blood))
    if soldier.blessing:
        yield Token("blessing", count(soldier.blessing, "Blessing marker"), str(soldier.blessing))
    if soldier.tough_spent and soldier.on_table:
        yield Token("broken", "Tough is used up")


def clock(battle: Battle, track: tuple[str, ...]) -> Clock:
    turn = battle.state.turn
    return Clock(f"Turn {turn}" if turn else "Set-up", turn, track)


def morale(battle: Battle, side: int) -> str:
    if not turns.must_check_morale(battle, side):
        return f"{turns.losses(battle, side)} lost, checks at {turns.breaking_point(battle, side)}"
    fails = percent(1 - chance_to_pass(turns.morale_dice(battle, side)))
    return f"Shaken, {fails} to flee" if battle.state.shaken[side] else f"{fails} to be Shaken"


def describe(piece: Piece) -> str:
    cover = "A model touching it has cover when it is partly hidden by it."
    low = within(piece.height, LOW)
    match piece.kind:
        case Kind.WALL | Kind.COVER:
            return f"{'Crossed free' if low else 'Climbed with a Risky roll'}; no move ends on it. {cover}"
        case Kind.PLATFORM if low:
            return "A step: walk on and off it freely."
        case Kind.PLATFORM:
            high = " Shots from the top get +1 DICE; a drop from it is a fall." * within(FALL, piece.height)
            return f"A floor: take a ladder, or climb with a Risky roll.{high}"
        case Kind.TRENCH:
            sides = "climbed or jumped" if within(FALL, piece.height) else "crossed free"
            return f"Its sides are {sides}. A model in it has cover when they partly hide it."
    return {
        Kind.DIFFICULT: "Difficult: moving through it costs double.",
        Kind.DANGEROUS: "Dangerous: a Risky roll to enter or activate in it. Failure is an Injury roll.",
        Kind.IMPASSABLE: "No base can enter. It blocks sight up to its height.",
        Kind.BUILDING: "Only its walls count; an open ruin has none.",
        Kind.DOOR: "A way through the wall.",
        Kind.LADDER: "Joins two levels with no roll, and costs their difference in height.",
    }[piece.kind]
