"""Universal VTT files, made to order."""

import base64
import io
import json
import math
from itertools import pairwise

import PIL.Image


def encoded(picture, format="PNG", **options):
    file = io.BytesIO()
    picture.save(file, format, **options)
    return file.getvalue()


def vtt(path, lines, size=(24, 24), origin=(0, 0), portals=(), image=None, **more):
    def spots(points):
        return [{"x": x, "y": y} for x, y in points]

    image = encoded(PIL.Image.new("RGB", (48, 48), "tan")) if image is None else image
    document = {
        "resolution": {"map_origin": spots([origin])[0], "map_size": spots([size])[0], "pixels_per_grid": 2},
        "line_of_sight": [spots(line) for line in lines],
        "portals": [{"bounds": spots(portal)} for portal in portals],
        "image": base64.b64encode(image).decode(),
    }
    path.write_text(json.dumps(document | more))
    return path


def caves(count=25, steps=200):
    """Wavy rings on a 60 × 60 map, each as so many loose segments."""
    for cave in range(count):
        x, y = 6 + 12 * (cave % 5), 6 + 12 * (cave // 5)
        turns = [math.tau * step / steps for step in range(steps + 1)]
        radii = [4.5 + 0.6 * math.sin(7 * turn + cave) + 0.15 * math.sin(23 * turn) for turn in turns]
        yield from pairwise(
            (x + r * math.cos(t), y + r * math.sin(t)) for r, t in zip(radii, turns, strict=True)
        )


def scribble(chance, points, across, side=24):
    """Random points in a square of that size, somewhere on the table."""
    left, top = (chance.uniform(0, side - across) for _ in "xy")
    return [(left + chance.uniform(0, across), top + chance.uniform(0, across)) for _ in range(points)]


def zigzag(chance, points, across, side=24):
    """Hatches such a square one way or the other, and never crosses itself."""
    left, top = (chance.uniform(0, side - across) for _ in "xy")
    line = [(left + across * n / points, top + across * (n % 2)) for n in range(points)]
    return line if chance.random() < 0.5 else [(y, x) for x, y in line]
