"""The pictures that moving scenery is made of. The surfaces are shared."""

from functools import cache

import numpy as np
import pygame

from game.ui.art.fields import Field, dome, gradient, length, ramp, to_surface
from game.ui.art.painter import light
from game.ui.art.painter.patch import PaintPatch
from game.ui.art.painter.patterns import noise, tiling_noise
from game.ui.art.painter.plants import GREENS, foliage
from game.ui.art.sprites import SurfaceCache
from game.ui.theme import Colour

ASH_INCHES = 13
FOG_INCHES = 22
TREES = 6

_shelf = SurfaceCache(5_000_000)


def resized(picture: pygame.Surface, side: float) -> pygame.Surface:
    size = max(1, round(side))
    return _shelf.get((picture, size), lambda: pygame.transform.smoothscale(picture, (size, size)))


@cache
def ash() -> pygame.Surface:
    """A square of rippled drift that repeats without a seam."""
    side = 560
    shape = (side, side)
    dunes, grit = tiling_noise(shape, 70, 1), tiling_noise(shape, 2, 2)
    y, x = np.ogrid[:side, :side]
    wave = (x * 13 + y * 22).astype(np.float32) / side + 1.8 * tiling_noise(shape, 130, 3)
    ripples = np.sin(wave * 2 * np.pi + 0.5 * np.sin(wave * 2 * np.pi)) * ramp(
        tiling_noise(shape, 70, 4), -0.4, 0.5
    )
    relief = np.pad(0.12 * dunes + 0.016 * ripples + 0.006 * grit, 1, "wrap")
    sun = light.sunlight(relief, ASH_INCHES / side)[1:-1, 1:-1]
    colour = gradient(0.5 + 0.6 * dunes + 0.25 * grit, "#7c7e85", "#939599", "#aaabae") * (0.55 + 0.45 * sun)
    return to_surface(colour, 0.8 + 0.22 * dunes + 0.03 * ripples)


@cache
def fog(layer: int) -> pygame.Surface:
    """A square of thin red mist that repeats without a seam."""
    banks = tiling_noise((192, 192), 34, 10 + layer, stretch=1.9)
    colours = ("#7c2a30", "#b04a4c") if layer == 0 else ("#8e4a4e", "#c9908c")
    return to_surface(gradient(0.4 + banks, *colours), (0.3, 0.15)[layer] * ramp(banks, -0.15, 0.55) ** 1.3)


@cache
def tree(number: int) -> pygame.Surface:
    """A crown that nearly fills its square, over its own shadow."""
    patch = PaintPatch.blank(-90, -90, 180, 180, 50)
    seed = 100 + 17 * number
    out = length(patch.x, patch.y)
    lobes = noise(2.6 * patch.x / out + 9, 2.6 * patch.y / out + 9, seed)
    edge = 1.3 + 0.28 * lobes + 0.14 * patch.noise(0.2, seed, 2) - out
    rise = dome(edge, 0, 1.3)
    colour, relief = foliage(patch, rise, 0.7, seed, GREENS[number % len(GREENS)])
    colour *= (0.42 + 0.56 * light.sunlight(relief + 0.65 * rise, patch.pixel)) * (1.2 - 0.07 * number)
    crown = patch.cover(edge)
    shadow = 0.6 * ramp(length(patch.x - 0.17, patch.y - 0.17), 1.62, 1.15)
    return to_surface(colour * crown, np.maximum(crown, shadow))


def puff(colour: Colour, diameter: float, strength: float) -> pygame.Surface:
    """A soft disc. Sizes and strengths go in steps, so that few are ever made."""
    size = _stepped(diameter)
    opacity = round(min(max(strength, 0), 1) * 12) / 12

    def make() -> pygame.Surface:
        tone = np.array(colour, np.float32).reshape(3, 1, 1) / 255
        return pygame.transform.smoothscale(to_surface(tone, opacity * _falloff()), (size, size))

    return _shelf.get((colour, size, opacity), make)


def _stepped(diameter: float) -> int:
    size = max(2, round(diameter))
    step = max(1, 1 << size.bit_length() >> 4)
    return size // step * step


@cache
def _falloff() -> Field:
    axis = np.linspace(-1, 1, 48, dtype=np.float32)
    share = ramp(length(axis[None, :], axis[:, None]), 1, 0.1)
    return np.asarray(share * share * (3 - 2 * share))
