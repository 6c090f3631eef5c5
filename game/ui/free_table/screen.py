"""A table with no rules, for any skirmish game: its window, and the opening and saving of layouts."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

import pygame

from game.engine.text import bold, typed
from game.errors import UserError
from game.free_table.fielding import bare_layout, on_table
from game.free_table.layout import FreeModel, LayoutRecord
from game.scenarios import SCENARIOS
from game.storage.kinds import FileKind
from game.storage.maps import find_map, open_map
from game.storage.names import tidy_name
from game.storage.saves.layouts import (
    LayoutAutosaver,
    layout_autosaves,
    layout_path,
    open_layout,
    write_layout,
)
from game.storage.saves.save_files import Entry
from game.storage.typed.warbands import read_warband
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.art.painting import Painting
from game.ui.cropping import crop_picture
from game.ui.dialogs import NameDialog, choose_map, choose_picture
from game.ui.free_table.controller import FreeTableController
from game.ui.free_table.drawing import draw_layout
from game.ui.free_table.files import LayoutsDialog, art_for, export_picture
from game.ui.free_table.inspector import Inspector
from game.ui.free_table.previews import Previews
from game.ui.free_table.sidebar import Sidebar
from game.ui.kit import Box, Ui, key_name
from game.ui.kit.buttons import Button, draw_row
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.table_view import TableView
from game.ui.tabletop.tabletop import draw_pane
from game.ui.tabletop.workbench import NOBODY, draw_title_bar, split_window, undo_buttons

_ADVICE = {
    "select": f"{bold('Click')} a model, {bold('drag')} it anywhere, or drag a box round several.",
    "model": f"{bold('Click')} to put this model down, or click one to select it.",
    "marker": f"{bold('Click')} to put a marker down.",
    "template": f"{bold('Click')} to lay the template, or {bold('drag')} to aim it.",
    "ruler": f"{bold('Click')} or drag between two things. Shift-click bends the tape.",
}
_IN_HAND = f"{bold('Point at a model')} for charge and sight. {bold('Click')} for a measured move."


def open_free_table(app: App, map: str = "") -> None:
    """Bare, on that map. With none, as it was last left."""
    notice = ""
    for entry in () if map else layout_autosaves()[:1]:
        try:
            record, notice = open_layout(entry)
        except UserError as error:
            notice = str(error)
        else:
            app.push(FreeTableScreen(app, record, None if notice else entry))
            break
    else:
        map = map or next(iter(SCENARIOS.values())).info.maps[0]
        app.push(FreeTableScreen(app, LayoutRecord(bare_layout(open_map(map).table, map))))
    if notice:
        app.message("This is not the layout as you left it", typed(notice))


class FreeTableScreen(Screen):
    fills_window = True
    tab_moves_focus = False

    def __init__(self, app: App, record: LayoutRecord, continues: Entry | None = None) -> None:
        super().__init__(app)
        self._playback = Playback(app, NOBODY)
        self._begin(record, continues)

    def _begin(self, record: LayoutRecord, continues: Entry | None = None) -> None:
        layout = record.layout
        self.view = TableView(self.app, layout.table, painting=Painting(layout.table, art_for(layout)))
        self.controller = FreeTableController(self.view, record)
        self.previews, self._painted = Previews(self.controller), (layout.table, layout.map)
        self._inspector, self._sidebar = Inspector(self.controller), Sidebar(self.controller)
        self._autosaver, self._autosaved, self._trouble = LayoutAutosaver(continues), record, ""

    def handle(self, event: pygame.Event) -> None:
        ids = [model.id for model in self.controller.layout.models]
        if ids and key_name(event) == self.app.settings.key("next_model"):
            self.controller.pick(
                next((id for id in ids if id > max(self.controller.picked, default=0)), ids[0])
            )
        else:
            self.controller.gestures.handle(event)

    def drop_handlers(self) -> Mapping[FileKind, Callable[[Path], object]]:
        return {
            FileKind.MAP: self._use_map,
            FileKind.PICTURE: self._use_picture,
            FileKind.LAYOUT: lambda path: self._open(Entry(path, 0)),
            FileKind.WARBAND: lambda path: self._sidebar.offer(read_warband(path)),
        }

    def shown(self) -> None:
        self.controller.gestures.let_go()

    def closed(self) -> None:
        self._autosave()
        self._autosaver.flush()

    def animating(self) -> bool:
        return self.view.animating or self.previews.working

    def update(self, dt: float) -> None:
        self._follow_table()
        self.view.update(dt)
        self.previews.update()
        self._autosave()

    def _follow_table(self) -> None:
        layout = self.controller.layout
        if self._painted != (layout.table, layout.map):
            self._painted, self.previews = (layout.table, layout.map), Previews(self.controller)
            self.view.set_table(layout.table)
            self.view.painting = Painting(layout.table, art_for(layout))
            self.view.painting.refine()

    # Files

    def _autosave(self) -> None:
        if (record := self.controller.record) != self._autosaved:
            self._autosaved = record
            self._autosaver.save(record)
        if (trouble := self._autosaver.trouble) and not self._trouble:
            self.app.toast(typed(f"The layout is not being saved. {trouble}"), 8)
        self._trouble = trouble

    def _open(self, entry: Entry) -> None:
        """What was on the table stays among the autosaves."""
        record, notice = open_layout(entry)
        self.closed()
        self._begin(record, None if notice else entry)
        self._autosaver.save(record)
        if notice:
            self.app.message("This is not the very last layout", typed(notice))

    def _list_layouts(self) -> None:
        self.closed()
        self.app.push(LayoutsDialog(self.app, self._open))

    def _new(self) -> None:
        layout = self.controller.layout
        self.closed()
        self._begin(LayoutRecord(bare_layout(layout.table, layout.map)))

    def _save(self, name: str) -> None:
        name, path = tidy_name(name), layout_path(name)

        def write() -> None:
            write_layout(path, LayoutRecord(self.controller.layout, name, self.controller.rolls))
            self.controller.name = name
            self.app.toast(f"{typed(name)} is saved. Open brings it back.")

        if path.exists() and name.casefold() != self.controller.name.casefold():
            question = f"You already have a layout called “{typed(name)}”."
            self.app.ask("Replace that layout?", question, {"Replace": write}, danger=True)
        else:
            write()

    def _export(self) -> None:
        self.view.painting.finish()
        path, scale = export_picture(self.controller.record, self.view.painting.surface, self.app.settings)
        self.app.message("The table is exported", typed(f"{path}\nIt has {scale} pixels to the inch."))

    def _use_map(self, source: str | Path) -> None:
        found, layout = open_map(source), self.controller.layout
        self.controller.become(
            on_table(layout, found.table, source if isinstance(source, str) else str(source.resolve()))
        )
        self._follow_table()
        if found.warnings:
            self.app.message("The map is in use, with warnings", typed("\n".join(found.warnings)))

    def _use_picture(self, path: Path) -> None:
        answers: dict[str, Callable[[], object]] = {"The table": partial(self._edit_terrain, path)}
        if isinstance(model := self.controller.subject, FreeModel):
            crop = partial(crop_picture, self.app, model.shape, self._inspector.set_picture, path)
            self.app.ask("What is this a picture of?", typed(path.name), {**answers, "The model": crop})
        else:
            self._edit_terrain(path)

    def _edit_terrain(self, photo: Path | None = None) -> None:
        layout, art = self.controller.layout, art_for(self.controller.layout)
        same = art and open_map(layout.map).table == layout.table
        self.app.router.edit_table(
            layout.table, art, find_map(layout.map) if same else None, self._use_map, photo
        )

    # Drawing

    def draw(self, ui: Ui) -> None:
        bar, left, middle, right = split_window(ui)
        controller, previews, layout = self.controller, self.previews, self.controller.layout
        marks = (previews.marks, [(layout, partial(draw_layout, layout))])
        self.view.draw(ui, middle, self._playback, marks=marks, over=previews.draw)
        in_hand = controller.tool == "select" and isinstance(controller.subject, FreeModel)
        advice = _IN_HAND if in_hand else _ADVICE[controller.tool]
        ui.cached("bar", bar, (layout, controller.name, advice), partial(self._draw_bar, ui, advice))
        draw_pane(ui, "inspector", left, self._inspector.version, partial(self._inspector.draw, ui))
        state = (layout, previews.sight, previews.threat, len(controller.history.earlier))
        draw_pane(ui, "files", right.cut_bottom(218), state, partial(self._draw_buttons, ui))
        draw_pane(ui, "sidebar", right, self._sidebar.version, partial(self._sidebar.draw, ui))

    def _draw_bar(self, ui: Ui, advice: str, bar: Box) -> None:
        controller, layout = self.controller, self.controller.layout
        caption = f'Free table, {layout.table.width:g}" × {layout.table.height:g}"'
        rest = draw_title_bar(ui, bar, caption, controller.name or layout.table.name, advice).inset(0, 3)
        ui.button(rest.cut_right(100, 20), "Leave", partial(self.app.remove, self))
        for cut, label, icon, step in (
            (rest.cut_left, "Last round", "minus", -1),
            (rest.cut_right, "Next round", "plus", 1),
        ):
            ui.button(
                cut(44), label, partial(controller.set, "round", max(0, layout.round + step)), icon=icon
            )
        ui.line(f"Round {layout.round}", rest, theme.HEADING, align="centre")

    def _draw_buttons(self, ui: Ui, box: Box) -> None:
        app, controller, previews, layout = self.app, self.controller, self.previews, self.controller.layout
        sight, threat = (
            partial(setattr, previews, each, not getattr(previews, each)) for each in ("sight", "threat")
        )
        heights = partial(controller.set, "heights", not layout.heights)
        rows = (
            [
                Button(
                    "Sight",
                    sight,
                    key="sight",
                    tip="Shades what the selected model cannot see.",
                    selected=previews.sight,
                ),
                Button(
                    "Threat",
                    threat,
                    key="threat",
                    tip="Where its enemies can move and attack.",
                    selected=previews.threat,
                ),
                Button(
                    "Heights",
                    heights,
                    tip="Platforms are stood on, and sight goes by height.",
                    selected=layout.heights,
                ),
            ],
            undo_buttons(controller.history, controller.history.undo, controller.history.redo),
            [
                Button(
                    "Table", partial(choose_map, app, self._use_map), tip="Another map under the same models."
                ),
                Button("Edit terrain", self._edit_terrain),
                Button("From a photo", partial(choose_picture, app, self._edit_terrain)),
            ],
            [
                Button("New", self._new, tip="Clears the table. This layout stays among the autosaves."),
                Button("Open", self._list_layouts),
                Button("Export a PNG", self._export),
            ],
        )
        *upper, last = box.rows(5, 5)
        for row, buttons in zip(upper, rows, strict=True):
            draw_row(ui, row, buttons)
        ask = partial(NameDialog, app, "Save the layout as", controller.name or layout.table.name, self._save)
        ui.button(last, "Save the layout", lambda: app.push(ask()), key="save", kind="primary")
