"""The tools' buttons, and the strip that floats over the table while one is in hand."""

from functools import partial

from game.ui import theme
from game.ui.app import App
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_row
from game.ui.kit.controls import Callback
from game.ui.tabletop.overlays.measuring import MeasuringTools
from game.ui.tabletop.table_view import TableView

HEIGHT = 180
PIN, GUIDES, UNITS = "k", "v", "u"


_TIPS = {
    "Ruler": "Measures edge to edge between bases, markers, terrain and points.",
    "Sight": "Shades what the ghost, or the model that you point at, cannot see.",
    "Rings": "Pins a range ring of any size to a model. It follows the model.",
    "Threat": "Where the enemy could move and then attack: dots at range, a wash hand to hand. "
    "Point at one model to see its threat alone.",
    "Guides": "The compass, and the scenario's own rings and lines.",
    "In cm": "Changes between inches and centimetres.",
    "In inches": "Changes between inches and centimetres.",
}


def tool_buttons(app: App, tools: MeasuringTools, view: TableView) -> list[Button]:
    units, other = (
        ("In cm", "inches") if app.settings.units == "centimetres" else ("In inches", "centimetres")
    )
    buttons: tuple[tuple[str, str, str, bool, Callback], ...] = (
        ("Ruler", "tape", "ruler", tools.mode == "ruler", partial(tools.switch, "ruler")),
        ("Sight", "sight", "sight", tools.sight, partial(setattr, tools, "sight", not tools.sight)),
        ("Rings", "rings", "rings", tools.mode == "rings", partial(tools.switch, "rings")),
        ("Threat", "threat", "threat", tools.threat, partial(setattr, tools, "threat", not tools.threat)),
        ("Guides", "flag", GUIDES, view.guides, partial(setattr, view, "guides", not view.guides)),
        (units, "shuffle", UNITS, False, partial(app.change_settings, units=other)),
    )
    return [
        Button(label, click, icon, key, tip=_TIPS[label], selected=on)
        for label, icon, key, on, click in buttons
    ]


def draw_tool_panel(ui: Ui, box: Box, app: App, tools: MeasuringTools, view: TableView) -> None:
    cells = ui.panel(box, "Measure", "Free at any time").grid(2, 3, 6)
    for button, cell in zip(tool_buttons(app, tools, view), cells, strict=True):
        button.draw(ui, cell)


def draw_tool_strip(ui: Ui, table: Box, tools: MeasuringTools) -> None:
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
