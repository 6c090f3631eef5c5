"""The warbands of each rule system, the user's own and the ready-made, and the ways to a new one."""

import random
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from game.engine import text
from game.engine.picture import Card
from game.engine.warband import VETERAN, RuleSystem, Rulings, Warband
from game.errors import UserError
from game.scenarios import SYSTEMS
from game.storage.bundles.kinds import WARBAND
from game.storage.documents import Document, import_document
from game.storage.files import delete_file
from game.storage.folders import data_folder
from game.storage.saves.drafts import Recovered
from game.storage.typed.games import known_systems, system_named
from game.storage.typed.warbands import WARBANDS, own_files, read_warband, ready_made, system_for
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.dialogs import ChoiceDialog, FileDialog
from game.ui.kit import Box, Ui
from game.ui.screens.builder.editor import WarbandEditorScreen, Work
from game.ui.screens.builder.printing import print_cards
from game.ui.screens.parts.warband.draft import WarbandCheck, blank
from game.ui.screens.parts.warband.model_editor import draw_figure
from game.ui.screens.parts.warband.totals import draw_faults, draw_total, price
from game.ui.sharing import SHARE_TIP, share

_CARD = (360, 144)


class _ListedWarband(NamedTuple):
    warband: Warband
    check: WarbandCheck
    path: Path | None
    """None for a ready-made one."""


