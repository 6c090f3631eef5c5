"""The letters of a map, however its file was saved."""

import json

import pytest

from game.tiled import load_map
from tests.tiled.drawing import HEADER, SAMPLES, layer, tmx

RUSSIAN = "Разрушенная стена возле старой мельницы"


def saved(folder, name, encoding, declared):
    path = tmx(folder, layer(f'<object type="wall" name="{name}" width="9" height="9"/>'))
    text = path.read_text("utf-8").replace("?>", f' encoding="{declared}"?>' if declared else "?>")
    path.write_bytes(text.encode(encoding))
    return load_map(path)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("Mūris", "iso-8859-13"), ("Ş", "iso-8859-9"), ("ő", "cp1250"), ("Я", "koi8-r"), ("牆", "Big5")],
)
def test_a_declared_encoding_is_believed_without_a_warning(tmp_path, name, encoding):
    found = saved(tmp_path, name, encoding, encoding)
    assert found.table.pieces[0].name == name and not found.warnings


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("declared", ["UTF-8", "UTF-16", "windows-1252", "Shift_JIS", "nonsense"])
def test_a_file_saved_again_as_unicode_outlives_its_declaration(tmp_path, encoding, declared):
    found = saved(tmp_path, "Café 壁", encoding, declared)
    assert found.table.pieces[0].name == "Café 壁" and not found.warnings


@pytest.mark.parametrize("name", [RUSSIAN, RUSSIAN + "!"])
@pytest.mark.parametrize("declared", ["", "UTF-8", "UTF-16", "nonsense"])
def test_a_guess_is_named_in_a_warning(tmp_path, name, declared):
    found = saved(tmp_path, name, "cp1251", declared)
    assert found.table.pieces[0].name == name
    assert found.warnings[0].startswith("table.tmx: it is not Unicode, and was read as Windows-1251.")


def test_json_and_vtt_files_and_a_linked_file_get_the_warning_too(tmp_path):
    title = {"type": "map", "properties": [{"name": "title", "value": RUSSIAN}], "layers": []}
    room = json.loads((SAMPLES / "one-room.dd2vtt").read_bytes()) | {"image": "", "notes": RUSSIAN}
    for name, document in (("a.tmj", HEADER | title), ("a.uvtt", room)):
        (tmp_path / name).write_text(json.dumps(document, ensure_ascii=False), "cp1251")
        assert load_map(tmp_path / name).warnings[0].startswith(f"{name}: it is not Unicode")
    (tmp_path / "a.tx").write_text(f'<template><object type="wall" name="{RUSSIAN}"/></template>', "cp1251")
    found = load_map(tmx(tmp_path, layer('<object template="a.tx" width="9" height="9"/>')))
    assert found.table.pieces[0].name == RUSSIAN
    assert found.warnings[0].startswith("table.tmx: the template 'a.tx': it is not Unicode")
