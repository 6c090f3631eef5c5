"""Test against…: the model in hand and a chosen one, each attacking the other."""

from collections.abc import Callable
from functools import partial

from msgspec import msgpack

from game.engine.sides import BLUE, ORANGE
from game.engine.text import name, percent, unique
from game.engine.warband import Warband
from game.session.duel import Contender, Trial, trials
from game.storage.typed.warbands import ready_made, user_warbands
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.battle.hud.odds import draw_bar, in_a_line
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.warband.draft import WarbandDraft
from game.ui.screens.parts.warband.model_editor import draw_figure

_OWN = "This warband"


class DuelDialog(ThumbnailScreen, Overlay):
    """`rival` is the last one chosen, and `chosen` is told of the next."""

    def __init__(
        self,
        app: App,
        draft: WarbandDraft,
        index: int,
        rival: tuple[str, int] | None,
        chosen: Callable[[tuple[str, int]], object],
    ) -> None:
        super().__init__(app)
        self.system, self.rulings, self.chosen = draft.system, draft.check.rulings, chosen
        self.own: Contender = (draft.warband, index)
        self.warbands: dict[str, Warband] = {}
        for band in (*ready_made(self.system).values(), *user_warbands(self.system)[0].values()):
            if band.models:
                self.warbands[unique(band.name, (_OWN, *self.warbands))] = band
        self.warbands[_OWN] = draft.warband
        strangers = (
            label for label, band in self.warbands.items() if band.names[0] not in draft.warband.names
        )
        self._face(*(rival if rival and rival[0] in self.warbands else (next(strangers, _OWN), 0)))

    def _face(self, label: str, index: int = 0) -> None:
        band = self.warbands[label]
        self.label, self.rival = label, (band, min(index, len(band.models) - 1))
        self.chosen((label, index))
        self.cards = [self.system.card_with_picture(*each) for each in (self.own, self.rival)]
        self._key = ("duel", self.system, msgpack.encode((self.own, self.rival, self.rulings)))
        self.controls.scrolls.clear()

    def _pick_warband(self) -> None:
        self.app.push(ChoiceDialog(self.app, "Warband", list(self.warbands), self.label, self._face))

    def _pick_model(self) -> None:
        band, index = self.rival
        names = band.told_apart().names
        labels = [f"{each}, {self.system.card(band, n).role}" for n, each in enumerate(names)]

        def face(label: str) -> None:
            self._face(self.label, labels.index(label))

        self.app.push(ChoiceDialog(self.app, "Model", labels, labels[index], face))

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Test against…", 1180, 680)
        found = BACKGROUND.get(self._key, partial(_both_ways, self, self.own, self.rival))
        for side, column in zip((BLUE, ORANGE), body.columns(2, 32), strict=True):
            self._draw_contender(ui, column.cut_top(96, 10), side)
            names = name(self.cards[side].name, side), name(self.cards[1 - side].name, 1 - side)
            ui.line("{} attacks {}".format(*names), column.cut_top(30, 6), theme.LABEL)
            column.w += 10
            with ui.scroll(f"trials {side}", column) as page:
                if not found or not found[side]:
                    ui.flow("It has no attack." if found else "Working it out…", page, colour=theme.DIM)
                for trial in found[side] if found else ():
                    _draw_trial(ui, page, trial, theirs=side == ORANGE)
        ui.bar_button(bar, "Close", self.close, right=True, key="escape")
        terms = (
            "The exact chance of doing harm with one attack: on open ground, both unhurt, nobody else near."
        )
        ui.line(terms, bar, theme.BODY, theme.DIM)

    def _draw_contender(self, ui: Ui, box: Box, side: int) -> None:
        card, (band, _) = self.cards[side], (self.own, self.rival)[side]
        draw_figure(ui, box.cut_left(box.h, 14), card, band.colour, 0.6, side)
        head = box.cut_top(42, 6)
        if side == BLUE:
            ui.text(card.name, head, theme.HEADING)
        else:
            warband, model = head.columns(2, 6)
            ui.drop_down(warband, "Rival warband", self.label, self._pick_warband)
            ui.drop_down(model, "Rival model", card.name, self._pick_model)
        kit = ", ".join(label for label, _ in card.kit)
        ui.squeezed(f"{card.role}, costs {card.cost}. {kit}", box, theme.NOTE, theme.DIM)


def _both_ways(dialog: DuelDialog, own: Contender, rival: Contender) -> tuple[list[Trial], list[Trial]]:
    return trials(dialog.system, dialog.rulings, own, rival), trials(
        dialog.system, dialog.rulings, rival, own
    )


def _draw_trial(ui: Ui, page: Box, trial: Trial, theirs: bool) -> None:
    forecast = trial.forecast
    ui.rule(page)
    page.cut_top(6)
    head = page.cut_top(30, 2)
    ink = ui.palette.risk if theirs else ui.palette.good
    ui.line(percent(forecast.success), head.cut_right(70, 8), theme.HEADING, ink, "right")
    ui.fitted(trial.label, head, theme.STRONG)
    draw_bar(ui, page.cut_top(11, 4), forecast.chances, theirs)
    ui.flow(in_a_line(forecast.chances), page, theme.NOTE, gap=2)
    details = (in_a_line(forecast.also), *(f"{label}: {value}" for label, value in forecast.modifiers))
    ui.flow(" · ".join(filter(None, details)), page, theme.NOTE, theme.DIM, gap=8)
