"""Where a model could attack after moving."""

from msgspec import Struct

from game.table.bases import Base, distance
from game.table.board import Board
from game.table.lengths import within
from game.table.mover import Mover
from game.table.reach import reach_of
from game.table.sight import Sighting, sees


class Threat(Struct, frozen=True, cache_hash=True):
    """One way to move and then attack."""

    mover: Mover
    reach: float
    """Rim to rim; 0 is base contact."""
    sighting: Sighting | None = None
    """None if the attack needs no sight."""
    least: float = 0.0
    """The target must be more than this far away, unless it is 0."""
    label: str = ""


def can_hit(board: Board, threat: Threat, target: Base) -> bool:
    def clear(base: Base) -> bool:
        if threat.least and within(distance(base, target), threat.least):
            return False
        return threat.sighting is None or sees(board, threat.sighting, base, target)

    return reach_of(board, threat.mover).route_within(target, threat.reach, clear) is not None
