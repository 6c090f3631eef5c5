"""Choosing a model's own picture, and the part of it that its base shows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.storage.pictures import keep_picture, open_picture
from game.table.shaped_bases import ROUND as ROUND
from game.table.shaped_bases import BaseShape
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.art.portraits import PORTRAIT_PIXELS, fitted, surface_of
from game.ui.dialogs import choose_picture
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel

_CLOSEST = 8
_WORKING_SIDE = 2400


class CropDialog(Overlay):
    """`done` gets the name of the copy in the player's folder."""

    def __init__(self, app: App, path: Path, shape: BaseShape, done: Callable[[str], object]) -> None:
        super().__init__(app)
        self._picture, self._shape, self._done = open_picture(path), shape, done
        self._picture.thumbnail((_WORKING_SIDE, _WORKING_SIDE))
        self._surface = surface_of(self._picture)
        self.zoom, self._centre = 1.0, pygame.Vector2(self._surface.size) / 2
        self._held_at: Pixel | None = None

    @property
    def _part(self) -> pygame.Rect:
        side = max(1, min(self._surface.size) / self.zoom)
        return pygame.Rect(0, 0, side, side).move_to(center=self._centre).clamp(self._surface.get_rect())

    def update(self, dt: float) -> None:
        if not self.controls.pressed:
            self._held_at, self._centre = None, pygame.Vector2(self._part.center)

    def _drag(self, stage: int, pixel: Pixel) -> None:
        self._centre += (pygame.Vector2(self._held_at or pixel) - pixel) * self._part.w / stage
        self._held_at = pixel

    def _accept(self) -> None:
        part = self._picture.crop((*self._part.topleft, *self._part.bottomright))
        self.close(partial(self._done, keep_picture(part.resize((PORTRAIT_PIXELS, PORTRAIT_PIXELS)))))

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Drag the picture onto its base", 520, 520)
        row = body.cut_bottom(40, 8)
        ui.line("Zoom", row.cut_left(70), colour=theme.DIM)
        ui.slider(row, "Zoom", self.zoom, partial(setattr, self, "zoom"), 1, _CLOSEST)
        stage = body.centred(body.h, body.h)
        side = ui.rect(stage).w
        ui.spot(stage, "The picture").drag = partial(self._drag, side)
        part = pygame.transform.smoothscale(self._surface.subsurface(self._part), (side, side))
        shown = fitted(part, self._shape, side / max(self._shape.width, self._shape.length))
        part.set_alpha(60)
        ui.image(part, stage)
        ui.image(shown, stage)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        ui.bar_button(bar, "Use it", self._accept, right=True, key="return", kind="primary")


def crop_picture(app: App, shape: BaseShape, done: Callable[[str], object], path: Path) -> None:
    app.push(CropDialog(app, path, shape, done))


def draw_picture_buttons(
    app: App, ui: Ui, row: Box, picture: str, done: Callable[[str], object], shape: BaseShape = ROUND
) -> None:
    if picture:
        ui.button(row.cut_right(44, 5), "Remove the picture", partial(done, ""), icon="delete")
    choose = partial(choose_picture, app, partial(crop_picture, app, shape, done))
    ui.button(
        row, "Own picture", choose, tip="A photo of your miniature. You can drop one on the window too."
    )
