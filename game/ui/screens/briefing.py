"""The aim of a scenario in a few lines, and the house rules in force."""

from collections.abc import Sequence
from functools import partial

from game.engine.scenario import Setup
from game.engine.sides import SEATS
from game.engine.text import name, side_name, typed
from game.missions.briefing import briefing_for, facts_for
from game.scenarios import LESSONS, definition_for, scenario_named
from game.session.view import HUMAN
from game.storage.typed.house_rules import changes
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Callback

_WIDTH = 900
_BULLET = 26


class Briefing(Overlay):
    """With `begin` it stands before a battle; without, it is a reminder during one."""

    def __init__(
        self, app: App, setup: Setup, begin: Callback | None = None, players: Sequence[str] = ()
    ) -> None:
        super().__init__(app)
        self.setup, self.begin = setup, begin
        self._own = players.index(HUMAN) if players.count(HUMAN) == 1 else None
        self.info = definition_for(setup).info
        self.aims = briefing_for(definition_for(setup), setup.options, self._own)
        self.facts = facts_for(definition_for(setup), setup, self._own)
        self.changes = changes(self.info.system, setup.rulings)

    def draw(self, ui: Ui) -> None:
        points = (*self.aims, *self.changes)
        needed = sum(ui.height(point, _WIDTH - _BULLET - 16, theme.LEAD) + 10 for point in points)
        body, bar = ui.dialog(typed(self.info.name), _WIDTH, needed + 176 + 42 * bool(self.changes))
        self._draw_terms(ui, body)
        with ui.scroll("briefing", body) as page:
            _draw_points(ui, page, "The aim", self.aims, theme.ACCENT)
            if self.changes:
                _draw_points(ui, page, "House rules", tuple(self.changes), ui.palette.relic)
        if self.begin:
            ui.bar_button(bar, "Back", self.close, key="escape")
        onward = partial(self.close, self.begin)
        ui.bar_button(
            bar, "Begin" if self.begin else "Close", onward, right=True, key="return", kind="primary"
        )
        ui.bar_button(
            bar, "Rules", partial(self.app.router.rules, self.info), right=True, icon="rules", key="rules"
        )
        lesson = next(
            (each for each in LESSONS if scenario_named(each.scenario).info.system is self.info.system), None
        )
        if self.begin and lesson:
            tip = f"A short guided game, in place of this one. {lesson.blurb}."
            ui.bar_button(
                bar, "Learn these rules", partial(self.app.router.tutorial, lesson), icon="hint", tip=tip
            )

    def _draw_terms(self, ui: Ui, body: Box) -> None:
        for side, cell in zip(SEATS, body.cut_top(30, 14).columns(2, 24), strict=True):
            band = name(self.setup.warbands[side].name, side)
            who = f"You are {side_name(side)}" if side == self._own else side_name(side)
            ui.line(f"{who}: {band}", cell, theme.LEAD, align="right" if side else "left")
        facts = self.facts
        for (label, value), cell in zip(facts, body.cut_top(72, 14).columns(len(facts), 8), strict=True):
            ui.plate(cell, theme.BUTTON)
            cell = cell.inset(14, 8)
            ui.line(label, cell.cut_top(24), theme.CAPTION, theme.DIM)
            ui.line(value, cell, theme.LABEL)


def _draw_points(ui: Ui, page: Box, title: str, points: tuple[str, ...], colour: theme.Colour) -> None:
    ui.caption(title, page.cut_top(34, 6), colour=colour)
    for point in points:
        text = page.cut_top(ui.height(point, page.w - _BULLET, theme.LEAD), 10)
        ui.plate(text.cut_left(_BULLET).cut_top(theme.LEAD.line).centred(7, 7).move(-8, 1), colour)
        ui.paragraph(point, text, theme.LEAD)
