import pytest

from game.scenarios import SCENARIOS
from tests.rules.playing import check_random_game


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_random_game_keeps_every_invariant(scenario, seed):
    assert check_random_game(scenario, seed).now.outcome.reason
