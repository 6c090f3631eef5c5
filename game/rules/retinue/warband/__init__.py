"""Retinues as lists: profiles, cards, limits and the fields of their files."""
