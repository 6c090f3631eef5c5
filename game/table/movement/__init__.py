"""Moves: whether one is legal, what it costs, and the shortest route."""
