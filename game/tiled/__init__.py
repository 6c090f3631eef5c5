"""A Tiled file becomes a Table, and back. Pixels become inches here."""

from game.tiled.load import Map, load_map
from game.tiled.write import write_map

__all__ = ["Map", "load_map", "write_map"]
