"""Choosing by picture: a map, a ground or the look of a piece."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame

from game.errors import UserError
from game.missions.scenario import SCATTER
from game.storage.maps import MAP_SUFFIXES, find_map, open_map, supplied_maps, user_maps
from game.table.terrain import Table
from game.tiled import Map
from game.tiled.load import title_of
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.dialogs import FileDialog
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen

_CELL = 180
_CAPTION = 26


class Exhibit(NamedTuple):
    name: str
    pick: Callable[[], object]
    shown: Callable[[int], tuple[str, pygame.Surface | None]] | None = None
    """Its title, and a picture of so many pixels once that is ready."""
    chosen: bool = False


class Gallery(ThumbnailScreen, Overlay):
    def __init__(
        self, app: App, title: str, exhibits: Sequence[Exhibit], other: Button | None = None
    ) -> None:
        super().__init__(app)
        self._title, self._exhibits, self._other = title, exhibits, other

    def animating(self) -> bool:
        return any(exhibit.shown for exhibit in self._exhibits) and super().animating()

    def draw(self, ui: Ui) -> None:
        across = min(5, max(3, len(self._exhibits)))
        starts = range(0, len(self._exhibits), across)
        body, bar = ui.dialog(self._title, across * (_CELL + 8) + 6, len(starts) * (_CELL + _CAPTION + 8))
        for start, row in ui.rows("gallery", body, starts, _CELL + _CAPTION, 8):
            for exhibit, cell in zip(self._exhibits[start:], row.columns(across, 8), strict=False):
                self._draw_exhibit(ui, cell, exhibit)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
        if self._other:
            ui.bar_button(
                bar, self._other.label, partial(self.close, self._other.click), right=True, icon="folder"
            )

    def _draw_exhibit(self, ui: Ui, cell: Box, exhibit: Exhibit) -> None:
        ui.card(cell, exhibit.name, partial(self.close, exhibit.pick), selected=exhibit.chosen)
        inside = cell.inset(6)
        caption = inside.cut_bottom(_CAPTION)
        title, picture = exhibit.shown(ui.px(min(inside.size))) if exhibit.shown else (exhibit.name, None)
        if picture:
            ui.image(picture, inside)
        ui.text(title, caption if exhibit.shown else cell.inset(6), theme.NOTE.strong, align="centre")


def sample(name: str, table: Table, pick: Callable[[], object], chosen: bool) -> Exhibit:
    from game.ui.art.swatches import swatch

    def shown(pixels: int) -> tuple[str, pygame.Surface | None]:
        return name, BACKGROUND.get(("swatch", table, pixels), partial(swatch, table, pixels))

    return Exhibit(name, pick, shown, chosen)


def choose_ground(
    app: App, chosen: str, done: Callable[[str], object], first: Sequence[Exhibit] = ()
) -> None:
    from game.ui.art.painter.grounds import GROUNDS
    from game.ui.art.swatches import ground_sample

    grounds = (
        sample(each.capitalize(), ground_sample(each), partial(done, each), each == chosen)
        for each in GROUNDS
    )
    app.push(Gallery(app, "Ground", [*first, *grounds]))


def map_title(name: str) -> str:
    """Without opening the map."""
    return "Scattered each game" if name == SCATTER else title_of(Path(name).stem)


def map_exhibits(names: Iterable[str], chosen: str, done: Callable[[str], object]) -> list[Exhibit]:
    return [
        Exhibit(
            map_title(name),
            partial(done, name),
            None if name == SCATTER else partial(map_shown, name),
            name == chosen,
        )
        for name in names
    ]


def choose_map(
    app: App, done: Callable[[str | Path], object], chosen: str = "", scatter: bool = False
) -> None:
    """One of the player's own, a supplied one, or any file."""
    own = [str(path) if name in supplied_maps() else name for name, path in user_maps().items()]
    exhibits = map_exhibits([*([SCATTER] if scatter else []), *own, *supplied_maps()], chosen, done)
    app.push(
        Gallery(
            app, "Which table?", exhibits, Button("A Tiled or VTT file…", partial(browse_maps, app, done))
        )
    )


def browse_maps(app: App, done: Callable[[Path], object], folder: Path | None = None) -> None:
    bring = partial(app.router.bring_map, done=done)
    app.push(FileDialog(app, "Open a Tiled or VTT map", folder or Path.home(), MAP_SUFFIXES, bring))


def map_shown(name: str, pixels: int) -> tuple[str, pygame.Surface | None]:
    title = map_title(name)
    try:
        path = find_map(name)
        found: Map | None = BACKGROUND.get(("map", path, os.path.getmtime(path)), partial(open_map, path))
    except (UserError, OSError):
        return f"{title} (cannot be read)", None
    return (
        (found.table.name, BACKGROUND.thumbnail(found.table, pixels, found.art)) if found else (title, None)
    )
