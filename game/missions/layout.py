"""Where a mission's things lie on the table in hand: its zones, and ground that both sides can reach."""

import math
from functools import cached_property, lru_cache

import shapely
from msgspec.structs import replace
from shapely.geometry.base import BaseGeometry

from game.engine.mission import MarkerEntry, Mission, Travels, is_open
from game.skirmish.edges import gap_to_edge, strip
from game.skirmish.stakes import Area
from game.table.bases import Base
from game.table.layout.needs import SMALL_BASE, Needs, access
from game.table.lengths import Point
from game.table.outlines import footprint, nearest_in, well_inside
from game.table.terrain import EDGES, LOW, Edge, Kind, Table

_ARC = 32
"""Segments in a quarter of a circle."""
_WHEEL_ROOM = 0.02


class MissionLayout:
    """A role is 0 for the first, which has the north, or 1."""

    def __init__(self, mission: Mission, table: Table, needs: Needs) -> None:
        self.mission, self.table, self.needs = mission, table, needs
        self.centre = (table.width / 2, table.height / 2)
        self.whole = shapely.box(0, 0, table.width, table.height)

    def scaled(self, at: Point) -> Point:
        width, height = self.mission.size
        return at[0] * self.table.width / width, at[1] * self.table.height / height

    @cached_property
    def zones(self) -> tuple[BaseGeometry, BaseGeometry]:
        table, deployment = self.table, self.mission.deployment
        depth = deployment.depth
        north, east, south, west = (shapely.box(*strip(table, edge, depth)) for edge in EDGES)
        match deployment.zones:
            case "corners":
                first, second = (
                    shapely.Point(at).buffer(depth, _ARC) for at in ((0, 0), (table.width, table.height))
                )
                return first & self.whole, second & self.whole
            case "centre":
                middle = shapely.Point(self.centre).buffer(depth, _ARC) & self.whole
                return (north | east | south | west) - middle, middle
            case "map" if len(table.zones) >= 2:
                return self._drawn_zones()
            case "boxes" if deployment.boxes:
                one, other = (
                    shapely.MultiPoint(list(map(self.scaled, box))).envelope for box in deployment.boxes
                )
                return one & self.whole, other & self.whole
        return north, south

    @cached_property
    def areas(self) -> tuple[Area, ...]:
        return tuple(map(Area, self.zones))

    def _drawn_zones(self) -> tuple[BaseGeometry, BaseGeometry]:
        """Each is the role's that it is named for. Of the others, the first role has those to the north."""
        roles = [name.casefold() for name in self.mission.roles or ()]
        shapes = [
            (zone.name.casefold(), shapely.make_valid(shapely.Polygon(zone.outline)))
            for zone in self.table.zones
        ]
        shapes.sort(key=lambda each: (round(each[1].centroid.y, 1), each[1].centroid.x))
        owners = [
            roles.index(name) if name in roles else int(2 * n >= len(shapes))
            for n, (name, _) in enumerate(shapes)
        ]
        if len(set(owners)) < 2:
            owners = [int(2 * n >= len(shapes)) for n in range(len(shapes))]
        first, second = (
            shapely.union_all(
                [shape for (_, shape), owner in zip(shapes, owners, strict=True) if owner == role]
            )
            for role in (0, 1)
        )
        return first & self.whole, second & self.whole

    def own_edges(self, role: int) -> tuple[Edge, ...]:
        """From the centre, and round it, every edge is as near as another."""
        zones, zone = self.mission.deployment.zones, self.zones[role]
        if zones == "centre":
            return EDGES
        if (zones == "boxes" or (zones == "map" and len(self.table.zones) >= 2)) and not zone.is_empty:
            middle = Base((zone.centroid.x, zone.centroid.y))
            return (min(EDGES, key=lambda edge: gap_to_edge(self.table, middle, edge)),)
        return ("south",) if role else ("north",)

    def role_name(self, role: int) -> str:
        """As the mission's keys have it. It is empty if the sides have no roles."""
        return self.mission.roles[role] if self.mission.roles else ""

    def entry_edges(self, role: int) -> tuple[Edge, ...]:
        """For its reserves."""
        edge = self.mission.force(self.role_name(role)).edge
        return (edge,) if edge else self.own_edges(role)

    def exit_edges(self, role: int) -> tuple[Edge, ...]:
        named = {"own": self.own_edges(role), "enemy": self.own_edges(1 - role), "any": EDGES}
        exits = [each.edge for each in self.mission.exits if is_open(each.side, self.role_name(role))]
        return tuple(edge for edge in EDGES if any(edge in named.get(each, (each,)) for each in exits))

    def drawn_zone(self, name: str) -> BaseGeometry:
        """All that the map draws under that name."""
        named = (zone for zone in self.table.zones if zone.name.casefold() == name.casefold())
        return shapely.union_all([shapely.make_valid(shapely.Polygon(zone.outline)) for zone in named])

    def spots_of(self, entry: MarkerEntry) -> list[Point]:
        """Where its markers lie, unless the players or the dice place them."""
        wanted = self.rooms[: entry.most] if entry.place == "buildings" else map(self.scaled, entry.at)
        return list(map(self._rollable if entry.travels else self.settled, wanted))

    def _rollable(self, at: Point) -> Point:
        """A marker that is pressed against a wall could not set off."""
        clear = self.ground.buffer(-_WHEEL_ROOM)
        return at if clear.is_empty or clear.intersects(shapely.Point(at)) else nearest_in(clear, at)

    def goal_of(self, travels: Travels) -> Point:
        return self.grounded(self.scaled(travels.to))

    def _shared(self, needs: Needs) -> BaseGeometry:
        """Where the largest bases cannot get from zone to zone, small ones may."""
        for radius in (needs.radius, SMALL_BASE):
            ways = access(self.table, replace(needs, radius=radius))
            if (field := ways.field(*self.zones)).area:
                return ways.standable & field
        standable = access(self.table, needs).standable
        return standable if standable.area else self.whole

    @cached_property
    def reachable(self) -> BaseGeometry:
        """Where a base of either side can stand, climbing if its rules let it."""
        return self._shared(self.needs)

    @cached_property
    def ground(self) -> BaseGeometry:
        """The same on foot."""
        return self._shared(replace(self.needs, climb=LOW, levels=False))

    def settled(self, at: Point) -> Point:
        """That spot, unless no base can reach it."""
        return at if self.reachable.dwithin(shapely.Point(at), self.needs.radius) else self.grounded(at)

    def grounded(self, at: Point) -> Point:
        return at if self.ground.intersects(shapely.Point(at)) else nearest_in(self.ground, at)

    @cached_property
    def between(self) -> BaseGeometry:
        """The ground that is in neither zone, if there is any."""
        clear = self.ground - shapely.union_all(self.zones).buffer(1)
        return clear if clear.area > 1 else self.ground

    @cached_property
    def rooms(self) -> list[Point]:
        """A spot inside each building that a base can enter, the nearest to the centre first."""
        floors = (footprint(building) & self.reachable for building in self.table.of_kind(Kind.BUILDING))
        middles = (well_inside(floor.buffer(0)) for floor in floors if floor.area > 0.01)
        return sorted(middles, key=lambda at: round(math.dist(at, self.centre), 3))


layout_of = lru_cache(maxsize=8)(MissionLayout)
