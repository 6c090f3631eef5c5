"""What a file says is either done or warned of."""

import base64

import pytest

from game.errors import UserError
from game.tiled import load_map
from game.ui.art.map_art import draw_map_art
from tests.tiled.drawing import SHEET, custom, layer, painted, tmx

WALL = layer('<object id="1" type="wall" x="200" width="40" height="20"/>')
IMAGE = '<imagelayer name="Mist" {}><image source="sheet.png"/></imagelayer>'
FRAMES = '<tile id="0"><animation><frame tileid="0"/><frame tileid="1"/></animation></tile>'
NESTED = f'<properties><property name="stats" type="class">{custom(height_in=2)}</property></properties>'
TILE = painted({(0, 0): 1})

WARNINGS = {
    "layer 'Mist': the blend mode 'multiply'": IMAGE.format('mode="multiply"'),
    "group 'Sky': parallax": f'<group name="Sky" parallaxx="0.5">{IMAGE.format("")}</group>',
    "layer 'Mist': its class makes no terrain": IMAGE.format('class="wall"'),
    "tileset 'sheet': its class makes no terrain": SHEET.format('class="wall"', ""),
    "tileset 'sheet': height_in has no effect": SHEET.format("", custom(height_in=2)),
    "the layer: height_in has no effect": layer(custom(height_in=2)),
    "the group: look has no effect": f"<group>{custom(look='rock')}</group>",
    "pixels_per_inch has no effect there. Set it on the map": layer(custom(pixels_per_inch=2)),
    "object 2: height_in has no effect inside": layer(f'<object id="2" type="note">{NESTED}</object>'),
    "x and y have no effect": layer("<object/>", more='x="3"'),
    "the element 'lightlayer' is unknown": "<lightlayer/>",
    "only their first frame": SHEET.format("", FRAMES) + TILE,
    "has changed width": SHEET.format('columns="3"', "") + TILE,
    "no tileset has: object 2 'old bush'": layer(
        '<object id="2" name="old bush" type="decoration" gid="57"/>'
    ),
    "no tileset has: object 3.": SHEET.format("", "") + layer('<object id="3" gid="57"/>'),
}


@pytest.mark.parametrize("cause", WARNINGS)
def test_what_is_not_honoured_gets_a_warning(tmp_path, cause):
    loaded = load_map(tmx(tmp_path, WARNINGS[cause] + WALL))
    (warning,) = loaded.warnings
    assert cause in warning
    assert len(loaded.table.pieces) == 1


def test_a_background_colour_gets_a_warning_unless_the_ground_is_chosen(tmp_path):
    assert "background colour" in load_map(tmx(tmp_path, WALL, backgroundcolor="#203040")).warnings[0]
    assert not load_map(tmx(tmp_path, custom(look="mud") + WALL, backgroundcolor="#203040")).warnings


def test_terrain_whose_tile_is_gone_is_refused_as_its_place_is_unknown(tmp_path):
    with pytest.raises(UserError, match=r"object 2 \(wall\) shows a tile that no tileset has"):
        load_map(tmx(tmp_path, layer('<object id="2" type="wall" gid="57" width="9" height="9"/>')))


def test_an_svg_that_cannot_be_drawn_whole_gets_a_warning(tmp_path):
    (tmp_path / "sign.svg").write_text('<svg width="20" height="20"><text>Inn</text></svg>')
    body = '<imagelayer><image source="sign.svg"/></imagelayer>' + WALL
    assert "'sign.svg' has <text>" in load_map(tmx(tmp_path, body)).warnings[0]


def test_an_svg_in_millimetres_has_the_size_that_tiled_gives_it(tmp_path):
    (tmp_path / "mat.svg").write_text('<svg width="100mm" height="2in" viewBox="0 0 10 5"/>')
    (stamp,) = load_map(tmx(tmp_path, '<imagelayer><image source="mat.svg"/></imagelayer>')).art.stamps
    assert stamp.cutout.area == (0, 0, 354, 180)


@pytest.mark.parametrize(
    "body",
    [
        "<imagelayer>{}</imagelayer>",
        '<tileset firstgid="1" tilewidth="10" tileheight="10">{}</tileset>' + TILE,
        '<tileset firstgid="1"><tile id="0">{}</tile></tileset>' + layer('<object gid="1" y="20"/>'),
    ],
)
def test_an_embedded_image_is_drawn(tmp_path, body):
    tmx(tmp_path, "")
    data = base64.encodebytes((tmp_path / "sheet.png").read_bytes()).decode()
    image = f'<image format="png"><data encoding="base64">{data}</data></image>'
    loaded = load_map(tmx(tmp_path, body.format(image) + WALL))
    assert not loaded.warnings
    assert draw_map_art(loaded.art, 10).get_at((5, 7)) == (255, 0, 0, 255)
    with pytest.raises(UserError, match="an embedded image is not a readable"):
        load_map(tmx(tmp_path, body.format(image.replace(data, "AAAA"))))
