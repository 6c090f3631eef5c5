"""Looks that grow. Leaves stop at the outline, so they never hide ground that a base can stand on."""

import math
import random
from collections.abc import Iterator

import numpy as np

from game.table.lengths import Point
from game.ui.art.fields import Field, dome, gradient, length, mix, ramp, rgb
from game.ui.art.painter.grounds import tufts
from game.ui.art.painter.patch import PaintPatch, Shape, bounds_of, to_segment
from game.ui.art.painter.patterns import cells, noise, redraw, specks
from game.ui.art.painter.stonework import footing, inked

GREENS = (
    ("#182e1c", "#33562c", "#587f3c", "#93ab58"),
    ("#162b20", "#2d4f36", "#4c7546", "#82a260"),
    ("#222d18", "#475a28", "#708238", "#a8ac58"),
)
BRANCH_REACH = 2.4


def foliage(
    patch: PaintPatch, rise: Field, bough: float, seed: int, greens: tuple[str, ...]
) -> tuple[Field, Field]:
    """The colour and relief of leaves in boughs of the given size, over a crown that rises from 0 to 1."""
    boughs = cells(*patch.warped(bough * 0.3, bough * 0.35, seed), bough, seed)
    leaves = cells(patch.x, patch.y, max(0.13, patch.pixel * 1.5), seed + 1)
    swell = dome(boughs.edge, 0, bough * 0.3) * 0.4 + ramp(length(boughs.x, boughs.y), bough * 0.8, 0) * 0.6
    tone = 0.02 + 0.3 * rise + 0.36 * swell + 0.12 * boughs.luck + 0.24 * (leaves.luck - 0.3)
    colour = gradient(tone, *greens) * (0.75 + 0.25 * ramp(leaves.edge, 0, 0.02))
    return colour, bough * 0.3 * swell + 0.012 * dome(leaves.edge, 0, 0.04)


def tree(shape: Shape) -> None:
    patch = shape.patch
    footing(shape, 0.45)
    fallen = specks(patch.x, patch.y, 0.17, 0.045, shape.seed)
    litter = patch.cover(fallen.edge) * (fallen.luck < 0.7 * ramp(shape.depth, -0.8, 0))
    patch.tint(0.7 * litter, gradient(redraw(fallen.luck, 6), "#4f6a2c", "#9a7f34"))
    bough = min(1.05, max(0.3, shape.thickness * 0.32))
    _crown(shape, bough, GREENS[shape.seed % len(GREENS)], bough * 0.42)


def hedge(shape: Shape) -> None:
    footing(shape, 0.2)
    _crown(shape, 0.34, ("#14291a", "#2c5230", "#4b7a3e", "#7fa558"), 0.06)
    berries = specks(shape.patch.x, shape.patch.y, 0.27, 0.03, shape.seed)
    ripe = shape.patch.cover(berries.edge) * (berries.luck < 0.25) * (shape.depth > 0.06)
    shape.patch.tint(ripe, rgb("#d9d6b4" if shape.seed % 2 else "#b5483a"))


def _crown(shape: Shape, bough: float, greens: tuple[str, ...], ragged: float) -> None:
    patch = shape.patch
    patch.tint(0.6 * shape.inside, rgb(greens[0]))
    boughs = cells(patch.x, patch.y, bough * 0.8, shape.seed)
    notches = ramp(length(boughs.x, boughs.y), 0, bough * 0.6) ** 2
    edge = shape.depth - ragged * (notches - 0.3 + 0.7 * shape.noise(bough * 0.2, 2))
    rise = dome(edge, 0, max(0.05, min(shape.thickness / 2, 1.5)))
    colour, relief = foliage(patch, rise, bough, shape.seed, greens)
    relief += rise * min(shape.thickness, 3) * 0.17
    height = shape.height * (0.85 + 0.15 * rise) + relief
    patch.lay(patch.cover(np.minimum(edge, shape.depth + 0.08)), colour, relief, height)


