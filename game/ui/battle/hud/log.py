"""The battle log: every line and every die. Only what is in view is drawn."""

from collections.abc import Sequence

from game.engine.events import Event, Reasoned, Rolled, RoundBegan
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.tabletop.dice import draw_roll, roll_size

_DIE = 34
_PAD = 10


class Log:
    def __init__(self) -> None:
        self._heights: dict[Event, float] = {}
        self._measured_for: object = None

    def draw(self, ui: Ui, box: Box, events: Sequence[Event]) -> None:
        inside = ui.panel(box, "Battle log")
        inside.w += 10
        if (inside.w, ui.scale, ui.settings.units) != self._measured_for:
            self._measured_for, self._heights = (inside.w, ui.scale, ui.settings.units), {}
        with ui.scroll("log", inside, follow=True) as content:
            top, bottom = inside.y, inside.bottom
            for event in events:
                if event not in self._heights:
                    self._heights[event] = entry_height(ui, event, content.w)
                row = content.cut_top(self._heights[event], 7)
                if row.bottom > top and row.y < bottom:
                    draw_entry(ui, event, row)


def entry_height(ui: Ui, event: Event, width: float) -> float:
    if isinstance(event, Rolled):
        return roll_size(ui, event, width - 2 * _PAD, _DIE)[1] + 14
    if isinstance(event, Reasoned):
        return ui.height(event.text, width - 12, theme.NOTE)
    return 28 if isinstance(event, RoundBegan) else ui.height(event.text, width)


def draw_entry(ui: Ui, event: Event, row: Box) -> None:
    if isinstance(event, Rolled):
        ui.plate(row, theme.BUTTON)
        draw_roll(ui, event, row.inset(_PAD, 7), row.w - 2 * _PAD, _DIE)
    elif isinstance(event, Reasoned):
        ui.fill(row.cut_left(3, 9).inset(0, 2), ui.palette.sides[event.side])
        ui.paragraph(event.text, row, theme.NOTE, theme.DIM)
    elif isinstance(event, RoundBegan):
        row.cut_left(ui.line(event.text, row, theme.NOTE.strong, theme.DIM), 10)
        ui.rule(row.move(0, row.h / 2))
    else:
        ui.paragraph(event.text, row)
