"""The page itself: the mission's parts on the left, its table in the middle, its briefing on the right."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame

from game.engine.mission import Mission
from game.engine.text import typed
from game.scenarios.mission import checks
from game.scenarios.mission.briefing import briefing
from game.scenarios.mission.scenario import mission_definition
from game.session.view import SeatView
from game.storage.typed.missions import save_mission
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Callback
from game.ui.screens.mission.draft import MissionDraft
from game.ui.screens.mission.outline import Outline
from game.ui.screens.mission.results import ResultsDialog
from game.ui.screens.mission.table import MissionTable
from game.ui.screens.parts.background import ThumbnailScreen
from game.ui.screens.parts.game.draft import GameDraft


class MissionEditorScreen(ThumbnailScreen):
    """`path` is the user's file that is being changed, if any. `saved` is told of each save."""

    def __init__(
        self, app: App, mission: Mission, path: Path | None, saved: Callable[[Mission], object]
    ) -> None:
        super().__init__(app)
        self.draft, self.path, self.saved, self._kept = MissionDraft(mission), path, saved, mission
        self.outline = Outline(app, self.draft)
        self.table = MissionTable(app, self.draft, self.outline)

    def handle(self, event: pygame.Event) -> None:
        self.table.handle(event)

    def _keep(self) -> None:
        """The last version that can be played, if it is new."""
        if (mission := self.draft.last_sound) != self._kept:
            self._write(mission)

    def _write(self, mission: Mission) -> None:
        self.path, self._kept = save_mission(mission, self.path), mission
        self.saved(mission)
        self.app.toast(typed(f"Saved as {self.path}"), 6)

    def _play(self) -> None:
        game = GameDraft(mission_definition(self.draft.mission).info)
        setup = game.setup()
        self._keep()
        self.app.router.briefing(
            setup, partial(SeatView.start, setup, game.players, quick=True), game.players
        )

    def _discard(self) -> None:
        self._kept = self.draft.last_sound
        self.app.remove(self)

    def _back(self) -> None:
        if self.draft.mission == self._kept:
            self.app.remove(self)
            return
        save = "Save its last playable version" if checks.faults(self.draft.mission) else "Save"
        answers: dict[str, Callback] = {save: partial(self.app.remove, self), "Discard": self._discard}
        self.app.ask("Leave the editor?", "This mission has changes that are not saved.", answers)

    def closed(self) -> None:
        self._keep()

    def draw(self, ui: Ui) -> None:
        draft, mission = self.draft, self.draft.mission
        body, bar = ui.page("Mission editor", typed(mission.name))
        left = ui.panel(body.cut_left(max(500, body.w * 0.3), theme.GUTTER))
        right = body.cut_right(max(330, body.w - body.h + 16), theme.GUTTER)
        left.w += 12  # The scroll bar lies in the margin.
        self.outline.draw(ui, left)
        self.table.draw(ui, body)
        faults = [*checks.faults(mission), *filter(None, [self.table.fault])]
        self._draw_briefing(ui, right, faults)
        ui.bar_button(bar, "Back", self._back, key="escape")
        ui.bar_button(
            bar, "Undo", draft.undo, key="undo", disabled="" if draft.can_undo else "Nothing has changed yet."
        )
        ui.bar_button(bar, "Redo", draft.redo, disabled="" if draft.can_redo else "Nothing has been undone.")
        unfit = typed(faults[0]) if faults else ""
        tip = "Saves it, and starts a game against the AI."
        ui.bar_button(
            bar, "Play", self._play, right=True, icon="play", kind="primary", tip=tip, disabled=unfit
        )
        test, tip = lambda: self.app.push(ResultsDialog(self.app, mission)), "The AI plays it against itself."
        ui.bar_button(bar, "Test", test, right=True, icon="dice", tip=tip, disabled=unfit)
        ui.bar_button(bar, "Save", partial(self._write, mission), right=True, key="save", disabled=unfit)

    def _draw_briefing(self, ui: Ui, box: Box, faults: list[str]) -> None:
        mission, panel = self.draft.mission, ui.panel(box, "Briefing")
        panel.w += 12
        with ui.scroll("briefing", panel) as page:
            for complaint in faults or checks.warnings(mission):
                ui.flow(typed(complaint), page, theme.STRONG, ui.palette.risk if faults else ui.palette.relic)
            for line in briefing(mission):
                ui.flow(line, page)
