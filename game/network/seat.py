"""The view of a game whose other seat is at another machine."""

from msgspec.structs import replace

from game.engine.orders import Order, Refused
from game.engine.record import HUMAN, Record
from game.engine.sides import SEATS
from game.network.exchange import Exchange
from game.session.session import standing_answer
from game.session.view import REMOTE, SeatView

STAND_IN = "normal"


class RemoteSeat(SeatView):
    """An order goes into the log. The session shows it once its dice have come."""

    def __init__(self, exchange: Exchange) -> None:
        self.exchange, self.peer, self._match = exchange, exchange.peer, exchange.match
        super().__init__(self._match.session)
        pledges = self._match.terms.pledges
        self.hints, self._player = all(each.hints for each in pledges), pledges[self._match.side].player
        self._owns_link = True
        self._standing: dict[str, str] = {}

    def give(self, order: Order, reason: str = "") -> None:
        """An AI's reason stays here, since it could give a secret away."""
        self._match.order(order)
        self.exchange.update()

    def concede(self, side: int) -> None:
        self.exchange.wish("concede")

    def seat(self, side: int, player: str) -> None:
        raise Refused("The seats of a game between two machines stay as they were agreed.")

    def answer_standing(self) -> None:
        question = self._session.now.question
        if question and self.human_decides and (answer := standing_answer(question, self._standing)):
            self.give(answer)

    def close(self) -> None:
        super().close()
        if self._owns_link:
            self.exchange.close()

    def hand_over(self) -> Exchange:
        """The link outlasts this seat, and whoever takes it must close it."""
        self._owns_link = False
        return self.exchange

    @property
    def players(self) -> tuple[str, str]:
        return (REMOTE, self._player) if self.side else (self._player, REMOTE)

    @property
    def side(self) -> int:
        return self._match.side

    @property
    def waiting(self) -> bool:
        return not self._match.between_steps or self.exchange.wishing

    def _decider(self) -> str | None:
        return self._player if self._match.due == self.side and not self.waiting else None

    def standing_answers(self, side: int) -> dict[str, str]:
        return dict(self._standing) if side == self.side else {}

    def leave_standing(self, side: int, topic: str, label: str | None) -> None:
        self._standing = {key: each for key, each in (self._standing | {topic: label}).items() if each}

    @property
    def can_undo(self) -> bool:
        return self._match.can_undo(self.side) and not self.waiting

    def undo(self) -> str:
        if not self.can_undo:
            raise Refused("There is nothing to take back: dice, secrets and the opponent's orders stand.")
        last = next(entry for entry in reversed(self._session.record.history) if entry.side == self.side)
        self.computer.forget()
        self.exchange.wish("undo")
        return last.order.model

    def copy(self) -> SeatView:
        """The computer takes the other seat, with new dice and a card of its own."""
        return SeatView.resume(self.replay().branch(self.step_count))

    def _stored(self, record: Record) -> Record:
        """Without its log, a save goes on against the computer."""
        blue, orange = (HUMAN if side == self.side else STAND_IN for side in SEATS)
        return record.copy() if record.outcome else replace(record.copy(), players=(blue, orange))
