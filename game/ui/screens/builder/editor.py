"""The screen on which one warband is built."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine.text import count, typed
from game.engine.warband import Number, RuleSystem, Rulings, Warband
from game.storage.bundles.kinds import WARBAND
from game.storage.documents import Document
from game.storage.kinds import FileKind
from game.storage.saves.drafts import Recovered
from game.storage.typed.warband_format import COLOURS, MOST_MODELS
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.cropping import ROUND, crop_picture
from game.ui.keeping import Keeper, KeepsWork
from game.ui.kit import Box, Ui
from game.ui.kit.controls import Callback
from game.ui.screens.builder.duel import DuelDialog
from game.ui.screens.parts.warband.draft import WarbandDraft, budget_ruling
from game.ui.screens.parts.warband.model_editor import draw_fields, draw_figure, draw_model_editor
from game.ui.screens.parts.warband.totals import draw_faults, draw_total
from game.ui.screens.parts.warband.trimming import offer_trim
from game.ui.sharing import SHARE_TIP, share


class Work(NamedTuple):
    warband: Warband
    rulings: dict[str, Number]
    """The house rules that it is being built to."""


class WarbandEditorScreen(KeepsWork, Screen):
    """`saved` is told where the warband went."""

    def __init__(
        self,
        app: App,
        system: RuleSystem,
        warband: Warband,
        rulings: Rulings,
        document: Document[Warband],
        saved: Callable[[Path, Rulings], object],
        recovered: Recovered | None = None,
    ) -> None:
        super().__init__(app)
        self.draft, self.saved = WarbandDraft(system, warband, rulings), saved
        self._keeper = Keeper[Warband, Work](app, document, recovered)
        self._kept = None if recovered else warband
        self._chosen = 0
        self._rival: tuple[str, int] | None = None
        self._budget_ruling = budget_ruling(system)

    @property
    def chosen(self) -> int:
        return min(self._chosen, len(self.draft.warband.models) - 1)

    def _add(self, like: int | None = None) -> None:
        self._chosen = self.draft.add(like)
        if scroll := self.controls.scrolls.get("models"):
            scroll.offset = scroll.content

    def update(self, dt: float) -> None:
        self._follow()

    def _follow(self) -> None:
        warband = self.draft.warband
        self._keeper.follow(
            warband.name, None if warband == self._kept else Work(warband, dict(self.draft.rulings))
        )

    def _save(self, then: Callback) -> None:
        def saved(warband: Warband) -> None:
            self._kept, path = self.draft.warband, self._keeper.document.path
            assert path
            self.saved(path, self.draft.rulings)
            self.app.toast(f"{typed(warband.name)} is saved, and on the set-up screen.")
            then()

        self._keeper.save(self.draft.tidied(), saved)

    def _back(self) -> None:
        self._follow()
        self._keeper.leave(None if self.draft.check.faults else self._save, partial(self.app.remove, self))

    def _test(self) -> None:
        self.app.push(
            DuelDialog(self.app, self.draft, self.chosen, self._rival, partial(setattr, self, "_rival"))
        )

    def _trim(self) -> None:
        draft = self.draft
        offer_trim(self.app, draft.system, draft.check.rulings, [(draft.warband, draft.become)])

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        crop = partial(crop_picture, self.app, ROUND, partial(self.draft.set_picture, self.chosen))
        return {FileKind.PICTURE: crop} if self.draft.warband.models else {}

    def draw(self, ui: Ui) -> None:
        draft = self.draft
        body, bar = ui.page("Warband builder", self._keeper.captioned(f"{draft.system.name} rules"))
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
        empty = "" if draft.warband.models else "There is no model yet."
        tip = "This model's odds against one of your choice, both ways."
        ui.bar_button(bar, "Test against…", self._test, key="t", tip=tip, disabled=empty)
        illegal = typed(draft.check.faults[0]) if draft.check.faults else ""
        save = partial(self._save, partial(self.app.remove, self))
        ui.bar_button(bar, "Save", save, right=True, key="save", kind="primary", disabled=illegal)
        ui.bar_button(
            bar,
            "Share",
            lambda: share(self.app, WARBAND, draft.tidied()),
            right=True,
            tip=SHARE_TIP,
            disabled=illegal,
        )
        self._draw_budget(ui, bar.cut_right(min(480, bar.w), 0))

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
        if self._budget_ruling and draft.check.budget.is_exceeded:
            ui.button(box.cut_top(40, 10), "Trim to the budget", self._trim)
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
