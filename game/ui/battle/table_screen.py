"""What a battle and the free table share: the layout, the pointer's gestures and the measuring tools."""

import math
from collections.abc import Callable, Hashable
from typing import Literal

import pygame

from game.engine.picture import Marker, Model, Picture
from game.engine.text import bold, typed
from game.table.bases import Base
from game.table.lengths import Point
from game.table.outlines import footprint
from game.table.sight import sees, sight_lines
from game.table.tape import end_at
from game.table.terrain import Piece
from game.ui import theme
from game.ui.app import App
from game.ui.battle import top_bar
from game.ui.battle.areas import reach_mark, sight_mark
from game.ui.battle.backdrop import Mark
from game.ui.battle.chores import Chores
from game.ui.battle.pen import Pen
from game.ui.battle.playback import Playback
from game.ui.battle.preview import Preview, draw_sight_lines
from game.ui.battle.table_view import TableView
from game.ui.battle.threat_map import ThreatMap
from game.ui.battle.tool_panel import draw_tool_panel, draw_tool_strip
from game.ui.battle.tools import Hook, Survey, Tools
from game.ui.kit import Box, Screen, Ui, key_name

_WINGS = (400, 460)
_WINDOW_EVENTS = (pygame.WINDOWSIZECHANGED, pygame.WINDOWEXPOSED)
_DRAG = 6
_SLIP = 24
"""Pixels that a click may slip by, if there is nothing to drag."""
_PULL = 10
"""Pixels from which the ghost snaps."""
_REST, _LONG_REST = 0.06, 0.7
_BUSY_SLICE, _QUIET_SLICE = 0.0002, 0.005
"""Seconds of each frame that go to chores, while the pointer moves and while it rests."""
_BY_THE_GHOST = 2.0
"""Inches within which the ghost's own words speak for the terrain under the pointer."""


