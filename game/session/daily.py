"""The daily battle. The date alone settles the scenario, the table, the warbands, the seat and the dice."""

from datetime import date
from typing import NamedTuple

from game.engine.record import HUMAN
from game.engine.sides import SEATS
from game.session.pairings import Pairing, draw, drawn
from game.session.session import Session
from game.session.view import SeatView

LEVEL = "normal"


class Daily(NamedTuple):
    day: date

    @property
    def _key(self) -> str:
        return f"daily {self.day.isoformat()}"

    @property
    def pairing(self) -> Pairing:
        return drawn(self._key)

    @property
    def side(self) -> int:
        return draw(f"{self._key} seat", SEATS)

    @property
    def players(self) -> tuple[str, str]:
        return (LEVEL, HUMAN) if self.side else (HUMAN, LEVEL)

    @property
    def seed(self) -> int:
        return draw(f"{self._key} dice", range(2**32))

    def start(self) -> SeatView:
        session = Session.start(self.pairing.setup(), self.players, self.seed)
        session.record.daily = self.day
        return SeatView(session)
