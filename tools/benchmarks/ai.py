"""How long the AI takes over a decision, on each scenario's densest supplied map.

`python -m tools.benchmarks.ai [GAMES]`. The times are of the processor, in milliseconds.
"""

import sys

from game.cli.game_options import Terms
from game.cli.sim import play_game
from game.cli.sim_report import summary
from game.scenarios import SCENARIOS
from game.session.setups import table_named
from game.storage.typed.warbands import open_warband

COLUMNS = "{:16} {:17} {:>7} {:>6} {:>6} {:>7} {:>6} {:>6}"


def main(games=2):
    players = ("normal", "hard")
    print(COLUMNS.format("", "", "normal", "95th", "most", "hard", "95th", "most"))
    print(COLUMNS.format("target", "", 50, 300, 2000, "", 1000, 2000))
    for id, scenario in SCENARIOS.items():
        info = scenario.info
        densest = max(info.maps, key=lambda name: len(table_named(info, name).pieces))
        band = open_warband(info.system, info.system.default_warband)
        terms = Terms(id, densest, (band, band), {})
        played = [play_game(terms, players, 0, None, number) for number in range(games)]
        timings = summary(terms, players, 0, played)["decision_ms"]
        print(COLUMNS.format(id, densest, *(round(ms) for timing in timings for ms in timing.values())))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
