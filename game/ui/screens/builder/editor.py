"""The screen on which one warband is built."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from game.engine.text import count, typed
from game.engine.warband import RuleSystem, Rulings, Warband
from game.storage.kinds import FileKind
from game.storage.names import LONGEST_NAME, delete_file
from game.storage.typed.warband_format import COLOURS, MOST_MODELS
from game.storage.typed.warbands import namesake, save_warband
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.cropping import ROUND, crop_picture
from game.ui.kit import Box, Ui
from game.ui.screens.parts.warband.draft import WarbandDraft, budget_ruling
from game.ui.screens.parts.warband.model_editor import draw_fields, draw_figure, draw_model_editor
from game.ui.screens.parts.warband.totals import draw_faults, draw_total

_UNFINISHED = " (unfinished)"


class WarbandEditorScreen(Screen):
    """`path` is the user's file that is being changed, if any. `saved` is told where the warband went."""

    def __init__(
        self,
        app: App,
        system: RuleSystem,
        warband: Warband,
        rulings: Rulings,
        path: Path | None,
        saved: Callable[[Path, Rulings], object],
    ) -> None:
        super().__init__(app)
        self._is_draft = warband.name.endswith(_UNFINISHED)
        self.draft = WarbandDraft(
            system, replace(warband, name=warband.name.removesuffix(_UNFINISHED)), rulings
        )
        self.path, self.saved = path, saved
        self._chosen = 0
        self._kept: Warband | None = self.draft.warband
        self._budget_ruling = budget_ruling(system)

    @property
    def chosen(self) -> int:
        return min(self._chosen, len(self.draft.warband.models) - 1)

    @property
    def _changed(self) -> bool:
        return self._kept is not None and self.draft.warband != self._kept

    def _add(self, like: int | None = None) -> None:
        self._chosen = self.draft.add(like)
        if scroll := self.controls.scrolls.get("models"):
            scroll.offset = scroll.content

    def _save(self) -> None:
        warband = self.draft.tidied()
        if other := namesake(warband, but=self.path):
            question = f"You already have a warband called “{typed(warband.name)}”."
            replace_it = partial(self._write, warband, other)
            self.app.ask("Replace that warband?", question, {"Replace": replace_it}, danger=True)
        else:
            self._write(warband, None if self._is_draft else self.path)

    def _write(self, warband: Warband, path: Path | None) -> None:
        path = save_warband(warband, path)
        if self.path and self.path != path:
            delete_file(self.path)
        self.app.toast(f"{typed(warband.name)} is saved, and on the set-up screen.")
        self._leave(path)

    def _keep_unfinished(self) -> Path:
        """Beside the warband that it came from, which stays playable."""
        warband = self.draft.tidied()
        warband = replace(warband, name=warband.name[: LONGEST_NAME - len(_UNFINISHED)] + _UNFINISHED)
        return save_warband(warband, self.path if self._is_draft else None)

    def _leave(self, path: Path | None = None) -> None:
        self._kept = None
        if path:
            self.saved(path, self.draft.rulings)
        self.app.remove(self)

    def _back(self) -> None:
        if not self._changed:
            self._leave()
            return
        keep = {"Keep it unfinished": lambda: self._leave(self._keep_unfinished())}
        answers = {**(keep if self.draft.check.faults else {"Save": self._save}), "Discard": self._leave}
        self.app.ask("Leave the builder?", "This warband has changes that are not saved.", answers)

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        crop = partial(crop_picture, self.app, ROUND, partial(self.draft.set_picture, self.chosen))
        return {FileKind.PICTURE: crop} if self.draft.warband.models else {}

    def closed(self) -> None:
        if self._changed:  # the window is closing
            self._keep_unfinished()

    def draw(self, ui: Ui) -> None:
        draft = self.draft
        body, bar = ui.page("Warband builder", f"{draft.system.name} rules")
        wing = min(400, body.w * 0.235)
        self._draw_models(ui, body.cut_left(wing, theme.GUTTER))
        self._draw_warband(ui, body.cut_right(wing, theme.GUTTER))
        inside = ui.panel(body).inset(4)
        if draft.warband.models:
            draw_model_editor(self.app, ui, inside, draft, self.chosen)
        else:
            ui.line("Add a model to begin.", inside, theme.LEAD, theme.DIM, "centre")
        ui.bar_button(bar, "Back", self._back, key="escape")
        nothing = "" if draft.can_undo else "Nothing has changed yet."
        ui.bar_button(bar, "Undo", draft.undo, key="undo", disabled=nothing)
        illegal = typed(draft.check.faults[0]) if draft.check.faults else ""
        ui.bar_button(bar, "Save", self._save, right=True, key="save", kind="primary", disabled=illegal)
        self._draw_budget(ui, bar.cut_right(480, 0))

    def _draw_budget(self, ui: Ui, box: Box) -> None:
        if not (key := self._budget_ruling):
            return
        ruling, limit = self.draft.system.rulings[key], self.draft.check.budget.limit
        box.cut_right(24)
        ui.spot(box, tip="Another budget is a house rule: choose the same one on the set-up screen.")
        ui.fact(box.cut_left(140, 12), "Build to", str(limit))
        ui.slider(
            box, "Budget", limit, lambda v: self.draft.rule(key, round(v)), ruling.least, ruling.most, 50
        )

    def _draw_models(self, ui: Ui, box: Box) -> None:
        draft, size = self.draft, len(self.draft.warband.models)
        box = ui.panel(box, "Models", count(size, "model"))
        buttons = box.cut_bottom(48, 10)
        remove, copy = buttons.cut_right(48, 6), buttons.cut_right(48, 6)
        box.w += 10
        for index, row in ui.rows("models", box, range(size), 60, 4):
            card, choose = draft.check.cards[index], partial(setattr, self, "_chosen", index)
            ui.card(row, f"Model {index + 1}", choose, selected=index == self.chosen)
            row = row.inset(6)
            draw_figure(ui, row.cut_left(row.h, 14).move(0, 2), card, draft.warband.colour)
            ui.line(str(card.cost), row.cut_right(44, 4).move(-6, 0), theme.STRONG, ui.palette.relic, "right")
            ui.text(card.name, row.cut_top(26), theme.STRONG)
            ui.line(card.role, row, theme.NOTE, theme.DIM)
        full = "That is all that a file holds." if size >= MOST_MODELS else ""
        empty = "" if size else "There is no model yet."
        ui.button(buttons, "Add a model", self._add, key="a", disabled=full)
        ui.button(
            copy,
            "Copy the model",
            partial(self._add, self.chosen),
            icon="copy",
            key="c",
            disabled=empty or full,
        )
        take_out = partial(draft.remove, self.chosen)
        ui.button(remove, "Remove the model", take_out, icon="delete", key="delete", disabled=empty)

    def _draw_warband(self, ui: Ui, box: Box) -> None:
        draft = self.draft
        box = ui.panel(box, "Warband")
        ui.field(box.cut_top(46, 12), "Warband's name", draft.warband.name, partial(draft.rename, None))
        self._draw_colours(ui, box.cut_top(84, 14))
        draw_fields(self.app, ui, box, draft, None, draft.system.warband_fields)
        ui.rule(box.cut_top(8))
        draw_total(ui, box, draft.check.budget)
        draw_faults(ui, box, draft.check)

    def _draw_colours(self, ui: Ui, box: Box) -> None:
        warband = self.draft.warband
        colours = {"The side's colour": "", **{name.capitalize(): code for name, code in COLOURS.items()}}
        if warband.colour not in colours.values():
            colours[warband.colour] = warband.colour
        for (label, code), cell in zip(colours.items(), box.grid(7, 2, 4), strict=False):
            dye = partial(self.draft.become, replace(warband, colour=code))
            ui.card(cell, label, dye, selected=code == warband.colour, tip=f"Clothes: {label.lower()}")
            swatch = cell.centred(24, 24)
            if code:
                red, green, blue = bytes.fromhex(code[1:])
                ui.plate(swatch, (red, green, blue), theme.EDGE, 12)
            else:
                for half, ink in zip(swatch.inset(0, 2).columns(2, 2), ui.palette.sides, strict=False):
                    ui.plate(half, ink, radius=3)
