"""What a scenario asks of its table, and the reasons for which it may refuse one."""

import math
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
import shapely
from msgspec import Struct
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.table.layout.clearance import keep_clear
from game.table.lengths import TOLERANCE, Point, within
from game.table.outlines import footprint, polygons
from game.table.terrain import EDGES, LOW, Edge, Kind, Table, opposite

_SAME_SIZE = 0.05
_PACKING_STEP = 0.1
SMALL_BASE = 0.5
_RELIC_STEP = 0.25
_POCKET_RIM = 0.05
"""The referee lets a base stand a trifle nearer to a wall than the regions show."""
SHORTEST_SIDE, LONGEST_SIDE = 12, 120
"""Of a table for a scenario that takes any size."""


class Needs(Struct, frozen=True, cache_hash=True):
    """Density, looks and the upper counts bind scattered and supplied tables, never a player's own."""

    size: tuple[float, float]
    radius: float
    """Of the largest base."""
    pieces: tuple[int, int]
    looks: tuple[str, ...]
    """The grounds to scatter on."""
    zone_depth: float = 6
    models: int = 4
    """How many bases a deployment zone must hold."""
    any_edge: bool = False
    """The sides may also deploy west and east."""
    levels: bool = False
    """Platforms are stood on; otherwise they are walls."""
    climb: float = LOW
    """The tallest solid that a model can get over."""
    covered: tuple[float, float] = (0, 1)
    buildings: tuple[int, int] = (0, 0)
    clearing: float = 0
    """The radius of an empty circle at the centre, where something stands."""
    marker: float = 0
    """Every base must get this near a marker at the centre, from all four edges."""
    trenches: bool = False
    """Trench lines, craters and wire, and no open lane through the centre."""
    relics: int = 0
    relic_spacing: float = 6
    relic_band: float = 2
    """How far a relic may be from the centre line."""
    relic_margin: float = 3
    """How near a relic may be to the side edges."""
    relic_reach: float = 1
    any_size: bool = False
    """Only the buildings are checked, and `size` is only the size to scatter."""

    @property
    def centre(self) -> Point:
        return (self.size[0] / 2, self.size[1] / 2)

    @property
    def home_edges(self) -> tuple[Edge, ...]:
        return EDGES if self.any_edge else ("north", "south")

    @property
    def facing_edges(self) -> tuple[Edge, ...]:
        """One of each pair of home edges."""
        return ("north", "west") if self.any_edge else ("north",)


