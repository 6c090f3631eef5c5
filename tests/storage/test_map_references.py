"""What a stored game, layout or mission keeps of its map: its pictures, and no folder of the player's."""

import json
import os
import shutil
import sys
import time
from pathlib import Path

import PIL.Image
import pytest
from msgspec.structs import replace

from game.assets import MAPS
from game.campaign.sequence import begin
from game.cli import main
from game.engine.record import HUMAN
from game.free_table.layout import Layout, LayoutRecord
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.campaigner import Campaigner
from game.storage.documents import Document, add_document, import_document
from game.storage.files import sweep, write_file
from game.storage.maps import art_of, open_map
from game.storage.saves.campaigns import all_campaigns
from game.storage.saves.layouts import LAYOUTS
from game.storage.saves.save_files import load_save, save_as
from game.storage.tables import TABLES, TableFile
from game.storage.typed.missions import MISSIONS, read_mission
from game.table.terrain import Kind, Piece
from game.tiled.importing.pictures import covering
from game.ui.screens.parts.game.draft import GameDraft
from tests.storage.documents import FAULTS, save_map
from tests.storage.games import edited
from tests.tiled.drawing import SHEET, painted, tmx
from tests.ui.tables.hands import Hands

RAID = 'mission = "Raid"\nrules = "retinue"\nrounds = 3\nmaps = "yard.tmx"\ntie_breaks = ["enemies out"]\n'


@pytest.fixture
def private(tmp_path):
    """A folder whose name must be in no stored file, with a mission and its map."""
    (folder := tmp_path / "my-own-name").mkdir()
    save_map(open_map(SCENARIOS["loot-the-dead"].info.maps[0]).table, "Yard").rename(folder / "yard.tmx")
    (folder / "raid.toml").write_text(RAID)
    return folder


def test_a_save_names_no_folder_and_still_finds_its_map(private, tmp_path):
    main(
        ["sim", str(private / "raid.toml"), "--games", "1", "--players", "brawler", "--record", str(tmp_path)]
    )
    (path,) = tmp_path.glob("*.json")
    setup = load_save(path).setup
    assert b"my-own-name" not in path.read_bytes()
    assert (setup.map, *setup.mission.maps) == (str(private / "yard.tmx"),) * 2


def test_a_released_save_loses_the_folder_when_it_is_saved_again(private, tmp_path):
    released = (Path(__file__).parent / "formats" / "1" / "ashfall.json").read_bytes()
    for source in (str(private / "yard.tmx"), r"C:\Users\my-own-name\yard.tmx"):
        data = edited(released, lambda save, source=source: save["record"]["setup"].update(map=source))
        (tmp_path / "old.json").write_bytes(data)
        stored = json.loads(save_as(load_save(tmp_path / "old.json"), "Again").read_bytes())
        assert stored["record"]["setup"]["map"].partition("#")[0] == "yard.tmx"


def test_a_layout_and_a_campaign_name_no_folder(private, home):
    record = LayoutRecord(Layout(open_map(private / "yard.tmx").table, str(private / "yard.tmx")), "Mine")
    assert LAYOUTS.read(add_document(LAYOUTS, record)) == record
    warbands = GameDraft(SCENARIOS["loot-the-dead"].info).warbands
    campaigner = Campaigner.start(begin("Winter", warbands, (HUMAN, "easy"), 1, {}, 3))
    campaigner.arrange(read_mission(private / "raid.toml"))
    assert all_campaigns()[0].open()[0].fixture == campaigner.campaign.fixture
    assert not any(b"my-own-name" in path.read_bytes() for path in home.rglob("*.json"))


def test_a_copied_mission_names_no_folder_and_a_friend_s_game_looks_beside_it(private, tmp_path, monkeypatch):
    copy = import_document(MISSIONS, private / "raid.toml")
    assert "my-own-name" not in copy.read_text() and read_mission(copy) == read_mission(private / "raid.toml")
    (friends := tmp_path / "friend").mkdir()
    for path in (copy, private / "yard.tmx"):
        shutil.copy(path, friends)
    monkeypatch.setenv("BASE_CONTACT_HOME", str(tmp_path / "friend's home"))
    assert read_mission(friends / copy.name).maps == (str(friends / "yard.tmx"),)


