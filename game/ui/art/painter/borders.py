"""Marks that say what a patch of ground does, whatever it looks like."""

import numpy as np

from game.ui.art.fields import fraction, length, mix, ramp, rgb
from game.ui.art.painter.patch import Shape


def dotted(shape: Shape) -> None:
    """Slow ground."""
    patch = shape.patch
    dots = max(0.05, 0.8 * patch.pixel) - length(
        (fraction(shape.around / 0.3) - 0.5) * 0.3, shape.depth - 0.03
    )
    patch.shade(1 - 0.45 * ramp(dots, -0.05, 0))
    patch.lay(0.9 * patch.cover(dots), rgb("#c9bd9a"), patch.relief)


def striped(shape: Shape) -> None:
    """Dangerous ground."""
    patch = shape.patch
    stripe = patch.cover(0.1 - np.abs(fraction((shape.around + shape.depth) / 0.4) - 0.5) * 0.4)
    band = 0.9 * patch.line(shape.depth - 0.04, 0.09)
    patch.lay(band, mix(rgb("#1c1716"), rgb("#ea9448"), stripe), patch.relief)


def traced(shape: Shape) -> None:
    """Terrain over a picture, which still shows through."""
    patch = shape.patch
    patch.shade(1 - 0.55 * patch.line(shape.depth, 0.22) * (1 - shape.inside) - 0.2 * shape.inside)
    patch.lay(0.8 * patch.line(shape.depth - 0.02, 0.05), rgb("#d9d6e0"), patch.relief)
