"""The list of puzzles: the supplied ones in rising order, and those that the player has kept."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path

import pygame

from game.engine.text import typed
from game.errors import UserError
from game.session.progress import is_solved
from game.session.puzzle_book import Listed, Shown, own_puzzles, shown, supplied_puzzles
from game.storage.documents import import_document
from game.storage.files import delete_file
from game.storage.kinds import FileKind
from game.storage.maps import art_of
from game.storage.saves.progress import Progress, load_progress
from game.storage.saves.puzzles import PUZZLES
from game.tiled.art import Art
from game.ui import theme
from game.ui.app import App
from game.ui.keeping import TROUBLE_SECONDS
from game.ui.kit import Box, Ui, key_name
from game.ui.screens.parts.background import BACKGROUND, ThumbnailScreen
from game.ui.screens.parts.posters import with_models

_COLUMNS = 10
_STEPS = {"left": -1, "right": 1, "up": -_COLUMNS, "down": _COLUMNS}
_GRADES = ("First steps", "Harder", "Hardest")
_STANDINGS = {
    "at once": "Solved at the first try",
    "solved": "Solved",
    "tried": "Tried",
    None: "Not yet tried",
}
_HOW_TO_KEEP = "After a game, open its Review. A costly choice of yours can be kept there as a puzzle."


class PuzzlesScreen(ThumbnailScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self.supplied, self.own = supplied_puzzles(), list[Listed]()
        self.progress = Progress()
        self.chosen = self.supplied[0]
        self._complaints: list[str] = []
        self._read()
        self.chosen = self._next_after(self.supplied[-1]) or self.supplied[0]

    def _read(self) -> None:
        self.own, self._complaints = own_puzzles()
        try:
            self.progress = load_progress()
        except UserError as error:
            self.app.toast(typed(str(error)), TROUBLE_SECONDS)
        if self.chosen.path:
            self.chosen = next((each for each in self.own if each.path == self.chosen.path), self.supplied[0])

    def shown(self) -> None:
        self._read()

    def _next_after(self, last: Listed) -> Listed | None:
        """The next of its kind that is not solved, going round."""
        kind = list(self.own if last.path else self.supplied)
        after = next((number for number, each in enumerate(kind, 1) if each.id == last.id), 0)
        return next((e for e in (*kind[after:], *kind[:after]) if not is_solved(self.progress, e.id)), None)

    def play(self, listed: Listed) -> None:
        self.chosen, following = listed, self._next_after(listed)
        onward = partial(self._go_on, following) if following and following.id != listed.id else None
        self.app.router.puzzle(listed, onward)

    def _go_on(self, listed: Listed) -> None:
        self.app.pop()
        self.play(listed)

    def handle(self, event: pygame.Event) -> None:
        if step := _STEPS.get(key_name(event)):
            every = [*self.supplied, *self.own]
            if (here := every.index(self.chosen)) >= len(self.supplied):
                step = 1 if step > 0 else -1
            self.chosen = every[min(max(here + step, 0), len(every) - 1)]

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        return {FileKind.PUZZLE: self._take}

    def _take(self, path: Path) -> None:
        shown(PUZZLES.read(path))
        kept = import_document(PUZZLES, path)
        self._read()
        self.chosen = next(each for each in self.own if each.path == kept)

    def _delete(self, name: str, path: Path) -> None:
        def delete() -> None:
            delete_file(path)
            self._read()

        self.app.ask(
            "Delete this puzzle?", f"“{typed(name)}” will be gone for good.", {"Delete": delete}, danger=True
        )

    def draw(self, ui: Ui) -> None:
        solved = sum(is_solved(self.progress, each.id) for each in self.supplied)
        body, bar = ui.page(
            "Puzzles", f"{solved} of {len(self.supplied)} solved. A crown is for a first try with no hint."
        )
        trouble = self._draw_chosen(ui, body.cut_right(min(body.h - 110, body.w * 0.38), 24))
        with ui.scroll("puzzles", Box(body.x, body.y, body.w + 14, body.h)) as page:
            self._draw_supplied(ui, page, min(88, (body.h - 250) / 6))
            self._draw_own(ui, page)
        chosen = self.chosen
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        play = partial(self.play, chosen)
        ui.bar_button(
            bar, "Play the puzzle", play, right=True, key="return", kind="primary", disabled=trouble
        )
        if chosen.path:
            delete = partial(self._delete, chosen.name, chosen.path)
            ui.bar_button(bar, "Delete", delete, right=True, key="delete", kind="danger")

    def _draw_supplied(self, ui: Ui, page: Box, height: float) -> None:
        each_grade = math.ceil(len(self.supplied) / len(_GRADES) / _COLUMNS) * _COLUMNS
        for first in range(0, len(self.supplied), _COLUMNS):
            if first % each_grade == 0:
                ui.caption(_GRADES[first // each_grade], page.cut_top(26, 4))
            cells = page.cut_top(height, 8).columns(_COLUMNS, 8)
            for number, cell in zip(range(first, len(self.supplied)), cells, strict=False):
                listed = self.supplied[number]
                inside = self._draw_card(ui, cell, listed).inset(5, 4)
                ui.fitted(
                    typed(listed.rules.split()[0]),
                    inside.cut_bottom(20),
                    theme.Style(13),
                    theme.DIM,
                    "centre",
                )
                ui.text(str(number + 1), inside, theme.HEADING, align="centre")

    def _draw_own(self, ui: Ui, page: Box) -> None:
        ui.caption("From your own games", page.cut_top(26, 4))
        for listed in self.own:
            if ui.visible(row := page.cut_top(44, 6)):
                inside = self._draw_card(ui, row, listed).inset(14, 0)
                inside.cut_right(24)
                ui.line(
                    f"{typed(listed.rules)} rules", inside.cut_right(220, 8), theme.NOTE, theme.DIM, "right"
                )
                ui.text(listed.name, inside, theme.STRONG)
        if not self.own:
            ui.flow(_HOW_TO_KEEP, page, theme.BODY, theme.DIM)
        for complaint in self._complaints:
            ui.flow(typed(complaint), page, theme.NOTE, ui.palette.risk)

    def _draw_card(self, ui: Ui, box: Box, listed: Listed) -> Box:
        """A click on the one that is chosen plays it."""
        standing, chosen = self.progress.puzzles.get(listed.id), listed == self.chosen
        solved = is_solved(self.progress, listed.id)
        click = partial(self.play, listed) if chosen else partial(setattr, self, "chosen", listed)
        fill = theme.mix(theme.PANEL, ui.palette.good, 0.14) if solved else theme.PANEL
        ui.card(box, listed.name, click, selected=chosen, fill=fill)
        corner = box.inset(4).cut_right(20).cut_top(20)
        if standing and not solved:
            ui.icon("undo", corner, 14, theme.DIM)
        elif solved:
            at_once = standing == "at once"
            ui.icon(
                "crown" if at_once else "end", corner, 16, ui.palette.relic if at_once else ui.palette.good
            )
        return box

    def _draw_chosen(self, ui: Ui, box: Box) -> str:
        """Returns why it cannot be played, if it cannot."""
        listed = self.chosen
        box = ui.panel(box, typed(listed.name), _STANDINGS[self.progress.puzzles.get(listed.id)])
        rules = "" if listed.rules == listed.scenario else f", under the {typed(listed.rules)} rules"
        ui.line(typed(listed.scenario) + rules, box.cut_top(24, 4), theme.BODY, theme.DIM)
        try:
            found = BACKGROUND.get(("puzzle", listed.id), partial(_with_art, listed))
        except UserError as error:
            ui.paragraph(typed(str(error)), box, theme.BODY, ui.palette.risk)
            return "This puzzle cannot be played."
        if found:
            position, art = found
            ui.squeezed(position.aim, box.cut_top(56, 6), theme.LABEL)
            with suppress(UserError):
                if ground := BACKGROUND.thumbnail(position.table, ui.px(min(box.size)), art):
                    ui.image(with_models(ground, position.table, position.picture, ui.palette), box)
        return ""


def _with_art(listed: Listed) -> tuple[Shown, Art | None]:
    puzzle = listed.open()
    return shown(puzzle), art_of(puzzle.setup.map, puzzle.setup.table)
