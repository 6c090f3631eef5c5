"""The wait while a costly choice is made into a puzzle, and what came of it."""

from functools import partial

from game.engine.text import bold, typed
from game.puzzles.puzzle import Puzzle
from game.session.puzzle_book import own_puzzle, shown
from game.session.replay import Replay
from game.session.review import Better
from game.storage.documents import add_once
from game.storage.saves.puzzles import PUZZLES
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Ui

_NONE = (
    "A puzzle needs an aim that can be judged exactly within one activation and the enemy’s reply. "
    "No such aim shows this choice to be clearly worse: its cost came later."
)


class KeepPuzzleDialog(Overlay):
    def __init__(self, app: App, replay: Replay, better: Better) -> None:
        super().__init__(app)
        self.batch = replay.make_puzzle(better)

    def closed(self) -> None:
        self.batch.cancel()

    def update(self, dt: float) -> None:
        try:
            self.batch.collect()
        finally:
            if not self.batch.running:
                self.close()
        for puzzle in self.batch.results:
            if puzzle:
                self._keep(puzzle)
            else:
                self.app.message("This one makes no puzzle", _NONE)

    def _keep(self, puzzle: Puzzle) -> None:
        aim, path = shown(puzzle).aim, add_once(PUZZLES, puzzle)
        listed = own_puzzle(path, PUZZLES.read(path))
        text = f"{bold(aim)}\nIt is under Puzzles on the menu, as “{typed(listed.name)}”."
        self.app.ask(
            "Kept as a puzzle", text, {"Play it": partial(self.app.router.puzzle, listed)}, cancel="Later"
        )

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Making a puzzle", 620, 56)
        ui.paragraph("Trying aims and lines in that position. It can take half a minute.", body, theme.LEAD)
        ui.bar_button(bar, "Cancel", self.close, key="escape")
