"""Starting a campaign: its name, its length, the two retinues and the house rules."""

from functools import partial

from game.campaign.sequence import begin, why_not_begin
from game.campaign.standings import LENGTH, SCENARIOS_PLAYED
from game.engine.text import count, typed
from game.session.campaigner import Campaigner
from game.session.dice_cup import fresh_seed
from game.storage.names import tidy_name
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.options import GameOptions
from game.ui.screens.parts.game.seats import Seats
from game.ui.screens.parts.warband.totals import price

_LENGTHS = {length: count(length, "battle") for length in (3, 5, LENGTH)}
_ABOUT = (
    "Two retinues fight one battle after another, and keep what they win.",
    "After each come [b]Casualties[/], [b]Doom[/] and [b]Survival[/]. Relics are sold, Crowns hire and arm "
    "fighters, and Experience improves them.",
    "Most wins takes the campaign, then most Relics ever gained. A retinue with nobody left loses at once.",
)


class FoundingScreen(Screen):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name, self.length = name, LENGTH
        self.draft = GameDraft(next(iter(SCENARIOS_PLAYED.values())).info)
        self.seats, self.terms = Seats(app, self.draft), GameOptions(app, self.draft)

    def _start(self) -> None:
        draft = self.draft
        if faults := why_not_begin(draft.warbands, draft.rulings):
            self.app.message("The campaign cannot start", "\n".join(f"• {typed(fault)}" for fault in faults))
            return
        name = tidy_name(self.name)
        campaign = begin(name, draft.warbands, draft.players, fresh_seed(), draft.house_rules, self.length)
        self.app.replace(CampaignScreen(self.app, Campaigner.start(campaign)))

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("New campaign", f"{self.draft.info.system.name} rules")
        about, seats, rules = body.columns(3, theme.GUTTER)
        self._draw_about(ui, ui.panel(about, "Name"))
        self.seats.draw(ui, seats)
        self._draw_purses(ui, ui.panel(seats, "First purses"))
        rules = ui.panel(rules)
        rules.w += 10
        with ui.scroll("terms", rules) as page:
            self.terms.draw_house_rules(ui, page)
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        ui.bar_button(bar, "Start", self._start, right=True, key="return", kind="primary")

    def _draw_about(self, ui: Ui, box: Box) -> None:
        ui.field(box.cut_top(46, 16), "Campaign's name", self.name, partial(setattr, self, "name"))
        ui.caption("Length", box.cut_top(24, 8))
        ui.choice(box.cut_top(42, 24), _LENGTHS, self.length, partial(setattr, self, "length"))
        for paragraph in _ABOUT:
            ui.flow(paragraph, box, theme.LEAD, theme.DIM, 14)

    def _draw_purses(self, ui: Ui, box: Box) -> None:
        for band in self.draft.warbands:
            budget = self.draft.info.system.budget(band, self.draft.rulings)
            spare = budget.limit - budget.spent
            left = price(abs(spare), budget.unit) + " over the budget" * (spare < 0)
            ui.fact(box.cut_top(30), typed(band.name), left)
        box.cut_top(6)
        ui.flow("A retinue keeps what it has not spent of its budget.", box, theme.NOTE, theme.DIM)
