"""The tools' buttons, and the strip that floats over the table while one is in hand."""

from functools import partial
from typing import TYPE_CHECKING

from game.ui import theme
from game.ui.battle.action_panel import Button, draw_row
from game.ui.battle.table_view import TableView
from game.ui.battle.tools import Tools
from game.ui.kit import Box, Ui

if TYPE_CHECKING:
    from game.ui.app import App

HEIGHT = 180
PIN, GUIDES, UNITS = "k", "v", "u"


def draw_tool_panel(ui: Ui, box: Box, app: "App", tools: Tools, view: TableView) -> None:
    metric = app.settings.units == "centimetres"
    buttons = (
        Button(
            "Ruler",
            partial(tools.switch, "ruler"),
            "tape",
            "ruler",
            tip="Measures edge to edge between bases, markers, terrain and points.",
            selected=tools.mode == "ruler",
        ),
        Button(
            "Sight",
            partial(setattr, tools, "sight", not tools.sight),
            "sight",
            "sight",
            tip="Shades what the ghost, or the model that you point at, cannot see.",
            selected=tools.sight,
        ),
        Button(
            "Rings",
            partial(tools.switch, "rings"),
            "rings",
            "rings",
            tip="Pins a range ring of any size to a model. It follows the model.",
            selected=tools.mode == "rings",
        ),
        Button(
            "Threat",
            partial(setattr, tools, "threat", not tools.threat),
            "threat",
            "threat",
            tip="Where the enemy could move and then attack: stripes at range, a wash hand to hand. "
            "Point at one model to see its threat alone.",
            selected=tools.threat,
        ),
        Button(
            "Guides",
            partial(setattr, view, "guides", not view.guides),
            "flag",
            GUIDES,
            tip="The compass, and the scenario's own rings and lines.",
            selected=view.guides,
        ),
        Button(
            "In cm" if metric else "In inches",
            lambda: app.change_settings(units="inches" if metric else "centimetres"),
            "shuffle",
            UNITS,
            tip="Changes between inches and centimetres.",
        ),
    )
    for button, cell in zip(buttons, ui.panel(box, "Measure", "Free at any time").grid(2, 3, 6), strict=True):
        button.draw(ui, cell)


def draw_tool_strip(ui: Ui, table: Box, tools: Tools) -> None:
    strip = Box(table.centerx - 340, table.y + 34, 680, 60)
    with ui.floating():
        inside = ui.panel(strip).inset(-4, -2)
        if tools.mode == "ruler":
            loose = "" if tools.span and tools.span.end is not None else "Measure something first."
            buttons = [Button("Pin", tools.pin, key=PIN, tip="Keeps this tape on the table.", disabled=loose)]
            advice = "Click or drag between two things.\nShift-click bends; Alt takes the bare point."
        else:
            size, buttons = tools.ring_size, []
            smaller, larger = (partial(size.set, max(0.5, round(size.inches) + step)) for step in (-1, 1))
            ui.button(inside.cut_left(40, 4), "Smaller", smaller, icon="minus", key="[")
            size.draw(ui, inside.cut_left(116, 4))
            ui.button(inside.cut_left(40, 12), "Larger", larger, icon="plus", key="]")
            advice = size.fault or "Click a model to pin this ring to it, and again to take it off."
        buttons += [Button("Clear", tools.clear, key="delete"), Button("Done", partial(tools.switch, ""))]
        draw_row(ui, inside.cut_right(104 * len(buttons), 10), buttons)
        faulty = tools.mode == "rings" and tools.ring_size.fault
        ui.paragraph(advice, inside.inset(0, -1), theme.NOTE, ui.palette.risk if faulty else theme.DIM)
