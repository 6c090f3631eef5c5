"""The monkey's short run. `python -m tools.monkey` is the long one."""

import pytest

from game.scenarios import SCENARIOS
from game.ui.screens.settings import SettingsScreen
from tests.ui.places import PLACES
from tools.monkey import Tally, visit


def test_no_screen_crashes_or_is_a_dead_end(tmp_path):
    tally = Tally()
    for place in PLACES:
        visit(place, 1, 250 if place in SCENARIOS else 80, tally, tmp_path)
    assert tally.unseen == []
    assert all(tally.orders[id] for id in SCENARIOS)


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
