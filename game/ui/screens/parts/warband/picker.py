"""The list from which one of a field's choices is taken, with its price and what it would break."""

from collections.abc import Callable
from functools import partial

from game.engine.text import plain, typed
from game.engine.warband import Choice, Field, Value
from game.storage.names import folded
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui
from game.ui.screens.parts.warband.draft import WarbandDraft

_SEARCHED = 8
"""A list longer than this gets a search field."""


def title_of(name: str) -> str:
    return name[:1].upper() + name[1:]


class FieldPicker(Overlay):
    """`value_for` gives the field's whole value with a choice taken. Those that break nothing come first."""

    def __init__(
        self,
        app: App,
        draft: WarbandDraft,
        index: int | None,
        field: Field,
        value_for: Callable[[str], Value],
    ) -> None:
        super().__init__(app)
        self.draft, self.index, self.field, self.value_for = draft, index, field, value_for
        self.search = ""
        choices = draft.choices(index, field)
        self._objections = {c.name: draft.objections(index, field, value_for(c.name)) for c in choices}
        self._prices = {choice.name: draft.price(index, field, choice) for choice in choices}
        self._choices = sorted(choices, key=lambda choice: bool(self._objections[choice.name]))
        if len(choices) > _SEARCHED:
            self.controls.type_in("Search")

    def _found(self) -> list[Choice]:
        """By name before by hint, and the very name first of all."""
        wanted = folded(self.search)
        found = [choice for choice in self._choices if wanted in folded(choice.name + plain(choice.hint))]
        return sorted(found, key=lambda c: (wanted != folded(c.name), wanted not in folded(c.name)))

    def _search(self, text: str) -> None:
        self.search = text
        self.controls.scrolls.clear()

    def _take(self, choice: Choice) -> None:
        self.close(partial(self.draft.set, self.index, self.field, self.value_for(choice.name)))

    def _take_first(self) -> None:
        if self.search and (found := self._found()):
            self._take(found[0])

    def draw(self, ui: Ui) -> None:
        searched, budget = len(self._choices) > _SEARCHED, self.draft.check.budget
        body, bar = ui.dialog(self.field.label, 900, min(700, 90 * len(self._choices)))
        if searched:
            top = body.cut_top(46, 12)
            ui.line("Search", top.cut_left(80), theme.LEAD, theme.DIM)
            ui.field(top, "Search", self.search, self._search, enter=self._take_first)
        found = self._found()
        if not found:
            ui.line("Nothing has those words.", body, theme.LEAD, theme.DIM, "centre")
        with ui.scroll("choices", body) as content:
            for choice in found:
                self._draw_choice(ui, content, choice)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        ui.line(f"{budget.spent} of {budget.limit} {budget.unit} spent", bar, theme.LEAD, theme.DIM, "right")

    def _draw_choice(self, ui: Ui, content: Box, choice: Choice) -> None:
        objections = self._objections[choice.name]
        objection = f"If taken: {typed(' '.join(objections[:2]))}" if objections else ""
        notes = [
            (text, ink) for text, ink in ((choice.hint, theme.DIM), (objection, ui.palette.risk)) if text
        ]
        row = content.cut_top(42 + sum(ui.height(text, content.w - 28, theme.NOTE) for text, _ in notes), 6)
        taken = choice.name == self.draft.value(self.index, self.field)
        fill = theme.PANEL if objection else theme.BUTTON
        ui.card(row, title_of(choice.name), partial(self._take, choice), selected=taken, fill=fill)
        if not ui.visible(row):
            return
        row = row.inset(14, 7)
        head = row.cut_top(28)
        if cost := self._prices[choice.name]:
            ui.line(str(cost), head.cut_right(90), theme.LABEL, ui.palette.relic, "right")
        ui.line(title_of(choice.name), head, theme.LABEL, theme.DIM if objection else theme.TEXT)
        for text, ink in notes:
            ui.flow(text, row, theme.NOTE, ink, 0)
