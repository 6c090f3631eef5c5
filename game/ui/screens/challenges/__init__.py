"""Reasons to come back: the puzzles, the daily battle and the player's record."""
