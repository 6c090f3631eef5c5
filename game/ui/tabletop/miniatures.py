"""A model as it stands on the table or in a list: its miniature, its numeral and its tokens."""

import math
from collections.abc import Hashable
from functools import lru_cache

import pygame

from game.engine.picture import Model
from game.engine.sides import NEUTRAL, ORANGE
from game.table.model.bases import Base
from game.ui import theme
from game.ui.art.miniatures import miniature
from game.ui.art.tokens import icon, marker
from game.ui.kit import Box, Ui
from game.ui.lettering import lettering
from game.ui.tabletop.pen import SHADE, Pen
from game.ui.theme import Colour

SMALLEST_MARKER = 0.45
"""The radius at which a marker that is only a point is drawn and pointed at."""
SMALL = 24
"""Pixels across below which a miniature is lost on the ground without a dark edge."""
_FACINGS = 16
_KEPT = 96
_PORTRAIT_FACING = -math.pi / 4


def _turned(facing: float) -> float:
    return round(facing / math.tau * _FACINGS) % _FACINGS * math.tau / _FACINGS


def sprite(ui: Ui, model: Model, diameter: float, facing: float, bright: bool) -> pygame.Surface:
    size = max(6, round(diameter))
    return miniature(
        model.card.figure,
        model.side,
        size,
        facing=_turned(facing),
        ready=bright,
        pose=model.pose,
        colour=model.colour,
        palette=ui.palette,
    )


class Miniatures:
    """The sprites on a table. One of a new size is slow to make, so while zooming the old ones are scaled."""

    def __init__(self) -> None:
        self.blurred = False
        """Whether the last frame had one that is still to be made."""
        self._made: dict[Hashable, tuple[int, pygame.Surface]] = {}
        self._scale = 0.0
        self._spare = 0

    def begin_frame(self, scale: float) -> None:
        self._spare, self._scale, self.blurred = int(scale == self._scale), scale, False

    def draw(self, pen: Pen, model: Model, base: Base, facing: float, opacity: float = 1) -> None:
        size, at = max(6, round(2 * base.radius * pen.camera.scale)), pen.camera.pixel(base.at)
        if not pen.camera.view.inflate(2 * size, 2 * size).collidepoint(at):
            return
        bright = model.ready or model.active
        key = (
            model.card.figure,
            model.side,
            model.colour,
            model.pose,
            bright,
            _turned(facing),
            pen.ui.palette,
        )
        made, picture = self._made.pop(key, (0, None))
        if picture is None or (made != size and self._spare > 0):
            made, picture = size, sprite(pen.ui, model, size, facing, bright)
            self._spare -= 1
        self._made[key] = (made, picture)
        if len(self._made) > _KEPT:
            del self._made[next(iter(self._made))]
        if made != size:
            picture, self.blurred = pygame.transform.smoothscale_by(picture, size / made), True
        if size < SMALL and opacity == 1:
            pen.ring(base, SHADE, 1, out=-1.5)
        pen.stamp(picture, at, opacity)
        pen.taken.append(pen.square(base))


def draw_badges(pen: Pen, model: Model, base: Base) -> None:
    """Drawn after all the miniatures, so that a neighbour never hides them."""
    ui, (x, y), radius = pen.ui, pen.camera.pixel(base.at), base.radius * pen.camera.scale
    size = round(min(max(radius * 0.95, ui.px(15)), ui.px(30)))
    corner = (radius * 0.9 + size * 0.42) * (0.75 if model.side == ORANGE else -0.75)
    if model.badge:
        pen.stamp(badge(ui, model, size), (x + corner, y - corner))
    across = -corner if model.badge else corner
    draw_fallen(ui, model, (x + across, y - across), size)
    if not (model.ready or model.active) and model.side != NEUTRAL:
        pen.sign(
            icon("end", round(size * 0.6), SHADE),
            (x - abs(corner) * 0.9, y - abs(corner) * 0.9),
            theme.ASH,
        )
    for number, token in enumerate(model.tokens):
        turn = math.pi / 4 + number * size * 0.95 / (radius + size * 0.3) * (1 if corner > 0 else -1)
        at = (x + math.cos(turn) * (radius + size * 0.3), y + math.sin(turn) * (radius + size * 0.3))
        rect = pen.stamp(marker(token.look, size), at)
        if token.text not in ("", "1"):
            figure = _count(token.text, max(10, round(size * 0.56)))
            pen.stamp(figure, (rect.centerx + figure.width / 2, rect.centery + size * 0.4))


def draw_fallen(ui: Ui, model: Model, at: tuple[float, float], size: int) -> None:
    """A small miniature hardly shows that it lies down, so a sign does: an arrow, or a star for stunned."""
    if model.base and model.pose in ("down", "stunned"):
        sign = marker(model.pose, round(size * 1.15))
        ui.surface.blit(sign, sign.get_rect(center=(round(at[0]), round(at[1]))))


def badge(ui: Ui, model: Model, size: int) -> pygame.Surface:
    colour = ui.palette.sides[model.side]
    return _badge(model.badge, size, colour, model.side == ORANGE, model.ready or model.active)


def draw_portrait(ui: Ui, model: Model, box: Box) -> None:
    size = min(box.w, box.h)
    if model.base is None and not model.tray:
        ui.plate(box.centred(size * 0.86, size * 0.86), theme.PANEL, theme.LINE, size)
        ui.image(icon("close", ui.px(size * 0.4), theme.FAINT), box)
    else:
        bright = model.ready or model.active or model.base is None
        ui.image(sprite(ui, model, ui.px(size * 0.82), _PORTRAIT_FACING, bright), box)


@lru_cache(maxsize=256)
def _badge(text: str, size: int, colour: Colour, diamond: bool, filled: bool) -> pygame.Surface:
    """The sides differ in shape as well as colour; a model that has acted is hollow."""
    whole = round(size * 1.3) * 4
    large, centre = pygame.Surface((whole, whole), pygame.SRCALPHA), whole / 2
    for ink, share in ((SHADE, 1.0), (colour, 0.9), (colour if filled else SHADE, 0.76)):
        if diamond:
            arm = centre * share
            corners = [(centre + x * arm, centre + y * arm) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]
            pygame.draw.polygon(large, ink, corners)
        else:
            pygame.draw.circle(large, ink, (centre, centre), size * 2.15 * share)
    picture = pygame.transform.smoothscale(large, (whole // 4, whole // 4))
    pixels = round(size * (0.68 if len(text) < 2 else 0.54))
    numeral = lettering(text, pixels, SHADE if filled else theme.TEXT, True)
    picture.blit(numeral, numeral.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=256)
def _count(text: str, pixels: int) -> pygame.Surface:
    letters = lettering(text, pixels, theme.TEXT, True)
    picture = pygame.Surface((letters.width + 6, pixels + 3), pygame.SRCALPHA)
    pygame.draw.rect(picture, SHADE, picture.get_rect(), border_radius=4)
    picture.blit(letters, letters.get_rect(center=picture.get_rect().center))
    return picture
