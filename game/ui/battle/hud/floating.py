"""A panel that floats over the table, only as tall as what it holds. A click on its title folds it."""

from collections.abc import Callable, Hashable
from functools import partial

from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui

GAP = 6
PAD = 10
HEAD = 28


def draw_floating(ui: Ui, name: str, box: Box, version: Hashable, draw: Callable[[Box], object]) -> None:
    """`draw` paints its plate too. It is called again only when `version` changes."""

    def paint(box: Box) -> None:
        ui.fill(box, theme.BACK)
        draw(box.inset(1))

    ui.cached(name, box, version, paint)


def is_folded(app: App, name: str) -> bool:
    return name in app.settings.folded_panels


def panel_height(app: App, name: str, content: float) -> float:
    return HEAD + 2 + (0 if is_folded(app, name) else content + PAD)


def draw_panel(
    app: App,
    ui: Ui,
    name: str,
    title: str,
    box: Box,
    version: Hashable,
    draw: Callable[[Box], object],
    note: str = "",
) -> None:
    """`box` is `panel_height` high, or less if the content can scroll."""

    def paint(box: Box) -> None:
        ui.panel(box)
        head, folded = box.cut_top(HEAD).inset(PAD, 0), is_folded(app, name)
        others = tuple(each for each in app.settings.folded_panels if each != name)
        fold = partial(app.change_settings, folded_panels=others if folded else (*others, name))
        spot = ui.spot(head, f"Fold {name}", fold)
        ink = theme.TEXT if ui.hovering(spot) else theme.DIM
        ui.icon("down" if folded else "up", head.cut_right(14, 8), 14, ink)
        ui.caption(title, head, note, ink)
        if not folded:
            draw(Box(box.x + PAD, box.y, box.w - 2 * PAD, box.h - PAD + 1))

    draw_floating(ui, name, box, (version, title, note), paint)
