import codecs
import json
import shutil
from datetime import UTC, datetime

import pytest
from msgspec.structs import replace

from game.assets import MAPS
from game.errors import UserError
from game.session import Session
from game.session.branches import branch
from game.storage.saves import migrations
from game.storage.saves.autosave import all_saves
from game.storage.saves.envelope import checksum
from game.storage.saves.save_files import (
    load_preview,
    load_replay,
    load_save,
    save_as,
    suggested_name,
    write_save,
)
from game.storage.saves.save_format import SIZE_LIMIT, encode_save
from tests.storage.games import edited, finished, midgame, new_game, play_on


@pytest.fixture
def file(tmp_path):
    return tmp_path / "game.json"


def test_a_save_opens_after_its_map_is_gone(tmp_path, file):
    folder = shutil.copytree(MAPS, tmp_path / "maps")
    session = play_on(new_game(table=str(folder / "broken-shrine.tmx")), 12)
    write_save(file, session.record)
    shutil.rmtree(folder)
    assert play_on(Session(load_save(file)), 10).record == play_on(session, 10).record


def test_a_save_keeps_its_house_rules_and_gets_the_default_of_a_newer_one(file):
    record = new_game(rulings={"burial_round": 3}).record
    file.write_bytes(edited(encode_save(record, ""), lambda d: d["record"]["setup"]["rulings"].pop("ash")))
    assert load_save(file).setup.rulings == record.setup.rulings


@pytest.mark.parametrize("seed", [0, -5, 2**70])
def test_any_seed_is_kept(seed, file):
    write_save(file, new_game(seed=seed).record)
    assert load_save(file).seed == seed


@pytest.mark.parametrize(
    "resave",
    [
        lambda data: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n"),
        lambda data: data.decode().encode("utf-16"),
        lambda data: json.dumps(json.loads(data), indent=2).encode(),
    ],
    ids=["notepad", "powershell", "indented"],
)
def test_a_save_that_an_editor_only_wrote_out_again_opens(resave, file):
    file.write_bytes(resave(encode_save(midgame(), "Été")))
    assert load_save(file) == midgame()
    assert load_preview(file).name == "Été"


def test_the_checksum_does_not_depend_on_how_this_json_library_spells_numbers(file):
    head, game = encode_save(midgame(), "").split(b'"record":')
    game = game.removesuffix(b"}\n")
    spelt = game.replace(b'"width":24.0', b'"width":2.4E+1')
    assert spelt != game
    file.write_bytes(
        head.replace(checksum(game).encode(), checksum(spelt).encode()) + b'"record":' + spelt + b"}"
    )
    assert load_save(file) == midgame()


