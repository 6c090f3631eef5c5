"""Thickening or mending a line costs by its crossings, so they are counted first."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.tiled import limits

_AT_A_TIME = 32
"""Segments, so that a hopeless tangle is refused before it has all been counted."""
_NEAR_MISS = 0.002
"""What two segments count for if only their bounding boxes meet. Finding that out takes time too."""


class Crossings:
    """Those of one map, which together keep to the limit."""

    def __init__(self) -> None:
        self._count = 0.0

    def add_lines(self, lines: BaseGeometry) -> None:
        self._add(_segments(lines))

    def add_outline(self, outline: shapely.Polygon) -> None:
        """A side that is walked both ways does not count: it is how a written map reaches a hole."""
        if not outline.is_valid:
            sides = _segments(outline.exterior)
            backwards = set(map(tuple, sides[:, ::-1].tolist()))
            self._add(sides[[tuple(side) not in backwards for side in sides.tolist()]])

    def _add(self, segments: np.ndarray) -> None:
        limits.at_most(self._count, limits.CROSSINGS, "crossings of lines")
        shapes = np.asarray(shapely.linestrings(np.stack([segments.real, segments.imag], axis=2)))
        tree = shapely.STRtree(shapes)
        for start in range(0, len(segments), _AT_A_TIME):
            near, others = tree.query(shapes[start : start + _AT_A_TIME])
            later = others > near + start
            ours, theirs = segments[near[later] + start], segments[others[later]]
            self._count += (_straddles(ours, theirs) & _straddles(theirs, ours)).sum() + _NEAR_MISS * len(
                ours
            )
            limits.at_most(self._count, limits.CROSSINGS, "crossings of lines")


def _segments(lines: BaseGeometry) -> np.ndarray:
    """The two ends of each, as complex numbers."""
    points, line = shapely.get_coordinates(shapely.get_parts(lines), return_index=True)
    ends = points[:, 0] + 1j * points[:, 1]
    return np.asarray(np.column_stack([ends[:-1], ends[1:]])[line[:-1] == line[1:]])


def _straddles(ours: np.ndarray, theirs: np.ndarray) -> np.ndarray:
    """Whether the ends of each of theirs lie on opposite sides of ours."""
    sides = ((theirs - ours[:, :1]) * np.conj(ours[:, 1:] - ours[:, :1])).imag.round(9)
    return np.asarray(sides[:, 0] * sides[:, 1] < 0)
