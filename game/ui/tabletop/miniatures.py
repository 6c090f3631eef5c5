"""A model as it stands on the table or in a list: its miniature, its numeral and its tokens."""

import math
from collections.abc import Hashable
from functools import lru_cache, partial

import pygame

from game.engine.picture import Model
from game.engine.sides import NEUTRAL, ORANGE
from game.table.bases import Base
from game.ui import theme
from game.ui.art.figures import is_side_view
from game.ui.art.miniatures import bare_base, greyed, miniature
from game.ui.art.tokens import icon, marker
from game.ui.kit import Box, Ui
from game.ui.lettering import lettering
from game.ui.tabletop.pen import SHADE, Pen
from game.ui.theme import Colour, Palette

SMALLEST_MARKER = 0.45
"""The radius at which a marker that is only a point is drawn and pointed at."""
LEAST_FIGURE = 33
"""Design units across. A smaller one cannot be made out, so it is drawn larger than its base."""
_MOST_OVERSIZE, _FALLEN, _MONSTER = 1.5, 1.3, 1.9
"""Figures against their bases."""
HAS_ACTED = "Has acted"
"""The status without which a neutral never looks spent."""
_FACINGS = 16
_KEPT = 96
_PORTRAIT_FACING = -math.pi / 4


def _turned(facing: float) -> float:
    return round(facing / math.tau * _FACINGS) % _FACINGS * math.tau / _FACINGS


def is_spent(model: Model) -> bool:
    """It stands, and has acted."""
    takes_turns = model.side != NEUTRAL or model.status == HAS_ACTED
    return takes_turns and not (model.ready or model.active or model.fallen or model.base is None)


def sprite(
    palette: Palette, model: Model, base: int, figure: int, facing: float, based: bool = True
) -> pygame.Surface:
    """`base` and `figure` are pixels across. However large the figure, the rim shows at its true size."""
    spent, look = is_spent(model), model.card.figure
    body = miniature(
        look,
        model.side,
        figure,
        facing=_turned(facing),
        pose=model.pose,
        colour=model.colour,
        palette=palette,
        based=False,
    )
    picture = pygame.Surface(body.size, pygame.SRCALPHA)
    middle, plate = (
        picture.get_rect().center,
        partial(bare_base, model.side, base, not spent, look.leader, palette),
    )
    if based:
        picture.blit(plate(), plate().get_rect(center=middle))
    if model.fallen and based:
        pale = pygame.mask.from_surface(body, 200).to_surface(setcolor=theme.ASH, unsetcolor=(0, 0, 0, 0))
        picture.blits([(pale, offset) for offset in ((-1, 0), (1, 0), (0, -1), (0, 1))])
    picture.blit(greyed(body) if spent else body, (0, 0))
    if based:
        picture.blit(rim := plate(rim_only=True), rim.get_rect(center=middle))
    return picture


