"""The buttons of a prompt. They shrink, and then pair up, as their number grows."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.text import plain
from game.ui import theme
from game.ui.kit import Box, Ui

_ROOMY, _HINTED, _LEAST = 62, 54, 32
_CHIP = 26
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
    """If all cannot have a line for their hint, the greyed ones fold into chips under the rest."""
    spare = box.h + _GAP
    if spare >= len(buttons) * (_HINTED + _GAP):
        for button in buttons:
            button.draw(ui, box.cut_top(min(_ROOMY, spare / len(buttons) - _GAP), _GAP))
        return
    allowed = [button for button in buttons if not button.disabled]
    chips = wrapped(ui, [button for button in buttons if button.disabled], box.w)
    each = (spare - len(chips) * (_CHIP + _GAP)) / max(1, len(allowed)) - _GAP
    across = 1 if each >= _LEAST or len(allowed) * (_LEAST + _GAP) <= spare - _CHIP else 2
    height = _HINTED if each >= _HINTED else min(44, max(_LEAST, (each + _GAP) * across - _GAP))
    box.w += 14  # the scroll bar's own room
    with ui.scroll("actions", box) as content:
        for start in range(0, len(allowed), across):
            cells = content.cut_top(height, _GAP).columns(across, _GAP)
            for button, cell in zip(allowed[start:], cells, strict=False):
                button.draw(ui, cell)
        for line in chips:
            draw_chips(ui, content.cut_top(_CHIP, _GAP), line)
        content.cut_top(-_GAP - 1)


def _chip_width(ui: Ui, button: Button) -> float:
    return ui.width(button.label, theme.NOTE) + 18


def wrapped(ui: Ui, buttons: Sequence[Button], width: float) -> list[list[Button]]:
    """As lines of chips."""
    lines: list[list[Button]] = []
    used = math.inf
    for button in buttons:
        if used + _chip_width(ui, button) > width:
            lines.append([])
            used = 0
        lines[-1].append(button)
        used += _chip_width(ui, button) + _GAP
    return lines


def draw_chips(ui: Ui, row: Box, buttons: Sequence[Button]) -> None:
    """Small buttons with neither icon nor key cap."""
    for button in buttons:
        chip = row.cut_left(min(row.w, _chip_width(ui, button)), _GAP)
        ui.card(
            chip, plain(button.label), button.click, key=button.key, tip=button.tip, disabled=button.disabled
        )
        ui.line(button.label, chip, theme.NOTE, theme.FAINT if button.disabled else theme.TEXT, "centre")


def draw_row(ui: Ui, box: Box, buttons: Sequence[Button]) -> None:
    """Side by side, each as wide as its words need."""
    needs = [ui.width(button.label, theme.STRONG) + ui.button_width("", key=button.key) for button in buttons]
    spare = (box.w + _GAP - sum(needs)) / len(buttons) - _GAP
    for button, need in zip(buttons, needs, strict=True):
        button.draw(ui, box.cut_left(need + spare, _GAP))
