"""The row of tools, and the controls of the one in hand."""

from collections.abc import Callable
from functools import partial

from game.ui import theme
from game.ui.battle.controller import BattleController
from game.ui.battle.hud.game_menu import GameMenu
from game.ui.battle.secret import PEEK
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_icons, draw_row
from game.ui.tabletop.overlays.measuring import MeasuringTools
from game.ui.tabletop.panels.help import FOLLOW, GUIDES, HINT, MENU, PEEK_KEY, PIN, UNITS, HelpOverlay


def tool_buttons(battle: BattleController) -> list[Button]:
    app, seat, tools = battle.app, battle.seat, battle.table.tools
    danger = app.settings.show_danger
    stands = "" if seat.can_undo else "Nothing can be taken back: a roll of the dice stands."
    waiting = "" if battle.builder else "Ask for a hint when it is your turn to decide."
    waiting = waiting if seat.hints else "The Hint is off, since you did not both allow it."
    hint = partial(battle.keeper.guard, battle.computer.ask_hint)
    buttons = [
        Button(
            "Ruler",
            partial(tools.switch, "ruler"),
            "tape",
            "ruler",
            tip="Measures edge to edge.",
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
            tip="Pins a range ring to a model.",
            selected=tools.mode == "rings",
        ),
        Button(
            "Danger",
            partial(app.change_settings, show_danger=not danger),
            "threat",
            "threat",
            tip="Shades the reach by the chance of harm there.",
            selected=danger,
        ),
        Button("Table", battle.table.view.camera.show_all, "table", "home", tip="Shows the whole table."),
        Button("Undo", battle.undo, "undo", "undo", disabled=stands),
        Button(
            "Hint",
            hint,
            "hint",
            HINT,
            "",
            "What the hard computer player would do, and why.",
            waiting,
            battle.computer.hinting,
        ),
        Button("Rules", partial(app.router.rules, seat.info), "rules", "rules"),
        Button("Menu", lambda: app.push(GameMenu(app, seat, view_buttons(battle))), "menu", MENU),
    ]
    peek = Button(PEEK, None, "hide", PEEK_KEY, tip="Hold this down to see your secret card.")
    return [*buttons, peek] if battle.keeper.has_secret else buttons


def view_buttons(battle: BattleController) -> Callable[[], list[Button]]:
    """Those that are seldom wanted. They are in the menu, and their keys work at the table."""
    app, view = battle.app, battle.table.view

    def buttons() -> list[Button]:
        follows, metric = app.settings.camera_follows, app.settings.units == "centimetres"
        return [
            Button(
                "Follow",
                partial(app.change_settings, camera_follows=not follows),
                key=FOLLOW,
                tip="The camera frames the action.",
                selected=follows,
            ),
            Button(
                "Guides",
                partial(setattr, view, "guides", not view.guides),
                key=GUIDES,
                tip="The compass, and the scenario's own rings and lines.",
                selected=view.guides,
            ),
            Button(
                "In cm",
                partial(app.change_settings, units="inches" if metric else "centimetres"),
                key=UNITS,
                selected=metric,
            ),
            Button("Help", lambda: app.push(HelpOverlay(app)), key="help"),
        ]

    return buttons


def draw_tools(ui: Ui, box: Box, battle: BattleController, buttons: list[Button]) -> None:
    def draw(box: Box) -> None:
        ui.fill(box, theme.BACK)
        draw_icons(ui, box, buttons)
        for button in view_buttons(battle)():
            ui.key(button.key, button.click)

    state = tuple((button.label, button.disabled, button.selected) for button in buttons)
    ui.cached("tools", box, (state, battle.table.view.guides), draw)


def draw_tool_in_hand(ui: Ui, box: Box, tools: MeasuringTools) -> None:
    ui.caption("Ruler" if tools.mode == "ruler" else "Range rings", box.cut_top(22, 4), "Free at any time")
    if tools.mode == "ruler":
        loose = "" if tools.span and tools.span.end is not None else "Measure something first."
        buttons = [Button("Pin", tools.pin, key=PIN, tip="Keeps this tape on the table.", disabled=loose)]
        advice = "Click or drag between two things. Shift-click bends the tape, and Alt takes the bare point."
    else:
        size, buttons, row = tools.ring_size, [], box.cut_top(42, 8)
        smaller, larger = (partial(size.set, max(0.5, round(size.inches) + step)) for step in (-1, 1))
        ui.button(row.cut_left(44, 4), "Smaller", smaller, icon="minus", key="[")
        size.draw(ui, row.cut_left(130, 4))
        ui.button(row.cut_left(44), "Larger", larger, icon="plus", key="]")
        advice = size.fault or "Click a model to pin this ring to it, and again to take it off."
    buttons += [Button("Clear", tools.clear, key="delete"), Button("Done", partial(tools.switch, ""))]
    draw_row(ui, box.cut_bottom(42, 6), buttons)
    faulty = tools.mode == "rings" and tools.ring_size.fault
    ui.paragraph(advice, box, theme.BODY, ui.palette.risk if faulty else theme.DIM)
