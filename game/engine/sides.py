"""The two seats, and the neutral side that monsters are on."""

BLUE, ORANGE, NEUTRAL = 0, 1, 2
SEATS = (BLUE, ORANGE)
SIDE_NAMES = ("Blue", "Orange", "Neutral")


def other(side: int) -> int:
    return 1 - side


def model_id(side: int, index: int) -> str:
    """The id of a warband's model, by its place in the roster: b1, b2, ... and o1, o2, ..."""
    return f"{'bon'[side]}{index + 1}"
