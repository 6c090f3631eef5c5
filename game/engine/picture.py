"""All that is public about a position, as data for the screen. Replays store these, and run no rules."""

from typing import Literal

from msgspec import Struct

from game.engine.sides import SIDE_NAMES
from game.engine.text import name
from game.table.bases import Base
from game.table.lengths import Point
from game.table.movement.mover import Rect as Rect
from game.table.terrain import Edge

Rows = tuple[tuple[str, str], ...]
"""Labels and their values. A label that is in the rules' glossary gets its tooltip."""


class _Shown(Struct, frozen=True, omit_defaults=True):
    pass


class Figure(_Shown, frozen=True):
    """Which sprites make up a miniature."""

    body: str
    weapon: str = ""
    offhand: str = ""
    head: str = ""
    leader: bool = False
    picture: str = ""
    """The name of the player's own picture, which stands for the sprites while it is in their folder."""


BEAST_FIGURES = {"weak": Figure("hound"), "even": Figure("ghoul"), "monster": Figure("horror")}
"""A mission's neutrals look the same under any rules."""


class Card(_Shown, frozen=True):
    name: str
    """As typed: never markup."""
    figure: Figure
    radius: float
    role: str = ""
    stats: Rows = ()
    """Short ones, such as ("Might", "3")."""
    kit: Rows = ()
    """Weapons, spells, gear and keywords, each with a few words."""
    cost: int = 0
    calling: Literal["", "melee", "ranged", "caster"] = ""
    """What it is chiefly for."""
    health: str = ""
    """The stat that counts its health, such as "Wounds"."""
    namesake: bool = False
    """An enemy has the same name."""

    def called(self, side: int) -> str:
        """Its name as rule text, with its side's if that is needed to tell who is meant."""
        return name(f"{SIDE_NAMES[side]} {self.name}" if self.namesake else self.name, side)


class Token(_Shown, frozen=True):
    """Something that a model carries or suffers."""

    look: str
    label: str
    text: str = ""
    """Drawn beside it, such as "2" or "35/50"."""
    marker: bool = False
    """It is a marker that the model carries."""


NOT_YET_HERE = "Not yet here"
"""The status of a model that is still to come, but waits in no tray. Saved pictures hold these words."""


class Model(_Shown, frozen=True):
    id: str
    side: int
    card: Card
    base: Base | None
    """None when it is not on the table."""
    status: str
    """For the roster, such as "Ready" or "Out of Action"."""
    ready: bool = False
    """Still to act this round."""
    active: bool = False
    badge: str = ""
    """The numeral on its base."""
    health: tuple[int, int] = (0, 0)
    """Left, and at full."""
    pose: Literal["standing", "down", "stunned", "hidden"] = "standing"
    tokens: tuple[Token, ...] = ()
    tray: str = ""
    """Where it waits off the table, such as "Group A". With neither base nor tray it is out of the game."""
    colour: str = ""
    """Of its clothes, from its warband. With none it wears its side's."""
    escaped: bool = False
    edges: tuple[Edge, ...] = ()
    """By which it may come on, while it is in reserve."""

    @property
    def called(self) -> str:
        return self.card.called(self.side)

    @property
    def named(self) -> str:
        """Where its side is plain without a word."""
        return name(self.card.name, self.side)

    @property
    def yet_to_come(self) -> bool:
        return bool(self.tray) or self.status == NOT_YET_HERE

    @property
    def fallen(self) -> bool:
        return self.base is not None and self.pose in ("down", "stunned")


class Marker(_Shown, frozen=True):
    id: str
    look: str
    base: Base
    label: str
    side: int | None = None
    tag: str = ""
    """Its name on the table, if that is not how its label begins."""


class Zone(_Shown, frozen=True):
    """A part of the table that matters: rectangles, a ring, a polygon or a line."""

    look: Literal["side", "danger", "guide", "arrow", "ash", "forest", "fog", "water", "fire", "dark"]
    label: str = ""
    rects: tuple[Rect, ...] = ()
    ring: Base | None = None
    line: tuple[Point, ...] = ()
    side: int | None = None
    optional: bool = False
    """Only drawn when the player asks for guides."""
    polygon: tuple[tuple[Point, ...], ...] = ()
    """Its outline, then its holes."""


class Clock(_Shown, frozen=True):
    title: str
    round: int = 0
    track: tuple[str, ...] = ()
    """A caption for each round of a game with a limit."""

    @property
    def round_word(self) -> str:
        """What these rules call a round: some count turns."""
        return self.title.split()[0].lower() if self.round else "round"


class Score(_Shown, frozen=True):
    points: str
    note: str = ""
    unit: str = ""
    """What the points count, such as "Relics"."""
    leads: bool = False
    """That side would win if the game ended now."""
    morale: str = ""
    """How near the side is to breaking, such as "1 lost, routs at 5"."""


class Picture(_Shown, frozen=True):
    models: tuple[Model, ...]
    markers: tuple[Marker, ...]
    zones: tuple[Zone, ...]
    clock: Clock
    scores: tuple[Score, Score]
    facts: Rows
    standing: str
    """Who would win if it ended now."""

    def model(self, id: str) -> Model:
        return next(model for model in self.models if model.id == id)


class Secret(_Shown, frozen=True):
    title: str
    text: str


def side_by_side(blue: Rows, orange: Rows) -> tuple[tuple[str, str, str], ...]:
    """Two columns with the same labels, as rows of an end sheet."""
    return tuple((label, ours, theirs) for (label, ours), (_, theirs) in zip(blue, orange, strict=True))


class Outcome(_Shown, frozen=True):
    winner: int | None
    """None is a draw."""
    reason: str
    ending: str
    """How it ended, in a few fixed words that a tally can count, such as "wiped out"."""
    rounds: int
    sheet: tuple[tuple[str, str, str], ...] = ()
    """The itemised result: a label, Blue's entry and Orange's. A row with no entries is a heading."""
