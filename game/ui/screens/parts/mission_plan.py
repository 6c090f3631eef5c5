"""A mission drawn over the plan of a table: its zones, how its hazards grow, its markers and its neutrals."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

import pygame
import shapely
from shapely.geometry.base import BaseGeometry

from game.engine.mission import HazardEntry, Mission
from game.engine.scenario import Info
from game.engine.sides import BLUE, ORANGE, other
from game.engine.text import typed
from game.missions.layout import MissionLayout, layout_of
from game.missions.markers import look_of
from game.missions.roles import chosen_role, role_names
from game.skirmish.edges import strip
from game.table.layout.needs import relics_on
from game.table.lengths import Point
from game.table.outlines import footprint, polygons
from game.table.terrain import EDGES, Kind, Table
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit import Ui
from game.ui.screens.parts.table_plan import TablePlan

_ROUNDS_SHOWN = 6
_HAZARD_INKS = {
    "water": (40, 120, 220),
    "fire": (240, 90, 30),
    "forest": (20, 90, 30),
    "dark": (10, 0, 30),
    "ash": theme.ASH,
}
_MARKER_SIZE = 34


def draw_aims(ui: Ui, plan: TablePlan, info: Info, table: Table, options: Mapping[str, str]) -> None:
    """What a scenario or a mission puts on the table, and which buildings count."""
    if info.mission:
        draw_mission(ui, plan, layout_of(info.mission, table, info.needs), options)
    with ui.clipped(ui.box_of(plan.view)):
        for at in relics_on(table, info.needs):
            ui.image(marker("relic", plan.scale * 1.1), plan.box_at(ui, at))
        for number, piece in enumerate(table.of_kind(Kind.BUILDING) if info.needs.buildings[1] else (), 1):
            plan.outline(ui, piece, ui.palette.relic)
            middle = footprint(piece).centroid
            badge = plan.box_at(ui, (middle.x, middle.y)).clamp(ui.box_of(plan.view))
            with ui.floating():
                ui.plate(badge, theme.BACK, ui.palette.relic, 13)
                ui.text(str(number), badge, theme.NOTE.strong, ui.palette.relic, "centre")


def draw_mission(ui: Ui, plan: TablePlan, layout: MissionLayout, options: Mapping[str, str] = {}) -> None:
    """Until the roles are known, the first has Orange's colour."""
    mission, names = layout.mission, role_names(layout.mission)
    first = BLUE if names and chosen_role(mission, options, BLUE) == names[0] else ORANGE
    inks = (ui.palette.sides[first], ui.palette.sides[other(first)])
    with ui.clipped(ui.box_of(plan.view)):
        ui.surface.blit(_veil(mission, layout, plan.view.size, inks), plan.view)
        for name, zone in zip(names or ("One side", "The other"), layout.zones, strict=True):
            if not zone.is_empty:
                spot = zone.representative_point()
                _label(ui, plan, typed(name), (spot.x, spot.y))
        for hazard in mission.hazards:
            _label_hazard(ui, plan, layout, hazard)
        for entry in mission.markers:
            for at in (
                layout.rooms[: entry.most] if entry.place == "buildings" else map(layout.scaled, entry.at)
            ):
                if entry.travels:
                    goal = layout.scaled(entry.travels.to)
                    pygame.draw.aaline(ui.surface, theme.TEXT, plan.pixel(at), plan.pixel(goal), ui.px(2))
                    ui.icon("flag", plan.box_at(ui, goal))
                ui.image(marker(look_of(entry), ui.px(_MARKER_SIZE)), plan.box_at(ui, at))
        for role, ink in enumerate(inks):
            for number, at in enumerate(mission.force(layout.role_name(role)).at, 1):
                ui.plate(disc := plan.box_at(ui, layout.scaled(at)), theme.BACK, ink, 13, 2)
                ui.text(str(number), disc, theme.NOTE.strong, ink, "centre")
        for neutral in mission.neutrals:
            for at in map(layout.scaled, neutral.at):
                ui.plate(disc := plan.box_at(ui, at), theme.BACK, ui.palette.sides[2], 13, 2)
                ui.icon("threat", disc, 18, ui.palette.sides[2])


def _label_hazard(ui: Ui, plan: TablePlan, layout: MissionLayout, entry: HazardEntry) -> None:
    """On its last band. Unnamed, water looks like Blue's zone."""
    areas = [shapely.Polygon(), *_growth(layout, entry)]
    table = shapely.box(0, 0, layout.table.width, layout.table.height)
    for number in range(len(areas) - 1, 0, -1):
        if not (band := (areas[number] - areas[number - 1]) & table).is_empty:
            spot = band.representative_point()
            # To one side, for markers tend to lie on the middle line.
            aside = shapely.Point(layout.table.width / 5, spot.y)
            spot = aside if band.contains(aside) else spot
            waits = layout.mission.awaited("hazard starts", entry.name)
            when = "after an event" if waits else f"round {entry.from_round + number - 1}"
            _label(ui, plan, f"{typed(entry.name)}, {when}", (spot.x, spot.y))
            return


def _label(ui: Ui, plan: TablePlan, text: str, at: Point) -> None:
    box = (
        plan.box_at(ui, at)
        .centred(min(200, ui.width(text, theme.NOTE.strong) + 16), 24)
        .clamp(ui.box_of(plan.view))
    )
    with ui.floating():
        ui.plate(box, theme.BACK, radius=6)
        ui.line(text, box, theme.NOTE.strong, align="centre")


@lru_cache(maxsize=2)
def _veil(
    mission: Mission, layout: MissionLayout, size: tuple[int, int], inks: tuple[theme.Colour, ...]
) -> pygame.Surface:
    """A hazard is laid on once for each round, so it is darkest where it comes first."""
    areas = [(zone, ink, 60) for zone, ink in zip(layout.zones, inks, strict=True)]
    for entry in mission.hazards:
        areas += [(area, _HAZARD_INKS[entry.shown_as], 36) for area in _growth(layout, entry)]
    veil, scale = pygame.Surface(size, pygame.SRCALPHA), size[0] / layout.table.width
    for area, ink, alpha in areas:
        coat = pygame.Surface(size, pygame.SRCALPHA)
        for polygon in polygons(area):
            for ring, fill in ((polygon.exterior, alpha), *((hole, 0) for hole in polygon.interiors)):
                corners = [(x * scale, y * scale) for x, y in ring.coords]
                pygame.draw.polygon(coat, (*ink, fill), corners)
                pygame.draw.lines(coat, (*ink, 4 * alpha), True, corners, 2)
        veil.blit(coat)
    return veil


def _growth(layout: MissionLayout, entry: HazardEntry) -> Iterator[BaseGeometry]:
    source = layout.mission.marker(entry.marker)
    shown = 2 if layout.mission.awaited("hazard starts", entry.name) else _ROUNDS_SHOWN
    for round in range(entry.from_round, min((layout.mission.rounds or 99) + 1, entry.from_round + shown)):
        depth = entry.depth_after(round)
        if entry.shape == "around":
            yield shapely.MultiPoint([layout.scaled(at) for at in (source.at if source else ())]).buffer(
                depth
            )
        else:
            edges = [edge for edge in EDGES if entry.shape == "ring" or edge == entry.edge]
            yield shapely.union_all([shapely.box(*strip(layout.table, edge, depth)) for edge in edges])
