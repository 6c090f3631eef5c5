from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from game.engine.dice import Contest, Lot, Total


@pytest.mark.parametrize("dice", [Total(1), Total(3), Lot(1, 5), Contest(2, 1), Contest(4, -2)])
def test_the_ways_of_a_roll_match_every_throw(dice):
    throws = list(product(range(1, dice.sides + 1), repeat=dice.count))
    counted = {value: Fraction(n, len(throws)) for value, n in Counter(map(dice.read, throws)).items()}
    assert {dice.read(faces): odds for faces, odds in dice.ways()} == counted


def test_a_contest_has_only_three_ways():
    assert len(Contest(4).ways()) == 3
