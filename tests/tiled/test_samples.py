"""The same table saved in many ways, loosely typed, and broken."""

import json
import random
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import pytest

from game.cli import main
from game.errors import UserError
from game.tiled import load_map
from tests.tiled.drawing import SAMPLES, about, measures, tmx, with_sample_art

EXPECTED = json.loads((SAMPLES / "same-table" / "expected.json").read_text())
HEIGHTS = (3, 2.5, 1, 0, 4, 0.75)
SIX = [
    about(piece["kind"], piece["area"], *piece["centroid"], height)
    for piece, height in zip(EXPECTED["terrain"], HEIGHTS, strict=True)
]
SAME = sorted((SAMPLES / "same-table").glob("*.tm[xj]"))
XML = [path for path in SAME if path.suffix == ".tmx"]

REFUSALS = {
    "truncated": ["not well-formed XML", "line 23"],
    "tileset-not-map": ["not a Tiled map"],
    "missing-tileset": ["gone.tsx"],
    "missing-image": ["gone.png"],
    "missing-template": ["gone.tx"],
    "short-tile-data": ["corrupt data in layer 'Ground'"],
    "isometric": ["orientation"],
    "self-crossing-polygon": ["object 5 'ruin' crosses itself"],
    "height-not-a-number": ["height_in of object 1 'long wall'", "tall"],
    "height-negative": ["height_in of object 1 'long wall'", "-3"],
    "scale-zero": ["pixels_per_inch"],
    "scale-ambiguous": ["non-square tiles", "pixels_per_inch"],
    "absurd-size": ["table size"],
}
WARNINGS = {
    "class-typo": (["'wal'"], SIX[1:]),
    "terrain-without-area": (["object 7", "object 8"], SIX),
    "off-table": (["object 7 'spare'"], SIX),
}


def assert_pieces(table, expected):
    found = [measures(piece) for piece in table.pieces]
    assert (table.width, table.height) == (EXPECTED["width"], EXPECTED["height"])
    assert len(found) == len(expected)
    assert [piece for piece in expected if piece not in found] == []


def test_every_sample_is_tested():
    assert len(SAME) == 24
    assert {path.stem for path in (SAMPLES / "broken").glob("*.tmx")} == {*REFUSALS, *WARNINGS}


@pytest.mark.parametrize("path", [*SAME, SAMPLES / "loose" / "decimal-comma.tmx"], ids=lambda path: path.name)
def test_every_save_gives_the_same_table(path):
    loaded = load_map(path)
    assert_pieces(loaded.table, SIX)
    assert loaded.warnings == ()


def test_a_plural_layer_name_is_a_kind():
    loaded = load_map(SAMPLES / "loose" / "plural-layer-name.tmx")
    assert [piece.kind for piece in loaded.table.pieces] == ["wall"] * 6
    assert loaded.warnings == ()


def test_a_wall_may_be_a_line():
    loaded = load_map(SAMPLES / "loose" / "wall-as-line.tmx")
    *usual, line = map(measures, loaded.table.pieces)
    assert usual == SIX
    assert line[:2] == ("wall", pytest.approx(1, rel=0.01))
    assert loaded.warnings == ()


@pytest.mark.parametrize("name", REFUSALS)
def test_a_refusal_names_the_file_and_the_cause(name):
    with pytest.raises(UserError) as refusal:
        load_map(SAMPLES / "broken" / f"{name}.tmx")
    assert [words for words in (f"{name}.tmx", *REFUSALS[name]) if words not in str(refusal.value)] == []


@pytest.mark.parametrize("name", WARNINGS)
def test_a_doubtful_object_is_left_out_with_a_warning(name):
    causes, pieces = WARNINGS[name]
    loaded = load_map(SAMPLES / "broken" / f"{name}.tmx")
    assert_pieces(loaded.table, pieces)
    for cause, warning in zip(causes, loaded.warnings, strict=True):
        assert warning.startswith(f"{name}.tmx")
        assert cause in warning


@pytest.mark.parametrize(
    ("name", "wall", "causes"),
    [
        ("walls-as-tiles", about("wall", 10, 11, 11.5, 3), ["tiles of layer 'Walls'"]),
        ("collides-property", about("wall", 10, 11, 11.5, 3), ["tiles of layer 'World'"]),
        ("project/class-default", about("wall", 8, 6, 3.5, 0.75), []),
        ("stale-decoration", about("wall", 8, 6, 3.5, 3), ["'old bush'"]),
    ],
)
def test_a_map_that_is_easily_misread_has_its_one_wall(name, wall, causes):
    loaded = load_map(SAMPLES / "misread" / f"{name}.tmx")
    assert_pieces(loaded.table, [wall])
    assert all(cause in warning for cause, warning in zip(causes, loaded.warnings, strict=True))


