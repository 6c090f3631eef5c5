"""The bar and the two columns round a battle."""

from functools import partial
from typing import TYPE_CHECKING

from game.engine.orders import Action
from game.engine.picture import Model, Picture
from game.engine.text import bold, name
from game.storage.settings import SHORTCUTS
from game.ui import theme
from game.ui.battle import tool_panel
from game.ui.battle.action_panel import Button, draw_buttons, draw_chips, draw_row, wrapped
from game.ui.battle.card import card_height, draw_card
from game.ui.battle.commander import Commander
from game.ui.battle.game_menu import GameMenu
from game.ui.battle.help import AUTO, HINT, MENU, Help
from game.ui.battle.log import Log
from game.ui.battle.roster import draw_roster, roster_height
from game.ui.battle.secret import PEEK, PEEK_KEY
from game.ui.battle.table_screen import draw_pane
from game.ui.battle.top_bar import Banner, draw_top_bar
from game.ui.kit import Box, Ui
from game.ui.screens.rules import RulesPanel

if TYPE_CHECKING:
    from game.ui.battle.screen import BattleScreen

_FIXED_KEYS = (tool_panel.PIN, tool_panel.GUIDES, tool_panel.UNITS, PEEK_KEY, HINT, MENU)
_GAPS = 10
_FACT = 22
_LEAST_LOG = 110
_ORDERS = 366
"""The least height of the panel of orders."""


