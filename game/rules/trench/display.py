"""The models and the terrain, as the screen shows and explains them."""

from collections.abc import Iterator
from typing import Any

from msgspec.structs import replace

from game.engine.forecast import Forecast, Note
from game.engine.orders import Order
from game.engine.picture import NOT_YET_HERE, Model, Rows, Token
from game.engine.sides import NEUTRAL, SIDE_NAMES
from game.engine.text import count, percent
from game.rules.trench import turns
from game.rules.trench.battle import TrenchBattle
from game.rules.trench.dice import chance_to_pass
from game.rules.trench.fixtures import FALL, SIGHTING
from game.rules.trench.state import Soldier
from game.skirmish.action import ActionRule
from game.skirmish.combat import Display
from game.table.lengths import within
from game.table.terrain import LOW, Kind, Piece


class TrenchDisplay(Display[TrenchBattle, Soldier]):
    sighting, felled, high_ground = SIGHTING, "Down or worse", FALL
    fallen_word = "Down"

    def morale(self, battle: TrenchBattle, side: int) -> str:
        if not turns.must_check_morale(battle, side):
            return f"{turns.losses(battle, side)} lost, checks at {turns.breaking_point(battle, side)}"
        fails = percent(1 - chance_to_pass(turns.morale_dice(battle, side)))
        return f"Shaken, {fails} to flee" if battle.state.shaken[side] else f"{fails} to be Shaken"

    def model(self, battle: TrenchBattle, soldier: Soldier) -> Model:
        arriving = soldier.waiting and soldier.side != NEUTRAL
        return Model(
            soldier.id,
            soldier.side,
            battle.fixtures.cards[soldier.id],
            soldier.base if soldier.on_table else None,
            NOT_YET_HERE if soldier.waiting and not arriving else _status(battle, soldier),
            ready=(soldier.on_table or arriving) and (not soldier.activated or battle.is_active(soldier)),
            pose="down" if soldier.down else "standing",
            tray="Reserves" if arriving else "",
        )

    def tokens(self, battle: TrenchBattle, soldier: Soldier) -> Iterator[Token]:
        if soldier.blood:
            yield Token("blood", count(soldier.blood, "Blood marker"), str(soldier.blood))
        if soldier.blessing:
            yield Token("blessing", count(soldier.blessing, "Blessing marker"), str(soldier.blessing))
        if soldier.tough_spent and soldier.on_table:
            yield Token("broken", "Tough is used up")

    def facts(self, battle: TrenchBattle) -> Rows:
        state = battle.state
        known = state.round and state.phase != "initiative"
        return (("Initiative", SIDE_NAMES[state.initiative]),) if known else ()

    def notes_at(self, battle: TrenchBattle, soldier: Soldier, last: bool) -> Iterator[Note]:
        fixtures, base = battle.fixtures, soldier.base
        if shelters := fixtures.shelters(base):
            yield Note(f"Cover wherever the {shelters[0].label} is in the way.", "good")
        if fixtures.in_danger(base.at):
            yield Note("Dangerous terrain: a Risky roll whenever it activates here.", "bad")
        if fixtures.ledge_by(base):
            yield Note("By a ledge: going Down here may mean a fall.", "bad")

    def forecast(
        self, battle: TrenchBattle, soldier: Soldier, rule: ActionRule[Any, Any], order: Order, legal: bool
    ) -> Forecast:
        told = rule.forecast(battle, soldier, order, legal)
        if not legal or soldier.waiting or battle.is_active(soldier):
            return told
        opening = [Note("It stands up first, and moves at half pace.")] * soldier.down
        if battle.fixtures.in_danger(soldier.base.at):
            opening.append(Note("It starts in Dangerous terrain: a Risky roll comes first.", "bad"))
        return replace(told, notes=(*opening, *told.notes))

    def describe(self, piece: Piece) -> str:
        cover = "A model touching it has cover when it is partly hidden by it."
        low = within(piece.height, LOW)
        match piece.kind:
            case Kind.WALL | Kind.COVER:
                return (
                    f"{'Crossed free' if low else 'Climbed with a Risky roll'}; no move ends on it. {cover}"
                )
            case Kind.PLATFORM if low:
                return "A step: walk on and off it freely."
            case Kind.PLATFORM:
                high = " Shots from the top get +1 DICE; a drop from it is a fall." * within(
                    FALL, piece.height
                )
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


def _status(battle: TrenchBattle, soldier: Soldier) -> str:
    if not soldier.on_table:
        return "Out of Action" if soldier.out else soldier.place.title()
    if soldier.down:
        return "Down"
    turn = "Activating" if battle.is_active(soldier) else "Activated" if soldier.activated else "Ready"
    return f"{turn}, engaged" if battle.engaged_with(soldier) else turn
