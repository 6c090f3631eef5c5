"""Repeatable randomness over the plane: noise, cells, scattered specks and brickwork."""

from dataclasses import dataclass

import numpy as np

from game.ui.art.fields import Field, fraction, length

_SIDE = 256
_RANDOM = np.random.default_rng(1914).random(_SIDE * _SIDE, np.float32)


def chance(column: Field, row: Field, seed: int) -> Field:
    """A number from 0 to 1 for each square of a whole-numbered grid."""
    index = (row.astype(np.int32) * _SIDE + seed * 7919 % _RANDOM.size) + column.astype(np.int32)
    return np.asarray(_RANDOM.take(index & (_RANDOM.size - 1)))


def redraw(luck: Field, turn: int) -> Field:
    """Another random number from the same one."""
    return fraction(luck * (61.7 + 37.3 * turn))


def noise(x: Field, y: Field, seed: int) -> Field:
    """Smooth hills from -0.5 to 0.5, one to a unit square."""
    column, row = np.floor(x), np.floor(y)
    across, down = _ease(x - column), _ease(y - row)
    if x.shape[0] == 1 and y.shape[1] == 1:
        # Along the axes, each row of the lattice need only be stretched once.
        rows = np.arange(row.min(), row.max() + 2)[:, None]
        lines = _between(chance(column, rows, seed), chance(column + 1, rows, seed), across) - 0.5
        above = (row - row.min()).astype(np.intp)[:, 0]
        return _between(lines[above], lines[above + 1], down)
    north = _between(chance(column, row, seed), chance(column + 1, row, seed), across)
    south = _between(chance(column, row + 1, seed), chance(column + 1, row + 1, seed), across)
    return _between(north, south, down) - 0.5


def tiling_noise(shape: tuple[int, int], size: float, seed: int, stretch: float = 1) -> Field:
    """Clouds, mostly from -0.5 to 0.5, whose opposite sides meet. The largest are `size` pixels across."""
    down, across = np.fft.fftfreq(shape[0])[:, None], np.fft.rfftfreq(shape[1])[None, :] * stretch
    weight = ((1 + (down * down + across * across) * size * size * 4) ** -1.4).astype(np.float32)
    weight[0, 0] = 0
    real, imaginary = np.random.default_rng(seed).standard_normal((2, *weight.shape), np.float32)
    clouds = np.fft.irfft2((real + 1j * imaginary) * weight, shape)
    return np.asarray(clouds / (4.5 * clouds.std()), np.float32)


def _ease(share: Field) -> Field:
    return np.asarray(share * share * (3 - 2 * share))


def _between(start: Field, end: Field, share: Field) -> Field:
    return np.asarray(start + (end - start) * share)


@dataclass(frozen=True)
class Cells:
    """For each pixel, the stone, brick or speck that it falls in."""

    luck: Field
    """From 0 to 1, the same all over one cell."""
    edge: Field
    """Inches to the cell's edge."""
    x: Field
    y: Field
    """Inches from the cell's middle."""

    @property
    def tilt(self) -> Field:
        """Relief that tips each cell its own way."""
        return self.x * (redraw(self.luck, 1) - 0.5) + self.y * (redraw(self.luck, 2) - 0.5)


def cells(x: Field, y: Field, size: float, seed: int) -> Cells:
    """Crazy paving: each pixel belongs to the nearest of one jittered point to a square."""
    x, y = np.broadcast_arrays(x / size, y / size)
    y = y + 0.31 * x  # Shearing hides the grid's rows.
    column, row = np.floor(x - 0.5), np.floor(y - 0.5)
    x, y = x - column, y - row
    first = (row * _SIDE + column).astype(np.int32) + seed * 7919 % _RANDOM.size
    nearest = second = np.full(x.shape, 9, np.float32)
    luck = east = south = np.zeros(x.shape, np.float32)
    for right, below in ((0, 0), (1, 0), (0, 1), (1, 1)):
        drawn = _RANDOM.take((first + (below * _SIDE + right)) & (_RANDOM.size - 1))
        across = x - (right + 0.18) - 0.64 * redraw(drawn, 3)
        down = y - (below + 0.18) - 0.64 * redraw(drawn, 4)
        distance = length(across, down)
        closer = (distance < nearest).astype(np.float32)
        second = np.minimum(second, np.maximum(nearest, distance))
        nearest = np.minimum(nearest, distance)
        luck = luck * (1 - closer) + drawn * closer
        east, south = _between(east, across, closer), _between(south, down, closer)
    return Cells(luck, (second - nearest) * (size / 2), east * size, south * size)


def specks(x: Field, y: Field, spacing: float, radius: float, seed: int) -> Cells:
    """Discs of up to this radius, one somewhere in each square. `edge` is negative outside them."""
    column, row = np.floor(x / spacing), np.floor(y / spacing)
    luck = chance(column, row, seed)
    room = spacing - 2 * radius
    across = (x - column * spacing - radius) - room * redraw(luck, 3)
    down = (y - row * spacing - radius) - room * redraw(luck, 4)
    return Cells(luck, radius * (0.45 + 0.55 * redraw(luck, 5)) - length(across, down), across, down)


def bricks(along: Field, across: Field, long: float, wide: float, seed: int, ragged: float = 0.5) -> Cells:
    """Courses of blocks. Ragged ones vary in length, and each course starts where it likes."""
    row = np.floor(across / wide)
    down = across - (row + 0.5) * wide
    place = along / long + (chance(row, row, seed) if ragged else 0.5 * row)
    column = np.floor(place)

    def joint(column: Field) -> Field:
        return np.asarray(column + ragged * chance(column, row, seed + 1))

    column = column - (place < joint(column))
    start, end = joint(column), joint(column + 1)
    aside = (place - (start + end) / 2) * long
    to_end, to_side = (end - start) * (long / 2) - np.abs(aside), wide / 2 - np.abs(down)
    worn = min(long, wide) * 0.2
    edge = worn - length(np.maximum(worn - to_end, 0), np.maximum(worn - to_side, 0))
    return Cells(chance(column, row, seed + 2), edge, aside, down)
