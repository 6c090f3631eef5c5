"""All that one machine can say to the other. Each is JSON, and is checked against its type and limits."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.engine.orders import Order
from game.errors import UserError
from game.free_table.layout import LoggedRoll
from game.storage.saves.save_checks import complaint

VERSION = 2
"""Of these messages and of the rules. Raise it when either changes what a log leads to."""
LONGEST_LINE = 300
MOST_ENTRIES = 20_000
MOST_POINTS = 100
FURTHEST = 200
"""Inches, of a point."""

T = TypeVar("T")
Digest = Annotated[bytes, Meta(min_length=32, max_length=32)]
Signed = Annotated[bytes, Meta(max_length=2**14)]
_Layout = Annotated[bytes, Meta(max_length=2**22)]
_Inches = Annotated[float, Meta(ge=-FURTHEST, le=FURTHEST)]
Spot = tuple[_Inches, _Inches]
_Spots = Annotated[tuple[Spot, ...], Meta(max_length=MOST_POINTS)]
Player = Literal["human", "easy", "normal", "hard", "random", "brawler"]


class Dishonest(UserError):
    """What came is not what the game would send. It has changed nothing."""

    def __init__(self, clause: str) -> None:
        self.clause = clause.rstrip(".")
        super().__init__(f"The other machine was refused: {self.clause}.")


class Pledge(Struct, frozen=True):
    """What a side binds itself to before the first roll."""

    key: Digest
    """Checks its signatures."""
    tip: Digest
    """Of its chain of dice links."""
    salt: Digest
    """The hash of what its secret card is drawn by."""
    player: Player
    hints: bool


# The entries of the log


class Ordered(Struct, frozen=True, tag=True):
    order: Order
    link: Digest | None = None
    """If the order leads to any roll before the next choice."""


class Linked(Struct, frozen=True, tag=True):
    link: Digest


class Wish(Struct, frozen=True):
    """For what a side may want out of turn. The side whose turn it is to write grants it."""

    verb: Literal["undo", "concede"]
    at: Digest
    """The hash of the last entry for an undo, and of the terms for a concession."""


class Granted(Struct, frozen=True, tag=True):
    side: Literal[0, 1]
    wish: Signed


class Shown(Struct, frozen=True, tag=True):
    salt: Digest


Deed = Ordered | Linked | Granted | Shown


class Entry(Struct, frozen=True):
    number: int
    before: Digest
    """The hash of the entry before, or of the terms."""
    position: Digest
    """The hash of what both can see, as its writer had it."""
    deed: Deed


# The messages


class Message(Struct, frozen=True, tag=True):
    pass


class Hello(Message, frozen=True):
    """It comes first at each meeting, and no version may change it."""

    version: int


class Offered(Message, frozen=True):
    """The host's set-up, or a guest's with another warband, as a bundle."""

    bundle: bytes


class Agreed(Message, frozen=True):
    offer: Digest
    pledge: Pledge


class Have(Message, frozen=True):
    count: Annotated[int, Meta(ge=0, le=MOST_ENTRIES)]
    head: Digest


class Entries(Message, frozen=True):
    first: Annotated[int, Meta(ge=0)]
    entries: Annotated[tuple[Signed, ...], Meta(max_length=MOST_ENTRIES)]


class Wished(Message, frozen=True):
    wish: Signed


class Laid(Message, frozen=True):
    """A free table as a bundle, for its terrain and pictures."""

    bundle: bytes


class Stands(Message, frozen=True):
    """The host's free table, as a layout file with no terrain."""

    layout: _Layout
    answer: bool
    """It has the guest's last change."""


class Edited(Message, frozen=True):
    before: _Layout
    after: _Layout


class Throwing(Message, frozen=True):
    """A roll at a free table, as `rolling.thrown` takes it."""

    roll: LoggedRoll
    promise: Digest
    """The hash of the roller's secret."""


class Shaken(Message, frozen=True):
    promise: Digest
    share: Digest


class Thrown(Message, frozen=True):
    secret: Digest


class Again(Message, frozen=True):
    """The game is over, and the sender is in the lobby for another."""


class Refusal(Message, frozen=True):
    """Why the sender is cutting the link."""

    why: Annotated[str, Meta(max_length=LONGEST_LINE)]


class Left(Message, frozen=True):
    """For good, from a lobby or a finished game."""


class Chat(Message, frozen=True):
    text: Annotated[str, Meta(max_length=LONGEST_LINE)]


class Ping(Message, frozen=True):
    at: Spot


class Pointing(Message, frozen=True):
    at: Spot | None = None
    model: Annotated[str, Meta(max_length=60)] = ""
    route: _Spots = ()
    """Of that model's ghost, which is at its end."""
    tape: _Spots = ()


AnyMessage = (
    Hello
    | Offered
    | Agreed
    | Have
    | Entries
    | Wished
    | Laid
    | Stands
    | Edited
    | Throwing
    | Shaken
    | Thrown
    | Again
    | Refusal
    | Left
    | Chat
    | Ping
    | Pointing
)


def decoded(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.MsgspecError as error:
        raise Dishonest(f"it sent what the game cannot read ({complaint(error)})") from error
    except (RecursionError, UnicodeDecodeError) as error:
        raise Dishonest("it sent what the game cannot read") from error
