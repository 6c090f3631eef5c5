"""The two dialogs that come before any connection."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from game.engine.text import bold, typed
from game.network.invitations import Route, invited_by, own_addresses
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Ui


def _service(app: App) -> str:
    mailbox, relay = (
        urlsplit(app.settings.mailbox_server).hostname or "",
        app.settings.relay_server.split(":")[1],
    )
    return " and ".join(bold(typed(name)) for name in dict.fromkeys((mailbox, relay)))


class HostDialog(Overlay):
    def __init__(self, app: App, done: Callable[[Route], object]) -> None:
        super().__init__(app)
        self._done, self._addresses = done, own_addresses()[:4]
        self._address = next(iter(self._addresses), "")

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Where is your friend?", 720, 330)
        ui.button(body.cut_top(48, 8), "Anywhere on the internet", partial(self._host, ""))
        text = (
            f"You get a short code. The game travels encrypted through {_service(self.app)}, which can see "
            "your addresses but not your game. The servers are a setting."
        )
        ui.paragraph(text, body.cut_top(92, 12), colour=theme.DIM)
        absent = "" if self._address else "This machine is on no network."
        ui.button(body.cut_top(48, 8), "On this network", partial(self._host, self._address), disabled=absent)
        ui.line(
            f"No internet is needed. This machine carries the game, at {self._address or 'its address'}.",
            body.cut_top(28, 6),
            colour=theme.DIM,
        )
        if self._addresses[1:]:
            addresses = {each: each for each in self._addresses}
            ui.choice(body.cut_top(40), addresses, self._address, partial(setattr, self, "_address"))
        ui.bar_button(bar, "Cancel", self.close, key="escape")

    def _host(self, address: str) -> None:
        settings = self.app.settings
        self.close(
            partial(self._done, Route(settings.mailbox_server, settings.relay_server, address, hosting=True))
        )


class JoinDialog(Overlay):
    def __init__(self, app: App, done: Callable[[Route], object]) -> None:
        super().__init__(app)
        self._done, self.text = done, ""

    def shown(self) -> None:
        self.controls.type_in("Invitation")

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Join a friend's game", 720, 176)
        ui.line(
            "Your friend chooses Set up and then Host, and tells you the invitation.", body.cut_top(28, 8)
        )
        ui.field(
            body.cut_top(50, 10),
            "Invitation",
            self.text,
            partial(setattr, self, "text"),
            enter=self._join,
            limit=120,
        )
        text = f"Unless it has an @ and an address, the game travels encrypted through {_service(self.app)}."
        ui.paragraph(text, body, colour=theme.DIM)
        empty = "" if self.text.strip() else "Type the invitation first."
        ui.bar_button(bar, "Join", self._join, right=True, key="return", kind="primary", disabled=empty)
        ui.bar_button(bar, "Cancel", self.close, key="escape")

    def _join(self) -> None:
        """The dialog stays under the lobby, so that a slip in the invitation can be mended."""
        self._done(invited_by(self.text, self.app.settings.mailbox_server, self.app.settings.relay_server))
