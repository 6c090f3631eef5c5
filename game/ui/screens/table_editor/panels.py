"""The table editor's panels: what to draw, the picked feature, and the table itself."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial

from game.table.layout.editing import Mirror, mirrored
from game.table.terrain import Kind, Piece
from game.tiled import limits
from game.tiled.art import OUTLINED, UNPAINTED
from game.ui import theme
from game.ui.art.painter.grounds import GROUNDS
from game.ui.art.painter.looks import LOOKS
from game.ui.dialogs import ChoiceDialog
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_row
from game.ui.kit.controls import Callback
from game.ui.kit.form import ROW, Form
from game.ui.screens.table_editor.tools import TURN_STEP, EditorTools, Outline, Tool

_TOOLS: dict[Tool, str] = {
    Kind.WALL: "A solid that blocks movement and sight.",
    Kind.COVER: "A low obstacle: a base can cross it, but not stop on it.",
    Kind.BUILDING: "An open ruin. Give it a door, and its outline is a wall.",
    Kind.DIFFICULT: "Slow ground.",
    Kind.DANGEROUS: "Ground that can hurt.",
    Kind.IMPASSABLE: "No base enters: water, or a pit.",
    Kind.PLATFORM: "A solid whose top can be stood on.",
    Kind.TRENCH: "Sunken ground.",
    Kind.DOOR: "A way into a building.",
    Kind.LADDER: "A way up a platform or out of a trench.",
    "zone": "Where a mission may let a side deploy.",
    "relic": "A spot for one of Ashfall's relics.",
}
_OUTLINES: dict[Outline, str] = {"box": "Box", "oval": "Oval", "line": "Line", "corners": "Corners"}
_MIRRORS: dict[str, Mirror] = {
    "The north half, reflected": "north",
    "The west half, reflected": "west",
    "The north half, turned about the centre": "turned",
}
_LOOK_NAMES = {"": "To suit its shape", UNPAINTED: "As in the picture"}
_GROWTH = 1.1


class EditorPanels:
    def __init__(self, tools: EditorTools) -> None:
        self.app, self.tools, self.draft, self._form = tools.app, tools, tools.draft, Form()

    @property
    def version(self) -> Hashable:
        tools = self.tools
        return (self.draft.table, self.draft.picked, tools.tool, tools.outline, tools.grid, self._form.faults)

    def draw_left(self, ui: Ui, column: Box) -> None:
        tools, box = self.tools, ui.panel(column.cut_top(356, 10), "Draw")
        select = partial(tools.take, "select")
        ui.button(box.cut_top(ROW, 5), "Select and move", select, key="v", selected=tools.tool == "select")
        for (tool, tip), cell in zip(_TOOLS.items(), box.cut_top(4 * 43 - 5, 10).grid(3, 4, 5), strict=True):
            ui.card(cell, tool.capitalize(), partial(tools.take, tool), tip=tip, selected=tool == tools.tool)
            ui.line(tool.capitalize(), cell, theme.STRONG, align="centre")
        ui.choice(box.cut_top(ROW, 5), _OUTLINES, tools.outline, tools.draw_as)
        ui.toggle(box, 'Snap to 0.25"', tools.grid, partial(setattr, tools, "grid"), "Hold Alt not to snap.")
        self._draw_picked(ui, ui.panel(column, "Selected"))

    def _draw_picked(self, ui: Ui, box: Box) -> None:
        draft, tools, form, picked = self.draft, self.tools, self._form, self.draft.picked
        if picked is None:
            ui.paragraph(
                "Nothing. The wheel zooms, and a drag with the right button pans.", box, colour=theme.DIM
            )
            return
        if not isinstance(picked, tuple):
            ui.field(form.row(ui, box, "Name"), "Its name", picked.name, partial(draft.amend, "name"))
        if isinstance(picked, Piece):
            self._draw_piece(ui, box, picked)
        for buttons in (
            [
                Button("Turn left", partial(tools.carry, turn=-TURN_STEP), key="q"),
                Button("Turn right", partial(tools.carry, turn=TURN_STEP), key="e"),
            ],
            [
                Button("Smaller", partial(tools.carry, scale=1 / _GROWTH), key="["),
                Button("Larger", partial(tools.carry, scale=_GROWTH), key="]"),
            ],
            [
                Button("Copy", tools.copy, key="ctrl+d"),
                Button("Delete", lambda: tools.swap(draft.group, []), key="delete"),
            ],
        ):
            draw_row(ui, box.cut_top(ROW, 5), buttons)

    def _draw_piece(self, ui: Ui, box: Box, piece: Piece) -> None:
        draft, form = self.draft, self._form
        kinds = {kind.capitalize(): kind for kind in Kind}
        ui.drop_down(form.row(ui, box, "Kind"), "Kind", piece.kind.capitalize(), self._offer("Kind", kinds))
        label, heights = "Depth" if piece.kind is Kind.TRENCH else "Height", (0, limits.HEIGHT_INCHES)
        form.length(ui, box, label, piece.height, heights, partial(draft.amend, "height"))
        looks = ("", *([OUTLINED, UNPAINTED] if draft.art.stamps else []), *LOOKS.get(piece.kind, ()))
        offer = self._offer("Look", {_look_name(look): look for look in looks})
        ui.drop_down(form.row(ui, box, "Look"), "Look", _look_name(piece.look), offer)

    def _offer(self, field: str, choices: dict[str, Kind] | dict[str, str]) -> Callback:
        return partial(
            self._choose, field, list(choices), lambda name: self.draft.amend(field.lower(), choices[name])
        )

    def _choose(self, title: str, choices: Sequence[str], done: Callable[[str], object]) -> None:
        self.app.push(ChoiceDialog(self.app, title, choices, "", done))

    def draw_table(self, ui: Ui, column: Box, crop: Callback) -> None:
        draft, form, table = self.draft, self._form, self.draft.table
        box = ui.panel(column.cut_top(270 + 26 * sum(map(bool, form.faults)), 10), "The table")
        ui.field(
            form.row(ui, box, "Name"), "The table's name", table.name, partial(draft.amend_table, "name")
        )
        for label, field, inches in (("Across", "width", table.width), ("Down", "height", table.height)):
            resize = partial(self._resize, field)
            form.length(ui, box, label, inches, (1, limits.TABLE_INCHES), resize)
        grounds = [ground.capitalize() for ground in GROUNDS]
        choose = partial(
            self._choose, "Ground", grounds, lambda name: draft.amend_table("look", name.lower())
        )
        ui.drop_down(form.row(ui, box, "Ground"), "Ground", table.look.capitalize() or grounds[0], choose)
        mirror = partial(self._choose, "Fill the other half with", list(_MIRRORS), self._mirror)
        tip = "Keeps only a part of this table."
        draw_row(
            ui, box.cut_top(ROW), [Button("Mirror a half", mirror), Button("Playing area", crop, tip=tip)]
        )

    def _resize(self, field: str, inches: float) -> None:
        self.draft.amend_table(field, round(inches, 2))

    def _mirror(self, choice: str) -> None:
        self.draft.become(mirrored(self.draft.table, _MIRRORS[choice]))


def _look_name(look: str) -> str:
    return _LOOK_NAMES.get(look, look.capitalize())