def sealed(edit):
    return lambda data: edited(data, edit)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "it is empty"),
        (lambda data: data[:9], "cut short"),
        (lambda data: data[: len(data) // 2], "cut short"),
        (lambda data: data + data, "damaged"),
        (lambda data: data.replace(b'"seed":3', b'"seed":4'), "edited"),
        (lambda data: data.replace(b'"round":', b'"round":1', 1), "edited"),
        (lambda data: b'{"type": "map", "width": 3}', "not a Base Contact save"),
        (lambda data: b"[1, 2]", "not a Base Contact save"),
        (lambda data: b"\x89PNG\r\n\x1a\n\xff\xfe\x81", "not a Base Contact save"),
        (
            lambda data: b'{"kind":"base-contact save","format":1,"record":' + b"[" * 10**5,
            "damaged|cut short",
        ),
        (lambda data: data + b" " * SIZE_LIMIT, "limit of 16 MB"),
        (sealed(lambda d: d.update(format=99)), "format 99.*Update the game"),
        (sealed(lambda d: d.pop("format")), "which format"),
        (sealed(lambda d: d["record"]["setup"].update(scenario="chess")), "'chess', is not in this version"),
        (
            sealed(lambda d: d["record"]["setup"]["rulings"].update(burial_round=40)),
            "burial_round must be from",
        ),
        (sealed(lambda d: d["record"]["setup"]["table"].update(width=1e9)), "far too large"),
        (sealed(lambda d: d["record"].update(players=["human", "oracle"])), "unknown player"),
        (sealed(lambda d: d["record"]["position"]["state"].update(phase="tea")), "position is damaged"),
        (sealed(lambda d: d["record"]["position"]["state"].update(round=90)), "position is impossible"),
        (sealed(lambda d: d["record"]["position"]["state"].pop("phase")), "nothing to do|impossible"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause_and_left_alone(spoil, cause, file):
    data = spoil(encode_save(midgame(), "x"))
    file.write_bytes(data)
    with pytest.raises(UserError, match=cause) as refusal:
        load_save(file)
    assert "game.json" in str(refusal.value)
    assert file.read_bytes() == data


def test_a_missing_file_and_a_folder_are_refused(tmp_path):
    with pytest.raises(UserError, match="No such file"):
        load_save(tmp_path / "none.json")
    with pytest.raises(UserError, match="not a file"):
        load_save(tmp_path)


def test_a_replay_opens_even_if_the_rules_no_longer_take_its_position(file):
    file.write_bytes(edited(encode_save(finished(), ""), lambda d: d["record"]["position"].update(state={})))
    assert load_replay(file).record.history == finished().history
    with pytest.raises(UserError):
        load_save(file)


def test_a_game_that_an_older_version_drew_differently_is_drawn_anew_from_here_on(file):
    old = midgame()
    first, *others = old.opening.models
    old.opening = replace(old.opening, models=(replace(first, colour="#123456"), *others))
    write_save(file, old)
    session = play_on(Session(load_save(file)), 3)
    assert session.record.picture_after(len(old.history)) == old.picture_after()
    assert session.record.picture_after() == session.now.picture
    assert branch(session.record, len(session.record.history) - 1)


def test_a_migration_step_brings_an_older_save_up_to_date(file, monkeypatch):
    def rename(old, new):
        def step(document):
            for state in migrations.states(document):
                state[new] = state.pop(old)

        return step

    file.write_bytes(edited(encode_save(midgame(), ""), rename("models", "figures")))
    with pytest.raises(UserError, match="models"):
        load_save(file)
    monkeypatch.setattr(migrations, "STEPS", [*migrations.STEPS, rename("figures", "models")])
    assert load_save(file) == midgame()
    assert load_preview(file).picture == midgame().picture_after()
    write_save(file, midgame())
    assert json.loads(file.read_bytes())["format"] == migrations.current_format() > 1


NAMES = [
    "../../up",
    "/etc/x",
    "C:\\x",
    "..",
    ".",
    "con",
    "a b",
    "a-b",
    "a/b",
    "стол",
    "桌",
    "<b>",
    "x" * 200,
    "a\0b",
]


def test_no_name_leaves_the_folder_or_takes_another_names_file(home):
    record = new_game().record
    paths = {save_as(record, name) for name in NAMES}
    assert len(paths) == len(NAMES)
    assert {path.resolve().parent for path in paths} == {home.resolve() / "saves"}
    assert {entry.preview.name for entry in all_saves()} == {name.replace("\0", "") for name in NAMES}


@pytest.mark.parametrize("name", ["", " \t", "x" * 201])
def test_an_empty_or_endless_name_is_refused(name):
    with pytest.raises(UserError, match="name"):
        save_as(new_game().record, name)


def test_the_suggested_name_is_free():
    first = suggested_name(midgame())
    save_as(midgame(), first)
    assert first.startswith("Ashfall, round ")
    assert suggested_name(midgame()) == f"{first} (2)"


def test_renaming_moves_a_save():
    then = datetime(2020, 1, 2, tzinfo=UTC)
    save_as(midgame(), "Old").write_bytes(encode_save(midgame(), "Old", then))
    all_saves()[0].name("NEW")
    all_saves()[0].name("New")
    (entry,) = all_saves()
    assert entry.preview.saved == then
    assert (entry.preview.name, load_save(entry.path)) == ("New", midgame())
