"""Lengths in inches: how they compare and how they are written."""

import math

Point = tuple[float, float]
"""Inches east and south of the table's north-west corner."""

TOLERANCE = 0.001
MM_PER_INCH = 25.4


def within(length: float, limit: float) -> bool:
    return length <= limit + TOLERANCE


def radius_of(base_mm: float) -> float:
    return base_mm / MM_PER_INCH / 2


def inches(length: float) -> str:
    """A measured length. It rounds up, so that a label never reads 6.00" for something out of 6"."""
    return f'{max(0, math.ceil((length - TOLERANCE) * 100)) / 100:.2f}"'
