"""Choosing the seats, the scenario and the house rules of a game."""
