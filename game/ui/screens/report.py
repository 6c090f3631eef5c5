"""Exporting the battle report: draws the table at the end of each round, and writes the page."""

import io
from functools import partial

import pygame
from msgspec.structs import replace

from game.engine.events import Moved
from game.engine.text import typed
from game.engine.timeline import Chapter
from game.session.replay import Replay
from game.storage.settings import Settings
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Controls
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.table_view import TableView
from game.ui.window import browse

_LONGER_SIDE = 960
_RIMS = 40
_LONG_ENOUGH = 60


class ReportProgress(Overlay):
    """A picture a frame, so that the window stays alive and Esc can stop it."""

    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay
        self._chapters = replay.chapters()
        self._jpegs: list[bytes] = []
        self._view = TableView(app, replay.setup.table, replay.setup.map)

    def animating(self) -> bool:
        return True

    def update(self, dt: float) -> None:
        self._view.painting.poll()
        if self._view.painting.refining:
            return
        self._jpegs.append(self._still(self._chapters[len(self._jpegs)]))
        if len(self._jpegs) == len(self._chapters):
            self.close(self._write)

    def _still(self, chapter: Chapter) -> bytes:
        """The table as the chapter ends, with all of its routes, and nobody dimmed for having acted."""
        models = tuple(replace(model, ready=True, active=False) for model in chapter.picture.models)
        playback = Playback(self.app, replace(chapter.picture, models=models))
        sides = {model.id: model.side for model in models}
        for event in chapter.events:
            if isinstance(event, Moved) and len(event.route) > 1 and event.model in sides:
                playback.trails.setdefault(sides[event.model], []).append(event)
        table, surface = self.replay.setup.table, pygame.Surface(theme.DESIGN_SIZE)
        scale = _LONGER_SIDE / max(table.width, table.height)
        box = Box(0, 0, table.width * scale + _RIMS, table.height * scale + _RIMS)
        ui = Ui(surface, Settings(), Controls(), (-1, -1))
        for _ in range(2):  # the first sets ash and trees creeping, and the second finds them arrived
            self._view.draw(ui, box, playback)
            self._view.update(_LONG_ENOUGH)
        file = io.BytesIO()
        pygame.image.save(surface.subsurface(ui.rect(box)), file, "round.jpg")
        return file.getvalue()

    def _write(self) -> None:
        path = self.replay.export_report(self._jpegs)
        show = partial(browse, path)
        self.app.ask("The report is ready", f"It is in {typed(str(path))}", {"Open it": show}, cancel="Close")

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Writing the report", 560, 30)
        drawing = f"Drawing picture {len(self._jpegs) + 1} of {len(self._chapters)}"
        ui.line(
            "Painting the table" if self._view.painting.refining else drawing, body, theme.LEAD, theme.DIM
        )
        ui.bar_button(bar, "Cancel", self.close, key="escape")
