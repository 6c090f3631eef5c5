"""The end of a battle against another machine. The link stays up, for a word and another game."""

from functools import partial

from game.engine.sides import other
from game.engine.text import side_name
from game.network.lobby import Lobby
from game.network.seat import RemoteSeat
from game.ui import theme
from game.ui.app import App
from game.ui.company import ChatDialog, Company
from game.ui.kit import Box, Ui
from game.ui.screens.end.screen import EndScreen


class RemoteEndScreen(EndScreen):
    goes_on_behind = True

    def __init__(self, app: App, seat: RemoteSeat) -> None:
        super().__init__(app, seat)
        self._exchange, self._peer = seat.hand_over(), seat.peer
        self._company, self._going_on = Company(self, seat.peer), False

    def tick(self) -> None:
        self._company.tick(chat_shows=isinstance(self.app.top, ChatDialog))

    def closed(self) -> None:
        super().closed()
        if not self._going_on:
            self._exchange.leave()

    def _draw_onward(self, ui: Ui, bar: Box) -> None:
        exchange, friend = self._exchange, side_name(other(self._peer.side))
        gone = "" if self._peer.present else "Your friend is no longer here."
        early = "" if exchange.settled else "Your friend's machine has yet to get the end of this game."
        again = partial(ui.bar_button, bar, "Play again", self._again, right=True, key="r", kind="primary")
        again(disabled=gone or early, tip="The same table and warbands, in a new lobby.")
        chat = partial(ChatDialog, self.app, self._company, pings=False)
        ui.bar_button(bar, "Chat", lambda: self.app.push(chat()), right=True, disabled=gone)
        asked = f"{friend} would play again." if exchange.asked_again else ""
        ui.squeezed(early or gone or asked, bar, theme.NOTE if early or gone else theme.STRONG)

    def _again(self) -> None:
        lobby, self._going_on = Lobby.after(self._exchange), True
        self.app.home()
        self.app.router.lobby(lobby, None)
