from itertools import combinations_with_replacement

import pytest
from msgspec.structs import replace

from game.rules.retinue.tables import FEATS
from game.scenarios import SYSTEMS
from game.storage.documents import Document
from game.storage.typed.warband_format import COLOURS, broken_limits
from game.storage.typed.warbands import WARBANDS, open_warband, read_warband, user_warbands
from game.ui.app import Screen
from game.ui.screens.builder.editor import WarbandEditorScreen
from game.ui.screens.builder.library import WarbandsScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.warband.draft import WarbandCheck, WarbandDraft, blank
from game.ui.screens.parts.warband.model_editor import draw_model_editor
from tests.storage.documents import save_warband
from tests.storage.test_warbands import CLEAN, WARBAND
from tests.ui.driver import ODD_NAME, Driver

ASHFALL = SYSTEMS["ashfall"]
ARMED = [id for id, system in SYSTEMS.items() if any(field.kind == "many" for field in system.model_fields)]


def library(id="ashfall"):
    return Driver(MenuScreen, lambda app: WarbandsScreen(app, SYSTEMS[id]))


def own(id="ashfall"):
    return list(user_warbands(SYSTEMS[id])[0].values())


def write(driver, field, text):
    driver.click(field)
    driver.type(text)
    driver.key("return")


def test_exactly_the_eight_ashfall_spreads_are_accepted():
    accepted = set()
    for size in range(10):
        for spread in combinations_with_replacement((4, 3, 2, 1, 0), size):
            models = tuple({"name": "A", "grit": grit} for grit in spread)
            if not WarbandDraft(ASHFALL, replace(blank(ASHFALL), models=models), {}).check.faults:
                accepted.add("".join(map(str, spread)))
    assert accepted == {"332", "3311", "3221", "2222", "32111", "22211", "311111", "221111"}


def test_by_mouse_and_keys_a_warband_is_built_and_played_with():
    driver = Driver(MenuScreen)
    driver.click("Warbands")
    driver.key("n")
    write(driver, "Warband's name", "Zoë's [b]and")
    driver.click("Green")
    for name, grit in (("Ada", "3"), ("Bo", "3"), ("Cy", "3")):
        assert "Save" not in driver.labels() and "3 to 6 models" in driver.text()
        driver.key("a")
        write(driver, "Model's name", name)
        driver.click(grit)
    assert "9 of 8 Grit" in driver.text() and "Save" not in driver.labels()
    driver.press("2")
    driver.key("ctrl+s")
    (built,) = own()
    assert (built.name, built.colour) == ("Zoë's [b]and", COLOURS["green"])
    assert [tuple(model.values()) for model in built.models] == [("Ada", 3), ("Bo", 3), ("Cy", 2)]
    driver.key("escape")
    driver.click("Set up")
    driver.click("Blue warband")
    driver.click(built.name)
    driver.key("return")
    driver.key("return")
    session = driver.screen.seat._session
    assert session.record.setup.warbands[0] == built
    driver.until(lambda: "Auto" in " ".join(driver.labels()), pause_ms=10)
    driver.click("Auto")
    driver.until(lambda: any(m.base and m.side == 0 for m in session.now.picture.models), pause_ms=10)
    assert [m.card.name for m in session.now.picture.models if m.side == 0] == ["Ada", "Bo", "Cy"]
    assert {(m.side, m.colour) for m in session.now.picture.models} == {(0, built.colour), (1, "")}
    driver.close_window()


@pytest.mark.parametrize("id", SYSTEMS)
def test_a_copy_and_a_random_warband_are_legal_and_fit_with_odd_names(id):
    driver = library(id)
    original = driver.screen.chosen.warband
    driver.click("Copy and change")
    driver.click("Save")
    (copy,) = own(id)
    assert (copy.name, copy.traits) == (f"{original.name} (2)", original.traits)
    assert (
        WarbandDraft(SYSTEMS[id], copy, {}).check.cards == WarbandDraft(SYSTEMS[id], original, {}).check.cards
    )
    driver.click("Random")
    write(driver, "Warband's name", ODD_NAME[:60])
    write(driver, "Model's name", ODD_NAME[:60])
    driver.assert_fits()
    driver.click("Save")
    assert driver.layout_faults() == []
    assert [broken_limits(warband, SYSTEMS[id], {}) for warband in own(id)] == [[], []]
    assert ODD_NAME[:60].strip() in [warband.models[0]["name"] for warband in own(id)]


@pytest.mark.parametrize("id", ARMED)
def test_buying_moves_the_total_and_the_list_warns_of_what_would_break(id):
    system, driver = SYSTEMS[id], library(id)
    field = next(f for f in system.model_fields if f.kind == "many" and any(c.cost for c in f.choices))
    dearest = max(field.choices, key=lambda choice: choice.cost)
    driver.click("Copy and change")
    draft = driver.screen.draft
    start, spent = draft.warband, draft.check.budget.spent
    for _ in range(3):
        known, first = draft.check.faults, not draft.check.faults
        driver.click(f"Add to {field.label}")
        driver.type(dearest.name.upper())
        warned = driver.text()
        driver.key("return")
        assert not first or draft.check.faults == known or draft.check.faults[0][:40] in warned
    assert f"{spent + 3 * dearest.cost} of" in driver.text() and "Save" not in driver.labels()
    driver.click(f"Drop {dearest.name}")
    assert draft.check.budget.spent == spent + 2 * dearest.cost
    for _ in range(4):
        driver.key("ctrl+z")
    assert draft.warband == start


