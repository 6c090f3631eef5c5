"""The bar and the two columns round a battle."""

from functools import partial

from game.engine.orders import Action
from game.engine.picture import Model, Picture
from game.engine.text import bold, name
from game.storage.settings import SHORTCUTS
from game.ui import theme
from game.ui.battle.controller import BattleController
from game.ui.battle.hud.card import card_height, draw_card
from game.ui.battle.hud.game_menu import GameMenu
from game.ui.battle.hud.log import Log
from game.ui.battle.orders import OrderBuilder
from game.ui.battle.secret import PEEK
from game.ui.battle.tips import Tips
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_buttons, draw_chips, draw_row, wrapped
from game.ui.tabletop.panels import tool_panel
from game.ui.tabletop.panels.help import AUTO, HINT, MENU, PEEK_KEY, HelpOverlay
from game.ui.tabletop.panels.roster import draw_roster, roster_height
from game.ui.tabletop.panels.top_bar import Banner, draw_top_bar
from game.ui.tabletop.tabletop import draw_pane

_FIXED_KEYS = (tool_panel.PIN, tool_panel.GUIDES, tool_panel.UNITS, PEEK_KEY, HINT, MENU)
_GAPS = 10
_FACT = 22
_LEAST_LOG = 110
_ORDERS = 366
"""The least height of the panel of orders."""


