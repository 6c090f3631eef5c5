"""The bare table. Grounds are low in contrast, so that bases and overlays stand out on them."""

from collections.abc import Callable

import numpy as np

from game.ui.art.fields import Amount, Field, dome, gradient, length, mix, ramp, rgb
from game.ui.art.painter.patch import PaintPatch
from game.ui.art.painter.patterns import bricks, cells, noise, redraw, specks


def ash(patch: PaintPatch) -> None:
    _soil(patch, "#433f3d", "#544b44", "#63574b", "#6a645d")
    _cracks(patch, ramp(patch.noise(4.5, 20, 2), -0.08, 0.16))
    dust = ramp(patch.noise(3.6, 21, 5), 0.08, 0.42)
    patch.tint(0.5 * dust, rgb("#828180"))
    patch.relief[:] += 0.03 * dust
    pebbles(patch, 0.3 + 0.9 * patch.noise(3, 22), "#56524e", "#908a80")
    tufts(patch, 0.07 + 0.7 * patch.noise(2.6, 23), "#5d5b3a", "#8c8355")


def grove(patch: PaintPatch) -> None:
    _soil(patch, "#4d4230", "#5f5238", "#6b5d40")
    growth = ramp(patch.noise(5, 30, 5), -0.42, -0.16)
    turf(patch, growth, "#374a30", "#445836", "#56693e", "#6a7746")
    pebbles(patch, 0.4 - 0.37 * growth, "#5f6158", "#949486")
    tufts(patch, 0.22 + 0.9 * patch.noise(2.2, 31), "#456b30", "#85a04e")
    _petals(patch, 1.3 * patch.noise(2.4, 32, 2) - 0.25, 33, "#e9e6cf", "#e6cf62", "#b7a2d8")
    _petals(patch, 0.9 * patch.noise(3.1, 34, 2) - 0.1, 35, "#6e5226", "#96702c")


def graveyard(patch: PaintPatch) -> None:
    _soil(patch, "#413e3a", "#504b44", "#5f5c56")
    growth = ramp(patch.noise(4, 40, 5), -0.26, 0.04)
    _cracks(patch, 0.6 * (1 - growth))
    turf(patch, growth, "#333f37", "#414e3e", "#525c46", "#62664e")
    pebbles(patch, 0.5 - 0.42 * growth, "#565a5c", "#93968f")
    tufts(patch, 0.18 + 0.8 * patch.noise(2.2, 41), "#4d5a3e", "#8b8b62")
    _petals(patch, 1.1 * patch.noise(3.3, 42, 2), 43, "#5a3f28", "#8a5f30", "#8c7a45")


def village(patch: PaintPatch) -> None:
    _soil(patch, "#574633", "#6b573e", "#7d684a", "#857458")
    wear = patch.noise(6, 50, 4)
    stones = cells(patch.x, patch.y, 0.34, 51)
    paved = ramp(wear + 0.22 * stones.luck, 0.27, 0.36) * ramp(stones.edge, 0.004, 0.03)
    patch.shade(1 - 0.2 * ramp(wear, 0.1, 0.3))
    patch.tint(0.8 * paved, gradient(redraw(stones.luck, 1), "#6b655b", "#7d7567", "#8a7f6c"))
    patch.relief[:] += 0.022 * paved * dome(stones.edge, 0, 0.08)
    growth = ramp(wear, -0.08, -0.3)
    turf(patch, 0.9 * growth, "#4b5230", "#5f6338", "#767345")
    pebbles(patch, 0.2, "#6b6152", "#a09580")
    tufts(patch, 0.04 + 0.45 * growth, "#5c6636", "#9a9556")


def mud(patch: PaintPatch) -> None:
    _soil(patch, "#484038", "#574c40", "#655848", "#706657")
    x, y = patch.warped(1.5, 1.6, 60)
    churned = noise(x / 0.4, y / 0.4, 62)
    patch.relief[:] += 0.075 * churned + 0.07 * patch.noise(0.5, 63, 2)
    level = patch.noise(2.6, 64, 4) + 0.08 * churned
    patch.shade(1 - 0.24 * ramp(level, -0.15, -0.36))
    pebbles(patch, 0.25 + level, "#4a423a", "#7d7365")
    tufts(patch, level - 0.12, "#57553a", "#7c744c")
    # Puddles are faint, or they would pass for terrain.
    puddle = ramp(level, -0.38, -0.46)
    patch.lay(0.55 * puddle, gradient(-level * 2 - 0.7, "#47433c", "#5a5d60"), 0.3 * patch.noise(2.7, 4))


def moonlit(patch: PaintPatch) -> None:
    """A grove by night, with pools of moonlight and glowing flowers."""
    grove(patch)
    moon = ramp(patch.noise(5.5, 70, 3), -0.25, 0.4)
    patch.tint(0.45, patch.colour.mean(axis=0))
    patch.shade(mix(rgb("#a0c8e0"), rgb("#dcffff") * 1.22, moon))
    _petals(patch, 0.25 * moon - 0.1, 71, "#bfe6f2", "#d9ccff")


