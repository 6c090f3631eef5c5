from itertools import pairwise

import pytest

from game.scenarios import SCENARIOS
from game.session import Session
from game.storage.saves.save_checks import playable
from game.storage.saves.save_files import load_save, write_save
from game.storage.saves.save_format import decode_save, encode_save
from tests.storage.games import catch_up, finished, moments


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_at_every_prompt_a_save_gives_the_same_position_and_the_same_next_dice(scenario):
    for record, following in pairwise(moments(scenario)):
        loaded = playable(decode_save(encode_save(record, "")).record)
        assert loaded == record
        catch_up(Session(loaded), following)
        assert loaded == following


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_finished_game_comes_back_whole(scenario, tmp_path):
    record = finished(scenario)
    write_save(tmp_path / "game.json", record)
    loaded = load_save(tmp_path / "game.json")
    assert loaded == record
    assert Session(loaded).now.outcome == record.outcome is not None
