"""Takes the manual's screenshots from the running game.

    python -m tools.screenshots                 remakes those in docs/images/
    python -m tools.screenshots --all FOLDER    every screen at three sizes, and the battles in greyscale too

With --all it lists any text or button that is clipped or overlaps, and fails if there is one.
"""

import argparse
import math
import os
import sys
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import pygame

from game.engine.record import HUMAN
from game.missions.scenario import mission_definition
from game.planner.outlook import Outlook
from game.scenarios import SCENARIOS, TUTORIAL
from game.session import Session
from game.session.coach import Coach
from game.session.thinker import think
from game.session.view import SeatView
from game.storage.folders import cache_folder
from game.storage.maps import open_map, supplied_maps
from game.storage.typed.missions import open_mission
from game.ui.art.painting import thumbnail
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.game.draft import GameDraft
from tests.ui.battle.seat import twenty_a_side
from tests.ui.driver import SIZES, Driver
from tests.ui.places import PLACES

IMAGES = Path(__file__).parents[1] / "docs" / "images"
_DRAWN, _KEPT = (1920, 1080), (1408, 792)
_FAR = 3.5
_MAP_SIDE, _MAP_GAP, _MAPS_ACROSS = 400, 8, 4


def _weigh(driver, session, model, spot):
    """The battle, with a model picked and the pointer on a spot."""
    info = session.scenario.info
    driver.app.change_settings(tips_seen=["danger", *(f"{info.id} {verb}" for verb, _ in info.tips)])
    session.seat(0, HUMAN)
    driver.app.router.battle(SeatView(session))
    driver.frame(20, count=2)
    driver.screen.battle.pick(model)
    driver.frame(20, count=2)
    driver.move(driver.screen.table.view.camera.pixel(spot))


def _ashfall(driver):
    """The tutorial's round in another order, so that the move round the wall to the relic comes last."""
    coach = Coach(TUTORIAL)
    _, snap, _, shoot, end, flee = (step for step in TUTORIAL.steps if step.task == "order")
    for order in (shoot.order, end.order, *TUTORIAL.replies[:2], flee.order, *TUTORIAL.replies[2:4]):
        coach.seat._session.give(order)
    _weigh(driver, coach.seat._session, snap.order.model, snap.order.route[-1])


def _midgame(scenario, round, driver):
    """The computer plays both sides until, in that round or later, Blue has a long move to a shot."""
    for seed in count(1):
        session = Session.start(GameDraft(SCENARIOS[scenario].info).setup(), ("easy", "easy"), seed)
        while session.now.prompt:
            now, decision = session.view, think(session, "easy")
            if now.picture.clock.round >= round and now.prompt.side == 0 and _is_telling(now, decision.order):
                _weigh(driver, session, decision.order.model, decision.order.route[-1])
                return
            session.give(*decision)


def _is_telling(now, order):
    if order.verb != "move" or math.dist(order.route[0], order.route[-1]) < _FAR:
        return False
    shots = (
        each.forecast
        for each in Outlook(now, order.model, order).openings()
        if each and each.forecast.chances
    )
    return any((shot.distance or 0) > _FAR for shot in shots)


def _tutorial(driver):
    driver.click("Tutorial")
    for _ in range(7):
        driver.key("n")
        driver.frame(count=2)
    driver.move(driver.screen.table.view.camera.pixel((12, 12)))


def _game_editor(driver):
    for label in ("Games", "Pike and Powder", "Edit a copy", "Actions", "For Hits, it rolls"):
        driver.click(label)
        driver.frame()


def _mission_editor(driver):
    for label in ("Missions", "Closing Dark", "Edit a copy", "The Dark closes in"):
        driver.click(label)
        driver.frame()


def _tap(driver, point):
    driver.click(driver.screen.view.camera.pixel(point))


def _table_editor(driver):
    driver.click("Tables")
    driver.drop(supplied_maps()["plague-village"])
    driver.click("50")
    _tap(driver, (9, 9))
    driver.frame(0.3, 20)


def _free_table(driver):
    driver.app.router.free_table("cinder-field")
    driver.frame()
    card = {
        "Charge bonus": "2",
        "Engagement": "1",
        "Wounds": "9",
        "Such as Aim 3": "Aim 3+, Armour 4+, Nerve 7",
    }
    card |= {"Such as Bow": "Lance: 4 dice, 3+, 2 damage", "Dice": "5", "Success on": "3", "Critical on": "6"}
    for label, text in card.items():
        driver.fill_in(label, text)
    driver.click("Add a counter")
    driver.type("Points")
    driver.key("return")
    for labels, points in (
        (("Rectangle", "25 × 50"), ((10.5, 20), (13.5, 20))),
        (("Oval", "90°"), ((15, 11.5),)),
        (("Orange", "Round", "All"), ((8, 3), (12, 3), (11.5, 9.5), (16.8, 6), (11.5, 9.5))),
        (("Dead",), ((10.5, 20),)),
        (("Has acted",), ((15, 11.5),)),
        (("Wounds left down", "Bleeding", "Blue's Points up", "Roll 5D6"), ()),
    ):
        for label in labels:
            driver.click(label)
        for point in points:
            _tap(driver, point)
    driver.move(driver.screen.view.camera.pixel((16.8, 6)))
    driver.frame(0.3, 60)


