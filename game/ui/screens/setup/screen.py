"""The page itself: seats and terms on the left, the table in the middle, other tables on the right."""

from pathlib import Path

import pygame

from game.engine.text import typed
from game.storage.typed_files import matching, read_toml
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.battles import brief
from game.ui.screens.setup.arranging import Arranging
from game.ui.screens.setup.draft import Draft
from game.ui.screens.setup.map_list import MapList
from game.ui.screens.setup.seats import Seats
from game.ui.screens.setup.terms import Terms
from game.ui.screens.studio import StudioScreen


class SetupScreen(StudioScreen):
    def __init__(self, app: App, draft: Draft) -> None:
        super().__init__(app)
        self.draft = draft
        self.seats, self.terms = Seats(app, self.draft), Terms(app, self.draft)
        self.arranging, self.maps = Arranging(app, self.draft), MapList(app, self.draft)
        self._checked: tuple[object, list[str]] = (None, [])

    def shown(self) -> None:
        self.maps.refresh()

    def handle(self, event: pygame.Event) -> None:
        self.arranging.handle(event)

    def dropped(self, path: Path) -> None:
        if path.suffix.lower() != ".toml":
            self.maps.use(path)
        elif matching("models", read_toml(path)):
            self.seats.offer(path)
        else:
            self.terms.load(path)

    def _faults(self) -> list[str]:
        draft = self.draft
        asked = (draft.info, draft.table, draft.warbands, draft.rulings)
        if asked != self._checked[0]:
            self._checked = (asked, draft.faults())
        return self._checked[1]

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page(self.draft.info.name, self.draft.info.blurb)
        left = body.cut_left(max(440, body.w * 0.27), theme.GUTTER)
        right = body.cut_right(max(330, body.w - body.h - 20), theme.GUTTER)
        self.seats.draw(ui, left)
        self.terms.draw(ui, left)
        self.arranging.draw(ui, body)
        self.maps.draw(ui, right)
        self.arranging.plan.painting(sharpen=True)  # Asked for last, so that the small pictures come first.
        ui.bar_button(bar, "Back", self._back, key="escape")
        ui.bar_button(bar, "Start", self._start, right=True, key="return", kind="primary")
        self._draw_faults(ui, bar)

    def _draw_faults(self, ui: Ui, bar: Box) -> None:
        if self._faults():
            faults = typed(" ".join(self._faults()))
            ui.icon("close", bar.cut_left(40, 4), 20, ui.palette.risk)
            box = bar.centred(bar.w, min(bar.h, ui.height(faults, bar.w)))
            ui.paragraph(faults, box, colour=ui.palette.risk)

    def _back(self) -> None:
        if not self.arranging.let_go():
            self.app.pop()

    def _start(self) -> None:
        if faults := self._faults():
            self.app.message("The game cannot start", "\n".join(f"• {typed(fault)}" for fault in faults))
        else:
            brief(self.app, self.draft.setup(), self.draft.players)
