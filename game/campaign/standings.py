"""How a campaign stands, and who has won it."""

from typing import NamedTuple

from game.campaign.roster import SYSTEM
from game.campaign.state import Campaign, Fixture
from game.engine.sides import SEATS, other
from game.engine.text import count, name
from game.missions.scenario import mission_definition
from game.scenarios import SCENARIOS
from game.scenarios.retinue.common import RetinueVictory
from game.skirmish.definition import Definition

LENGTH = 10
SCENARIOS_PLAYED = {id: each for id, each in SCENARIOS.items() if isinstance(each.victory, RetinueVictory)}
"""The table that a die chooses from. A mission is only ever chosen by the players."""


class Standing(NamedTuple):
    """The greater of two leads."""

    wins: int
    relics: int
    """Ever gained, sold or not."""


class CampaignResult(NamedTuple):
    winner: int | None
    reason: str


def definition_of(fixture: Fixture) -> Definition:
    return (
        mission_definition(fixture.mission, SYSTEM.id)
        if fixture.mission
        else SCENARIOS_PLAYED[fixture.scenario]
    )


def standing(campaign: Campaign, side: int) -> Standing:
    wins = sum(battle.winner == side for battle in campaign.battles)
    return Standing(wins, sum(max(0, line.relics) for line in campaign.chronicle if line.side == side))


def verdict(campaign: Campaign) -> CampaignResult | None:
    """None while the campaign goes on."""
    if campaign.tasks:
        return None
    names = [name(retinue.name, side) for side, retinue in enumerate(campaign.retinues)]
    left = [side for side in SEATS if campaign.retinues[side].roster]
    if not left:
        return CampaignResult(None, "Neither retinue has a fighter left.")
    if len(left) == 1:
        return CampaignResult(left[0], f"{names[other(left[0])]} has no fighter left.")
    if len(campaign.battles) < campaign.length:
        return None
    winner = max(SEATS, key=lambda side: standing(campaign, side))
    best, worst = standing(campaign, winner), standing(campaign, other(winner))
    if best.wins > worst.wins:
        return CampaignResult(winner, f"{count(best.wins, 'win')} to {worst.wins}.")
    if best.relics > worst.relics:
        return CampaignResult(
            winner, f"Level on wins, and {count(best.relics, 'Relic')} gained to {worst.relics}."
        )
    return CampaignResult(None, "Level on wins and on Relics gained.")


def progress(campaign: Campaign) -> str:
    """Such as "after battle 3 of 10" or "drawn"."""
    if ended := verdict(campaign):
        if ended.winner is None:
            return "drawn"
        return f"won by {name(campaign.retinues[ended.winner].name, ended.winner)}"
    if campaign.tasks:
        return f"after battle {len(campaign.battles)} of {campaign.length}"
    return f"battle {len(campaign.battles) + 1} of {campaign.length}"
