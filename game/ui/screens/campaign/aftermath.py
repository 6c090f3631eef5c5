"""The steps after a battle: the question, the dice, the offers, and the books as they are written."""

from functools import partial

from game.campaign import steward
from game.campaign.events import EVENTS
from game.campaign.market import FOR_HIRE, RELICS, Market
from game.campaign.sequence import step_of
from game.campaign.standings import verdict
from game.campaign.state import Campaign, ChronicleLine, Veteran, seat_of
from game.campaign.steps import DONE, HIRE, ROLL, STAGES, Offer, Step, StepDecision, StepQuestion
from game.campaign.training import Advances
from game.engine.text import name, typed
from game.session.campaigner import Campaigner, delegated
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.fallen import Farewell
from game.ui.screens.campaign.offers import RiskDialog, draw_offers, draw_table
from game.ui.screens.campaign.parts import (
    SOFT,
    CampaignPage,
    colour_of,
    draw_banner,
    draw_chronicle,
    draw_dice,
    gains_of,
    heading,
    lines_of,
    purse,
)
from game.ui.screens.campaign.recruiting import RecruitScreen
from game.ui.screens.campaign.reports import draw_news, draw_report
from game.ui.screens.campaign.waiting import Waiting

_IN_THE_BAR = (ROLL, DONE, HIRE)
_AFTER_A_FINALE = ("Rewards", "Casualties", "Doom")
_FOR_THE_RETINUE = (RELICS, FOR_HIRE)


class AftermathScreen(CampaignPage):
    """Straight after a battle it opens with the `report`."""

    def __init__(self, app: App, campaigner: Campaigner, report: bool = False) -> None:
        super().__init__(app, campaigner)
        self.report = report

    def update(self, dt: float) -> None:
        super().update(dt)
        if not self.report and self.campaign.is_saga and self.known(verdict):
            self.app.play("victory")
            self.app.remove(self)  # The honours say all that there is to say.

    def _take(self, offer: Offer) -> None:
        go = partial(self._decide, offer.decision)
        if offer.decision == HIRE:
            self.app.push(RecruitScreen(self.app, self.campaigner, self.choose))
        elif offer.warning:
            self.app.push(RiskDialog(self.app, offer, go))
        else:
            go()

    def _decide(self, decision: StepDecision) -> None:
        before = self.campaign
        self.campaigner.decide(decision)
        self._show_change(before, decision)

    def _delegate(self) -> None:
        before = self.campaign

        def done(after: Campaign) -> None:
            self.campaigner.accept(after)
            self.app.message("The computer chose", _receipt(before, after))
            self._show_change(before, DONE)

        self.app.push(Waiting(self.app, "The computer chooses", partial(delegated, before), done))

    def _show_change(self, before: Campaign, decision: StepDecision) -> None:
        step, after = step_of(before), step_of(self.campaign)
        assert step
        if any(line.dice for line in self.campaign.chronicle[len(before.chronicle) :]):
            self.app.play("dice")
        retinue = self.campaign.retinues[step.side]
        if not (after and (step.stage, step.side) == (after.stage, after.side)):
            self.choose(0)
        elif decision.verb == "enlist":
            self.choose(retinue.fighters[-1].id)
        elif decision.fighter:
            spent = isinstance(after, Advances) and not after.could_advance(retinue.fighter(decision.fighter))
            self.choose(
                0 if spent else decision.fighter
            )  # its list is sorted afresh, so it is shown from the top
        for fighter in (retinue.fighter(each.id) for each in step.retinue.roster):
            if fighter.slain:
                self.app.push(Farewell(self, step.side, fighter))

    def draw(self, ui: Ui) -> None:
        campaign, fought = self.campaign, len(self.campaign.this_season)
        step = None if self.campaigner.is_waiting else self.known(step_of)
        body, bar = ui.page(f"After battle {fought}" if fought else "Winter quarters", typed(campaign.name))
        onward = partial(ui.bar_button, bar, right=True, key="return", kind="primary")
        if step or self.report or self.campaigner.is_waiting:
            ui.bar_button(
                bar, "Campaign", self.app.pop, icon="back", key="escape", tip="Every step is saved."
            )
        if self.report:
            draw_report(self, ui, body)
            onward("Go on", partial(setattr, self, "report", False))
            return
        stands = "" if self.campaigner.can_undo else "Dice stand, and so does all that came before them."
        ui.bar_button(bar, "Undo", self.campaigner.undo, key="undo", disabled=stands)
        if step:
            _draw_stages(ui, body.cut_top(38, 14), step)
            self._draw_step(ui, body, bar, step)
        elif self.campaigner.is_waiting:
            onward("Go on", self.follow_up)
        else:
            draw_news(self, ui, body)
            onward("To the honours" if self.known(verdict) else "On with the campaign", self.app.pop)

    def _draw_step(self, ui: Ui, body: Box, bar: Box, step: Step) -> None:
        wanted, side = step.task.fighter or self.chosen, step.side
        fighter = next((each for each in step.retinue.roster if each.id == wanted), self.known(_subject))
        question, offers = self.known(_asked, fighter)
        left = ui.panel(body.cut_left(max(300, body.w * 0.19), theme.GUTTER))
        right = ui.panel(body.cut_right(max(340, body.w * 0.24), theme.GUTTER))
        ui.line(purse(self.campaign, side), left.cut_top(32, 6), theme.LABEL, ui.palette.relic)
        self.draw_roster(
            ui, left, side, step.retinue.roster, fighter.id if fighter else 0, self.known(_ready)
        )
        if line := self.known(_last_result, side):
            self._draw_result(ui, body.cut_top(84, theme.GUTTER), line)
        middle = ui.panel(body)
        ui.line(question.title, middle.cut_top(40, 2), theme.FIGURE)
        is_story = step.task.kind in ("event", "rites")
        ui.flow(question.text, middle, theme.LEAD if is_story else theme.BODY, SOFT, 12)
        rows = question.rows
        if rows and not step.task.fighter:
            draw_table(ui, middle.cut_left(middle.w * (1 if len(offers) == 1 else 0.6), 24), rows)
            rows = ()
        elif fighter and not is_story:
            self.draw_fighter(ui, middle.cut_left(min(330, middle.w * 0.4), 24), side, fighter)
        listed = [each for each in offers if each.decision not in _IN_THE_BAR]
        if rows or listed:
            middle.w += 10
            with ui.scroll("offers", middle) as page:
                draw_table(ui, page, rows)
                draw_offers(
                    ui, page, [each for each in listed if each.heading not in _FOR_THE_RETINUE], self._take
                )
        if isinstance(step, Market):
            right.w += 10
            with ui.scroll("hiring", right) as page:
                draw_offers(
                    ui, page, [each for each in listed if each.heading in _FOR_THE_RETINUE], self._take
                )
                ui.flow(step.about_relics(), page.move(0, 8), theme.NOTE, theme.DIM)
                page.cut_top(ui.height(step.about_relics(), page.w, theme.NOTE) + 8)
        else:
            draw_chronicle(ui, right, self.campaign, len(self.campaign.battles), side)
        self._draw_bar(ui, bar, offers)

    def _draw_bar(self, ui: Ui, bar: Box, offers: list[Offer]) -> None:
        for offer in (offer for offer in reversed(offers) if offer.decision in _IN_THE_BAR):
            go = partial(self._take, offer)
            if offer.decision == HIRE:
                ui.bar_button(bar, offer.label, go, right=True, icon="plus", key="a")
            else:
                # Enter only rolls: held down through the rolls, it must not run past the market.
                key, icon = ("return", "dice") if offer.decision == ROLL else ("d", "")
                ui.bar_button(bar, offer.label, go, right=True, icon=icon, key=key, kind="primary")
        if any(offer.decision == DONE for offer in offers):
            tip = "It spends as a rival would. You can look it over, and undo it."
            ui.bar_button(bar, "Let the computer choose", self._delegate, right=True, icon="auto", tip=tip)

    def _draw_result(self, ui: Ui, box: Box, line: ChronicleLine) -> None:
        """With the face of whoever it befell, since the next step may be about somebody else."""
        box = draw_banner(ui, box, colour_of(ui, line.side))
        if line.fighter:
            fighter = self.campaign.retinues[line.side].fighter(line.fighter)
            self.draw_portrait(ui, box.cut_left(box.h, 14), line.side, fighter)
        if line.dice:
            size = min(48, box.w * 0.42 / len(line.dice))
            draw_dice(ui, box, line.dice, seat_of(line.side), size, line.spare_dice)
            box.cut_left(10)
        ui.line(heading(self.campaign, line), box.cut_top(26), theme.BODY, theme.DIM)
        ui.fitted(line.text, box, theme.HEADING if len(line.text) < 40 else theme.STRONG)


