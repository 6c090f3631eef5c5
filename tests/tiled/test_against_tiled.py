"""Real Tiled opens our maps, and we draw their art as it does."""

import os
import shutil
import subprocess
from xml.etree import ElementTree

import numpy as np
import PIL.Image
import pygame
import pytest
import shapely

from game.assets import MAPS
from game.scenarios import SCENARIOS
from game.storage.maps import supplied_maps
from game.table.layout.scatter import scatter
from game.table.outlines import footprint
from game.table.terrain import Table
from game.tiled import load_map
from game.tiled.importing.pictures import covering
from game.ui.art.map_art import draw_map_art
from tests.storage.documents import save_map
from tests.tiled.drawing import SAMPLES, SHEET, layer, tmx

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")

SIDE = 720
GREY = (90, 90, 90)


def rasterized(path, folder, *options):
    header = ElementTree.parse(path).getroot()
    scale = SIDE / (int(header.get("width")) * int(header.get("tilewidth")))
    command = ["tmxrasterizer", "--scale", str(scale), *options, path, folder / "tiled.png"]
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(folder)}
    subprocess.run(command, env=environment, check=True, capture_output=True, timeout=60)
    return pygame.image.load(folder / "tiled.png")


def on_grey(picture):
    """In blocks of 8 pixels, as the two programs smooth differently."""
    sheet = pygame.Surface((SIDE, SIDE))
    sheet.fill(GREY)
    sheet.blit(picture, (0, 0))
    return pygame.surfarray.array3d(sheet).reshape(SIDE // 8, 8, SIDE // 8, 8, 3).mean(axis=(1, 3))


def difference(a, b):
    """Beyond one level in 255, which is rounding."""
    return np.maximum(abs(a - b).max(axis=2) - 1, 0).sum()


def assert_same_art(path, folder, *options):
    # Tiled outlines the shapes, which are no art.
    layers = ElementTree.parse(path).iter("objectgroup")
    shapes = [node.get("name") for node in layers if node.find("object[@gid]") is None]
    theirs = on_grey(rasterized(path, folder, *options, *(f"--hide-layer={name}" for name in shapes)))
    art = load_map(path).art
    ours = on_grey(draw_map_art(art, SIDE / art.size[0]))
    allowed = 0.08 * difference(theirs, GREY)
    assert difference(theirs, ours) <= allowed
    if art.stamps and path.parent == MAPS:  # the comparison can tell when art is one block out of place
        assert difference(theirs, np.roll(ours, 1, axis=0)) > allowed


@pytest.mark.parametrize("name", supplied_maps())
def test_a_supplied_map_looks_as_in_tiled(name, tmp_path):
    assert_same_art(supplied_maps()[name], tmp_path)


@pytest.mark.parametrize("name", ["07-scale-fractional", "08-image-layer-only", "21-zstd"])
def test_a_sample_looks_as_in_tiled(name, tmp_path):
    assert_same_art(SAMPLES / "same-table" / f"{name}.tmx", tmp_path)


def test_order_flips_offsets_opacity_and_tint_are_as_in_tiled(tmp_path):
    gids = ",".join(str((1 + cell % 4) | (cell // 4 % 8) << 29) for cell in range(64))
    tiles = (
        f'<layer width="8" height="8" offsetx="10" offsety="20"><data encoding="csv">{gids}</data></layer>'
    )
    things = layer(
        f'<object id="1" gid="{3 | 1 << 31}" x="130" y="190" width="80" height="50" rotation="-30"/>',
        f'<object id="2" gid="{2 | 1 << 30}" x="110" y="170" width="60" height="60"/>',
        '<object id="3" gid="4" x="40" y="120" width="60" height="60" rotation="90"/>',
    )
    image = (
        '<imagelayer offsetx="60" offsety="70" tintcolor="#80ff80"><image source="sheet.png"/></imagelayer>'
    )
    group = f'<group opacity="0.6" offsetx="10">{things}{image}</group>'
    hidden = '<imagelayer visible="0" offsetx="200"><image source="sheet.png"/></imagelayer>'
    path = tmx(tmp_path, SHEET.format("", "") + tiles + group + hidden, width=24, height=24)
    assert_same_art(path, tmp_path, "--no-smoothing")


@pytest.mark.parametrize(
    "size",
    [
        *(f'width="{w}" height="{h}"' for w, h in [("60mm", "30mm"), ("6.9cm", "3cm"), ("2in", "1in")]),
        *(f'width="{w}" height="{h}"' for w, h in [("160pt", "80pt"), ("50%", "50%"), ("200", "100px")]),
        "",
    ],
)
def test_an_svg_is_as_large_as_in_tiled(tmp_path, size):
    shapes = '<rect width="200" height="100" fill="red"/><rect x="150" width="50" height="50" fill="blue"/>'
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 200 100">{shapes}</svg>'
    (tmp_path / "mat.svg").write_text(svg)
    path = tmx(tmp_path, '<imagelayer><image source="mat.svg"/></imagelayer>')
    if not pygame.surfarray.array_alpha(rasterized(path, tmp_path)).any():
        pytest.skip("this Tiled lacks Qt's SVG plug-in")
    assert_same_art(path, tmp_path)


def test_tiled_outlines_an_exported_scatter_where_we_have_it(tmp_path):
    table = scatter(SCENARIOS["ashfall"].info.needs, 1)
    path = save_map(table, "Exported")
    assert load_map(path).table.pieces == table.pieces
    xs, ys = np.nonzero(pygame.surfarray.array_alpha(rasterized(path, tmp_path)))
    drawn = shapely.multipoints((np.column_stack([xs, ys]) + 0.5) * table.width / SIDE)
    ours = shapely.union_all([footprint(piece) for piece in table.pieces])
    assert ours.buffer(0.25).contains(drawn)  # Tiled puts a dot on each first corner
    corners = shapely.points(shapely.get_coordinates(ours))
    assert shapely.dwithin(corners, drawn, 0.08).all()


def test_tiled_shows_the_picture_under_a_saved_table(tmp_path):
    picture = PIL.Image.radial_gradient("L").crop((0, 0, 200, 150)).convert("RGB")
    image = covering(picture, (24, 24)).stamps[0].cutout.image
    assert_same_art(save_map(Table(24, 24), "Mat", image), tmp_path)
