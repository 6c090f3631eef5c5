"""The area that a move can spread over: a fan of straight legs from the start and from every turn reached."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from game.table.movement.rays import barriers_of
from game.table.movement.search import Search
from game.table.movement.slow import slow_ground
from game.table.movement.turns import FREE, NORMAL_X, NORMAL_Y, OPEN_RANGE, SLACK, Floats, Ints
from game.table.outlines import polygons
from game.table.spells import Work


class Detail(NamedTuple):
    sag: float
    """How far a fan's chord may fall short of its arc."""
    rough: float
    """How far the rim may be out between two rays."""
    least_rays: int
    """In a fan, beyond its first."""


FINE, SKETCH = Detail(0.012, 0.04, 2), Detail(0.06, 0.15, 1)

_OVERLAP = 0.04  # neighbouring fans share this angle, so that no crack is left between them
_SPECK = 0.01
_UNITED_AT_ONCE = 64
_CAST_AT_ONCE = 1500


def spread(search: Search, detail: Detail) -> Work[BaseGeometry]:
    """Everywhere that the centre can get to, whether or not it can stop there. It yields as it works."""
    while search.settle_next():
        yield
    parts = yield from _Fans(search, detail).outlines()
    while len(parts) > 1:
        parts = [*parts[_UNITED_AT_ONCE:], shapely.union_all(parts[:_UNITED_AT_ONCE])]
        yield
    return shapely.MultiPolygon([_without_specks(part) for whole in parts for part in polygons(whole)])


def _without_specks(part: shapely.Polygon) -> shapely.Polygon:
    return shapely.Polygon(part.exterior, [h for h in part.interiors if shapely.Polygon(h).area > _SPECK])


