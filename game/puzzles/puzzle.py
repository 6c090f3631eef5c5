"""A puzzle as data. Its chances are never stored, so today's rules always work them out."""

from typing import Any

from msgspec import Struct

from game.engine.orders import Order
from game.engine.scenario import Setup
from game.puzzles.aims import Aim

TOLERANCE = 0.01
"""An answer solves a puzzle if its chance is no more than this below the best line's."""


class Puzzle(Struct, frozen=True):
    name: str
    setup: Setup
    state: Any
    """A side is about to choose a model to activate. It is the player's."""
    aim: Aim
    line: tuple[Order, ...]
    """The best that is known."""
    tempting: tuple[Order, ...]
    """The next best idea, or what the player did in the game that it was kept from."""
