import threading

import pygame
import pytest
from msgspec.structs import replace

from game.engine.record import HUMAN
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.demo_game import demo_position
from game.storage.maps import supplied_maps
from game.storage.saves.autosave import Autosaver, autosaves
from game.storage.saves.save_files import save_as
from game.ui.battle.screen import BattleScreen
from game.ui.free_table.screen import FreeTableScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts import posters
from game.ui.screens.parts.background import BACKGROUND, BackgroundJobs
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.setup.screen import SetupScreen
from game.ui.theme import PALETTES
from tests.ui.driver import Driver
from tests.ui.screens.played import ASHFALL, play_on

INFOS = [scenario.info for scenario in SCENARIOS.values()]


def menu(**options):
    return Driver(MenuScreen, **options)


def autosaved_game(orders):
    session = Session.start(GameDraft(ASHFALL).setup(), (HUMAN, HUMAN), 1)
    session.watchers.append(saver := Autosaver(session.record))
    play_on(session, orders)
    saver.close()
    return session


def test_three_clicks_lead_from_launch_to_the_first_activation():
    d = menu()
    for label in ("Ashfall", "Quick start", "Begin"):
        d.click(label)
    session = d.screen.seat._session
    d.until(lambda: session.decider == HUMAN and not session.now.prompt.setting_up, pause_ms=10)
    assert session.record.players == (HUMAN, "normal")
    assert all(model.base for model in session.now.picture.models)
    d.close_window()


@pytest.mark.parametrize("info", INFOS, ids=lambda info: info.id)
def test_every_scenario_has_a_card_a_briefing_and_a_set_up_that_fit(info):
    d = menu()
    d.click(info.name)
    d.click("Quick start")
    assert all(point[:12] in d.text() for point in info.briefing if "[" not in point[:12])
    d.assert_fits(whole=True)
    d.key("escape")
    d.click("Set up")
    assert d.screen.draft.info is info
    assert d.screen.draft.faults() == []
    d.assert_fits()


def test_the_cards_get_pictures_of_real_games_and_then_the_menu_rests(home):
    d = menu()
    card = d.find("Ashfall").rect
    patch = pygame.Rect(card.x + 40, card.centery, 60, 60)
    blank = pygame.transform.average_color(d.screenshot(), patch)
    d.settle()
    assert sum(pygame.transform.average_color(d.screenshot(), patch)[:3]) > sum(blank[:3]) + 60
    assert not d.screen.animating()
    for info in INFOS:
        _, picture = BACKGROUND.get(("game", info.id), None)
        assert {0, 1} <= {model.side for model in picture.models if model.base}
    d.assert_fits(whole=True)


def test_a_scenario_that_cannot_pose_costs_only_its_miniatures(monkeypatch):
    monkeypatch.setattr(posters, "BACKGROUND", jobs := BackgroundJobs())
    monkeypatch.setattr(posters, "demo_position", lambda *_: 1 / 0)
    bare = pygame.Surface((9, 9))
    for _ in range(2):
        assert posters.poster(ASHFALL, bare, PALETTES["standard"]) is bare
        jobs.finish()
    assert not jobs.busy


def test_pictures_do_not_wait_for_a_game_that_is_being_played_for_its_poster():
    jobs, played = BackgroundJobs(), threading.Event()
    assert jobs.get("game", played.wait, aside=True) is None
    assert jobs.get("picture", lambda: "painted") is None
    while jobs.get("picture", None) is None:
        jobs.finish(0.01)
    assert jobs.busy
    played.set()
    jobs.finish()
    assert jobs.get("game", None) and not jobs.busy


def test_a_demo_game_waits_for_its_scenery_and_is_kept_for_the_next_launch(home):
    _, picture = demo_position(ASHFALL, ("ash",))
    assert picture.clock.round == 4
    (kept,) = (home / "cache" / "posters").iterdir()
    written = kept.stat().st_mtime_ns
    assert demo_position(ASHFALL, ("ash",))[1] == picture
    assert kept.stat().st_mtime_ns == written


def test_continue_is_the_first_button_and_only_there_with_a_game_to_continue():
    assert "Continue" not in menu().labels()
    session = autosaved_game(14)
    d = menu()
    assert d.labels()[0] == "Continue"
    assert "Ashfall, round 1" in d.text()
    d.assert_fits(whole=True)
    d.click("Continue")
    assert d.screen.seat._session.record == session.record
    d.close_window()


def test_continue_says_so_when_it_falls_back():
    session = autosaved_game(14)
    newest = autosaves()[0].path
    newest.write_bytes(newest.read_bytes()[:200])
    d = menu()
    d.click("Continue")
    assert "An earlier autosave was opened instead." in d.text()
    d.click("OK")
    assert 0 < len(d.screen.seat._session.record.history) < len(session.record.history)
    d.close_window()


def test_the_keyboard_alone_chooses_a_scenario_and_opens_its_set_up():
    d = menu()
    d.key("left")
    assert d.screen.chosen is INFOS[-1]
    d.key("1")
    d.press("Set up")
    assert d.screen.draft.info is INFOS[0]
    d.key("escape")
    d.press("Quit")
    assert not d.app.running


def test_a_retinue_scenario_can_be_rolled_for():
    d, rolled = menu(), set()
    for _ in range(60):
        d.click("Roll a Retinue scenario")
        rolled.add(d.screen.chosen.id)
    assert rolled == {"loot-the-dead", "forest", "horn", "scorched-stores"}


def test_the_set_up_is_found_as_it_was_left():
    d = menu()
    for label in ("Set up", "Hotseat", "Broken shrine", "Back", "Set up"):
        d.click(label)
    assert d.find("Hotseat").selected
    assert d.find("Broken shrine").selected


def test_every_door_opens_and_leads_back():
    d = menu()
    for label in [
        "Rules",
        "Settings",
        "Campaign",
        "Warbands",
        "Saves and replays",
    ]:
        d.click(label)
        assert len(d.app.screens) == 2
        assert "did not work" not in d.text()
        d.key("escape")
        assert isinstance(d.screen, MenuScreen)
    d.click("Free table")
    assert isinstance(d.screen, FreeTableScreen)


def test_a_dropped_map_opens_a_scenario_that_it_suits():
    d = menu()
    d.click(INFOS[-1].name)
    d.drop(supplied_maps()["broken-shrine"])
    assert isinstance(d.screen, SetupScreen)
    assert (d.screen.draft.info, d.screen.draft.table.name) == (ASHFALL, "Broken Shrine")


def test_a_dropped_save_goes_on_and_any_other_file_gets_a_message(tmp_path):
    d = menu()
    (tmp_path / "notes.txt").write_text("eggs")
    d.drop(tmp_path / "notes.txt")
    assert "notes.txt" in d.text()
    d.key("return")
    d.drop(save_as(autosaved_game(3).record, "Evening"))
    assert isinstance(d.screen, BattleScreen)
    d.close_window()


def test_the_list_of_scenarios_holds_twenty_and_the_keys_keep_the_chosen_one_in_view():
    d = Driver(MenuScreen)
    d.screen.scenarios += [replace(d.screen.infos[0], name=f"Mission {number}") for number in range(14)]
    d.frame()
    d.assert_fits()
    for _ in range(6):
        d.key("down")
    assert d.screen.chosen.name == "Mission 12" and d.find("Mission 12").showing == d.find("Mission 12").rect
    d.click("Mission 13")
    assert d.screen.chosen.name == "Mission 13"
