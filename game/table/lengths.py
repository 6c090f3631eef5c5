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
    hundredths = max(0, math.floor(length * 100))
    return f'{(hundredths + (not within(length, hundredths / 100))) / 100:.2f}"'


def plan_reach(reach: float, height: float) -> float | None:
    """What is left of a reach, seen from above, across a difference in height; None if that uses it up."""
    return math.sqrt(max(0.0, reach**2 - height**2)) if reach >= 0 and within(abs(height), reach) else None


def along(a: Point, b: Point, fraction: float) -> Point:
    return (a[0] + (b[0] - a[0]) * fraction, a[1] + (b[1] - a[1]) * fraction)


def toward(a: Point, b: Point, length: float) -> Point:
    """The point that far from a in the direction of b; due east if they are one point."""
    apart = math.dist(a, b)
    return along(a, b, length / apart) if apart > 1e-12 else (a[0] + length, a[1])


def around(centre: Point, radius: float, angle: float) -> Point:
    return (centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle))
