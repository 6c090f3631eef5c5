"""Dice that count successes and criticals, and can be rolled again."""

from collections.abc import Callable

from msgspec.structs import replace

from game.engine.dice import Faces, Lot
from game.engine.text import count
from game.free_table.layout import LoggedRoll

Thrower = Callable[[Lot], Faces]


def _reaches(roll: LoggedRoll, face: int, mark: int) -> bool:
    return bool(mark) and (face <= mark if roll.low else face >= mark)


def criticals(roll: LoggedRoll) -> list[int]:
    """Here and below, dice are given by their places in the roll."""
    return [place for place, face in enumerate(roll.faces) if _reaches(roll, face, roll.critical)]


def successes(roll: LoggedRoll) -> list[int]:
    """A critical always succeeds."""
    marks = (roll.need, roll.critical)
    return [place for place, face in enumerate(roll.faces) if any(_reaches(roll, face, at) for at in marks)]


def failures(roll: LoggedRoll) -> list[int]:
    """With no number to reach, no die fails."""
    return sorted(set(range(len(roll.faces))) - set(successes(roll))) if roll.need else []


def worst(roll: LoggedRoll) -> list[int]:
    """The ones, or the highest face if low is good."""
    return [place for place, face in enumerate(roll.faces) if face == (roll.sides if roll.low else 1)]


def verdict(roll: LoggedRoll) -> str:
    critical = len(criticals(roll))
    if not roll.need:
        return f"= {sum(roll.faces)}" + (f", {count(critical, 'critical')}" if critical else "")
    made = count(len(successes(roll)), "success", "successes")
    return f"{made} ({critical} critical)" if critical else made


def thrown(asked: LoggedRoll, throw: Thrower) -> LoggedRoll:
    """Rolls the dice in `again`, or all of them if it has none. The best come first."""
    places = asked.again or range(len(asked.faces))
    kept = [(face, False) for place, face in enumerate(asked.faces) if place not in places]
    fresh = [(face, bool(asked.again)) for face in throw(Lot(len(places), asked.sides))]
    dice = sorted(kept + fresh, reverse=not asked.low)
    again = tuple(place for place, (_, is_again) in enumerate(dice) if is_again)
    return replace(asked, faces=tuple(face for face, _ in dice), again=again)
