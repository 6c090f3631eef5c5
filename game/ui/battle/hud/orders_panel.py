"""The player's buttons: the bar of actions, the answers to a question, or the choices of the set-up."""

import math
from functools import partial

from game.engine.orders import Action
from game.engine.text import bold, name
from game.storage.settings import SHORTCUTS
from game.ui import theme
from game.ui.battle.controller import BattleController
from game.ui.battle.hud.floating import GAP, PAD, draw_panel, panel_height
from game.ui.battle.orders import OrderBuilder
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_buttons, draw_chips, draw_row, draw_tile, wrapped
from game.ui.tabletop.panels import tool_panel
from game.ui.tabletop.panels.help import AUTO, FOLLOW, HINT, MENU, NAMES, PEEK_KEY

_FIXED_KEYS = (tool_panel.PIN, tool_panel.GUIDES, tool_panel.UNITS, PEEK_KEY, HINT, MENU, FOLLOW, NAMES)
_FEW = 6
"""So many actions get a row each, with room for their words. More stand two to a row."""
_ROOMY, _TILE, _ANSWER, _BETWEEN = 60, 35, 59, 3
_PACES = {"normal": "Normal", "fast": "Fast", "instant": "Instant"}
_WAITING = 104


class OrdersPanel:
    def __init__(self, battle: BattleController) -> None:
        self._battle = battle

    def _keyed(self, builder: OrderBuilder) -> list[tuple[Action, str]]:
        settings = self._battle.app.settings
        taken = [settings.key(name) for name in SHORTCUTS if name != "end"]
        keys = builder.keys([*taken, *_FIXED_KEYS, *([AUTO] if builder.prompt.setting_up else [])])
        return list(zip(builder.bar, keys, strict=True))

    def pointed_action(self) -> Action | None:
        """The one whose button the pointer is on."""
        controls, builder = self._battle.table.controls, self._battle.builder
        if not (builder and controls.hovered and controls.hovered[0] == "orders/"):
            return None
        spot, key = controls.find(controls.hovered), self._battle.app.settings.key
        return next((a for a, name in self._keyed(builder) if spot and name and key(name) == spot.key), None)

    def draw(self, ui: Ui, column: Box) -> None:
        """Cuts its room off the top of the column."""
        battle, builder, width = self._battle, self._battle.builder, column.w - 2 * PAD - 2
        title, note = "Orders", ""
        if builder is None:
            height, draw = float(_WAITING), partial(self._draw_waiting, ui)
        elif builder.now.question or builder.prompt.setting_up:
            title = "Your answer" if builder.now.question else "Set-up"
            height, draw = (
                self._height_of_choices(ui, builder, width),
                partial(self._draw_choices, ui, builder),
            )
        else:
            rows = len(builder.bar) if len(builder.bar) <= _FEW else math.ceil(len(builder.bar) / 2)
            height = rows * ((_ROOMY if len(builder.bar) <= _FEW else _TILE) + _BETWEEN) - _BETWEEN
            draw = partial(self._draw_bar, ui, builder, rows)
        if builder and builder.picked and (model := battle.subject):
            note = name(model.card.name, model.side)
        state = (
            builder,
            builder and (builder.picked, builder.chosen),
            battle.watching,
            battle.computer.player,
        )
        box = column.cut_top(min(panel_height(battle.app, "orders", height), column.h * 0.72), GAP)
        draw_panel(battle.app, ui, "orders", title, box, state, draw, note)

    def _buttons(self, builder: OrderBuilder) -> list[Button]:
        battle = self._battle
        return [
            Button(
                action.label,
                partial(battle.choose, action),
                action.icon or "choose",
                key,
                action.hint,
                battle.explain(action.label),
                action.refusal or "",
                action.order == getattr(builder.chosen or builder.mover, "order", None),
            )
            for action, key in self._keyed(builder)
        ]

    def _draw_bar(self, ui: Ui, builder: OrderBuilder, rows: int, box: Box) -> None:
        buttons = self._buttons(builder)
        for button, cell in zip(
            buttons, box.grid(1 if rows == len(buttons) else 2, rows, _BETWEEN), strict=False
        ):
            if button.label:
                draw_tile(ui, cell, button)
            else:
                ui.plate(cell, theme.mix(theme.PANEL, theme.BACK, 0.5), radius=7)

    def _standing(self, builder: OrderBuilder) -> list[Button]:
        question = builder.now.question
        if question is None:
            return []
        leave = partial(self._battle.seat.leave_standing, question.side, question.topic)
        tip = "Answers this from now on. The menu can undo that."
        return [Button(label, partial(leave, label), tip=tip) for label, _ in question.standing]

    def _height_of_choices(self, ui: Ui, builder: OrderBuilder, width: float) -> float:
        question, chips = builder.now.question, len(wrapped(ui, self._standing(builder), width))
        hints = sum(ui.room_to_wrap(action.refusal or action.hint, width) for action in builder.bar)
        words = ui.height(question.text, width) + 8 if question else 0
        foot = 48 if builder.prompt.setting_up else 26 + 32 * chips if chips else 0
        return words + _ANSWER * len(builder.bar) + hints + foot

    def _draw_choices(self, ui: Ui, builder: OrderBuilder, box: Box) -> None:
        computer = self._battle.computer
        if question := builder.now.question:
            ui.flow(question.text, box)
        if builder.prompt.setting_up:
            autos = [Button("Auto", computer.auto, key=AUTO, tip="The computer answers this for you.")]
            if builder.prompt.models:
                tip = "It does this for the rest of your models. Any other choice is left to you."
                autos.append(Button("Auto for all", computer.auto_for_all, key=f"shift+{AUTO}", tip=tip))
            draw_row(ui, box.cut_bottom(40, 8), autos)
        elif standing := self._standing(builder):
            for line in reversed(wrapped(ui, standing, box.w)):
                draw_chips(ui, box.cut_bottom(28, 4), line)
            ui.caption("From now on", box.cut_bottom(22, 4))
        draw_buttons(ui, box, self._buttons(builder))

    def _draw_waiting(self, ui: Ui, box: Box) -> None:
        battle, app = self._battle, self._battle.app
        if battle.watching or battle.computer.player:
            tip = f"Shows nothing more until it is for you to decide. {bold('A click')} skips just one order."
            Button("Skip", battle.skip_to_my_turn, "next", "return", tip=tip).draw(ui, box.cut_top(40, 6))
        ui.caption("The computer's pace", box.cut_top(22, 2))
        ui.choice(
            box.cut_top(32),
            _PACES,
            app.settings.computer_pace,
            lambda p: app.change_settings(computer_pace=p),
        )
