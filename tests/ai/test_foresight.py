"""What `hard` sees in Ashfall."""

from itertools import pairwise

import pytest

from game.ai import decide
from game.session import Session
from tests.rules.ashfall.games import game
from tests.rules.playing import lead, play_out, setup_of

NO_ASH = {"ash": [0] * 7}


def test_behind_late_on_it_takes_a_long_shot_at_the_carrier_that_normal_declines():
    blue, orange = [(1, (11, 14)), (1, (13, 14))], [(2, (11, 10), 1), (2, (13, 10))]
    now = game(blue, orange, rulings=NO_ASH, round=6, active="b2", moved=True)
    assert decide(now, "normal", 0).order.verb == "end"
    assert decide(now, "hard", 0).order.target == "o1"


def test_a_loose_relic_is_worth_more_the_nearer_it_is():
    def deep_worth(y):
        now = game([(2, (12, 22))], [(2, (12, 2))], relics=[(12, y)], rulings=NO_ASH, round=5)
        return lead(now, foresight=True)

    assert all(far < near for far, near in pairwise(map(deep_worth, (4, 12, 20))))


@pytest.mark.parametrize(
    ("warbands", "rulings"),
    [
        (("2-2-1-1-1-1", "3-3-2"), {}),
        (("3-3-2", "2-2-2-2"), {"ash": [0, 4, 8, 12, 12, 12, 12], "burial_round": 2}),
    ],
)
def test_it_plays_unequal_warbands_and_buried_relics_to_the_end(warbands, rulings):
    session = Session.start(setup_of("ashfall", warbands, None, rulings), ("hard", "normal"), 1)
    assert play_out(session).rounds
    assert session.scenario.rules.faults(session.now.state) == []
