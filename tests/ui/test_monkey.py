"""The monkey's short run. `python -m tools.monkey` is the long one."""

import pytest

from game.scenarios import SCENARIOS
from game.storage.saves.save_files import save_as
from game.ui.free_table.screen import FreeTableScreen
from game.ui.screens.report import ReportProgress
from game.ui.screens.settings import SettingsScreen
from tests.storage.games import finished, midgame
from tests.ui.places import DROP, PLACES, stored_routes
from tools.monkey import Tally, caged, restart, visit


def test_no_screen_crashes_or_is_a_dead_end(tmp_path):
    tally = Tally()
    for place in PLACES:
        visit(place, 1, 250 if place in SCENARIOS else 80, tally, tmp_path, routes=1)
    assert tally.unseen == []
    assert all(tally.orders[id] for id in SCENARIOS)


@pytest.mark.parametrize("game", [midgame, finished])
def test_after_a_restart_every_screen_opens_on_a_game_with_secrets(game, tmp_path):
    with caged(tmp_path / "home"):
        path = save_as(game("bloody-fog"), "Kept")
        restart([(path, route) for route in stored_routes(path)], 1, 20, tally := Tally())
    assert tally.reviews[game is finished] and tally.frames[FreeTableScreen] and tally.frames[ReportProgress]


def test_it_finds_a_crash_that_needs_a_restart(tmp_path, monkeypatch):
    monkeypatch.setattr("game.session.branches.typed_position", lambda setup, position: position)
    with caged(tmp_path / "home"), pytest.raises(AttributeError):
        path = save_as(midgame("bloody-fog"), "Kept")
        restart([(path, route) for route in stored_routes(path) if DROP in route], 1, 0, Tally())


def test_it_sees_a_game_to_its_end(tmp_path):
    visit("ashfall", 2, 400, tally := Tally(), tmp_path, finish=True)
    assert tally.endings["ashfall"] == 1


def test_it_finds_a_crash(tmp_path, monkeypatch):
    monkeypatch.setattr(SettingsScreen, "handle", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        visit("settings", 1, 80, Tally(), tmp_path)


def test_it_finds_a_dead_end(tmp_path, monkeypatch):
    monkeypatch.setattr(SettingsScreen, "draw", lambda _, ui: ui.page("No way out"))
    with pytest.raises(AssertionError, match="No way back from SettingsScreen"):
        visit("settings", 1, 80, Tally(), tmp_path)
