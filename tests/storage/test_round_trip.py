from itertools import pairwise

import pytest

from game.rules import SCENARIOS
from game.session import Session
from game.storage.save_checks import playable
from game.storage.save_format import decode_save, encode_save
from game.storage.saves import load_save, write_save
from tests.storage.games import finished, moments

_WHOLE = 25


def cut_short(record):
    """The same position with its history folded into the opening picture. Reading that is most of a load."""
    record = record.copy()
    record.opening, record.history, record.bookmarks = record.picture_after(), [], []
    return record


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_at_every_prompt_a_save_gives_the_same_position_and_the_same_next_dice(scenario):
    records = moments(scenario)
    for number, (record, following) in enumerate(pairwise(records)):
        told = following.history[len(record.history) :]
        saved = record if number % _WHOLE == 0 else cut_short(record)
        loaded = playable(decode_save(encode_save(saved, "")).record)
        assert loaded == saved
        session = Session(loaded)
        if told[0].order.verb == "concede":
            session.concede(told[0].side)
        else:
            session.give(told[0].order)
        assert session.record.history[-len(told) :] == told
        assert (session.record.position, session.record.rolls) == (following.position, following.rolls)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_finished_game_comes_back_whole(scenario, tmp_path):
    record = finished(scenario)
    write_save(tmp_path / "game.json", record)
    loaded = load_save(tmp_path / "game.json")
    assert loaded == record
    assert Session(loaded).now.outcome == record.outcome is not None
