"""A public import path: see docs/geometry.md."""

from game.table.model.bases import Base

__all__ = ["Base"]
