"""Plays games between two processes, while links are cut, servers restarted and players killed.

    python -m tools.soak_network GAMES

It fails unless each game ends with one record on both sides that holds every order which was ever stored.
"""

import argparse
import base64
import json
import random
import shlex
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from game.scenarios import SCENARIOS
from tests.network.machines import Servers, python

GAMES = (*SCENARIOS, "pike-and-powder", "lantern-duel", "rust-saints", "sworn-in-secret", "gaol-break")
MISHAPS = ("cut", "servers", "host", "guest")
_SIGNATURE = 64
_LONGEST_STALL = 120
"""Seconds with no new entry in either log."""


def entries_in(home):
    with suppress(StopIteration, OSError):
        return next(home.glob("matches/*.log")).read_bytes().split(b"\n")[1:-1]
    return []


def orders_of(entries):
    deeds = (json.loads(base64.b64decode(line)[_SIGNATURE:])["deed"] for line in entries)
    return [deed["order"] for deed in deeds if deed["type"] == "Ordered"]


def play(game, servers, folder, mishaps, rng, interpreters=([sys.executable],) * 2, player="random"):
    """Returns the mishaps that came before the game's end."""
    homes, records = [folder / "host", folder / "guest"], [folder / "host.json", folder / "guest.json"]
    players, stored, met = [], [], []

    def start(side, *words):
        servers.use_in(homes[side])
        return python(
            "-m",
            "game",
            *words,
            "--no-window",
            "--record",
            records[side],
            home=homes[side],
            errors=subprocess.PIPE,
            interpreter=interpreters[side],
        )

    def counts():
        return [len(entries_in(home)) for home in homes]

    def wait(until):
        seen, end = None, 0.0
        while not until():
            if seen != (seen := counts()):
                end = time.monotonic() + _LONGEST_STALL
            exits = [each.poll() for each in players]
            assert time.monotonic() < end, f"it stalled after {met}, with {seen} entries and exits {exits}"
            time.sleep(0.02)

    def have_exited():
        return [each.poll() is not None for each in players]

    try:
        players.append(start(0, "host", game, "--player", player))
        players.append(start(1, "join", players[0].stdout.readline().strip(), "--player", player))
        count = 0
        for mishap in mishaps:
            count += rng.randint(2, 18)
            wait(lambda count=count: min(counts()) >= count or any(have_exited()))
            if any(record.exists() for record in records) or any(each.poll() for each in players):
                break
            met.append(mishap)
            if mishap in ("host", "guest"):
                side = mishap == "guest"
                players[side].kill()
                players[side].communicate()
                stored.append(orders_of(entries_in(homes[side])))
                players[side] = start(side, "rejoin")
            else:
                servers.cut() if mishap == "cut" else servers.restart()
            count = max(counts())
        wait(lambda: all(have_exited()) or any(each.poll() for each in players))
        for each in sorted(players, key=lambda each: not each.poll()):
            errors = each.communicate()[1]
            assert each.returncode == 0, f"after {met}: {errors}"
    finally:
        for each in players:
            each.kill()
    blue, orange = (json.loads(record.read_text())["record"] for record in records)
    given = [entry["order"] for entry in blue["history"] if entry["side"] is not None]
    assert blue == orange and blue["outcome"], "the records differ"
    assert all(given[: len(orders)] == orders for orders in stored), "an order was lost"
    return met


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("games", type=int)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--player", default="random")
    parser.add_argument("--servers", metavar="ADDRESS", help="of this machine; default: one on loopback")
    parser.add_argument("--cut", metavar="COMMAND", help="for bash, in place of closing the connections")
    for side in ("--host", "--guest"):
        parser.add_argument(side, type=shlex.split, default=[sys.executable], help="the Python that it runs")
    options = parser.parse_args()
    rng, tally, interpreters = random.Random(options.seed), Counter(), (options.host, options.guest)
    with closing(Servers(address=options.servers)) as servers:
        if options.cut:
            servers.cut = partial(subprocess.run, ["bash", "-c", options.cut], check=True)
        for number in range(options.games):
            game, began, mishaps = GAMES[number % len(GAMES)], time.monotonic(), rng.choices(MISHAPS, k=3)
            with tempfile.TemporaryDirectory() as folder:
                met = play(game, servers, Path(folder), mishaps, rng, interpreters, options.player)
            tally.update(met)
            print(f"{number + 1:4} {game:18} {time.monotonic() - began:5.1f} s  {', '.join(met)}", flush=True)
    print(f"All {options.games} ended alike on both sides, through {dict(tally)}.")


if __name__ == "__main__":
    main()