def thicket(shape: Shape) -> None:
    """Low scrub with gaps in it: plainly something to push through, not a wall."""
    patch = shape.patch
    patch.tint(0.62 * shape.inside, rgb("#2c331d") * (1 + 0.6 * shape.noise(0.3, 3)))
    tufts(patch, shape.inside * 0.9, "#55682e", "#a3a552", 0.17)
    bushes = cells(*patch.warped(0.15, 0.16, shape.seed), 0.62, shape.seed)
    edge = np.minimum(0.16 + 0.17 * bushes.luck - length(bushes.x, bushes.y), shape.depth)
    rise = dome(edge, 0, 0.25)
    colour, relief = foliage(patch, rise, 0.22, shape.seed, ("#2c331c", "#4b572e", "#717a40", "#9d9758"))
    patch.shade(1 - 0.3 * ramp(edge, -0.08, 0))
    patch.heap(patch.cover(edge), colour * (0.85 + 0.3 * redraw(bushes.luck, 6)), 0.6 * relief + 0.12 * rise)


def dead_tree(shape: Shape) -> None:
    """A snapped trunk that fills the outline. Its bare branches are too thin to hide anything."""
    patch = shape.patch
    footing(shape, 0.3)
    limbs = list(_limbs(shape))
    for start, end, thick, thin in limbs:
        _branch_shadow(patch, shape.centre, start, end, thick, thin)
    for start, end, thick, thin in limbs:
        _branch(patch, start, end, thick, thin)
    along, across = shape.axes
    bark = noise(np.arctan2(across, along) * 5, shape.depth * 2, shape.seed)
    core = shape.core(0.6) + 0.25 * bark
    heart = ramp(core, 0.42, 0.52)
    colour = gradient(0.55 + bark, "#4a3f34", "#7d6f5b", "#a0927a")
    rings = (
        rgb("#b5a17c") * (0.88 + 0.12 * np.sin(shape.depth * 65 + 3 * bark)) * (1 - 0.5 * ramp(core, 0.8, 1))
    )
    relief = 0.16 * dome(core, 0, 0.45) - 0.03 * heart
    patch.lay(shape.inside, mix(colour, rings, heart) * inked(shape), relief, shape.height * 0.7)


_Limb = tuple[Point, Point, float, float]


def _limbs(shape: Shape) -> Iterator[_Limb]:
    luck = random.Random(shape.seed)

    def grow(start: Point, heading: float, reach: float, thick: float, forks: int) -> Iterator[_Limb]:
        end = (start[0] + reach * math.cos(heading), start[1] + reach * math.sin(heading))
        yield start, end, thick, thick * 0.62
        if forks:
            side = luck.choice((-1, 1))
            yield from grow(
                end, heading + side * luck.uniform(0.1, 0.45), reach * 0.8, thick * 0.62, forks - 1
            )
            if luck.random() < 0.75:
                turn = side * luck.uniform(0.55, 0.95)
                yield from grow(end, heading - turn, reach * 0.6, thick * 0.45, max(0, forks - 2))

    outline = shape.polygon.exterior
    for limb in range(7):
        root = outline.interpolate((limb + luck.uniform(0, 0.6)) / 7, normalized=True)
        heading = math.atan2(root.y - shape.centre[1], root.x - shape.centre[0]) + luck.uniform(-0.3, 0.3)
        yield from grow((root.x, root.y), heading, luck.uniform(0.36, 0.56), luck.uniform(0.08, 0.12), 4)


def _branch(whole: PaintPatch, start: Point, end: Point, thick: float, thin: float) -> None:
    if patch := whole.part(bounds_of(start, end), thick + 0.06):
        distance, share = to_segment(patch.x, patch.y, start, end)
        radius = np.maximum(mix(thick, thin, share), 0.012)
        wood = patch.cover(radius - distance)
        patch.tint(wood, rgb("#9a8b73"))
        np.maximum(patch.relief, wood * (0.06 + radius - distance) - 9 * (wood == 0), out=patch.relief)


def _branch_shadow(
    whole: PaintPatch, trunk: Point, start: Point, end: Point, thick: float, thin: float
) -> None:
    def fallen(point: Point) -> Point:
        shift = min(0.3, 0.05 + 0.16 * math.dist(point, trunk))
        return point[0] + shift, point[1] + shift

    start, end = fallen(start), fallen(end)
    if patch := whole.part(bounds_of(start, end), thick + 0.06):
        distance, share = to_segment(patch.x, patch.y, start, end)
        patch.shade(1 - 0.3 * ramp(mix(thick, thin, share) - distance, -0.03, 0.03))