def test_a_game_on_the_player_s_own_map_follows_their_folder_when_it_moves(
    private, home, tmp_path, monkeypatch
):
    draft = GameDraft(SCENARIOS["loot-the-dead"].info)
    draft.use_map(save_map(open_map(private / "yard.tmx").table, "Own"))
    name = save_as(Session.start(draft.setup(), (HUMAN, HUMAN)).record, "Game").name
    moved = shutil.copytree(home, tmp_path / "moved")
    monkeypatch.setenv("BASE_CONTACT_HOME", str(moved))
    assert load_save(moved / "saves" / name).setup.map == str(moved / "maps" / "own.tmx")


@pytest.mark.parametrize("change", ["piece", "size", "deleted"])
def test_a_game_keeps_its_photo_whatever_becomes_of_the_table(change):
    table = open_map(MAPS / "cinder-field.tmx").table
    photo = covering(PIL.Image.new("RGB", (64, 64), "red"), (24, 24)).whole_image
    path, draft = save_map(table, "Mat", photo), GameDraft(SCENARIOS["ashfall"].info)
    draft.use_map(path)
    save = save_as(Session.start(draft.setup(), (HUMAN, HUMAN)).record, "Game")
    wall = Piece(99, Kind.WALL, ((1, 9), (2, 9), (2, 10)), 1)
    later = replace(table, name="Mat", pieces=(*table.pieces, wall), width=30 if change == "size" else 24)
    Document.at(TABLES, path).save(TableFile(later, photo))
    if change == "deleted":
        path.unlink()
    setup = load_save(save).setup
    assert Path(art_of(setup.map, setup.table).whole_image.source).read_bytes() == photo.source


def test_a_picture_from_outside_the_map_s_folder_is_named_before_it_is_copied(tmp_path, home):
    for name in ("private", "download"):
        (tmp_path / name).mkdir()
    PIL.Image.new("RGB", (300, 300), "red").save(tmp_path / "private" / "scan.png")
    d = Hands()
    d.click("Tables")
    d.drop(shutil.copy(FAULTS / "outside-image.tmx", tmp_path / "download"))
    for answer in ("Cancel", "Copy"):
        d.click("Save")
        assert "scan.png" in d.text() and not (home / "maps").exists()
        d.click(answer)
    d.key("return")
    assert open_map("outside-image").art.stamps


def test_what_a_killed_save_left_is_cleared_away_but_not_a_write_under_way(home):
    old, new = (home / "missions" / f".{digit * 16}.tmp" for digit in "ab")
    for tidy in (sweep, lambda: write_file(old.with_name("next.toml"), b"")):
        old.parent.mkdir(exist_ok=True)
        old.touch(), new.touch()
        os.utime(old, (time.time() - 60,) * 2)
        tidy()
        assert new.exists() and not old.exists()


def test_a_linked_file_stays_a_link_and_a_private_one_private(tmp_path):
    (real := tmp_path / "real").touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    mode = real.stat().st_mode
    write_file(link, b"new")
    assert link.is_symlink() and real.read_bytes() == b"new" and real.stat().st_mode == mode


def test_an_older_game_that_took_no_terrain_from_the_tiles_keeps_its_pictures(tmp_path):
    def walls(*cells):
        return str(tmx(tmp_path, SHEET.format("", "") + painted(dict.fromkeys(cells, 1), 'name="Walls"')))

    found = open_map(path := walls((3, 3), (4, 3)))
    assert found.table.pieces and art_of(path, found.table) == found.art
    assert art_of(path, replace(found.table, pieces=())).stamps == found.art.stamps
    assert art_of(walls((9, 9), (9, 10)), found.table) is None, (
        "it would show walls that the game does not have"
    )


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_that_is_not_unicode_can_be_played_on_and_edited(tmp_path):
    path = save_map(open_map("cinder-field").table, "")
    path = path.rename(path.with_name(os.fsdecode(b"caf\xe9.tmx")))
    draft = GameDraft(SCENARIOS["ashfall"].info)
    draft.use_map(path)
    assert load_save(save_as(Session.start(draft.setup(), (HUMAN, HUMAN)).record, "Game")).setup.map == str(
        path
    )
    d = Hands()
    d.click("Tables")
    d.drop(path)
    d.fill_in("Across", "30")
    d.close_window()
    (d := Hands()).click("Go on")
    d.click("Save")
    assert open_map(path).table.width == 30
