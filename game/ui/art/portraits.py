"""A player's own picture of a model, cut to its base."""

from collections.abc import Sequence
from functools import lru_cache

import PIL.Image
import pygame

from game.errors import UserError
from game.storage.pictures import kept_picture, open_picture

PORTRAIT_PIXELS = 384
_SMOOTHING = 3


def surface_of(picture: PIL.Image.Image) -> pygame.Surface:
    return pygame.image.frombytes(picture.convert("RGBA").tobytes(), picture.size, "RGBA")


@lru_cache(maxsize=64)
def portrait(name: str) -> pygame.Surface | None:
    """None if it has gone or is damaged: the model then looks like any other."""
    try:
        return surface_of(open_picture(kept_picture(name)).resize((PORTRAIT_PIXELS, PORTRAIT_PIXELS)))
    except UserError:
        return None


def cut_to(picture: pygame.Surface, outline: Sequence[tuple[float, float]]) -> pygame.Surface:
    """The outline is in pixels from the picture's middle."""
    stencil = pygame.Surface(pygame.Vector2(picture.size) * _SMOOTHING, pygame.SRCALPHA)
    stencil.fill((255, 255, 255, 0))
    pygame.draw.polygon(
        stencil, "white", [pygame.Vector2(at) * _SMOOTHING + stencil.get_rect().center for at in outline]
    )
    cut = pygame.transform.smoothscale(stencil, picture.size)
    cut.blit(picture, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
    return cut