class TableScreen(Screen):
    fills_window = True
    tab_moves_focus = False

    def __init__(self, app: App, survey: Survey, playback: Playback, map: str) -> None:
        super().__init__(app)
        self.survey, self.playback = survey, playback
        self.view = TableView(app, survey.board.table, map)
        self.tools = Tools(survey.board, playback)
        self.chores = Chores()
        self._threat_map = ThreatMap(self.chores, survey.board)
        self.preview = Preview(self.chores, self._draw_ghost)
        self.working = True
        """Whether something on the table is still being worked out."""
        self.dragging: Literal["", "model", "ruler", "table"] = ""
        self.hovered: Model | Marker | None = None
        self._press: tuple[int, int] | None = None
        self._right_press: tuple[int, int] | None = None
        self._pointer, self._still = app.pointer, 0.0
        self._marks: tuple[list[Mark], list[Mark]] = ([], [])
        self._sight: Mark | None = None
        self._spoiled = True
        """Whether the window may have lost the panels of the last frame."""
        self._intact_at: tuple[int, int] | None = None

    # What each kind of table says

    @property
    def picture(self) -> Picture:
        return self.playback.picture

    @property
    def subject(self) -> Model | None:
        """The model in hand."""
        raise NotImplementedError

    @property
    def side(self) -> int:
        """Whose enemies the threat tool shows."""
        raise NotImplementedError

    def aim(self) -> list[Mark | None]:
        """Once a frame: tells the preview what a click would do, and gives the ground to light for it."""
        raise NotImplementedError

    def click(self, point: Point, thing: Model | Marker | None) -> None:
        raise NotImplementedError

    def grab(self, model: Model) -> bool:
        """Whether a drag that starts on that model carries it."""
        raise NotImplementedError

    def drop(self, point: Point) -> None:
        raise NotImplementedError

    def back_out(self) -> None:
        raise NotImplementedError

    def press(self, key: str) -> None:
        """A key that neither a button nor the camera took."""

    def draw_panels(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        raise NotImplementedError

    def draw_over(self, pen: Pen) -> None:
        raise NotImplementedError

    def describe(self, marker: Marker) -> str:
        return ""

    # The pointer

    @property
    def point(self) -> Point | None:
        """Where the pointer is on the table or its rim."""
        camera, pointer = self.view.camera, self.app.pointer
        over = camera.view.collidepoint(pointer) and (self.dragging or not self.app.over_widget)
        return camera.point(pointer) if over else None

    @property
    def resting(self) -> bool:
        return self._still >= _REST

    @property
    def pull(self) -> float:
        """How far the ghost snaps, in inches."""
        return 0 if self.app.modifiers & pygame.KMOD_ALT else min(0.4, _PULL / self.view.camera.scale)

    @property
    def shifted(self) -> bool:
        return bool(self.app.modifiers & pygame.KMOD_SHIFT)

    def thing_at(self, point: Point) -> Model | Marker | None:
        return self.view.thing_at(self.picture, point)

    def _hook(self, point: Point | None) -> Hook | None:
        if point is None or not self.tools.mode:
            return None
        thing = self.thing_at(point)
        return self.tools.hook_at(self.survey.sighting, point, thing, bool(self.pull))

    def handle(self, event: pygame.Event) -> None:
        self._spoiled |= event.type in _WINDOW_EVENTS
        if self.view.handle(event):
            return
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._press = event.pos
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_RIGHT:
            self._right_press = event.pos
        elif event.type == pygame.MOUSEMOTION and self._press:
            self._drag(self._press, event)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            self._release(event.pos)
        elif event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_RIGHT:
            press, self._right_press = self._right_press, None
            if press and math.dist(press, event.pos) < _DRAG:
                self._escape()
        elif key_name(event) == "escape":
            self._escape()
        elif key := key_name(event):
            self.press(key)

    def _escape(self) -> None:
        carrying, self._press, self.dragging = self.dragging == "model", None, ""
        if not carrying and not self.tools.back_out():
            self.back_out()

    def _drag(self, press: tuple[int, int], event: pygame.Event) -> None:
        camera = self.view.camera
        if self.dragging == "table":
            camera.pan(event.rel)
        if self.dragging or math.dist(press, event.pos) < _DRAG:
            return
        start = camera.point(press)
        thing, span = self.thing_at(start), self.tools.span
        if self.tools.mode == "ruler" and not (span and span.end is None):
            self.dragging = "ruler"
            self._use_tool(start)
        elif not self.tools.mode and isinstance(thing, Model) and self.grab(thing):
            self.dragging = "model"
        elif camera.zoom > 1:
            self.dragging = "table"
            camera.pan((event.pos[0] - press[0], event.pos[1] - press[1]))

    def carry(self, pixel: tuple[int, int]) -> None:
        """Takes over a drag that began on a panel, with the model in hand."""
        self.controls.pressed, self._press, self.dragging = None, pixel, "model"

    def _release(self, pixel: tuple[int, int]) -> None:
        point, press, dragged = self.point, self._press, self.dragging
        self._press, self.dragging = None, ""
        if not (point and press) or dragged == "table" or (not dragged and math.dist(press, pixel) > _SLIP):
            return
        if dragged == "model":
            self.drop(point)
        elif self.tools.mode:
            self._use_tool(point)
        else:
            self.click(point, self.thing_at(point))

    def _use_tool(self, point: Point) -> None:
        if (hook := self._hook(point)) and (refusal := self.tools.click(point, hook, self.shifted)):
            self.app.toast(refusal)

    def shown(self) -> None:
        self._press, self.dragging, self._spoiled = None, "", True

    def closed(self) -> None:
        """Lets go of the large pictures now: the screen itself waits for the garbage collector."""
        self.controls.snapshots.clear()
        self.controls.spots.clear()
        del self.view

    # Each frame

    def update(self, dt: float) -> None:
        self.view.update(dt)
        self._intact_at = self.app.surface.size if self.panels_uncovered() and not self._spoiled else None
        self._spoiled = False
        self._still = self._still + dt if self.app.pointer == self._pointer else 0
        self._pointer, point = self.app.pointer, self.point
        listed = (model for model in self.picture.models if self.controls.hovered)
        in_list = next(
            (m for m in listed if self.controls.hovered and m.id == self.controls.hovered[1]), None
        )
        self.hovered = None if self.dragging else self.thing_at(point) if point else in_list
        before = self._keys_of_marks()
        self._find_marks()
        repaints = self._keys_of_marks() != before or self.view.blurred
        crowded = repaints or (self.view.stirred and not self.resting)
        worked = self.chores.work(None if crowded else self._time_for_chores())
        self.working = worked or repaints or not self.resting or self.view.blurred

    def _time_for_chores(self) -> float:
        return _QUIET_SLICE if self.resting else _BUSY_SLICE

    def panels_uncovered(self) -> bool:
        """Whether nothing, such as a tooltip or a toast, floated over the panels in the last frame."""
        view = self.view.camera.view
        inside = view.inflate(-view.w / 12, 0)
        return all(inside.contains(line.rect) for line in self.controls.written if line.layer)

    def _keys_of_marks(self) -> list[Hashable]:
        return [key for marks in self._marks for key, _ in marks]

    def _find_marks(self) -> None:
        survey, subject, chores = self.survey, self.subject, self.chores
        own = self.aim()
        pointed = self.hovered if isinstance(self.hovered, Model) and self.hovered.base else None
        looked_at = pointed or subject
        other = None
        ordering = looked_at == subject and (own or (subject and subject.active and not pointed))
        if looked_at and not ordering and (mover := survey.mover(looked_at.id)):
            other = reach_mark(chores, survey.board, mover, looked_at.side, own=False)
        ghost = self.preview.intent and self.preview.intent.ghost
        viewer = ghost or (looked_at and looked_at.base)
        if not (self.tools.sight and viewer):
            self._sight = None
        elif self.resting or not ghost:
            self._sight = sight_mark(chores, survey.board, survey.sighting, viewer) or self._sight
        threat = self._threat(looked_at) if self.tools.threat else None
        self._marks = ([threat] if threat else [], [mark for mark in (self._sight, other, *own) if mark])

    def _threat(self, looked_at: Model | None) -> Mark | None:
        foes = [model for model in self.picture.models if model.base and model.side != self.side]
        shown = [looked_at] if looked_at in foes else foes
        return self._threat_map.mark(threat for model in shown for threat in self.survey.threats(model.id))

    def animating(self) -> bool:
        return self.view.animating or self.working or self.playback.busy or bool(self.playback.cues)

    def draw(self, ui: Ui) -> None:
        ui.intact = self._intact_at == ui.surface.size and self.app.top is self and not self._spoiled
        table = ui.window
        bar = table.cut_top(top_bar.HEIGHT)
        shape = self.view.table.width / self.view.table.height
        wing = min(max((table.w - table.h * shape) / 2, _WINGS[0]), _WINGS[1])
        left, right = table.cut_left(wing), table.cut_right(wing)
        self.view.draw(
            ui,
            table,
            self.playback,
            marks=self._marks,
            under=lambda pen: self.tools.draw_rings(pen, self._hook(self.point)),
            over=self._draw_over,
            trails=[side for side in range(3) if side != self.side],
        )
        self.draw_panels(ui, bar, left, right)
        if self.tools.mode:
            draw_tool_strip(ui, table, self.tools)

    def draw_tools(self, ui: Ui, box: Box) -> None:
        tools, view = self.tools, self.view
        in_use = (tools.mode, tools.sight, tools.threat, view.guides)
        draw_pane(ui, "tools", box, in_use, lambda box: draw_tool_panel(ui, box, self.app, tools, view))

    def _draw_ghost(self, pen: Pen, model: Model, ghost: Base) -> None:
        facing = self.view.facing(self.playback, model, model.base or ghost)
        self.view.miniatures.draw(pen, model, ghost, facing, 0.62)

    def _draw_over(self, pen: Pen) -> None:
        if (subject := self.subject) and (base := self.playback.base_of(subject)):
            pen.ring(base, theme.TEXT, 2.5, out=4)
        if self.tools.sight and not self.tools.mode:
            self._draw_sight(pen)
        self.draw_over(pen)
        if self.tools.threat and self._threat_map.unfinished:
            view = pen.camera.view
            at = pen.camera.point((view.centerx, view.bottom - pen.ui.px(48)))
            pen.label("Still working out the threat…", at, pen.ui.palette.risk)
        self.tools.draw_tapes(pen, self._hook(self.point))
        if self._still >= _LONG_REST and not self.tools.mode and not self.dragging and (point := self.point):
            self._draw_tooltip(pen, point)

    def _draw_sight(self, pen: Pen) -> None:
        """To the model pointed at, or from the ghost to the nearest enemy that terrain hides."""
        intent, subject, board, sighting = (
            self.preview.intent,
            self.subject,
            self.survey.board,
            self.survey.sighting,
        )
        if intent and (ghost := intent.ghost) and self.resting:
            foes = [model.base for model in self.picture.models if model.base and model.side != self.side]
            foes.sort(key=lambda base: math.dist(base.at, ghost.at))
            if hidden := next((base for base in foes[:3] if not sees(board, sighting, ghost, base)), None):
                draw_sight_lines(pen, sight_lines(board, sighting, ghost, hidden)[:1])
        viewer, target = subject and subject.base, self.hovered and self.hovered.base
        if (
            viewer
            and target
            and viewer != target
            and not (intent and (intent.ghost or intent.forecast.lines))
        ):
            draw_sight_lines(pen, sight_lines(board, sighting, viewer, target))

    def _draw_tooltip(self, pen: Pen, point: Point) -> None:
        intent = self.preview.intent
        aimed = intent and not intent.ghost
        if intent and intent.ghost and not self.hovered and math.dist(intent.ghost.at, point) < _BY_THE_GHOST:
            return
        if isinstance(self.hovered, Marker) and not aimed:
            text = self.describe(self.hovered) or bold(self.hovered.label)
            pen.note([(text, theme.NOTE, theme.TEXT)], Base(self.hovered.base.at, 0.5), theme.EDGE)
        elif not self.hovered and isinstance(
            piece := end_at(self.survey.board, self.survey.sighting, point), Piece
        ):
            pen.outline(footprint(piece), theme.ASH, 1.2, dash=4)
            size = (
                f', {piece.height:g}" {"deep" if piece.kind == "trench" else "high"}' if piece.height else ""
            )
            title = bold(typed(piece.label[0].upper() + piece.label[1:])) + size
            lines = [(title, theme.BODY, theme.TEXT), (self.survey.describe(piece), theme.NOTE, theme.DIM)]
            pen.note(lines, Base(point, 0.6), theme.EDGE)


def draw_pane(ui: Ui, name: str, box: Box, version: Hashable, draw: Callable[[Box], object]) -> None:
    """A strip of a column beside the table, drawn again only when `version` changes."""

    def paint(box: Box) -> None:
        ui.fill(box, theme.BACK)
        draw(box.inset(12, 5))

    ui.cached(name, box, version, paint)
