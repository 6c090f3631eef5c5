"""A model as it stands on the table or in a list: its miniature, its numeral and its tokens."""

import math
from collections.abc import Hashable
from functools import lru_cache

import pygame

from game.engine.picture import Model
from game.engine.sides import NEUTRAL, ORANGE
from game.table.bases import Base
from game.table.lengths import around
from game.ui import theme
from game.ui.art.miniatures import miniature
from game.ui.art.tokens import icon, marker
from game.ui.kit import Box, Ui
from game.ui.lettering import lettering
from game.ui.tabletop.pen import SHADE, Pen
from game.ui.theme import Colour

SMALLEST_MARKER = 0.45
"""The radius at which a marker that is only a point is drawn and pointed at."""
SMALL = 31
"""Pixels across below which a miniature cannot be made out, and the glyph of its role stands for it."""
_GLYPHS = {"": "strike", "melee": "strike", "ranged": "shoot", "caster": "cast"}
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
        self._last: dict[str, tuple[int, pygame.Surface]] = {}
        self._scale = 0.0
        self._spare = 0

    def begin_frame(self, scale: float, busy: bool) -> None:
        self._spare, self._scale, self.blurred = int(scale == self._scale and not busy), scale, False

    def draw(self, pen: Pen, model: Model, base: Base, facing: float, opacity: float = 1) -> None:
        size, at = max(6, round(2 * base.radius * pen.camera.scale)), pen.camera.pixel(base.at)
        in_view = pen.camera.canvas.inflate(2 * size, 2 * size).collidepoint(at)
        # One out of view is made ahead of time, if there is any to spare.
        wanted = size >= SMALL and (in_view or (self._spare > 0 and model.id not in self._last))
        picture = self._sprite(pen, model, size, facing) if wanted else None
        if not in_view:
            return
        pen.stamp(picture or glyph(pen.ui, model, size + 2), at, opacity)
        pen.taken.append(pen.square(base, 4))

    def _sprite(self, pen: Pen, model: Model, size: int, facing: float) -> pygame.Surface | None:
        """Until there is time to make it: the model as it was last seen, or else None."""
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
        if made != size and self._spare > 0:
            made, picture = size, sprite(pen.ui, model, size, facing, bright)
            self._spare -= 1
        self.blurred |= made != size
        if picture:
            self._made[key] = self._last[model.id] = (made, picture)
        elif model.id in self._last:
            made, picture = self._last[model.id]
        else:
            return None
        if len(self._made) > _KEPT:
            del self._made[next(iter(self._made))]
        return picture if made == size else pygame.transform.scale_by(picture, size / made)


def draw_badges(pen: Pen, model: Model, base: Base) -> None:
    """Drawn after all the miniatures, so that a neighbour never hides them. Each kind has its own corner."""
    ui, (x, y), radius = pen.ui, pen.camera.pixel(base.at), base.radius * pen.camera.scale
    size = round(min(max(radius * 0.85, ui.px(15)), ui.px(30))) // 2 * 2
    out = (radius + size * 0.3) * 0.75
    own = wounds_corner(model) * out
    if model.pose in ("down", "stunned"):
        pen.stamp(marker(model.pose, round(size * 1.2)), (x + own, y - own))
    elif model.badge:
        pen.stamp(badge(ui, model, size), (x + own, y - own))
    if 2 * radius >= SMALL and model.card.calling:
        pen.stamp(glyph(ui, model, size + 2), (x - out, y - out))
    if not (model.ready or model.active or model.side == NEUTRAL or model.pose == "stunned"):
        pen.sign(icon("end", round(size * 0.6), SHADE), (x - own, y + own), theme.ASH)
    for number, token in enumerate(model.tokens):
        rect = pen.stamp(marker(token.look, round(size * 1.1)), (x + out + number * size * 0.85, y + out))
        if token.text not in ("", "1"):
            figure = _count(token.text, max(10, round(size * 0.56)))
            pen.stamp(figure, (rect.centerx + figure.width / 2 - 2, rect.centery + size * 0.5))


def wounds_corner(model: Model) -> int:
    """1 is the north-east, and -1 the south-west. The corner opposite says whether it has acted."""
    return 1 if model.side == ORANGE else -1


def glyph(ui: Ui, model: Model, size: int) -> pygame.Surface:
    """Its role on its side's colour: a blade, a crosshair, a spark or a claw, and a crown for a leader."""
    role = (
        "claw"
        if model.side == NEUTRAL
        else "crown"
        if model.card.figure.leader
        else _GLYPHS[model.card.calling]
    )
    lit = (model.ready or model.active or model.side == NEUTRAL or not model.base) and model.pose != "stunned"
    return _glyph(role, size, ui.palette.sides[model.side], model.side == ORANGE, lit)


@lru_cache(maxsize=256)
def _glyph(role: str, size: int, colour: Colour, broken: bool, lit: bool) -> pygame.Surface:
    """Orange's rim is broken, as on its bases. One that has acted is dark."""
    whole = size * 3
    large, centre = pygame.Surface((whole, whole), pygame.SRCALPHA), (whole / 2, whole / 2)
    pygame.draw.circle(large, SHADE, centre, whole / 2)
    pygame.draw.circle(large, colour, centre, whole * 0.45)
    for turn in range(8) if broken else ():
        pygame.draw.circle(large, SHADE, around(centre, whole * 0.45, turn * math.tau / 8), whole * 0.055)
    if not lit:
        pygame.draw.circle(large, theme.mix(colour, SHADE, 0.82), centre, whole * 0.37)
    sign = icon(role, round(size * 0.66) * 3, SHADE if lit else colour)
    for across in (-1, 1):
        large.blit(sign, sign.get_rect(center=centre).move(across, 0))
    return pygame.transform.smoothscale(large, (size, size))


def badge(ui: Ui, model: Model, size: int) -> pygame.Surface:
    colour = ui.palette.sides[model.side]
    return _badge(model.badge, size, colour, model.side == ORANGE, model.ready or model.active)


def draw_absent(ui: Ui, model: Model, box: Box) -> None:
    """Escaped, or dead."""
    sign, ink = ("escape", ui.palette.good) if model.escaped else ("skull", theme.FAINT)
    ui.plate(box, theme.PANEL, ink if model.escaped else theme.LINE, box.w)
    ui.icon(sign, box, box.w * 0.68, ink)


def draw_portrait(ui: Ui, model: Model, box: Box) -> None:
    size = min(box.w, box.h)
    if model.base is None and not model.tray:
        draw_absent(ui, model, box.centred(size * 0.86, size * 0.86))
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
