import pytest
from msgspec.structs import replace

from game.storage.settings import Settings, load_settings, settings_path
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from tests.ui.driver import Driver


def settings_screen(**options):
    return Driver(MenuScreen, SettingsScreen, **options)


def test_every_setting_is_there_at_the_next_launch():
    d = settings_screen(size=(1920, 1080))
    for label in ("125%", "None", "Colour-blind safe", "Centimetres", "Trackpad"):
        d.click(label)
    track = d.find("Volume").rect
    d.drag(track.center, (track.left - 50, track.centery))
    d.click("Mute")
    d.click("Full screen")
    assert Driver(MenuScreen).app.settings == Settings(
        ui_scale=1.25,
        full_screen=True,
        units="centimetres",
        palette="colour-blind",
        pointer="trackpad",
        animation_speed=0,
        volume=0,
        muted=True,
    )


def test_units_and_scale_take_effect_on_other_screens():
    d = settings_screen(size=(1920, 1080))
    small = d.find("Back").rect.h
    d.click("125%")
    assert d.find("Back").rect.h == pytest.approx(small * 1.25, abs=1)
    d.click("Centimetres")
    d.assert_fits(whole=True)
    d.key("escape")
    assert "60.96 × 60.96 cm" in d.text()


def test_a_key_is_rebound_and_a_clash_changes_places():
    d = settings_screen()
    d.press("Key for Rules")
    d.key("return")
    assert "kept for getting about" in d.toasts()
    d.key("r")
    assert load_settings()[0].keys == {"rules": "r", "ruler": "f1"}
    d.key("escape")
    d.key("r")
    assert "Ashfall: the rules" in d.text()


def test_the_volume_by_keyboard_and_the_defaults_restored():
    d = settings_screen()
    d.press("Volume")
    d.key("left")
    assert d.app.settings.volume == 0.65
    d.key("ctrl+m")
    assert d.app.settings.muted
    d.press("Restore defaults")
    d.key("return")
    assert load_settings()[0] == Settings(first_launch=False)


@pytest.mark.parametrize(
    "content",
    [
        b"volume = ",
        b"volume = 9",
        b'units = "cubits"',
        b'units = "inches',
        b"\xff\xfe\x00",
        b"format = 2",
        b"ui_scale = nan",
        b"a = 1",
    ],
)
def test_a_damaged_file_falls_back_and_says_so(content):
    settings_path().write_bytes(content)
    d = Driver(MenuScreen)
    assert d.app.settings == Settings(first_launch=False)
    assert "settings.toml cannot be used" in d.toasts()
    assert settings_path().read_bytes() == content


@pytest.mark.parametrize(
    "slip", ['units = "cubits"', 'units = "inches', "unit = 3", "volume = [", "keys.rulr = 'x'"]
)
def test_one_slip_costs_only_its_own_line_and_is_never_written_over(slip):
    settings_path().write_text(f'# mine\n{slip}\npointer = "trackpad" # at work\nkeys.ruler = "x"\n')
    d = Driver(MenuScreen)
    assert "settings.toml cannot be used" in d.toasts()
    d.key("ctrl+m")
    kept = Settings(first_launch=False, muted=True, pointer="trackpad", keys={"ruler": "x"})
    assert d.app.settings == kept == replace(load_settings()[0], first_launch=False)
    assert all(text in settings_path().read_text() for text in ("# mine", slip, '"trackpad" # at work'))


@pytest.mark.parametrize("content", [b"format = 2\nnovelty = 1", b"\0\1=\n" * 99])
def test_a_file_of_a_later_version_or_of_nonsense_is_kept_whole(content, home):
    settings_path().write_bytes(content)
    Driver(MenuScreen).key("ctrl+m")
    assert content in [path.read_bytes() for path in home.glob("settings*.toml")]


def test_a_format_in_quotes_and_an_american_spelling_are_understood():
    settings_path().write_text('format = "1"\nunits = "centimeters"')
    assert load_settings() == (Settings(units="centimetres"), "")


def test_a_file_as_people_type_it():
    settings_path().write_bytes(
        b'\xef\xbb\xbfUnits = " Centimetres "\r\nvolume = "0.5"\r\n[keys]\r\nruler = " Ctrl+R"\r\n'
    )
    assert load_settings() == (Settings(units="centimetres", volume=0.5, keys={"ruler": "ctrl+r"}), "")


def test_settings_that_cannot_be_written_last_until_the_window_closes():
    d = settings_screen()
    settings_path().mkdir()
    d.click("Trackpad")
    assert "will last until the window closes" in d.toasts()
    assert d.app.settings.pointer == "trackpad"
