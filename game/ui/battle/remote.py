"""A battle against a player at another machine."""

from collections.abc import Hashable
from functools import cached_property, partial

import pygame

from game.engine.sides import other
from game.engine.text import side_name, typed
from game.network.seat import RemoteSeat
from game.table.bases import Base
from game.ui import theme
from game.ui.app import App
from game.ui.battle.hud.panels import Hud
from game.ui.battle.screen import BattleScreen
from game.ui.company import Company
from game.ui.dialogs import NameDialog
from game.ui.kit import Box, Ui
from game.ui.tabletop.panels.sidelines import Page
from game.ui.tabletop.panels.top_bar import Banner
from game.ui.tabletop.pen import Pen

CHAT = "Chat"


class RemoteBattleScreen(BattleScreen):
    seat: RemoteSeat
    goes_on_behind = True

    def __init__(self, app: App, seat: RemoteSeat) -> None:
        super().__init__(app, seat)
        self._fault = ""

    @cached_property
    def company(self) -> Company:
        return Company(self, self.seat.peer)

    def _new_hud(self) -> Hud:
        return _Hud(self)

    def tick(self) -> None:
        steps, wished = self.seat.step_count, self.seat.waiting
        if self.company.tick(chat_shows=self.app.top is self):
            self.hud.sidelines.tab = CHAT
        if self.seat.step_count < steps and not wished:
            self.app.toast(f"{side_name(other(self.seat.side))} takes an order back.")
        self.seat.answer_standing()
        fault, self._fault = self._fault, self.seat.peer.fault
        if self._fault and not (fault or self.seat.now.outcome):
            self.app.message("The link has been cut", typed(self._fault))

    def handle(self, event: pygame.Event) -> None:
        if not self.company.takes(event, self.table.point):
            super().handle(event)

    def animating(self) -> bool:
        return super().animating() or self.company.animating

    def update(self, dt: float) -> None:
        table, intent = self.table, self.table.weighing.intent
        ghost = intent and not intent.marker and intent.ghost
        route = (*(intent.route.points if intent.route else ()), ghost.at) if intent and ghost else ()
        self.company.show(table.point, intent.order.model if intent else "", route, table.tape_in_hand)
        super().update(dt)

    def _draw_over(self, pen: Pen) -> None:
        super()._draw_over(pen)
        pointing, side = self.seat.peer.pointing, other(self.seat.side)
        model = next((each for each in self.battle.picture.models if each.id == pointing.model), None)
        if model and model.side == side and pointing.route and not self.battle.watching:
            colour, ghost = pen.ui.palette.sides[side], Base(pointing.route[-1], model.card.radius)
            if pointing.route[1:]:
                pen.arrow(pointing.route, colour, 2, ghost.radius, ghost.radius)
            self.table.draw_ghost(pen, model, ghost)
        self.company.draw_over(pen)


class _Hud(Hud):
    def __init__(self, screen: RemoteBattleScreen) -> None:
        super().__init__(screen.battle, screen.tips, None)
        self._remote, self._company = screen.seat, screen.company

    def update(self, dt: float) -> None:
        """A tip does not take the chat away."""
        chatting = self.sidelines.tab == CHAT and not self._battle.computer.hinting
        super().update(dt)
        self.sidelines.tab = CHAT if chatting else self.sidelines.tab

    def _pages(self, ui: Ui) -> tuple[dict[str, Page], Hashable]:
        return {CHAT: partial(self._company.draw_chat, ui, pings=True)}, self._company.version

    def _banner(self) -> Banner:
        seat, peer, banner = self._remote, self._remote.peer, super()._banner()
        friend = other(seat.side)
        if self._battle.builder or self._battle.watching or self._battle.computer.player:
            return banner if peer.present else banner._replace(aside=f"{side_name(friend)} is away")
        if not peer.present:
            text = (
                "The link has been cut." if peer.fault else f"Waiting for {side_name(friend)} to come back."
            )
            return Banner(
                friend,
                text,
                "Your order is kept, and waits for its dice" if seat.waiting else "The game is kept",
            )
        if seat.now.prompt is None:
            return banner
        if seat.waiting:
            return Banner(seat.side, f"Waiting for {side_name(friend)}’s machine.")
        if question := seat.now.question:
            return Banner(friend, f"Waiting for {side_name(friend)} to answer.", question.text)
        return Banner(
            friend, f"Waiting for {side_name(friend)} to {'set up' if seat.now.prompt.setting_up else 'act'}."
        )

    def _orders_version(self) -> Hashable:
        peer = self._remote.peer
        return (
            super()._orders_version(),
            peer.present,
            peer.fault,
            peer.trouble,
            peer.route,
            self._app.settings,
        )

    def _draw_orders(self, ui: Ui, box: Box) -> None:
        battle, peer = self._battle, self._remote.peer
        if battle.builder or battle.watching or battle.computer.player or self._remote.now.outcome:
            super()._draw_orders(ui, box)
        elif peer.present:
            self._company.draw_pointer_switch(ui, box.cut_top(40))
        else:
            tip = "In a copy, with new dice. The game with your friend is kept."
            ui.button(box.cut_bottom(38, 4), "Let the computer take over", self._take_over, tip=tip)
            if peer.fault:
                ui.button(box.cut_bottom(38, 4), "Try again", peer.try_again)
            elif peer.route.address and not peer.route.hosting:
                ui.button(box.cut_bottom(38, 4), "The host has a new address", self._ask_where)
            here = f"You are at {peer.route.address}." if peer.route.address and peer.route.hosting else ""
            why = peer.fault or peer.trouble or f"It goes on when your friend chooses Continue. {here}"
            ui.squeezed(typed(why), box, theme.NOTE, theme.DIM)

    def _take_over(self) -> None:
        self._app.once_secure(lambda: self._app.router.battle(self._remote.copy()))

    def _ask_where(self) -> None:
        address, exchange = self._remote.peer.route.address, self._remote.exchange
        self._app.push(
            NameDialog(self._app, "The address on the host's screen", address, exchange.look_for_host_at)
        )
