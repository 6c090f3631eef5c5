"""The rules of the scenario in play, or a page of the manual, over any screen."""

from functools import partial

from game.engine.scenario import Info
from game.engine.text import plain, typed
from game.ui import theme
from game.ui.app import App, Overlay
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui
from game.ui.rulebook import Block, Section, manual_page, sections
from game.ui.screens.parts.manual import PAGES

_INDENT = 26
_CELL_MARGIN = 8
_OURS = "What the tabletop rules leave open is marked [2](our ruling)[/]."
_TEXT = theme.Style(17)


class RulesPanel(Overlay):
    def __init__(self, app: App, subject: Info | tuple[str, str]) -> None:
        """The subject is a scenario, or a page of the manual and one of its headings."""
        super().__init__(app)
        if isinstance(subject, Info):
            written = "These pages are written from the rule file."
            self._open(f"{typed(subject.name)}: the rules", sections(subject))
            self.note = written if subject.system.carried else _OURS
        else:
            self._turn_to(*subject)

    def _open(self, title: str, found: list[Section], heading: str = "") -> None:
        self.title, self.sections = title, found
        self._show(next((number for number, each in enumerate(found) if each.title == heading), 0))

    def _turn_to(self, page: str, heading: str = "") -> None:
        self._open(PAGES[page], manual_page(page), heading)
        self.note = _OURS if page.startswith("rules/") else ""

    def _pick_page(self) -> None:
        pages = {title: page for page, title in PAGES.items()}
        self.app.push(
            ChoiceDialog(
                self.app, "The manual", list(pages), self.title, lambda title: self._turn_to(pages[title])
            )
        )

    def _show(self, chosen: int, search: str = "") -> None:
        self.chosen, self.search = chosen, search
        self.controls.scrolls.pop("page", None)

    def _blocks(self) -> list[Block]:
        wanted = self.search.strip().casefold()
        if not wanted:
            return list(self.sections[self.chosen].blocks)
        found: list[Block] = []
        for heading, *blocks in (section.blocks for section in self.sections):
            hits = [block for block in blocks if wanted in plain(" ".join(block.cells)).casefold()]
            found += [heading, *hits] if hits else []
        return found or [Block("paragraph", ("Nothing here says that.",))]

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog(self.title, 1240, 900)
        contents = body.cut_left(320, 24)
        ui.field(contents.cut_top(44, 12), "Search", self.search, partial(self._show, self.chosen))
        for number, row in ui.rows("contents", contents, range(len(self.sections)), 38, 4):
            title, selected = self.sections[number].title, number == self.chosen and not self.search
            ui.card(row, title, partial(self._show, number), selected=selected)
            ui.line(title, row.inset(12, 0), theme.STRONG)
        with ui.scroll("page", body) as page:
            for block in self._blocks():
                _draw_block(ui, page, block)
        ui.bar_button(bar, "Close", self.close, right=True, key="escape")
        ui.bar_button(bar, "Other pages", self._pick_page, icon="rules")
        ui.line(self.note, bar, theme.BODY, theme.DIM)


def _draw_block(ui: Ui, page: Box, block: Block) -> None:
    if block.kind == "heading":
        ui.line(block.cells[0], page.cut_top(44, 2), theme.HEADING if block.level <= 2 else theme.LABEL)
    elif block.kind == "row":
        widths = [page.w * share - 2 * _CELL_MARGIN for share in block.shares]
        row = page.cut_top(max(map(ui.height, block.cells, widths)) + 12)
        ui.rule(page)
        for cell, width in zip(block.cells, widths, strict=True):
            ui.paragraph(cell, row.cut_left(width + 2 * _CELL_MARGIN).inset(_CELL_MARGIN, 6))
    else:
        indent = _INDENT * (block.level + (block.kind == "item"))
        page.cut_top(8)
        text = page.cut_top(ui.height(block.cells[-1], page.w - indent, _TEXT))
        bullet = text.cut_left(indent).cut_right(_INDENT).cut_top(_TEXT.line)
        if block.kind == "item":
            ui.text(block.cells[0], bullet, _TEXT, theme.DIM)
        ui.paragraph(block.cells[-1], text, _TEXT)
