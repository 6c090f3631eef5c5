"""The table before deployment: dragging and turning its pieces, and saying which are buildings."""

from dataclasses import dataclass
from functools import partial

import pygame

from game.engine.text import bold, count, typed
from game.table.buildings import why_not_building
from game.table.lengths import Point
from game.table.outlines import footprint
from game.table.scatter_moves import moved, piece_at, set_with, sets_of
from game.table.terrain import Kind, Piece, Table
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.setup.draft import Draft
from game.ui.screens.studio import STUDIO

_TURN = 15
_NUDGE = 0.5
_ARROWS = {"left": (-_NUDGE, 0), "right": (_NUDGE, 0), "up": (0, -_NUDGE), "down": (0, _NUDGE)}
_SLIP = 4
"""Pixels that the pointer may stray in a click."""


@dataclass
class _Grip:
    start: tuple[int, int]
    by: Point = (0, 0)
    turn: float = 0


class Arranging:
    def __init__(self, app: App, draft: Draft) -> None:
        self.app, self.draft = app, draft
        self.view = pygame.Rect()
        """The pixels that the table covers."""
        self._picked: tuple[Table, int] | None = None
        self._hovered: tuple[Table, int] | None = None
        self._grip: _Grip | None = None
        self._painted: tuple[Table, pygame.Surface] | None = None
        self._wheel = 0.0

    def pixel(self, point: Point) -> tuple[float, float]:
        return self.view.x + point[0] * self._scale, self.view.y + point[1] * self._scale

    @property
    def _scale(self) -> float:
        return max(1, self.view.w) / self.draft.table.width

    def _still(self, noted: tuple[Table, int] | None) -> Piece | None:
        """A piece's number means nothing on another table."""
        table = self.draft.layout.table
        return next(p for p in table.pieces if p.id == noted[1]) if noted and noted[0] is table else None

    def _under(self, pixel: tuple[int, int]) -> tuple[Table, int] | None:
        table = self.draft.layout.table
        point = ((pixel[0] - self.view.x) / self._scale, (pixel[1] - self.view.y) / self._scale)
        found = piece_at(table, point) if self.view.collidepoint(pixel) else None
        return None if found is None else (table, found)

    def handle(self, event: pygame.Event) -> None:
        grip, pointer = self._grip, self.app.pointer
        if event.type == pygame.MOUSEBUTTONDOWN:
            self._picked = self._under(pointer) if event.button == pygame.BUTTON_LEFT else None
            self._grip = _Grip(pointer) if self._picked else None
        elif event.type == pygame.MOUSEMOTION and grip:
            offset = pygame.Vector2(pointer) - grip.start
            if any(grip.by) or offset.length() > _SLIP:
                grip.by = (offset.x / self._scale, offset.y / self._scale)
        elif event.type == pygame.MOUSEMOTION:
            self._hovered = self._under(pointer)
        elif event.type == pygame.MOUSEBUTTONUP and grip:
            self._grip = None
            self._shift(grip.by, grip.turn)
        elif event.type == pygame.MOUSEWHEEL:
            # A trackpad sends many small steps.
            steps, self._wheel = int(self._wheel + event.precise_y), self._wheel + event.precise_y
            self._wheel -= steps
            self._turn(-steps * _TURN)
        elif step := _ARROWS.get(key_name(event).removeprefix("shift+")):
            self._shift(step)

    def let_go(self) -> bool:
        """Whether a piece was in hand. It goes back where it was."""
        held, self._grip = self._grip, None
        return held is not None

    def _turn(self, degrees: float) -> None:
        if self._grip:
            self._grip.turn += degrees
        else:
            self._shift((0, 0), degrees)

    def _shift(self, by: Point, turn: float = 0) -> None:
        if (piece := self._still(self._picked)) and (any(by) or turn):
            layout = self.draft.layout
            self.draft.arrange(layout._replace(table=moved(layout.table, piece.id, by, turn)))
            self._picked = (self.draft.layout.table, piece.id)

    def _pick_next(self) -> None:
        table, piece = self.draft.layout.table, self._still(self._picked)
        ids = [pieces[0].id for pieces in sets_of(table)]
        self._picked = (table, ids[(ids.index(piece.id) + 1) % len(ids) if piece and piece.id in ids else 0])

    def _is_building(self, piece: Piece) -> bool:
        return (piece.kind is Kind.BUILDING) != (piece.id in self.draft.layout.flipped)

    def _flip(self, piece: Piece) -> None:
        layout = self.draft.layout
        self.draft.arrange(layout._replace(flipped=layout.flipped ^ {piece.id}))

    def draw(self, ui: Ui, box: Box) -> None:
        table, picked = self.draft.table, self._still(self._picked)
        self._draw_tools(ui, box.cut_bottom(42, 6), picked)
        self._draw_caption(ui, box.cut_bottom(28, 6), self._still(self._hovered) or picked)
        room = ui.rect(box.inset(5))
        scale = min(room.w / table.width, room.h / table.height)
        self.view = pygame.Rect(0, 0, round(table.width * scale), round(table.height * scale))
        self.view.center = room.center
        ui.plate(ui.box_of(self.view).inset(-5), theme.PANEL, theme.WOOD, 4, 5)
        with ui.clipped(ui.box_of(self.view)):
            self._draw_table(ui, table)
            if hovered := self._still(self._hovered):
                self._outline(ui, hovered, theme.TEXT)
            if picked:
                self._draw_picked(ui, picked)

    def _draw_table(self, ui: Ui, table: Table) -> None:
        """While the new painting is on its way, the last one stays, with what has changed in outline."""
        if picture := STUDIO.thumbnail(table, max(self.view.size), self.draft.art):
            self._painted = (table, picture)
        shown: tuple[Piece, ...] = ()
        if self._painted and (picture or self._painted[1].size == self.view.size):
            ui.surface.blit(self._painted[1], self.view)
            shown = self._painted[0].pieces
        for piece in table.pieces if not picture else ():
            if piece not in shown:
                pygame.draw.polygon(ui.surface, theme.EDGE, [self.pixel(at) for at in piece.outline])
        for number, piece in enumerate(table.of_kind(Kind.BUILDING) if self._counts_buildings else (), 1):
            self._outline(ui, piece, ui.palette.relic)
            middle = footprint(piece).centroid
            badge = ui.box_of(pygame.Rect(self.pixel((middle.x, middle.y)), (0, 0))).centred(26, 26)
            if ui.box_of(self.view).contains(badge):
                with ui.floating():
                    ui.plate(badge, theme.BACK, ui.palette.relic, 13)
                    ui.text(str(number), badge, theme.NOTE.strong, ui.palette.relic, "centre")

    @property
    def _counts_buildings(self) -> bool:
        return self.draft.info.needs.buildings[1] > 0

    def _draw_picked(self, ui: Ui, piece: Piece) -> None:
        table, grip = self.draft.layout.table, self._grip
        pieces = set_with(table, piece.id)
        if grip and (any(grip.by) or grip.turn):
            ids = {part.id for part in pieces}
            pieces = [part for part in moved(table, piece.id, grip.by, grip.turn).pieces if part.id in ids]
            veil = pygame.Surface(self.view.size, pygame.SRCALPHA)
            for part in pieces:
                corners = [(x * self._scale, y * self._scale) for x, y in part.outline]
                pygame.draw.polygon(veil, (*theme.ACCENT, 110), corners)
            ui.surface.blit(veil, self.view)
        for part in pieces:
            self._outline(ui, part, theme.ACCENT)

    def _outline(self, ui: Ui, piece: Piece, colour: theme.Colour) -> None:
        corners = [self.pixel(at) for at in piece.outline]
        for ink, width in ((theme.BACK, 5), (colour, 2)):
            for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
                pygame.draw.aaline(ui.surface, ink, start, end, max(1, ui.px(width)))

    def _draw_caption(self, ui: Ui, box: Box, piece: Piece | None) -> None:
        table = self.draft.table
        if piece:
            kind = (
                "building"
                if self._is_building(piece)
                else "walls"
                if piece.kind is Kind.BUILDING
                else piece.kind
            )
            height = f', {piece.height:g}"' if piece.height else ""
            text = f"{bold(typed(piece.label.capitalize()))}: {kind}{height}. Drag it, or use the arrow keys."
        else:
            buildings = f", {count(len(table.of_kind(Kind.BUILDING)), 'building')}" * self._counts_buildings
            text = f"{bold(typed(table.name or 'Table'))}{buildings}. Drag any piece to move it."
        ui.line(text, box, theme.BODY, theme.DIM, "centre")

    def _draw_tools(self, ui: Ui, bar: Box, piece: Piece | None) -> None:
        none = "" if piece else "Click a piece first."
        bare = "" if self.draft.layout.table.pieces else "The table has no terrain."
        undo = bar.cut_right(48, 6)
        cells = bar.columns(3 + self._counts_buildings, 6)
        ui.button(cells[0], "Next", self._pick_next, key="n", tip="Picks the next piece.", disabled=bare)
        for cell, label, key, sign in ((cells[1], "Turn left", "q", -1), (cells[2], "Turn right", "e", 1)):
            turn = partial(self._turn, sign * _TURN)
            ui.button(cell, label, turn, key=key, tip="The wheel turns it too.", disabled=none)
        if self._counts_buildings:
            ui.button(
                cells[3],
                "Building",
                piece and partial(self._flip, piece),
                key="b",
                tip="Whether this piece counts as a building.",
                selected=bool(piece and self._is_building(piece)),
                disabled=(why_not_building(piece, self.draft.info.needs.radius) or "") if piece else none,
            )
        unmoved = "" if self.draft.can_undo else "Nothing has been moved."
        ui.button(undo, "Undo", self.draft.undo, icon="undo", key="undo", disabled=unmoved)
