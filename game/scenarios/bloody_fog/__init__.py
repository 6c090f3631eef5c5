"""Bloody Fog: half of each warband starts off the table, and each side has a secret."""
