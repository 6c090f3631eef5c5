"""Before deployment: dragging and turning pieces, moving relics, and saying which pieces are buildings."""

import math
from dataclasses import dataclass
from functools import partial

import pygame

from game.engine.text import bold, count, typed
from game.table.buildings import why_not_building
from game.table.layout.arranging import moved, piece_at, set_with, sets_of
from game.table.lengths import Point
from game.table.terrain import Kind, Piece
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.mission_plan import draw_aims
from game.ui.screens.parts.table_plan import TablePlan

Thing = Piece | Point
"""A piece of terrain, or the spot of a relic."""

_TURN = 15
_NUDGE = 0.5
_RELIC_GRASP = 0.7
_ARROWS = {"left": (-_NUDGE, 0), "right": (_NUDGE, 0), "up": (0, -_NUDGE), "down": (0, _NUDGE)}
_SLIP = 4
"""Pixels that the pointer may stray in a click."""


@dataclass
class _Grip:
    start: tuple[int, int]
    by: Point = (0, 0)
    turn: float = 0


class TerrainArranger:
    def __init__(self, app: App, draft: GameDraft) -> None:
        self.app, self.draft, self.plan = app, draft, TablePlan()
        self._picked: Thing | None = None
        self._hovered: Thing | None = None
        self._grip: _Grip | None = None
        self._wheel = 0.0

    def _present(self, thing: Thing | None) -> Thing | None:
        """An undo or another table may have taken it away."""
        return thing if thing in self.draft.layout.table.pieces or thing in self.draft.relics else None

    def _under(self, pixel: tuple[int, int]) -> Thing | None:
        if not self.plan.view.collidepoint(pixel):
            return None
        table, point = self.draft.layout.table, self.plan.point(pixel)
        found = piece_at(table, point)
        relics = (at for at in self.draft.relics if math.dist(at, point) <= _RELIC_GRASP)
        return next(relics, None) or next((piece for piece in table.pieces if piece.id == found), None)

    def handle(self, event: pygame.Event) -> None:
        grip, pointer = self._grip, self.app.pointer
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._picked = self._under(pointer) if event.button == pygame.BUTTON_LEFT else None
            self._grip = _Grip(pointer) if self._picked else None
        elif event.type == pygame.MOUSEMOTION and grip and event.buttons[0]:
            offset = pygame.Vector2(pointer) - grip.start
            if any(grip.by) or offset.length() > _SLIP:
                grip.by = (offset.x / self.plan.scale, offset.y / self.plan.scale)
        elif event.type == pygame.MOUSEMOTION:
            self._hovered, self._grip = self._under(pointer), None  # A dialog may have taken the release.
        elif event.type == pygame.MOUSEBUTTONUP and grip:
            self._grip = None
            self._shift(grip.by, grip.turn)
        elif event.type == pygame.MOUSEWHEEL:
            self._wheel, steps = math.modf(self._wheel + event.precise_y)  # a trackpad sends fractions
            self._turn(-steps * _TURN)
        elif step := _ARROWS.get(key_name(event).removeprefix("shift+")):
            self._shift(step)

    def let_go(self) -> bool:
        """Whether something was picked. If it was being dragged, it goes back where it was."""
        held, self._picked, self._grip = self._present(self._picked), None, None
        return held is not None

    def _turn(self, degrees: float) -> None:
        if self._grip:
            self._grip.turn += degrees
        else:
            self._shift((0, 0), degrees)

    def _shift(self, by: Point, turn: float = 0) -> None:
        thing = self._present(self._picked)
        if isinstance(thing, Piece) and (any(by) or turn):
            self._picked = self.draft.move_piece(thing, by, turn)
        elif isinstance(thing, tuple) and any(by):
            if refusal := self.draft.move_relic(thing, to := _carried(thing, by)):
                self.app.toast(refusal)
            else:
                self._picked = to

    def _pick_next(self) -> None:
        things: list[Thing] = [
            *(pieces[0] for pieces in sets_of(self.draft.layout.table)),
            *self.draft.relics,
        ]
        self._picked = things[(things.index(self._picked) + 1) % len(things) if self._picked in things else 0]
        self._hovered = None

    def draw(self, ui: Ui, box: Box) -> None:
        picked, hovered, grip = self._present(self._picked), self._present(self._hovered), self._grip
        self._draw_tools(ui, box.cut_bottom(42, 6), picked if isinstance(picked, Piece) else None)
        ui.line(self._caption(hovered or picked), box.cut_bottom(28, 6), theme.BODY, theme.DIM, "centre")
        table, info = self.draft.table, self.draft.info
        self.plan.draw(ui, box, table, self.draft.art)
        draw_aims(ui, self.plan, info, table, self.draft.options)
        with ui.clipped(ui.box_of(self.plan.view)):
            if hovered:
                self._mark(ui, hovered, theme.TEXT)
            if picked:
                self._mark(ui, picked, theme.ACCENT, grip if grip and (any(grip.by) or grip.turn) else None)

    def _mark(self, ui: Ui, thing: Thing, colour: theme.Colour, grip: _Grip | None = None) -> None:
        table = self.draft.layout.table
        if not isinstance(thing, Piece):
            at = _carried(thing, grip.by) if grip else thing
            refused = grip and self.draft.why_not_relic(thing, at)
            self.plan.ring(ui, at, _RELIC_GRASP, ui.palette.risk if refused else colour)
            return
        pieces = set_with(table, thing.id)
        if grip:
            ids = {part.id for part in pieces}
            pieces = [part for part in moved(table, thing.id, grip.by, grip.turn).pieces if part.id in ids]
            self.plan.tint(ui, pieces, colour)
        for part in pieces:
            self.plan.outline(ui, part, colour)

    def _caption(self, thing: Thing | None) -> str:
        table, advice = self.draft.table, "Drag it, or pick it and use the arrow keys."
        if isinstance(thing, Piece):
            plain = "walls only" if thing.kind is Kind.BUILDING else thing.kind.value
            kind = "building" if self.draft.is_building(thing) else plain
            height = f', {thing.height:g}"' if thing.height else ""
            return f"{bold(typed(thing.label.capitalize()))}: {kind}{height}. {advice}"
        if thing:
            refusal = self._grip and self.draft.why_not_relic(thing, _carried(thing, self._grip.by))
            return refusal or f"{bold('Relic')}. {advice}"
        buildings = f", {count(len(table.of_kind(Kind.BUILDING)), 'building')}" * self.draft.counts_buildings
        return f"{bold(typed(table.name or 'Table'))}{buildings}. Drag anything to move it."

    def _draw_tools(self, ui: Ui, bar: Box, piece: Piece | None) -> None:
        draft, none = self.draft, "" if piece else "Click a piece of terrain first."
        bare = "" if draft.layout.table.pieces or draft.relics else "The table is bare."
        undo = bar.cut_right(48, 6)
        cells = bar.columns(3 + draft.counts_buildings, 6)
        ui.button(cells[0], "Next", self._pick_next, key="n", tip="Picks the next piece.", disabled=bare)
        for cell, label, key, sign in ((cells[1], "Turn left", "q", -1), (cells[2], "Turn right", "e", 1)):
            turn = partial(self._turn, sign * _TURN)
            ui.button(cell, label, turn, key=key, tip="The wheel turns it too.", disabled=none)
        if draft.counts_buildings:
            ui.button(
                cells[3],
                "Building",
                partial(draft.flip, piece) if piece else None,
                key="b",
                tip="Whether this piece counts as a building.",
                selected=bool(piece and draft.is_building(piece)),
                disabled=(why_not_building(piece, draft.info.needs.radius) or "") if piece else none,
            )
        unmoved = "" if draft.can_undo else "Nothing has been moved."
        ui.button(undo, "Undo", draft.undo, icon="undo", key="undo", disabled=unmoved)


def _carried(at: Point, by: Point) -> Point:
    return round(at[0] + by[0], 3), round(at[1] + by[1], 3)
