"""How soon a table can be played on: `python -m tools.benchmarks.opening`. Each cache starts empty."""

import os
import statistics
import tempfile
import time

from msgspec.structs import replace

from game.scenarios import SCENARIOS
from game.session import Session
from game.session.setups import new_setup, table_named
from game.session.view import SeatView
from game.storage.typed.warbands import open_warband
from game.table.layout.scatter import scatter
from game.ui.battle.screen import BattleScreen
from game.ui.screens.menu import MenuScreen
from tests.storage.documents import save_map
from tests.ui.driver import Driver

PIECES = 22
TARGET = 1.5


def open_battle(driver, info, path):
    """From the map's file to the first frame of a game that waits for an order."""
    warband = open_warband(info.system, info.system.default_warband)
    setup = new_setup(info, table_named(info, path), (warband, warband), map=path)
    battle = BattleScreen(driver.app, SeatView(Session.start(setup, ("human", "human"), 1)))
    driver.app.push(battle)
    driver.frame()
    while driver.screen is not battle:  # A secret card's curtain would hide the table.
        driver.app.pop()
        driver.frame()


def seconds(work, *args):
    start = time.perf_counter()
    work(*args)
    return time.perf_counter() - start


def frame_times(driver, going_on):
    times = []
    while going_on(len(times)):
        while not isinstance(driver.screen, BattleScreen):  # A covered battle never takes up its painting.
            driver.app.pop()
        times.append(1000 * seconds(driver.frame))
        time.sleep(max(0, 1 / 60 - times[-1] / 1000))
    return f"median {statistics.median(times):.1f} ms, worst {max(times):.0f} ms"


def main():
    large = [scenario.info for scenario in SCENARIOS.values() if scenario.info.needs.size == (36, 36)]
    info = max(large, key=lambda info: info.needs.pieces[1])
    path = str(save_map(scatter(replace(info.needs, pieces=(PIECES, PIECES)), 1), "Benchmark"))
    driver = Driver(MenuScreen, size=(1920, 1080))
    driver.settle()
    took = seconds(open_battle, driver, info, path)
    print(f'{info.name}: a 36" map with {PIECES} pieces is playable in {took:.2f} s (target {TARGET} s)')
    start, painting = time.perf_counter(), driver.screen.table.view.painting
    print(
        "Frames while the fine painting is made:",
        frame_times(driver, lambda done: painting.refining or not done),
    )
    print(f"The fine painting took {time.perf_counter() - start:.1f} s")
    print("Frames afterwards:", frame_times(driver, lambda done: done < 120))
    driver.app.home()
    print(f"Playable again, from the cache, in {seconds(open_battle, driver, info, path):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", BASE_CONTACT_HOME=home)
        main()