def _last_result(campaign: Campaign, side: int) -> ChronicleLine | None:
    """The retinue's last line, if that tells how a roll or an event came out."""
    lines = [
        n for n in lines_of(campaign, len(campaign.battles), side) if n.title not in ("Drill", "Recruited")
    ]
    told = lines and (lines[-1].dice or lines[-1].title in EVENTS)
    return lines[-1] if told and campaign.this_season and campaign.tasks[0].kind != "advances" else None


def _receipt(before: Campaign, after: Campaign) -> str:
    lines = after.chronicle[len(before.chronicle) :]
    told = [f"{heading(after, line)}: {line.text} {gains_of([line])}" for line in lines]
    side = before.tasks[0].side
    for old, new in zip(before.retinues[side].fighters, after.retinues[side].fighters, strict=False):
        if old.entry != new.entry and all(line.fighter != new.id for line in lines):
            told.append(f"{name(new.name, seat_of(side))} takes up spare gear.")
    return "\n".join(told) or "To save up: nothing that the retinue can afford is worth its price."


def _subject(campaign: Campaign) -> Veteran | None:
    step = step_of(campaign)
    return step.subject if step else None


def _ready(campaign: Campaign) -> set[int]:
    step = step_of(campaign)
    return (
        {each.id for each in step.retinue.roster if step.could_advance(each)}
        if isinstance(step, Advances)
        else set()
    )


def _asked(campaign: Campaign, fighter: Veteran | None) -> tuple[StepQuestion, list[Offer]]:
    """What the AI would take for the fighter comes first."""
    step = step_of(campaign)
    assert step
    offers, advice = step.offers(fighter), steward.suggestions(step, fighter) if fighter else []
    first = [
        each._replace(heading="Suggested")
        for decision in advice
        for each in offers
        if each.decision == decision
    ]
    return step.question(), [*first, *(each for each in offers if each.decision not in advice)]


def _draw_stages(ui: Ui, box: Box, step: Step) -> None:
    stages, colour = STAGES[step.campaign.pace], colour_of(ui, step.side)
    if step.campaign.is_saga and not step.campaign.battles_left:
        stages = tuple(each for each in stages if each in (*_AFTER_A_FINALE, step.stage))
    reached = stages.index(step.stage) if step.stage in stages else 0
    for number, (stage, cell) in enumerate(zip(stages, box.columns(len(stages), 6), strict=True)):
        now = number == reached
        ui.plate(cell, theme.mix(theme.PANEL, colour, 0.25 * now), colour if now else theme.LINE)
        ui.line(stage, cell, theme.STRONG, theme.TEXT if now else theme.FAINT, "centre")
        if number < reached:
            ui.icon("end", cell.cut_left(44), 16, ui.palette.good)
