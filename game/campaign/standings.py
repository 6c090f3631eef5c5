"""How a campaign stands, and who has won it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.campaign.roster import SYSTEM, fielded, lasting_losses, profile
from game.campaign.state import Campaign, Fixture, Fought, seat_of
from game.campaign.tables import SAGA
from game.engine.sides import SEATS, other
from game.engine.text import count, name
from game.missions.scenario import mission_definition
from game.scenarios import SCENARIOS
from game.scenarios.retinue.common import RetinueVictory
from game.skirmish.definition import Definition

LENGTH = 10
SCENARIOS_PLAYED = {id: each for id, each in SCENARIOS.items() if isinstance(each.victory, RetinueVictory)}
"""The table that a die chooses from, at the classic pace."""


class Standing(NamedTuple):
    """In this season. The greater of two leads."""

    renown: int
    """Only a saga has any."""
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


def battle_name(battle: Fought) -> str:
    return battle.mission or SCENARIOS_PLAYED[battle.scenario].info.name


def named(campaign: Campaign, side: int) -> str:
    return name(campaign.retinues[side].name, seat_of(side))


def standing(campaign: Campaign, side: int) -> Standing:
    lines = [n for n in campaign.chronicle if n.side == side and n.battle > campaign.earlier_battles]
    return Standing(
        sum(line.renown for line in lines),
        sum(battle.won_by(side) for battle in campaign.this_season),
        sum(max(0, line.relics) for line in lines),
    )


def ranking(campaign: Campaign) -> list[int]:
    """The sides, the leader first."""
    return sorted(range(len(campaign.retinues)), key=lambda side: standing(campaign, side), reverse=True)


def rating(campaign: Campaign, side: int) -> int:
    """The strength of those who are fit: their price, with more for their advances and less for wounds."""
    retinue = campaign.retinues[side]
    return sum(
        profile(retinue, each.entry).cost
        + SAGA.rating_an_experience * (campaign.earned(each) - each.experience)
        - SAGA.rating_a_wound * len(lasting_losses(each))
        for each in fielded(retinue)
    )


def is_finale(campaign: Campaign) -> bool:
    """Whether the next battle is."""
    return campaign.is_saga and campaign.battles_left == 1


def verdict(campaign: Campaign) -> CampaignResult | None:
    """None while the season goes on."""
    if campaign.tasks:
        return None
    if campaign.is_saga:
        return None if campaign.battles_left else _by_the_finale(campaign)
    left = [side for side in SEATS if campaign.retinues[side].roster]
    if not left:
        return CampaignResult(None, "Neither retinue has a fighter left.")
    if len(left) == 1:
        return CampaignResult(left[0], f"{named(campaign, other(left[0]))} has no fighter left.")
    if campaign.battles_left:
        return None
    winner = ranking(campaign)[0]
    best, worst = standing(campaign, winner), standing(campaign, other(winner))
    if best.wins > worst.wins:
        return CampaignResult(winner, f"{count(best.wins, 'win')} to {worst.wins}.")
    if best.relics > worst.relics:
        return CampaignResult(
            winner, f"Level on wins, and {count(best.relics, 'Relic')} gained to {worst.relics}."
        )
    return CampaignResult(None, "Level on wins and on Relics gained.")


def _by_the_finale(campaign: Campaign) -> CampaignResult:
    finale = campaign.battles[-1]
    if finale.winner is not None:
        winner, loser = finale.sides[finale.winner], finale.sides[other(finale.winner)]
        return CampaignResult(winner, f"They beat {named(campaign, loser)} in the finale.")
    ours, theirs = (standing(campaign, side) for side in finale.sides)
    if ours == theirs:
        return CampaignResult(None, "The finale was drawn, and nothing parts the two.")
    return CampaignResult(finale.sides[theirs > ours], "The finale was drawn, and they stood higher.")


def past_seasons(campaign: Campaign) -> list[CampaignResult]:
    def as_it_ended(season: int) -> Campaign:
        last = campaign.length * season
        lines = [line for line in campaign.chronicle if line.battle <= last]
        return replace(campaign, season=season, battles=campaign.battles[:last], chronicle=lines)

    return [_by_the_finale(as_it_ended(season)) for season in range(1, campaign.season)]


def progress(campaign: Campaign) -> str:
    """Such as "after battle 3 of 10" or "drawn"."""
    season, fought = f"season {campaign.season}, " if campaign.season > 1 else "", len(campaign.this_season)
    if ended := verdict(campaign):
        return season + ("drawn" if ended.winner is None else f"won by {named(campaign, ended.winner)}")
    if campaign.tasks:
        return season + (f"after battle {fought} of {campaign.length}" if fought else "in winter quarters")
    return f"{season}battle {fought + 1} of {campaign.length}"
