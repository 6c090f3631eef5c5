import pygame
import pytest

from game.errors import UserError
from game.ui import theme
from game.ui.app import Screen
from game.ui.dialogs import FileDialog
from game.ui.kit import Box
from game.ui.kit.typeset import Face, in_centimetres, typeset
from tests.ui.driver import ODD_NAME, SIZES, Driver


def test_a_list_breaks_at_its_comma_and_not_between_a_number_and_its_noun():
    face, text = Face(16, False, 0), "2 Relics, 30 Crowns"
    (whole,) = typeset(text, face, 1000, None, False)
    first, _ = typeset(text, face, whole.width - 5, None, False)
    assert first.spans[0].text == "2 Relics,"


def showing(draw):
    class Page(Screen):
        def draw(self, ui):
            draw(ui)

    return Driver(Page)


@pytest.mark.parametrize(
    ("fault", "draw"),
    [
        ("overlapping: one / two", lambda ui: [ui.text(word, Box(9, 9, 99, 30)) for word in ("one", "two")]),
        ("clipped: edge", lambda ui: ui.text("edge", Box(ui.window.right - 9, 9, 99, 30))),
        ("cut off: low", lambda ui: ui.card(Box(9, ui.window.bottom - 9, 99, 30), "low", print)),
        ("overlapping buttons", lambda ui: [ui.card(Box(x, 9, 99, 30), "twin", print) for x in (9, 50)]),
        ("At .3840", lambda ui: ui.scale > 1 and ui.text("edge", Box(-9, 9, 99, 30))),
    ],
)
def test_the_layout_check_finds_each_kind_of_fault(fault, draw):
    with pytest.raises(AssertionError, match=fault):
        showing(draw).assert_fits()


def test_a_long_name_stays_text_ends_in_an_ellipsis_and_is_whole_in_its_tooltip():
    d = showing(lambda ui: ui.text(ODD_NAME + "\0", Box(100, 100, 240, 30)))
    assert d.text().startswith('Þe [b]<i>"Wrëtched"')
    assert d.shortened() == [d.text()]
    d.hover((120, 95))
    assert d.text().count("W") >= 30


def test_a_click_needs_press_and_release_on_the_same_live_button():
    pressed = []

    def draw(ui):
        ui.button(Box(0, 0, 200, 50), "Go", lambda: pressed.append("go"), key="g")
        ui.button(Box(0, 60, 200, 50), "Stop", lambda: pressed.append("stop"), key="s", disabled="Not now.")

    d = showing(draw)
    d.drag("Go", "Stop")
    d.click(d.where("Stop"))
    d.key("s")
    d.click("Go", button=pygame.BUTTON_RIGHT)
    assert pressed == []
    d.hover("Stop")
    assert "Not now." in d.text()
    d.click("Go")
    d.key("g")
    d.press("Go")
    assert pressed == ["go"] * 3


def test_the_keyboards_focus_shows_a_tooltip_too():
    d = showing(lambda ui: ui.button(Box(0, 0, 200, 50), "Go", print, tip="Onward."))
    d.key("tab")
    d.frame(0.5)
    assert "Onward." in d.text()


def test_tab_walks_to_the_end_of_a_list_longer_than_its_box():
    picked = []

    def draw(ui):
        for number, row in ui.rows("list", Box(0, 0, 300, 200), range(30), 40):
            ui.button(row, f"Row {number}", lambda number=number: picked.append(number))

    d = showing(draw)
    assert "Row 29" not in d.labels()
    d.press("Row 29")
    assert picked == [29]


def test_a_mistake_in_a_callback_becomes_a_message():
    def refuse():
        raise UserError("No [b]such file.")

    d = showing(lambda ui: ui.button(Box(0, 0, 200, 50), "Open", refuse))
    d.click("Open")
    assert "No [b]such file." in d.text()
    d.key("escape")
    assert d.labels() == ["Open"]


def test_the_file_dialog_walks_folders_and_survives_a_wrong_path(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("a.TMX", "b.txt"):
        (tmp_path / "deep" / name).touch()
    opened = []
    d = showing(lambda ui: None)
    d.app.push(FileDialog(d.app, "Open", tmp_path / "missing", (".tmx",), opened.append))
    d.frame()
    d.click("deep")
    assert "b.txt" not in d.labels()
    d.assert_fits()
    d.click("Path")
    d.type("nowhere")
    d.key("return")
    assert "Cannot open" in d.text()
    d.click("OK")
    d.click("a.TMX")
    assert opened == [tmp_path / "deep" / "a.TMX"]


@pytest.mark.parametrize("window", [*SIZES, (640, 360), (1024, 1024), (3440, 1440)])
@pytest.mark.parametrize("ui_scale", [0.8, 1, 1.25])
def test_a_screen_always_has_its_least_room(window, ui_scale):
    scale = theme.scale_for(window, ui_scale)
    assert all(side / scale >= least - 1e-6 for side, least in zip(window, theme.LEAST_ROOM, strict=True))


def test_lengths_in_centimetres():
    assert (
        in_centimetres('4.35" of 6", 1-2", 3 dice') == "11.05\xa0cm of 15.24\xa0cm, 2.54-5.08\xa0cm, 3 dice"
    )
