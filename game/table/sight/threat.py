"""Where a model could attack after moving."""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, distance, gap
from game.table.board import PLATFORMS, SOLIDS, Board
from game.table.lengths import TOLERANCE, plan_reach, within
from game.table.movement.ground import ground_of
from game.table.movement.mover import Mover
from game.table.outlines import circle, footprint, points_of, polygons
from game.table.reach import reach_of
from game.table.sight.joints import GRAZE
from game.table.sight.lines import Sighting, sees
from game.table.sight.viewshed import Viewshed
from game.table.spells import Work
from game.table.terrain import LOW

ARMS_LENGTH = 1.0
"""So short a reach barely bends round a corner: cutting off what lies behind walls does for sight."""
_EYE_SPACING = 1.5
_STEP = 0.15
"""Between the spots from which a verdict tries for sight."""
_INSIDE = 0.02
_EYES_A_SPELL = 12
_SMOOTHING = 0.12
_UNITED_AT_ONCE = 8
_NOTCH = 0.3  # no base hides in the notches between two eyes' views, so they are filled in


class Threat(Struct, frozen=True, cache_hash=True):
    """One way to move and then attack."""

    mover: Mover
    reach: float
    """Rim to rim; 0 is base contact."""
    sighting: Sighting | None = None
    """None if the attack needs no sight."""
    least: float = 0.0
    """The target must be more than this far away, unless it is 0."""
    label: str = ""


def can_hit(board: Board, threat: Threat, target: Base) -> bool:
    return any(tries_to_hit(board, threat, target))


def tries_to_hit(board: Board, threat: Threat, target: Base) -> Iterator[bool]:
    """`can_hit` in short spells of work."""

    def clear(base: Base) -> bool:
        if threat.least and within(distance(base, target), threat.least):
            return False
        return threat.sighting is None or sees(board, threat.sighting, base, target)

    yield from reach_of(board, threat.mover).tries_within(target, threat.reach, clear)
    if threat.sighting is None or threat.reach <= ARMS_LENGTH or not threat.mover.allowance:
        return
    # Sight may open only far inside the range. If it does anywhere in a move, it does at the move's limit.
    reach = reach_of(board, _undisturbed(threat.mover))
    while not reach.work_on_area():
        yield False
    for number, eye in enumerate(_outline(board, reach.mover)):
        if within(distance(eye, target), threat.reach) and clear(eye):
            yield True
        elif number % _EYES_A_SPELL == 0:
            yield False


def _undisturbed(mover: Mover) -> Mover:
    """Less the models that it could not meet, so that its area is worked out once wherever they go."""

    def meets(base: Base, reach: float = 0) -> bool:
        return within(gap(mover.base, base), mover.allowance + reach)

    return replace(
        mover,
        blockers=tuple(filter(meets, mover.blockers)),
        never_within=tuple(near for near in mover.never_within if meets(near.base, near.reach)),
    )


@lru_cache(maxsize=64)
def _outline(board: Board, mover: Mover) -> list[Base]:
    """The model at close steps round the edge of its move, on each level."""
    area, radius = reach_of(board, mover).area(), mover.base.radius
    levels = ground_of(board, radius, mover.footing).levels
    edges = (
        (z, (area & region).buffer(-_INSIDE).simplify(_INSIDE / 2).segmentize(_STEP)) for z, region in levels
    )
    return [Base(at, radius, z) for z, edge in edges for at in points_of(edge)]


def threat_area(board: Board, threat: Threat) -> BaseGeometry:
    """A model can be hit if its base reaches into this area. It is for drawing: `can_hit` gives verdicts."""
    area = deque(threat_slices(board, threat), maxlen=1)[0]
    assert area is not None
    return area


def threat_slices(board: Board, threat: Threat) -> Iterator[BaseGeometry | None]:
    """None after each short spell of work, and at last `threat_area`."""
    ends, area = (yield from reach_of(board, threat.mover).sketch()), ThreatArea(board)
    yield from area.add(threat, ends)
    yield (yield from area.whole())


