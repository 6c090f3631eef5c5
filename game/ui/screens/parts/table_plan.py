"""A large picture of a table, to arrange things on."""

from collections.abc import Iterable

import pygame

from game.table.lengths import Point
from game.table.terrain import Piece, Table
from game.tiled.art import Art
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import BACKGROUND

_RIM = 5


class TablePlan:
    def __init__(self) -> None:
        self._shown: tuple[Table, Art | None] = (Table(1, 1), None)
        self.view = pygame.Rect()
        """The pixels that the table covers."""
        self.scale = 1.0
        self._painted: tuple[Table, pygame.Surface] | None = None

    def pixel(self, point: Point) -> tuple[float, float]:
        return self.view.x + point[0] * self.scale, self.view.y + point[1] * self.scale

    def point(self, pixel: tuple[int, int]) -> Point:
        return (pixel[0] - self.view.x) / self.scale, (pixel[1] - self.view.y) / self.scale

    def draw(self, ui: Ui, box: Box, table: Table, art: Art | None) -> None:
        self._shown, room = (table, art), ui.rect(box.inset(_RIM))
        self.scale = min(room.w / table.width, room.h / table.height)
        self.view = pygame.Rect(0, 0, round(table.width * self.scale), round(table.height * self.scale))
        self.view.center = room.center
        frame = ui.box_of(self.view)
        ui.plate(frame.inset(-_RIM), theme.PANEL, theme.WOOD, 4, _RIM)
        with ui.clipped(frame):
            self._draw_ground(ui, table)

    def painting(self, sharpen: bool) -> pygame.Surface | None:
        table, art = self._shown
        return BACKGROUND.thumbnail(table, max(self.view.size), art, sharpen=sharpen)

    def box_at(self, ui: Ui, point: Point) -> Box:
        return ui.box_of(pygame.Rect(self.pixel(point), (0, 0))).centred(26, 26)

    def _draw_ground(self, ui: Ui, table: Table) -> None:
        """While a new painting is on its way the last one stays, with what has changed in flat colour."""
        if picture := self.painting(sharpen=False):
            self._painted = (table, picture)
        shown: tuple[Piece, ...] = ()
        if self._painted and (picture or abs(self._painted[1].width - self.view.w) <= 1):
            ui.surface.blit(self._painted[1], self.view)
            shown = self._painted[0].pieces
        if not picture:
            self.tint(ui, (piece for piece in table.pieces if piece not in shown), theme.DIM)

    def tint(self, ui: Ui, pieces: Iterable[Piece], colour: theme.Colour) -> None:
        veil = pygame.Surface(self.view.size, pygame.SRCALPHA)
        for piece in pieces:
            pygame.draw.polygon(
                veil, (*colour, 120), [(x * self.scale, y * self.scale) for x, y in piece.outline]
            )
        ui.surface.blit(veil, self.view)

    def outline(self, ui: Ui, piece: Piece, colour: theme.Colour) -> None:
        corners = [self.pixel(at) for at in piece.outline]
        for ink, width in ((theme.BACK, 5), (colour, 2)):
            for start, end in zip(corners, [*corners[1:], corners[0]], strict=True):
                pygame.draw.aaline(ui.surface, ink, start, end, max(1, ui.px(width)))

    def ring(self, ui: Ui, at: Point, radius: float, colour: theme.Colour) -> None:
        pygame.draw.aacircle(ui.surface, colour, self.pixel(at), radius * self.scale, max(1, ui.px(3)))
