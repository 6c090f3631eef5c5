"""What differs between players' machines: input methods, clipboards, the system's own keys, windows."""

import ctypes
import os
import struct
import sys
from itertools import pairwise

import pygame
import pytest

from game.storage.settings import settings_path
from game.ui import window
from game.ui.app import Screen
from game.ui.dialogs import NameDialog
from game.ui.kit import key_name
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from game.ui.tabletop.panels.help import HelpOverlay
from tests.ui.driver import Driver

COMMAND, CONTROL = pygame.KMOD_LGUI, pygame.KMOD_LCTRL


@pytest.fixture
def sdl():
    """pygame can neither ask SDL whether it takes text, nor give it bytes that are not UTF-8."""
    if sys.platform == "win32":
        pytest.skip("Windows does not find SDL's functions through pygame's library")
    library = ctypes.CDLL(pygame.base.__file__)
    library.SDL_strdup.restype, library.SDL_GetHint.restype = ctypes.c_void_p, ctypes.c_char_p
    return library


def naming(text=""):
    """A dialog with the caret in its field, and the names that it has accepted."""
    names = []
    return Driver(MenuScreen, lambda app: NameDialog(app, "Name it", text, names.append)), names


def strike(d, key, mod):
    d.post(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode="", scancode=0)
    d.frame()


def on(system, monkeypatch):
    monkeypatch.setattr("game.ui.kit.keys.ON_A_MAC", system == "mac", raising=False)


def test_an_input_method_hears_keys_only_while_a_field_has_the_caret(sdl):
    d = Driver(MenuScreen)
    assert not sdl.SDL_IsTextInputActive()
    d.app.push(NameDialog(d.app, "Name it", "", print))
    d.frame()
    assert sdl.SDL_IsTextInputActive()
    d.app.message("Over the field", "")
    d.frame()
    assert not sdl.SDL_IsTextInputActive()
    d.key("escape")
    assert sdl.SDL_IsTextInputActive()
    d.key("escape")
    assert not sdl.SDL_IsTextInputActive()


def test_an_input_method_may_show_its_candidates(sdl):
    Driver(MenuScreen)
    assert sdl.SDL_GetHint(b"SDL_IME_SHOW_UI") == b"1"


@pytest.mark.parametrize("key", ["return", "escape", "tab", "shift+tab", "left", "down", "backspace"])
def test_every_key_belongs_to_the_input_method_while_it_composes(key):
    d, names = naming("a")
    d.key("end")
    d.post(pygame.TEXTEDITING, text="おお", start=2, length=0)
    d.key(key)
    d.post(pygame.TEXTINPUT, text="狼")
    d.frame()
    assert not names
    d.key("return")
    assert names == ["a狼"]


def test_a_click_elsewhere_keeps_what_was_being_composed():
    d, names = naming()
    d.post(pygame.TEXTINPUT, text="민")
    d.post(pygame.TEXTEDITING, text="준", start=1, length=0)
    d.frame()
    d.click("Save")
    assert names == ["민준"]


def test_pasted_bytes_that_are_not_utf8_are_marked(sdl):
    d, names = naming()
    sdl.SDL_SetClipboardText(b"Ren\xe9e")
    d.key("ctrl+v")
    d.key("return")
    assert names == ["Ren\N{REPLACEMENT CHARACTER}e"]


@pytest.mark.parametrize("name", ["caf\udce9s", "caf\0s"])
def test_a_name_that_is_not_text_is_copied_as_it_is_shown(name):
    d, _ = naming(name)
    d.key("ctrl+c")
    assert pygame.scrap.get_text() == "caf s"


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere every file's name is Unicode")
def test_a_dropped_file_whose_name_is_not_utf8_arrives_with_the_events_around_it(sdl):
    heard = []

    class Listener(Screen):
        def draw(self, ui):
            ui.page("Listening")

        def dropped(self, path):
            heard.append(os.fsencode(path))

        def handle(self, event):
            heard.extend(filter(None, [key_name(event)]))

    d = Driver(Listener)
    d.post(pygame.KEYDOWN, key=pygame.K_a, mod=0, unicode="", scancode=0)
    for kind, data in ((pygame.DROPFILE, b"/maps/caf\xe9.tmx"), (pygame.DROPTEXT, b"caf\xe9")):
        sdl.SDL_PushEvent(struct.pack("IIP", kind, 0, sdl.SDL_strdup(data)).ljust(56, b"\0"))
    d.key("b")
    assert heard == ["a", b"/maps/caf\xe9.tmx", "b"]