def test_the_commands_answer_on_many_small_pieces_and_at_a_corner(capsys):
    assert main(["check", str(SAMPLES / "misread" / "many-small-pieces.tmx")]) == 0
    corner = str(SAMPLES / "misread" / "corner-to-corner.tmx")
    assert main(["measure", corner, "--from", "16,8", "--to", "8,16"]) == 0
    said = capsys.readouterr().out
    assert [
        words for words in ("130 pieces", "Suits ashfall", "blocked by the wall") if words not in said
    ] == []


def grouped(root, chance):
    """Every object layer goes into a hidden group with an offset, which its objects undo."""
    for layer in [node for node in root if node.tag in ("objectgroup", "group")]:
        by = {"x": chance.uniform(-99, 99), "y": chance.uniform(-99, 99)}
        group = Element("group", offsetx=str(by["x"]), offsety=str(by["y"]), visible="0")
        root.remove(layer)
        root.append(group)
        group.append(layer)
        for thing in layer.iter("object"):
            thing.attrib |= {axis: str(float(thing.get(axis, 0)) - by[axis]) for axis in by}


def respelled(root, chance):
    for thing in root.iter("object"):
        if word := thing.attrib.pop("type", "") or thing.attrib.pop("class", ""):
            thing.set(chance.choice(("type", "class")), f" {word.strip().title()}s")


def with_clashing_properties(root, chance):
    for node in [root, *root.iter("objectgroup"), *root.iter("object"), *root.iter("layer")]:
        if node.find("properties") is None:
            node.insert(0, Element("properties"))
        for name in chance.sample(("points", "gid", "image", "id", "height", "rotation", "data"), 3):
            node.find("properties").append(Element("property", name=name, value="7"))


@pytest.mark.parametrize("path", XML, ids=lambda path: path.name)
def test_each_save_mixes_with_groups_spellings_and_clashing_names(path, tmp_path):
    with_sample_art(tmp_path)
    tree, chance = ElementTree.parse(path), random.Random(path.name)
    for change in (grouped, respelled, with_clashing_properties):
        change(tree.getroot(), chance)
    tree.write(tmp_path / "mixed.tmx", chance.choice(("utf-8", "utf-16", "cp1252")), xml_declaration=True)
    loaded = load_map(tmp_path / "mixed.tmx")
    assert_pieces(loaded.table, SIX)
    assert loaded.warnings == ()


@pytest.mark.parametrize("path", XML, ids=lambda path: path.name)
def test_a_damaged_attribute_never_gives_a_traceback(path, tmp_path):
    with_sample_art(tmp_path)
    chance, refused = random.Random(path.name), 0
    for _ in range(12):
        tree = ElementTree.parse(path)
        keys = [(node, key) for node in tree.iter() if node.tag != "tile" for key in node.attrib]
        for node, key in chance.sample(keys, 3):
            node.set(key, chance.choice(("", "-1", "0", "nan", "1e30", "4294967295", "0.5", "x", "..")))
        tree.write(tmp_path / "damaged.tmx")
        try:
            load_map(tmp_path / "damaged.tmx")
        except UserError as error:
            refused += str(error).startswith("damaged.tmx: ")
    assert refused


@pytest.mark.parametrize(
    ("name", "encoding", "declared"),
    [
        *((name, "cp1252", False) for name in ("grøn", "Müller", "Café", "Château d'été")),
        *(("Стена", "windows-1251", True), ("Τοίχος", "iso-8859-7", True), ("Żółć", "iso-8859-2", True)),
        *(("壁", "Shift_JIS", True), ("壁", "EUC-JP", True), ("城堡", "GBK", True), ("벽", "EUC-KR", True)),
    ],
)
def test_a_name_in_an_old_encoding_is_read(tmp_path, name, encoding, declared):
    wall = f'<object id="1" type="wall" name="{name}" width="9" height="9"/>'
    path = tmx(tmp_path, f"<objectgroup>{wall}</objectgroup>")
    text = path.read_text("utf-8").replace("?>", f' encoding="{encoding}"?>' if declared else "?>")
    path.write_bytes(text.encode(encoding))
    assert load_map(path).table.pieces[0].name == name
