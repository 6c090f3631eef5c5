"""Arithmetic on pictures held as arrays: a Field is (rows, columns), a colour is (3, rows, columns)."""

from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

Field = NDArray[Any]
Amount = Field | float


def rgb(code: str) -> Field:
    return (np.frombuffer(bytes.fromhex(code[1:]), np.uint8) / np.float32(255)).reshape(3, 1, 1)


def mix(start: Amount, end: Amount, share: Amount) -> Field:
    return np.asarray(start + (end - start) * share)


def ramp(value: Amount, zero: float, one: float) -> Field:
    """0 at `zero`, 1 at `one`, straight between and level beyond."""
    return np.asarray(np.clip((value - zero) * (1 / (one - zero)), 0, 1))


def dome(value: Amount, zero: float, one: float) -> Field:
    """A ramp that rises steeply and rounds off."""
    share = ramp(value, zero, one)
    return np.asarray(share * (2 - share))


def length(across: Field, down: Field) -> Field:
    return np.asarray(np.sqrt(across * across + down * down))


def fraction(value: Field) -> Field:
    return np.asarray(value - np.floor(value))


def gradient(share: Field, *codes: str) -> Field:
    """The colour at each share, from 0 to 1, of the way through the given colours."""
    stops = np.concatenate([rgb(code)[:, 0] for code in codes], axis=1)
    steps = np.linspace(0, len(codes) - 1, 256)
    table = np.array([np.interp(steps, range(len(codes)), channel) for channel in stops], np.float32)
    return np.asarray(table.take((np.clip(share, 0, 1) * 255).astype(np.intp), axis=1))


def blur(field: Field, radius: float) -> Field:
    """Two passes of a box, each of half the radius in pixels."""
    reach = max(1, round(radius / 2))
    for _ in range(4):
        sums = np.cumsum(np.pad(field, ((0, 0), (reach + 1, reach)), "edge"), axis=1, dtype=np.float32)
        field = (sums[:, 2 * reach + 1 :] - sums[:, : -2 * reach - 1]).T * (1 / (2 * reach + 1))
    return field


def to_surface(colour: Field, alpha: Field | None = None) -> pygame.Surface:
    rows, columns = colour.shape[1:] if alpha is None else alpha.shape
    surface = pygame.Surface((columns, rows), 0 if alpha is None else pygame.SRCALPHA, 32)
    pixels = pygame.surfarray.pixels3d(surface)
    for channel in range(3):
        pixels[:, :, channel] = _bytes(colour[channel]).T
    if alpha is not None:
        pygame.surfarray.pixels_alpha(surface)[:] = _bytes(alpha).T
    return surface


def from_surface(surface: pygame.Surface) -> tuple[Field, Field]:
    """Its colour and its alpha."""
    columns, rows = surface.get_size()
    pixels = np.frombuffer(pygame.image.tobytes(surface, "RGBA"), np.uint8).reshape(rows, columns, 4)
    planes = np.ascontiguousarray(pixels.transpose(2, 0, 1)) * np.float32(1 / 255)
    return planes[:3], planes[3]


def _bytes(field: Field) -> Field:
    return np.asarray(np.clip(field * 255 + 0.5, 0, 255).astype(np.uint8))
