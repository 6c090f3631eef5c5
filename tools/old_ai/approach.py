"""Spots on the way to a goal, found without a search for routes."""

import math
from collections.abc import Callable

from game.table.bases import Base
from game.table.lengths import Point, around

HEADINGS = [math.tau * index / 12 for index in range(12)]
_STEP = 0.75
_FURTHEST = 4
_ROUND = (0.0, 0.7, -0.7, 1.4, -1.4, 2.2, -2.2)
"""Turns round a marker from its near side, in radians."""


def way_down(to_go: Callable[[Point], float], start: Point, allowance: float) -> tuple[Point, ...]:
    """Spots on the way that a walking distance points out, as far as a move might get: the furthest first."""
    at, spots, first = start, [], to_go(start)
    for _ in range(int(allowance / _STEP)):
        at = min((around(at, _STEP, heading) for heading in HEADINGS), key=to_go)
        if not 0 < first - to_go(at) <= allowance + 0.2:
            break
        spots.append(at)
    return tuple(reversed(spots[-_FURTHEST:]))


def round_marker(marker: Base, reach: float, base: Base) -> tuple[Point, ...]:
    """Spots just within reach of it, the near side first, and then some that touch it."""
    facing = math.atan2(base.at[1] - marker.at[1], base.at[0] - marker.at[0])
    contact = marker.radius + base.radius
    ring = [around(marker.at, contact + 0.98 * reach, facing + turn) for turn in _ROUND]
    return *ring, *(around(marker.at, contact, facing + turn) for turn in _ROUND[:3])
