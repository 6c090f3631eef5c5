"""Names in any script, on the screen and in a text field."""

import random
from pathlib import Path

import pygame
import pytest
from bidi import get_display
from bidi.mirror import MIRRORED
from msgspec.structs import replace

from game.session import Session
from game.storage.typed.warbands import read_warband
from game.ui import theme
from game.ui.kit import Box
from game.ui.kit.typeset import Face, typeset
from game.ui.lettering import fonts, graphemes, laid_out, lettering, text_width
from game.ui.lettering.direction import from_the_left
from game.ui.lettering.typeface import is_simple, supplied_font
from tests.rules.playing import setup_of
from tests.ui.battle.seat import HOTSEAT, Seat
from tests.ui.test_kit import showing

NO_FONT_HAS = "\U0010fffd"
FAMILY = "👨\u200d👩\u200d👧"


def drawn(text):
    return pygame.image.tobytes(lettering(text, 24, theme.TEXT), "RGBA")


def needs_a_font_for(text):
    codes = [ord(letter) for letter in text if letter != "\u200d"]
    files = (supplied_font(False), *fonts.installed_fonts(False))
    if not all(any(fonts.opened(file).get_nominal_glyph(code) for file in files) for code in codes):
        pytest.skip(f"no font is installed for {text!a}")


def from_left_to_right(text):
    return "".join(cell.text for cell in sorted(laid_out(text, 24).cells, key=lambda c: c.start + c.end))


@pytest.mark.parametrize(
    ("name", "supplied"),
    [
        *((name, True) for name in ("灰の狼", "Ali علي", "אורי", "민준")),
        ("अर्जुन", False),
        ("สมชาย", False),
        ("🐺", False),
    ],
)
def test_no_letter_is_a_box(name, supplied):
    if not supplied:
        needs_a_font_for(name)
    letters = set(graphemes(name))
    assert len({drawn(letter) for letter in (*letters, NO_FONT_HAS)}) == len(letters) + 1


def test_latin_letters_beside_another_script_look_as_they_do_alone():
    alone, mixed = (lettering(text, 24, theme.TEXT) for text in ("Ali", "Ali علي"))
    part = mixed.subsurface(alone.get_rect(centery=mixed.get_rect().centery))
    assert (pygame.surfarray.array_alpha(part) == pygame.surfarray.array_alpha(alone)).all()


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("אורי", "ירוא"),
        ("Ali علي", "Ali يلع"),
        ("אורי 3.5", "3.5 ירוא"),
        ("אורי has no weapon.", "ירוא has no weapon."),
        ("אורי · 3 models", "ירוא · 3 models"),
        ("Wolf אב (ג)", "Wolf )ג( בא"),
        ("a\u202ebc", "a\u202ebc"),
    ],
)
def test_each_script_runs_its_own_way(text, seen):
    assert from_left_to_right(text) == seen


def test_the_order_is_the_bidi_algorithms_own():
    rng = random.Random(1)
    for _ in range(2000):
        text = "ab" + "".join(rng.choices("aאעع1٣ .,()<>-%", k=rng.randrange(14))) + "z"
        cells = [(text[index], leftwards) for index, leftwards in from_the_left(list(text))]
        shown = "".join(MIRRORED.get(letter, letter) if leftwards else letter for letter, leftwards in cells)
        assert shown == get_display(text)


def test_the_first_letter_of_a_hebrew_name_is_drawn_on_the_right():
    name, first = (pygame.surfarray.array_alpha(lettering(text, 24, theme.TEXT)) for text in ("ליייי", "ל"))
    tall = first.any(axis=0).argmax()
    assert name[:, tall].argmax() > len(name) / 2


def test_arabic_letters_join():
    assert len(pygame.mask.from_surface(lettering("محمد", 40, theme.TEXT), 60).connected_components()) == 1


def test_an_emoji_is_in_colour_and_a_family_is_one_picture():
    needs_a_font_for("🦊" + FAMILY)
    red, _, blue, _ = pygame.transform.average_color(lettering("🦊", 24, (0, 0, 255)), consider_alpha=True)
    assert red > blue
    assert text_width(FAMILY, 24) == text_width("🦊", 24)


def test_with_no_font_a_character_is_a_box_and_the_rest_is_readable():
    assert lettering(NO_FONT_HAS, 24, theme.TEXT).get_bounding_rect()
    assert text_width(f"Ali {NO_FONT_HAS}", 24) > text_width("Ali ", 24)


