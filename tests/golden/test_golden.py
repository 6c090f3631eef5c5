"""The kept orders still lead where they did. Record a game again only when a rule is meant to change."""

import pytest

from game.campaign.standings import verdict
from tests.golden.games import CAMPAIGN, NAMES, begun, ledger, new_campaign, read, replayed, told


@pytest.mark.parametrize("name", NAMES)
def test_a_golden_game_replays_with_the_same_results(name):
    game = read(name)
    assert told(replayed(game, begun(game))) == game["told"]


def test_the_golden_campaign_replays_with_the_same_ledger():
    golden, campaigner = read(CAMPAIGN), new_campaign()
    for battle in golden["battles"]:
        campaigner.arrange()
        record = replayed(battle, campaigner.new_battle())
        assert told(record) == battle["told"]
        assert campaigner.settle(record)
    assert verdict(campaigner.campaign)
    assert ledger(campaigner.campaign) == golden["ledger"]
