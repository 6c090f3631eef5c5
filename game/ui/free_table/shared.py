"""The free table, with a friend at another machine."""

from functools import partial

import pygame

from game.engine.text import side_name, typed
from game.free_table.fielding import FACINGS
from game.free_table.layout import FreeModel, Layout, LayoutRecord
from game.free_table.merging import merged
from game.network.shared_table import SharedTable
from game.storage.documents import Document
from game.table.bases import Base
from game.ui import theme
from game.ui.app import App
from game.ui.company import ChatDialog, Company
from game.ui.free_table.screen import FreeTableScreen
from game.ui.kit.buttons import Button
from game.ui.sharing import flatten_own
from game.ui.tabletop.pen import Pen

_KEPT_STEPS = 20
"""Of undo, once the other player has made a change."""


class SharedTableScreen(FreeTableScreen):
    goes_on_behind = True

    def __init__(self, app: App, table: SharedTable) -> None:
        assert table.layout
        super().__init__(app, LayoutRecord(table.layout, table.name, table.dice.rolls))
        self.controller.throw = table.dice.roll
        self._table, self.company, self._fault = table, Company(self, table.peer), ""
        table.flatten, side = flatten_own, table.peer.side
        self.controller.own_side, self.controller.next["model"] = (
            side,
            FreeModel(side=side, facing=FACINGS[side]),
        )
        self._autosaved, self._linked = None, not table.peer.present

    def tick(self) -> None:
        controller, table = self.controller, self._table
        table.layout, rolls = controller.layout, table.dice.rolls
        carried = controller.carried[0] if controller.carried else None
        was = next((each.at for each in controller.layout.things if carried and each.id == carried.id), None)
        point, stops = controller.gestures.point, [stop.at for stop in controller.stops]
        tape = (*stops, point) if stops and point else ()
        self.company.show(point, route=(was, carried.at) if was and carried else (), tape=tape)
        self.company.tick(chat_shows=isinstance(self.app.top, ChatDialog))
        if table.layout != controller.layout:
            self._take(table.layout)
        if table.dice.rolls is not rolls:
            controller.rolls = table.dice.rolls
            self.app.play("dice")
        if self._linked != table.peer.present:
            self._linked = table.peer.present
            table.sharing(self._autosaver.name, self._linked).keep()
            if self._linked:
                self.app.toast(f"You are {side_name(table.peer.side)}. Your friend is at this table too.")
        fault, self._fault = self._fault, table.peer.fault
        if self._fault and not fault:
            controller.throw = controller.throw_here
            self.app.message(
                "The table is no longer shared",
                typed(f"{self._fault} To go on together, either of you can press Host on the free table."),
            )

    def _take(self, after: Layout) -> None:
        """Undo goes on taking back only this player's own changes."""
        controller = self.controller
        controller.history.rebase(after, partial(merged, controller.layout, after), _KEPT_STEPS)
        controller.picked &= {thing.id for thing in after.things}

    def handle(self, event: pygame.Event) -> None:
        if not self.company.takes(event, self.controller.gestures.point):
            super().handle(event)

    def animating(self) -> bool:
        return super().animating() or self.company.animating

    def closed(self) -> None:
        super().closed()
        self._table.peer.close()
        self._table.sharing(self._autosaver.name, linked=False).keep()

    def _change_to(self, record: LayoutRecord, document: Document[LayoutRecord] | None = None) -> None:
        """Both players are at the table, so another layout is a change that can be undone."""
        self.controller.become(record.layout)

    def _advice(self) -> str:
        peer = self._table.peer
        away = (
            "This table is no longer shared."
            if peer.fault
            else "Your friend is away, and can come back by Free table on the menu. Your changes wait."
        )
        return super()._advice() if peer.present else away

    def _company_button(self) -> Button:
        return Button("Chat", lambda: self.app.push(ChatDialog(self.app, self.company, pings=True)))

    def _draw_over(self, pen: Pen) -> None:
        super()._draw_over(pen)
        if len(route := self._table.peer.pointing.route) > 1:
            pen.arrow(route, theme.TEXT, 2)
            pen.ring(Base(route[-1]), theme.TEXT, 2, out=14, dash=5)
        self.company.draw_over(pen)