class WarbandsScreen(Screen):
    """`rulings` are the house rules that `system`'s warbands are built to."""

    def __init__(self, app: App, system: RuleSystem | None = None, rulings: Rulings | None = None) -> None:
        super().__init__(app)
        self.system = system or next(iter(SYSTEMS.values()))
        self._systems = known_systems() | {self.system.id: self.system}
        self._rulings = {self.system.id: rulings or {}}
        self._list()

    @property
    def rulings(self) -> Rulings:
        return {**self.system.default_rulings, **self._rulings.get(self.system.id, {})}

    def _list(self, chosen: Path | None = None) -> None:
        own, self.complaints = own_files(self.system)
        found = [*own.items(), *((None, warband) for warband in ready_made(self.system).values())]
        self.listed = [
            _ListedWarband(band, WarbandCheck(self.system, band, self.rulings), path) for path, band in found
        ]
        self.chosen = next((each for each in self.listed if chosen and each.path == chosen), self.listed[0])

    def _show_system(self, id: str) -> None:
        self.system = self._systems[id]
        self.controls.scrolls.clear()
        self._list()

    def _saved(self, path: Path, rulings: Rulings) -> None:
        self._rulings[self.system.id] = rulings
        self._list(path)

    def edit(self, warband: Warband, document: Document[Warband], recovered: Recovered | None = None) -> None:
        self.app.push(
            WarbandEditorScreen(
                self.app, self.system, warband, self.rulings, document, self._saved, recovered
            )
        )

    def _edit_file(self, path: Path) -> None:
        """It is read again, since it may have changed while this list was open."""
        document = Document.at(WARBANDS, path)
        warband = read_warband(path)
        self.system = self._systems.get(warband.rules) or system_for(path)
        self._list(path)
        self.edit(warband, document)

    def _edit_a_copy(self, warband: Warband) -> None:
        name = WARBANDS.free_name(warband.name, (each.warband.name for each in self.listed))
        self.edit(replace(warband, name=name), Document(WARBANDS))

    def _random(self) -> None:
        self._edit_a_copy(self.system.random_warband(random.randrange, self.rulings))

    def _delete(self, doomed: _ListedWarband) -> None:
        def delete() -> None:
            assert doomed.path
            delete_file(doomed.path)
            self._list()

        question = (
            f"“{text.typed(doomed.warband.name)}” will be gone for good. Saved games keep their own copy."
        )
        self.app.ask("Delete this warband?", question, {"Delete": delete}, danger=True)

    def dropped(self, path: Path) -> None:
        """Copies a file into the user's folder, unless the same warband is there already."""
        rules = read_warband(path).rules
        if rules not in self._systems:
            raise UserError(f"{path.name} is for the game {rules}. Drop that game's file on the menu first.")
        self.system = self._systems[rules]
        self._list(import_document(WARBANDS, path))

    def _browse(self) -> None:
        self.app.push(
            FileDialog(self.app, "Add a warband file", data_folder("warbands"), (".toml",), self.dropped)
        )

    def draw(self, ui: Ui) -> None:
        body, bar = ui.page("Warbands", "Whatever you save here is on the set-up screen")
        left = body.cut_left(440, theme.GUTTER)
        systems = {id: system.name for id, system in SYSTEMS.items()}
        ui.choice(left.cut_top(48, 6), systems, self.system.id, self._show_system)
        games = {system.name: id for id, system in self._systems.items() if system.carried}
        shown = self.system.name if self.system.carried else "Other games"
        dialog = partial(
            ChoiceDialog, self.app, "Games", list(games), shown, lambda name: self._show_system(games[name])
        )
        ui.drop_down(left.cut_top(40, 12), "Other games", shown, lambda: self.app.push(dialog()))
        self._draw_list(ui, ui.panel(left))
        self._draw_chosen(ui, ui.panel(body))
        ui.bar_button(bar, "Back", self.app.pop, key="escape")
        ui.bar_button(bar, "Add a file", self._browse, key="o")
        button, chosen = partial(ui.bar_button, bar, right=True), self.chosen
        if chosen.path:
            button("Edit", partial(self._edit_file, chosen.path), key="return", kind="primary")
            button("Copy", partial(self._edit_a_copy, chosen.warband), key="c")
            button("Delete", partial(self._delete, chosen), key="delete", kind="danger")
        else:
            button(
                "Copy and change", partial(self._edit_a_copy, chosen.warband), key="return", kind="primary"
            )
        if chosen.path:
            button("Share", partial(share, self.app, WARBAND, chosen.warband), tip=SHARE_TIP)
        cards = partial(print_cards, self.app, self.system, chosen.warband, self.rulings)
        button("Print", cards, tip="One web page, with a card for each model.")
        ui.bar_button(bar, "New", partial(self._edit_a_copy, blank(self.system)), key="n")
        ui.bar_button(bar, "Random", self._random, key="r")

    def _draw_list(self, ui: Ui, box: Box) -> None:
        if self.complaints:
            tell = partial(
                self.app.message, "Files that cannot be read", text.typed("\n".join(self.complaints))
            )
            ui.button(
                box.cut_bottom(44, 8),
                f"Cannot read {text.count(len(self.complaints), 'file')}",
                tell,
                kind="danger",
            )
        box.w += 10
        with ui.scroll("warbands", box) as content:
            for heading, own in (("Yours", True), ("Ready-made", False)):
                group = [each for each in self.listed if bool(each.path) == own]
                ui.caption(heading, content.cut_top(28, 4), "" if group else "None yet")
                for each in group:
                    self._draw_row(ui, content.cut_top(60, 4), each)
                content.cut_top(8)

    def _draw_row(self, ui: Ui, row: Box, each: _ListedWarband) -> None:
        ui.card(row, each.warband.name, partial(setattr, self, "chosen", each), selected=each is self.chosen)
        if not ui.visible(row):
            return
        row, (budget, cards) = row.inset(6), (each.check.budget, each.check.cards)
        portrait = row.cut_left(row.h, 14).move(0, 2)
        if cards:
            draw_figure(ui, portrait, cards[0], each.warband.colour)
        ui.text(each.warband.name, row.cut_top(26), theme.STRONG)
        if each.check.faults:
            ui.line("Not legal", row.cut_right(90).move(-6, 0), theme.NOTE, ui.palette.risk, "right")
        ui.line(
            f"{text.count(len(cards), 'model')}, {price(budget.spent, budget.unit)}",
            row,
            theme.NOTE,
            theme.DIM,
        )

    def _draw_chosen(self, ui: Ui, box: Box) -> None:
        warband, check, _ = self.chosen
        head = box.cut_top(76, 8)
        draw_total(ui, head.cut_right(340, 24), check.budget)
        ui.text(warband.name, head.cut_top(44), theme.TITLE)
        about = [
            f"{self.system.name} rules",
            *(key if key == VETERAN else str(value) for key, value in warband.traits.items()),
        ]
        ui.text(" · ".join(about), head, theme.BODY, theme.DIM)
        notes = max(1, len(check.faults)) + len(warband.warnings()) + len(check.oddities)
        draw_faults(ui, box.cut_bottom(min(130, 32 * notes), 10), check)
        across = int(box.w // _CARD[0])
        box.w += 10
        for start, row in ui.rows("cards", box, range(0, len(check.cards), across), _CARD[1], 8):
            for card, cell in zip(check.cards[start:], row.columns(across, 8), strict=False):
                _draw_card(ui, cell, card, warband.colour)


def recover_warband(app: App, recovered: Recovered) -> None:
    warband, rulings = recovered.draft.work_as(Work)
    if not (system := system_named(warband.rules)):
        raise UserError(
            f"This warband is for the game {warband.rules}, which is no longer in your games folder."
        )
    app.push(library := WarbandsScreen(app, system, rulings))
    library.edit(warband, Document(WARBANDS, recovered.draft.origin), recovered)


def _draw_card(ui: Ui, box: Box, card: Card, colour: str) -> None:
    ui.plate(box, theme.BUTTON)
    box = box.inset(10)
    draw_figure(ui, box.cut_left(110, 14).move(0, 10), card, colour, 0.62)
    head = box.cut_top(28)
    ui.line(str(card.cost), head.cut_right(44), theme.STRONG, ui.palette.relic, "right")
    ui.text(card.name, head, theme.LABEL)
    ui.line(card.role, box.cut_top(22, 6), theme.NOTE, theme.DIM)
    kit = ", ".join(label for label, _ in card.kit) or ", ".join(map(" ".join, card.stats))
    ui.paragraph(kit, box, theme.NOTE)
