"""Random plans in every supplied puzzle, and how long each of their orders takes to show or judge."""

import random
import sys
import time
from statistics import median

from game.ai.random_player import random_order
from game.puzzles.tree import TooManyOutcomes
from game.session.attempt import Attempt
from game.session.puzzle_book import supplied_puzzles


def main(plans=5):
    times, beaten, refused = [], set(), 0
    for listed in supplied_puzzles():
        attempt, rng = Attempt(listed.open()), random.Random(listed.id)
        for _ in range(plans):
            attempt.start_again()
            while not attempt.answer:
                order, started = random_order(attempt._session.view, rng), time.process_time()
                try:
                    attempt.give(order)
                except TooManyOutcomes:
                    refused += 1
                    attempt.give_up()
                times.append((time.process_time() - started, listed.name))
            beaten |= {listed.name} if attempt.beaten else set()
    times.sort()
    middle, high = median(each for each, _ in times), times[len(times) * 95 // 100][0]
    print(f"{len(times)} orders: median {middle * 1000:.0f} ms, 95th percentile {high * 1000:.0f} ms")
    print("Slowest:", ", ".join(f"{name} {seconds:.2f} s" for seconds, name in times[:-6:-1]))
    print(f"Refused for too many outcomes: {refused}. Best lines beaten: {sorted(beaten) or 'none'}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