def _maps(driver):
    """Not a screen, but the six scenarios' maps side by side."""
    maps = [open_map(name) for scenario in SCENARIOS.values() for name in scenario.info.maps]
    step, rows = _MAP_SIDE + _MAP_GAP, math.ceil(len(maps) / _MAPS_ACROSS)
    sheet = pygame.Surface((_MAPS_ACROSS * step - _MAP_GAP, rows * step - _MAP_GAP))
    for number, each in enumerate(maps):
        row, column = divmod(number, _MAPS_ACROSS)
        sheet.blit(thumbnail(each.table, _MAP_SIDE, each.art), (column * step, row * step))
    return sheet


MANUAL = {
    "maps": _maps,
    "table-editor": _table_editor,
    "free-table": _free_table,
    "battle": _ashfall,
    "retinue": partial(_midgame, "forest", 2),
    "bloody-fog": partial(_midgame, "bloody-fog", 1),
    "menu": lambda driver: None,
    "tutorial": _tutorial,
    "game-editor": _game_editor,
    "mission-editor": _mission_editor,
}


def _mission(name, driver, seed):
    setup = GameDraft(mission_definition(open_mission(name)).info).setup()
    _deployed(driver, setup, seed)


def _crowd(driver, seed):
    setup = GameDraft(SCENARIOS["loot-the-dead"].info).setup()
    _deployed(driver, twenty_a_side(setup), seed)


def _deployed(driver, setup, seed):
    session = Session.start(setup, (HUMAN, HUMAN), seed)
    while session.now.prompt.setting_up:
        session.give(think(session, "easy").order)
    driver.app.router.battle(SeatView(session))


_MORE_BATTLES = {
    **{name: partial(_mission, name) for name in ("gaol-break", "three-wells")},
    "twenty a side": _crowd,
}
BATTLES, EVERY = (*SCENARIOS, *_MORE_BATTLES), PLACES | _MORE_BATTLES


def settle(driver):
    """Until every table is painted at its finest and every overlay is worked out."""
    for screen in driver.app.screens:
        if view := getattr(getattr(screen, "table", screen), "view", None):
            view.painting.finish()
    driver.settle()
    screen = driver.screen
    if hasattr(getattr(screen, "table", None), "playback"):
        driver.frame(0.1)
        driver.until(lambda: not screen.table.working and not screen.table.playback.busy, dt=0.002)


def _open(scratch, name, size):
    """In an empty home, but for the paintings, which are slow to make."""
    home = scratch / name
    home.mkdir()
    os.environ["BASE_CONTACT_HOME"] = str(home)
    cache_folder().symlink_to(scratch / "cache")
    driver = Driver(MenuScreen, size=size)
    driver.app.change_settings(animation_speed=0)
    return driver


def take_manual(scratch, names):
    for name in names or MANUAL:
        driver = _open(scratch, name, _DRAWN)
        picture = MANUAL[name](driver)
        if picture is None:
            settle(driver)
            picture = pygame.transform.smoothscale(driver.app.surface, _KEPT)
        pygame.image.save(picture, IMAGES / f"{name}.jpg")
        driver.app.quit()
        print(f"{name}.jpg: {(IMAGES / f'{name}.jpg').stat().st_size // 1000} KB", flush=True)


def take_all(scratch, folder, names):
    """Returns how many faults it found."""
    folder.mkdir(parents=True, exist_ok=True)
    faults = 0
    for name in names or EVERY:
        driver = _open(scratch, name, SIZES[0])
        EVERY[name](driver, 4)
        if name in BATTLES:
            _look_ahead(driver)
        elif driver.screen.overlay:
            # It is held still, or a progress dialog would be gone in a few frames.
            driver.screen.update, driver.screen.animating = lambda dt: None, lambda: False
        for width, height in SIZES:
            driver.resize(width, height)
            if name not in BATTLES:
                driver.move((-1, -1))
            else:
                driver.move(driver.screen.table.view.camera.pixel(_middle(driver.screen)))
            settle(driver)
            picture = driver.screenshot(folder / f"{name} {width}x{height}.jpg")
            if name in BATTLES and (width, height) == SIZES[1]:
                pygame.image.save(pygame.transform.grayscale(picture), folder / f"{name} grey.jpg")
            for fault in driver.layout_faults():
                faults += 1
                print(f"{name} at {width}x{height}: {fault}", flush=True)
        driver.app.quit()
    return faults


def _look_ahead(driver):
    """With a model picked, as a battle is mostly seen."""
    driver.until(lambda: driver.screen.battle.builder, pause_ms=20)
    driver.key("tab")
    driver.frame(20)


def _middle(screen):
    return screen.table.view.table.width / 2, screen.table.view.table.height / 2


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--all", type=Path, metavar="FOLDER")
    parser.add_argument("names", nargs="*", help="only these pictures")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known := EVERY if options.all else MANUAL):
        parser.error(f"there is no picture {min(unknown)!r}; there are {', '.join(known)}")
    os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "cache").mkdir()
        if options.all:
            return bool(take_all(Path(scratch), options.all, options.names))
        return take_manual(Path(scratch), options.names)


if __name__ == "__main__":
    sys.exit(main())
