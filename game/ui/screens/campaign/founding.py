"""Starting a campaign: its name, its kind and length, the retinues and the house rules."""

from functools import partial
from typing import Literal

from game.ai import LEVELS
from game.campaign.lore import STYLES
from game.campaign.rivals import RIVALS, generated
from game.campaign.roster import SYSTEM
from game.campaign.sequence import begin, why_not_begin
from game.campaign.standings import LENGTH, SCENARIOS_PLAYED
from game.engine.picture import Card
from game.engine.sides import BLUE, ORANGE
from game.engine.text import count, typed
from game.engine.warband import Warband
from game.session.campaigner import Campaigner
from game.session.dice_cup import fresh_seed
from game.session.view import HUMAN
from game.storage.names import tidy_name
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.campaign.page import CampaignScreen
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.options import GameOptions
from game.ui.screens.parts.game.seats import Seats, WarbandPicker, cards_of
from game.ui.screens.parts.warband.lineup import draw_lineup
from game.ui.screens.parts.warband.totals import price

Kind = Literal["rivals", "duel", "classic"]
_KINDS: dict[Kind, str] = {"rivals": "Three rivals", "duel": "Two retinues", "classic": "Classic"}
_LENGTHS = {length: count(length, "battle") for length in (3, 5, LENGTH)}
_SAGA = (
    "Before each battle you choose one of three [b]contracts[/]. After it, fighters heal or die, "
    "learn, and are armed.",
    "Wins bring [b]Renown[/], and a lead in Renown brings hired swords to the [b]finale[/]. "
    "Whoever wins that takes the campaign.",
)
_ABOUT: dict[Kind, tuple[str, ...]] = {
    "rivals": (
        "You against three rivals, who fight each other while you are busy, and remember you.",
        *_SAGA,
    ),
    "duel": ("Two retinues of your choosing: against the computer, or a friend in the hotseat.", *_SAGA),
    "classic": (
        "Two retinues at the tabletop game's own pace, which is slow and poor. A die chooses each scenario.",
        "Most wins takes the campaign, then most Relics ever gained. Having nobody left loses at once.",
    ),
}


class FoundingScreen(ThumbnailScreen):
    def __init__(self, app: App, name: str) -> None:
        super().__init__(app)
        self.name, self.length, self.seed, self.level = name, LENGTH, fresh_seed(), "normal"
        self.kind: Kind = "rivals"
        self.draft = GameDraft(next(iter(SCENARIOS_PLAYED.values())).info)
        self.seats, self.terms = Seats(app, self.draft), GameOptions(app, self.draft)
        self._cards: dict[int, tuple[Warband, list[Card]]] = {}

    def _rival_terms(self) -> tuple[int, int, int, tuple[str, ...]]:
        """Veterans may cost more than the budget, and then their rivals may too."""
        band = self.draft.warbands[BLUE]
        return self.seed, RIVALS, SYSTEM.budget(band, self.draft.rulings).limit, tuple(band.names)

    def _rivals(self) -> list[tuple[Warband, str]] | None:
        """None until they are ready."""
        terms = self._rival_terms()
        return BACKGROUND.get(("rivals", terms), partial(generated, *terms), aside=True)

    def _start(self) -> None:
        draft, has_rivals = self.draft, self.kind == "rivals"
        warbands = draft.warbands[: 1 if has_rivals else 2]
        if faults := why_not_begin(warbands, draft.rulings):
            self.app.message("The campaign cannot start", "\n".join(f"• {typed(fault)}" for fault in faults))
            return
        campaign = begin(
            tidy_name(self.name),
            warbands,
            (HUMAN, self.level) if has_rivals else draft.players,
            self.seed,
            draft.house_rules,
            self.length,
            "classic" if self.kind == "classic" else "saga",
            (self._rivals() or generated(*self._rival_terms())) if has_rivals else (),
        )
        self.app.replace(CampaignScreen(self.app, Campaigner.start(campaign, patient=True)))

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("New campaign", f"{SYSTEM.name} rules")
        about, seats, rules = body.columns(3, theme.GUTTER)
        self._draw_about(ui, ui.panel(about, "Name"))
        if self.kind == "rivals":
            self._draw_own(ui, ui.panel(seats.cut_top(186, 12), "Your retinue"))
            self._draw_rivals(ui, ui.panel(seats, "Your rivals"))
        else:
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
        ui.choice(box.cut_top(42, 16), _LENGTHS, self.length, partial(setattr, self, "length"))
        ui.caption("Kind", box.cut_top(24, 8))
        ui.choice(box.cut_top(42, 20), _KINDS, self.kind, partial(setattr, self, "kind"))
        for paragraph in _ABOUT[self.kind]:
            ui.flow(paragraph, box, theme.LEAD, theme.DIM, 14)

    def _draw_lineup(self, ui: Ui, box: Box, side: int, band: Warband) -> None:
        if side not in self._cards or self._cards[side][0] is not band:
            self._cards[side] = band, cards_of(SYSTEM, band)
        draw_lineup(ui, box, self._cards[side][1], ORANGE if side else BLUE, band.colour)

    def _draw_own(self, ui: Ui, box: Box) -> None:
        draft, band = self.draft, self.draft.warbands[BLUE]

        def pick() -> None:
            self.app.push(
                WarbandPicker(self.app, SYSTEM, draft.rulings, BLUE, band, partial(draft.field, BLUE))
            )

        ui.drop_down(box.cut_top(40, 6), "Blue warband", band.name, pick)
        self._draw_purse(ui, box.cut_bottom(26), "First purse", band)
        self._draw_lineup(ui, box, BLUE, band)

    def _draw_rivals(self, ui: Ui, box: Box) -> None:
        row = box.cut_top(38, 8)
        shuffle = partial(setattr, self, "seed", fresh_seed())
        ui.button(row.cut_right(48, 12), "Other rivals", shuffle, icon="shuffle")
        ui.choice(
            row, {level: level.title() for level in LEVELS}, self.level, partial(setattr, self, "level")
        )
        for side, ((band, style), cell) in enumerate(
            zip(self._rivals() or (), box.rows(RIVALS), strict=False), 1
        ):
            ui.rule(cell)
            ui.text(band.name, cell.cut_top(34).move(0, 4), theme.LABEL, ui.palette.sides[ORANGE])
            ui.fitted(
                f"{STYLES[style].label}. {STYLES[style].about}", cell.cut_top(24), theme.NOTE, theme.DIM
            )
            self._draw_lineup(ui, cell.cut_top(min(cell.h, 60)), side, band)

    def _draw_purse(self, ui: Ui, row: Box, label: str, band: Warband) -> None:
        budget = SYSTEM.budget(band, self.draft.rulings)
        spare = budget.limit - budget.spent
        left = price(abs(spare), budget.unit) + " over the budget" * (spare < 0)
        ui.fact(row, label, left, "A retinue keeps what it has not spent of its budget.")

    def _draw_purses(self, ui: Ui, box: Box) -> None:
        for band in self.draft.warbands:
            self._draw_purse(ui, box.cut_top(30), typed(band.name), band)
        box.cut_top(6)
        ui.flow("A retinue keeps what it has not spent of its budget.", box, theme.NOTE, theme.DIM)
