"""Keeps two copies of a match's log the same."""

import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Literal

from game.engine.scenario import Setup
from game.engine.sides import other
from game.errors import UserError
from game.network.invitations import split_address
from game.network.journal import Journal
from game.network.messages import Again, Agreed, Dishonest, Entries, Have, Message, Wished
from game.network.peer import Peer

_BATCH = 500
_CHAT_WAITS = 2.0
"""Seconds between two writings of the chat, so that a flood cannot keep the disk busy."""


class Exchange:
    def __init__(self, peer: Peer, journal: Journal) -> None:
        self.peer, self.match, self._journal = peer, journal.match, journal
        self._sent: int | None = None
        """How much of the log the other machine has or is about to get. None until it has said."""
        self._confirmed = self._told = -1
        self._wishes: dict[int, bytes] = {}
        self.asked_again = False
        """The other player is waiting in the lobby for another game."""
        if journal.header.conceded:
            self._wishes[self.match.side] = self.match.wish("concede")
        peer.lines = peer.lines or deque(journal.header.chat, peer.lines.maxlen)
        self._chat_kept = peer.said, 0.0
        peer.activity = self
        self.greet()

    @classmethod
    def resume(cls, path: Path, address: str | None = None) -> "Exchange":
        if address is not None:
            split_address(address)
        (journal := Journal(path)).resume(address)
        return cls(Peer(journal.header.route), journal)

    @property
    def settled(self) -> bool:
        """The game is over, and both machines have all of it."""
        return self.match.due is None and self._confirmed == len(self.match.entries)

    @property
    def wishing(self) -> bool:
        return self.match.side in self._wishes

    def wish(self, verb: Literal["undo", "concede"]) -> None:
        if verb == "concede":
            self._journal.amend(conceded=True)
        self._wishes[self.match.side] = wish = self.match.wish(verb)
        self.update()
        if self.wishing:
            self.peer.send(Wished(wish))

    def look_for_host_at(self, address: str) -> None:
        self._journal.amend(route=self.peer.route.at(address))
        self.peer.try_again(self._journal.header.route)

    def close(self) -> None:
        self.peer.close()
        self.put_away()

    def leave(self) -> None:
        """Says so only if the other machine has no more need of this one."""
        if self.settled:
            self.peer.leave()
        self.close()

    def put_away(self) -> Setup:
        """Ends the match and not the link. Returns what a lobby would offer for another."""
        with suppress(UserError):
            self._keep_chat()
        self._journal.close(self.settled)
        return self._journal.header.proposal

    def greet(self) -> None:
        """The other machine may still be in the lobby, if the link dropped just as both agreed."""
        match, self._sent = self.match, None
        if not match.begun:
            self.peer.send(Agreed(match.terms.offer, match.terms.pledges[match.side]))
        self.peer.send(Have(len(match.entries), match.head))

    def receive(self, message: Message) -> None:
        match = self.match
        match message:
            case Have(count, head):
                if count <= len(match.entries) and head != match.head_after(count):
                    raise Dishonest("its log of the game differs from this one")
                first, self._sent, self._confirmed = self._sent is None, max(count, self._sent or 0), count
                self._send_news()
                if first and self.wishing:
                    self.peer.send(Wished(self._wishes[match.side]))
            case Entries(first, entries):
                for number, entry in enumerate(entries, first):
                    if number >= len(match.entries):
                        match.add(entry)
                    elif entry != match.entries[number]:
                        raise Dishonest("it tried to change an entry that is already in the log")
                self._confirmed = max(self._confirmed, min(first + len(entries), len(match.entries)))
                self._sent = max(self._sent or 0, self._confirmed)
            case Wished(wish) if match.begun and match.is_live(other(match.side), wish):
                self._wishes[other(match.side)] = wish
            case Again() if match.due is None:
                self.asked_again, self._confirmed = True, len(match.entries)

    def update(self) -> None:
        match = self.match
        match.pay_dues()
        for side, wish in list(self._wishes.items()):
            if not match.is_live(side, wish):
                del self._wishes[side]
                match.session.changed()  # Whoever was waiting on the wish may decide again.
            elif match.due == match.side and match.between_steps:
                del self._wishes[side]
                match.grant(side, wish)
                match.pay_dues()
        self._send_news()
        if match.due is None and self._told != len(match.entries):
            self._told = len(match.entries)
            self.peer.send(Have(self._told, match.head))
        if time.monotonic() - self._chat_kept[1] > _CHAT_WAITS:
            self._keep_chat()

    def _keep_chat(self) -> None:
        if self.peer.said != self._chat_kept[0]:
            self._chat_kept = self.peer.said, time.monotonic()
            self._journal.amend(chat=tuple(self.peer.lines))

    def _send_news(self) -> None:
        while (
            self.peer.present
            and self._sent is not None
            and (news := self.match.entries[self._sent :][:_BATCH])
        ):
            self.peer.send(Entries(self._sent, tuple(news)))
            self._sent += len(news)
