"""Memory over ten games in a row in one window: `python -m tools.benchmarks.memory`. It reads Linux's /proc.

The computer plays both sides in its own process, whose memory is listed beside the window's.
"""

import multiprocessing
import os
import re
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from game.scenarios import SCENARIOS
from game.session import Session
from game.session.view import SeatView
from game.ui.battle.screen import BattleScreen
from game.ui.screens.menu import MenuScreen
from game.ui.screens.parts.game.draft import GameDraft
from tests.ui.driver import Driver

GAMES = 10
TARGET = 400
SIZE = (1920, 1080)
_LONGEST = 150
"""Orders after which Blue concedes, for some scenarios have no round limit."""


def megabytes(field, process="self"):
    return int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{process}/status").read_text())[1]) / 1024


def play(driver, scenario, seed):
    """From the menu to the end screen and back. Returns the most that the AI's process held."""
    session = Session.start(GameDraft(SCENARIOS[scenario].info).setup(), ("easy", "easy"), seed)
    driver.app.router.battle(SeatView(session))
    driver.screen.table.view.painting.finish()
    worker = 0
    while isinstance(driver.screen, BattleScreen):
        steps = len(session.record.history)
        driver.frame(0.5)
        if len(session.record.history) == steps:
            time.sleep(0.02)
        worker = max([worker, *(megabytes("VmHWM", each.pid) for each in multiprocessing.active_children())])
        if steps > _LONGEST and not session.now.outcome:
            session.concede(0)
    driver.settle()
    driver.click("Menu")
    driver.settle()
    return worker


def main(scenarios):
    driver = Driver(MenuScreen, size=SIZE)
    driver.app.change_settings(animation_speed=0)
    driver.settle()
    print(f"{'at the menu':20} {megabytes('VmRSS'):4.0f} MB")
    for number, scenario in enumerate(islice(cycle(scenarios), GAMES), 1):
        worker = play(driver, scenario, number)
        held, peak = megabytes("VmRSS"), megabytes("VmHWM")
        print(f"{number:2} {scenario:17} {held:4.0f} MB, peak {peak:4.0f}, the AI {worker:4.0f}", flush=True)
    print(f"Peak of the window: {megabytes('VmHWM'):.0f} MB (target: under {TARGET})")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy", BASE_CONTACT_HOME=home)
        main(sys.argv[1:] or SCENARIOS)
