"""There's a Reason They Have a Horn: fell the unicorn, and carry its Horn away."""

import math
from collections.abc import Iterable, Iterator
from typing import ClassVar

from game.engine.events import Moved
from game.engine.forecast import Note
from game.engine.orders import Order, Snap
from game.engine.picture import Marker, Rows, Score, Token
from game.engine.sides import SEATS
from game.engine.text import bold, count, side_name
from game.rules.retinue.battle import Battle
from game.rules.retinue.book import RADIUS
from game.rules.retinue.deed import Interact
from game.rules.retinue.ground import ENGAGEMENT, SCRAMBLING
from game.rules.retinue.scenarios.horn import unicorn
from game.rules.retinue.state import Fighter, Haul, State, Verdict
from game.table.course import course_of
from game.table.lengths import Point, around
from game.table.moves import Mover, why_not_stand
from game.table.snapping import spot_at

LAST_ROUND = 6
PRIZE = Haul(crowns=30, relics=2)
_TURNS = 720
"""The spots round a fallen base that are tried for the Horn."""


class HornState(State, kw_only=True):
    horn: Point | None = None
    """Where it lies, if it does."""
    carrier: str = ""
    credit: int | None = None
    """The retinue that felled the unicorn; until then, the last to damage it."""


class TakeHorn(Interact):
    summary = 'Picks up the Horn from within 1".'

    def marker(self, battle: Battle, fighter: Fighter) -> Marker | None:
        return next(battle.markers(), None)

    def notes(self, battle: Battle, fighter: Fighter) -> Iterable[Note]:
        return (Note("It takes the Horn. Escaping with it wins at once.", "good"),)

    def do(self, battle: Battle, fighter: Fighter, order: Order) -> None:
        assert isinstance(battle, HornBattle)
        battle.state.horn, battle.state.carrier = None, fighter.id
        battle.say(f"{battle.who(fighter)} picks up the {bold('Horn')}.")


