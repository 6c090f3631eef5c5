"""The list of unsaved work: what a closed window or a crash left, and what was kept for later."""

from collections.abc import Callable
from functools import partial

from game.engine.text import capital, typed
from game.errors import UserError
from game.storage.saves.drafts import Recovered, abandoned_drafts, open_draft
from game.storage.saves.save_files import Entry
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.kit import Ui

_ROW = 64


class UnsavedWorkDialog(Overlay):
    def __init__(self, app: App, go_on: Callable[[Recovered], object]) -> None:
        super().__init__(app)
        self._go_on = go_on
        self.titles: dict[Entry, str] = {}
        self.is_news = False
        """Whether any of it was left without the player's choosing to."""
        for entry in abandoned_drafts():
            try:
                draft = open_draft(entry)
            except UserError as error:
                self.titles[entry] = str(error)
            else:
                self.titles[entry] = f"{capital(draft.noun)}: {draft.name}"
                self.is_news |= not draft.put_aside

    def _open(self, entry: Entry) -> None:
        if entry not in abandoned_drafts():
            raise UserError("Another window has gone on with this work.")
        self.close(partial(self._go_on, Recovered(entry, open_draft(entry))))

    def _discard(self, entry: Entry) -> None:
        def discard() -> None:
            entry.delete()
            del self.titles[entry]
            if not self.titles:
                self.close()

        question = f"“{typed(self.titles[entry])}” loses its unsaved changes for good."
        self.app.ask("Discard this work?", question, {"Discard": discard}, danger=True)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Unsaved work", 760, 44 + (_ROW + 8) * min(6, len(self.titles)))
        ui.line("This was kept just as you left it.", body.cut_top(32, 10), theme.LEAD, theme.DIM)
        for entry, row in ui.rows("unsaved", body, list(self.titles), _ROW):
            ui.plate(row, theme.PANEL, theme.LINE)
            row = row.inset(10)
            ui.button(row.cut_right(120, 8), "Go on", partial(self._open, entry), kind="primary")
            ui.button(row.cut_right(120, 8), "Discard", partial(self._discard, entry))
            ui.text(self.titles[entry], row.cut_top(24), theme.LABEL)
            ui.text(entry.when, row, theme.NOTE, theme.DIM)
        ui.bar_button(bar, "Close", self.close, key="escape")
