"""Giving a picture its scale: by the mat's four corners and its size, or by two points and their distance."""

import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.engine.text import bold, typed
from game.storage.pictures import open_picture
from game.table.lengths import Point
from game.table.terrain import Table
from game.tiled import limits
from game.tiled.art import Art
from game.tiled.importing.photo import clockwise, from_corners, from_distance
from game.tiled.load import title_of
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.art.portraits import surface_of
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel
from game.ui.kit.form import ROW, Form

_WAYS = {4: "Four corners", 2: "Two points"}
_ADVICE = {
    4: f"{bold('Click the four corners')} of the mat, and give its size. Perspective is corrected.",
    2: f"{bold('Click two points')}, and give their distance. The picture must be from straight above.",
}
_USUAL_SIZES = ((24, 24), (30, 22), (36, 36), (44, 30), (48, 48), (60, 44), (72, 48), (36, 24))
_GRASP = 24
_MAGNIFIED = 4


class PhotoScreen(Screen):
    def __init__(self, app: App, path: Path, done: Callable[[Table, Art], object]) -> None:
        super().__init__(app)
        self._photo, self._name, self._done = open_picture(path), title_of(path.stem), done
        self._whole = self._fitted = surface_of(self._photo)
        self.frame = pygame.Rect(0, 0, 1, 1)
        """The pixels that the photo covers."""
        self.points: list[Point] = []
        self.wanted, self.size, self.distance = 4, (36.0, 36.0), 12.0
        self._held: int | None = None
        self._form = Form()

    def pixel(self, point: Point) -> pygame.Vector2:
        return pygame.Vector2(point) * self.frame.w / self._photo.width + self.frame.topleft

    def _point(self, pixel: Pixel) -> Point:
        x, y = (pygame.Vector2(pixel) - self.frame.topleft) * self._photo.width / self.frame.w
        return x, y

    def _drag(self, pixel: Pixel) -> None:
        """A press adds a point, or takes hold of one that is near or, once all are down, the nearest."""
        if self._held is None:
            apart = [math.dist(self.pixel(point), pixel) for point in self.points]
            if len(apart) < self.wanted and min(apart, default=math.inf) > _GRASP:
                self.points.append(self._point(pixel))
                apart.append(0)
            self._held = apart.index(min(apart))
        self.points[self._held] = self._point(pixel)

    def _let_go(self) -> None:
        self._held = None

    def update(self, dt: float) -> None:
        if not self.controls.pressed:
            self._let_go()

    def _choose(self, wanted: int) -> None:
        self.wanted, self.points = wanted, []

    def _whole_picture(self) -> None:
        width, height = self._photo.size
        self.wanted, self.points = 4, [(0, 0), (width, 0), (width, height), (0, height)]

    def _accept(self) -> None:
        if self.wanted == 4:
            art = from_corners(self._photo, self.points, self.size)
        else:
            art = from_distance(self._photo, self.points, self.distance)
        self.app.remove(self)
        self._done(Table(*art.size, name=self._name), art)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("A table from a picture", typed(self._name))
        panel = ui.panel(body.cut_right(400, theme.GUTTER), "Scale")
        self._draw_photo(ui, body)
        self._draw_panel(ui, panel)
        ui.bar_button(bar, "Cancel", self.app.pop, key="escape")
        missing = self.wanted - len(self.points)
        refusal = f"Click {missing} more on the picture." if missing else "".join(self._form.faults)
        ui.bar_button(
            bar, "Make the table", self._accept, right=True, key="return", kind="primary", disabled=refusal
        )
        ui.line(refusal or "Drag a point to correct it.", bar, theme.LEAD, theme.DIM, "right")

    def _draw_photo(self, ui: Ui, box: Box) -> None:
        """A corner may lie in the margin, just outside the photo."""
        ui.spot(box, "The picture", self._let_go).drag = self._drag
        self.frame = self._whole.get_rect().fit(ui.rect(box.inset(20)))
        if self._fitted.size != self.frame.size:
            self._fitted = pygame.transform.smoothscale(self._whole, self.frame.size)
        ui.surface.blit(self._fitted, self.frame)
        pixels = [self.pixel(at) for at in (clockwise(self.points) if len(self.points) > 2 else self.points)]
        for ink, width in ((theme.BACK, 5), (theme.ACCENT, 2)):
            for number, at in enumerate(pixels):
                pygame.draw.aaline(ui.surface, ink, pixels[number - 1], at, ui.px(width))
                pygame.draw.aacircle(ui.surface, ink, at, ui.px(10 + width / 2), ui.px(width))

    def _draw_panel(self, ui: Ui, box: Box) -> None:
        ui.choice(box.cut_top(44, 10), _WAYS, self.wanted, self._choose)
        ui.flow(_ADVICE[self.wanted], box, gap=12)
        form, sides = self._form, (1, limits.TABLE_INCHES)
        if self.wanted == 2:
            form.length(ui, box, "Distance", self.distance, (0.1, 170), partial(setattr, self, "distance"))
        else:
            form.length(
                ui, box, "Across", self.size[0], sides, lambda x: setattr(self, "size", (x, self.size[1]))
            )
            form.length(
                ui, box, "Down", self.size[1], sides, lambda y: setattr(self, "size", (self.size[0], y))
            )
            for size, cell in zip(_USUAL_SIZES, box.cut_top(2 * ROW + 4, 8).grid(4, 2, 4), strict=True):
                take = partial(setattr, self, "size", size)
                ui.button(cell, "{} × {}".format(*size), take, tip="Inches", selected=size == self.size)
            ui.button(box.cut_top(ROW, 12), "The picture is all mat", self._whole_picture)
        if self.frame.collidepoint(ui.pointer):
            side = min(box.w, box.h)
            self._draw_magnifier(ui, box.centred(side, side))

    def _draw_magnifier(self, ui: Ui, box: Box) -> None:
        rect, across = ui.rect(box), ui.rect(box).w / _MAGNIFIED * self._photo.width / self.frame.w
        part, (x, y) = pygame.Surface((max(1, across), max(1, across))), self._point(ui.pointer)
        part.blit(self._whole, (across / 2 - x, across / 2 - y))
        ui.surface.blit(pygame.transform.smoothscale(part, rect.size), rect)
        for ends in ((rect.midleft, rect.midright), (rect.midtop, rect.midbottom)):
            pygame.draw.line(ui.surface, theme.ACCENT, *ends)
