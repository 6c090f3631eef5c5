"""The steps after a battle: the question, the dice, the offers, and the books as they are written."""

from functools import partial
from itertools import groupby

from game.campaign.sequence import step_of
from game.campaign.state import Campaign, Veteran
from game.campaign.steps import DONE, HIRE, ROLL, STAGES, Offer, Step, StepDecision, StepQuestion
from game.campaign.tables import Row
from game.engine.sides import SEATS
from game.engine.text import percent, plain, typed
from game.session.campaigner import Campaigner
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Callback
from game.ui.screens.campaign.parts import CampaignPage, draw_chronicle, draw_dice, heading, purse
from game.ui.screens.campaign.recruiting import RecruitScreen

_IN_THE_BAR = (ROLL, DONE, HIRE)


class AftermathScreen(CampaignPage):
    def __init__(self, app: App, campaigner: Campaigner) -> None:
        super().__init__(app, campaigner)
        self._asked: tuple[Campaign, int, StepQuestion, list[Offer]] | None = None

    def _decide(self, decision: StepDecision) -> None:
        if decision == HIRE:
            self.app.push(RecruitScreen(self.app, self.campaigner, self.choose))
            return
        before, step = self.campaign, step_of(self.campaign)
        self.campaigner.decide(decision)
        if self.campaign.rolls != before.rolls:
            self.app.play("dice")
        after = step_of(self.campaign)
        if not (step and after and (step.stage, step.side) == (after.stage, after.side)):
            self.choose(0)
        elif decision.option:
            self.choose(decision.fighter)  # its list is sorted afresh, so it is shown from the top

    def _looked_at(self, step: Step) -> Veteran | None:
        roster, wanted = step.retinue.roster, step.task.fighter or self.chosen
        return next((fighter for fighter in roster if fighter.id == wanted), step.subject)

    def _ask(self, step: Step, fighter: Veteran | None) -> tuple[StepQuestion, list[Offer]]:
        """Worked out once for each state, not once a frame."""
        id = fighter.id if fighter else 0
        if not self._asked or self._asked[0] is not self.campaign or self._asked[1] != id:
            self._asked = (self.campaign, id, step.question(), step.offers(fighter))
        return self._asked[2:]

    def draw(self, ui: Ui) -> None:
        campaign, step = self.campaign, step_of(self.campaign)
        body, bar = ui.page(f"After battle {len(campaign.battles)}", typed(campaign.name))
        _draw_stages(ui, body.cut_top(38, 14), step)
        if step:
            ui.bar_button(
                bar, "Campaign", self.app.pop, icon="back", key="escape", tip="Every step is saved."
            )
        stands = "" if self.campaigner.can_undo else "Dice stand, and so does all that came before them."
        ui.bar_button(bar, "Undo", self.campaigner.undo, key="undo", disabled=stands)
        if step:
            self._draw_step(ui, body, bar, step)
            return
        for side, box in zip(SEATS, body.columns(2, theme.GUTTER), strict=True):
            draw_chronicle(ui, ui.panel(box), campaign, len(campaign.battles), side)
        ui.bar_button(bar, "On with the campaign", self.app.pop, right=True, key="return", kind="primary")

    def _draw_step(self, ui: Ui, body: Box, bar: Box, step: Step) -> None:
        fighter, side = self._looked_at(step), step.side
        question, offers = self._ask(step, fighter)
        left = ui.panel(body.cut_left(max(300, body.w * 0.19), theme.GUTTER))
        right = ui.panel(body.cut_right(max(340, body.w * 0.24), theme.GUTTER))
        ui.line(purse(self.campaign, side), left.cut_top(32, 6), theme.LABEL, ui.palette.relic)
        self.draw_roster(ui, left, side, step.retinue.roster, fighter.id if fighter else 0)
        self._draw_last_roll(ui, body, side)
        middle = ui.panel(body)
        ui.line(question.title, middle.cut_top(40, 2), theme.FIGURE)
        ui.flow(question.text, middle, theme.BODY, theme.DIM, 12)
        rows = question.rows
        if rows and not step.task.fighter:
            _draw_table(ui, middle.cut_left(middle.w * 0.6, 24), rows)
            rows = ()
        elif fighter:
            self.draw_fighter(ui, middle.cut_left(min(330, middle.w * 0.4), 24), side, fighter)
        middle.w += 10
        with ui.scroll("offers", middle) as page:
            _draw_table(ui, page, rows)
            self._draw_offers(ui, page, [offer for offer in offers if offer.decision not in _IN_THE_BAR])
        draw_chronicle(ui, right, self.campaign, len(self.campaign.battles), side)
        for offer in (offer for offer in reversed(offers) if offer.decision in _IN_THE_BAR):
            go = partial(self._decide, offer.decision)
            if offer.decision == HIRE:
                ui.bar_button(bar, offer.label, go, right=True, icon="plus", key="a")
            else:
                # Enter only rolls: held down through the rolls, it must not run past the market.
                key, icon = ("return", "dice") if offer.decision == ROLL else ("d", "")
                ui.bar_button(bar, offer.label, go, right=True, icon=icon, key=key, kind="primary")

    def _draw_last_roll(self, ui: Ui, body: Box, side: int) -> None:
        """Cuts its room off the top of the box. Before any roll it shows the battle's reward."""
        campaign = self.campaign
        lines = [
            line for line in campaign.chronicle if (line.battle, line.side) == (len(campaign.battles), side)
        ]
        if not lines:
            return
        line = next((line for line in reversed(lines) if line.dice), lines[0])
        box, colour = body.cut_top(84, theme.GUTTER), ui.palette.sides[side]
        ui.plate(box, theme.mix(theme.PANEL, colour, 0.1), theme.mix(theme.PANEL, colour, 0.5))
        box = box.inset(theme.GUTTER, 12)
        if line.dice:
            draw_dice(ui, box, line.dice, side, min(52, box.w * 0.42 / len(line.dice)), line.spare_dice)
            box.cut_left(10)
        ui.line(heading(campaign, line), box.cut_top(26), theme.BODY, theme.DIM)
        ui.line(line.text, box, theme.HEADING if len(line.text) < 40 else theme.STRONG)

    def _draw_offers(self, ui: Ui, page: Box, offers: list[Offer]) -> None:
        for title, group in groupby(offers, key=lambda offer: offer.heading):
            if title:
                ui.caption(title, page.cut_top(28, 4))
            for offer in group:
                draw = _draw_offer if offer.chosen is None else _draw_switch
                draw(ui, page, offer, partial(self._decide, offer.decision))


