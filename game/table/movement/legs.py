"""One straight leg of a route: what it costs along its length, and where it is stopped."""

import math

from msgspec import Struct

from game.table.movement.mover import CrossingKind
from game.table.terrain import Piece

CLEAR = math.inf


class Span(Struct, gc=False):
    """A part of a leg over one kind of ground. Its ends are fractions of the leg."""

    start: float
    end: float
    z: float = 0.0
    rate: float = 1.0
    piece: Piece | None = None
    """What gives it its height."""
    danger: Piece | None = None
    feat: CrossingKind | None = None
    """How it is entered."""
    rise: float = 0.0
    toll: float = 0.0
    """What entering it costs."""


OPEN = [Span(0.0, 1.0)]


class Leg(Struct, gc=False):
    length: float
    spans: list[Span]
    stop: float = CLEAR
    """The fraction at which something is in the way."""
    why: str = ""

    def block(self, fraction: float, why: str) -> None:
        if fraction < self.stop:
            self.stop, self.why = fraction, why

    @property
    def cost(self) -> float:
        if self.spans is OPEN:
            return self.length
        return sum(span.toll + (span.end - span.start) * span.rate * self.length for span in self.spans)

    def afforded(self, budget: float) -> float:
        """The fraction that a budget pays for. A climb or a leap is made in full or not at all."""
        for span in self.spans:
            price = (span.end - span.start) * span.rate * self.length
            if span.toll + price > budget:
                if span.toll >= budget or span.feat is CrossingKind.LEAP:
                    return span.start
                return span.start + (span.end - span.start) * (budget - span.toll) / price
            budget -= span.toll + price
        return 1.0
