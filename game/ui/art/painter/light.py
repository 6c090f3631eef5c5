"""One warm sun in the north-west, and a cool sky."""

import numpy as np

from game.ui.art.fields import Field, blur, ramp, rgb
from game.ui.art.painter.patch import PaintPatch

_SKY = np.array((0.41, 0.44, 0.53), np.float32).reshape(3, 1, 1)
_SUN = np.array((0.70, 0.64, 0.52), np.float32).reshape(3, 1, 1)
_FIRE = rgb("#ff6a1c")
_SHADOW_PER_INCH = 0.27
_LONGEST_SHADOW = 1.25
_CREVICE = 0.3

ON_THE_LEVEL = _SKY + _SUN
"""What level, sunlit colour is multiplied by."""
MARGIN = _LONGEST_SHADOW + _CREVICE
"""How far away, in inches, something can be and still change a pixel's light."""


def lit(patch: PaintPatch) -> Field:
    height = np.minimum(patch.height, _LONGEST_SHADOW / _SHADOW_PER_INCH - 1)
    sun = sunlight(patch.relief, patch.pixel) * (1 - 0.92 * _shadows(height, patch.pixel))
    open_sky = 1 - 0.42 * ramp(blur(height, _CREVICE / patch.pixel) - height, 0, 0.9)
    colour = patch.colour * (_SKY + _SUN * sun) * open_sky
    if patch.glow.any():
        colour += _FIRE * (patch.glow + 0.7 * blur(patch.glow, _CREVICE / patch.pixel))
        colour[1:] += patch.glow**3 * np.array((0.35, 0.25), np.float32).reshape(2, 1, 1)
    return np.asarray(colour)


def sunlight(relief: Field, pixel: float) -> Field:
    """1 on the level, more on slopes that face the sun, and down to 0 on those that do not."""
    south, east = np.gradient(relief, pixel)
    return np.asarray(np.maximum((1 + 0.8 * (east + south)) / np.sqrt(1 + east * east + south * south), 0))


def _shadows(height: Field, pixel: float) -> Field:
    """Sweeps the heights to the south-east, doubling the distance covered at each step."""
    fall = pixel / _SHADOW_PER_INCH
    ceiling = height.copy()
    step = 1
    while step * pixel < _LONGEST_SHADOW and step < min(height.shape):
        np.maximum(ceiling[step:, step:], ceiling[:-step, :-step] - step * fall, out=ceiling[step:, step:])
        step *= 2
    under = ceiling - height
    sharp = ramp(under, 0, 0.35)
    return np.asarray(0.55 * sharp + 0.45 * blur(sharp, 0.09 / pixel))
