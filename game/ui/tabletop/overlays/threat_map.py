"""Where some models could move and then attack. Only a threat that has changed is worked out again."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, gap
from game.table.board import Board
from game.table.sight.threat import Threat, threat_slices
from game.ui.tabletop.backdrop import GroundMark
from game.ui.tabletop.jobs import SlicedJob, SlicedJobs
from game.ui.tabletop.pen import Pen

_CLOSE = 1.0
"""An attack of no longer a reach is shown as hand to hand."""
_DETAIL = 0.03
_KEPT = 128


class Threatened(NamedTuple):
    close: BaseGeometry
    far: BaseGeometry


class ThreatMap:
    def __init__(self, jobs: SlicedJobs, board: Board) -> None:
        self._jobs = jobs
        self._job_for = lru_cache(maxsize=_KEPT)(lambda threat: SlicedJob(threat_slices(board, threat)))
        self._last: GroundMark | None = None
        self.unfinished = False
        """Whether the last mark is an older one, which stands until the new is whole."""

    def mark(
        self, threats_of: Callable[[str], Sequence[Threat]], models: tuple[str, ...]
    ) -> GroundMark | None:
        wanted = (threats_of, models)
        found = self._jobs.want(wanted, lambda: self._fill(map(threats_of, models))).result
        self.unfinished = found is None
        if found:
            self._last = (found[0], partial(paint_threat, found[1]))
        return self._last

    def forget(self) -> None:
        self._last, self.unfinished = None, False

    def _fill(
        self, by_model: Iterable[Sequence[Threat]]
    ) -> Iterator[tuple[tuple[Threat, ...], Threatened] | None]:
        areas: dict[bool, list[BaseGeometry]] = {True: [], False: []}
        threats: tuple[Threat, ...] = ()
        for each in by_model:
            threats += tuple(map(_local, each))
            yield None
        for threat in threats:
            job = self._job_for(threat)
            while job.result is None:
                job.result = next(job.slices)
                yield None
            areas[threat.reach <= _CLOSE].append(job.result)
        close = shapely.union_all(areas[True]).simplify(_DETAIL)
        yield None
        far = shapely.union_all(areas[False]).simplify(_DETAIL)
        yield None
        yield threats, Threatened(close, far.difference(close))


def _local(threat: Threat) -> Threat:
    """Without the bases that it cannot meet, so that a move far away does not make it new."""
    mover = threat.mover

    def met(base: Base, reach: float = 0) -> bool:
        return gap(mover.base, base) <= mover.allowance + reach + 0.1

    near = replace(
        mover,
        blockers=tuple(filter(met, mover.blockers)),
        passable=(),  # a friend takes only a base's worth of ends, which the attack's own reach covers
        never_within=tuple(ring for ring in mover.never_within if met(ring.base, ring.reach)),
        end_beyond=tuple(ring for ring in mover.end_beyond if met(ring.base, ring.reach)),
    )
    return replace(threat, mover=near, label="")


def paint_threat(found: Threatened, pen: Pen) -> None:
    """Dots can be shot; a wash can be reached hand to hand. Stripes are kept for hazards."""
    risk = pen.ui.palette.risk
    pen.fill(found.far, risk, 170, "dots")
    pen.fill(found.close, risk, 84)
    pen.outline(found.far, risk, 1.2)
    pen.outline(found.close, risk, 2)
