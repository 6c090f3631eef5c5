"""The Ashfall track: the clock, the shooting range and the ash."""

from msgspec import Struct

LAST_ROUND = 7


class Track(Struct, frozen=True):
    """The rulings in force."""

    shooting_range: tuple[float, ...]
    ash: tuple[float, ...]
    burial_round: int
    losing_shooter_unharmed: bool
    seize_reach: float

    def range_in(self, round: int) -> float:
        return self.shooting_range[min(round, len(self.shooting_range)) - 1]

    def ash_in(self, round: int) -> float:
        """The rise after the last round does no harm."""
        return self.ash[round - 1] if round <= LAST_ROUND else 0.0

    def buries_in(self, round: int) -> bool:
        return round >= self.burial_round
