"""A saga of four retinues, early and late: `python -m tools.benchmarks.campaign [BATTLES]`.

The battles' results are made up. Times are of the processor.
"""

import os
import sys
import tempfile
import time
from statistics import median

from game.campaign.sequence import begin, step_of
from game.campaign.steward import choose
from game.session.campaigner import Campaigner, follow_up
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.menu import MenuScreen
from tests.campaign.games import BANDS, OUT, fought, rivals
from tests.ui.driver import Driver


def milliseconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return 1000 * (time.process_time() - start)


def measure_round(driver, campaign):
    page = CampaignScreen(driver.app, campaigner := Campaigner.start(campaign, patient=True))
    driver.app.home(page)
    page.go_on()
    clicks, frames = [], []
    while not campaigner.is_waiting:
        decision = choose(step_of(campaigner.campaign))
        clicks.append(milliseconds(campaigner.decide, decision))
        if not campaigner.is_waiting:
            clicks[-1] += milliseconds(driver.frame)
            frames.append(milliseconds(driver.frame))
    rivals_turn = milliseconds(lambda: campaigner.catch_up(follow_up(campaigner.campaign)))
    driver.app.pop()
    for page.tab in ("battle", "retinues", "fallen"):
        driver.settle()
        frames.append(median(milliseconds(driver.frame) for _ in range(5)))
    print(
        f"after battle {len(campaign.battles):2}   "
        f"a click {median(clicks):3.0f} ms, at most {max(clicks):3.0f} (target 250)   "
        f"a frame {median(frames):4.1f} ms, at most {max(frames):4.1f} (target 16.7)   "
        f"the rivals' turn, off the frame loop {rivals_turn:4.0f} ms"
    )
    return campaigner.campaign


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(BASE_CONTACT_HOME=folder, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        saga = begin("Winter", [BANDS["greyfen"]], ("human", "normal"), 1, None, 10, "saga", rivals(1000))
        saga, window = follow_up(saga), Driver(MenuScreen, size=(1920, 1080))
        for number in range(int(sys.argv[1]) if sys.argv[1:] else 9):
            saga = measure_round(window, fought(saga, number % 2, Tam=OUT, Ilka=OUT))
