from game.assets import FONTS
from game.ui.lettering import fonts
from game.ui.lettering.typeface import supplied_font
from game.ui.screens.menu import MenuScreen
from game.ui.screens.settings import SettingsScreen
from tests.ui.driver import Driver


def credits():
    d = Driver(MenuScreen, SettingsScreen)
    d.click("Credits")
    return d


def test_the_settings_lead_to_every_parts_licence():
    d = credits()
    assert "Noctvale, by OneEightyFirst" in d.text()
    d.assert_fits(whole=True)
    for part, words in {
        "MarkupSafe": "Pallets",
        "Noto Sans": "SIL Open Font License",
        "pygame-ce": "GNU LESSER GENERAL PUBLIC LICENSE",
        "Python": "HISTORY OF THE SOFTWARE",
        "python-bidi": "GNU GENERAL PUBLIC LICENSE",
        "PyTMX": "GNU LESSER GENERAL PUBLIC LICENSE",
    }.items():
        d.press(part)
        assert words in d.text()
        assert not d.layout_faults() + d.shortened()
    assert "pytest" not in d.screen.pages
    d.key("escape")
    assert isinstance(d.screen, SettingsScreen)


def test_a_build_shows_the_notices_that_it_holds(tmp_path, monkeypatch):
    (tmp_path / "libcog1.txt").write_text("© [b]Cog & Sons", "utf-8")
    monkeypatch.setattr("game.ui.licences.LICENCES", tmp_path)
    d = credits()
    d.click("libcog1")
    assert "© [b]Cog & Sons" in d.text()
    assert list(d.screen.pages) == ["Base Contact", "libcog1"]


def test_each_font_that_comes_with_the_game_is_used_and_credited():
    used = {supplied_font(bold, script) for bold in (False, True) for script in fonts._SUPPLIED}
    assert used == set(FONTS.glob("*.?tf"))
    notice = (FONTS / "OFL.txt").read_text("utf-8")
    assert all(fonts.opened(file).face.get_name(0) in notice for file in used)
