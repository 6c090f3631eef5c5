"""The menu of a game in progress. While it is open the computer waits."""

from functools import partial

from game.ai.players import LEVELS
from game.engine.record import HUMAN
from game.engine.sides import SEATS, SIDE_NAMES, other
from game.engine.text import side_name
from game.session import Session
from game.ui import theme
from game.ui.app import App
from game.ui.kit import Overlay, Ui
from game.ui.screens.briefing import Briefing
from game.ui.screens.settings import SettingsScreen


def human_side(session: Session) -> int | None:
    """The seat of whoever is at the mouse: the human who decides, or else the only human."""
    humans = [side for side in SEATS if session.record.players[side] == HUMAN]
    prompt = session.now.prompt
    return prompt.side if prompt and prompt.side in humans else next(iter(humans), None)


def save(app: App, session: Session) -> None:
    from game.ui.screens.saves import ask_to_save  # its replay viewer imports this package

    ask_to_save(app, session.record)


class GameMenu(Overlay):
    def __init__(self, app: App, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def draw(self, ui: Ui) -> None:
        app, session, record = self.app, self.session, self.session.record
        standing = [(side, *answer) for side in SEATS for answer in record.standing_answers[side].items()]
        body, bar = ui.dialog(session.scenario.info.name, 680, 262 + 46 * len(standing))
        ui.caption("Who plays", body.cut_top(24, 6))
        for side in SEATS:
            row, seated = body.cut_top(44, 8), record.players[side]
            ui.line(side_name(side), row.cut_left(96), theme.LABEL)
            players = {player: player.title() for player in (HUMAN, *LEVELS, seated)}
            ui.choice(row, players, seated, partial(session.seat, side))
        for side, topic, answer in standing:
            row = body.cut_top(40, 6)
            ui.button(row.cut_right(150, 12), "Ask again", partial(session.leave_standing, side, topic, None))
            ui.line(f"{side_name(side)}, {topic}: {answer}", row)
        conceder = None if session.now.outcome else human_side(session)
        saving, briefing, settings, concede = body.cut_bottom(112).grid(2, 2, 8)
        ui.button(saving, "Save", partial(self.close, partial(save, app, session)), icon="save", key="save")
        ui.button(briefing, "Briefing", lambda: app.push(Briefing(app, record.setup)), icon="rules")
        ui.button(settings, "Settings", lambda: app.push(SettingsScreen(app)), icon="settings")
        ui.button(
            concede,
            "Concede",
            partial(self.close, partial(self._concede, conceder or 0)),
            icon="flag",
            disabled="Only a human who is still playing can concede." if conceder is None else "",
        )
        ui.bar_button(bar, "Back to the game", self.close, right=True, key="escape", kind="primary")
        ui.bar_button(bar, "Leave", app.home, icon="back", tip="The game is kept: Continue brings it back.")

    def _concede(self, side: int) -> None:
        answers = {f"{SIDE_NAMES[side]} concedes": partial(self.session.concede, side)}
        self.app.ask("Concede?", f"{side_name(other(side))} wins at once.", answers, danger=True)
