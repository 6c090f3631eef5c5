"""The log of a game between two machines, and what each entry does. It knows nothing of how entries travel.

At any moment one side alone is due to write, so the log cannot fork. All the rolls between one choice and the
next come from one seed, which is the hash of a link from each side.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec
from msgspec import Struct

from game.engine.dice import Dice, Faces
from game.engine.orders import Order, Refused
from game.engine.record import HUMAN
from game.engine.referee import ADVANCE, Thrower
from game.engine.scenario import Setup
from game.engine.sides import BLUE, SEATS, other
from game.engine.situation import Situation
from game.network.messages import (
    MOST_ENTRIES,
    Deed,
    Dishonest,
    Entry,
    Granted,
    Linked,
    Ordered,
    Pledge,
    Shown,
    Wish,
    decoded,
)
from game.network.seal import Seal, digest, seed_from, verified
from game.session.dice_cup import DiceCup
from game.session.session import Session

_ASKEW = 0.137
"""Or a place such as 7.0625 could round one way on one system, and the other way on another."""
Step = Callable[[Session], object]


class Terms(Struct, frozen=True):
    setup: Setup
    offer: bytes
    """The hash of the set-up as it was sent."""
    pledges: tuple[Pledge, Pledge]

    @property
    def digest(self) -> bytes:
        return digest(self.offer, msgspec.json.encode(self.pledges))

    @property
    def id(self) -> str:
        return self.digest[:8].hex()


class _Roll(NamedTuple):
    """Dice that wait for a link. The opening's have no order."""

    order: Order | None
    owed: tuple[int, ...]


class _NeedsDice(Exception):
    pass


