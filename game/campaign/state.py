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
Side = Annotated[int, Meta(ge=0, le=3)]
"""A retinue's place in the campaign's list. The first is always Blue, and any other plays as Orange."""
Amount = Annotated[int, Meta(ge=0, le=1000)]
Pace = Literal["saga", "classic"]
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
    "rites",
    "event",
]


def seat_of(side: int) -> int:
    return min(side, 1)


class Veteran(Struct, omit_defaults=True):
    id: int
    """From 1, in the order of joining, across all retinues."""
    entry: Entries
    """As in a warband file, with a veteran's `changes`, `learned`, `fear` and `leads`."""
    experience: int = 0
    """Banked: earned and not yet spent."""
    injuries: tuple[str, ...] = ()
    """The lowered attributes that the Barber Surgeon can cure: Doom's, and in a saga every wound."""
    tolls: tuple[str, ...] = ()
    """The attributes that it gave up for an advance. Any other that is lowered is a wound."""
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
    style: str = ""
    """A generated rival's way of fighting."""

    @property
    def roster(self) -> list[Veteran]:
        return [fighter for fighter in self.fighters if not fighter.gone]

    def fighter(self, id: int) -> Veteran:
        return next(fighter for fighter in self.fighters if fighter.id == id)


class ChronicleLine(Struct, frozen=True, omit_defaults=True):
    """A line of the chronicle, which is also the ledger: no Crown, Relic or Experience moves without one."""

    battle: int
    """The battle that it followed, from 1. Before the first, 0."""
    side: Side
    title: str
    text: str
    fighter: int = 0
    dice: Annotated[tuple[Face, ...], Meta(max_length=30)] = ()
    crowns: int = 0
    relics: int = 0
    experience: int = 0
    renown: int = 0
    felled: tuple[int, ...] = ()
    """The enemies that the fighter put Out of Action in a battle. 0 is one who is on no roster."""
    beasts: tuple[str, ...] = ()
    """Likewise the neutrals, by name."""
    by: int = 0
    """The enemy that put the fighter Out of Action."""
    nickname: str = ""
    """The one that the fighter earned here."""

    @property
    def spare_dice(self) -> list[int]:
        """The places of those that did not count: of a retinue's own roll, all but the best two."""
        return [] if self.fighter else sorted(range(len(self.dice)), key=self.dice.__getitem__)[:-2]


class Task(Struct, frozen=True, omit_defaults=True):
    """Something that is still to be rolled or decided before the next battle."""

    kind: Kind
    side: Side
    fighter: int = 0
    attributes: tuple[str, ...] = ()
    """Those of which one must drop."""
    roll: int = 0
    """The Survival total that a survivor is wanted for."""
    event: str = ""
    item: str = ""
    """The rare item that the event may give."""


class Reward(Struct, frozen=True, omit_defaults=True):
    """What a contract pays its winner, on top of the scenario's own rewards."""

    renown: Amount = 0
    crowns: Amount = 0
    relics: Amount = 0
    experience: Amount = 0
    """For each fighter that was fielded."""
    item: str = ""


class Fixture(Struct, frozen=True, omit_defaults=True):
    """A battle that is on offer, or settled as the next."""

    scenario: str
    map: str
    seed: int
    """Of its dice. A game with other dice is not this battle."""
    roll: int | None
    """The die that chose the scenario, unless the players did."""
    mission: Mission | None = None
    rival: Side = 1
    reward: Reward = Reward()
    role: str = ""
    """Blue's, in a mission where that must be known beforehand."""
    allies: tuple[tuple[Entries, ...], tuple[Entries, ...]] = ((), ())
    """For each seat, the hired swords who join it for this battle only."""


class Fought(Struct, frozen=True, omit_defaults=True):
    scenario: str
    location: str
    winner: Seat | None
    mission: str = ""
    """Its name, if it was one."""
    rival: Side = 1
    conceded: bool = False
    """By its loser."""
    elsewhere: tuple[Side, Side] | None = None
    """The winner and the loser of the battle that the other two rivals fought meanwhile."""

    @property
    def sides(self) -> tuple[int, int]:
        return 0, self.rival

    def won_by(self, side: int) -> bool:
        here = self.winner is not None and self.sides[self.winner] == side
        return here or (self.elsewhere is not None and self.elsewhere[0] == side)

    def lost_by(self, side: int) -> bool:
        here = self.winner is not None and self.sides[1 - self.winner] == side
        return here or (self.elsewhere is not None and self.elsewhere[1] == side)


class Campaign(Struct):
    name: str
    length: int
    """Of a season, in battles."""
    rulings: dict[str, Number]
    seed: int
    rolls: Annotated[int, Meta(ge=0)]
    retinues: Annotated[tuple[Retinue, ...], Meta(min_length=2, max_length=4)]
    battles: list[Fought]
    """Those whose rewards have been paid."""
    tasks: list[Task]
    fixture: Fixture | None
    chronicle: list[ChronicleLine]
    pace: Pace
    season: Annotated[int, Meta(ge=1)] = 1
    contracts: list[Fixture] = msgspec.field(default_factory=list)
    """In a saga, the battles on offer until one is taken."""
    first_edition: bool = False
    """It began in format 1, so it pays a retinue that concedes and has no later feats or spells."""

    @property
    def is_saga(self) -> bool:
        return self.pace == "saga"

    @property
    def earlier_battles(self) -> int:
        """Those of the seasons before this one."""
        return self.length * (self.season - 1)

    @property
    def this_season(self) -> list[Fought]:
        return self.battles[self.earlier_battles :]

    @property
    def battles_left(self) -> int:
        return self.length * self.season - len(self.battles)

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
        renown: int = 0,
    ) -> None:
        """Adds a line to the chronicle, and pays or charges what it says."""
        id = fighter.id if fighter else 0
        self.book(
            ChronicleLine(len(self.battles), side, title, text, id, dice, crowns, relics, experience, renown)
        )

    def book(self, line: ChronicleLine) -> None:
        retinue = self.retinues[line.side]
        retinue.crowns += line.crowns
        retinue.relics += line.relics
        if line.fighter:
            retinue.fighter(line.fighter).experience += line.experience
        self.chronicle.append(line)

    def find(self, id: int) -> tuple[int, Veteran]:
        """A fighter of any retinue, and its side."""
        everybody = ((side, each) for side, retinue in enumerate(self.retinues) for each in retinue.fighters)
        return next((side, each) for side, each in everybody if each.id == id)

    def story(self, fighter: Veteran) -> list[ChronicleLine]:
        return [line for line in self.chronicle if line.fighter == fighter.id]

    def earned(self, fighter: Veteran) -> int:
        """All the Experience that it has ever had."""
        return sum(max(0, line.experience) for line in self.story(fighter))

    def enlist(self, side: int, entry: Entries) -> Veteran:
        fighter = Veteran(1 + sum(len(retinue.fighters) for retinue in self.retinues), dict(entry))
        self.retinues[side].fighters.append(fighter)
        return fighter
