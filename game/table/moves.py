"""A public import path: see docs/geometry.md."""

from game.table.movement.mover import Mover
from game.table.movement.moves import why_not_route

__all__ = ["Mover", "why_not_route"]
