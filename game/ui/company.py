"""The player at the other machine, on any screen: their chat, their pointer, their tape and their pings."""

import time
from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import pygame

from game.engine.sides import other
from game.engine.text import side_name, typed
from game.network.messages import FURTHEST, LONGEST_LINE, MOST_POINTS, Pointing
from game.network.peer import Peer
from game.table.bases import Base
from game.table.lengths import Point
from game.ui import theme
from game.ui.app import App, Overlay, Screen
from game.ui.kit import Box, Ui
from game.ui.tabletop.pen import Pen

_NEWS = pygame.event.custom_type()
_PING_SECONDS = 2.4
_RIPPLES = 3


class Company:
    def __init__(self, screen: Screen, peer: Peer) -> None:
        self._screen, self._app, self.peer = screen, screen.app, peer
        self._text, self._heard, self._pinged = "", peer.said, 0.0
        self.pinging = False
        """Whether the next click on the table is a ping."""
        peer.link.wake = _wake

    def tick(self, chat_shows: bool = True) -> bool:
        """Whether the other player has just spoken. If the chat does not show, a toast says what."""
        peer = self.peer
        if peer.poll():
            self._app.idle = 0
        spoke = peer.said != self._heard and peer.lines[-1].side != peer.side
        if spoke and not chat_shows:
            self._app.toast(f"{side_name(other(peer.side))}: {typed(peer.lines[-1].text)}", 6)
        self._heard = peer.said
        if peer.pings and peer.pings[-1].when > self._pinged + 1:
            self._pinged = peer.pings[-1].when
            self._app.play("prize")
        return spoke

    @property
    def version(self) -> object:
        """Of the chat. A caret blinks."""
        typing = self._screen.controls.entry and self._app.clock
        return self.peer.said, self._text, typing, self.pinging, self._app.settings.share_pointer

    @property
    def animating(self) -> bool:
        return any(time.monotonic() - ping.when < _PING_SECONDS for ping in self.peer.pings)

    def show(
        self, at: Point | None, model: str = "", route: Sequence[Point] = (), tape: Sequence[Point] = ()
    ) -> None:
        """To the other player, if this one allows it."""
        pointing = Pointing(at and _on_or_near(at), model, _thinned(route), _thinned(tape))
        self.peer.point(pointing if self._app.settings.share_pointer else Pointing())

    def takes(self, event: pygame.Event, point: Point | None) -> bool:
        """A click that is a ping."""
        wanted = self.pinging or self._app.modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META)
        if not (wanted and point and event.type == pygame.MOUSEBUTTONDOWN):
            return False
        self.pinging = False
        if event.button == pygame.BUTTON_LEFT:
            self.peer.ping(_on_or_near(point))
        return True

    def draw_chat(self, ui: Ui, box: Box, pings: bool = False) -> None:
        row = box.cut_bottom(38, 4)
        if pings:
            tip = "Then click the table to draw your friend's eye there. Ctrl and a click does the same."
            arm = partial(setattr, self, "pinging", not self.pinging)
            ui.button(row.cut_right(66, 4), "Ping", arm, tip=tip, selected=self.pinging)
        change = partial(setattr, self, "_text")
        ui.field(row, "Say something", self._text, change, enter=self._say, limit=LONGEST_LINE)
        with ui.scroll("chat", box, follow=True) as page:
            for side, text in self.peer.lines:
                ui.flow(f"{side_name(side)}: {typed(text)}", page, theme.NOTE, gap=3)

    def draw_pointer_switch(self, ui: Ui, box: Box) -> None:
        app, tip = self._app, "Your friend sees your pointer, your ghost and your tape."
        ui.toggle(
            box,
            "Show my pointer",
            app.settings.share_pointer,
            lambda on: app.change_settings(share_pointer=on),
            tip,
        )

    def draw_over(self, pen: Pen) -> None:
        pointing, side = self.peer.pointing, other(self.peer.side)
        colour = pen.ui.palette.sides[side]
        if len(pointing.tape) > 1:
            pen.line(pointing.tape, colour, 2, dash=9)
        if pointing.at:
            x, y = pen.camera.pixel(pointing.at)
            arrow = [
                (x + pen.ui.px(dx), y + pen.ui.px(dy)) for dx, dy in ((0, 0), (15, 11), (7, 13), (3, 19))
            ]
            pygame.draw.polygon(pen.surface, colour, arrow)
            pygame.draw.aalines(pen.surface, theme.TEXT, True, arrow)
        for ping in self.peer.pings:
            if (age := (time.monotonic() - ping.when) / _PING_SECONDS) < 1:
                pen.ring(Base(ping.at), pen.ui.palette.sides[ping.side], 4, out=8 + 40 * (age * _RIPPLES % 1))
                pen.ring(Base(ping.at), theme.TEXT, 3, out=4)

    def _say(self) -> None:
        if not self.peer.present:
            self._app.toast("Your friend is not there to read that.")
        elif self._text.strip():
            self.peer.say(self._text)
            self._text = ""


class ChatDialog(Overlay):
    """With `pings` there is a table to point at."""

    def __init__(self, app: App, company: Company, pings: bool) -> None:
        super().__init__(app)
        self._company, self._pings = company, pings
        self.controls.type_in("Say something")

    def update(self, dt: float) -> None:
        if self._company.pinging:
            self.close()

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Chat", 620, 300)
        self._company.draw_chat(ui, body, self._pings)
        ui.bar_button(bar, "Close", self.close, right=True, key="escape")
        if self._pings:
            self._company.draw_pointer_switch(ui, bar.cut_left(240))


def _thinned(points: Sequence[Point]) -> tuple[Point, ...]:
    return tuple(map(_on_or_near, (*points[:-1][: MOST_POINTS - 1], *points[-1:])))


def _on_or_near(point: Point) -> Point:
    """A drag can go on far outside the table."""
    x, y = (round(min(max(float(inches), -FURTHEST), FURTHEST), 2) for inches in point)
    return x, y


def _wake() -> None:
    """A window that is left alone sleeps until an event comes."""
    with suppress(pygame.error):
        pygame.event.post(pygame.Event(_NEWS))
