"""The page itself: seats and terms on the left, the table in the middle, other tables on the right."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame

from game.engine.mission import Mission
from game.engine.text import typed
from game.missions.scenario import mission_definition
from game.scenarios import SYSTEMS
from game.session.view import SeatView
from game.storage.kinds import FileKind
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.game.draft import GameDraft
from game.ui.screens.parts.game.options import GameOptions
from game.ui.screens.parts.game.seats import Seats
from game.ui.screens.setup.arranging import TerrainArranger
from game.ui.screens.setup.map_list import MapList


class SetupScreen(ThumbnailScreen):
    def __init__(self, app: App, draft: GameDraft) -> None:
        super().__init__(app)
        self.draft = draft
        self.seats, self.terms = Seats(app, self.draft), GameOptions(app, self.draft)
        self.arranging, self.maps = TerrainArranger(app, self.draft), MapList(app, self.draft)
        self._checked: tuple[object, list[str]] = (None, [])

    def shown(self) -> None:
        self.maps.refresh()

    def handle(self, event: pygame.Event) -> None:
        self.arranging.handle(event)

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        return {
            FileKind.MAP: self.maps.use,
            FileKind.PICTURE: self.app.router.table_editor,
            FileKind.WARBAND: self.seats.offer,
            FileKind.HOUSE_RULES: self.terms.load,
        }

    def _faults(self) -> list[str]:
        draft = self.draft
        asked = (draft.info, draft.table, draft.warbands, draft.rulings)
        if asked != self._checked[0]:
            self._checked = (asked, draft.faults())
        return self._checked[1]

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page(typed(self.draft.info.name), self.draft.info.blurb)
        left = body.cut_left(max(440, body.w * 0.27), theme.GUTTER)
        right = body.cut_right(max(330, body.w - body.h - 20), theme.GUTTER)
        self.seats.draw(ui, left)
        self.terms.draw(ui, left)
        self.arranging.draw(ui, body)
        self.maps.draw(ui, right)
        self.arranging.plan.painting(sharpen=True)  # Asked for last, so that the small pictures come first.
        ui.bar_button(bar, "Back", self._back, key="escape")
        ui.bar_button(bar, "Start", self._start, right=True, key="return", kind="primary")
        info = self.draft.info
        if info.mission and len(info.mission.rules) > 1:
            systems: dict[str, str] = {id: f"{SYSTEMS[id].name} rules" for id in info.mission.rules}
            ui.choice(
                bar.cut_left(150 * len(systems), 16),
                systems,
                info.system.id,
                partial(self._under, info.mission),
            )
        self._draw_faults(ui, bar)

    def _under(self, mission: Mission, system: str) -> None:
        self.app.pop()
        self.app.router.set_up(mission_definition(mission, system).info)

    def _draw_faults(self, ui: Ui, bar: Box) -> None:
        """Or else the warbands' warnings, which do not stop the game."""
        faults = " ".join(map(typed, self._faults()))
        warnings = " ".join(dict.fromkeys(each for band in self.draft.warbands for each in band.warnings()))
        if text := faults or warnings:
            icon, colour = ("close", ui.palette.risk) if faults else ("threat", ui.palette.relic)
            ui.icon(icon, bar.cut_left(40, 4), 20, colour)
            ui.paragraph(text, bar.centred(bar.w, min(bar.h, ui.height(text, bar.w))), colour=colour)

    def _back(self) -> None:
        if not self.arranging.let_go():
            self.app.pop()

    def _start(self) -> None:
        if faults := self._faults():
            self.app.message("The game cannot start", "\n".join(f"• {typed(fault)}" for fault in faults))
        else:
            setup = self.draft.setup()
            self.app.router.briefing(
                setup, partial(SeatView.start, setup, self.draft.players), self.draft.players
            )