class _Fans:
    """Each array has an entry for each turn with a fan. A ray is a fan's number and an angle in it."""

    def __init__(self, search: Search, detail: Detail) -> None:
        self._search, self._detail, constraints = search, detail, search.constraints
        self._turns = (search.horizon - search.costs >= detail.rough / 2).nonzero()[0]
        rows, self._parents = search.turns[self._turns], np.array(search.parents)
        self._at, self._budget = rows[:, :2], search.horizon - search.costs[self._turns]
        self._middle, self._half = _openings(rows, _bearings(search.turns[self._parents[self._turns]], rows))
        table = constraints.board.table
        # Slow ground can halve a ray, so one twice as long as the table is long enough.
        self._length = np.minimum(self._budget, 2 * math.hypot(table.width, table.height))
        self._z = np.array([constraints.ground.z(search.points[turn]) for turn in self._turns.tolist()])
        self._barriers = barriers_of(constraints)
        self._slow = slow_ground(constraints.board, constraints.mover.footing.slow)

    def outlines(self) -> Work[list[BaseGeometry]]:
        if not len(self._turns):
            return []
        fan, angle = self._first_rays()
        rays = yield from self._refined(fan, angle, (yield from self._cast(fan, angle)))
        hubs = (self._half < math.pi).nonzero()[0]  # a fan that is no full circle has a corner at its turn
        rays.append((hubs, np.full(len(hubs), -math.pi), np.zeros(len(hubs))))
        fan, angle, far = map(np.concatenate, zip(*rays, strict=True))
        order = np.lexsort((angle, fan))
        rims = shapely.linearrings(self._ends(fan, angle, far)[order], indices=fan[order])
        fans = np.asarray(shapely.polygons(rims))
        yield
        flawed = ~shapely.is_valid(fans)
        fans[flawed] = shapely.make_valid(fans[flawed], method="structure", keep_collapsed=False)
        return list(fans)

    def _first_rays(self) -> tuple[Ints, Floats]:
        search, half = self._search, self._half
        counts = np.ceil(half / np.sqrt(2 * self._detail.sag / self._length)).astype(np.intp)
        counts = np.maximum(counts, self._detail.least_rays)
        fan = np.repeat(np.arange(len(half)), counts + 1)
        angle = half[fan] * (2 * (np.arange(len(fan)) - np.searchsorted(fan, fan)) / counts[fan] - 1)
        # A leg through each next turn makes the fan end exactly where that turn's own fan begins.
        onward = ((search.costs <= search.horizon) & np.isin(self._parents, self._turns))[1:].nonzero()[0] + 1
        # One into each corner of the table keeps its tip.
        table, inset = search.constraints.board.table, search.constraints.radius
        corners = np.array(list(product((inset, table.width - inset), (inset, table.height - inset))))
        near, corner = (np.linalg.norm(corners - self._at[:, None], axis=2) < self._length[:, None]).nonzero()
        aiming = np.concatenate([np.searchsorted(self._turns, self._parents[onward]), near])
        aims = np.concatenate([search.turns[onward, :2], corners[corner]])
        aimed = _wrapped(_bearings(self._at[aiming], aims) - self._middle[aiming])
        inside = np.abs(aimed) <= half[aiming]
        fan, angle = np.concatenate([fan, aiming[inside]]), np.concatenate([angle, aimed[inside]])
        order = np.lexsort((angle, fan))
        return fan[order], angle[order]

    def _refined(self, fan: Ints, angle: Floats, far: Floats) -> Work[list[tuple[Ints, Floats, Floats]]]:
        """These rays, and more wherever the rim between two of them is not straight."""
        rays, rough = [(fan, angle, far)], self._detail.rough
        pairs, split = np.array([angle[:-1], far[:-1], angle[1:], far[1:]]), fan[:-1] == fan[1:]
        fan = fan[1:]
        while True:
            a, far_a, b, far_b = pairs
            split &= (np.abs(far_a - far_b) > 2 * rough) & ((b - a) * np.maximum(far_a, far_b) > 2 * rough)
            if not split.any():
                return rays
            fan, (a, far_a, b, far_b) = fan[split], pairs[:, split]
            angle = (a + b) / 2
            far = yield from self._cast(fan, angle)
            rays.append((fan, angle, far))
            on_chord = 2 * far_a * far_b * np.cos(angle - a) / (far_a + far_b)
            split = np.tile((np.abs(far - on_chord) > rough) | (np.minimum(far_a, far_b) < rough), 2)
            fan, pairs = np.tile(fan, 2), np.hstack([[a, far_a, angle, far], [angle, far, b, far_b]])

    def _ends(self, fan: Ints, angle: Floats, far: Floats) -> Floats:
        angle = angle + self._middle[fan]
        ends: Floats = self._at[fan] + (far * np.array([np.cos(angle), np.sin(angle)])).T
        return ends

    def _cast(self, fan: Ints, angle: Floats) -> Work[Floats]:
        """How far the centre gets along each ray."""
        length = self._length[fan]
        lines, shares = np.stack([self._at[fan], self._ends(fan, angle, length)], axis=1), np.empty(len(fan))
        for first in range(0, len(fan), _CAST_AT_ONCE):
            yield
            some = slice(first, first + _CAST_AT_ONCE)
            clear, sure = self._barriers.stops(lines[some], self._z[fan[some]])
            shares[some] = np.minimum(clear, self._slow.afforded(*lines[some].reshape(-1, 4).T))
            for ray in ((~sure | (clear == 0)).nonzero()[0] + first).tolist():
                a, b = lines[ray].tolist()
                leg = self._search.constraints.walk(tuple(a), tuple(b))
                shares[ray] = min(leg.stop, leg.afforded(self._budget.item(fan.item(ray))))
                yield
        return np.asarray(length * shares)


def _bearings(starts: Floats, ends: Floats) -> Floats:
    return np.arctan2(ends[:, 1] - starts[:, 1], ends[:, 0] - starts[:, 0])


def _wrapped(angles: Floats) -> Floats:
    return (angles + math.pi) % math.tau - math.pi


def _openings(turns: Floats, heading: Floats) -> tuple[Floats, Floats]:
    """The middle and half the width of the directions in which a shortest route can go on from each turn."""
    east, south = turns[:, NORMAL_X], turns[:, NORMAL_Y]
    tangent = np.arctan2(south, east) + math.pi / 2
    tangent += np.where(np.cos(tangent - heading) < 0, math.pi, 0)
    half, ahead = np.arcsin(np.minimum(1.0, turns[:, SLACK])), _wrapped(heading - tangent)
    least, most = np.minimum(-half, ahead), np.maximum(half, ahead)
    no_corner, at_slow_ground = turns[:, FREE] >= OPEN_RANGE, (east != 0) | (south != 0)
    return (
        np.where(no_corner, heading, tangent + (least + most) / 2),
        np.where(no_corner, np.where(at_slow_ground, math.pi / 2, math.pi), (most - least) / 2 + _OVERLAP),
    )
