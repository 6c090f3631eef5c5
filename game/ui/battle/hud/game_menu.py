"""The menu of a game in progress. While it is open the computer waits."""

from collections.abc import Callable
from functools import partial

from game.ai.players import LEVELS
from game.engine.scenario import FORFEITS
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import side_name, typed
from game.session.view import HUMAN, REMOTE, SeatView
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Ui
from game.ui.kit.buttons import Button, draw_row

_FORFEIT = " Your retinue gets no fee and no Survival roll, and Experience only for those it has felled."


class GameMenu(Overlay):
    def __init__(self, app: App, seat: SeatView, view_buttons: Callable[[], list[Button]]) -> None:
        super().__init__(app)
        self.seat, self._view_buttons = seat, view_buttons

    def draw(self, ui: Ui) -> None:
        app, seat, router = self.app, self.seat, self.app.router
        standing = [(side, *answer) for side in SEATS for answer in seat.standing_answers(side).items()]
        body, bar = ui.dialog(typed(seat.info.name), 680, 314 + 46 * len(standing))
        ui.caption("Who plays", body.cut_top(24, 6))
        for side in SEATS:
            row, seated = body.cut_top(44, 8), seat.players[side]
            ui.line(side_name(side), row.cut_left(96), theme.LABEL)
            if REMOTE in seat.players:
                ui.line("Your friend, at another machine" if seated == REMOTE else "You", row)
            else:
                players = {player: player.title() for player in (HUMAN, *LEVELS, seated)}
                ui.choice(row, players, seated, partial(seat.seat, side))
        for side, topic, answer in standing:
            row = body.cut_top(40, 6)
            ui.button(row.cut_right(150, 12), "Ask again", partial(seat.leave_standing, side, topic, None))
            ui.line(f"{side_name(side)}, {topic}: {answer}", row)
        draw_row(ui, body.cut_bottom(44, 8), self._view_buttons())
        conceder = None if seat.now.outcome else seat.side
        saving, briefing, settings, concede = body.cut_bottom(112).grid(2, 2, 8)
        ui.button(saving, "Save", partial(self.close, self._save), icon="save", key="save")
        ui.button(
            briefing, "Briefing", partial(router.briefing, seat.setup, None, seat.players), icon="rules"
        )
        ui.button(settings, "Settings", router.settings, icon="settings")
        ui.button(
            concede,
            "Concede",
            partial(self.close, partial(self._concede, conceder or 0)),
            icon="flag",
            disabled="Only a human who is still playing can concede." if conceder is None else "",
        )
        ui.bar_button(bar, "Back to the game", self.close, right=True, key="escape", kind="primary")
        leave = partial(app.once_secure, app.home)
        ui.bar_button(bar, "Leave", leave, icon="back", tip="The game is kept: Continue brings it back.")
        measure = partial(router.measure_position, seat.info, seat.setup, seat.now.picture)
        ui.bar_button(
            bar, "Free table", measure, icon="tape", tip="A copy of this position, to try things on."
        )

    def _save(self) -> None:
        self.app.router.save_as(self.seat.replay())

    def _concede(self, side: int) -> None:
        answers = {f"{SIDE_NAMES[side]} concedes": partial(self.seat.concede, side)}
        cost = _FORFEIT if FORFEITS in self.seat.setup.options else ""
        self.app.ask("Concede?", f"{side_name(other(side))} wins the game.{cost}", answers, danger=True)