class Hud:
    def __init__(self, screen: "BattleScreen") -> None:
        self._screen, self._session, self._app = screen, screen.session, screen.app
        self._log = Log()
        self._banner = Banner(None, "")
        self._carded = ""

    def update(self) -> None:
        screen, now = self._screen, self._session.now
        if screen.watching:
            self._banner = self._banner._replace(aside="Click to skip")
        elif now.prompt is None:
            self._banner = Banner(None, bold("The game is over."))
        elif screen.computer.player:
            doing = "is setting up" if now.prompt.setting_up else "is playing"
            self._banner = Banner(now.prompt.side, f"The computer {doing}.", screen.computer.player.title())
        else:
            self._banner = Banner(now.prompt.side, self._next_step() or now.prompt.text, now.prompt.aside)

    def _next_step(self) -> str:
        """The prompt asks for a model. Once one is picked, the player needs to hear what comes next."""
        commander = self._screen.commander
        if not (commander and commander.picked) or commander.prompt.setting_up or commander.now.question:
            return ""
        model = commander.now.picture.model(commander.picked)
        if model.active or not model.ready:
            return ""
        other = ", or pick another" if len(commander.prompt.models) > 1 else ""
        return f"{bold('Give')} {name(model.card.name, model.side)} {bold('an order')}{other}."

    def _keys(self, commander: Commander) -> list[str]:
        settings = self._app.settings
        taken = [settings.key(name) for name in SHORTCUTS if name != "end"]
        return commander.keys([*taken, *_FIXED_KEYS, *([AUTO] if commander.prompt.setting_up else [])])

    def pointed_action(self) -> Action | None:
        """The one whose button the pointer is on."""
        controls, commander = self._screen.controls, self._screen.commander
        if not (commander and controls.hovered and controls.hovered[0] == "orders/"):
            return None
        spot, key = controls.find(controls.hovered), self._app.settings.key
        keyed = zip(commander.actions, self._keys(commander), strict=True)
        return next((action for action, name in keyed if spot and name and key(name) == spot.key), None)

    def draw(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        screen, picture = self._screen, self._screen.picture
        title, wing = self._session.scenario.info.name, left.w - 2 * theme.GUTTER + 4
        version = (picture.clock, picture.scores, self._banner)
        ui.cached("bar", bar, version, lambda box: draw_top_bar(ui, box, wing, title, picture, self._banner))
        for column in (left, right):
            ui.fill(column.cut_top(3), theme.BACK)
            ui.fill(column.cut_bottom(3), theme.BACK)
        self._draw_left(ui, left, picture)

        secret = screen.keeper.has_secret
        state = (self._session.can_undo, screen.commander is None, screen.computer.hinting, secret)
        draw_pane(ui, "game", right.cut_bottom(92), state, partial(self._draw_game_buttons, ui, secret))
        screen.draw_tools(ui, right.cut_bottom(tool_panel.HEIGHT))
        facts = (
            ui.height(picture.standing, right.w - 56, theme.NOTE)
            + sum(_fact_height(ui, fact, right.w - 56) for fact in picture.facts)
            + 32
        )
        version_of_facts = (picture.facts, picture.standing)
        draw_facts = partial(self._draw_facts, ui, picture)
        draw_pane(ui, "facts", right.cut_bottom(min(facts, right.h * 0.55)), version_of_facts, draw_facts)
        if tip := screen.news.tip:
            room = right.cut_top(min(ui.height(tip, right.w - 80, theme.BODY) + 30, right.h - _LEAST_LOG))
            draw_pane(ui, "tip", room, tip, partial(self._draw_tip, ui))
        log = screen.playback.log
        version_of_log = (len(log), *log[-1:])
        draw_pane(ui, "log", right, version_of_log, lambda box: self._log.draw(ui, box, log))

    def _draw_left(self, ui: Ui, column: Box, picture: Picture) -> None:
        screen, commander = self._screen, self._screen.commander
        model = self._model_on_show(picture)
        card = column.cut_top(card_height(picture, column.h > 900) + _GAPS)
        draw_pane(ui, "card", card, model, lambda box: draw_card(ui, box, model, screen.explain))
        picked = commander.picked if commander else ""
        choosable = commander.prompt.models if commander else ()
        roster = column.cut_bottom(min(roster_height(picture) + _GAPS, column.h * 0.44, column.h - _ORDERS))
        version = (picture.models, picked, choosable)
        draw_pane(
            ui,
            "roster",
            roster,
            version,
            lambda box: draw_roster(
                ui, box, picture, picked, screen.click_listed, choosable, drag=screen.drag_listed
            ),
        )
        state = (commander, picked, commander and commander.chosen, screen.watching, screen.computer.player)
        draw_pane(ui, "orders", column, state, partial(self._draw_orders, ui))

    def _model_on_show(self, picture: Picture) -> Model:
        """The one pointed at, or else the one that matters most."""
        screen = self._screen
        if isinstance(screen.hovered, Model) and self._app.pointer != screen.tabbed_at:
            return picture.model(screen.hovered.id)
        choosable = screen.commander.prompt.models if screen.commander else ()
        own = (model.id for model in picture.models if model.side == screen.side)
        active = (model.id for model in picture.models if model.active)
        ids = (
            screen.inspected,
            screen.subject.id if screen.subject else "",
            *active,
            *choosable,
            self._carded,
        )
        self._carded = next(filter(None, (*ids, *own)), picture.models[0].id)
        return picture.model(self._carded)

    def _draw_orders(self, ui: Ui, box: Box) -> None:
        screen, commander = self._screen, self._screen.commander
        if commander is None:
            inside = ui.panel(box, "Orders")
            if screen.watching:
                Button("Skip", screen.playback.skip, "next", "return").draw(ui, inside.cut_top(44, 10))
            elif screen.computer.player:
                ui.flow("The computer is thinking. You can measure meanwhile.", inside, colour=theme.DIM)
            self._draw_briefing(ui, inside)
            return
        question = commander.now.question
        inside = ui.panel(
            box, "Your answer" if question else "Set-up" if commander.prompt.setting_up else "Orders"
        )
        if commander.picked:
            model = commander.now.picture.model(commander.picked)
            ui.line(
                name(model.card.name, model.side),
                Box(box.centerx - 40, box.y + 12, box.w / 2 + 24, 24),
                align="right",
            )
        if question:
            ui.plate(box, None, ui.palette.sides[question.side], width=2)
            ui.flow(question.text, inside)
        if commander.prompt.setting_up:
            tip = "The computer answers this for you."
            autos = [Button("Auto", screen.computer.auto, key=AUTO, tip=tip)]
            if commander.prompt.models:
                tip = "It does this for the rest of your models. Any other choice is left to you."
                autos.append(
                    Button("Auto for all", screen.computer.auto_for_all, key=f"shift+{AUTO}", tip=tip)
                )
            draw_row(ui, inside.cut_bottom(40, 8), autos)
        elif question and question.standing:
            leave = partial(self._session.leave_standing, question.side, question.topic)
            tip = "Answers this from now on. The menu can undo that."
            standing = [Button(label, partial(leave, label), tip=tip) for label, _ in question.standing]
            for line in reversed(wrapped(ui, standing, inside.w)):
                draw_chips(ui, inside.cut_bottom(28, 4), line)
            ui.caption("From now on", inside.cut_bottom(22, 4))
        if not commander.picked and commander.prompt.models:
            advice = "Click a ringed model on the table, or one in the list below. Picking commits nothing."
            ui.flow(advice, inside, colour=theme.DIM)
        keyed = zip(commander.actions, self._keys(commander), strict=True)
        draw_buttons(ui, inside, [self._button(commander, action, key) for action, key in keyed])
        if not commander.actions:
            self._draw_briefing(ui, inside)

    def _draw_briefing(self, ui: Ui, box: Box) -> None:
        """As much of it as there is room for."""
        ui.rule(box.cut_top(8))
        ui.caption("The aim", box.cut_top(24, 4))
        for point in self._session.scenario.info.briefing:
            if ui.height(point, box.w, theme.NOTE) > box.h:
                break
            ui.flow(point, box, theme.NOTE, theme.DIM, gap=6)

    def _button(self, commander: Commander, action: Action, key: str) -> Button:
        return Button(
            action.label,
            partial(self._screen.choose, action),
            action.icon or "choose",
            key,
            action.hint,
            self._screen.explain(action.label),
            action.refusal or "",
            action is (commander.chosen or commander.mover),
        )

    def _draw_tip(self, ui: Ui, box: Box) -> None:
        news = self._screen.news
        ui.card(box, "Put the tip away", news.dismiss, selected=True)
        inside = box.inset(14, 10)
        ui.icon("close", inside.cut_right(22, 6).cut_top(22), 16, theme.DIM)
        ui.paragraph(news.tip, inside)

    def _draw_facts(self, ui: Ui, picture: Picture, box: Box) -> None:
        inside = ui.panel(box).inset(0, -3)
        ui.flow(picture.standing, inside, theme.NOTE, gap=3)
        inside.w += 14  # the scroll bar's own room
        with ui.scroll("facts", inside) as content:
            for label, value in picture.facts:
                row = content.cut_top(_fact_height(ui, (label, value), content.w))
                if row.h == _FACT:
                    ui.fact(row, label, value, self._screen.explain(label), theme.NOTE)
                else:
                    ui.spot(row, tip=self._screen.explain(label))
                    ui.paragraph(f"{label}: {value}", row, theme.NOTE, theme.DIM)

    def _draw_game_buttons(self, ui: Ui, secret: bool, box: Box) -> None:
        app, screen, session = self._app, self._screen, self._session
        stands = "" if session.can_undo else "Nothing can be taken back: a roll of the dice stands."
        waiting = "" if screen.commander else "A hint is for when you decide."
        tip = "What the hard computer player would do in your seat, and why."
        hint = partial(screen.keeper.guard, screen.computer.ask_hint)
        first = [
            Button("Undo", screen.undo, "undo", "undo", disabled=stands),
            Button("Hint", hint, "hint", HINT, "", tip, waiting, screen.computer.hinting),
        ]
        second = [
            Button("Rules", lambda: app.push(RulesPanel(app, session.scenario.info)), "rules", "rules"),
            Button("Help", lambda: app.push(Help(app)), "help", "help"),
            Button("Menu", lambda: app.push(GameMenu(app, session)), "menu", MENU),
        ]
        if secret:
            first.append(Button(PEEK, None, "sight", PEEK_KEY, tip="Hold this down to see your secret card."))
        for row, buttons in zip(box.rows(2, 6), (first, second), strict=True):
            draw_row(ui, row, buttons)


def _fact_height(ui: Ui, fact: tuple[str, str], width: float) -> float:
    """One too long for a line is wrapped."""
    fits = ui.width(fact[0], theme.NOTE) + ui.width(fact[1], theme.NOTE.strong) + 8 <= width
    return _FACT if fits else ui.height(": ".join(fact), width, theme.NOTE) + 2
