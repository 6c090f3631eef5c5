"""The kept orders still lead where they did. Record a game again only when a rule is meant to change."""

import msgspec
import pytest

from game.campaign.standings import verdict
from tests.golden.games import CAMPAIGN, NAMES, begun, ledger, new_campaign, read, replayed, told


def assert_as_kept(record, game):
    """The last state is compared as opened, since a default may or may not be written out."""
    now, kept, kind = told(record), dict(game["told"]), type(record.position.state)
    assert msgspec.convert(now.pop("state"), kind) == msgspec.convert(kept.pop("state"), kind)
    assert now == kept


@pytest.mark.parametrize("name", NAMES)
def test_a_golden_game_replays_with_the_same_results(name):
    game = read(name)
    assert_as_kept(replayed(game, begun(game)), game)


def test_the_golden_campaign_replays_with_the_same_ledger():
    golden, campaigner = read(CAMPAIGN), new_campaign()
    for battle in golden["battles"]:
        campaigner.arrange()
        record = replayed(battle, campaigner.new_battle())
        assert_as_kept(record, battle)
        assert campaigner.settle(record)
    assert verdict(campaigner.campaign)
    assert ledger(campaigner.campaign) == golden["ledger"]