def test_a_damaged_font_has_no_characters(tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"no font")
    assert not any(
        fonts.opened(tmp_path / name).get_nominal_glyph(65) for name in ("damaged.ttf", "gone.ttf")
    )


@pytest.mark.parametrize("bold", [False, True])
def test_noto_sans_has_all_simple_text(bold):
    font = fonts.opened(supplied_font(bold))
    assert all(font.get_nominal_glyph(code) for code in range(0x3000) if is_simple(chr(code)))


@pytest.mark.parametrize("most", [1, None])
def test_a_long_name_is_never_cut_inside_a_character(most):
    for width in range(60, 120, 7):
        for line in typeset(FAMILY * 20, Face(16, False, 0), width, most, False):
            assert not "".join(span.text for span in line.spans).replace(FAMILY, "").strip("…")


def test_a_warband_of_many_scripts_takes_the_table():
    band = read_warband(Path(__file__).parent / "data" / "many-scripts.toml")
    seat = Seat(Session.start(replace(setup_of("ashfall"), warbands=(band, band)), HOTSEAT, 1))
    assert all(model["name"] in seat.text() for model in band.models)
    seat.assert_fits()


class Field:
    def __init__(self, text, limit=60):
        self.text, self.box = text, Box(100, 100, 400, 50)
        self.driver = showing(lambda ui: ui.field(self.box, "Name", self.text, self.change, limit=limit))
        self.driver.click("Name")

    def change(self, text):
        self.text = text

    def keys(self, *names):
        for name in names:
            self.driver.key(name)
        return self.text


@pytest.mark.parametrize("name", ["灰の狼", "Ali علي", "민준", "สมชาย", "Wolf 🐺"])
def test_a_field_draws_what_is_typed_as_it_is_drawn_elsewhere(name):
    field = Field("")
    field.driver.type(name)
    inside = field.driver.find("Name").rect.inflate(-8, -8)
    typing = pygame.surfarray.array_red(field.driver.app.surface.subsurface(inside))
    field.keys("return")
    resting = pygame.surfarray.array_red(field.driver.app.surface.subsurface(inside))
    assert field.text == name
    assert (typing != resting).any(axis=1).sum() == 1, "only the caret's column differs"


@pytest.mark.parametrize(
    ("text", "keys", "then"),
    [
        ("Old Tom", "", "x"),
        ("Old Tom", "home delete", "xld Tom"),
        ("Old Tom", "end ctrl+backspace", "Old x"),
        ("Old Tom", "right shift+left shift+left", "Old Tx"),
        ("Old Tom", "left ctrl+right", "Oldx Tom"),
        ("Old Tom", "end ctrl+a", "x"),
        ("Old Tom", "home ctrl+shift+right ctrl+x end ctrl+v", " TomOldx"),
        (f"a{FAMILY}", "end backspace", "ax"),
        ("אורי", "home left", "א" + "x" + "ורי"),
    ],
)
def test_editing(text, keys, then):
    field = Field(text)
    field.keys(*keys.split())
    field.driver.type("x")
    assert field.text == then


def test_a_click_puts_the_caret_where_it_points():
    field = Field("אורי")
    field.driver.frame(0.5)
    field.driver.click(field.driver.find("Name").rect.inflate(-6, 0).midleft)
    assert field.keys("backspace") == "אור"


def test_the_limit_never_splits_a_character():
    field = Field("", limit=4)
    field.driver.post(pygame.TEXTINPUT, text="ab" + FAMILY)
    field.driver.frame()
    assert field.text == "ab"


def test_an_input_method_shows_its_draft_and_keeps_the_keys_until_it_is_done():
    field = Field("a")
    field.keys("end")
    before = pygame.image.tobytes(field.driver.app.surface, "RGB")
    field.driver.post(pygame.TEXTEDITING, text="おお", start=2, length=0)
    assert field.keys("backspace") == "a" and pygame.image.tobytes(field.driver.app.surface, "RGB") != before
    field.driver.post(pygame.TEXTINPUT, text="狼")
    field.driver.frame()
    assert field.text == "a狼"


def test_a_held_key_repeats_in_a_field_until_it_is_let_go():
    field = Field("x" * 40)
    field.keys("end")
    field.driver.post(pygame.KEYDOWN, key=pygame.K_BACKSPACE, mod=0, unicode="", scancode=0)
    field.driver.frame(0.1, count=8)
    left = field.text
    field.driver.post(pygame.KEYUP, key=pygame.K_BACKSPACE, mod=0, unicode="", scancode=0)
    field.driver.frame(0.1, count=8)
    assert 20 < len(left) < 35 and field.text == left