def figure_size(ui: Ui, model: Model, base: float) -> int:
    """Pixels across, for a base of so many."""
    usual = max(base, min(ui.px(LEAST_FIGURE), base * _MOST_OVERSIZE))
    return round(
        base * _MONSTER if is_side_view(model.card.figure) else usual * (_FALLEN if model.fallen else 1)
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

    def draw(
        self,
        pen: Pen,
        model: Model,
        base: Base,
        facing: float,
        opacity: float = 1,
        lying: bool = False,
        tilt: float = 0,
    ) -> None:
        """A casualty is `lying` with no base, and takes up no room. `tilt` is in degrees, as it falls."""
        size, at = max(6, round(2 * base.radius * pen.camera.scale)), pen.camera.pixel(base.at)
        if not pen.camera.view.inflate(2 * size, 2 * size).collidepoint(at):
            return
        if picture := self._sprite(pen, model, size, facing, not lying):
            pen.stamp(pygame.transform.rotate(picture, tilt) if tilt else picture, at, opacity)
        elif not lying:
            pen.stamp(bare_base(model.side, size, not is_spent(model), False, pen.ui.palette), at, opacity)
        if not lying:
            across = max(size, figure_size(pen.ui, model, size) * 0.9) + pen.ui.px(4)
            pen.precious.append(pygame.Rect(0, 0, across, across).move_to(center=at))

    def _sprite(self, pen: Pen, model: Model, size: int, facing: float, based: bool) -> pygame.Surface | None:
        """Until there is time to make it: the model as it was last seen, or else None."""
        looks = (model.card.figure, model.side, model.colour, model.pose, is_spent(model), based)
        key = (*looks, _turned(facing), pen.ui.palette, pen.ui.scale)
        made, picture = self._made.pop(key, (0, None))
        if made != size and self._spare > 0:
            made, picture = (
                size,
                sprite(pen.ui.palette, model, size, figure_size(pen.ui, model, size), facing, based),
            )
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
    """Drawn after all the miniatures, so that a neighbour never hides them. Each kind has its own corner.

    Health shows once it is lost, or always where it is the model's only stat.
    """
    left, full = model.health
    numeral = model.badge and not model.fallen and (left < full or len(model.card.stats) == 1)
    if not (numeral or model.tokens or is_spent(model)):
        return
    ui, (x, y), radius = pen.ui, pen.camera.pixel(base.at), base.radius * pen.camera.scale
    size = round(min(max(radius * 0.8, ui.px(16)), ui.px(28))) // 2 * 2
    out = (max(radius, ui.px(LEAST_FIGURE / 2 - 2)) + size * 0.25) * 0.75
    inward = -out if model.side == ORANGE else out  # In grey, the sides differ by where the numeral is.
    if numeral:
        colour = ui.palette.sides[model.side]
        pen.stamp(_badge(model.badge, size, colour, model.side == ORANGE), (x - inward, y + out))
    if is_spent(model):
        pen.sign(icon("end", round(size * 0.6), SHADE), (x + inward, y + out), theme.ASH)
    for number, token in enumerate(model.tokens):
        rect = pen.stamp(marker(token.look, round(size * 1.1)), (x + out + number * size * 0.85, y - out))
        pen.taken.append(rect)
        if token.text not in ("", "1"):
            figure = _count(token.text, max(10, round(size * 0.56)))
            pen.stamp(figure, (rect.centerx + figure.width / 2 - 2, rect.centery - size * 0.5))


def draw_portrait(ui: Ui, model: Model, box: Box) -> None:
    size = min(box.w, box.h)
    if model.base is None and not model.yet_to_come:
        sign, ink = ("escape", ui.palette.good) if model.escaped else ("skull", theme.FAINT)
        ui.icon(sign, box, size * 0.72, ink)
    else:
        looks = Model(
            "",
            model.side,
            model.card,
            Base((0, 0)),
            "",
            not is_spent(model),
            pose=model.pose,
            colour=model.colour,
        )
        ui.image(_portrait(looks, ui.px(size * 0.84), ui.palette), box)


@lru_cache(maxsize=128)
def _portrait(model: Model, across: int, palette: Palette) -> pygame.Surface:
    return sprite(palette, model, across, across, _PORTRAIT_FACING)


@lru_cache(maxsize=256)
def _badge(text: str, size: int, colour: Colour, diamond: bool) -> pygame.Surface:
    """The sides differ in shape as well as colour."""
    whole = round(size * 1.3) * 4
    large, centre = pygame.Surface((whole, whole), pygame.SRCALPHA), whole / 2
    for ink, share in ((SHADE, 1.0), (colour, 0.88)):
        if diamond:
            arm = centre * share
            corners = [(centre + x * arm, centre + y * arm) for x, y in ((0, -1), (1, 0), (0, 1), (-1, 0))]
            pygame.draw.polygon(large, ink, corners)
        else:
            pygame.draw.circle(large, ink, (centre, centre), size * 2.15 * share)
    picture = pygame.transform.smoothscale(large, (whole // 4, whole // 4))
    numeral = lettering(text, round(size * (0.68 if len(text) < 2 else 0.54)), SHADE, True)
    picture.blit(numeral, numeral.get_rect(center=picture.get_rect().center))
    return picture


@lru_cache(maxsize=256)
def _count(text: str, pixels: int) -> pygame.Surface:
    letters = lettering(text, pixels, theme.TEXT, True)
    picture = pygame.Surface((letters.width + 6, pixels + 3), pygame.SRCALPHA)
    pygame.draw.rect(picture, SHADE, picture.get_rect(), border_radius=4)
    picture.blit(letters, letters.get_rect(center=picture.get_rect().center))
    return picture
