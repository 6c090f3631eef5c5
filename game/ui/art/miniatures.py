"""A painted miniature on its base."""

import math
import re

import numpy as np
import pygame

from game.engine.picture import Figure
from game.ui.art import figures
from game.ui.art.fields import blur, from_surface, to_surface
from game.ui.art.sprites import Shelf, code, draw, embossed, placed, sprite
from game.ui.theme import PALETTES, Colour, Palette, mix

OVERHANG = 1.8
"""The picture's side, in base diameters."""

_FACINGS = 48
_LARGEST = 420
"""A picture with more pixels to a side than this is lit at this size, and only its ink is drawn larger."""
_CLOTH, _CLOTH_DARK, _CLOTH_LIGHT = "#3f7fd0", "#27508a", "#8fbdf2"
"""The sprites' stand-ins for the colours of the clothes."""
_BLACK, _WHITE = (12, 10, 18), (255, 255, 255)

_shelf = Shelf(8_000_000)


def miniature(
    figure: Figure,
    side: int,
    diameter_px: float,
    *,
    facing: float = 0.0,
    ready: bool = True,
    pose: str = "standing",
    colour: str | None = None,
    palette: Palette = PALETTES["standard"],
) -> pygame.Surface:
    """Centred on the base. `facing` is in radians clockwise from east. The surface is shared."""
    diameter = max(2, round(diameter_px))
    degrees = round(facing / math.tau * _FACINGS) % _FACINGS * 360 / _FACINGS
    rim = palette.sides[side]
    cloth = mix(rim, _BLACK, 0.16)
    if colour and re.fullmatch("#[0-9a-fA-F]{6}", colour):
        red, green, blue = bytes.fromhex(colour[1:])
        cloth = red, green, blue

    def make() -> pygame.Surface:
        layers = [_dressed(layer, cloth) for layer in _posed(figure, pose, degrees)]
        strength = 0.5 if pose == "hidden" else 1
        return _assembled(_base(side, rim, ready, figure.leader), layers, diameter, ready, strength)

    return _shelf.get((figure, side, diameter, degrees, ready, pose, rim, cloth), make)


def _posed(figure: Figure, pose: str, degrees: float) -> list[str]:
    layers = figures.fallen(figure) if pose in ("down", "stunned") else figures.standing(figure)
    turn = f"rotate({degrees + 90})"
    if figures.is_side_view(figure):
        turn = "scale(1 1)" if 90 <= degrees <= 270 else "scale(-1 1)"
    layers = [placed(layer, turn) for layer in layers]
    if pose == "stunned":
        layers[-1] += sprite("parts", "stars").drawing
    return layers


def _dressed(layer: str, cloth: Colour) -> str:
    dyes = {_CLOTH: cloth, _CLOTH_DARK: mix(cloth, _BLACK, 0.38), _CLOTH_LIGHT: mix(cloth, _WHITE, 0.42)}
    return re.sub("|".join(dyes), lambda found: code(dyes[found[0]]), layer)


def _base(side: int, rim: Colour, ready: bool, leader: bool) -> str:
    """Blue's rim is solid, Orange's broken and a neutral's double, so that colour is never the only sign."""

    def ring(radius: float, width: float, stroke: str, extra: str = "") -> str:
        return f'<circle r="{radius}" fill="none" stroke="{stroke}" stroke-width="{width}" {extra}/>'

    dash = math.tau * 44.5 / 10
    pattern = f'stroke-dasharray="{dash * 0.7} {dash * 0.3}"' if side == 1 else ""
    return (
        '<circle r="50" fill="#121116"/>'
        + f'<circle r="39.5" fill="{"#c4bba6" if ready else "#35353b"}"/>'
        + ring(44.5, 7.5, code(rim if ready else mix(rim, _BLACK, 0.25)), pattern)
        + (ring(44.5, 2, "#121116") if side == 2 else "")
        + (ring(38, 3, "#f0c850") if leader else "")
    )


def _assembled(base: str, layers: list[str], diameter: int, ready: bool, strength: float) -> pygame.Surface:
    size = 2 * math.ceil(diameter * OVERHANG / 2)
    working = size * 2 if size < 130 else size
    span = 100 * size / diameter
    unit = working / span
    picture = pygame.Surface((working, working), pygame.SRCALPHA)
    for index, drawing in enumerate((base, *layers)):
        layer = draw(drawing, span, working)
        small = layer if working <= _LARGEST else pygame.transform.smoothscale(layer, (_LARGEST, _LARGEST))
        picture.blit(pygame.transform.smoothscale(_shadow(small, span, index), layer.size), (0, 0))
        colour, alpha = embossed(layer, 2.4 * unit)
        if index:
            colour, alpha = colour * (1 if ready else 0.8), alpha * strength
        picture.blit(to_surface(colour, alpha), (0, 0))
    return picture if working == size else pygame.transform.smoothscale(picture, (size, size))


def _shadow(layer: pygame.Surface, span: float, index: int) -> pygame.Surface:
    unit = layer.width / span
    shift = max(1, round((4.5 if index < 2 else 3) * unit))
    alpha = np.pad(from_surface(layer)[1], ((shift, 0), (shift, 0)))[:-shift, :-shift]
    return to_surface(np.zeros((3, 1, 1), np.float32), 0.55 * blur(alpha, 4 * unit))
