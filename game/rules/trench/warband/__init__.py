"""Warbands as lists: the armoury, each model's kit, and the limits."""
