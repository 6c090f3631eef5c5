"""The buttons of a prompt. They shrink, and then pair up, as their number grows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.ui import theme
from game.ui.kit import Box, Ui

_ROOMY, _HINTED, _LEAST = 62, 54, 32
_GAP = 5


class Button(NamedTuple):
    label: str
    click: Callable[[], object] | None
    icon: str = ""
    key: str = ""
    hint: str = ""
    tip: str = ""
    disabled: str = ""
    selected: bool = False

    def draw(self, ui: Ui, box: Box) -> None:
        cramped = ui.width(self.label, theme.STRONG) + ui.button_width("", self.icon, self.key) > box.w + 2
        tip = "\n".join(filter(None, (self.hint if box.h < _HINTED else "", self.tip)))
        ui.button(
            box,
            self.label,
            self.click,
            icon="" if cramped else self.icon,
            hint=self.hint,
            key=self.key,
            tip=tip,
            disabled=self.disabled,
            selected=self.selected,
        )


def draw_buttons(ui: Ui, box: Box, buttons: Sequence[Button]) -> None:
    """If all cannot have a line for their hint, the greyed ones are the first to go without."""
    allowed = [button for button in buttons if not button.disabled]
    greyed = [button for button in buttons if button.disabled]
    spare = box.h + _GAP
    if spare >= len(buttons) * (_HINTED + _GAP):
        for button in buttons:
            button.draw(ui, box.cut_top(min(_ROOMY, spare / len(buttons) - _GAP), _GAP))
        return
    each = (spare - math.ceil(len(greyed) / 2) * (_LEAST + _GAP)) / max(1, len(allowed)) - _GAP
    rows: list[tuple[Sequence[Button], int, float]]
    if each >= _LEAST:
        height = min(each, _HINTED if each >= _HINTED else 44)
        rows = [([button], 1, height) for button in allowed]
        rows += [(greyed[n : n + 2], 2, _LEAST) for n in range(0, len(greyed), 2)]
    else:
        rows = [((allowed + greyed)[n : n + 2], 2, _LEAST) for n in range(0, len(buttons), 2)]
    box.w += 14  # the scroll bar's own room
    with ui.scroll("actions", box) as content:
        for number, (row, across, height) in enumerate(rows, 1):
            cells = content.cut_top(height, _GAP if number < len(rows) else -1).columns(across, _GAP)
            for button, cell in zip(row, cells, strict=False):
                button.draw(ui, cell)


def draw_row(ui: Ui, box: Box, buttons: Sequence[Button]) -> None:
    """Side by side, each as wide as its words need."""
    needs = [ui.width(button.label, theme.STRONG) + ui.button_width("", key=button.key) for button in buttons]
    spare = (box.w + _GAP - sum(needs)) / len(buttons) - _GAP
    for button, need in zip(buttons, needs, strict=True):
        button.draw(ui, box.cut_left(need + spare, _GAP))
