"""Where a model could attack after moving."""

from collections import deque
from collections.abc import Iterator
from functools import lru_cache

import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.bases import Base, distance, gap
from game.table.board import PLATFORMS, SOLIDS, Board
from game.table.lengths import TOLERANCE, plan_reach, within
from game.table.movement.ground import ground_of
from game.table.movement.mover import Mover
from game.table.outlines import circle, footprint, polygons
from game.table.reach import reach_of
from game.table.sight.joints import GRAZE
from game.table.sight.lines import Sighting, sees
from game.table.sight.viewshed import Viewshed
from game.table.terrain import LOW

_ARMS_LENGTH = 1.0
"""So short a reach barely bends round a corner: cutting off what lies behind walls does for sight."""
_EYE_SPACING = 1.5
_STEP = 0.15
"""Between the spots from which a verdict tries for sight."""
_INSIDE = 0.02
_EYES_A_SPELL = 12
_SMOOTHING = 0.12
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
    if threat.sighting is None or threat.reach <= _ARMS_LENGTH or not threat.mover.allowance:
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
    return [Base((x, y), radius, z) for z, edge in edges for x, y in shapely.get_coordinates(edge).tolist()]


def threat_area(board: Board, threat: Threat) -> BaseGeometry:
    """A model can be hit if its base reaches into this area. It is for drawing: `can_hit` gives verdicts."""
    area = deque(threat_slices(board, threat), maxlen=1)[0]
    assert area is not None
    return area


def threat_slices(board: Board, threat: Threat) -> Iterator[BaseGeometry | None]:
    """None after each short spell of work, and at last `threat_area`."""
    ends = yield from reach_of(board, threat.mover).sketch()
    parts = []
    for part in _parts(board, threat, ends):
        parts += [] if part is None else polygons(part.simplify(_INSIDE))
        yield None
    found = shapely.union_all(parts)
    yield None
    yield found.buffer(_NOTCH, quad_segs=2).buffer(-_NOTCH, quad_segs=2) & board.outline


def _parts(board: Board, threat: Threat, area: BaseGeometry) -> Iterator[BaseGeometry | None]:
    base, sighting = threat.mover.base, threat.sighting
    ground = ground_of(board, base.radius, threat.mover.footing)
    for z, region in ground.levels:
        ends = area if ground.flat else area & region
        if z == ground.z(base.at):
            ends |= circle(base.at, 2 * TOLERANCE)  # it can always attack from where it stands
        if not ends.area:
            continue
        if sighting and (threat.reach > _ARMS_LENGTH or threat.least):
            yield from _in_sight(board, threat, sighting, ends, z)
            continue
        for target_z, target_region in ground.levels:
            if (span := plan_reach(threat.reach, target_z - z)) is not None:
                near: BaseGeometry = ends.simplify(_INSIDE).buffer(span + base.radius, quad_segs=8)
                if sighting and threat.reach:
                    sides = polygons(near - _screens(board, sighting, z))
                    near = shapely.MultiPolygon([side for side in sides if side.intersects(ends)])
                yield near & target_region


@lru_cache(maxsize=32)
def _screens(board: Board, sighting: Sighting, z: float) -> BaseGeometry:
    """The solids that hide what is just behind them from an eye on a surface."""
    if sighting.flat:
        tall = [piece for piece in board.on(SOLIDS) if not within(piece.height, LOW)]
    else:
        walls = board.on(SOLIDS & ~PLATFORMS)
        tall = [piece for piece in walls if board.top(piece, sighting.trenches) > z + sighting.eye]
    return shapely.union_all([footprint(piece).buffer(GRAZE, join_style="mitre") for piece in tall])


def _in_sight(
    board: Board, threat: Threat, sighting: Sighting, ends: BaseGeometry, z: float
) -> Iterator[BaseGeometry | None]:
    """Whatever can be seen from inside an area can be seen from its outline, so the eyes stand along that."""
    radius = threat.mover.base.radius
    if sighting.from_rim:
        ends, radius = ends.buffer(radius - TOLERANCE), 0.0
    if not threat.least:
        yield ends & board.outline
    spacing = min(_EYE_SPACING, (threat.reach + radius) / 2)
    outline = ends.boundary.simplify(_SMOOTHING).segmentize(spacing)
    eyes = list(dict.fromkeys((x, y) for x, y in shapely.get_coordinates(outline).tolist()))
    viewshed = Viewshed(board, sighting, ends, threat.reach + radius)
    for index in sorted(range(len(eyes)), key=lambda index: index % 8):  # far apart, they leave least to test
        viewshed.look(Base(eyes[index], radius, z), threat.reach, threat.least)
        yield None
    yield viewshed.area()
