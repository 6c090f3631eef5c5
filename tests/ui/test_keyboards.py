"""Real key strokes, in a real X window, on each keyboard layout."""

import shutil
import subprocess

import pygame
import pytest

from game.session.thinker import think
from game.ui.kit import key_name
from tests.ui import driver
from tests.ui.battle.seat import Seat, new_game, set_up
from tests.ui.test_real_window import desktop

__all__ = ["desktop"]

# X's numbers for the keys, named after a US keyboard.
ROWS = {10: "1234567890-=", 24: "qwertyuiop[]", 38: "asdfghjkl;'", 52: "zxcvbnm,./"}
PLACES = {key: first + number for first, row in ROWS.items() for number, key in enumerate(row)}
PLACES |= {"ctrl": 37, "shift": 50, "altgr": 108, "escape": 9, "\\": 51}

SHORTCUTS = [*"abcdeghiklmnopqrstuv", *"0123456789[]-+", "ctrl+z", "ctrl+s", "ctrl+m", "shift+a", "ctrl+6"]
PLUS = {"+": "shift+="}
LAYOUTS = {
    "us": PLUS,
    "ru": PLUS,
    "gr": PLUS,
    "jp": {"[": "]", "]": "\\", "+": "shift+;"},
    "de": {"ctrl+z": "ctrl+y", "[": "altgr+8", "]": "altgr+9", "-": "/", "+": "]"},
    "fr": {"a": "q", "q": "a", "m": ";", "ctrl+z": "ctrl+w", "ctrl+m": "ctrl+;", "shift+a": "shift+q"}
    | {"[": "altgr+5", "]": "altgr+-", "-": "6", **PLUS}
    | {digit: f"shift+{digit}" for digit in "0123456789"},
    "us -variant dvorak": dict(zip("abcdeghiklmnopqrstuv[]-", "anihdujgvpmlsrxo;kf.-='", strict=True))
    | {"ctrl+z": "ctrl+/", "ctrl+s": "ctrl+;", "+": "shift+]"},
}
"""Where each shortcut is printed, if not as on a US keyboard."""


class Keyboard(Seat):
    def __init__(self):
        super().__init__(set_up(new_game()))
        self.app.window.focus()
        self.until(pygame.key.get_focused, pause_ms=5)

    def switch_to(self, layout):
        self._places = LAYOUTS[layout]
        subprocess.run(["setxkbmap", *layout.split()], check=True)
        self.strike("escape")

    def send(self, shortcut, how="key"):
        keys = "+".join(f"{PLACES[key]:03}" for key in self._places.get(shortcut, shortcut).split("+"))
        subprocess.run(["xdotool", how, keys, "sleep", "0.05"], check=True)

    def strike(self, *shortcuts):
        for shortcut in shortcuts:
            self.send(shortcut)
            self.frame(count=2)


@pytest.fixture
def keyboard(desktop, monkeypatch):
    if not shutil.which("setxkbmap"):
        pytest.skip("needs setxkbmap")
    with monkeypatch.context() as real:
        real.setenv("DISPLAY", desktop["DISPLAY"])
        real.setenv("SDL_VIDEODRIVER", "x11")
        real.setenv("SDL_FRAMEBUFFER_ACCELERATION", "0")
        driver.close_display()
        try:
            yield Keyboard()
        finally:
            driver.close_display()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_shortcut_is_where_the_keyboard_prints_it(keyboard, layout):
    keyboard.switch_to(layout)
    heard = []
    for shortcut in SHORTCUTS:
        keyboard.send(shortcut)
        heard += [name.replace("shift+=", "+") for name in map(key_name, pygame.event.get()) if name]
    assert heard == SHORTCUTS

    battle = keyboard.battle
    keyboard.strike("c", "]", "]", "[", "+", "+", "-")
    assert (battle.table.tools.ring_size.inches, battle.table.view.camera.zoom) == (7, pytest.approx(1.2))
    keyboard.strike("h")
    ruler, undo = {"ru": ("R/\u041a", "Ctrl+Z/\u042f"), "gr": ("R/\u03a1", "Ctrl+Z/\u0396")}.get(
        layout, ("R", "Ctrl+Z")
    )
    assert f" {ruler} Ruler" in keyboard.text() and f" {undo} Undo" in keyboard.text()
    assert not keyboard.layout_faults() + keyboard.shortened()


@pytest.mark.parametrize(("layout", "takes_text"), [("us", False), ("jp", False), ("de", True)])
def test_text_is_taken_outside_a_field_only_where_a_symbol_needs_it(keyboard, layout, takes_text):
    keyboard.switch_to(layout)
    keyboard.send("shift+1")
    heard = pygame.event.get()
    assert [name for name in map(key_name, heard) if name] == ["shift+1"]
    assert any(event.type == pygame.TEXTINPUT for event in heard) == takes_text


def test_a_dropped_text_field_leaves_neither_key_repeat_nor_its_cursor(keyboard):
    keyboard.switch_to("us")
    session = keyboard.session
    while len(session._earlier) < 2:
        session.give(think(session, "random").order)
    keyboard.strike("ctrl+s")
    subprocess.run(["xdotool", "mousemove", *map(str, keyboard.where("Name")), "sleep", "0.1"], check=True)
    keyboard.frame(count=2)
    assert pygame.mouse.get_cursor() == pygame.Cursor(pygame.SYSTEM_CURSOR_IBEAM)
    keyboard.strike("escape")
    assert pygame.mouse.get_cursor() == pygame.Cursor(pygame.SYSTEM_CURSOR_ARROW)
    keyboard.send("ctrl+z", "keydown")
    for _ in range(20):
        pygame.time.wait(50)
        keyboard.frame()
    keyboard.send("ctrl+z", "keyup")
    assert len(session._earlier) == 1
