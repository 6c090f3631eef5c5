"""The wait while the AI buys and trains, which is worked out off the frame loop."""

from collections.abc import Callable
from functools import partial

from game.campaign.state import Campaign
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.kit import Ui
from game.ui.screens.parts.background import BACKGROUND

_SWEEP = 1.2
"""Seconds for the bar to cross."""


class Waiting(Screen):
    """Nothing is kept until `done` is called, so leaving it loses nothing."""

    overlay = True

    def __init__(
        self, app: App, title: str, job: Callable[[], Campaign], done: Callable[[Campaign], object]
    ) -> None:
        super().__init__(app)
        self.title, self._result, self._done = title, partial(BACKGROUND.get, self, job, aside=True), done

    def animating(self) -> bool:
        return True

    def update(self, dt: float) -> None:
        BACKGROUND.finish(dt)  # The thread gets on only while this one lets it.
        if result := self._result():
            try:
                self._done(result)
            finally:
                self.app.remove(self)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog(self.title, 520, 8)
        ui.plate(body, theme.LINE, radius=4)
        body.cut_left(body.w * 0.75 * (self.app.clock / _SWEEP % 1))
        ui.plate(body.cut_left(130), theme.ACCENT, radius=4)
        ui.bar_button(bar, "Menu", self.app.home, icon="menu", tip="Every step is saved.")
