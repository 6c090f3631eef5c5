"""The whole table in small, while the camera is close. A click or a drag on it moves the camera."""

from functools import lru_cache

import pygame

from game.engine.picture import Picture
from game.engine.sides import ORANGE
from game.table.lengths import Point
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Pixel
from game.ui.tabletop.pen import SHADE
from game.ui.tabletop.table_view import TableView


def draw_minimap(ui: Ui, room: Box, view: TableView, picture: Picture) -> None:
    """In the bottom left corner of the room."""
    camera, table = view.camera, view.table
    inch = min(room.w / table.width, room.h / table.height)
    box = Box(room.x, room.bottom - inch * table.height, inch * table.width, inch * table.height)
    rect = ui.rect(box)
    scale = rect.w / table.width

    def pixel(point: Point) -> pygame.Vector2:
        return pygame.Vector2(point) * scale + rect.topleft

    def look_at(at: Pixel) -> None:
        camera.look_at(((at[0] - rect.x) / scale, (at[1] - rect.y) / scale))

    ui.spot(box, "Minimap").drag = look_at
    ui.plate(box.inset(-3), theme.BACK, theme.EDGE, 3)
    ui.surface.blit(_ground(view.painting.surface, rect.size), rect)
    dot = ui.px(4)
    for marker in picture.markers:
        pygame.draw.rect(
            ui.surface, ui.palette.relic, pygame.Rect(0, 0, dot, dot).move_to(center=pixel(marker.base.at))
        )
    for model in picture.models:
        for ink, size in ((SHADE, dot + 1), (ui.palette.sides[model.side], dot - 1)) if model.base else ():
            at = pixel(model.base.at if model.base else (0, 0))
            if model.side == ORANGE:
                pygame.draw.polygon(
                    ui.surface, ink, [at + pygame.Vector2(size + 1, 0).rotate(90 * n) for n in range(4)]
                )
            else:
                pygame.draw.circle(ui.surface, ink, at, size)
    corner = pixel(camera.point(camera.view.topleft))
    seen = pygame.Rect(corner, pixel(camera.point(camera.view.bottomright)) - corner)
    pygame.draw.rect(ui.surface, theme.TEXT, seen.clip(rect), max(1, ui.px(1.5)))


@lru_cache(maxsize=1)
def _ground(painting: pygame.Surface, size: tuple[int, int]) -> pygame.Surface:
    small = pygame.transform.smoothscale(pygame.transform.scale(painting, (size[0] * 3, size[1] * 3)), size)
    small.fill((150, 150, 150), special_flags=pygame.BLEND_RGB_MULT)
    return small
