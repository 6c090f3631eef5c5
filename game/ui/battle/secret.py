"""A seat's secret card. It is on the screen only while a key or a button is held."""

import pygame

from game.engine.picture import Secret
from game.engine.sides import SIDE_NAMES, other
from game.engine.text import side_name
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Screen, Ui, key_name
from game.ui.kit.controls import Controls

PEEK_KEY = "p"
PEEK = "Peek"
_WIDTH = 520


class Peek:
    def __init__(self, controls: Controls) -> None:
        self._controls, self._key_down = controls, False

    def handle(self, event: pygame.Event) -> None:
        if key_name(event) == PEEK_KEY:
            self._key_down = True
        elif event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self.let_go()

    def let_go(self) -> None:
        self._key_down = False

    @property
    def held(self) -> bool:
        return self._key_down or bool(self._controls.pressed and self._controls.pressed[1] == PEEK)


def draw_secret(ui: Ui, room: Box, side: int, secret: Secret) -> None:
    text = room.centred(_WIDTH, 80 + ui.height(secret.text, _WIDTH, theme.LEAD))
    with ui.floating():
        ui.plate(text.inset(-28, -22), theme.PANEL, ui.palette.sides[side], 12, 2)
        ui.caption(f"{SIDE_NAMES[side]}'s secret", text.cut_top(24), colour=ui.palette.sides[side])
        ui.line(secret.title, text.cut_top(46, 10), theme.FIGURE)
        ui.paragraph(secret.text, text, theme.LEAD)


class Curtain(Screen):
    """Covers the table while one of two players at the same screen reads a new secret."""

    def __init__(self, app: App, side: int, secret: Secret) -> None:
        super().__init__(app)
        self.side, self.secret, self.peek = side, secret, Peek(self.controls)

    def handle(self, event: pygame.Event) -> None:
        self.peek.handle(event)
        if key_name(event) == "escape":
            self.app.remove(self)

    def draw(self, ui: Ui) -> None:
        room = ui.window.centred(760, 560)
        ui.line(f"{side_name(other(self.side))}, look away", room.cut_top(56), theme.TITLE, align="centre")
        advice = (
            f"{side_name(self.side)} has a secret card. It shows only while you hold the key or the button."
        )
        ui.line(advice, room.cut_top(36), theme.LEAD, theme.DIM, "centre")
        peek, done = room.cut_bottom(54).inset(100, 0).columns(2, 16)
        ui.button(peek, PEEK, None, icon="sight", key=PEEK_KEY)
        ui.button(done, "To the table", lambda: self.app.remove(self), key="return", kind="primary")
        if self.peek.held:
            draw_secret(ui, room, self.side, self.secret)
        else:
            ui.plate(room.centred(_WIDTH + 56, 180), theme.PANEL, theme.LINE, 12, 2)
            ui.icon("hide", room, 64, theme.EDGE)
