"""Speed of the table's questions: `python -m tools.benchmarks.table`. Times are CPU time."""

import gc
import math
import random
import statistics
import time

from game.table.movement.walks import walks_of
from game.table.reach import Reach, reach_of
from game.table.sight.lines import sees
from game.table.sight.shadows import seen_area
from game.table.sight.threat import Threat, threat_slices
from game.table.snapping import ghost_at
from tests.table import tables

TRIALS = 15
KINDS = ("wall",) * 4 + ("cover", "cover", "difficult", "platform")


def ms(work, *args):
    start = time.process_time()
    work(*args)
    return (time.process_time() - start) * 1000


def show(name, times, target=""):
    high = sorted(times)[math.ceil(len(times) * 0.99) - 1]
    print(f"{name:<42}{statistics.median(times):>9.3f}{high:>9.3f}   {target}")


def movers(board, footing, allowance):
    rng = random.Random(allowance)
    return [tables.random_mover(rng, board, footing, 29, allowance) for _ in range(TRIALS)]


def area_times(board, footing, allowance):
    warm_up, *others = movers(board, footing, allowance)
    Reach(board, warm_up).area()
    return [ms(lambda mover=mover: Reach(board, mover).area()) for mover in others]


def sketch_times(board, footing, allowance):
    return [ms(list, Reach(board, mover).sketch()) for mover in movers(board, footing, allowance)[1:]]


def slice_times(board, threat):
    slices, times, more = threat_slices(board, threat), [], [True]
    while more.pop() is not False:
        times.append(ms(lambda: more.append(next(slices, False))))
    return times


def measure(board, footing, sighting):
    rng, some = random.Random(1), movers(board, footing, 6)
    show('reach area, 6"', area_times(board, footing, 6), "50")
    show('reach area, 12"', area_times(board, footing, 12), "150")
    show('reach sketched, 12"', sketch_times(board, footing, 12))
    routes, ghosts = [], []
    for mover in some:
        reach = reach_of(board, mover)
        reach.area()
        routes += [ms(reach.route_to, tables.near(rng, mover.base.at, 6)) for _ in range(40)]
        ghosts += [ms(ghost_at, board, mover, tables.near(rng, mover.base.at, 10)) for _ in range(20)]
        ghosts += [ms(ghost_at, board, mover, tables.any_point(rng, board)) for _ in range(20)]
    show("route under the cursor", routes, "1")
    show("ghost, the cursor anywhere", ghosts, "1")
    threats = [slice_times(board, Threat(mover, 12, sighting)) for mover in some[:6]]
    show('threat, 6" + 12": one slice', [each for times in threats for each in times], "16")
    show('threat, 6" + 12": all of it', [sum(times) for times in threats])
    show("seen area", [ms(seen_area, board, sighting, mover.base) for mover in some])
    show("24 spots for the AI", [ms(lambda mover=mover: Reach(board, mover).spots(24)) for mover in some])
    show("sight", [ms(sees, board, sighting, m.base, other) for m in some for other in m.blockers])
    first, *later = (ms(lambda at: walks_of(board, footing).to_point(at), mover.base.at) for mover in some)
    show("walking distances, first goal on a table", [first])
    show("walking distances, each further goal", later)


def main():
    gc.freeze()
    board, crowded = (tables.random_board(1, 48, count, KINDS) for count in (40, 400))
    print(f"""{'48" table, 40 pieces, 30 bases; ms':<42}{"median":>9}{"99%":>9}   target""")
    print("\nFlat")
    measure(board, tables.FLAT, tables.FLAT_SIGHT)
    print("\nWith heights, climbs and jumps")
    measure(board, tables.BOLD, tables.NINE_RAYS)
    few, many = (statistics.median(area_times(each, tables.FLAT, 6)) for each in (board, crowded))
    print(
        f'\n6" reach area with 400 pieces: {many:.1f} ms, {many / few:.1f} times the cost with 40; target 10'
    )


if __name__ == "__main__":
    main()
