"""One page of the window."""

from pathlib import Path
from typing import TYPE_CHECKING

import pygame

from game.errors import UserError
from game.ui.kit.controls import Controls
from game.ui.kit.widgets import Ui

if TYPE_CHECKING:
    from game.ui.app import App


class Screen:
    overlay = False
    """Drawn over the screen below, which is dimmed and stands still."""

    fills_window = False
    """It paints every pixel itself, so the window need not be cleared for it."""

    tab_moves_focus = True

    takes_every_key = False
    """Even the keys for mute and full screen go to `handle`."""

    def __init__(self, app: "App") -> None:
        self.app = app
        self.controls = Controls()

    def draw(self, ui: Ui) -> None:
        """Lays out and paints everything, every frame. It changes nothing: callbacks do that."""
        raise NotImplementedError

    def update(self, dt: float) -> None:
        """Time passes, in seconds, while this is the top screen."""

    def handle(self, event: pygame.Event) -> None:
        """An event that no widget took. Its positions are in pixels."""

    def animating(self) -> bool:
        """While false, a window left alone slows to a few frames a second."""
        return False

    def dropped(self, path: Path) -> None:
        raise UserError(
            f"This screen has no use for {path.name}. Drop a map on the menu or the set-up screen."
        )

    def shown(self) -> None:
        """It has become the top screen, for the first time or again."""

    def closed(self) -> None:
        """It has left the stack, or the window is closing."""