class Access:
    """Where the centre of a scenario's largest base can stand, and where it can get to from each edge."""

    def __init__(self, table: Table, needs: Needs) -> None:
        self.table, self.needs = table, needs
        self._radius = needs.radius - TOLERANCE
        barred, crossed = keep_clear(table, self._radius, needs.climb, needs.levels)
        passable = self._strip("north", table.height).difference(barred)
        self.standable = passable.difference(crossed)
        self.regions = polygons(passable)
        """No base can get from one to another."""
        self._fields: dict[tuple[BaseGeometry, BaseGeometry], BaseGeometry] = {}
        self._reached: dict[tuple[Edge, float], BaseGeometry] = {}

    def _strip(self, edge: Edge, depth: float) -> BaseGeometry:
        """The centres of bases that lie wholly within `depth` of an edge."""
        width, height, r = self.table.width, self.table.height, self._radius
        return shapely.box(
            (width - depth if edge == "east" else 0) + r,
            (height - depth if edge == "south" else 0) + r,
            (depth if edge == "west" else width) - r,
            (depth if edge == "north" else height) - r,
        )

    def zone(self, edge: Edge) -> BaseGeometry:
        return self.standable.intersection(self._strip(edge, self.needs.zone_depth))

    def centres(self, zone: BaseGeometry) -> BaseGeometry:
        """Of the bases that stand wholly inside a zone."""
        return self.standable & zone.buffer(-self._radius)

    def room(self, centres: BaseGeometry, wanted: int) -> int:
        """How many of so many bases fit on those centres, packed along the rim."""
        rims = shapely.segmentize([each.boundary for each in polygons(centres)], _PACKING_STEP)
        spots, bases = shapely.get_coordinates(rims), 0
        while len(spots) and bases < wanted:
            spots, bases = spots[np.hypot(*(spots - spots[0]).T) >= 2 * self._radius], bases + 1
        return bases

    def field(self, first: BaseGeometry, second: BaseGeometry) -> BaseGeometry:
        """Where the battle is fought: the region with most of both zones. Empty, if none joins them."""
        if (first, second) not in self._fields:
            zones = [self.centres(first), self.centres(second)]
            shapely.prepare(zones)
            joining = [each for each in self.regions if all(zone.intersects(each) for zone in zones)]
            small = replace(self.needs, radius=SMALL_BASE, climb=LOW)
            if len(joining) > 1 and self.needs != small:  # Bases of every size must choose alike.
                chosen = access(self.table, small).field(first, second)
                joining = [each for each in joining if each.intersects(chosen)] or joining
            if len(joining) > 1:
                joining.sort(key=lambda region: -min((region & zone).area for zone in zones))
            self._fields[first, second] = joining[0] if joining else shapely.Polygon()
        return self._fields[first, second]

    def field_by(self, edge: Edge) -> BaseGeometry:
        """For zones along that edge and the opposite one."""
        depth = self.needs.zone_depth
        first, second = (
            self._strip(each, depth).buffer(self._radius, join_style="mitre")
            for each in sorted((edge, opposite(edge)))
        )
        return self.field(first, second)

    def reached_from(self, edge: Edge, depth: float = 0) -> BaseGeometry:
        """Where a move can end, starting within `depth` of the edge: by default, in its zone."""
        key = (edge, depth or self.needs.zone_depth)
        if key not in self._reached:
            start = self.standable.intersection(self._strip(*key))
            shapely.prepare(start)
            joined = [region for region in self.regions if start.intersects(region)]
            self._reached[key] = self.standable.intersection(shapely.MultiPolygon(joined))
            shapely.prepare(self._reached[key])
        return self._reached[key]

    def edges_near(
        self, thing: BaseGeometry, reach: float, edges: Iterable[Edge], depth: float = 0
    ) -> list[Edge]:
        """The edges from which a base's centre can get within `reach` of a thing."""
        return [edge for edge in edges if self.reached_from(edge, depth).dwithin(thing, reach + TOLERANCE)]

    @cached_property
    def battlefields(self) -> list[BaseGeometry]:
        """Where a base from either zone can stand. On a table that nothing joins, what each can get to."""
        fields = [each & self.standable for each in map(self.field_by, self.needs.facing_edges) if each.area]
        shapely.prepare(fields)
        return fields or [self.reached_from(edge) for edge in self.needs.home_edges]

    def can_reach(self, thing: BaseGeometry, reach: float) -> bool:
        return any(each.dwithin(thing, reach + TOLERANCE) for each in self.battlefields)


@lru_cache(maxsize=16)
def access(table: Table, needs: Needs) -> Access:
    return Access(table, needs)


@lru_cache(maxsize=16)
def pockets(table: Table, needs: Needs, first: BaseGeometry, second: BaseGeometry) -> BaseGeometry:
    """The centres that are cut off from the field between two zones: on foot, if that joins the zones."""
    for climb in (LOW, needs.climb):
        ways = access(table, replace(needs, climb=climb))
        if (field := ways.field(first, second)).area:
            others = shapely.MultiPolygon([each for each in ways.regions if each is not field])
            return others.buffer(_POCKET_RIM) - field
    return shapely.Polygon()


