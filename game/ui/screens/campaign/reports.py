"""What opens and closes an aftermath: the battle's report, and the news from every camp."""

from game.campaign.standings import battle_name
from game.campaign.state import BATTLE, seat_of
from game.campaign.stories import full_name, news
from game.engine.text import typed
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT, CampaignPage, colour_of, draw_banner, gains_of, lines_of
from game.ui.screens.parts.warband.lineup import draw_lineup


def draw_report(page: CampaignPage, ui: Ui, body: Box) -> None:
    """How the last battle went for each fighter of both sides."""
    campaign = page.campaign
    battle = campaign.battles[-1]
    for side, column in zip(battle.sides, body.columns(2, theme.GUTTER), strict=True):
        lines = page.known(lines_of, len(campaign.battles), side)
        deeds = [line for line in lines if line.title == BATTLE]
        pay = lines[: lines.index(deeds[0])] if deeds else lines
        if not pay:
            continue
        banner = draw_banner(ui, column.cut_top(140, theme.GUTTER), colour_of(ui, side))
        head = banner.cut_top(42, 4)
        took_it = campaign.is_saga and not campaign.battles_left and battle.won_by(side)
        head.cut_left(ui.line("Wins the campaign" if took_it else pay[0].title, head, theme.TITLE), 16)
        ui.text(campaign.retinues[side].name, head, theme.LABEL, colour_of(ui, side), "right")
        ui.line(gains_of(pay) or "Nothing gained", banner.cut_top(26), theme.LABEL, ui.palette.relic)
        ui.squeezed(" ".join(line.text for line in pay), banner, theme.NOTE, SOFT)
        panel = ui.panel(column, typed(battle_name(battle)))
        panel.w += 10
        for line, row in ui.rows(f"report {side}", panel, sorted(deeds, key=lambda n: -n.experience), 56, 0):
            fighter = campaign.retinues[side].fighter(line.fighter)
            ui.rule(row)
            page.draw_portrait(ui, row.cut_left(52, 12).move(0, 2), side, fighter, 0.68)
            ui.line(gains_of([line]), row.cut_right(70, 8), theme.STRONG, ui.palette.good, "right")
            row = row.inset(0, 4)
            ink = ui.palette.relic if line.nickname else theme.TEXT
            ui.text(page.known(full_name, fighter), row.cut_top(25), theme.STRONG, ink)
            ui.spot(row, tip=line.text)
            ui.fitted(line.text, row, theme.NOTE, SOFT)


def draw_news(page: CampaignPage, ui: Ui, body: Box) -> None:
    retinues = page.campaign.retinues
    sides = [side for side in range(len(retinues)) if page.known(news, side)]
    for side, column in zip(sides, body.columns(len(sides), theme.GUTTER), strict=True):
        box = ui.panel(column)
        ui.fitted(typed(retinues[side].name), box.cut_top(34, 6), theme.HEADING, colour_of(ui, side))
        cards = [page.card(each) for each in retinues[side].roster]
        draw_lineup(ui, box.cut_top(48, 10), cards, seat_of(side), retinues[side].colour)
        box.w += 10
        with ui.scroll(f"news {side}", box) as content:
            for title, text in page.known(news, side):
                ui.rule(content)
                ui.caption(
                    title, content.cut_top(32), colour=ui.palette.risk if title == "Slain" else theme.DIM
                )
                ui.flow(text, content, theme.BODY, SOFT, 10)
