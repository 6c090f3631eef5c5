"""A game in progress: seats, dice, history and undo. No pygame."""

from game.session.session import Session

__all__ = ["Session"]
