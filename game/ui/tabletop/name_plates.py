"""Names under the models, and pointers at the edge of the view to those outside it."""

from functools import lru_cache, partial

import pygame

from game.engine.picture import Model
from game.table.bases import Base
from game.ui import theme
from game.ui.art.tokens import marker
from game.ui.kit.controls import Written
from game.ui.lettering import lettering
from game.ui.tabletop.pen import SHADE, Pen

_LETTERS = 13.5
_POINTER = ((0, 17), (125, 14), (180, 3), (-125, 14))
_SLIDES = (0, 50, -50, 100, -100, 170, -170)
"""Design units that a pointer may go along the edge, to keep off a card."""
_EDGE = 16
"""Design units from the edge of the view to a pointer."""


def prize_of(model: Model) -> str:
    """The look of the marker that it carries, if any."""
    return next((token.look for token in model.tokens if token.marker), "")


def draw_name(pen: Pen, model: Model, base: Base) -> None:
    pen.later(partial(_write, pen, model, base))


def _write(pen: Pen, model: Model, base: Base) -> None:
    ui, view = pen.ui, pen.camera.view
    plate = _plate(model.card.name, ui.px(_LETTERS), ui.palette.sides[model.side])
    if prize := prize_of(model):
        plate = _with_prize(plate, prize, ui.palette.relic)
    square = pen.square(base, 7)
    if not view.collidepoint(square.center):
        inside = view.inflate(-2 * ui.px(_EDGE), -2 * ui.px(_EDGE))
        square = pygame.Rect(0, 0, ui.px(26), ui.px(26)).move_to(center=square.center).clamp(inside)
        along = pygame.Vector2(
            (1, 0) if square.top == inside.top or square.bottom == inside.bottom else (0, 1)
        )
        square = pen.freest(square.move(along * ui.px(step)).clamp(inside) for step in _SLIDES)
        way = (pygame.Vector2(pen.camera.pixel(base.at)) - square.center).normalize()
        corners = [way.rotate(turn) * ui.px(far) + square.center for turn, far in _POINTER]
        pygame.draw.polygon(pen.surface, ui.palette.sides[model.side], corners)
        pygame.draw.aalines(pen.surface, SHADE, True, corners)
    rect = plate.get_rect()
    places = (
        rect.move_to(midtop=square.midbottom),
        rect.move_to(midbottom=square.midtop),
        # In a rank of models, a long name slides along before it covers the next one.
        rect.move_to(topleft=square.bottomleft),
        rect.move_to(topright=square.bottomright),
        rect.move_to(bottomleft=square.topleft),
        rect.move_to(bottomright=square.topright),
        rect.move_to(midleft=square.midright),
        rect.move_to(midright=square.midleft),
    )
    rect = pen.freest(place.clamp(view) for place in places)
    pen.surface.blit(plate, rect)
    with ui.floating() as layer:
        ui.controls.written.append(Written(model.card.name, rect, layer, False, False))


@lru_cache(maxsize=32)
def _with_prize(name: pygame.Surface, look: str, rim: theme.Colour) -> pygame.Surface:
    size = round(name.height * 1.35)
    plate = pygame.Surface((size + name.width + 2, size + 4), pygame.SRCALPHA)
    whole = plate.get_rect()
    pygame.draw.rect(plate, SHADE, whole, border_radius=size // 4)
    plate.blit(name, name.get_rect(midright=whole.midright))
    plate.blit(marker(look, size), (3, 2))
    pygame.draw.rect(plate, rim, whole, max(1, size // 12), border_radius=size // 4)
    return plate


@lru_cache(maxsize=128)
def _plate(name: str, pixels: int, colour: theme.Colour) -> pygame.Surface:
    letters = lettering(name, pixels, theme.mix(colour, theme.TEXT, 0.45), True)
    plate = pygame.Surface((letters.width + pixels * 0.7, pixels * 1.4), pygame.SRCALPHA)
    pygame.draw.rect(plate, (*SHADE, 225), plate.get_rect(), border_radius=pixels // 3)
    plate.blit(letters, letters.get_rect(center=plate.get_rect().center))
    return plate
