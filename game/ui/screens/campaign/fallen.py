"""The dead: a moment for one who has just died, and the roll of them all."""

from game.campaign.state import Campaign, Veteran
from game.campaign.stories import epitaph, full_name, record_of, the_fallen
from game.engine.text import typed
from game.ui import theme
from game.ui.app import Overlay
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.parts import SOFT, CampaignPage, colour_of


class Farewell(Overlay):
    def __init__(self, page: CampaignPage, side: int, fighter: Veteran) -> None:
        super().__init__(page.app)
        self.page, self.side, self.fighter = page, side, fighter
        page.app.play("round")

    def draw(self, ui: Ui) -> None:
        page, fighter = self.page, self.fighter
        body, bar = ui.dialog("", 640, 380)
        body.update(body.x, body.y - 44, body.w, body.h + 44)
        stage = body.cut_top(200, 10).centred(200, 200)
        ui.plate(stage, theme.BACK, theme.EDGE, 100, 2)
        page.draw_portrait(ui, stage, self.side, fighter, 0.56)
        ui.line("Slain", body.cut_top(26), theme.CAPTION, ui.palette.risk, "centre")
        ui.fitted(typed(page.known(full_name, fighter)), body.cut_top(54), theme.BANNER, align="centre")
        about = f"{page.card(fighter).role} · {page.known(record_of, fighter)}"
        ui.fitted(about, body.cut_top(30, 14), theme.BODY, theme.DIM, "centre")
        ui.paragraph(page.known(epitaph, fighter), body, theme.LEAD, SOFT, "centre")
        ui.button(bar.centred(240, bar.h), "Farewell", self.close, key="return")


def _everybody(campaign: Campaign) -> list[list[Veteran]]:
    return [the_fallen(campaign, side) for side in range(len(campaign.retinues))]


def draw_fallen(page: CampaignPage, ui: Ui, body: Box) -> None:
    """Blue's on the left, and all of its rivals' on the right."""
    fallen, retinues = page.known(_everybody), page.campaign.retinues
    for sides, column in zip(([0], range(1, len(retinues))), body.columns(2, theme.GUTTER), strict=True):
        box = ui.panel(column)
        box.w += 10
        with ui.scroll(f"fallen {sides[0]}", box) as content:
            for side in sides:
                ui.text(retinues[side].name, content.cut_top(38, 4), theme.HEADING, colour_of(ui, side))
                if not fallen[side]:
                    ui.flow("Nobody has died.", content, colour=theme.DIM)
                for fighter in fallen[side]:
                    _draw_grave(page, ui, content.cut_top(104), side, fighter)
                content.cut_top(12)


def _draw_grave(page: CampaignPage, ui: Ui, row: Box, side: int, fighter: Veteran) -> None:
    if not ui.visible(row):
        return
    ui.rule(row)
    page.draw_portrait(ui, row.cut_left(88, 16), side, fighter, 0.64)
    row = row.inset(0, 6)
    ui.text(page.known(full_name, fighter), row.cut_top(28), theme.LABEL)
    ui.line(
        f"{page.card(fighter).role} · {page.known(record_of, fighter)}",
        row.cut_top(22),
        theme.NOTE,
        theme.DIM,
    )
    ui.squeezed(page.known(epitaph, fighter), row, theme.NOTE, SOFT)
