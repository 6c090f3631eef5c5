"""The end of a season: who won, and what each retinue's fighters will be remembered for."""

from game.campaign.honours import Honour, honours
from game.campaign.standings import CampaignResult, standing
from game.campaign.state import Campaign, seat_of
from game.campaign.stories import full_name, the_fallen
from game.engine.text import count, typed
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT, CampaignPage, colour_of, draw_banner
from game.ui.screens.parts.warband.lineup import draw_lineup

_ACROSS = 3


def draw_honours(page: CampaignPage, ui: Ui, body: Box, ended: CampaignResult, side: int) -> None:
    campaign, winner = page.campaign, ended.winner
    colour = theme.TEXT if winner is None else colour_of(ui, winner)
    banner = draw_banner(ui, body.cut_top(186, theme.GUTTER), colour)
    title = "The campaign is drawn" if winner is None else f"{typed(campaign.retinues[winner].name)} wins"
    ui.fitted(title, banner.cut_top(60), theme.BANNER, colour, "centre")
    ui.line(ended.reason, banner.cut_top(30, 4), theme.LEAD, align="centre")
    if winner is not None:
        retinue = campaign.retinues[winner]
        cards = [page.card(each) for each in retinue.roster]
        draw_lineup(ui, banner, cards, seat_of(winner), retinue.colour, centred=True)
    wins, dead = page.known(standing, side).wins, len(page.known(the_fallen, side))
    note = f"{count(wins, 'win')} in {count(len(campaign.this_season), 'battle')}, {dead} Slain"
    panel, found = (
        ui.panel(body, f"Honours of {typed(campaign.retinues[side].name)}", note),
        page.known(_all, side),
    )
    panel.w += 10
    for start, row in ui.rows("honours", panel, range(0, len(found), _ACROSS), 136, 8):
        for honour, cell in zip(found[start:], row.columns(_ACROSS, 8), strict=False):
            ui.plate(cell, theme.BUTTON)
            cell = cell.inset(10, 8)
            page.draw_portrait(ui, cell.cut_left(84, 12), side, honour.fighter, 0.66)
            ui.line(honour.title, cell.cut_top(22), theme.CAPTION, ui.palette.relic)
            name = typed(page.known(full_name, honour.fighter)) + (" (Slain)" if honour.fighter.slain else "")
            ui.fitted(name, cell.cut_top(28), theme.LABEL)
            ui.squeezed(honour.text, cell, theme.NOTE, SOFT)


def _all(campaign: Campaign, side: int) -> list[Honour]:
    return list(honours(campaign, side))
