"""`base-contact FILE` opens the file as what it is."""

import pytest

from game.assets import MAPS, MISSIONS, rules_folder
from game.cli import main
from game.session import Session
from game.storage.saves.save_files import write_save
from game.ui.app import App
from tests.rules.playing import setup_of
from tests.ui.driver import close_display


@pytest.fixture
def opened(monkeypatch):
    """The kind of the top screen after a frame, and its labels."""

    def open_(path):
        seen = []

        def loop(app):
            app.frame(0.1)
            seen.extend(
                (type(app.top).__name__, [spot.label for spot in app.top.controls.spots if spot.selected])
            )
            app.quit()

        close_display()
        monkeypatch.setattr(App, "loop", loop)
        assert main([str(path)]) == 0
        return seen

    return open_


def test_each_kind_of_file_opens_on_its_own_screen(opened, tmp_path):
    write_save(
        save := tmp_path / "é game.json", Session.start(setup_of("ashfall"), ("human", "human"), 1).record
    )
    assert opened(save)[0] == "BattleScreen"
    assert opened(MAPS / "cinder-field.tmx")[0] == "SetupScreen"
    assert opened(rules_folder("trench") / "warbands" / "mire-foxes.toml")[0] == "WarbandsScreen"
    assert opened(MISSIONS / "closing-dark.toml") == ["MenuScreen", ["Missions", "Closing Dark"]]


def test_a_file_that_is_refused_is_explained_in_the_window(opened, tmp_path):
    (tmp_path / "torn.json").write_text("{")
    assert opened(tmp_path / "torn.json")[0] == "MessageDialog"
