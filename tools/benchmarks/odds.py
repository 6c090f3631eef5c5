"""How long the Retinue odds card takes to appear, the first time and after.

`python -m tools.benchmarks.odds`. The times are of the processor, in milliseconds.
"""

import statistics
import time

from game.rules.retinue import rolls
from tests.rules.retinue.games import forecast, game, man, order, route

COLUMNS = "{:58} {:>6} {:>6}"
GIANT = ("+1 Mt", "+1 Sk") * 3


def cases():
    wall = man((11.5, 10), "Sword", "Tower Shield", "Heavy Armor", changes=GIANT, effects=[("Braced", "o1")])
    duellist = man((10, 10), "Rapier", "Battle Axe", changes=GIANT, quarry="o1")
    now = game([duellist, man((13, 10))], [wall])
    yield "18 dice trimmed to 15, against 15 with Parry and a shield", now, order(now, "melee", target="o1")
    marksman = man((10, 10), "Musket", changes=GIANT, effects=["Aiming"], quarry="o1")
    crowd = [man((20, 10), "Tower Shield", "Heavy Armor"), man((20, 11.5), "Buckler"), man((20, 8.5))]
    now = game([marksman, man((18.5, 10.8))], crowd)
    yield "An aimed Musket into a cluster, with a friend at risk", now, order(now, "shoot", target="o1")
    now = game(
        [man((10, 10), "Great Sword", changes=GIANT)], [man((11.5, 10)), man((10, 11.5), status="Downed")]
    )
    yield "A Great Sword that may Cleave and rifle pockets", now, order(now, "melee", target="o1")
    now = game([man((18, 4))], [man((18, 33))], "horn", unicorn=man((18, 18)))
    yield "A move, with what the unicorn would do", now, route(now, "b1", (18, 9.5))


def timed(now, given, cold):
    for each in vars(rolls).values() if cold else ():
        getattr(each, "cache_clear", lambda: None)()
    start = time.process_time()
    assert forecast(now, given).refusal is None
    return 1000 * (time.process_time() - start)


def main():
    print(COLUMNS.format("", "first", "again"))
    print(COLUMNS.format("target", 50, ""))
    for label, now, given in cases():
        times = [statistics.median(timed(now, given, cold) for _ in range(5)) for cold in (True, False)]
        print(COLUMNS.format(label, *(f"{ms:.1f}" for ms in times)))


if __name__ == "__main__":
    main()
