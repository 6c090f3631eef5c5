import os
import subprocess
import sys

import numpy as np
import pygame
import pytest

from game.ui.app import MessageDialog, Screen
from game.ui.launch import run
from game.ui.sound import RATE, SOUNDS, Speaker


def test_an_unexpected_error_puts_the_game_away_then_says_where_the_report_is(home, monkeypatch):
    happened = []

    class Faulty(Screen):
        def draw(self, ui):
            raise KeyError("the cause")

        def closed(self):
            happened.append(f"closed with {len(list(home.glob('crashes/*')))} reports")

    def read_and_dismiss(dialog, dt):
        happened.append(dialog.text)
        pygame.event.post(pygame.Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, mod=0))

    monkeypatch.setattr(MessageDialog, "update", read_and_dismiss)
    with pytest.raises(SystemExit) as stop:
        run(Faulty)
    (report,) = home.glob("crashes/*")
    assert "KeyError: 'the cause'" in report.read_text()
    assert happened[0] == "closed with 0 reports"
    assert str(report) in happened[1]
    assert str(report) in stop.value.code


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_gives_one_line():
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR")
    env = {name: value for name, value in os.environ.items() if name not in hidden}
    done = subprocess.run([sys.executable, "-m", "game"], env=env, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout) == (2, "")
    (line,) = done.stderr.splitlines()
    assert "Cannot open a window" in line


@pytest.mark.parametrize("name", SOUNDS)
def test_a_sound_is_audible_unclipped_and_dies_away(name):
    wave = SOUNDS[name]()
    assert 0.2 < np.abs(wave).max() <= 1
    assert np.abs(wave[-RATE // 200 :]).max() < 0.02


@pytest.mark.parametrize(
    ("device", "volume", "heard"), [("dummy", 1, True), ("dummy", 0, False), ("none", 1, False)]
)
def test_sound_plays_unless_muted_or_there_is_no_device(device, volume, heard, monkeypatch):
    pygame.mixer.quit()
    monkeypatch.setenv("SDL_AUDIODRIVER", device)
    Speaker().play("round", volume)
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) == heard
