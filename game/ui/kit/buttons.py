"""The buttons of a prompt. They shrink, and then pair up, as their number grows."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.engine.text import plain
from game.ui import theme
from game.ui.kit.box import Box, in_lines
from game.ui.kit.widgets import Ui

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

    def least_width(self, ui: Ui) -> float:
        """Without its icon."""
        return ui.width(self.label, theme.STRONG) + ui.button_width("", key=self.key)

    def draw(self, ui: Ui, box: Box) -> None:
        cramped = self.least_width(ui) + 36 > box.w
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
        for button, tall in zip(buttons, _heights(ui, buttons, box.w, spare), strict=True):
            button.draw(ui, box.cut_top(tall, _GAP))
        return
    allowed = [button for button in buttons if not button.disabled]
    chips = wrapped(ui, [button for button in buttons if button.disabled], box.w)
    spare -= len(chips) * (_CHIP + _GAP)
    roomy = spare >= len(allowed) * (_LEAST + _GAP)
    rows = [[button] for button in allowed] if roomy else _paired(ui, allowed, (box.w - _GAP) / 2)
    each = spare / max(1, len(rows)) - _GAP
    hinted = each >= _HINTED and roomy
    heights = _heights(ui, allowed, box.w, spare) if hinted else [min(44, max(_LEAST, each))] * len(rows)
    box.w += 14  # the scroll bar's own room
    with ui.scroll("actions", box) as content:
        for row, height in zip(rows, heights, strict=True):
            for button, cell in zip(row, content.cut_top(height, _GAP).columns(len(row), _GAP), strict=True):
                button.draw(ui, cell)
        for line in chips:
            draw_chips(ui, content.cut_top(_CHIP, _GAP), line)
        content.cut_top(-_GAP - 1)


def _heights(ui: Ui, buttons: Sequence[Button], width: float, room: float) -> list[float]:
    """What room is left once each has a line for its hint goes first to the hints that need two."""
    spare, heights = room - len(buttons) * (_HINTED + _GAP), []
    for button in buttons:
        more = ui.room_to_wrap(button.disabled or button.hint, width)
        more = more if more <= spare else 0
        spare -= more
        heights.append(_HINTED + more)
    return [height + min(_ROOMY - _HINTED, spare / len(buttons)) for height in heights]


def _paired(ui: Ui, buttons: Sequence[Button], half: float) -> list[list[Button]]:
    """Two to a row, but for those whose words need a whole one."""
    rows: list[list[Button]] = []
    open_row: list[Button] | None = None
    for button in buttons:
        if button.least_width(ui) > half:
            rows.append([button])
        elif open_row:
            open_row.append(button)
            open_row = None
        else:
            rows.append(open_row := [button])
    return rows


def _chip_width(ui: Ui, button: Button) -> float:
    return ui.width(button.label, theme.NOTE) + 18


def wrapped(ui: Ui, buttons: Sequence[Button], width: float) -> list[list[Button]]:
    """As lines of chips."""
    return in_lines(buttons, lambda button: _chip_width(ui, button), width, _GAP)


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
    needs = [button.least_width(ui) for button in buttons]
    spare = (box.w + _GAP - sum(needs)) / len(buttons) - _GAP
    for button, need in zip(buttons, needs, strict=True):
        button.draw(ui, box.cut_left(need + spare, _GAP))
