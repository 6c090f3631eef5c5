from itertools import pairwise

import pytest

from game.engine.events import Activated, RoundBegan
from game.engine.timeline import chapters, round_starts, stops
from game.scenarios import SCENARIOS
from game.session import Session
from tests.storage.games import finished, moments


def events_of(entries):
    return [event for entry in entries for event in entry.events]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_stored_pictures_are_those_that_the_rules_drew(scenario):
    whole = finished(scenario)
    for record in moments(scenario)[::9]:
        assert whole.picture_after(len(record.history)) == Session(record).now.picture


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_no_two_activations_share_a_step_of_the_replay(scenario):
    history = finished(scenario).history
    places = stops(history)
    assert places == sorted(set(places)) and (places[0], places[-1]) == (0, len(history))
    steps = [history[start:end] for start, end in pairwise(places)]
    activations = [
        sum(any(isinstance(e, Activated) for e in entry.events) for entry in step) for step in steps
    ]
    assert max(activations) == 1


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_chapters_tell_every_event_once(scenario):
    record = finished(scenario)
    told = chapters(record)
    assert len(told) == 1 + len(round_starts(record.history)) > 2
    everything = [event for event in events_of(record.history) if not isinstance(event, RoundBegan)]
    assert [event for chapter in told for event in chapter.events] == everything
    assert told[-1].picture == record.picture_after()
