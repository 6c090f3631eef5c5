"""Picking at random, with the campaign's own dice."""

import random
from collections.abc import Sequence
from typing import TypeVar

from game.engine.dice import Lot
from game.engine.referee import Thrower

T = TypeVar("T")


def picker(throw: Thrower) -> random.Random:
    """One throw seeds any number of picks."""
    return random.Random(throw(Lot(1, 2**32))[0])


def one_of(items: Sequence[T], number: int) -> T:
    """For wording that should vary, and yet stay the same each time that it is shown."""
    return items[number % len(items)]
