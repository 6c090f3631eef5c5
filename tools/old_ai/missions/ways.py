"""How far a model is from the places that a mission cares about."""

import math
from collections.abc import Callable
from functools import lru_cache, partial
from typing import NamedTuple

import shapely

from game.missions.roles import layout_in
from game.skirmish.battle import AnyBattle
from game.skirmish.edges import strip
from game.table.bases import Base, near
from game.table.lengths import Point
from game.table.movement.walking import walking_distance, walking_distance_into
from game.table.moves import Footing
from game.table.terrain import Edge
from tools.old_ai.missions import weights as w
from tools.old_ai.missions.sites import Site

ToGo = Callable[[Point], float]
_USUAL_RADIUS = 0.5


class Runner(NamedTuple):
    """A model on the table, as far as getting somewhere goes."""

    id: str
    base: Base
    stride: float
    """The inches that it covers in a round."""
    in_hand: float
    """The share of this round's stride that it has left."""
    vigour: float
    """From 1, unhurt, towards 0."""

    def in_time(self, inches: float, rounds_left: int) -> float:
        spare = self.stride * (rounds_left + min(1.0, self.in_hand / w.YET_TO_ACT)) - inches
        return 1.0 if spare >= 0 else w.TOO_LATE


class Ways:
    def __init__(self, opening: AnyBattle, footing: Footing) -> None:
        self._opening, self._footing = opening, footing
        self.presence: Callable[[Runner, Site, int], float] = lru_cache(16384)(self._presence)
        self.to_exit: Callable[[tuple[Edge, ...]], ToGo] = lru_cache(16)(self._to_exit)
        self.to_zone: Callable[[int], ToGo] = lru_cache(2)(self._to_zone)
        """By role."""

    def _to_exit(self, edges: tuple[Edge, ...]) -> ToGo:
        strips = (shapely.box(*strip(self._opening.table, edge, _USUAL_RADIUS)) for edge in edges)
        return walking_distance_into(
            self._opening.board, self._footing, _USUAL_RADIUS, shapely.union_all(list(strips))
        )

    def _to_zone(self, role: int) -> ToGo:
        zone = layout_in(self._opening).zones[role].buffer(-_USUAL_RADIUS)
        return walking_distance_into(self._opening.board, self._footing, _USUAL_RADIUS, zone)

    def to_site(self, site: Site) -> ToGo:
        """Straight at a carrier, since each new goal costs a search of the table."""
        if site.carrier:
            return partial(math.dist, site.base.at)
        return walking_distance(self._opening.board, self._footing, _USUAL_RADIUS, site.base.at)

    def walk(self, base: Base, site: Site) -> float:
        """0 only if it is there by the rules."""
        if (self._opening.near if site.worked else near)(base, site.base, site.reach):
            return 0.0
        return max(0.1, self.to_site(site)(base.at) - base.radius - site.base.radius - site.reach)

    def _presence(self, runner: Runner, site: Site, rounds_left: int) -> float:
        """How much a model counts there, where 1 is standing at it unhurt."""
        if runner.id in site.done:
            return 0.0
        if not (walk := self.walk(runner.base, site)):
            late = site.worked and not (rounds_left or runner.in_hand)
            return runner.vigour * (w.TOO_LATE if late else w.AT_HAND if site.worked else 1.0)
        rounds = max(walk / runner.stride / 4, walk / runner.stride - runner.in_hand / 2)
        return runner.vigour * w.AWAY * math.pow(w.PATIENCE, rounds) * runner.in_time(walk, rounds_left)
