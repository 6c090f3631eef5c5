"""The kept orders still lead where they did. Record a game again only when a rule is meant to change."""

import msgspec
import pytest
from msgspec.structs import replace

from game.campaign import steward
from game.campaign.standings import verdict
from game.campaign.steps import StepDecision
from game.engine.scenario import Setup
from game.storage.saves.migrations import STEPS, migrate
from tests.golden.games import CAMPAIGN, NAMES, begun, ledger, new_campaign, plain_data, read, replayed, told


def brought_up_to_date(state, record):
    """The games were kept in save format 1."""
    around = plain_data(
        {"setup": {"scenario": record.setup.scenario}, "opening": record.opening, "bookmarks": []}
    )
    migrate({"format": 1, "record": {**around, "position": {"state": state}}}, STEPS)
    return state


def assert_as_kept(record, game):
    """The last state is compared as opened, since a default may or may not be written out."""
    now, kept, kind = told(record), dict(game["told"]), type(record.position.state)
    state = brought_up_to_date(kept.pop("state"), record)
    assert msgspec.convert(now.pop("state"), kind) == msgspec.convert(state, kind)
    assert now == kept


@pytest.mark.parametrize("name", NAMES)
def test_a_golden_game_replays_with_the_same_results(name):
    game = read(name)
    assert_as_kept(replayed(game, begun(game)), game)


def test_the_golden_campaign_replays_with_the_same_ledger(monkeypatch):
    """What the AI chose between the battles is kept too, as its orders are."""
    golden = read(CAMPAIGN)
    decisions = iter(msgspec.convert(golden["decisions"], list[StepDecision]))
    monkeypatch.setattr(steward, "choose", lambda step: next(decisions))
    campaigner = new_campaign(golden["battles"][0]["setup"]["rulings"])
    for battle in golden["battles"]:
        campaigner.arrange()
        fresh, kept = campaigner.setup(), msgspec.convert(battle["setup"], Setup)
        # The supplied maps may be redrawn, and a save keeps the table that it began with.
        assert plain_data(replace(fresh, table=kept.table, options=kept.options)) == plain_data(kept)
        record = replayed(battle, begun(battle))
        assert_as_kept(record, battle)
        assert campaigner.settle(record)
    assert verdict(campaigner.campaign)
    assert ledger(campaigner.campaign) == golden["ledger"]
