"""Where some models could move and then attack, filled in from rough to fine."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.model.bases import Base, gap
from game.table.model.board import Board
from game.table.sight.threat import Threat, threat_slices
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.jobs import SlicedJobs
from game.ui.tabletop.pen import Pen

_CLOSE = 1.0
"""An attack of no longer a reach is shown as hand to hand."""
_DETAIL = 0.015
_KEPT = 128
_FIRST_SLICES = 24


class Threatened(NamedTuple):
    close: BaseGeometry
    far: BaseGeometry
    slices: int
    """How much work each threat has had, at most."""


class _Growing:
    """One threat's area. Its rough shape comes early, and the rest only adds to it."""

    def __init__(self, board: Board, threat: Threat) -> None:
        self.area: BaseGeometry = shapely.Polygon()
        self.done = False
        self._slices, self._count = threat_slices(board, threat), 0

    def grow(self, slices: int) -> Iterator[None]:
        while not self.done and self._count < slices:
            area = next(self._slices, None)
            self.area, self.done = (self.area, True) if area is None else (area, False)
            self._count += 1
            yield None


class ThreatMap:
    def __init__(self, jobs: SlicedJobs, board: Board) -> None:
        self._jobs = jobs
        self._growing = lru_cache(maxsize=_KEPT)(partial(_Growing, board))
        self.unfinished = False
        """Whether the last mark is not the whole truth yet."""

    def mark(self, threats: Iterable[Threat]) -> GroundMark | None:
        wanted = _essential(tuple(threats))
        job = self._jobs.want(wanted, lambda: self._fill(wanted))
        found, self.unfinished = job.result, not job.done
        return ((wanted, found.slices), partial(_paint, found)) if found else None

    def _fill(self, threats: Sequence[Threat]) -> Iterator[Threatened | None]:
        """Every threat roughly, and then all again more finely, so that the whole picture comes soon."""
        growing, slices = {threat: self._growing(threat) for threat in threats}, _FIRST_SLICES
        while True:
            close: BaseGeometry = shapely.Polygon()
            far = close
            for threat, each in growing.items():
                yield from each.grow(slices)
                area = each.area.simplify(_DETAIL)
                close, far = (close | area, far) if threat.reach <= _CLOSE else (close, far | area)
                yield None
            yield Threatened(close, far.difference(close), slices)
            if all(each.done for each in growing.values()):
                return
            slices *= 2


@lru_cache(maxsize=32)
def _essential(threats: tuple[Threat, ...]) -> tuple[Threat, ...]:
    """Less any that a longer reach covers."""
    local = dict.fromkeys(map(_local, threats))
    longest = {
        replace(t, reach=0, least=0): t.reach for t in sorted(local, key=lambda t: t.reach) if not t.least
    }
    return tuple(t for t in local if t.reach <= _CLOSE or t.least or t.reach == longest[replace(t, reach=0)])


def _local(threat: Threat) -> Threat:
    """Without the bases that it cannot meet, so that a move far away does not make it new."""
    mover = threat.mover

    def met(base: Base, reach: float = 0) -> bool:
        return gap(mover.base, base) <= mover.allowance + reach + 0.1

    near = replace(
        mover,
        blockers=tuple(filter(met, mover.blockers)),
        passable=tuple(filter(met, mover.passable)),
        never_within=tuple(ring for ring in mover.never_within if met(ring.base, ring.reach)),
        end_beyond=tuple(ring for ring in mover.end_beyond if met(ring.base, ring.reach)),
    )
    return replace(threat, mover=near, label="")


def _paint(found: Threatened, pen: Pen) -> None:
    """Dots can be shot; a wash can be reached hand to hand. Stripes are kept for hazards."""
    risk = pen.ui.palette.risk
    pen.fill(found.far, risk, 170, "dots")
    pen.fill(found.close, risk, 84)
    pen.outline(found.far, risk, 1.2)
    pen.outline(found.close, risk, 2)
