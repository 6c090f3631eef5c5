"""What follows by itself in a campaign: the AI's steps, the contracts, and a battle's set-up."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.campaign import sequence, steward
from game.campaign.chance import picker
from game.campaign.contracts import drawn_contracts
from game.campaign.rivals import nemesis
from game.campaign.roster import fielded, for_battle
from game.campaign.standings import definition_of, verdict
from game.campaign.state import Campaign, Fixture
from game.engine.mission import Mission
from game.engine.record import HUMAN
from game.engine.referee import Thrower
from game.engine.scenario import CAMPAIGN_TITLE, FORFEITS, Setup
from game.engine.sides import BLUE, model_id
from game.engine.warband import Warband
from game.errors import UserError
from game.missions.roles import ROLE
from game.scenarios.retinue.campaign_stakes import CARRIED_ON, MARKED
from game.session.dice_cup import DiceCup
from game.session.setups import SCATTER, new_setup, private_copy, review, table_named
from game.storage.maps import art_source, open_map

SERIES = "campaign"
"""The key in a battle's options that names its campaign's files."""


def changed(campaign: Campaign, change: Callable[[Thrower], Campaign]) -> Campaign:
    """With the campaign's next dice."""
    cup = DiceCup(campaign.seed, campaign.rolls)
    return replace(change(cup.throw), rolls=cup.rolls)


def is_waiting(campaign: Campaign) -> bool:
    """Whether the AI has steps to take, or contracts have to be drawn, before a player can go on."""
    if campaign.tasks:
        return campaign.retinues[campaign.tasks[0].side].player != HUMAN
    return campaign.is_saga and not (campaign.fixture or campaign.contracts or verdict(campaign))


def followed_up(campaign: Campaign, missions: Callable[[], Sequence[Mission]]) -> Campaign:
    """As far as the next thing that a player decides. Another thread may work this out."""

    def follow(throw: Thrower) -> Campaign:
        now = campaign
        while is_waiting(now) and (step := sequence.step_of(now)):
            now = sequence.decide(now, steward.choose(step), throw)
        if not is_waiting(now):
            return now
        return replace(
            now, contracts=drawn_contracts(now, missions(), partial(_is_playable, now), picker(throw))
        )

    return changed(campaign, follow)


def _is_playable(campaign: Campaign, fixture: Fixture) -> bool:
    info, options = definition_of(fixture).info, _options(campaign, fixture, "")
    try:
        table = private_copy(table_named(info, fixture.map, fixture.seed))
    except UserError:
        return False
    return not review(info, table, _warbands(campaign, fixture), campaign.rulings, options).refusals


def _warbands(campaign: Campaign, fixture: Fixture) -> tuple[Warband, Warband]:
    return for_battle(campaign.retinues[0]), for_battle(campaign.retinues[fixture.rival])


def battle_setup(campaign: Campaign, fixture: Fixture, series: str = "") -> Setup:
    info = definition_of(fixture).info
    table, options = table_named(info, fixture.map, fixture.seed), _options(campaign, fixture, series)
    art = "" if fixture.map == SCATTER else art_source(open_map(fixture.map), fixture.map)
    setup = new_setup(info, table, _warbands(campaign, fixture), campaign.rulings, options, art)
    # Hired swords take no place on the roster, so they join once that has been found legal.
    blue, orange = (
        replace(band, models=(*band.models, *allies))
        for band, allies in zip(setup.warbands, fixture.allies, strict=True)
    )
    return replace(setup, warbands=(blue, orange))


def _options(campaign: Campaign, fixture: Fixture, series: str) -> dict[str, str]:
    options = {SERIES: series, ROLE: fixture.role}
    options[CAMPAIGN_TITLE] = f"{campaign.name}, battle {len(campaign.this_season) + 1}"
    if not campaign.first_edition:
        options[FORFEITS] = "yes"
    if campaign.battles_left > 1:
        options[CARRIED_ON] = "yes"
    ours = [each.id for each in fielded(campaign.retinues[0])]
    grudge = nemesis(campaign, fixture.rival) if campaign.retinues[fixture.rival].style else None
    if grudge and grudge[1].id in ours:
        options[MARKED] = model_id(BLUE, ours.index(grudge[1].id))
    return {key: value for key, value in options.items() if value}
