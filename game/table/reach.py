"""A public import path: see docs/geometry.md."""

from game.table.movement.reach import reach_of

__all__ = ["reach_of"]
