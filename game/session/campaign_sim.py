"""Whole campaigns between AIs, and what a run of them comes to."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from statistics import mean
from typing import Any, NamedTuple

from game.campaign import sequence
from game.campaign.rivals import RIVALS, generated
from game.campaign.roster import SYSTEM
from game.campaign.standings import LENGTH, standing, verdict
from game.campaign.state import Campaign, Pace
from game.campaign.training import advances_of
from game.engine.record import Record
from game.engine.referee import Thrower
from game.engine.warband import Rulings, Warband
from game.session.campaign_turns import battle_setup, changed, followed_up
from game.session.self_play import play_out
from game.storage.typed.missions import supplied_missions
from game.storage.typed.warbands import ready_made

EARLY_BATTLES = 4
"""A comeback is a win by the side that was behind after so many."""


class CampaignTerms(NamedTuple):
    players: tuple[str, str]
    warbands: tuple[Warband, ...] = ()
    """With none, Blue has each ready-made retinue in turn, against generated rivals."""
    house_rules: Rulings | None = None
    pace: Pace = "saga"
    league: bool = False
    """Blue has three rivals, and not one."""
    length: int = LENGTH


class PlayedCampaign(NamedTuple):
    blue_won: bool | None
    advances: list[int]
    """For each retinue that fought every battle on a table."""
    slain: list[int]
    different_battles: int
    comeback: bool | None
    """None if the two who met in the last battle were level early on, or it was too short."""
    overtook: bool
    """The one that was behind had drawn ahead before the last battle."""


def begun(terms: CampaignTerms, seed: int) -> Campaign:
    bands = list(ready_made(SYSTEM).values())
    warbands = terms.warbands[: 1 if terms.league else 2] or (bands[seed % len(bands)],)
    budget = SYSTEM.budget(warbands[0], {**SYSTEM.default_rulings, **(terms.house_rules or {})}).limit
    rivals = generated(seed, RIVALS if terms.league else 2 - len(warbands), budget, warbands[0].names)
    return sequence.begin(
        "Sim", warbands, terms.players, seed, terms.house_rules, terms.length, terms.pace, rivals
    )


def play_campaign(
    terms: CampaignTerms, seed: int, keep: Callable[[int, Record], object] | None = None
) -> Campaign:
    """It takes any contract at random. `keep` is given each battle's number and record."""
    chance, missions = random.Random(f"contracts {seed}"), list(supplied_missions().values())

    def then(campaign: Campaign, change: Callable[[Campaign, Thrower], Campaign]) -> Campaign:
        return followed_up(changed(campaign, partial(change, campaign)), lambda: missions)

    def arranged(campaign: Campaign, throw: Thrower) -> Campaign:
        if campaign.is_saga:
            return sequence.take_contract(campaign, chance.choice(campaign.contracts))
        return sequence.arrange(campaign, None, throw)

    def fought(campaign: Campaign, throw: Thrower) -> Campaign:
        assert campaign.fixture
        setup = battle_setup(campaign, campaign.fixture)
        _, session = play_out(setup, terms.players, campaign.fixture.seed, pictures=keep is not None)
        if keep:
            keep(len(campaign.battles) + 1, session.record)
        return sequence.settle(campaign, session.record, throw)

    campaign = then(begun(terms, seed), lambda campaign, throw: campaign)
    while not verdict(campaign):
        campaign = then(then(campaign, arranged), fought)
    return campaign


def measured(campaign: Campaign) -> PlayedCampaign:
    ended, sides = verdict(campaign), campaign.battles[-1].sides
    assert ended
    retinues = campaign.retinues[: 2 if len(campaign.retinues) == 2 else 1]
    behind = _behind(campaign, sides, EARLY_BATTLES) if len(campaign.battles) > EARLY_BATTLES else None
    late = _behind(campaign, sides, len(campaign.battles) - 1)
    return PlayedCampaign(
        None if ended.winner is None else ended.winner == 0,
        [sum(advances_of(campaign, each) for each in retinue.fighters) for retinue in retinues],
        [sum(each.slain for each in retinue.fighters) for retinue in retinues],
        len({battle.scenario for battle in campaign.battles}),
        None if behind is None else ended.winner == behind,
        behind is not None and late not in (None, behind),
    )


def _behind(campaign: Campaign, sides: tuple[int, int], battles: int) -> int | None:
    """After so many battles, on Renown and then on wins."""
    then = campaign.copy()
    then.battles, then.chronicle = then.battles[:battles], [n for n in then.chronicle if n.battle <= battles]
    ours, theirs = (standing(then, side)[:2] for side in sides)
    return None if ours == theirs else sides[theirs < ours]


def summary(terms: CampaignTerms, seed: int, played: Sequence[PlayedCampaign]) -> dict[str, Any]:
    behind = [each for each in played if each.comeback is not None]
    comebacks = sum(bool(each.comeback) for each in behind)
    return {
        "scenario": "campaign",
        "games": len(played),
        "seed": seed,
        "players": list(terms.players),
        "pace": terms.pace,
        "rivals": RIVALS if terms.league else 1,
        "length": terms.length,
        "wins": [sum(each.blue_won is won for each in played) for won in (True, False)],
        "draws": sum(each.blue_won is None for each in played),
        "mean_advances": round(mean(n for each in played for n in each.advances), 2),
        "mean_slain": round(mean(n for each in played for n in each.slain), 2),
        "mean_different_battles": round(mean(each.different_battles for each in played), 2),
        "behind_after_four": len(behind),
        "comebacks": comebacks,
        "comeback_share": round(comebacks / len(behind), 3) if behind else None,
        "overtook_before_last_battle": sum(each.overtook for each in behind),
    }
