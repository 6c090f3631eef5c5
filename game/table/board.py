"""A public import path: see docs/geometry.md."""

from game.table.model.board import board_of

__all__ = ["board_of"]
