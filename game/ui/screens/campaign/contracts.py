"""The standings, and a battle on offer as a card: its table, its mission, its rival and its reward."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from game.campaign.contracts import has_grudge
from game.campaign.lore import style_named
from game.campaign.rewards import about_reward, reward_text
from game.campaign.rivals import meetings, taunt
from game.campaign.roster import card, fielded
from game.campaign.standings import (
    definition_of,
    is_finale,
    named,
    past_seasons,
    ranking,
    rating,
    standing,
    verdict,
)
from game.campaign.state import Campaign, Fixture
from game.campaign.tables import SAGA
from game.engine.picture import Card
from game.engine.scenario import Info
from game.engine.sides import ORANGE
from game.engine.text import bold, count, typed
from game.errors import UserError
from game.missions.briefing import aim
from game.session.setups import SCATTER, private_copy, table_named
from game.session.view import HUMAN
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT, CampaignPage, colour_of, purse
from game.ui.screens.parts.background import BACKGROUND
from game.ui.screens.parts.galleries import map_shown
from game.ui.screens.parts.warband.lineup import draw_lineup

_SEASONS_SHOWN = 3


class _Described(NamedTuple):
    info: Info
    aim: str
    rival: str
    cards: list[Card]
    taunt: str
    odds: str
    prize: str
    small_print: str


def _described(campaign: Campaign, battle: Fixture) -> _Described:
    info, retinue = definition_of(battle).info, campaign.retinues[battle.rival]
    facts, style, met = dict(info.facts), style_named(retinue.style), meetings(campaign, battle.rival)
    goal = aim(battle.mission, battle.role) if battle.mission else facts["To win"]
    if battle.role:
        goal = f"As {typed(battle.role)}: {goal}"
    elif battle.mission and (roles := battle.mission.roles):
        goal = f"{typed(roles[0])} or {typed(roles[1])}, by a roll-off"
    won, lost = (sum(each.winner == seat for each in met) for seat in (0, 1))
    about = style.label or ", ".join(map(str, retinue.traits.values()))
    whose = "your" if retinue.player != HUMAN == campaign.retinues[0].player else "Blue’s"
    odds = f"Rating {bold(str(rating(campaign, battle.rival)))} to {whose} {bold(str(rating(campaign, 0)))}."
    for side, allies in zip((0, battle.rival), battle.allies, strict=True):
        if allies:
            lead = standing(campaign, side).renown - standing(campaign, battle.rival - side).renown
            why = "for its lower rating"
            if lead > 0 or (lead <= -SAGA.renown_an_ally and not is_finale(campaign)):
                why = "for its lead in Renown" if lead > 0 else "for trailing in Renown"
            odds += f" {named(campaign, side)} gets {count(len(allies), 'hired sword')} {why}."
    small_print = about_reward(battle.reward)
    if has_grudge(campaign, battle.rival) and battle.reward.renown:
        small_print = f"{SAGA.grudge} Renown of that is for revenge. {small_print}"
    return _Described(
        info,
        f"{goal} · {facts['Length']}",
        f"{about} · {f'they have won {lost} and lost {won}' if met else 'first meeting'}",
        [card(retinue, each) for each in fielded(retinue)],
        taunt(campaign, battle.rival),
        odds,
        "The campaign" if is_finale(campaign) else reward_text(battle.reward),
        small_print,
    )


def draw_contract(
    page: CampaignPage, ui: Ui, box: Box, battle: Fixture, pick: Callable[[], object] | None, chosen: bool
) -> None:
    told = page.known(_described_nth, [*page.campaign.contracts, page.campaign.fixture].index(battle))
    retinue = page.campaign.retinues[battle.rival]
    ui.card(box, told.info.name, pick, selected=chosen, fill=theme.PANEL)
    box = box.inset(14)
    _draw_table(ui, box.cut_top(min(box.w, box.h - 432), 8), told.info, battle)
    ui.fitted(typed(told.info.name), box.cut_top(30), theme.HEADING)
    ui.fitted(told.aim, box.cut_top(24), theme.NOTE.strong, theme.ACCENT)
    ui.squeezed(told.info.blurb, box.cut_top(46, 6), theme.NOTE, SOFT)
    if told.prize:
        foot = box.cut_bottom(94)
        ui.rule(foot)
        ui.caption("For the winner", foot.cut_top(30))
        ui.fitted(told.prize[0].upper() + told.prize[1:], foot.cut_top(28), theme.LABEL, ui.palette.relic)
        ui.squeezed(told.small_print, foot, theme.NOTE, theme.DIM)
    ui.rule(box)
    ui.fitted(typed(retinue.name), box.cut_top(36).move(0, 4), theme.LABEL, colour_of(ui, battle.rival))
    ui.fitted(told.rival, box.cut_top(24, 2), theme.NOTE, theme.DIM)
    draw_lineup(ui, box.cut_top(48, 4), told.cards, ORANGE, retinue.colour)
    if told.taunt:
        ui.flow(f"“{told.taunt}”", box, theme.BODY, gap=6)
    ui.squeezed(told.odds, box, theme.NOTE, theme.DIM)


def _described_nth(campaign: Campaign, number: int) -> _Described:
    battle = [*campaign.contracts, campaign.fixture][number]
    assert battle
    return _described(campaign, battle)


def _draw_table(ui: Ui, frame: Box, info: Info, battle: Fixture) -> None:
    """A strip across its middle, as much as there is room for."""
    ui.plate(frame, theme.BACK, radius=3)
    title, picture = _table_shown(info, battle, ui.px(frame.w))
    with ui.clipped(frame):
        if picture:
            ui.image(picture, frame)
    tag = frame.inset(6).cut_bottom(26)
    ui.plate(tag := tag.cut_left(min(tag.w, ui.width(typed(title), theme.NOTE) + 20)), theme.BACK, radius=5)
    ui.text(title, tag, theme.NOTE, align="centre")


def _table_shown(info: Info, battle: Fixture, pixels: int) -> tuple[str, pygame.Surface | None]:
    if battle.map != SCATTER:
        return map_shown(battle.map, pixels)
    try:
        make = partial(table_named, info, SCATTER, battle.seed)
        table = BACKGROUND.get(("scattered", info.id, battle.seed), lambda: private_copy(make()))
    except UserError:  # Starting the battle says why it has no table.
        table = None
    return "Scattered terrain", BACKGROUND.thumbnail(table, pixels) if table else None


def draw_standings(
    page: CampaignPage, ui: Ui, box: Box, pick: Callable[[int], object], chosen: int = -1
) -> None:
    """Cuts its room off the top of the box."""
    campaign = page.campaign
    ui.caption("Standings", box.cut_top(24, 8), "Renown" if campaign.is_saga else "Wins")
    ended = page.known(verdict)
    for side in sorted(page.known(ranking), key=lambda side: not (ended and ended.winner == side)):
        retinue, (renown, wins, relics) = campaign.retinues[side], page.known(standing, side)
        row, style = box.cut_top(78, 6), style_named(retinue.style)
        seat = "A player" if retinue.player == HUMAN else f"The {retinue.player} AI"
        tip = f"{seat}. {style.about}\nRating is the strength of those who are fit: their price and advances."
        ui.card(row, retinue.name, partial(pick, side), selected=side == chosen, tip=tip)
        row = row.inset(12, 5)
        ui.line(str(renown if campaign.is_saga else wins), row.cut_right(44, 4), theme.FIGURE, align="right")
        ui.fitted(typed(retinue.name), row.cut_top(26), theme.STRONG, colour_of(ui, side))
        record = count(wins, "win") if campaign.is_saga else f"{count(relics, 'Relic')} gained"
        ui.line(f"{record} · rating {page.known(rating, side)}", row.cut_top(21), theme.NOTE, theme.DIM)
        ui.line(
            style.label or purse(campaign, side),
            row,
            theme.NOTE,
            theme.DIM if style.label else ui.palette.relic,
        )
    for season, result in list(enumerate(page.known(past_seasons), 1))[-_SEASONS_SHOWN:]:
        winner = "drawn" if result.winner is None else named(campaign, result.winner)
        row = box.cut_top(28)
        ui.icon("crown", row.cut_left(22, 8), 18, ui.palette.relic)
        ui.fitted(f"Season {season}: {winner}", row, theme.NOTE)
