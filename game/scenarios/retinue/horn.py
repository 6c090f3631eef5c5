"""There's a Reason They Have a Horn: fell the unicorn, and carry its Horn away."""

import math
from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from game.engine.events import Activated, Attacked, Moved
from game.engine.forecast import Note
from game.engine.orders import Order
from game.engine.picture import Rows, Score
from game.engine.scenario import Info
from game.engine.sides import NEUTRAL, SEATS, model_id
from game.engine.text import count
from game.parts.carrying import Carrying, PickUp
from game.parts.endings import last_round, table_empty
from game.parts.exits import Exit
from game.parts.markers import Markers
from game.parts.neutrals import Hunters
from game.rules.retinue.battle import RetinueBattle
from game.rules.retinue.combat import RETINUE_COMBAT
from game.rules.retinue.deployment import RetinueSetUp
from game.rules.retinue.ground import SCRAMBLING
from game.rules.retinue.state import Fighter, Haul
from game.rules.retinue.tables import RADIUS
from game.rules.retinue.warband.system import RETINUE
from game.scenarios.retinue.common import (
    NORMAL_DENSITY,
    TIPS,
    RetinueVictory,
)
from game.scenarios.retinue.looting import LOOTING
from game.skirmish.definition import Definition
from game.skirmish.part import FirstTo, Neutral
from game.skirmish.stakes import Bounty, Count, Stake
from game.skirmish.state import Stored, Verdict
from game.skirmish.story import Happened, Story
from game.table.lengths import Point, around
from game.table.movement.constraints import constraints_of
from game.table.moves import Mover, why_not_stand
from game.table.snapping import spot_at

LAST_ROUND = 6
UNICORN_ID = model_id(NEUTRAL, 0)
_TURNS = 720
"""The spots round a fallen base that are tried for the Horn."""
_AT_HAND = 0.025
"""The share of a win that each fighter is worth near the unicorn, where the Horn will fall."""
_NEAR = 5.0
_FELLING = 0.06
"""What bringing it down is worth for each round after the second. Early wounds help the enemy as much."""


def centre(battle: RetinueBattle) -> Point:
    return battle.table.width / 2, battle.table.height / 2


