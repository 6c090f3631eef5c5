"""The other machine: whether it is there, and what it says beside the game."""

import time
from collections import deque
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

import msgspec
from msgspec.structs import replace

from game.engine.sides import BLUE, ORANGE, other
from game.errors import UserError
from game.network.invitations import Route
from game.network.link import Link
from game.network.messages import (
    LONGEST_LINE,
    VERSION,
    AnyMessage,
    Chat,
    Dishonest,
    Hello,
    Left,
    Message,
    Ping,
    Pointing,
    Refusal,
    decoded,
)
from game.network.signals import LARGEST_MESSAGE, Data, Failed, Invited, Met, Parted, Signal
from game.storage.names import tidy_name
from game.table.lengths import Point

_KEPT_LINES, _KEPT_PINGS = 200, 4
_SLICE = 0.008
"""Seconds that one poll may go on taking messages."""
_POINTING = 0.05
"""Seconds between two reports of the pointer."""
_ANY: Any = AnyMessage


class Activity(Protocol):
    """What the two machines are doing together."""

    def greet(self) -> None:
        """They have met, for the first time or again."""

    def receive(self, message: Message) -> None: ...

    def update(self) -> None: ...


class Line(NamedTuple):
    side: int
    text: str


class Pinged(NamedTuple):
    side: int
    at: Point
    when: float


class Peer:
    def __init__(self, route: Route, open_link: Callable[[Route], Link] = Link) -> None:
        self.route, self.side = route, BLUE if route.hosting else ORANGE
        self.link, self._open_link = open_link(route), open_link
        self.activity: Activity | None = None
        self.invitation = ""
        self.invited: Callable[[str], object] = lambda invitation: None
        self.present = False
        self.trouble = ""
        """Why it is not there, if that is known."""
        self.fault = ""
        """Why the link has been given up."""
        self.lines: deque[Line] = deque(maxlen=_KEPT_LINES)
        self.said = 0
        """Counts the lines."""
        self.pings: deque[Pinged] = deque(maxlen=_KEPT_PINGS)
        self.pointing = Pointing()
        self._meeting, self._pointed = 0, (Pointing(), 0.0)

    def poll(self, patience: float = 0) -> bool:
        """Takes what has come, and sends what is owed. Whether anything came."""
        signal = first = None if self.fault else self.link.signal(patience)
        end = time.monotonic() + _SLICE
        try:
            while signal:
                self._take(signal)
                signal = self.link.signal() if time.monotonic() < end and not self.fault else None
            if self.activity and not self.fault:
                self.activity.update()
        except UserError as error:
            if isinstance(error, Dishonest):
                self.send(Refusal(error.clause[:LONGEST_LINE]))
            self._give_up(str(error))
        return first is not None

    def send(self, message: Message) -> None:
        """Nothing waits for a machine that is not there: `greet` says again whatever matters."""
        if len(data := msgspec.json.encode(message)) > LARGEST_MESSAGE:
            raise UserError(f"That is too large to send. The limit is {LARGEST_MESSAGE >> 20} MB.")
        if self.present:
            self.link.send(self._meeting, data)

    def say(self, text: str) -> None:
        self.send(Chat(text[:LONGEST_LINE]))
        self._note(self.side, text)

    def ping(self, at: Point) -> None:
        self.send(Ping(at))
        self.pings.append(Pinged(self.side, at, time.monotonic()))

    def point(self, pointing: Pointing) -> None:
        if pointing != self._pointed[0] and time.monotonic() - self._pointed[1] >= _POINTING:
            self._pointed = (pointing, time.monotonic())
            self.send(pointing)

    def try_again(self, route: Route | None = None) -> None:
        wake = self.link.wake
        self.link.close()
        self.route, self.present, self.trouble, self.fault = route or self.route, False, "", ""
        self.invitation = ""
        self.link = self._open_link(self.route)
        self.link.wake = wake

    def leave(self) -> None:
        self.send(Left())
        self.close()

    def close(self) -> None:
        self.link.close()

    def _give_up(self, why: str) -> None:
        self.fault, self.present, self.pointing = why, False, Pointing()
        self.link.close()

    def _note(self, side: int, text: str) -> None:
        if text := tidy_name(text)[:LONGEST_LINE]:
            self.lines.append(Line(side, text))
            self.said += 1

    def _take(self, signal: Signal) -> None:
        match signal:
            case Invited(invitation, address):
                self.invitation, self.route = invitation, replace(self.route, address=address)
                self.invited(invitation)
            case Met(meeting, secret):
                self._meeting, self.route = meeting, replace(self.route, secret=secret)
                self.link.send(meeting, msgspec.json.encode(Hello(VERSION)))
            case Parted(why):
                self.present, self.trouble, self.pointing = False, why, Pointing()
            case Failed(why):
                self._give_up(why)
            case Data(_, data):
                self._receive(decoded(data, _ANY if self.present else Hello))

    def _receive(self, message: Message) -> None:
        match message:
            case Hello(version) if version != VERSION:
                who = "You must update" if version > VERSION else "The other player must update"
                self._give_up(
                    f"{who} the game: {'yours' if version > VERSION else 'theirs'} is the older one."
                )
            case Hello() if not self.present:
                self.present, self.trouble = True, ""
                if self.activity:
                    self.activity.greet()
            case Refusal(why):
                self._give_up(f"The other machine refused this one, and says: {tidy_name(why)}.")
            case Left():
                self._give_up("Your friend has left.")
            case Chat(text):
                self._note(other(self.side), text)
            case Ping(at):
                self.pings.append(Pinged(other(self.side), at, time.monotonic()))
            case Pointing():
                self.pointing = message
            case _ if self.activity:
                self.activity.receive(message)
