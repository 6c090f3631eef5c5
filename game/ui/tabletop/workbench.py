"""What the table editor and the free table share: the window's layout, the top bar and undo's buttons."""

from collections.abc import Callable
from typing import Any

from game.engine.picture import Clock, Picture, Score
from game.engine.undo import UndoStack
from game.ui import theme
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button
from game.ui.tabletop.panels import top_bar

NOBODY = Picture((), (), (), Clock(""), (Score(""), Score("")), (), "")
"""For a table view whose owner draws all that stands on it."""
_WING = 400


def split_window(ui: Ui) -> tuple[Box, Box, Box, Box]:
    """The top bar, the left column, the table and the right column."""
    table = ui.window
    return table.cut_top(top_bar.HEIGHT), table.cut_left(_WING), table, table.cut_right(_WING)


def draw_title_bar(ui: Ui, bar: Box, caption: str, title: str, advice: str) -> Box:
    """Returns the room on the right."""
    ui.fill(bar, theme.PANEL)
    ui.rule(bar.move(0, bar.h - 1))
    heading, rest = (cut(_WING).inset(theme.GUTTER, 8) for cut in (bar.cut_left, bar.cut_right))
    ui.line(caption, heading.cut_top(20), theme.CAPTION, theme.DIM)
    ui.text(title, heading, theme.HEADING)
    top_bar.draw_banner(ui, bar.inset(0, 8), top_bar.Banner(None, advice))
    return rest


def undo_buttons(history: UndoStack[Any], undo: Callable[[], None], redo: Callable[[], None]) -> list[Button]:
    return [
        Button("Undo", undo, key="undo", disabled="" if history.earlier else "Nothing has changed yet."),
        Button("Redo", redo, key="ctrl+y", disabled="" if history.later else "Nothing has been undone."),
    ]
