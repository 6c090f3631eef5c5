"""Ashfall: three relics, and ash that closes in."""
