"""A public import path: see docs/geometry.md."""

from game.table.model.lengths import radius_of

__all__ = ["radius_of"]