class ThreatArea:
    """What any of some threats could hit. A crowd costs least if the longest ranges are added first."""

    def __init__(self, board: Board) -> None:
        self._board = board
        self._parts: list[BaseGeometry] = []
        self._viewsheds: dict[tuple[bool, bool], Viewshed] = {}
        self._stood: dict[tuple[Sighting, float], list[tuple[float, BaseGeometry]]] = defaultdict(list)
        """For a way of seeing from a height: each range to which eyes have looked, and from what area."""

    def add(self, threat: Threat, area: BaseGeometry) -> Work[None]:
        """`area` is where its move can end."""
        base, sighting = threat.mover.base, threat.sighting
        ground = ground_of(self._board, base.radius, threat.mover.footing)
        for z, region in ground.levels:
            ends = area if ground.flat else area & region
            if z == ground.z(base.at):
                ends |= circle(base.at, 2 * TOLERANCE)  # it can always attack from where it stands
            if not ends.area:
                continue
            if sighting and (threat.reach > ARMS_LENGTH or threat.least):
                yield from self._look(threat, sighting, ends, z)
                continue
            for target_z, target_region in ground.levels:
                if (span := plan_reach(threat.reach, target_z - z)) is not None:
                    near: BaseGeometry = ends.simplify(_INSIDE).buffer(span + base.radius, quad_segs=8)
                    if sighting and threat.reach:
                        sides = polygons(near - _screens(self._board, sighting, z))
                        near = shapely.MultiPolygon([side for side in sides if side.intersects(ends)])
                    yield from self._cover(near & target_region)

    def whole(self) -> Work[BaseGeometry]:
        for viewshed in self._viewsheds.values():
            yield from self._cover(viewshed.area())
        found = shapely.union_all(self._parts)
        yield
        found = found.buffer(_NOTCH, quad_segs=2)
        yield
        return found.buffer(-_NOTCH, quad_segs=2) & self._board.outline

    def _cover(self, area: BaseGeometry) -> Work[None]:
        yield
        self._parts.append(shapely.MultiPolygon(polygons(area.simplify(_INSIDE))))
        if len(self._parts) > _UNITED_AT_ONCE:
            latest = shapely.union_all(self._parts[1:])
            yield
            self._parts = [self._parts[0] | latest]
        yield

    def _look(self, threat: Threat, sighting: Sighting, ends: BaseGeometry, z: float) -> Work[None]:
        """Whatever can be seen from inside an area can be seen from its outline, so eyes stand there."""
        radius = threat.mover.base.radius
        if sighting.from_rim:
            ends, radius = ends.buffer(radius - TOLERANCE), 0.0
        if not threat.least:
            yield from self._cover(ends & self._board.outline)
        spacing = min(_EYE_SPACING, (threat.reach + radius) / 2)
        outline = ends.boundary.simplify(_SMOOTHING).segmentize(spacing)
        eyes = list(dict.fromkeys(points_of(outline)))
        if sighting.from_rim and not threat.least:
            for reach, stood in self._stood[sighting, z]:
                if eyes and reach >= threat.reach:
                    eyes = list(compress(eyes, ~shapely.contains_xy(stood, eyes)))
                    yield
            self._stood[sighting, z] += [(threat.reach, ends)] if eyes else []
        if (kind := (sighting.flat, sighting.trenches)) not in self._viewsheds:
            self._viewsheds[kind] = Viewshed(self._board, *kind)
        viewshed = self._viewsheds[kind]
        viewshed.turn_to(ends, threat.reach + radius)
        for index in sorted(range(len(eyes)), key=lambda index: index % 8):  # far apart, they leave least
            yield
            viewshed.look(Base(eyes[index], radius, z), sighting, threat.reach, threat.least)


@lru_cache(maxsize=32)
def _screens(board: Board, sighting: Sighting, z: float) -> BaseGeometry:
    """The solids that hide what is just behind them from an eye on a surface."""
    if sighting.flat:
        tall = [piece for piece in board.on(SOLIDS) if not within(piece.height, LOW)]
    else:
        walls = board.on(SOLIDS & ~PLATFORMS)
        tall = [piece for piece in walls if board.top(piece, sighting.trenches) > z + sighting.eye]
    return shapely.union_all([footprint(piece).buffer(GRAZE, join_style="mitre") for piece in tall])
