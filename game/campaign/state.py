"""A campaign as plain data: all that its file holds."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from game.engine.dice import Faces
from game.engine.mission import Mission
from game.engine.warband import Entries, Number

BATTLE = "Battle"
"""The title of the line that tells how a battle went for a fighter."""

Seat = Annotated[int, Meta(ge=0, le=1)]
Face = Annotated[int, Meta(ge=1, le=6)]
Ending = Literal["", "Active", "Downed", "Stunned", "Out of Action", "Escaped"]
Kind = Literal[
    "weapon",
    "casualty",
    "injury",
    "doom",
    "doom injury",
    "survival",
    "survivor",
    "heir",
    "sale",
    "market",
    "advances",
    "toll",
]


class Veteran(Struct, omit_defaults=True):
    id: int
    """From 1, in the order of joining, across both retinues."""
    entry: Entries
    """As in a warband file, with a veteran's `changes`, `learned`, `fear` and `leads`."""
    experience: int = 0
    """Banked: earned and not yet spent."""
    injuries: tuple[str, ...] = ()
    """The attributes that Doom has lowered, which the Barber Surgeon can cure."""
    slain: bool = False
    resting: bool = False
    """It misses the next battle."""
    shaken: bool = False
    """It has −1 Sa in the next battle."""
    ended: Ending = ""
    """How it ended the last battle, if it was there."""
    scavenging: bool = False
    treated: bool = False
    """It has been to the Barber Surgeon since the last battle."""
    dismissed: bool = False

    @property
    def gone(self) -> bool:
        return self.slain or self.dismissed

    @property
    def name(self) -> str:
        return str(self.entry["name"])

    @property
    def unscathed(self) -> bool:
        return self.ended in ("Active", "Escaped")


class Retinue(Struct, omit_defaults=True):
    name: str
    player: str
    traits: Entries
    fighters: list[Veteran]
    """The Slain and the dismissed stay, for their stories."""
    colour: str = ""
    crowns: int = 0
    relics: Annotated[int, Meta(le=1000)] = 0
    spares: tuple[str, ...] = ()
    """Gear that nobody carries."""

    @property
    def roster(self) -> list[Veteran]:
        return [fighter for fighter in self.fighters if not fighter.gone]

    def fighter(self, id: int) -> Veteran:
        return next(fighter for fighter in self.fighters if fighter.id == id)


class ChronicleLine(Struct, frozen=True, omit_defaults=True):
    """A line of the chronicle, which is also the ledger: no Crown, Relic or Experience moves without one."""

    battle: int
    """The battle that it followed, from 1. Before the first, 0."""
    side: Seat
    title: str
    text: str
    fighter: int = 0
    dice: Annotated[tuple[Face, ...], Meta(max_length=30)] = ()
    crowns: int = 0
    relics: int = 0
    experience: int = 0

    @property
    def spare_dice(self) -> list[int]:
        """The places of those that did not count: of a retinue's own roll, all but the best two."""
        return [] if self.fighter else sorted(range(len(self.dice)), key=self.dice.__getitem__)[:-2]


class Task(Struct, frozen=True, omit_defaults=True):
    """Something that is still to be rolled or decided before the next battle."""

    kind: Kind
    side: Seat
    fighter: int = 0
    attributes: tuple[str, ...] = ()
    """Those of which one must drop."""
    roll: int = 0
    """The Survival total that a survivor is wanted for."""


class Fixture(Struct, frozen=True, omit_defaults=True):
    """The next battle, once its scenario is settled."""

    scenario: str
    map: str
    seed: int
    """Of its dice. A game with other dice is not this battle."""
    roll: int | None
    """The die that chose the scenario, unless the players did."""
    mission: Mission | None = None


class Fought(Struct, frozen=True, omit_defaults=True):
    scenario: str
    location: str
    winner: Seat | None
    mission: str = ""
    """Its name, if it was one."""


class Campaign(Struct):
    name: str
    length: int
    rulings: dict[str, Number]
    seed: int
    rolls: Annotated[int, Meta(ge=0)]
    retinues: tuple[Retinue, Retinue]
    battles: list[Fought]
    """Those whose rewards have been paid."""
    tasks: list[Task]
    fixture: Fixture | None
    chronicle: list[ChronicleLine]

    def copy(self) -> "Campaign":
        return msgspec.json.decode(msgspec.json.encode(self), type=Campaign)

    def write(
        self,
        side: int,
        title: str,
        text: str,
        fighter: Veteran | None = None,
        *,
        dice: Faces = (),
        crowns: int = 0,
        relics: int = 0,
        experience: int = 0,
    ) -> None:
        """Adds a line to the chronicle, and pays or charges what it says."""
        self.retinues[side].crowns += crowns
        self.retinues[side].relics += relics
        if fighter:
            fighter.experience += experience
        id = fighter.id if fighter else 0
        self.chronicle.append(
            ChronicleLine(len(self.battles), side, title, text, id, dice, crowns, relics, experience)
        )

    def story(self, fighter: Veteran) -> list[ChronicleLine]:
        return [line for line in self.chronicle if line.fighter == fighter.id]

    def earned(self, fighter: Veteran) -> int:
        """All the Experience that it has ever had."""
        return sum(max(0, line.experience) for line in self.story(fighter))

    def enlist(self, side: int, entry: Entries) -> Veteran:
        fighter = Veteran(1 + sum(len(retinue.fighters) for retinue in self.retinues), dict(entry))
        self.retinues[side].fighters.append(fighter)
        return fighter
