"""Testing a mission: the AI plays it against itself, and the results are charted as they come."""

from collections import Counter
from collections.abc import Sequence

from game.engine.mission import Mission
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import capital, count, typed
from game.scenarios import SYSTEMS
from game.session.mission_test import PLAYER, start_test
from game.session.self_play import objectives_met, wins_by_role
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Box, Ui


class ResultsDialog(Overlay):
    def __init__(self, app: App, mission: Mission) -> None:
        super().__init__(app)
        self.mission, self.test = mission, start_test(mission)

    def update(self, dt: float) -> None:
        self.test.collect()

    def animating(self) -> bool:
        return self.test.running

    def closed(self) -> None:
        self.test.cancel()

    def draw(self, ui: Ui) -> None:
        test, games = self.test, self.test.results
        body, bar = ui.dialog(f"Testing {typed(self.mission.name)}", 1200, 620)
        if test.running:
            ui.bar_button(bar, "Cancel", test.cancel, right=True, key="escape")
        else:
            ui.bar_button(bar, "Close", self.close, right=True, key="escape")
        terms = f"{PLAYER} against {PLAYER}, {SYSTEMS[self.mission.rules[0]].name} rules"
        ui.line(f"{len(games)} of {count(test.size, 'game')}, {terms}", bar.cut_left(480, 16))
        ui.plate(track := bar.centred(bar.w, 8), theme.LINE, radius=4)
        ui.plate(track.cut_left(max(8, track.w * len(games) / test.size)), theme.ACCENT, radius=4)
        wins, rounds = Counter(game.winner for game in games), Counter(game.rounds for game in games)
        left, right = body.columns(2, 32)
        with ui.scroll("wins", left) as page:
            sides = [(SIDE_NAMES[side], wins[side]) for side in SEATS]
            self._chart(ui, page, "Wins by side", [*sides, ("Drawn", wins[None])], ui.palette.sides[:2])
            self._chart(ui, page, "Wins by role", list(wins_by_role(self.mission, games).items()))
            self._chart(
                ui, page, "Length", [(count(n, games[0].round_word), rounds[n]) for n in sorted(rounds)]
            )
        with ui.scroll("objectives", right) as page:
            self._chart(ui, page, "Endings", Counter(capital(game.ending) for game in games).most_common())
            used = list(objectives_met(games).items())
            self._chart(ui, page, "Games in which each objective came into play", used, none="never")

    def _chart(
        self,
        ui: Ui,
        page: Box,
        title: str,
        bars: Sequence[tuple[str, int]],
        inks: Sequence[theme.Colour] = (),
        none: str = "",
    ) -> None:
        """`none` flags a bar that is still empty."""
        played = len(self.test.results)
        ui.caption(title, page.cut_top(30, 4))
        for index, (label, games) in enumerate(bars):
            row = page.cut_top(30, 4)
            ui.spot(row, tip=typed(label))
            ui.text(label, row.cut_left(row.w * 0.5, 8))
            flagged = none and played and not games
            figure, ink = (none, ui.palette.risk) if flagged else (str(games), theme.TEXT)
            ui.text(figure, row.cut_right(52, 8), theme.STRONG, ink, "right")
            ui.plate(track := row.inset(0, 6), theme.BUTTON, radius=4)
            if games:
                ui.plate(track.cut_left(track.w * games / played), (*inks[index:], theme.DIM)[0], radius=4)
        page.cut_top(12)