def _draw_switch(ui: Ui, page: Box, offer: Offer, go: Callback) -> None:
    ui.toggle(page.cut_top(32, 2).inset(8, 0), offer.label, bool(offer.chosen), lambda on: go())


def _draw_stages(ui: Ui, box: Box, step: Step | None) -> None:
    reached = STAGES.index(step.stage) if step else len(STAGES)
    colour = ui.palette.sides[step.side] if step else theme.DIM
    for number, (stage, cell) in enumerate(zip(STAGES, box.columns(len(STAGES), 6), strict=True)):
        now = number == reached
        ui.plate(cell, theme.mix(theme.PANEL, colour, 0.25 * now), colour if now else theme.LINE)
        ui.line(stage, cell, theme.STRONG, theme.TEXT if now else theme.FAINT, "centre")
        if number < reached:
            ui.icon("end", cell.cut_left(44), 16, ui.palette.good)


def _draw_table(ui: Ui, page: Box, rows: tuple[Row, ...]) -> None:
    for rolls, label, chance in rows:
        words = ui.height(label, page.w - 140)
        row = page.cut_top(words + 10)
        ui.rule(row)
        ui.line(rolls, row.cut_left(60), theme.STRONG)
        ui.line(percent(chance), row.cut_right(72, 8), theme.BODY, theme.DIM, "right")
        ui.paragraph(label, row.centred(row.w, words))
    page.cut_top(8 * bool(rows))


def _draw_offer(ui: Ui, page: Box, offer: Offer, go: Callback) -> None:
    risk = theme.mix(ui.palette.risk, theme.DIM, 0.5)
    notes = [(text, ink) for text, ink in ((offer.hint, theme.DIM), (offer.refusal, risk)) if text]
    row = page.cut_top(38 + sum(ui.height(text, page.w - 24, theme.NOTE) for text, _ in notes), 5)
    ui.card(row, plain(offer.label), go, disabled=offer.refusal)
    if not ui.visible(row):
        return
    row = row.inset(12, 6)
    head = row.cut_top(26)
    ui.line(
        offer.price, head.cut_right(ui.width(offer.price, theme.STRONG), 8), theme.STRONG, ui.palette.relic
    )
    ui.line(offer.label, head, theme.STRONG, theme.FAINT if offer.refusal else theme.TEXT)
    for text, ink in notes:
        ui.flow(text, row, theme.NOTE, ink, 0)
