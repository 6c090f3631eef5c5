"""One free table on two machines. Either player changes it at once, and the host's copy settles the order."""

import msgspec
from msgspec.structs import replace

from game.engine.sides import BLUE
from game.errors import UserError
from game.free_table.layout import Layout, LayoutRecord
from game.free_table.merging import merged
from game.network.messages import Dishonest, Edited, Laid, Message, Stands
from game.network.peer import Peer
from game.network.seal import digest
from game.network.sharing import Sharing
from game.network.table_dice import TableDice
from game.storage.bundles.bundle import pack, received
from game.storage.bundles.kind import Flatten
from game.storage.bundles.kinds import LAYOUT
from game.storage.saves.layouts import decode_layout, encode_layout
from game.table.terrain import Table

_MOST_TABLES = 60


class SharedTable:
    """`layout` is the table as this machine has it. Set it to make a change."""

    def __init__(self, peer: Peer, record: LayoutRecord | None = None) -> None:
        self.peer, self.layout = peer, record.layout if record else None
        self.name, self.dice = record.name if record else "", TableDice(peer, record.rolls if record else ())
        self.flatten: Flatten = lambda art: None
        self._settled: Layout | None = None
        """What the host last said that the table is."""
        self._sent: Layout | None = None
        """A guest's change that the host has yet to answer."""
        self._in_step = False
        self._grounds: dict[str, Layout] = {}
        """The tables that have been sent either way, by the name that a change has for one."""
        self._known: set[str] = set()
        """The tables and pictures that the other machine is known to have."""
        peer.activity = self

    @classmethod
    def resume(cls, sharing: Sharing, record: LayoutRecord) -> "SharedTable":
        table = cls(Peer(sharing.route.as_it_is_now()), record)
        table._settled = sharing.settled
        return table

    def sharing(self, series: str, linked: bool) -> Sharing:
        return Sharing(series, self.peer.route, None if linked or self.peer.side == BLUE else self._settled)

    def greet(self) -> None:
        self._sent, self._in_step, self._known = None, False, set()
        self.dice.greet()

    def receive(self, message: Message) -> None:
        hosting = self.peer.side == BLUE
        match message:
            case Laid(bundle):
                record = self._opened(bundle)
                self.name = self.name or record.name
                if not (hosting or self._in_step):
                    self.dice.rolls = self.dice.rolls or record.rolls
                self._learn(record.layout)
            case Edited(before, after) if hosting and self.layout:
                self.layout = merged(self._decoded(before), self._decoded(after), self.layout)
                self._tell(answer=True)
            case Stands(data, answer) if not hosting and (answer or not self._sent):
                base, theirs = self._sent or self._settled, self._decoded(data)
                self.layout = merged(base, self.layout, theirs) if base and self.layout else theirs
                self._settled, self._sent, self._in_step = theirs, None, True
            case _:
                self.dice.receive(message)

    def update(self) -> None:
        if not (self.layout and self.peer.present):
            return
        if self.peer.side == BLUE:
            if self.layout != self._settled or not self._in_step:
                self._tell(answer=False)
        elif self._in_step and self._settled and not self._sent and self.layout != self._settled:
            self._sent = self._provided()
            self.peer.send(Edited(_encoded(self._settled), _encoded(self._sent)))

    def _tell(self, answer: bool) -> None:
        self._settled, self._in_step = self._provided(), True
        self.peer.send(Stands(_encoded(self._settled), answer))

    def _provided(self) -> Layout:
        """Sends any table or picture that is new. Both machines then call it by the same name."""
        assert self.layout
        if not _needs(self.layout) <= self._known:
            bundle, _ = pack(LAYOUT, LayoutRecord(self.layout, self.name, self.dice.rolls), self.flatten)
            self.peer.send(Laid(bundle))
            self.layout = received(bundle, LAYOUT).layout
            self._learn(self.layout)
        return self.layout

    def _learn(self, layout: Layout) -> None:
        self._known |= _needs(layout)
        self._grounds[_ground(layout)] = layout
        if len(self._grounds) > _MOST_TABLES:
            raise UserError(f"The table has been changed {_MOST_TABLES} times. Host it again to go on.")

    def _opened(self, bundle: bytes) -> LayoutRecord:
        try:
            return received(bundle, LAYOUT)
        except UserError as error:
            raise Dishonest(str(error)) from error

    def _decoded(self, data: bytes) -> Layout:
        """Its table and map can only be ones that were sent, and never a file of this machine's."""
        try:
            layout = decode_layout(data).record.layout
        except UserError as error:
            raise Dishonest(f"its change to the table cannot be read: {error}") from error
        if not (ground := self._grounds.get(layout.table.name)):
            raise Dishonest("it names a table that it never sent")
        return replace(layout, table=ground.table, map=ground.map)


def _ground(layout: Layout) -> str:
    return digest(msgspec.json.encode((layout.table, layout.map.encode(errors="replace")))).hex()


def _needs(layout: Layout) -> set[str]:
    return {_ground(layout), *(model.figure.picture for model in layout.models if model.figure.picture)}


def _encoded(layout: Layout) -> bytes:
    stub = Table(layout.table.width, layout.table.height, name=_ground(layout))
    return encode_layout(LayoutRecord(replace(layout, table=stub, map="")))