def test_the_systems_message_box_can_name_any_file(monkeypatch):
    shown = []
    monkeypatch.setattr(pygame.display, "message_box", lambda title, text, kind: shown.append(text))
    window.alert("Cannot open caf\udce9\0.tmx.\nSorry.")
    assert shown == ["Cannot open caf  .tmx.\nSorry."]


def test_on_a_mac_command_m_only_minimises_and_control_m_mutes(monkeypatch):
    on("mac", monkeypatch)
    d = Driver(MenuScreen)
    strike(d, "m", COMMAND)
    assert not d.app.settings.muted
    strike(d, "m", CONTROL)
    assert d.app.settings.muted


@pytest.mark.parametrize(
    ("system", "key", "mod", "name"),
    [
        *(("mac", key, COMMAND, "") for key in ("h", "q", "w", "tab", "space", "`")),
        ("mac", "h", COMMAND | pygame.KMOD_LALT, ""),
        ("mac", "f", COMMAND | CONTROL, ""),
        ("mac", "4", COMMAND | pygame.KMOD_LSHIFT, ""),
        ("mac", "z", COMMAND, "ctrl+z"),
        ("mac", "h", CONTROL, "ctrl+h"),
        ("pc", "m", COMMAND, ""),
        ("pc", "s", COMMAND, ""),
    ],
)
def test_a_key_that_the_system_takes_is_no_shortcut(system, key, mod, name, monkeypatch):
    on(system, monkeypatch)
    Driver(MenuScreen)
    event = pygame.Event(pygame.KEYDOWN, key=pygame.key.key_code(key), mod=mod, unicode="", scancode=0)
    assert key_name(event) == name


@pytest.mark.parametrize(
    ("system", "lines"),
    [
        ("mac", ["Cmd+Z Undo", "Ctrl+M Mute", "Cmd+F Full screen", "Hold Option", "hold Fn"]),
        ("pc", ["Ctrl+Z Undo", "Ctrl+M Mute", "F11 Full screen", "Hold Alt"]),
    ],
)
def test_the_help_names_the_keys_that_work(system, lines, monkeypatch):
    on(system, monkeypatch)
    d = Driver(MenuScreen, HelpOverlay)
    assert [line for line in lines if line not in d.text()] == []
    d.assert_fits(whole=True)


def test_on_a_mac_command_f_stands_in_for_f11_unless_the_player_has_given_it_away(monkeypatch):
    on("mac", monkeypatch)
    d = Driver(MenuScreen)
    strike(d, "f", COMMAND)
    assert d.app.settings.full_screen
    d.key("f11")
    assert not d.app.settings.full_screen
    settings_path().write_text('[keys]\nmute = "ctrl+f"')
    d = Driver(MenuScreen)
    strike(d, "f", COMMAND)
    assert (d.app.settings.muted, d.app.settings.full_screen) == (True, False)


@pytest.mark.parametrize(
    "size", [(640, 360), (1280, 720), (1366, 768), (1440, 810), (1600, 900), (1920, 1080)]
)
def test_each_ui_scale_on_offer_looks_different_and_fits(size):
    d, scales = Driver(MenuScreen, SettingsScreen, size=size), {}
    offered = [label for label in d.labels() if label.endswith("%")]
    for label in offered:
        d.click(label)
        assert [each for each in offered if d.find(each).selected] == [label]
        assert not d.layout_faults()
        scales[label] = d.app.scale
    assert len(scales) >= 3
    assert all(larger > smaller * 1.04 for smaller, larger in pairwise(scales.values()))
    assert all(label == f"{scale / scales['100%']:.0%}" for label, scale in scales.items())


def test_the_desktop_knows_the_window_by_one_name_however_it_was_started(monkeypatch):
    monkeypatch.setenv("SDL_VIDEO_X11_WMCLASS", "__main__.py")  # as importing pygame leaves it
    Driver(MenuScreen)
    assert os.environ["SDL_VIDEO_X11_WMCLASS"] == "base-contact"