def farm(patch: PaintPatch) -> None:
    """Strips of plough and stubble between grassy headlands, scorched here and there."""
    _soil(patch, "#54432f", "#675238", "#786245")
    x, y = patch.warped(5, 0.7, 80)
    fields = bricks(x + 0.2 * y, y - 0.2 * x, 13, 8.5, 82)
    tilled = ramp(fields.edge + 0.5 * patch.noise(0.7, 83, 2), 0.55, 0.95)
    furrows = np.sin(np.where(redraw(fields.luck, 1) < 0.5, fields.x, fields.y) * (np.pi / 0.22))
    furrows *= ramp(patch.pixel, 0.2, 0.08) * (0.8 + patch.noise(0.8, 84, 2))
    straw = tilled * (fields.luck > 0.45) * ramp(furrows + 2 * patch.noise(0.08, 85, 2), -1.4, 0.6)
    patch.tint(0.7 * straw, gradient(0.5 + patch.noise(2.4, 86, 4), "#7f6f42", "#9c8a52"))
    patch.shade(1 + 0.05 * tilled * furrows)
    patch.relief[:] += 0.012 * tilled * furrows
    turf(patch, 0.9 * (1 - tilled), "#4e5532", "#62663a", "#787546")
    pebbles(patch, 0.12, "#6b6152", "#a09580")
    tufts(patch, 0.5 * (1 - tilled), "#5c6636", "#a39a58")
    patch.tint(0.6 * ramp(patch.noise(4.4, 87, 5), 0.2, 0.5), rgb("#35302c"))


GROUNDS: dict[str, Callable[[PaintPatch], None]] = {
    "ash": ash,
    "grove": grove,
    "graveyard": graveyard,
    "village": village,
    "mud": mud,
    "farm": farm,
    "moonlit": moonlit,
}


def _soil(patch: PaintPatch, *colours: str) -> None:
    grit = patch.noise(0.09, 2, 2)
    lumps = patch.noise(0.55, 3, 3)
    patch.colour[:] = gradient(0.5 + 0.85 * patch.noise(4.2, 1, 4), *colours) * (1 + 0.1 * (grit + lumps))
    patch.relief[:] = 0.3 * patch.noise(2.7, 4) + 0.045 * lumps + 0.008 * grit


def _cracks(patch: PaintPatch, share: Field) -> None:
    plates = cells(*patch.warped(0.4, 0.2, 5), 0.8, 7)
    crack = patch.line(plates.edge, 0.026) * share
    patch.shade((1 - 0.42 * crack) * (1 + 0.07 * share * (plates.luck - 0.5)))
    patch.relief[:] += 0.012 * share * dome(plates.edge, 0, 0.07)


def turf(patch: PaintPatch, share: Field, *colours: str) -> None:
    x, y = patch.warped(0.9, 0.35, 8)
    fine = max(0.035, patch.pixel)
    blades = noise((x + 0.5 * y) / fine, y / 0.17, 10)
    tone = 0.5 + 0.7 * patch.noise(3.4, 11, 4) + 0.2 * patch.noise(0.2, 12)
    share = share * ramp(share + blades, 0.1, 0.6)
    patch.tint(share, gradient(tone, *colours) * (1 + 0.2 * blades))
    patch.relief[:] += share * (0.02 + 0.007 * blades)


def pebbles(patch: PaintPatch, plenty: Amount, dark: str, pale: str) -> None:
    x, y = patch.warped(0.12, 0.07, 13)
    for spacing, radius, share in ((0.37, 0.05, 0.8), (1.13, 0.12, 0.6)):
        stones = specks(x, y, spacing, radius, 15)
        there = stones.luck < plenty * share
        body = patch.cover(stones.edge) * there
        patch.shade(1 - 0.3 * there * ramp(stones.edge + 0.35 * (stones.x + stones.y), -0.03, 0.02))
        patch.tint(body, gradient(redraw(stones.luck, 6), dark, pale))
        patch.relief[:] += body * dome(stones.edge, 0, radius * 0.6) * (radius * 0.4)


def tufts(patch: PaintPatch, plenty: Amount, dark: str, pale: str, radius: float = 0.2) -> None:
    clumps = specks(patch.x, patch.y, radius * 2.9, radius, 16)
    out = length(clumps.x, clumps.y)
    turn = np.arctan2(clumps.y, clumps.x) + 40 * clumps.luck + out
    blades = np.sin(5 * turn + 1.7 * np.sin(3 * turn))
    there = (clumps.luck < plenty) * ramp(clumps.edge + 0.03 * np.sin(7 * turn), 0, 0.05)
    body = there * patch.line(blades * out / 5, 0.024)
    patch.shade(1 - 0.3 * there * ramp(out, radius * 0.7, 0))
    patch.tint(body, gradient(out / radius + 0.5 * redraw(clumps.luck, 6), dark, pale))
    patch.relief[:] += 0.01 * body


def _petals(patch: PaintPatch, plenty: Field, seed: int, *colours: str) -> None:
    dots = specks(patch.x + 0.3 * patch.y, patch.y, 0.23, 0.04, seed)
    patch.tint(0.8 * patch.cover(dots.edge) * (dots.luck < plenty), gradient(redraw(dots.luck, 6), *colours))
