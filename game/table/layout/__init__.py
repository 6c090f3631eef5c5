"""Laying out a table: what a scenario needs of it, and scattering terrain to suit."""