def why_not_table(table: Table, needs: Needs) -> list[str]:
    """Every reason to refuse a table: its size, too few buildings, no room, an objective out of reach."""
    if wanted := _other_size_wanted(table, needs):
        wrong = f'It is {round(table.width, 2):g}" × {round(table.height, 2):g}", and must be {wanted}.'
        return [wrong, *_too_few_buildings(len(table.of_kind(Kind.BUILDING)), needs)]
    ways = access(table, needs)
    if needs.any_size:
        return _building_faults(ways)
    objectives = [*_building_faults(ways), *_centre_faults(ways), *_relic_faults(ways)]
    return [*_zone_faults(ways), *objectives]


def _zone_faults(ways: Access) -> list[str]:
    needs = ways.needs
    zones = {edge: ways.zone(edge) for edge in needs.home_edges}
    shut_in = [e for e in zones if ways.room(zones[e] & ways.field_by(e), needs.models) < needs.models]
    if cramped := [edge for edge in shut_in if ways.room(zones[edge], needs.models) < needs.models]:
        return [f"There is no room to deploy {needs.models} models by the {edge} edge." for edge in cramped]
    if parted := [edge for edge in needs.facing_edges if ways.field_by(edge).is_empty]:
        return [f"No base can get from the {edge} zone to the {opposite(edge)} zone." for edge in parted]
    return [
        f"By the {e} edge there is no room for {needs.models} models that could get out." for e in shut_in
    ]


def can_crop(table: Table, needs: Needs) -> bool:
    """Whether the table is the wrong size only by being too large."""
    holds = within(needs.size[0], table.width) and within(needs.size[1], table.height)
    return holds and bool(_other_size_wanted(table, needs))


def _other_size_wanted(table: Table, needs: Needs) -> str:
    size = (table.width, table.height)
    if needs.any_size:
        fits = within(SHORTEST_SIDE, min(size)) and within(max(size), LONGEST_SIDE)
        return "" if fits else f'from {SHORTEST_SIDE}" to {LONGEST_SIDE}" a side'
    return "" if math.dist(size, needs.size) <= _SAME_SIZE else '{:g}" × {:g}"'.format(*needs.size)


def _too_few_buildings(count: int, needs: Needs, which: str = "") -> list[str]:
    if count >= needs.buildings[0]:
        return []
    return [f"It has {count} building{'' if count == 1 else 's'}{which}, and needs {needs.buildings[0]}."]


def _building_faults(ways: Access) -> list[str]:
    buildings = ways.table.of_kind(Kind.BUILDING)
    enterable = sum(ways.can_reach(footprint(building), 0) for building in buildings)
    return _too_few_buildings(len(buildings), ways.needs) or _too_few_buildings(
        enterable, ways.needs, " that a base can enter"
    )


def _centre_faults(ways: Access) -> list[str]:
    needs, centre = ways.needs, shapely.Point(ways.needs.centre)
    if needs.clearing and not ways.can_reach(centre, 0):
        return ["No base can reach the centre of the table, where the clearing must be."]
    if not needs.marker or ways.standable.is_empty:
        return []
    # A marker that would lie on a solid goes to the nearest clear spot.
    marker = shapely.Point(shapely.shortest_line(centre, ways.standable).coords[1])
    served = ways.edges_near(marker, needs.marker + needs.radius, EDGES, depth=2 * needs.radius + 0.1)
    return [f"No base can reach the centre marker from the {e} edge." for e in EDGES if e not in served]


def _relic_faults(ways: Access) -> list[str]:
    table, needs = ways.table, ways.needs
    if not needs.relics:
        return []
    if lost := [at for at in table.relics if not _can_seize(ways, at)]:
        return [f"No base can reach the relic at ({x:.1f}, {y:.1f})." for x, y in lost]
    if len(relic_spots(table, needs)) < needs.relics:
        return [f"There are not {needs.relics} spots near the centre line where a base can reach a relic."]
    relics = shapely.MultiPoint(relic_spots(table, needs))
    served = ways.edges_near(relics, needs.relic_reach + needs.radius, needs.home_edges)
    return [f"From the {edge} no base can reach a relic." for edge in needs.home_edges if edge not in served]