class HornBattle(Battle):
    state: HornState
    location, last_round, deeds = "Hidden Grove", LAST_ROUND, (TakeHorn(),)
    endings: ClassVar = {
        "horn carried off": "{winner} Escaped with the Horn.",
        "horn held": "{winner} holds the Horn at the end.",
        "unicorn felled": "The Horn lies unclaimed, and {winner} felled the unicorn.",
        "horn unclaimed": "The Horn lies unclaimed, and neither retinue felled the unicorn.",
        "unicorn got away": "The unicorn got away.",
    }

    @property
    def unicorn(self) -> Fighter:
        return self.state.fighters[unicorn.ID]

    @property
    def carrier(self) -> Fighter | None:
        return self.state.fighters.get(self.state.carrier)

    @property
    def centre(self) -> Point:
        return self.table.width / 2, self.table.height / 2

    def beast_mover(self, beast: Fighter) -> Mover:
        return unicorn.mover(self, beast)

    def on_deployed(self) -> None:
        # A player's own map may have something in the middle of its clearing.
        at = spot_at(course_of(self.board, self.beast_mover(self.unicorn)).ends, self.centre) or self.centre
        self.state.change(unicorn.ID, at=at, z=self.ground.base_at(at).z)
        self.referee.tell(Moved(f"The {self.who(self.unicorn)} steps into the clearing.", unicorn.ID, (at,)))

    def why_not_escape(self, fighter: Fighter) -> str | None:
        return None if fighter.id == self.state.carrier else "Only the Horn's carrier may Escape."

    def hazard(self) -> bool:
        return self.unicorn.at is not None and unicorn.take_a_step(self)

    def on_damage(self, victim: Fighter, by: Fighter) -> None:
        if victim.id == unicorn.ID:
            self.state.credit = by.side

    def on_felled(self, victim: Fighter, by: Fighter | None, in_melee: bool) -> None:
        if victim.id == unicorn.ID and by:
            self.state.credit = by.side
        if victim.id in (unicorn.ID, self.state.carrier):
            self.state.horn, self.state.carrier = self._beside(victim), ""
            self.say(f"The {bold('Horn')} falls to the ground.")

    def _beside(self, fallen: Fighter) -> Point:
        """The standable spot touching a base that is nearest the centre; of equals, the most eastern."""
        at, (x, y), marker = fallen.base.at, self.centre, Mover(fallen.base, 0, SCRAMBLING)
        inward = math.atan2(y - at[1], x - at[0]) if math.dist(at, (x, y)) > 1e-6 else 0.0
        for turn in range(_TURNS // 2 + 1):
            pair = (around(at, 2 * RADIUS, inward + way * math.tau * turn / _TURNS) for way in (1, -1))
            for spot in sorted(pair, reverse=True):
                if self.ground.base_at(spot).z == fallen.z and not why_not_stand(self.board, marker, spot):
                    return spot
        return at

    def verdict(self) -> Verdict:
        if carrier := self.carrier:
            return Verdict(carrier.side, "horn held" if carrier.at else "horn carried off")
        if self.state.horn is None:
            return Verdict(None, "unicorn got away")
        return Verdict(self.state.credit, "horn unclaimed" if self.state.credit is None else "unicorn felled")

    def ends_at_once(self) -> Verdict | None:
        carried_off = self.carrier is not None and self.carrier.at is None
        return self.verdict() if carried_off or not any(map(self.state.on_table, SEATS)) else None

    def ends_with_round(self) -> Verdict | None:
        return self.verdict() if self.state.round == LAST_ROUND else None

    def rewards(self, side: int) -> Iterator[tuple[str, Haul]]:
        yield "For winning", PRIZE if self.has_won(side) else Haul()

    def experience(self, fighter: Fighter) -> int:
        return int(fighter.id == self.state.carrier and fighter.status == "Escaped")

    def faults(self) -> Iterator[str]:
        state, carrier, felled = self.state, self.carrier, self.unicorn.status == "Out of Action"
        if (state.horn is not None) + bool(state.carrier) != felled or not (felled or self.unicorn.active):
            yield "There is one Horn once the unicorn has fallen, and none before."
        if state.carrier and (carrier is None or carrier.status == "Out of Action"):
            yield "The Horn's carrier is not in the battle."
        if state.credit not in (None, *SEATS):
            yield "It names a side that does not exist."
        if state.horn and not (
            0 <= state.horn[0] <= self.table.width and 0 <= state.horn[1] <= self.table.height
        ):
            yield "The Horn is off the table."

    def score(self, side: int) -> Score:
        if self.carrier and self.carrier.side == side:
            return Score("Horn", f"carried by {self.who(self.carrier)}")
        felled = self.unicorn.status == "Out of Action" and self.state.credit == side
        return Score("–", "felled the unicorn" if felled else "")

    def standing(self) -> str:
        verdict = self.verdict()
        if verdict.winner is None:
            why = "nobody felled the unicorn" if self.state.horn else "the unicorn would get away"
            return f"If it ended now, it would be a draw: {why}."
        why = "it has the Horn" if self.carrier else "it felled the unicorn"
        return f"If it ended now, {side_name(verdict.winner)} would win: {why}."

    def facts(self) -> Rows:
        if self.unicorn.active:
            return (("Unicorn", count(self.unicorn.wounds, "Wound")),)
        return (("Horn", f"carried by {self.who(self.carrier)}" if self.carrier else "on the ground"),)

    def markers(self) -> Iterator[Marker]:
        if self.state.horn:
            yield Marker("horn", "horn", self.ground.base_at(self.state.horn), "The Horn")

    def tokens(self, fighter: Fighter) -> Iterator[Token]:
        if fighter.id == self.state.carrier:
            yield Token("horn", "Carries the Horn")

    def snaps(self, fighter: Fighter) -> Iterator[Snap]:
        return (Snap(marker.base, ENGAGEMENT, "in reach of the Horn") for marker in self.markers())

    def notes_at(self, fighter: Fighter, last: bool) -> Iterator[Note]:
        if plan := self.unicorn.at and unicorn.intent(self):
            deed = {"melee": "attack", "charge": "charge", "move": "make for"}[plan.verb]
            prey = " or ".join(map(self.who, plan.targets))
            yield Note(
                f"As things stand, the unicorn would {deed} {prey}.",
                "bad" if fighter in plan.targets else "plain",
            )
        if any(self.ground.near(fighter.base, marker.base) for marker in self.markers()):
            yield Note("In reach of the Horn.", "good")

    def notes_on_attack(self, target: Fighter, in_melee: bool) -> Iterator[Note]:
        if target.id == self.state.carrier:
            yield Note("It only drops the Horn when it is Out of Action.")

    def notes_on_escape(self, fighter: Fighter) -> Iterator[Note]:
        yield Note("It carries the Horn off: you win.", "good")
