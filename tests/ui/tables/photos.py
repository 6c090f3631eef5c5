"""A mat with marks at known places, as a pinhole camera sees it from the side of the table."""

import io

import numpy as np
import PIL.Image

MAT = (44, 30)
MARKS = {(255, 0, 0): (4, 3), (0, 255, 0): (39, 5), (0, 0, 255): (22, 16), (255, 255, 0): (7, 27)}
"""The centre of a disc of each colour, in inches."""
CORNERS = ((0, 0), (44, 0), (44, 30), (0, 30))
_SIZE, _FOCUS = (2000, 1500), 1750
_EYE, _AIM = np.array([16.0, 52, -42]), np.array([22.0, 16, 0])
_AHEAD = (_AIM - _EYE) / np.linalg.norm(_AIM - _EYE)
_RIGHT = np.cross([0.05, 0, 1], _AHEAD) / np.linalg.norm(np.cross([0.05, 0, 1], _AHEAD))
_DOWN = np.cross(_AHEAD, _RIGHT)


def seen_at(point):
    """The pixel of the photo that shows a point of the mat."""
    ray = np.array([*point, 0]) - _EYE
    return tuple(np.array([ray @ _RIGHT, ray @ _DOWN]) * _FOCUS / (ray @ _AHEAD) + np.array(_SIZE) / 2)


def photograph(path):
    """A ray for each pixel. It is stored on its side with an EXIF note, as a phone does."""
    across, down = np.meshgrid(*(np.arange(side) + 0.5 - side / 2 for side in _SIZE))
    rays = across[..., None] * _RIGHT + down[..., None] * _DOWN + _FOCUS * _AHEAD
    x, y, _ = np.moveaxis(_EYE - rays * (_EYE[2] / rays[..., 2:]), 2, 0)
    pixels = np.full((*x.shape, 3), (70, 50, 40), np.uint8)
    mat = (x > 0) & (x < MAT[0]) & (y > 0) & (y < MAT[1])
    pixels[mat] = (110, 125, 95)
    pixels[mat & ((x // 2 + y // 2) % 2 == 0)] = (120, 135, 100)
    for colour, (east, south) in MARKS.items():
        pixels[np.hypot(x - east, y - south) < 0.5] = colour
    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    PIL.Image.fromarray(pixels).rotate(90, expand=True).save(path, exif=exif, quality=92)
    return path


def marks_in(art):
    """Where a table's picture shows each mark, in inches."""
    source = art.stamps[0].cutout.image.source
    pixels = np.asarray(PIL.Image.open(io.BytesIO(source) if isinstance(source, bytes) else source), int)
    found = (np.argwhere(abs(pixels - colour).max(axis=2) < 60).mean(axis=0)[::-1] + 0.5 for colour in MARKS)
    return [tuple(at / pixels.shape[1::-1] * art.size) for at in found]