def _can_seize(ways: Access, at: Point) -> bool:
    return ways.can_reach(shapely.Point(at), ways.needs.relic_reach + ways.needs.radius)


def why_not_relic(table: Table, needs: Needs, at: Point, others: Iterable[Point]) -> str | None:
    if not within(abs(at[1] - table.height / 2), needs.relic_band):
        return f'A relic must be within {needs.relic_band:g}" of the centre line.'
    if not within(needs.relic_margin, min(at[0], table.width - at[0])):
        return f'A relic must be at least {needs.relic_margin:g}" from the side edges.'
    if not all(within(needs.relic_spacing, math.dist(at, other)) for other in others):
        return f'Relics must be at least {needs.relic_spacing:g}" apart.'
    if not _can_seize(access(table, needs), at):
        return f'No base can get within {needs.relic_reach:g}" of that spot.'
    return None


@lru_cache(maxsize=16)
def relics_on(table: Table, needs: Needs) -> tuple[Point, ...]:
    """Where a battle would put them. A table of the wrong size has none."""
    fits = all(abs(a - b) < 1 for a, b in zip((table.width, table.height), needs.size, strict=True))
    return relic_spots(table, needs) if needs.relics and fits else ()


def relic_spots(table: Table, needs: Needs) -> tuple[Point, ...]:
    """The map's own spots as far as they are legal, and the fairest others. Too few on a refused table."""
    own: list[Point] = []
    for at in table.relics:
        if len(own) < needs.relics and not why_not_relic(table, needs, at, own):
            own.append(at)
    if len(own) == needs.relics:
        return tuple(own)
    spots, costs = _relic_candidates(access(table, needs))
    fairest = [
        np.argsort(
            costs + abs(spots[:, 0] - table.width * (slot + 0.6) / (needs.relics + 0.2)), kind="stable"
        )
        for slot in range(needs.relics)
    ]
    from_the_west = [np.argsort(spots[:, 0], kind="stable")] * needs.relics
    tries = [_fill(kept, spots, orders, needs) for kept in (own, []) for orders in (fairest, from_the_west)]
    most = max(tries, key=len)
    return tuple(sorted(most))


@lru_cache(maxsize=4)
def _relic_candidates(ways: Access) -> tuple[np.ndarray, np.ndarray]:
    """Legal spots, and what counts against each: off the centre line, on a solid, or one side's alone."""
    table, needs = ways.table, ways.needs
    across = np.arange(needs.relic_margin, table.width - needs.relic_margin + TOLERANCE, _RELIC_STEP)
    down = np.arange(-needs.relic_band, needs.relic_band + TOLERANCE, 2 * _RELIC_STEP)
    xs, ys = (axis.ravel() for axis in np.meshgrid(across, down + table.height / 2))
    areas = ways.battlefields
    reach = needs.relic_reach + needs.radius
    clear = np.array([shapely.contains_xy(area, xs, ys) for area in areas])
    near = clear.copy()
    for area, row in zip(areas, near, strict=True):
        row[~row] = shapely.dwithin(area, shapely.points(xs[~row], ys[~row]), reach * 0.98)
    costs = 3 * abs(ys - table.height / 2) + 8 * ~clear.all(axis=0) + 50 * ~near.all(axis=0)
    legal = near.any(axis=0)
    return np.column_stack([xs, ys])[legal], costs[legal]


def _fill(kept: list[Point], spots: np.ndarray, orders: list[np.ndarray], needs: Needs) -> list[Point]:
    """Adds, from each order of preference, the first spot that is far enough from the rest."""
    chosen = list(kept)
    for order in orders:
        free = spots[order]
        for other in chosen:
            free = free[np.hypot(*(free - other).T) >= needs.relic_spacing]
        if len(free) and len(chosen) < needs.relics:
            chosen.append((float(free[0, 0]), float(free[0, 1])))
    return chosen
