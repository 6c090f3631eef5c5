import pytest
from msgspec.structs import replace

from game.engine.events import Said
from game.engine.timeline import stops
from game.errors import UserError
from game.scenarios import SCENARIOS
from game.session import Session
from game.session.branches import RulesChanged, branch
from game.storage.saves.save_files import load_replay, load_save, write_save
from tests.storage.games import finished, midgame, play_on


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_playing_on_starts_from_the_picture_on_show_and_leaves_the_old_game_alone(scenario, tmp_path):
    write_save(file := tmp_path / "game.json", midgame(scenario))
    record = load_replay(file).record
    places = stops(record.history)
    for steps in (*places[:: max(1, len(places) // 4)], places[-1]):
        new = branch(record, steps, seed=99)
        assert new.history == record.history[:steps]
        session = Session(new)
        assert session.now.picture == new.picture_after()
        play_on(session, 3)
    assert record == load_replay(file).record
    write_save(file, new)
    assert load_save(file) == new


def test_a_branch_of_a_branch_crosses_both_sets_of_dice():
    record = midgame()
    first = play_on(Session(branch(record, stops(record.history)[-3], seed=99)), 25).record
    for steps in stops(first.history)[:-1]:
        assert branch(first, steps).picture_after() == first.picture_after(steps)


def test_a_branch_gets_new_dice():
    assert len({branch(midgame(), 5).seed for _ in range(3)}) == 3


def test_the_end_cannot_be_played_on():
    with pytest.raises(UserError, match="over"):
        branch(finished(), len(finished().history))


def test_when_the_rules_have_changed_the_start_of_the_round_is_offered():
    record = finished()
    record.setup = replace(record.setup, rulings={**record.setup.rulings, "shooting_range": (0.0,) * 7})
    with pytest.raises(RulesChanged) as changed:
        for steps in stops(record.history)[:-1]:
            branch(record, steps)
    assert Session(branch(record, changed.value.bookmark.steps)).now.prompt


def reworded(entry):
    events = (replace(event, text=event.text.upper()) for event in entry.events)
    touches = (replace(touch, status="Told otherwise") for touch in entry.change.touches)
    change = replace(entry.change, standing="Who can say?", touches=tuple(touches))
    return replace(entry, events=(Said("A line since dropped."), *events), change=change)


def test_a_game_that_was_told_in_other_words_plays_on_from_every_point():
    record = finished()
    record.history = [reworded(entry) for entry in record.history]
    for steps in stops(record.history)[:-1]:
        bases = [model.base for model in Session(branch(record, steps)).now.picture.models]
        assert bases == [model.base for model in record.picture_after(steps).models]
