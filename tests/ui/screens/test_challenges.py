from game.engine.record import HUMAN
from game.engine.text import plain
from game.session.puzzle_book import supplied_puzzles
from game.session.replay import Replay
from game.session.review import Better
from game.session.view import SeatView
from game.storage.saves.autosave import can_continue
from game.storage.saves.progress import load_progress
from game.storage.saves.puzzles import ENVELOPE, PUZZLES
from game.ui.battle.puzzle import PuzzleScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.keeping_a_puzzle import KeepPuzzleDialog
from tests.puzzles.posed import horn_thrown_away, two_shooters
from tests.storage.games import new_game
from tests.ui.driver import Driver


def menu():
    driver = Driver(MenuScreen)
    driver.app.change_settings(animation_speed=0, camera_follows=False, show_danger=False)
    return driver


def tap(driver, model):
    screen = driver.screen
    pixel = screen.table.view.camera.pixel(screen.battle.picture.model(model).base.at)
    driver.move((pixel[0] + 40, pixel[1]))
    driver.frame(0.5)
    driver.click(pixel)
    driver.frame(0.5)


def test_a_dropped_puzzle_is_answered_wrongly_then_solved_by_mouse(tmp_path):
    (path := tmp_path / "friend.json").write_bytes(ENVELOPE.sealed(two_shooters()))
    driver = menu()
    driver.drop(path)
    driver.click("Play the puzzle")
    tap(driver, "b2")
    tap(driver, "o1")
    assert all(words in driver.text() for words in ("There is better", "42%", "72%"))
    assert "The right model" not in driver.text()
    driver.click("Show the best line")
    assert "The right model" in driver.text() and driver.screen.line_on_show[0] == "The best line"
    driver.assert_fits()
    driver.click("Try again")
    tap(driver, "b1")
    tap(driver, "o1")
    assert "Solved" in driver.text()
    assert list(load_progress().puzzles.values()) == ["solved"] and not can_continue()
    driver.click("Back")
    driver.click("Delete")
    driver.click("Delete")
    assert PUZZLES.files() == []


def test_a_hint_is_counted_and_the_next_puzzle_follows():
    driver, (first, second, *_) = menu(), supplied_puzzles()
    driver.click("Puzzles")
    driver.assert_fits()
    driver.key("return")
    driver.click("Hint")
    assert "Begin with" in driver.text() and load_progress().puzzles == {first.id: "tried"}
    driver.click("Give up")
    driver.click("Next puzzle")
    assert driver.screen.listed == second and len(driver.app.screens) == 3


def test_a_puzzle_about_points_says_how_they_are_scored():
    listed = next(each for each in supplied_puzzles() if each.open().aim.kind == "score")
    driver = Driver(lambda app: PuzzleScreen(app, listed))
    driver.move(driver.screen.table.view.camera.view.center)
    driver.frame(0.5)
    assert driver.screen.seat.scoring == driver.screen.seat.info.briefing[0]
    assert plain(driver.screen.seat.scoring).split(". ")[0] in driver.text()
    driver.assert_fits()


def test_a_costly_choice_is_kept_and_played():
    driver, record = menu(), horn_thrown_away()
    better = Better(0, record.history[0].order, "", 0.5)
    driver.app.push(KeepPuzzleDialog(driver.app, Replay(record), better))
    driver.until(lambda: "Play it" in driver.labels(), pause_ms=50)
    driver.click("Play it")
    assert isinstance(driver.screen, PuzzleScreen) and len(PUZZLES.files()) == 1


def test_a_game_is_counted_as_it_ends_and_not_when_a_finished_save_is_opened():
    driver, friends = menu(), new_game(seed=2, players=(HUMAN, "hard"))
    friends.concede(1)
    driver.app.router.resume(Replay(friends.record))
    driver.app.router.battle(seat := SeatView(new_game(players=(HUMAN, "easy"))))
    seat.concede(1)
    driver.frame()
    assert "Bronze medal" in driver.toasts()
    driver.app.home()
    driver.frame()
    driver.click("Daily battle")
    assert "1 game · 1 Bronze" in driver.text() and "Ashfall, against normal" in driver.text()
    driver.assert_fits()
    daily = driver.screen.daily
    driver.click("Play today’s battle")
    driver.click("Begin")
    assert (driver.screen.seat.setup, driver.screen.seat.players) == (daily.pairing.setup(), daily.players)
