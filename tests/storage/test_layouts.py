"""Layout files. If a kept one fails to open, add a migration: see docs/formats.md."""

import pytest
from msgspec.structs import replace

from game.errors import UserError
from game.free_table.layout import LayoutRecord
from game.storage.saves import layouts
from game.storage.saves.layouts import (
    ENVELOPE,
    STEPS,
    LayoutAutosaver,
    encode_layout,
    layout_autosaves,
    open_layout,
)
from tests.storage.keep_format import LAYOUTS, as_stored, assert_holds, fields, layout_to_keep

load_layout = layouts.LAYOUTS.read
KEPT = sorted(LAYOUTS.glob("*/*.json"))


@pytest.mark.parametrize("path", KEPT, ids=lambda path: path.parent.name)
def test_a_kept_layout_opens_with_all_that_it_stored(path):
    assert_holds(load_layout(path), as_stored(path, STEPS)["record"])


def test_no_field_or_default_has_changed_within_a_format():
    promised = (LAYOUTS / str(ENVELOPE.format) / "fields.txt").read_text(encoding="utf-8").splitlines()
    assert sorted(set(promised) - set(fields({"record": LayoutRecord}))) == []


def test_an_older_format_is_migrated_and_a_newer_one_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(layouts, "STEPS", [*STEPS, lambda document: document["record"].update(name="Migrated")])
        (tmp_path / "newer.json").write_bytes(encode_layout(record := load_layout(KEPT[-1])))
    assert record.name == "Migrated"
    with pytest.raises(UserError, match="Update the game"):
        load_layout(tmp_path / "newer.json")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"side": 7}, "side"),
        ({"move": -1}, "move"),
        ({"at": (1e30, 0)}, "too large"),
        ({"id": 2}, "number of their own"),
    ],
)
def test_an_impossible_layout_is_refused(tmp_path, change, cause):
    layout = layout_to_keep().layout
    spoiled = replace(layout, models=(replace(layout.models[0], **change), *layout.models[1:]))
    (tmp_path / "odd.json").write_bytes(encode_layout(LayoutRecord(spoiled)))
    with pytest.raises(UserError, match=f"odd.json cannot be opened: .*{cause}"):
        load_layout(tmp_path / "odd.json")


def test_two_windows_that_go_on_from_one_autosave_each_keep_their_own():
    record, first = layout_to_keep(), LayoutAutosaver()
    for number in range(6):
        first.save(replace(record, name=str(number)))
        first.flush()
    (entry,) = layout_autosaves()
    assert len(entry.older) == 2
    opened = open_layout(entry)[0]
    for name in ("left", "right"):
        window = LayoutAutosaver(opened)
        window.save(replace(record, name=name))
        window.flush()
    assert sorted(open_layout(each)[0].name for each in layout_autosaves()) == ["left", "right"]


def test_a_disk_that_refuses_is_reported_until_it_works_again(home):
    (home / "layouts").write_text("in the way")
    saver = LayoutAutosaver()
    saver.save(layout_to_keep())
    saver.flush()
    assert "Cannot write" in saver.trouble()
    (home / "layouts").unlink()
    saver.save(layout_to_keep())
    saver.flush()
    assert "saved again" in saver.trouble() and open_layout(layout_autosaves()[0])[0] == layout_to_keep()
