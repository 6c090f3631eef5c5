"""Hiring one fighter, with the builder's own editor."""

from collections.abc import Callable
from functools import cached_property, partial

from game.campaign.market import hiring_cost, plain_recruit, why_not_hire
from game.campaign.roster import SYSTEM, warband_of
from game.campaign.state import Campaign, Retinue, seat_of
from game.campaign.steps import HIRE
from game.engine.text import listed, plain, typed
from game.engine.warband import Budget, RuleSystem, Rulings, Warband
from game.session.campaigner import Campaigner
from game.storage.names import tidy_name
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.kit import Ui
from game.ui.screens.parts.warband.draft import WarbandCheck, WarbandDraft
from game.ui.screens.parts.warband.model_editor import draw_model_editor
from game.ui.screens.parts.warband.totals import draw_faults, draw_total


class _Hiring(WarbandCheck):
    """Judges a warband of one as a recruit to a retinue."""

    def __init__(
        self, campaign: Campaign, retinue: Retinue, system: RuleSystem, warband: Warband, rulings: Rulings
    ) -> None:
        super().__init__(system, warband, rulings)
        self.campaign, self.retinue = campaign, retinue
        self.recruit = {key: value for key, value in warband.models[0].items() if value != ()}
        self.recruit["name"] = tidy_name(str(self.recruit["name"]))

    @cached_property
    def budget(self) -> Budget:
        return Budget(hiring_cost(self.retinue, self.recruit), self.retinue.crowns, "Crowns")

    @cached_property
    def faults(self) -> list[str]:
        return [plain(fault) for fault in why_not_hire(self.campaign, self.retinue, self.recruit)]


class RecruitScreen(Screen):
    """`hired` is told the new fighter's id."""

    def __init__(self, app: App, campaigner: Campaigner, hired: Callable[[int], object]) -> None:
        super().__init__(app)
        campaign = campaigner.campaign
        self.campaigner, self.hired, self.side = campaigner, hired, campaign.tasks[0].side
        self.retinue = campaign.retinues[self.side]
        alone = warband_of(self.retinue, [plain_recruit(campaign, self.side)])
        self.draft = WarbandDraft(SYSTEM, alone, campaign.rulings, partial(_Hiring, campaign, self.retinue))

    def _hire(self) -> None:
        self.campaigner.decide(HIRE._replace(recruit=self.draft.tidied().models[0]))
        self.hired(self.campaigner.campaign.retinues[self.side].fighters[-1].id)
        self.app.remove(self)

    def draw(self, ui: Ui) -> None:
        check = self.draft.check
        body, bar = ui.page("Recruit", typed(self.retinue.name))
        bill = ui.panel(body.cut_right(min(440, body.w * 0.28), theme.GUTTER), "The price")
        draw_model_editor(self.app, ui, ui.panel(body).inset(4), self.draft, 0, side=seat_of(self.side))
        draw_total(ui, bill, check.budget)
        if spares := sorted(self.retinue.spares):
            ui.flow(f"Spare gear costs nothing: {listed(spares)}.", bill, colour=theme.DIM, gap=14)
        draw_faults(ui, bill, check)
        ui.bar_button(bar, "Cancel", self.app.pop, key="escape")
        refusal = typed(check.faults[0]) if check.faults else ""
        ui.bar_button(bar, "Hire", self._hire, right=True, key="return", kind="primary", disabled=refusal)