class Match:
    def __init__(self, terms: Terms, side: int, seal: Seal) -> None:
        self.terms, self.side, self._seal = terms, side, seal
        self.entries: list[bytes] = []
        self.store: Callable[[bytes], object] = lambda entry: None
        """Gets each entry before it counts."""
        self._session: Session | None = None
        self._links, self._rolled = [pledge.tip for pledge in terms.pledges], 0
        self._roll: _Roll | None = _Roll(None, SEATS)
        self._salts = [seal.salt if each == side else seal.stand_in for each in SEATS]
        self._unshown: tuple[int, ...] = ()
        """The sides that must show their salts before the last step can be scored."""
        self._first_seed, self._steps = 0, list[Step]()

    @property
    def begun(self) -> bool:
        return self._session is not None

    @property
    def session(self) -> Session:
        """It shows only whole steps. Both seats are a human's here, whoever plays them."""
        assert self._session
        return self._session

    @property
    def head(self) -> bytes:
        return self.head_after(len(self.entries))

    def head_after(self, count: int) -> bytes:
        return digest(self.entries[count - 1]) if count else self.terms.digest

    @property
    def between_steps(self) -> bool:
        return not (self._roll or self._unshown)

    @property
    def due(self) -> int | None:
        """The side that writes next. None once the game is over."""
        if owed := self._roll.owed if self._roll else self._unshown:
            return owed[0]
        return prompt.side if (prompt := self.session.now.prompt) else None

    # What this side writes

    def order(self, order: Order) -> None:
        if self.due != self.side or not self.between_steps:
            raise Refused("The other player is to decide.")
        self._write(Ordered(order, self._next_link() if self._needs_dice(order) else None))

    def pay_dues(self) -> None:
        """Gives the links and the salt that are owed, in which there is no choice."""
        while self.due == self.side and not self.between_steps:
            self._write(Linked(self._next_link()) if self._roll else Shown(self._seal.salt))

    def wish(self, verb: Literal["undo", "concede"]) -> bytes:
        return self._seal.signed(Wish(verb, self.head if verb == "undo" else self.terms.digest))

    def is_live(self, side: int, signed: bytes) -> bool:
        """A wish to undo lapses with the next entry."""
        wish = decoded(verified(signed, self.terms.pledges[side]), Wish)
        if wish.verb == "concede":
            return wish.at == self.terms.digest and self.due is not None
        return wish.at == self.head and self.can_undo(side)

    def can_undo(self, side: int) -> bool:
        return self.between_steps and self.session.undoes == side

    def grant(self, side: int, wish: bytes) -> None:
        self._write(Granted(1 if side else 0, wish))

    def _next_link(self) -> bytes:
        return self._seal.chain[self._rolled + 1]

    def _write(self, deed: Deed) -> None:
        self.add(self._seal.signed(Entry(len(self.entries), self.head, self._position(), deed)))

    # Any entry, whoever wrote it

    def add(self, signed: bytes) -> None:
        """Raises Dishonest, having changed nothing, unless it is a true next entry."""
        if (side := self.due) is None or len(self.entries) >= MOST_ENTRIES:
            raise Dishonest("it went on after the game's end")
        entry = decoded(verified(signed, self.terms.pledges[side]), Entry)
        if (entry.number, entry.before) != (len(self.entries), self.head):
            raise Dishonest("an entry is repeated, or belongs to another game")
        if entry.position != self._position():
            raise Dishonest("its table no longer matches this one. Check that you both have the same version")
        effect = self._effect_of(entry.deed, side)
        self.store(signed)
        self.entries.append(signed)
        effect()

    def _effect_of(self, deed: Deed, side: int) -> Callable[[], object]:
        match deed:
            case Linked(link) if self._roll:
                self._check_link(side, link)
                return partial(self._link, self._roll, link)
            case Shown(salt) if self._unshown:
                if digest(salt) != self.terms.pledges[side].salt:
                    raise Dishonest("the card that it shows is not the one that it drew")
                return partial(self._show, side, salt)
            case Ordered(order, link) if self.between_steps:
                return self._ordering(side, order, link)
            case Granted(wisher, wish) if self.between_steps and self.is_live(wisher, wish):
                if decoded(verified(wish, self.terms.pledges[wisher]), Wish).verb == "undo":
                    return partial(self._take, Session.undo, False)
                return partial(self._take, partial(Session.concede, side=wisher), True)
        raise Dishonest(
            "it withheld its share of the dice" if self._roll else "it wrote an entry out of place"
        )

    def _ordering(self, side: int, order: Order, link: bytes | None) -> Callable[[], object]:
        try:
            rolls = self._needs_dice(order)
        except Refused as error:
            raise Dishonest(f"it gave an order that the rules do not allow. {error}") from error
        if rolls != bool(link):
            raise Dishonest(
                "it withheld its share of the dice" if rolls else "it rolled dice that no rule calls for"
            )
        if link is None:
            return partial(self._play, order, None)
        self._check_link(side, link)
        return partial(self._link, _Roll(order, (side, other(side))), link)

    def _check_link(self, side: int, link: bytes) -> None:
        if digest(link) != self._links[side]:
            raise Dishonest("its share of the dice is not the one that it promised")

    def _link(self, roll: _Roll, link: bytes) -> None:
        self._links[roll.owed[0]] = link
        self._roll = roll._replace(owed=roll.owed[1:]) if roll.owed[1:] else None
        if self._roll:
            return
        self._rolled += 1
        seed = seed_from(*self._links)
        if roll.order:
            self._play(roll.order, seed)
        else:
            self._first_seed = seed
            self._session = self._start()

    def _play(self, order: Order, seed: int | None) -> None:
        record = self.session.record
        cup = DiceCup(record.seed if seed is None else seed, record.rolls, record.salts)
        ends = self._has_cards() and _settled(self.session.now, order, cup.throw).outcome is not None
        self._take(partial(Session.give, order=order, seed=seed), ends)

    def _take(self, step: Step, ends: bool) -> None:
        self._steps.append(step)
        if ends and self._has_cards():
            self._unshown = SEATS
        else:
            step(self.session)
            self._close()

    def _show(self, side: int, salt: bytes) -> None:
        """With both salts the game is played through again, now with the true cards."""
        self._salts[side], self._unshown = salt, self._unshown[1:]
        if not self._unshown:
            true = self._start()
            for step in self._steps:
                step(true)
            self.session.become(true)
            self._close()

    def _start(self) -> Session:
        salts = (self._salts[0].hex(), self._salts[1].hex())
        session = Session.start(self.terms.setup, (HUMAN, HUMAN), self._first_seed, salts=salts)
        session.record.match = self.terms.id
        return session

    def _close(self) -> None:
        """A finished record is the same on both machines."""
        if (record := self.session.record).outcome:
            record.players = (self.terms.pledges[0].player, self.terms.pledges[1].player)
            record.salts = record.salts if self._has_cards() else ()
            self.session.changed()

    def _has_cards(self) -> bool:
        session = self.session
        return any(session.scenario.presenter.secret(session.now.state, side) for side in SEATS)

    def _needs_dice(self, order: Order) -> bool:
        try:
            _settled(self.session.now, order, _no_links)
        except _NeedsDice:
            return True
        return False

    def _position(self) -> bytes:
        """Places are rounded, and no wording counts."""
        if self._session is None:
            return digest()
        picture, prompt = self.session.now.picture, self.session.now.prompt
        bases = (*(model.base for model in picture.models), *(marker.base for marker in picture.markers))
        places = [base and [round(inches * 1000 + _ASKEW) for inches in base.at] for base in bases]
        models = [(model.id, model.health, model.pose, model.ready) for model in picture.models]
        clock = (picture.clock.round, prompt.side if prompt else BLUE, self.session.record.rolls)
        return digest(msgspec.json.encode((places, models, clock)))


def _no_links(dice: Dice[Any]) -> Faces:
    raise _NeedsDice


def _settled(now: Situation[Any], order: Order, throw: Thrower) -> Situation[Any]:
    """After the order, and the steps that nobody orders."""
    now = now.after(order, throw)
    while not (now.prompt or now.outcome):
        now = now.after(ADVANCE, throw)
    return now
