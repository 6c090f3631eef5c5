"""A map that is too large is refused before it is unpacked, and no map reaches outside this computer."""

import base64
import struct
import tracemalloc
import zlib

import pytest
import zstandard
from PIL import Image

from game.errors import UserError
from game.tiled import limits, load_map
from tests.tiled.drawing import custom, layer, painted, tmx

WALL = '<object type="wall" width="9" height="9"/>'
IMAGE = '<imagelayer><image source="{}"/></imagelayer>'


def refusal(path):
    with pytest.raises(UserError) as error:
        load_map(path)
    return str(error.value)


def frugal_refusal(path):
    tracemalloc.start()
    try:
        message = refusal(path)
        assert tracemalloc.get_traced_memory()[1] < 2 * limits.FILE_MEGABYTES * 2**20
    finally:
        tracemalloc.stop()
    return message


def polygon(corners):
    points = " ".join(f"{x},{x * x}" for x in range(corners))
    return f'<object type="wall"><polygon points="{points}"/></object>'


TOO_MUCH = {
    "too many pieces": layer(WALL * (limits.PIECES + 1)),
    "too many objects": layer("<object/>" * (limits.OBJECTS + 1)),
    "too many vertices in object": layer(polygon(limits.PIECE_VERTICES + 1)),
    "too many vertices:": layer(polygon(1000) * (limits.VERTICES // 1000 + 1)),
    "too many elements": "<a/>" * limits.ELEMENTS,
    "nested too deeply": "<group>" * 5000 + "</group>" * 5000,
    "past the limit": layer('<object type="wall" width="1e9" height="9"/>'),
    "from 0 to 100": layer(f'<object type="wall" width="9" height="9">{custom(height_in=101)}</object>'),
}


@pytest.mark.parametrize("cause", TOO_MUCH)
def test_each_limit_is_named(tmp_path, cause):
    assert cause in refusal(tmx(tmp_path, TOO_MUCH[cause]))


def test_deep_json_is_refused(tmp_path):
    (tmp_path / "deep.tmj").write_text('{"layers":[' * 200_000 + "]}" * 200_000)
    assert "nested too deeply" in refusal(tmp_path / "deep.tmj")


def test_a_huge_file_is_not_read_to_its_end(tmp_path):
    with (tmp_path / "huge.tmx").open("wb") as file:
        file.truncate(2**28)
    assert "file size" in frugal_refusal(tmp_path / "huge.tmx")


@pytest.mark.parametrize(("compression", "pack"), [("zlib", zlib.compress), ("zstd", zstandard.compress)])
def test_tile_data_is_unpacked_no_further_than_its_layer(tmp_path, compression, pack):
    text = base64.b64encode(pack(bytes(40 * 2**20), 1)).decode()
    data = f'<data encoding="base64" compression="{compression}">{text}</data>'
    assert "holds more" in frugal_refusal(tmx(tmp_path, f'<layer width="24" height="24">{data}</layer>'))
    assert "too many tiles" in frugal_refusal(
        tmx(tmp_path, f'<layer width="9999" height="9999">{data}</layer>')
    )


def test_a_layer_of_too_many_different_tiles_is_left_out(tmp_path):
    cells = {(x, y): 1 + x + 230 * y for x in range(230) for y in range(230)}
    loaded = load_map(tmx(tmp_path, painted(cells, 'name="Mosaic"', side=230) + layer(WALL)))
    assert "layer 'Mosaic' is left out: the limit is 50,000 different tiles" in loaded.warnings[0]
    assert loaded.table.pieces


def test_chunks_far_apart_are_not_joined(tmp_path):
    chunks = "".join(f'<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>' for at in (0, 90_000))
    path = tmx(tmp_path, f'<layer><data encoding="csv">{chunks}</data></layer>', infinite=1)
    assert "too many tiles" in frugal_refusal(path)


def test_an_image_is_judged_by_its_header(tmp_path):
    header = b"IHDR" + struct.pack(">IIB4x", 12_000, 12_000, 8)
    chunks = b"\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"
    (tmp_path / "vast.png").write_bytes(b"\x89PNG\r\n\x1a\n" + chunks)
    assert "'vast.png' is too large" in frugal_refusal(tmx(tmp_path, IMAGE.format("vast.png")))


@pytest.mark.parametrize("name", ["mat.png", "mat.jpg", "mat.bmp", "mat.gif", "mat.webp"])
def test_an_ordinary_image_has_its_true_size(tmp_path, name):
    Image.new("RGB", (70, 30)).save(tmp_path / name)
    (stamp,) = load_map(tmx(tmp_path, IMAGE.format(name))).art.stamps
    assert stamp.size == (7, 3)


@pytest.mark.parametrize("entity", ['"wall"', 'SYSTEM "word.txt"'])
def test_entities_are_never_expanded(tmp_path, entity):
    (tmp_path / "word.txt").write_text("wall")
    path = tmx(tmp_path, '<properties><property name="title">&e;</property></properties>')
    path.write_text(path.read_text().replace("<map", f"<!DOCTYPE map [<!ENTITY e {entity}>]><map"))
    assert "XML entities" in refusal(path)


def test_the_doctype_that_old_tiled_wrote_is_not_followed(tmp_path):
    (tmp_path / "map.dtd").write_text('<!ATTLIST object type CDATA "cover">')
    path = tmx(tmp_path, layer('<object width="9" height="9"/>', more='name="walls"'))
    path.write_text(path.read_text().replace("<map", '<!DOCTYPE map SYSTEM "map.dtd"><map'))
    assert [piece.kind for piece in load_map(path).table.pieces] == ["wall"]


@pytest.mark.parametrize("link", ['<tileset source="{}"/>', IMAGE, layer('<object template="{}"/>')])
@pytest.mark.parametrize("start", ["file://", "/"])
def test_a_link_spelled_as_an_address_is_refused_though_its_file_is_there(tmp_path, link, start):
    address = f"{start}/{(tmp_path / 'sheet.png').as_posix().lstrip('/')}"
    assert "network address" in refusal(tmx(tmp_path, link.format(address)))
