import pytest

from tests.missions.random_missions import play_random_mission


@pytest.mark.parametrize("seed", range(9))
def test_a_random_mission_plays_out_and_its_save_plays_on_alike(seed, tmp_path):
    assert play_random_mission(seed, tmp_path).reason


@pytest.mark.parametrize("seed", range(9, 12))
def test_the_ai_plays_a_random_mission(seed, tmp_path):
    assert play_random_mission(seed, tmp_path, ("easy", "random")).reason
