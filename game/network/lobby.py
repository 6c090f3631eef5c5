"""Before a match: the host offers a game, the guest may bring a warband, and both agree."""

import secrets
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.engine.scenario import Setup
from game.engine.sides import BLUE, ORANGE
from game.engine.warband import Warband
from game.errors import UserError
from game.network.exchange import Exchange
from game.network.journal import Header, Journal, journal_path
from game.network.match import Terms
from game.network.messages import VERSION, Again, Agreed, Dishonest, Laid, Message, Offered, Player
from game.network.peer import Peer
from game.network.seal import Seal, digest
from game.network.shared_table import SharedTable
from game.scenarios import definition_for
from game.session.forces import Warbands, with_fixed
from game.session.setups import checked_setup
from game.storage.bundles.bundle import pack, received
from game.storage.bundles.kind import Flatten
from game.storage.bundles.kinds import SETUP

_MOST_OFFERS = 40


class Offer(NamedTuple):
    bundle: bytes
    proposal: Setup
    """With the warbands as they were brought."""
    setup: Setup
    """As it would be played."""


def proposal_of(setup: Setup, warbands: Warbands) -> Setup:
    """`warbands` are the players' own, before the mission has cut or changed them."""
    return replace(setup, warbands=with_fixed(definition_for(setup).info, warbands, setup.options))


class Lobby:
    def __init__(self, peer: Peer, player: Player) -> None:
        self.peer, self.player = peer, player
        self.offer: Offer | None = None
        self.exchange: Exchange | None = None
        """Once both have agreed."""
        self.table: SharedTable | None = None
        """If it is a free table that is hosted. There is then nothing to agree to."""
        self.ours: Agreed | None = None
        self.theirs: Agreed | None = None
        self.bringing: bytes | None = None
        """The guest's warband, until the host has answered."""
        self._seed, self._offers = secrets.token_bytes(32), 0
        self._is_rematch = False
        peer.activity = self

    @classmethod
    def after(cls, exchange: Exchange) -> "Lobby":
        """For another game on the same link, once both machines have all of the last."""
        peer, proposal = exchange.peer, exchange.put_away()
        lobby = cls(peer, exchange.match.terms.pledges[peer.side].player)
        lobby._is_rematch = True
        peer.send(Again())
        if peer.side == BLUE:
            lobby.propose(proposal)
        return lobby

    def propose(self, proposal: Setup, flatten: Flatten = lambda art: None) -> None:
        """The host's. It plays the game as the guest gets it, so that both have the very same."""
        bundle, _ = pack(SETUP, proposal, flatten)
        self._consider(bundle)
        self.peer.send(Offered(bundle))

    def bring(self, warband: Warband) -> None:
        assert self.offer
        checked_setup(proposal := self._with(warband))
        self.bringing, _ = pack(SETUP, replace(proposal, map=""), lambda art: None)
        self.peer.send(Offered(self.bringing))

    def agree(self, hints: bool) -> None:
        assert self.offer
        self.ours = Agreed(digest(self.offer.bundle), Seal(self._seed).pledge(self.player, hints))
        self.peer.send(self.ours)
        self.update()

    def greet(self) -> None:
        if self._is_rematch:
            self.peer.send(Again())
        self._repeat()

    def _repeat(self) -> None:
        if bundle := self.offer and self.offer.bundle if self.peer.side == BLUE else self.bringing:
            self.peer.send(Offered(bundle))
        if self.ours:
            self.peer.send(self.ours)

    def receive(self, message: Message) -> None:
        match message:
            case Offered(bundle) if not (self.offer and bundle == self.offer.bundle):
                self._offers += 1
                if self._offers > _MOST_OFFERS:
                    raise Dishonest(f"it changed the game more than {_MOST_OFFERS} times")
                self._answer(bundle)
            case Again():
                self._repeat()
            case Laid() if self.peer.side == ORANGE and not self.offer:
                self.table = SharedTable(self.peer)
                self.table.receive(message)
            case Agreed(offer) if self.offer and offer == digest(self.offer.bundle):
                self.theirs = message
                self.update()

    def update(self) -> None:
        if not (self.offer and self.ours and self.theirs):
            return
        side, pledges = self.peer.side, (self.ours.pledge, self.theirs.pledge)
        terms = Terms(self.offer.setup, self.ours.offer, pledges if side == BLUE else pledges[::-1])
        journal = Journal(journal_path(terms.id))
        journal.begin(Header(VERSION, side, self._seed, self.peer.route, terms, self.offer.proposal))
        self.exchange = Exchange(self.peer, journal)

    def _answer(self, bundle: bytes) -> None:
        try:
            if self.peer.side == BLUE:
                self.propose(self._with(received(bundle, SETUP).warbands[ORANGE]))
            else:
                self._consider(bundle)
        except UserError as error:
            raise Dishonest(f"what it offers cannot be played. {error}") from error
        except Exception as error:  # The rules assume a sound warband, and may fail on another in any way.
            raise Dishonest(f"what it offers cannot be played ({type(error).__name__})") from error

    def _with(self, warband: Warband) -> Setup:
        assert self.offer
        proposal = self.offer.proposal
        warbands = (proposal.warbands[BLUE], warband)
        return (
            proposal_of(proposal, warbands)
            if self.peer.side == BLUE
            else replace(proposal, warbands=warbands)
        )

    def _consider(self, bundle: bytes) -> None:
        """An agreement holds for one offer alone."""
        proposal, before = received(bundle, SETUP), self.offer
        # An equal mission or rule file may come from a cache, and would be written with other keys left out.
        setup = msgspec.json.decode(msgspec.json.encode(checked_setup(proposal)), type=Setup)
        self.offer, self.bringing = Offer(bundle, proposal, setup), None
        if before and before.bundle != bundle:
            self.ours = self.theirs = None
