"""Markers, dice and line icons. The surfaces are shared: copy one before changing it."""

import pygame

from game.assets import sprite_names
from game.ui.art.fields import to_surface
from game.ui.art.sprites import SurfaceCache, code, draw, embossed, placed, sprite
from game.ui.lettering import lettering
from game.ui.theme import PALETTES, PANEL, Colour, Palette, mix

_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}
_INK: Colour = (18, 17, 22)

_shelf = SurfaceCache(1_500_000)


def marker(look: str, size_px: float) -> pygame.Surface:
    size = max(2, round(size_px))

    def make() -> pygame.Surface:
        drawing = sprite("markers", look if look in sprite_names("markers") else "objective").drawing
        working = size * 2 if size < 100 else size
        picture = to_surface(*embossed(draw(drawing, 100, working), working / 45))
        return pygame.transform.smoothscale(picture, (size, size))

    return _shelf.get(("marker", look, size), make)


def die(
    face: int,
    size_px: float,
    side: int,
    dim: bool = False,
    palette: Palette = PALETTES["standard"],
    sides: int = 6,
) -> pygame.Surface:
    """A die with more than six sides has numerals."""
    pips = _PIPS.get(face, ()) if sides <= len(_PIPS) else ()
    size = max(2, round(size_px))
    colour = mix(palette.sides[side], PANEL, 0.55) if dim else palette.sides[side]

    def make() -> pygame.Surface:
        light, shade = code(mix(colour, (255, 255, 255), 0.15 if dim else 0.5)), code(mix(colour, _INK, 0.4))
        drawing = (
            '<defs><linearGradient id="face" gradientUnits="userSpaceOnUse" '
            'x1="-45" y1="-45" x2="35" y2="35">'
            f'<stop offset="0" stop-color="{light}"/><stop offset="1" stop-color="{code(colour)}"/>'
            "</linearGradient></defs>"
            f'<rect x="-48" y="-48" width="96" height="97" rx="20" fill="{shade}"/>'
            '<rect x="-48" y="-48" width="96" height="91" rx="20" fill="url(#face)"/>'
        )
        for x, y in pips:
            drawing += f'<circle cx="{24 * x}" cy="{24 * y - 2.5}" r="9.5" fill="{code(_INK)}"/>'
        picture = draw(drawing, 100, size)
        if not pips:
            numeral = lettering(str(face), round(size * 0.58), _INK, True)
            picture.blit(numeral, numeral.get_rect(center=(size / 2, size * 0.46)))
        return picture

    return _shelf.get(("die", face, pips, size, colour, dim), make)


def icon(name: str, size_px: float, colour: Colour) -> pygame.Surface:
    size = max(2, round(size_px))

    def make() -> pygame.Surface:
        drawing = sprite("icons", name if name in sprite_names("icons") else "choose").drawing
        return draw(placed(drawing.replace("#000000", code(colour)), "translate(-12 -12)"), 24, size)

    return _shelf.get(("icon", name, size, colour), make)
