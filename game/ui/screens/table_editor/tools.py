"""What clicks and drags do in the table editor, and what is drawn to show it."""

import math
from collections.abc import Callable, Sequence
from typing import Literal

import shapely
from shapely import Polygon

from game.engine.text import bold
from game.table.bases import Base
from game.table.layout import editing
from game.table.layout.arranging import FITTINGS
from game.table.layout.editing import Feature, area_of
from game.table.lengths import Point, along
from game.table.outlines import polygons, wall_along
from game.table.terrain import DeploymentZone, Kind, Piece
from game.tiled.converting.pieces import manageable
from game.ui import theme
from game.ui.screens.table_editor.draft import TableDraft
from game.ui.tabletop.gestures import Drag, Gestures
from game.ui.tabletop.pen import Pen
from game.ui.tabletop.table_view import TableView

Tool = Kind | Literal["select", "zone", "relic"]
Outline = Literal["box", "oval", "line", "corners"]
TURN_STEP = 15
_GRID = 0.25
_KNOB = 3.5
"""How far the handle that turns a piece stands off it, in grasps."""
_MOST_HANDLES = 120


class EditorTools:
    def __init__(self, view: TableView, draft: TableDraft) -> None:
        self.app, self.draft, self.gestures = view.app, draft, Gestures(view, self)
        self.tool: Tool = "select" if draft.table.pieces else Kind.WALL
        self.outline: Outline = "box"
        self.grid = not draft.art.stamps
        self.corners: list[Point] = []
        """Of the line or outline that is being clicked out."""
        self._ghosts: Sequence[Feature] = ()

    def take(self, tool: Tool) -> None:
        self.tool, self.corners = tool, []
        self.draft.pick(None)

    def draw_as(self, outline: Outline) -> None:
        self.outline, self.corners = outline, []
        self.tool = self.tool if self.drawing else Kind.WALL

    @property
    def drawing(self) -> bool:
        return self.tool not in ("select", "relic", *FITTINGS)

    @property
    def advice(self) -> str:
        if self.tool == "select":
            if self.draft.picked:
                return f"{bold('Drag')} it, a corner or its knob. Shift frees a corner; a click removes one."
            return f"{bold('Click')} something to change it, or choose what to draw."
        if self.tool in FITTINGS:
            return f"{bold('Click')} the edge of a {' or '.join(FITTINGS[Kind(self.tool)])}."
        if self.tool == "relic":
            return f"{bold('Click')} where a relic lies."
        if self.outline in ("box", "oval"):
            return f"{bold('Drag')} across the table to draw it."
        return f"{bold('Click')} each corner, and the last one again to finish."

    def swap(self, old: Sequence[Feature], new: Sequence[Feature]) -> None:
        if refusal := self.draft.swap(old, new):
            self.app.toast(refusal)

    def carry(self, by: Point = (0, 0), turn: float = 0, scale: float = 1) -> None:
        if group := self.draft.group:
            self.swap(group, editing.carried(group, by, turn, scale))

    def copy(self) -> None:
        self.swap([], editing.renumbered(self.draft.table, editing.carried(self.draft.group, (1, 1))))
        self.tool = "select"

    def _snapped(self, point: Point) -> Point:
        step = _GRID if self.grid and self.gestures.snapping else 0.001
        return round(round(point[0] / step) * step, 3), round(round(point[1] / step) * step, 3)

    # Gestures

    def click(self, point: Point) -> None:
        draft, picked, corner = self.draft, self.draft.picked, self._handle_at(point, self._corner_handles())
        if self.tool == "select" and corner is not None and picked and not isinstance(picked, tuple):
            self.swap([picked], [editing.without_corner(picked, corner)])
        elif self.tool == "select" or (self.drawing and self.outline in ("box", "oval")):
            draft.pick(editing.feature_at(draft.table, point, self.gestures.grasp))
            self.tool = "select" if draft.picked else self.tool
        elif not self.drawing:
            if new := self._stamped(point):
                self.swap([], new)
            else:
                self.app.toast(self.advice)
        elif (end := self._handle_at(point, self.corners[:1] + self.corners[-1:])) is not None:
            self.corners += self.corners[:1] if end == 0 and self.outline == "line" else []
            self.finish()
        else:
            self.corners.append(self._snapped(point))

    def finish(self) -> None:
        corners, self.corners = self.corners, []
        self.swap([], self._drawn(corners))

    def grab(self, point: Point) -> Drag | None:
        if self.tool == "select":
            return self._grab_feature(point)
        if not self.drawing or self.outline == "corners" or self.corners:
            return lambda to, done: self.click(to) if done else None
        return self._dragging([], lambda to: self._drawn([self._snapped(point), self._snapped(to)]))

    def _grab_feature(self, start: Point) -> Drag | None:
        draft, picked, snapped = self.draft, self.draft.picked, self._snapped
        if picked and not isinstance(picked, tuple):
            if self._handle_at(start, [self._knob(picked)]) is not None:
                group = draft.group
                return self._dragging(group, lambda to: editing.carried(group, turn=self._turn(picked, to)))
            if (corner := self._handle_at(start, self._corner_handles())) is not None:
                free = self.gestures.shifted
                return self._dragging(
                    [picked], lambda to: [editing.with_corner_moved(picked, corner, snapped(to), not free)]
                )
            if (side := self._handle_at(start, self._side_handles())) is not None:
                return self._dragging([picked], lambda to: [editing.with_corner(picked, side, snapped(to))])
        draft.pick(editing.feature_at(draft.table, start, self.gestures.grasp))
        if not (held := draft.group):
            return None
        return self._dragging(
            held, lambda to: editing.carried(held, snapped((to[0] - start[0], to[1] - start[1])))
        )

    def _dragging(self, old: Sequence[Feature], made: Callable[[Point], Sequence[Feature]]) -> Drag:
        def drag(to: Point, done: bool) -> None:
            if done:
                self.swap(old, made(to))
            else:
                self._ghosts = made(to)

        return drag

    def cancel_drag(self) -> None:
        self._ghosts = ()

    def back_out(self) -> None:
        if self.corners:
            self.corners.pop()
        else:
            self.take("select")

    # Shapes

    def _drawn(self, points: Sequence[Point]) -> list[Feature]:
        if len(set(points)) < (3 if self.outline == "corners" else 2):
            return []
        if self.outline == "line":
            wall = wall_along(shapely.LineString(points))
            # A scribble has more corners than a map allows in one piece.
            return self._shaped(*(polygons(wall) if self.tool == "zone" else manageable(wall)))
        if self.outline == "corners":
            return self._shaped(Polygon(points))
        a, b = points
        return self._shaped(editing.oval(a, b) if self.outline == "oval" else shapely.box(*a, *b))

    def _stamped(self, point: Point) -> list[Feature]:
        if self.tool == "relic":
            return [self._snapped(point)]
        area = editing.fitting_at(self.draft.table, Kind(self.tool), point)
        return self._shaped(area) if area else []

    def _shaped(self, *areas: Polygon) -> list[Feature]:
        """A new piece has the height and the look of the last of its kind."""
        table = self.draft.table
        if self.tool == "zone":
            return [editing.outlined(DeploymentZone((), f"Zone {len(table.zones) + 1}"), areas[0])]
        kind = Kind(self.tool)
        last = (Piece(0, kind, (), kind.default_height), *table.of_kind(kind))[-1]
        return editing.renumbered(
            table, [editing.outlined(Piece(0, kind, (), last.height, "", last.look), area) for area in areas]
        )

    # Handles

    def _handle_at(self, point: Point, handles: Sequence[Point]) -> int | None:
        nearest = min(range(len(handles)), key=lambda n: math.dist(point, handles[n]), default=None)
        return (
            None if nearest is None or math.dist(point, handles[nearest]) > self.gestures.grasp else nearest
        )

    def _corner_handles(self) -> Sequence[Point]:
        picked = self.draft.picked
        return picked.outline if self.tool == "select" and picked and not isinstance(picked, tuple) else ()

    def _side_handles(self) -> list[Point]:
        """A thin piece has none, or there would be nowhere left to pick it up."""
        corners, picked = self._corner_handles(), self.draft.picked
        roomy = picked and area_of(picked).area > area_of(picked).length * self.gestures.grasp
        return [along(corners[n - 1], at, 0.5) for n, at in enumerate(corners)] if roomy else []

    def _knob(self, feature: Feature) -> Point:
        return editing.middle_of(feature)[0], area_of(feature).bounds[1] - _KNOB * self.gestures.grasp

    def _turn(self, feature: Feature, to: Point) -> float:
        x, y = editing.middle_of(feature)
        step = TURN_STEP if self.grid and self.gestures.snapping else 1
        return round(math.degrees(math.atan2(to[0] - x, y - to[1])) / step) * step

    def draw(self, pen: Pen) -> None:
        picked, point = self.draft.picked, self.gestures.point
        if picked:
            trace(pen, picked, theme.ACCENT, 2.5)
        if picked and self._corner_handles() and not self._ghosts:
            self._draw_handles(pen, picked)
        ghosts = self._ghosts
        if point and self.corners:
            pen.line([*self.corners, self._snapped(point)], theme.TEXT)
            pen.ring(Base(self.corners[-1]), theme.TEXT, out=4)
        elif point and self.tool == "select" and not ghosts:
            if (under := editing.feature_at(self.draft.table, point, self.gestures.grasp)) not in (
                None,
                picked,
            ):
                trace(pen, under or point, theme.TEXT, 1.5)
        elif point and self.tool != "select" and not self.drawing:
            ghosts = self._stamped(point)
        if ghosts:
            self._draw_ghosts(pen, ghosts)

    def _draw_handles(self, pen: Pen, picked: Feature) -> None:
        corners = [at for at in self._corner_handles() if pen.camera.view.collidepoint(pen.camera.pixel(at))]
        pen.line([knob := self._knob(picked), (knob[0], area_of(picked).bounds[1])], theme.ACCENT)
        pen.ring(Base(knob), theme.TEXT, 3, out=5)
        if len(corners) <= _MOST_HANDLES:
            for at in self._side_handles():
                pen.ring(Base(at), theme.ACCENT, 2, out=1)
            for at in corners:
                pen.ring(Base(at), theme.TEXT, 3, out=2)

    def _draw_ghosts(self, pen: Pen, ghosts: Sequence[Feature]) -> None:
        refusal = editing.why_not_feature(self.draft.table, ghosts[0])
        colour = pen.ui.palette.risk if refusal else theme.ACCENT
        for ghost in ghosts:
            pen.fill(shapely.make_valid(area_of(ghost)), colour, 90)
            trace(pen, ghost, colour, 2)
        west, north, east, south = area_of(ghosts[0]).bounds
        size = f'{east - west:.2f}" × {south - north:.2f}"'
        pen.label(refusal or size, ((west + east) / 2, south + 2 * self.gestures.grasp), theme.TEXT)


def trace(pen: Pen, feature: Feature, colour: theme.Colour, width: float, dash: float = 0) -> None:
    if isinstance(feature, tuple):
        pen.ring(Base(feature, 0.5), colour, width)
    else:
        for ring in (feature.outline, *getattr(feature, "holes", ())):
            pen.line([*ring, ring[0]], colour, width, dash)
