"""The free table's files: the list of layouts, a map's pictures, and the exported picture."""

import io
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path

import PIL.Image
import pygame

from game.engine.text import count, typed, unique
from game.errors import UserError
from game.free_table.layout import LayoutRecord
from game.storage.files import write_file
from game.storage.folders import data_folder
from game.storage.names import file_stem
from game.storage.saves.layouts import layout_autosaves, named_layouts, open_layout
from game.storage.saves.save_files import Entry
from game.storage.settings import Settings
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.free_table.drawing import draw_layout
from game.ui.kit import Ui
from game.ui.kit.controls import Controls
from game.ui.tabletop.camera import Camera
from game.ui.tabletop.pen import Pen

EXPORT_SCALE = 100
"""Pixels to the inch, if the picture then has no more than `_EXPORT_PIXELS`."""
_EXPORT_PIXELS = 16_000_000


def export_picture(record: LayoutRecord, ground: pygame.Surface, settings: Settings) -> tuple[Path, int]:
    """The whole table, edge to edge, and its pixels to the inch. The file says so too, for printing."""
    table = record.layout.table
    scale = min(EXPORT_SCALE, math.floor(math.sqrt(_EXPORT_PIXELS / (table.width * table.height))))
    surface = pygame.transform.smoothscale(ground, (round(table.width * scale), round(table.height * scale)))
    camera = Camera(table)
    camera.frame(surface.get_rect(), 0)
    draw_layout(record.layout, Pen(Ui(surface, settings, Controls(), (-1, -1)), camera))
    file, folder = io.BytesIO(), data_folder("exports")
    picture = PIL.Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))
    picture.save(file, "PNG", dpi=(scale, scale), compress_level=2)
    stem = unique(file_stem(record.name or "layout"), (path.stem for path in folder.glob("*.png")), "{}-{}")
    write_file(folder / f"{stem}.png", file.getvalue())
    return folder / f"{stem}.png", scale


class LayoutsDialog(Overlay):
    def __init__(self, app: App, done: Callable[[Entry], object]) -> None:
        super().__init__(app)
        self._done, self._entries = done, [*named_layouts(), *layout_autosaves()]
        self._captions: dict[Path, tuple[str, str]] = {}

    def _caption(self, entry: Entry) -> tuple[str, str]:
        """A file is read only when its row comes into view."""
        if entry.path not in self._captions:
            try:
                record = open_layout(entry)[0]
                title = record.name or record.layout.table.name or "A layout"
                note = f"{count(len(record.layout.models), 'model')}, {entry.when}"
            except UserError as error:
                title, note = entry.path.stem, str(error)
            self._captions[entry.path] = (f"{title} (autosave)" if entry.automatic else title, note)
        return self._captions[entry.path]

    def _delete(self, entry: Entry) -> None:
        def delete() -> None:
            entry.delete()
            self._entries.remove(entry)

        self.app.ask("Delete this layout?", typed(self._caption(entry)[0]), {"Delete": delete}, danger=True)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Layouts", 760, 480)
        if not self._entries:
            ui.line("There is none yet.", body, theme.LEAD, theme.DIM, "centre")
        for entry, row in ui.rows("layouts", body, self._entries, 58):
            title, note = self._caption(entry)
            ui.button(
                row.cut_right(56, 6), f"Delete {typed(title)}", partial(self._delete, entry), icon="delete"
            )
            ui.card(row, title, partial(self.close, partial(self._done, entry)))
            row = row.inset(14, 5)
            ui.text(title, row.cut_top(26), theme.LABEL)
            ui.text(note, row, theme.NOTE, theme.DIM)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
