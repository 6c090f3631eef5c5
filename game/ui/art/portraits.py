"""A player's own picture of a model, cut to its base."""

from functools import lru_cache

import PIL.Image
import pygame
from shapely import get_coordinates

from game.errors import UserError
from game.storage.pictures import kept_picture, open_picture
from game.table.shaped_bases import BaseShape, ShapedBase, outline_of

PORTRAIT_PIXELS = 384
_SMOOTHING = 3


def surface_of(picture: PIL.Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(picture.convert("RGBA").tobytes(), picture.size, "RGBA")


@lru_cache(maxsize=64)
def portrait(name: str) -> pygame.Surface | None:
    """None if there is none, or it has gone or is damaged: the model then looks like any other."""
    if not name:
        return None
    try:
        return surface_of(open_picture(kept_picture(name)).resize((PORTRAIT_PIXELS, PORTRAIT_PIXELS)))
    except UserError:
        return None


def fitted(picture: pygame.Surface, shape: BaseShape, scale: float) -> pygame.Surface:
    """Cut to a base that faces up, at so many pixels to the inch."""
    side = max(1, round(max(shape.width, shape.length) * scale))
    stencil = pygame.Surface((side * _SMOOTHING, side * _SMOOTHING), pygame.SRCALPHA)
    stencil.fill((255, 255, 255, 0))
    rim = get_coordinates(outline_of(ShapedBase(shape, (0, 0)))) * scale + side / 2
    pygame.draw.polygon(stencil, "white", (rim * _SMOOTHING).tolist())
    cut = pygame.transform.smoothscale(stencil, (side, side))
    cut.blit(pygame.transform.smoothscale(picture, cut.size), (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return cut
