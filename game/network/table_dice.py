"""The dice of a shared free table. Each machine adds a share to every roll, and works out the faces itself.

The roller says what it rolls and gives the hash of a secret. The other answers with a share of its own,
and the roller then shows the secret. Whoever cuts the link on seeing a roll must finish it before the next.
"""

import secrets
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.sides import other
from game.errors import UserError
from game.free_table.layout import MOST_ROLLS, LoggedRoll
from game.free_table.rolling import thrown
from game.network.messages import Dishonest, Message, Shaken, Throwing, Thrown
from game.network.peer import Peer
from game.network.seal import digest, seed_from
from game.session.dice_cup import DiceCup

_MOST_SIDES = 100


class _InTheAir(NamedTuple):
    asked: Throwing
    share: bytes
    """This machine's."""


class TableDice:
    def __init__(self, peer: Peer, rolls: tuple[LoggedRoll, ...]) -> None:
        self._peer, self.rolls = peer, rolls
        self._ours: _InTheAir | None = None
        self._theirs: _InTheAir | None = None
        self._shown: Thrown | None = None

    def roll(self, asked: LoggedRoll) -> None:
        if not self._peer.present:
            raise UserError("The dice need both machines, and the link is down.")
        if not self._ours:
            secret = secrets.token_bytes(32)
            self._ours = _InTheAir(Throwing(replace(asked, side=self._peer.side), digest(secret)), secret)
            self._peer.send(self._ours.asked)

    def greet(self) -> None:
        for message in filter(None, (self._shown, self._ours and self._ours.asked)):
            self._peer.send(message)

    def receive(self, message: Message) -> None:
        match message:
            case Throwing(asked, promise):
                if self._theirs and self._theirs.asked != message:
                    raise Dishonest("it began another roll without showing the last")
                self._check(asked)
                self._theirs = self._theirs or _InTheAir(message, secrets.token_bytes(32))
                self._peer.send(Shaken(promise, self._theirs.share))
            case Shaken(promise, share) if self._ours and promise == self._ours.asked.promise:
                self._shown = Thrown(self._ours.share)
                self._peer.send(self._shown)
                self._log(self._ours.asked.roll, self._ours.share, share)
                self._ours = None
            case Thrown(secret) if self._theirs and digest(secret) == self._theirs.asked.promise:
                self._log(self._theirs.asked.roll, secret, self._theirs.share)
                self._theirs = None

    def _check(self, asked: LoggedRoll) -> None:
        is_known = any((each.sides, each.faces) == (asked.sides, asked.faces) for each in self.rolls)
        are_places = len(set(asked.again) & set(range(len(asked.faces)))) == len(asked.again)
        if asked.again and not (is_known and are_places):
            raise Dishonest("it rolled again dice that were never rolled")
        if not (asked.faces and 1 < asked.sides <= _MOST_SIDES and asked.side == other(self._peer.side)):
            raise Dishonest("it rolled dice that the table does not have")

    def _log(self, asked: LoggedRoll, secret: bytes, share: bytes) -> None:
        self.rolls = (*self.rolls, thrown(asked, DiceCup(seed_from(secret, share), 0).throw))[-MOST_ROLLS:]
