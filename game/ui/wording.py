"""Words that depend on the rules in force."""

from game.engine.picture import Clock
from game.engine.text import count


def round_word(clock: Clock) -> str:
    """Some rules count turns."""
    return clock.title.split()[0].lower() if clock.round else "round"


def price(amount: int, unit: str) -> str:
    """A budget names its unit as it would for many: "Crowns", "Grit"."""
    return count(amount, unit.removesuffix("s"), unit)
