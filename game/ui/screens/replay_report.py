"""Exporting the battle report: draws the table at the end of each round, and writes the page."""

import io
import webbrowser
from functools import partial

import pygame

from game.engine.picture import Picture
from game.engine.record import Record
from game.engine.text import typed
from game.engine.timeline import chapters
from game.storage.report import export_report
from game.storage.settings import Settings
from game.ui import theme
from game.ui.app import App
from game.ui.battle.playback import Playback
from game.ui.battle.table_view import TableView
from game.ui.kit import Overlay, Ui
from game.ui.kit.controls import Controls

_LONGER_SIDE = 1000
_MARGIN = 40
_LONG_ENOUGH = 60


def export(app: App, record: Record) -> None:
    app.push(_Exporting(app, record.copy()))


class _Exporting(Overlay):
    """A picture a frame, so that the window stays alive and Esc can stop it."""

    def __init__(self, app: App, record: Record) -> None:
        super().__init__(app)
        self.record = record
        self._pictures = [chapter.picture for chapter in chapters(record)]
        self._jpegs: list[bytes] = []
        self._view = TableView(app, record.setup.table, record.setup.map)

    def animating(self) -> bool:
        return True

    def update(self, dt: float) -> None:
        self._view.painting.poll()
        if self._view.painting.refining:
            return
        self._jpegs.append(self._still(self._pictures[len(self._jpegs)]))
        if len(self._jpegs) == len(self._pictures):
            self.close(self._write)

    def _still(self, picture: Picture) -> bytes:
        table = self.record.setup.table
        scale = _LONGER_SIDE / max(table.width, table.height)
        surface = pygame.Surface((table.width * scale + _MARGIN, table.height * scale + _MARGIN))
        ui = Ui(surface, Settings(), Controls(), (-1, -1))
        for _ in range(2):  # the first sets ash and trees creeping, and the second finds them arrived
            self._view.draw(ui, ui.window, Playback(self.app, picture))
            self._view.update(_LONG_ENOUGH)
        file = io.BytesIO()
        pygame.image.save(surface, file, "round.jpg")
        return file.getvalue()

    def _write(self) -> None:
        path = export_report(self.record, self._jpegs)
        show = partial(webbrowser.open, path.resolve().as_uri())
        self.app.ask("The report is ready", f"It is in {typed(str(path))}", {"Open it": show}, cancel="Close")

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Writing the report", 560, 30)
        drawing = f"Drawing picture {len(self._jpegs) + 1} of {len(self._pictures)}"
        ui.line(
            "Painting the table" if self._view.painting.refining else drawing, body, theme.LEAD, theme.DIM
        )
        ui.bar_button(bar, "Cancel", self.close, key="escape")
