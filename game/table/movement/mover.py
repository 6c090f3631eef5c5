"""A move as plain data: who moves, how it treats terrain, the route it takes and what happens on the way."""

from enum import StrEnum

from msgspec import Struct

from game.table.bases import Base
from game.table.lengths import Point
from game.table.terrain import Kind, Piece

Rect = tuple[float, float, float, float]
"""West, north, east, south. Infinite sides make a half-plane."""


class Footing(Struct, frozen=True, cache_hash=True):
    """How one kind of move treats terrain. By default the table is flat and nobody climbs."""

    slow: tuple[Kind, ...] = (Kind.DIFFICULT, Kind.DANGEROUS, Kind.TRENCH)
    """Ground that costs double while the centre is in it."""
    barred: tuple[Kind, ...] = ()
    """Ground that the centre may not move in at all."""
    avoided: tuple[Kind, ...] = ()
    """Ground that the centre may leave but not enter."""
    hurdles: bool = True
    """Low obstacles can be crossed."""
    platforms: bool = False
    """Platform tops are surfaces. Otherwise they are solids, and nothing below applies."""
    trenches: bool = False
    """Trench bottoms are surfaces."""
    step: float = 1.0
    """A face up to this high is crossed free, up or down."""
    trench_step: float = 3.0
    """So is a trench's side under this depth."""
    ladders: bool = False
    """A ladder can be used, and costs its height."""
    climbs: bool = False
    """Any other face can be climbed, up or down, and costs its height."""
    drop: float = 0.0
    """A face up to this high is jumped down, free, rather than climbed."""
    leap: float = 0.0
    """The widest gap that can be jumped, any rise included."""


class Near(Struct, frozen=True, gc=False):
    """Everywhere within `reach` of a base, rim to rim, height included."""

    base: Base
    reach: float


class Mover(Struct, frozen=True, cache_hash=True):
    base: Base
    allowance: float
    footing: Footing = Footing()
    blockers: tuple[Base, ...] = ()
    """Neither crossed nor ended on."""
    passable: tuple[Base, ...] = ()
    """Crossed, but not ended on."""
    never_within: tuple[Near, ...] = ()
    """Kept out of all the way. A base that starts inside one may come no nearer."""
    end_beyond: tuple[Near, ...] = ()
    stay_within: tuple[Near, ...] = ()
    keep_out: tuple[Rect, ...] = ()
    """No part of the base enters these, unless it starts there."""


class Route(Struct, frozen=True, gc=False):
    points: tuple[Point, ...]
    """From the start to the end."""
    cost: float

    @property
    def end(self) -> Point:
        return self.points[-1]

    def then(self, rest: "Route") -> "Route":
        return Route(self.points + rest.points[1:], self.cost + rest.cost)


class CrossingKind(StrEnum):
    LADDER = "ladder"
    CLIMB = "climb"
    DROP = "drop"
    LEAP = "leap"
    DANGER = "danger"


class Crossing(Struct, frozen=True):
    """Something that happens along a route."""

    kind: CrossingKind
    at: Point
    """Where the centre meets the face, the gap or the dangerous ground."""
    height: float
    """Gained, or lost if negative."""
    cost: float
    """Of the route up to here, this crossing not included."""
    to: Point
    """Where it is over: the far side of a gap, otherwise the same as `at`."""
    piece: Piece | None = None
