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
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image

from game.tiled import limits
from tests.tiled.drawing import SHEET, custom, drawn, layer, tmx
from tests.tiled.vtt_files import caves, encoded, scribble, vtt, zigzag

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


def scribbles(count, points, across, rng, side):
    return [scribble(rng, points, across, side) for _ in range(count)]


def zigzags(count, points, across, rng, side):
    return [zigzag(rng, points, across, side) for _ in range(count)]


def hatchings(count, points, rng, side):
    """On the slant, so that the bounding boxes of all its strokes overlap."""
    return [
        [(x + y - side / 2, y - x + side / 2) for x, y in line]
        for line in zigzags(count, points, 9, rng, side)
    ]


def in_tiled(tag, kind, lines, *sizes):
    return lambda rng, side: drawn(tag, kind, lines(*sizes, rng, side))


def in_vtt(lines, *sizes):
    return lambda rng, side: partial(vtt, lines=lines(*sizes, rng, side), size=(side, side))


def scribbled_tiles(count, rng, side):
    shapes = drawn("polygon", "", scribbles(count, 200, 1, rng, 1))
    return SHEET.format("", f'<tile id="0">{shapes}</tile>') + layer('<object gid="1" y="50"/>')


def doorways(count, rng, side):
    walls, portals = scribbles(count, 2, side, rng, side), scribbles(count, 2, side, rng, side)
    return partial(vtt, lines=walls, portals=portals, size=(side, side))


def maze(rng, side):
    cells = [(x, y) for x in range(119) for y in range(119)]
    lines = [[(x, y), rng.choice([(x + 1, y), (x, y + 1)])] for x, y in cells]
    return partial(vtt, lines=lines, size=(120, 120))


def photo(megapixels, format, rng, side):
    picture = Image.new("RGB", (math.isqrt(megapixels * 10**6),) * 2, "tan")
    return partial(vtt, lines=[], size=(side, side), image=encoded(picture, format))


def svg(tag, rng, side):
    image = f"<image><data>{base64.b64encode(f'<svg {tag}/>'.encode()).decode()}</data></image>"
    return f"<imagelayer>{image}</imagelayer>"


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
    **{f"VTT scribble, {n} points": in_vtt(scribbles, 1, n, 6) for n in (200, 400, 2000, 50_000)},
    **{f"VTT wide scribble, {n} points": in_vtt(scribbles, 1, n, 24) for n in (200, 400, 2000)},
    **{f"VTT {n} scribbles": in_vtt(scribbles, n, 16, 3) for n in (30, 300, 3000)},
    **{f"VTT zigzag, {n} points": in_vtt(zigzags, 1, n, 6) for n in (200, 2000, 50_000)},
    **{f"VTT hatching, {n} points": in_vtt(hatchings, 1, n) for n in (400, 4000, 50_000)},
    **{f"VTT {n} crossing walls": in_vtt(scribbles, n, 2, 24) for n in (200, 400, 2000)},
    **{f"VTT {n} short walls": in_vtt(scribbles, n, 2, 0.3) for n in (2000, 20_000, 50_000)},
    **{f"VTT {n} walls and doorways": partial(doorways, n) for n in (100, 200, 1000)},
    **{
        f"VTT caves, {25 * n} segments": lambda rng, side, n=n: partial(
            vtt, lines=caves(25, n), size=(60, 60)
        )
        for n in (200, 2000)
    },
    "VTT maze of 120 squares": maze,
    **{
        f"VTT {format}, {n} megapixels": partial(photo, n, format)
        for format in ("JPEG", "PNG", "WEBP")
        for n in (10, 100)
    },
    **{f"{n} scribbled lines": in_tiled("polyline", "wall", scribbles, n, 200, 6) for n in (1, 4, 10, 250)},
    "a wide scribbled line": in_tiled("polyline", "wall", scribbles, 1, 400, 24),
    **{f"{n} zigzag lines": in_tiled("polyline", "wall", zigzags, n, 200, 6) for n in (1, 10, 250)},
    **{f"{n} hatched lines": in_tiled("polyline", "wall", hatchings, n, 1000) for n in (2, 20, 50)},
    **{f"{n} wavy lines": in_tiled("polyline", "wall", zigzags, n, 50, 20) for n in (100, 1000)},
    **{
        f"scribbled polygon, {n} points": in_tiled("polygon", "wall", scribbles, 1, n, 6) for n in (100, 1000)
    },
    **{f"{n} scribbled zones": in_tiled("polygon", "zone", scribbles, n, 200, 6) for n in (25, 250)},
    **{f"{n} scribbled collision shapes": partial(scribbled_tiles, n) for n in (1, 4, 10)},
    **{
        f"{n} spaces in a name": lambda rng, side, n=n: custom(**{f"a{' ' * n}b": 1})
        for n in (60_000, 600_000)
    },
    **{f"{n} digits in an SVG": partial(svg, f"viewBox='0 0 1.{'1' * n}") for n in (60_000, 600_000)},
}


def write(name, folder, side):
    """A case gives a writer of a VTT file, or the body of a Tiled map, with or without its header."""
    made = MAPS[name](random.Random(1), side)
    if callable(made):
        made(folder / "table.uvtt")
    else:
        body, header = made if isinstance(made, tuple) else (made, {"width": side, "height": side})
        Image.new("RGB", (1000, 1000)).save(folder / "mosaic.png")
        tmx(folder, body, **header)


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
            # Another process makes the map: the command's peak memory starts from what this one holds.
            with tempfile.TemporaryDirectory() as folder, ProcessPoolExecutor(1) as maker:
                maker.submit(write, name, Path(folder), side).result()
                seconds, megabytes, status = cost(next(Path(folder).glob("table.*")))
            verdict = {0: "", 2: "refused"}.get(status, "failed")
            print(f"{seconds:7.1f}{megabytes:5.0f} {verdict:<9}", end="", flush=True)
        print()


if __name__ == "__main__":
    main(*sys.argv[1:])