@pytest.mark.parametrize("id", ARMED)
def test_a_warband_can_be_built_to_another_budget(id):
    driver = library(id)
    driver.click("Copy and change")
    track = driver.find("Budget").rect
    driver.click(track.move(1, 0).midleft)
    assert " over" in driver.text() and "Save" not in driver.labels()
    driver.click(track.move(-1, 0).midright)
    assert "Save" in driver.labels()


def test_editing_changes_the_same_file_and_taking_anothers_name_asks_first():
    path = save_warband(WARBAND)
    save_warband(replace(WARBAND, name="Other", colour="#010203"))
    driver = library()
    for name in ("Renamed", "other"):
        driver.click(read_warband(path).name)
        driver.click("Edit")
        write(driver, "Warband's name", name)
        driver.click("Save")
        assert read_warband(path).name == "Renamed" and len(own()) == 2
    driver.click("Replace")
    assert own() == [replace(WARBAND, name="other")]


def test_a_model_with_no_name_cannot_be_saved():
    driver = library()
    driver.click("Copy and change")
    write(driver, "Model's name", " ")
    assert "Model 1 needs a name" in driver.text() and "Save" not in driver.labels()


def test_closing_the_window_keeps_unfinished_work_beside_the_original():
    save_warband(WARBAND)
    driver = library()
    driver.click("Edit")
    driver.click("Remove the model")
    driver.close_window()
    assert own() == [WARBAND]
    driver = Driver(MenuScreen)
    driver.click("Go on")
    driver.click("Add a model")
    driver.click("3")
    driver.click("Save")
    (kept,) = own()
    assert (kept.name, kept.models[-1]["name"]) == (WARBAND.name, "Model 3")


def test_leaving_asks_and_discarding_keeps_nothing():
    driver = library()
    driver.click("New")
    driver.key("a")
    driver.key("escape")
    driver.click("Discard")
    assert isinstance(driver.screen, WarbandsScreen) and own() == []


def test_a_folder_that_cannot_be_written_leaves_the_work_on_screen(home):
    (home / "warbands").write_text("a file is in the way")
    driver = library()
    driver.click("Copy and change")
    driver.click("Save")
    assert "Cannot write" in driver.text()
    driver.click("OK")
    assert "Save" in driver.labels()


def test_a_dropped_file_is_added_once_and_deleted_after_a_question(tmp_path):
    (file := tmp_path / "friend.toml").write_text(CLEAN, encoding="utf-8")
    driver = library()
    driver.drop(file)
    driver.drop(file)
    driver.click("Delete")
    assert own() == [open_warband(ASHFALL, str(file))]
    driver.click("Delete")
    assert own() == [] and file.exists()


def test_the_model_editor_serves_another_screen_with_other_limits():
    class Strict(WarbandCheck):
        @property
        def faults(self):
            return ["Too soft."] if self.warband.models[0]["grit"] < 2 else []

    class Barracks(Screen):
        def draw(self, ui):
            draw_model_editor(self.app, ui, ui.window, draft, 0)

    draft = WarbandDraft(ASHFALL, WARBAND, {}, Strict)
    driver = Driver(Barracks)
    for grit, faults in (("2", []), ("1", ["Too soft."])):
        driver.click(grit)
        assert draft.check.faults == faults


def test_two_models_of_one_name_get_a_warning_in_the_builder_and_at_set_up():
    driver, warning = Driver(MenuScreen), "Two models are named Ada."
    driver.click("Warbands")
    driver.click("Copy and change")
    for model in ("Model 1", "Model 2"):
        assert warning not in driver.text()
        driver.click(model)
        write(driver, "Model's name", "Ada")
    assert warning in driver.text()
    driver.key("ctrl+s")
    assert warning in driver.text() and "Legal" in driver.text()
    for label in ("Back", "Set up"):
        driver.click(label)
    assert warning not in driver.text()
    for label in ("Blue warband", own()[0].name):
        driver.click(label)
    assert warning in driver.text()


def test_free_picks_are_counted_and_only_what_the_archetype_can_have_is_offered():
    system = SYSTEMS["retinue"]
    band = open_warband(system, "greyfen-snares")
    band = replace(band, models=({**band.models[0], "boosts": ("CC",)}, *band.models[1:]))
    driver = Driver(
        MenuScreen, lambda app: WarbandEditorScreen(app, system, band, {}, Document(WARBANDS), print)
    )
    assert "1 of 2 boosts, 1 free" in driver.text() and "Corvin has 1 boost still to pick" in driver.text()
    assert "ready to play" not in driver.text() and "Add to Spells" not in driver.labels()
    driver.click("Add to Boosts")
    driver.click("RC")
    assert "2 of 2 boosts" in driver.text() and "Legal, and ready to play." in driver.text()
    driver.click("Add to Feats")
    offered = {spot.label for spot in driver.screen.controls.spots}
    barred = {name for name, feat in FEATS.items() if feat.who and not {"Hunters", "Mortal"} & set(feat.who)}
    assert barred and offered & set(FEATS) == set(FEATS) - barred


def test_the_save_key_works_while_a_name_is_being_typed():
    driver = library()
    driver.click("Copy and change")
    driver.fill_in("Warband's name", "Half typed")
    driver.click("Warband's name")
    assert "not saved" in driver.text()
    driver.key("ctrl+s")
    assert [each.name for each in own()] == ["Half typed"]