class Hud:
    def __init__(self, battle: BattleController, tips: Tips) -> None:
        self._battle, self._seat, self._app, self._tips = battle, battle.seat, battle.app, tips
        self._log = Log()
        self._banner = Banner(None, "")
        self._carded = ""

    def update(self) -> None:
        battle, now = self._battle, self._seat.now
        if battle.watching:
            self._banner = self._banner._replace(aside="Click to skip")
        elif now.prompt is None:
            self._banner = Banner(None, bold("The game is over."))
        elif battle.computer.player:
            doing = "is setting up" if now.prompt.setting_up else "is playing"
            self._banner = Banner(now.prompt.side, f"The computer {doing}.", battle.computer.player.title())
        else:
            self._banner = Banner(now.prompt.side, self._next_step() or now.prompt.text, now.prompt.aside)

    def _next_step(self) -> str:
        """The prompt asks for a model. Once one is picked, the player needs to hear what comes next."""
        builder = self._battle.builder
        if not (builder and builder.picked) or builder.prompt.setting_up or builder.now.question:
            return ""
        model = builder.now.picture.model(builder.picked)
        if model.active or not model.ready:
            return ""
        other = ", or pick another" if len(builder.prompt.models) > 1 else ""
        return f"{bold('Give')} {name(model.card.name, model.side)} {bold('an order')}{other}."

    def _keys(self, builder: OrderBuilder) -> list[str]:
        settings = self._app.settings
        taken = [settings.key(name) for name in SHORTCUTS if name != "end"]
        return builder.keys([*taken, *_FIXED_KEYS, *([AUTO] if builder.prompt.setting_up else [])])

    def pointed_action(self) -> Action | None:
        """The one whose button the pointer is on."""
        controls, builder = self._battle.table.controls, self._battle.builder
        if not (builder and controls.hovered and controls.hovered[0] == "orders/"):
            return None
        spot, key = controls.find(controls.hovered), self._app.settings.key
        keyed = zip(builder.actions, self._keys(builder), strict=True)
        return next((action for action, name in keyed if spot and name and key(name) == spot.key), None)

    def draw(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        battle, picture = self._battle, self._battle.picture
        title, wing = self._seat.info.name, left.w - 2 * theme.GUTTER + 4
        version = (picture.clock, picture.scores, self._banner)
        ui.cached("bar", bar, version, lambda box: draw_top_bar(ui, box, wing, title, picture, self._banner))
        for column in (left, right):
            ui.fill(column.cut_top(3), theme.BACK)
            ui.fill(column.cut_bottom(3), theme.BACK)
        self._draw_left(ui, left, picture)

        secret = battle.keeper.has_secret
        state = (self._seat.can_undo, battle.builder is None, battle.computer.hinting, secret)
        draw_pane(ui, "game", right.cut_bottom(92), state, partial(self._draw_game_buttons, ui, secret))
        battle.table.draw_tools(ui, right.cut_bottom(tool_panel.HEIGHT))
        facts = (
            ui.height(picture.standing, right.w - 56, theme.NOTE)
            + sum(_fact_height(ui, fact, right.w - 56) for fact in picture.facts)
            + 32
        )
        version_of_facts = (picture.facts, picture.standing)
        draw_facts = partial(self._draw_facts, ui, picture)
        draw_pane(ui, "facts", right.cut_bottom(min(facts, right.h * 0.55)), version_of_facts, draw_facts)
        if tip := self._tips.tip:
            room = right.cut_top(min(ui.height(tip, right.w - 80, theme.BODY) + 30, right.h - _LEAST_LOG))
            draw_pane(ui, "tip", room, tip, partial(self._draw_tip, ui))
        log = battle.playback.log
        version_of_log = (len(log), *log[-1:])
        draw_pane(ui, "log", right, version_of_log, lambda box: self._log.draw(ui, box, log))

    def _draw_left(self, ui: Ui, column: Box, picture: Picture) -> None:
        battle, builder = self._battle, self._battle.builder
        model = self._model_on_show(picture)
        card = column.cut_top(card_height(picture, column.h > 900) + _GAPS)
        draw_pane(ui, "card", card, model, lambda box: draw_card(ui, box, model, battle.explain))
        picked = builder.picked if builder else ""
        choosable = builder.prompt.models if builder else ()
        roster = column.cut_bottom(min(roster_height(picture) + _GAPS, column.h * 0.44, column.h - _ORDERS))
        version = (picture.models, picked, choosable)
        draw_pane(
            ui,
            "roster",
            roster,
            version,
            lambda box: draw_roster(
                ui, box, picture, picked, battle.click_listed, choosable, drag=battle.drag_listed
            ),
        )
        state = (builder, picked, builder and builder.chosen, battle.watching, battle.computer.player)
        draw_pane(ui, "orders", column, state, partial(self._draw_orders, ui))

    def _model_on_show(self, picture: Picture) -> Model:
        """The one pointed at, or else the one that matters most."""
        battle = self._battle
        if isinstance(battle.table.hovered, Model) and self._app.pointer != battle.tabbed_at:
            return picture.model(battle.table.hovered.id)
        choosable = battle.builder.prompt.models if battle.builder else ()
        own = (model.id for model in picture.models if model.side == battle.side)
        active = (model.id for model in picture.models if model.active)
        ids = (
            battle.inspected,
            battle.subject.id if battle.subject else "",
            *active,
            *choosable,
            self._carded,
        )
        self._carded = next(filter(None, (*ids, *own)), picture.models[0].id)
        return picture.model(self._carded)

    def _draw_orders(self, ui: Ui, box: Box) -> None:
        battle, builder = self._battle, self._battle.builder
        if builder is None:
            inside = ui.panel(box, "Orders")
            if battle.watching:
                Button("Skip", battle.playback.skip, "next", "return").draw(ui, inside.cut_top(44, 10))
            elif battle.computer.player:
                ui.flow("The computer is thinking. You can measure meanwhile.", inside, colour=theme.DIM)
            self._draw_briefing(ui, inside)
            return
        question = builder.now.question
        inside = ui.panel(
            box, "Your answer" if question else "Set-up" if builder.prompt.setting_up else "Orders"
        )
        if builder.picked:
            model = builder.now.picture.model(builder.picked)
            ui.line(
                name(model.card.name, model.side),
                Box(box.centerx - 40, box.y + 12, box.w / 2 + 24, 24),
                align="right",
            )
        if question:
            ui.plate(box, None, ui.palette.sides[question.side], width=2)
            ui.flow(question.text, inside)
        if builder.prompt.setting_up:
            tip = "The computer answers this for you."
            autos = [Button("Auto", battle.computer.auto, key=AUTO, tip=tip)]
            if builder.prompt.models:
                tip = "It does this for the rest of your models. Any other choice is left to you."
                autos.append(
                    Button("Auto for all", battle.computer.auto_for_all, key=f"shift+{AUTO}", tip=tip)
                )
            draw_row(ui, inside.cut_bottom(40, 8), autos)
        elif question and question.standing:
            leave = partial(self._seat.leave_standing, question.side, question.topic)
            tip = "Answers this from now on. The menu can undo that."
            standing = [Button(label, partial(leave, label), tip=tip) for label, _ in question.standing]
            for line in reversed(wrapped(ui, standing, inside.w)):
                draw_chips(ui, inside.cut_bottom(28, 4), line)
            ui.caption("From now on", inside.cut_bottom(22, 4))
        if not builder.picked and builder.prompt.models:
            advice = "Click a ringed model on the table, or one in the list below. Picking commits nothing."
            ui.flow(advice, inside, colour=theme.DIM)
        keyed = zip(builder.actions, self._keys(builder), strict=True)
        draw_buttons(ui, inside, [self._button(builder, action, key) for action, key in keyed])
        if not builder.actions:
            self._draw_briefing(ui, inside)

    def _draw_briefing(self, ui: Ui, box: Box) -> None:
        """As much of it as there is room for."""
        ui.rule(box.cut_top(8))
        ui.caption("The aim", box.cut_top(24, 4))
        for point in self._seat.info.briefing:
            if ui.height(point, box.w, theme.NOTE) > box.h:
                break
            ui.flow(point, box, theme.NOTE, theme.DIM, gap=6)

    def _button(self, builder: OrderBuilder, action: Action, key: str) -> Button:
        return Button(
            action.label,
            partial(self._battle.choose, action),
            action.icon or "choose",
            key,
            action.hint,
            self._battle.explain(action.label),
            action.refusal or "",
            action is (builder.chosen or builder.mover),
        )

    def _draw_tip(self, ui: Ui, box: Box) -> None:
        ui.card(box, "Put the tip away", self._tips.dismiss, selected=True)
        inside = box.inset(14, 10)
        ui.icon("close", inside.cut_right(22, 6).cut_top(22), 16, theme.DIM)
        ui.paragraph(self._tips.tip, inside)

    def _draw_facts(self, ui: Ui, picture: Picture, box: Box) -> None:
        inside = ui.panel(box).inset(0, -3)
        ui.flow(picture.standing, inside, theme.NOTE, gap=3)
        inside.w += 14  # the scroll bar's own room
        with ui.scroll("facts", inside) as content:
            for label, value in picture.facts:
                row = content.cut_top(_fact_height(ui, (label, value), content.w))
                if row.h == _FACT:
                    ui.fact(row, label, value, self._battle.explain(label), theme.NOTE)
                else:
                    ui.spot(row, tip=self._battle.explain(label))
                    ui.paragraph(f"{label}: {value}", row, theme.NOTE, theme.DIM)

    def _draw_game_buttons(self, ui: Ui, secret: bool, box: Box) -> None:
        app, battle, seat = self._app, self._battle, self._seat
        stands = "" if seat.can_undo else "Nothing can be taken back: a roll of the dice stands."
        waiting = "" if battle.builder else "A hint is for when you decide."
        tip = "What the hard computer player would do in your seat, and why."
        hint = partial(battle.keeper.guard, battle.computer.ask_hint)
        first = [
            Button("Undo", battle.undo, "undo", "undo", disabled=stands),
            Button("Hint", hint, "hint", HINT, "", tip, waiting, battle.computer.hinting),
        ]
        second = [
            Button("Rules", partial(app.router.rules, seat.info), "rules", "rules"),
            Button("Help", lambda: app.push(HelpOverlay(app)), "help", "help"),
            Button("Menu", lambda: app.push(GameMenu(app, seat)), "menu", MENU),
        ]
        if secret:
            first.append(Button(PEEK, None, "sight", PEEK_KEY, tip="Hold this down to see your secret card."))
        for row, buttons in zip(box.rows(2, 6), (first, second), strict=True):
            draw_row(ui, row, buttons)


def _fact_height(ui: Ui, fact: tuple[str, str], width: float) -> float:
    """One too long for a line is wrapped."""
    fits = ui.width(fact[0], theme.NOTE) + ui.width(fact[1], theme.NOTE.strong) + 8 <= width
    return _FACT if fits else ui.height(": ".join(fact), width, theme.NOTE) + 2