class TakeHorn(PickUp[RetinueBattle, Fighter]):
    summary = 'Picks up the Horn from within 1".'

    def notes(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> Iterator[Note]:
        yield Note("It takes the Horn. Escaping with it wins at once.", "good")


class CarryingHorn(Carrying[RetinueBattle, Fighter]):
    def notes_on_attack(self, battle: RetinueBattle, target: Fighter, in_melee: bool) -> Iterator[Note]:
        if self.load_of(battle, target):
            yield Note("It only drops the Horn when it is Out of Action.")

    def happened(self, battle: RetinueBattle, story: Story) -> Iterator[Happened]:
        yield "horn picked up", story.ordered("interact")
        yield "horn carried off", any(self.carried_off(battle, side) for side in SEATS)

    def lands(self, battle: RetinueBattle, fallen: Fighter) -> Point:
        """The standable spot touching a base that is nearest the centre; of equals, the most eastern."""
        at, (x, y), marker = fallen.base.at, centre(battle), Mover(fallen.base, 0, SCRAMBLING)
        inward = math.atan2(y - at[1], x - at[0]) if math.dist(at, (x, y)) > 1e-6 else 0.0
        for turn in range(_TURNS // 2 + 1):
            pair = (around(at, 2 * RADIUS, inward + way * math.tau * turn / _TURNS) for way in (1, -1))
            for spot in sorted(pair, reverse=True):
                if battle.spot(spot).z == fallen.z and not why_not_stand(battle.board, marker, spot):
                    return spot
        return at


class Unicorn(Hunters[RetinueBattle, Fighter]):
    neutrals = (Neutral("Unicorn", "unicorn"),)
    CREDIT = Stored[int | None]("credit", int | None, None)
    """The retinue that felled it; until then, the last to damage it."""
    stored = (CREDIT,)

    def on_deployed(self, battle: RetinueBattle) -> None:
        unicorn = battle[UNICORN_ID]
        # A player's own map may have something in the middle of its clearing.
        free = constraints_of(battle.board, battle.combat.mover(battle, unicorn)).ends
        at = spot_at(free, centre(battle)) or centre(battle)
        battle.combat.place(battle, unicorn, at)
        battle.referee.tell(Moved(f"The {battle.name(unicorn)} steps into the clearing.", UNICORN_ID, (at,)))

    def felled(self, battle: RetinueBattle, side: int) -> bool:
        return battle[UNICORN_ID].out and self.CREDIT[battle.state] == side

    def stakes(self, battle: RetinueBattle) -> Iterator[Stake]:
        if (unicorn := battle[UNICORN_ID]).active:
            base = unicorn.base if unicorn.at else battle.spot(centre(battle), RADIUS)
            gains = (_AT_HAND,), (_AT_HAND,)
            yield Stake("the unicorn", base, gains, _NEAR, target=UNICORN_ID, for_each=True)

    def bounties(self, battle: RetinueBattle) -> Iterator[Bounty]:
        yield Bounty(UNICORN_ID, _FELLING * (battle.state.round - 2))

    def happened(self, battle: RetinueBattle, story: Story) -> Iterator[Happened]:
        yield "unicorn acted", UNICORN_ID in story.did(Activated)
        yield "unicorn attacked", UNICORN_ID in story.did(Attacked)
        yield "unicorn felled", battle[UNICORN_ID].out

    def on_harmed(self, battle: RetinueBattle, victim: Fighter, by: Fighter) -> None:
        if victim.id == UNICORN_ID:
            self.CREDIT[battle.state] = by.side

    def on_removed(self, battle: RetinueBattle, victim: Fighter, by: Fighter | None, in_melee: bool) -> None:
        if victim.id == UNICORN_ID:
            self.CREDIT[battle.state] = by.side if by else self.CREDIT[battle.state]
            CARRYING.drop(battle, HORN.key, victim)

    def facts(self, battle: RetinueBattle) -> Rows:
        if battle[UNICORN_ID].active:
            return (("Unicorn", count(battle[UNICORN_ID].wounds, "Wound")),)
        carrier = CARRYING.carriers(battle).get(HORN.key)
        return (("Horn", f"carried by {battle.name(carrier)}" if carrier else "on the ground"),)

    def faults(self, battle: RetinueBattle) -> Iterator[str]:
        unicorn = battle[UNICORN_ID]
        if bool(HORN.all(battle)) != unicorn.out or not (unicorn.out or unicorn.active):
            yield "There is one Horn once the unicorn has fallen, and none before."
        if self.CREDIT[battle.state] not in (None, *SEATS):
            yield "It names a side that does not exist."


class CarryOff(Exit[RetinueBattle, Fighter]):
    def why_not_leave(self, battle: RetinueBattle, fighter: Fighter) -> str | None:
        return None if CARRYING.load_of(battle, fighter) else "Only the Horn's carrier may Escape."

    def notes(self, battle: RetinueBattle, fighter: Fighter, order: Order) -> Iterator[Note]:
        yield Note("It carries the Horn off: you win.", "good")


HORN, UNICORN = Markers[RetinueBattle, Fighter]("horn", "Horn", "horn"), Unicorn()
CARRYING = CarryingHorn(HORN)


class HornVictory(RetinueVictory):
    endings = (FirstTo("horn carried off", CARRYING.carried_off), table_empty, last_round)
    prize = Haul(crowns=30, relics=2)
    reasons: ClassVar = {
        "horn carried off": "{winner} Escaped with the Horn.",
        "horn held": "{winner} holds the Horn at the end.",
        "unicorn felled": "The Horn lies unclaimed, and {winner} felled the unicorn.",
        "horn unclaimed": "The Horn lies unclaimed, and neither retinue felled the unicorn.",
        "unicorn got away": "The unicorn got away.",
    }

    def last_round(self, battle: RetinueBattle) -> int:
        return LAST_ROUND

    def worths(self) -> dict[Count, float]:
        return super().worths() | {CARRYING.carried: 0.15, UNICORN.felled: 0.08}

    def if_it_ended(self, battle: RetinueBattle) -> Verdict:
        if carrier := CARRYING.carriers(battle).get(HORN.key):
            return Verdict(carrier.side, "horn held")
        if not HORN.all(battle):
            return Verdict(None, "unicorn got away")
        credit = UNICORN.CREDIT[battle.state]
        return Verdict(credit, "horn unclaimed" if credit is None else "unicorn felled")

    def experience(self, battle: RetinueBattle, fighter: Fighter) -> int:
        return int(fighter.escaped and fighter is CARRYING.carriers(battle).get(HORN.key))

    def score(self, battle: RetinueBattle, side: int) -> Score:
        if (carrier := CARRYING.carriers(battle).get(HORN.key)) and carrier.side == side:
            return Score("", f"carried by {battle.name(carrier)}", "has the Horn")
        return Score("", "felled the unicorn" if UNICORN.felled(battle, side) else "", "no Horn")

    def standing(self, battle: RetinueBattle) -> str:
        why = {
            "horn held": "it has the Horn",
            "unicorn felled": "it felled the unicorn",
            "horn unclaimed": "nobody felled the unicorn",
            "unicorn got away": "the unicorn would get away",
        }[self.if_it_ended(battle).ending]
        return f"If it ended now, {self.would_win(battle)}: {why}."


THE_HORN = Definition(
    Info(
        "horn",
        "There's a Reason They Have a Horn",
        RETINUE,
        "Bring down the unicorn, then get its Horn past your rivals.",
        (("Table", '36" × 36"'), ("Length", "6 rounds"), ("To win", "Take the Horn")),
        (
            "Fell the unicorn, pick up its Horn and Escape by any edge to win at once.",
            "Take turns: one fighter takes two actions, such as Move, Charge, Melee or Shoot.",
            "As each round ends the unicorn takes two actions against whoever is nearest.",
            "After round 6 the Horn's carrier wins; with no carrier, whoever felled the unicorn.",
        ),
        replace(NORMAL_DENSITY, clearing=5, buildings=(4, 5)),
        ("moonlit-grove", "standing-stones"),
        (*TIPS, ("interact", "The Horn cannot be passed on. Its carrier drops it only when Out of Action.")),
    ),
    RETINUE_COMBAT,
    (HORN, TakeHorn(CARRYING), CARRYING, UNICORN, RetinueSetUp("Hidden Grove"), LOOTING, CarryOff()),
    HornVictory(),
)
