from collections import Counter

import pytest

from game.scenarios import SYSTEMS
from game.session.attempt import Attempt
from game.session.puzzle_book import read_supplied, supplied_puzzles

SUPPLIED = read_supplied()
CLEARLY = 0.08


@pytest.mark.parametrize("number", range(1, len(SUPPLIED) + 1))
def test_the_best_line_solves_it_and_its_rivals_are_clearly_worse(number):
    stored = SUPPLIED[number - 1]
    attempt = Attempt(stored.puzzle("Test"))
    for order in stored.line:
        attempt.give(order)
    assert attempt.solved and attempt.answer.chance == pytest.approx(stored.chance, abs=1e-6)
    assert max(map(attempt._root.chance, stored.rivals)) <= stored.chance - CLEARLY + 1e-6
    assert attempt.reason.text.endswith(".")


def test_there_are_sixty_of_many_kinds_under_every_rule_system():
    assert len({each.id for each in supplied_puzzles()}) == 60
    rules = Counter(each.pairing.rules for each in SUPPLIED)
    assert len(rules) == 6 and all(rules[id] >= 10 for id in SYSTEMS)
    aims = Counter(each.aim.kind for each in SUPPLIED)
    assert len(aims) >= 6 and max(aims.values()) <= 20


def test_two_attacks_on_one_target_can_be_given_in_either_order():
    (stored,) = (each for each in SUPPLIED if each.aim.kind == "score" and each.aim.activations == 2)
    attempt, first = Attempt(stored.puzzle("Test")), stored.line[0].model
    for order in sorted(stored.line, key=lambda each: each.model == first):
        attempt.give(order)
    assert attempt.solved
