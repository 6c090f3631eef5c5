"""A step's offers as a list, the tables that they roll on, and the question before a risky one."""

from collections.abc import Callable
from functools import partial
from itertools import groupby

from game.campaign.steps import Offer
from game.campaign.tables import Row
from game.engine.text import percent, plain
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Callback


class RiskDialog(Overlay):
    def __init__(self, app: App, offer: Offer, go: Callback) -> None:
        super().__init__(app)
        self.offer, self.go = offer, go

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog(self.offer.label, 680, 70 + 34 * len(self.offer.rows))
        ui.flow(self.offer.warning, body, theme.LEAD, gap=12)
        draw_table(ui, body, self.offer.rows)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        ui.bar_button(
            bar, f"Pay {self.offer.price} and roll", partial(self.close, self.go), right=True, icon="dice"
        )


def draw_table(ui: Ui, page: Box, rows: tuple[Row, ...], style: theme.Style = theme.BODY) -> None:
    for rolls, label, chance in rows:
        words = ui.height(label, page.w - 140, style)
        row = page.cut_top(words + 10)
        ui.rule(row)
        ui.line(rolls, row.cut_left(60), style.strong)
        ui.line(percent(chance), row.cut_right(72, 8), style, theme.DIM, "right")
        ui.paragraph(label, row.centred(row.w, words), style)
    page.cut_top(8 * bool(rows))


def draw_offers(ui: Ui, page: Box, offers: list[Offer], take: Callable[[Offer], object]) -> None:
    for title, group in groupby(offers, key=lambda offer: offer.heading):
        if title:
            ui.caption(title, page.cut_top(28, 4))
        for offer in group:
            draw = _draw_offer if offer.chosen is None else _draw_switch
            draw(ui, page, offer, partial(take, offer))


def _draw_switch(ui: Ui, page: Box, offer: Offer, go: Callback) -> None:
    ui.toggle(page.cut_top(32, 2).inset(8, 0), offer.label, bool(offer.chosen), lambda on: go())


def _draw_offer(ui: Ui, page: Box, offer: Offer, go: Callback) -> None:
    risk, width = theme.mix(ui.palette.risk, theme.DIM, 0.5), page.w - 24
    notes = [(text, ink) for text, ink in ((offer.hint, theme.DIM), (offer.refusal, risk)) if text]
    rows = () if offer.warning else offer.rows
    odds = sum(ui.height(each.label, width - 140, theme.NOTE) + 10 for each in rows)
    row = page.cut_top(38 + odds + sum(ui.height(text, width, theme.NOTE) for text, _ in notes), 5)
    ui.card(row, plain(offer.label), go, disabled=offer.refusal)
    if not ui.visible(row):
        return
    row = row.inset(12, 6)
    head = row.cut_top(26)
    ui.line(
        offer.price, head.cut_right(ui.width(offer.price, theme.STRONG), 8), theme.STRONG, ui.palette.relic
    )
    ui.fitted(offer.label, head, theme.STRONG, theme.FAINT if offer.refusal else theme.TEXT)
    for text, ink in notes:
        ui.flow(text, row, theme.NOTE, ink, 0)
    draw_table(ui, row.move(0, 2), rows, theme.NOTE)
