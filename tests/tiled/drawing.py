"""Small maps written as text, and the sample maps."""

import shutil
from pathlib import Path

import pygame
import pytest

from game.table.outlines import footprint

SAMPLES = Path(__file__).parent / "samples"
HEADER = {"orientation": "orthogonal", "width": 24, "height": 24, "tilewidth": 10, "tileheight": 10}
SHEET = (
    '<tileset firstgid="1" name="sheet" tilewidth="10" tileheight="10" {}>'
    '<image source="sheet.png" width="20" height="20"/>{}</tileset>'
)


def tmx(folder, body, **header):
    """A 24" table at 10 pixels an inch, beside a sheet of four tiles that no flip leaves unchanged."""
    sheet = pygame.Surface((20, 20), pygame.SRCALPHA)
    for index, colour in enumerate(("red", "green", "blue", "yellow")):
        x, y = index % 2 * 10, index // 2 * 10
        sheet.fill(colour, (x, y, 10, 10))
        sheet.fill("white", (x, y, 7, 3))
    pygame.image.save(sheet, folder / "sheet.png")
    attributes = " ".join(f'{key}="{value}"' for key, value in (HEADER | header).items())
    path = folder / "table.tmx"
    path.write_text(f'<?xml version="1.0"?>\n<map version="1.8" {attributes}>{body}</map>', "utf-8")
    return path


def layer(*objects, more=""):
    return f"<objectgroup {more}>{''.join(objects)}</objectgroup>"


def drawn(tag, kind, lines):
    """Tiled objects, from lines in inches."""
    listed = (" ".join(f"{10 * x:.2f},{10 * y:.2f}" for x, y in line) for line in lines)
    return layer(*(f'<object type="{kind}"><{tag} points="{points}"/></object>' for points in listed))


def painted(cells, more="", inner="", side=24):
    """A tile layer, from the gid at each column and row."""
    gids = ",".join(str(cells.get((x, y), 0)) for y in range(side) for x in range(side))
    return f'<layer width="{side}" height="{side}" {more}>{inner}<data encoding="csv">{gids}</data></layer>'


def custom(**values):
    entries = "".join(f"<property name='{name}' value='{value}'/>" for name, value in values.items())
    return f"<properties>{entries}</properties>"


def with_sample_art(folder):
    for name in ("art", "art ø", "templates"):
        shutil.copytree(SAMPLES / "same-table" / name, folder / name)


def measures(piece):
    """Kind, area, centroid and height."""
    shape = footprint(piece)
    return (piece.kind.value, shape.area, shape.centroid.x, shape.centroid.y, piece.height)


def about(kind, area, x, y, height):
    near = (pytest.approx(value, abs=0.02) for value in (x, y))
    return (kind, pytest.approx(area, rel=0.01), *near, height)
