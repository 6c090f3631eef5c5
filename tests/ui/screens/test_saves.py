from game.session.replay import Replay
from game.storage.folders import data_folder
from game.storage.saves.autosave import Autosaver, all_saves
from game.storage.saves.save_files import load_save, save_as, write_save
from game.ui.screens.replay import ReplayScreen
from game.ui.screens.saves import SavesScreen
from tests.storage.games import finished, midgame, moments
from tests.ui.driver import ODD_NAME, Driver


def names():
    return sorted(entry.preview.name for entry in all_saves())


def test_the_list_shows_picture_scenario_round_and_date_and_loads_the_chosen_game():
    save_as(midgame(), "Tuesday")
    Autosaver(finished()).close()
    driver = Driver(SavesScreen)
    driver.key("f")
    driver.key("up")
    row, saved = driver.find("Tuesday").rect, driver.screen.entries[1].preview.saved.astimezone()
    driver.settle()
    screen = driver.screenshot()
    patch = {tuple(screen.get_at((row.x + x, row.y + y))) for x in range(20, 40) for y in range(20, 40)}
    assert len(patch) > 10  # painted ground, where an empty frame has one colour
    for words in (f"Ashfall, round {midgame().picture_after().clock.round}", f"{saved:%b %Y, %H:%M}"):
        assert words in driver.text()
    assert "Load" not in driver.labels()
    driver.key("down")
    driver.key("return")
    assert driver.screen.seat._session.record == midgame()
    driver.close_window()


def test_finished_autosaves_fold_away_and_none_is_deleted():
    for token in "abc":
        write_save(data_folder("autosaves") / f"ashfall-{token}-000009.json", finished())
    driver = Driver(SavesScreen)
    assert "No game is under way" in driver.text()
    Autosaver(midgame()).close()
    save_as(finished(), "A famous win")
    driver = Driver(SavesScreen)
    assert sorted(entry.preview.name for entry in driver.screen.entries) == ["", "A famous win"]
    driver.click("Show 3 finished games")
    assert len(driver.screen.entries) == 5
    driver.assert_fits()
    driver.click("Hide 3 finished games")
    assert (len(driver.screen.entries), len(all_saves())) == (2, 5)


def test_deleting_asks_first():
    path = save_as(midgame(), "Doomed")
    driver = Driver(SavesScreen)
    driver.key("delete")
    driver.key("return")
    driver.key("escape")
    assert path.exists()
    driver.click("Delete")
    driver.click("Delete")
    assert not path.exists() and "No games yet" in driver.text()


def test_naming_an_autosave_keeps_a_copy_and_naming_a_save_renames_it():
    Autosaver(midgame()).close()
    driver = Driver(SavesScreen)
    for name in ("../First", "Second"):
        driver.click("Name")
        driver.type(name)
        driver.key("return")
        assert names() == ["", name]


def test_saving_over_another_save_asks_first():
    path = save_as(finished(), "Mine")
    driver = Driver(SavesScreen)
    for answer, kept in (("Cancel", finished()), ("Replace", midgame())):
        driver.app.router.save_as(Replay(midgame()))
        driver.frame()
        driver.type("MINE")
        driver.key("return")
        driver.click(answer)
        assert load_save(path) == kept


def test_a_damaged_save_is_listed_with_its_cause_and_odd_names_fit():
    save_as(midgame(), ODD_NAME[:200])
    path = save_as(midgame(), "Cut")
    path.write_bytes(path.read_bytes()[:999])
    driver = Driver(SavesScreen)
    driver.click("cut.json")
    assert "cut short" in driver.text() and not {"Load", "Replay"} & set(driver.labels())
    driver.assert_fits()
    driver.click(ODD_NAME[:10])
    assert ODD_NAME[:10] in driver.text()
    driver.assert_fits()


def test_the_keys_walk_a_long_list_and_keep_the_choice_in_view():
    for number in range(12):
        save_as(moments()[number], f"Game {number}")
    driver = Driver(SavesScreen)
    for entry in driver.screen.entries[1:]:
        driver.key("down")
        spot = driver.find(entry.preview.name)
        assert spot.selected and spot.showing.h > 0.9 * spot.rect.h


def test_a_dropped_file_is_offered(tmp_path):
    write_save(tmp_path / "friend.json", midgame())
    driver = Driver(SavesScreen)
    driver.drop(tmp_path / "friend.json")
    driver.click("Replay")
    assert isinstance(driver.screen, ReplayScreen)
