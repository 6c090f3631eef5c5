"""What `check` costs on maps up to the limits: `python -m tools.benchmarks.check [WORD]`. Not on Windows."""

import base64
import math
import os
import random
import re
import resource
import subprocess
import sys
import tempfile
import zlib
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from game.tiled import limits
from tests.tiled.drawing import SHEET, custom, layer, tmx

AIM_SECONDS, AIM_MEGABYTES = 5, 500
GIVE_UP_SECONDS = 15


def thing(rng, side, kind, size, inner="", more=""):
    x, y = (rng.uniform(0, side * 10) for _ in "xy")
    box = f'x="{x:.2f}" y="{y:.2f}" width="{size[0]}" height="{size[1]}"'
    return f'<object type="{kind}" {box} {more}>{inner}</object>'


def posts(count, kind, rng, side):
    return layer(*(thing(rng, side, kind, (3, 3), "<ellipse/>") for _ in range(count)))


def fences(count, rng, side):
    """Long and thin, so that each crosses many others."""
    turns = (f'rotation="{rng.uniform(0, 360):.1f}"' for _ in range(count))
    return layer(*(thing(rng, side, "wall", (side * 5, 0.2), more=turn) for turn in turns))


def houses(count, rng, side):
    house, door = partial(thing, rng, side, "building", (40, 40)), partial(thing, rng, side, "door", (15, 15))
    return layer(*(house("<ellipse/>") + door("<ellipse/>") for _ in range(count // 2)))


def stars(count, rng, side, kind="wall", vertices=limits.VERTICES - 500):
    corners = vertices // count
    spikes = ((math.tau * n / corners, (300 / count**0.5) / (1 + 3 * (n % 2))) for n in range(corners))
    points = " ".join(f"{far * math.cos(turn):.3f},{far * math.sin(turn):.3f}" for turn, far in spikes)
    return layer(*(thing(rng, side, kind, (0, 0), f'<polygon points="{points}"/>') for _ in range(count)))


def star_houses(count, vertices, rng, side):
    doors = (f'<object type="door" x="{n * side}" width="1" height="{side * 10}"/>' for n in range(10))
    return stars(count, rng, side, "building", vertices) + layer(*doors)


def objects(kind, more, rng, side):
    many = (thing(rng, side, kind, (5, 5), more=more) for _ in range(limits.VERTICES // 4 - 400))
    return SHEET.format("", "") + layer(*many) + posts(30, "wall", rng, side)


def tiles(name, paint, rng, side):
    cells = math.isqrt(limits.CELLS) // side * side
    gids = paint(*np.indices((cells, cells))).astype("<u4")
    data = (
        f'<data encoding="base64" compression="zlib">{base64.b64encode(zlib.compress(gids)).decode()}</data>'
    )
    post = '<tile id="1"><objectgroup><object width="6" height="6"><ellipse/></object></objectgroup></tile>'
    body = f'<layer name="{name}" width="{cells}" height="{cells}">{data}</layer>'
    scale = custom(pixels_per_inch=cells * 10 // side)
    return scale + SHEET.format("", post) + body, {"width": cells, "height": cells}


def mosaic(rng, side):
    """A picture cut into tiles of one pixel."""
    body, header = tiles("Walls", lambda y, x: 1 + (y * 1000 + x) % (limits.DIFFERENT_TILES - 1), rng, side)
    sheet = '<tileset firstgid="1" tilewidth="1" tileheight="1"><image source="mosaic.png"/></tileset>'
    return re.sub("<tileset.*</tileset>", sheet, body), header


MAPS = {
    **{f"{count} round walls": partial(posts, count, "wall") for count in (100, 1000)},
    **{f"{count} round low walls": partial(posts, count, "cover") for count in (100, 1000)},
    **{f"{count} crossing fences": partial(fences, count) for count in (100, 1000)},
    **{f"{count} houses and doors": partial(houses, count) for count in (100, 1000)},
    **{f"{count} stars, 50,000 vertices": partial(stars, count) for count in (50, 100, 1000)},
    "1000 houses and doors in a heap": lambda rng, side: houses(1000, rng, 4),
    "50 houses shaped as stars": partial(star_houses, 50, limits.VERTICES - 500),
    "one such house, 540 vertices": partial(star_houses, 1, 540),
    "12,000 relics": partial(objects, "relic", ""),
    "12,000 tile objects": partial(objects, "decoration", 'gid="1"'),
    "a million tiles of ground": partial(tiles, "Ground", lambda y, x: 1 + (x + y) % 2 * 2),
    "a million tiles, half wall": partial(tiles, "Walls", lambda y, x: (x // 32 + y // 32) % 2),
    "a million tiles, too many walls": partial(tiles, "Walls", lambda y, x: (x + y) % 2),
    "a million collision shapes": partial(tiles, "World", lambda y, x: 2 + 0 * x),
    "a million tiles, 50,000 different": mosaic,
    "a million elements": lambda rng, side: "<group/>" * (limits.ELEMENTS - 10),
}


def cost(path):
    """Processor seconds, peak megabytes and exit status of the whole command."""
    command = [sys.executable, "-m", "game", "check", path]
    limit = partial(resource.setrlimit, resource.RLIMIT_CPU, (GIVE_UP_SECONDS, GIVE_UP_SECONDS))
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, preexec_fn=limit)
    _, status, used = os.wait4(child.pid, 0)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return used.ru_utime + used.ru_stime, megabytes, os.waitstatus_to_exitcode(status)


def main(word=""):
    print(f"""{"seconds, MB; aim " + f"{AIM_SECONDS}, {AIM_MEGABYTES}":<36}{'24"':>12}{'36"':>22}""")
    for name in (name for name in MAPS if word in name):
        print(f"{name:<36}", end="")
        for side in (24, 36):
            made = MAPS[name](random.Random(1), side)
            body, header = made if isinstance(made, tuple) else (made, {"width": side, "height": side})
            with tempfile.TemporaryDirectory() as folder:
                Image.new("RGB", (1000, 1000)).save(Path(folder) / "mosaic.png")
                seconds, megabytes, status = cost(tmx(Path(folder), body, **header))
            verdict = {0: "", 2: "refused"}.get(status, "failed")
            print(f"{seconds:7.1f}{megabytes:5.0f} {verdict:<9}", end="", flush=True)
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
