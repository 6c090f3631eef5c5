"""Ashfall: three relics, one number a model, and ash that closes in."""

from game.rules.ashfall.scenario import Ashfall

__all__ = ["Ashfall"]
