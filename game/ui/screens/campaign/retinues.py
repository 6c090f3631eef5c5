"""One retinue on the campaign page: its roster, and the card and story of the fighter that is picked."""

from functools import partial

from game.campaign.lore import style_named
from game.campaign.standings import battle_name, named
from game.campaign.state import BATTLE, Campaign, ChronicleLine, Veteran
from game.campaign.stories import epitaph, record_of, wounds_text
from game.engine.text import bold, capital, listed, typed
from game.session.view import HUMAN
from game.ui import theme
from game.ui.cropping import draw_picture_buttons
from game.ui.dialogs import NameDialog
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT, CampaignPage, draw_lines, purse


def shown_fighter(page: CampaignPage, side: int) -> Veteran:
    retinue = page.campaign.retinues[side]
    first = (retinue.roster or retinue.fighters)[0]
    return next((each for each in retinue.fighters if each.id == page.chosen), first)


def draw_retinue(page: CampaignPage, ui: Ui, body: Box, side: int) -> None:
    campaign, retinue = page.campaign, page.campaign.retinues[side]
    fighter = shown_fighter(page, side)
    left, style = ui.panel(body.cut_left(max(350, body.w * 0.22), theme.GUTTER)), style_named(retinue.style)
    ui.line(purse(campaign, side), left.cut_top(28), theme.LABEL, ui.palette.relic)
    about = [", ".join(map(str, retinue.traits.values())) + ".", style.about]
    about += [f"Spare gear: {listed(sorted(retinue.spares))}."] if retinue.spares else []
    ui.squeezed(" ".join(filter(None, about)), left.cut_top(44, 6), theme.NOTE, theme.DIM)
    page.draw_roster(ui, left, side, sorted(retinue.fighters, key=lambda each: each.gone), fighter.id)
    box = ui.panel(body)
    portrait = box.cut_left(min(400, box.w * 0.38), 28)
    if retinue.player == HUMAN:
        _draw_edits(page, ui, portrait.cut_bottom(40, 8), fighter)
    page.draw_fighter(ui, portrait, side, fighter)
    ui.caption("Story", box.cut_top(32), f"{page.known(Campaign.earned, fighter)} Experience earned")
    ui.flow(f"{capital(page.known(record_of, fighter))}.", box, theme.LABEL, gap=4)
    if hurts := wounds_text(fighter):
        ui.flow(hurts, box, theme.BODY, ui.palette.risk, 4)
    if fighter.slain:
        ui.flow(page.known(epitaph, fighter), box, theme.BODY, SOFT, 4)
    box.cut_top(8)
    box.w += 10
    with ui.scroll("story", box, follow=True) as content:
        draw_lines(ui, content, page.known(Campaign.story, fighter), partial(_chapter, campaign))


def _draw_edits(page: CampaignPage, ui: Ui, row: Box, fighter: Veteran) -> None:
    app, campaigner = page.app, page.campaigner

    def ask_name() -> None:
        app.push(NameDialog(app, "Rename the fighter", fighter.name, partial(campaigner.rename, fighter.id)))

    ui.button(row.cut_left(row.w * 0.42, 5), "Rename", ask_name, icon="edit")
    picture = page.card(fighter).figure.picture
    draw_picture_buttons(app, ui, row, picture, partial(campaigner.set_picture, fighter.id))


def battle_title(campaign: Campaign, number: int) -> str:
    return f"Battle {number}: {typed(battle_name(campaign.battles[number - 1]))}"


def _chapter(campaign: Campaign, line: ChronicleLine) -> str:
    if line.title != BATTLE or not line.battle:
        return line.title
    battle = campaign.battles[line.battle - 1]
    if battle.elsewhere and line.side in battle.elsewhere:
        return (
            f"{bold(f'Battle {line.battle}:')} against {named(campaign, sum(battle.elsewhere) - line.side)}"
        )
    return bold(battle_title(campaign, line.battle))
