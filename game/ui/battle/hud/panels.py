"""The bar over a battle, and the panels that float down either side of it."""

from collections.abc import Callable
from functools import partial

from game.engine.picture import Model, Picture
from game.engine.text import bold, name, typed
from game.ui import theme
from game.ui.battle.advice import hint_advice
from game.ui.battle.controller import BattleController
from game.ui.battle.hud.card import card_height, draw_card
from game.ui.battle.hud.floating import GAP, HEAD, PAD, draw_floating, draw_panel, is_folded, panel_height
from game.ui.battle.hud.game_menu import GameMenu
from game.ui.battle.hud.log import Log
from game.ui.battle.hud.orders_panel import OrdersPanel
from game.ui.battle.secret import PEEK
from game.ui.battle.tips import Tips
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_tiles
from game.ui.tabletop.panels.help import FOLLOW, HINT, MENU, PEEK_KEY, HelpOverlay
from game.ui.tabletop.panels.minimap import draw_minimap
from game.ui.tabletop.panels.roster import draw_list, roster_height
from game.ui.tabletop.panels.tool_panel import tool_buttons
from game.ui.tabletop.panels.top_bar import Banner, draw_top_bar

WING = 372
"""The width of a column of panels, with its margins."""
_FACT = 21
_TOOL_ROW = 31
_LEAST_LOG, _MOST_LOG = 124, 340
_STANDING_SHARE = 0.25
"""Of its column, however long the roster is."""
_LEAST_MINIMAP, _MOST_MINIMAP = 112, 200
_SCROLL_BAR = 14 - 6
"""How far a scrolling list reaches into its panel's margin."""
_CARD_LINGERS = 1.2
"""Seconds in which the pointer can get from a model to its card."""


class Hud:
    def __init__(self, battle: BattleController, tips: Tips) -> None:
        self._battle, self._seat, self._app, self._tips = battle, battle.seat, battle.app, tips
        self._log, self.orders = Log(), OrdersPanel(battle)
        self._banner = Banner(None, "")
        self._heights: dict[str, tuple[object, float]] = {}
        self._carded, self._listed = "", ("", "")
        self._pointed, self._pointed_for = "", 0.0

    def update(self, dt: float) -> None:
        battle, now, table = self._battle, self._seat.now, self._battle.table
        if battle.watching:
            self._banner = self._playing()
        elif now.prompt is None:
            self._banner = Banner(None, bold("The game is over."))
        elif battle.computer.player:
            doing = "is setting up" if now.prompt.setting_up else "is playing"
            self._banner = Banner(now.prompt.side, f"The computer {doing}.", battle.computer.player.title())
        else:
            self._banner = Banner(now.prompt.side, self._next_step() or now.prompt.text, now.prompt.aside)
        entry = self._log.pointed(table.controls, battle.playback.entries)
        table.lit = entry.models if entry else set()
        on_card = table.controls.hovered and table.controls.hovered[0] == "card/"
        self._pointed_for -= 0 if on_card else dt
        if self._app.pointer == battle.tabbed_at:
            self._pointed_for = 0
        elif isinstance(table.hovered, Model):
            self._pointed, self._pointed_for = table.hovered.id, _CARD_LINGERS

    def _playing(self) -> Banner:
        acting = [entry.actor for entry in self._battle.playback.entries[-1:]]
        actor = next((model for model in self._battle.picture.models if model.id in acting), None)
        text = f"{name(actor.card.name, actor.side)} acts." if actor else self._battle.picture.clock.title
        return Banner(actor.side if actor else None, text, "Click to skip")

    def _next_step(self) -> str:
        """The prompt asks for a model. Once one is picked, the player needs to hear what comes next."""
        builder = self._battle.builder
        if not (builder and builder.picked) or builder.prompt.setting_up or builder.now.question:
            return ""
        model = builder.now.picture.model(builder.picked)
        if model.active or not model.ready:
            return ""
        other = ", or pick another" if len(builder.prompt.models) > 1 else ""
        allowed = [action for action in builder.actions if action.order.model and not action.refusal]
        if len(allowed) == 1 and allowed[0].aim is None:
            return f"Click {bold(allowed[0].label)} for {name(model.card.name, model.side)}{other}."
        return f"{bold('Give')} {name(model.card.name, model.side)} {bold('an order')}{other}."

    def draw(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        battle, picture = self._battle, self._battle.picture
        title, version = typed(self._seat.info.name), (picture.clock, picture.scores, self._banner)
        ui.cached("bar", bar, version, lambda box: draw_top_bar(ui, box, WING, title, picture, self._banner))
        self.orders.draw(ui, left)
        if battle.table.view.camera.zoom > 1:
            side = min(_MOST_MINIMAP, max(_LEAST_MINIMAP, left.h / 3))
            draw_minimap(ui, left.cut_bottom(side, GAP).inset(3), battle.table.view, picture)
        model = self._model_on_show(picture)
        card = left.cut_top(
            min(self._height(ui, "card", model, partial(card_height, ui, model, left.w)), left.h)
        )
        draw_floating(ui, "card", card, model, lambda box: draw_card(ui, box, model, battle.explain))
        self._draw_buttons(ui, right)
        self._draw_advice(ui, right)
        self._draw_standing(ui, right, picture)
        self._draw_roster(ui, right, picture)
        self._draw_log(ui, right)

    def _height(self, ui: Ui, name: str, version: object, measure: Callable[[], float]) -> float:
        """Of a panel's content, measured again only when that changes."""
        version = (version, ui.scale, ui.settings.units)
        if name not in self._heights or self._heights[name][0] != version:
            self._heights[name] = (version, measure())
        return self._heights[name][1]

    def _model_on_show(self, picture: Picture) -> Model:
        """The one pointed at, or else the one that matters most."""
        battle = self._battle
        if self._pointed_for > 0:
            return picture.model(self._pointed)
        choosable = battle.builder.prompt.models if battle.builder else ()
        own = (model.id for model in picture.models if model.side == battle.side)
        active = [model.id for model in picture.models if model.active]
        active += [entry.actor for entry in battle.playback.entries[-1:] if battle.watching]
        ids = (
            battle.inspected,
            battle.subject.id if battle.subject else "",
            *active,
            *choosable,
            self._carded,
        )
        self._carded = next(filter(None, (*ids, *own)), picture.models[0].id)
        return picture.model(self._carded)

    def _draw_advice(self, ui: Ui, column: Box) -> None:
        """The Hint or a tip. It stands beside the table, where it covers nothing that it is about."""
        battle, hint = self._battle, self._battle.computer.hint
        text = hint_advice(battle.builder.now, hint).text if hint and battle.builder else self._tips.tip
        text = "Thinking of a hint…" if battle.computer.hinting and not hint else text
        label, close = (
            ("hint", battle.computer.forget) if battle.computer.hinting else ("tip", self._tips.dismiss)
        )

        def draw(box: Box) -> None:
            ui.card(box, f"Put the {label} away", close, selected=True)
            inside = box.inset(PAD, 8)
            ui.icon("close", inside.cut_right(18, 4).cut_top(20), 15, theme.DIM)
            ui.paragraph(text, inside, theme.NOTE)

        if text:
            height = ui.height(text, column.w - 2 * PAD - 24, theme.NOTE) + 18
            draw_floating(ui, "advice", column.cut_top(min(height, column.h / 3), GAP), text, draw)

    def _draw_standing(self, ui: Ui, column: Box, picture: Picture) -> None:
        width = column.w - 2 * PAD - 2 + _SCROLL_BAR - 14
        aim = () if picture.clock.round else self._seat.info.briefing[:1]

        def draw(box: Box) -> None:
            box.w += _SCROLL_BAR
            with ui.scroll("facts", box) as content:
                for text in (*aim, picture.standing):
                    ui.flow(text, content, theme.NOTE, gap=2)
                for label, value in picture.facts:
                    row = content.cut_top(_fact_height(ui, (label, value), content.w))
                    if row.h == _FACT:
                        ui.fact(row, label, value, self._battle.explain(label), theme.NOTE)
                    else:
                        ui.spot(row, tip=self._battle.explain(label))
                        ui.paragraph(f"{label}: {value}", row, theme.NOTE, theme.DIM)

        def measure() -> float:
            words = sum(ui.height(text, width, theme.NOTE) + 2 for text in (*aim, picture.standing))
            return words + sum(_fact_height(ui, fact, width) for fact in picture.facts)

        height = self._height(ui, "facts", (aim, picture.facts, picture.standing), measure)
        spare = column.h - self._roster_height(ui, column, picture) - _LEAST_LOG - 2 * GAP
        room = max(2 * HEAD, column.h * _STANDING_SHARE, spare)
        box = column.cut_top(min(panel_height(self._app, "facts", height), room), GAP)
        draw_panel(self._app, ui, "facts", "How it stands", box, (aim, picture.facts, picture.standing), draw)

    def _roster_height(self, ui: Ui, column: Box, picture: Picture) -> float:
        width = column.w - 2 * PAD + 2 + _SCROLL_BAR
        height = self._height(ui, "roster", picture.models, partial(roster_height, ui, picture, width))
        return panel_height(self._app, "roster", height)

    def _draw_roster(self, ui: Ui, column: Box, picture: Picture) -> None:
        battle, builder = self._battle, self._battle.builder
        picked, choosable = (builder.picked, builder.prompt.models) if builder else ("", ())

        def draw(box: Box) -> None:
            box.update(box.x - 4, box.y, box.w + 4 + _SCROLL_BAR, box.h)
            click, drag = battle.click_listed, battle.drag_listed
            draw_list(ui, box, picture, picked, click, choosable, drag=drag, explain=battle.explain)

        log = HEAD + 2 if is_folded(self._app, "log") or column.h < 2 * _LEAST_LOG else _LEAST_LOG
        box = column.cut_top(min(self._roster_height(ui, column, picture), column.h - log - GAP), GAP)
        draw_panel(self._app, ui, "roster", "Warbands", box, (picture.models, picked, choosable), draw)
        wanted = picked or next(iter(choosable), "")
        if wanted and (place := (wanted, picture.model(wanted).tray)) != self._listed:
            # A model in reserve is seen nowhere else, and its tray is at the foot of the list.
            self._listed = place
            for spot in ui.controls.spots:
                if spot.label == wanted and spot.scroll:
                    spot.scroll.reveal(spot.rect)

    def _draw_log(self, ui: Ui, column: Box) -> None:
        playback, log = self._battle.playback, self._log

        def draw(box: Box) -> None:
            box.w += _SCROLL_BAR
            log.draw(ui, box, playback.entries)

        entries, width = playback.entries, column.w - 2 * PAD - 2 + _SCROLL_BAR
        version = (playback.jumps, len(entries), *(len(entry.told) for entry in entries[-2:]), log.toggled)
        content = self._height(ui, "log", version, partial(log.height, ui, width, entries))
        height = min(panel_height(self._app, "log", min(content, _MOST_LOG)), column.h)
        if height >= _LEAST_LOG / 2 or is_folded(self._app, "log"):
            draw_panel(self._app, ui, "log", "Battle log", column.cut_top(height), version, draw)

    def _draw_buttons(self, ui: Ui, column: Box) -> None:
        """Cuts their room off the bottom of the column. Their keys work, so they never fold."""
        app, battle, seat, table = self._app, self._battle, self._seat, self._battle.table
        stands = "" if seat.can_undo else "Nothing can be taken back: a roll of the dice stands."
        waiting = "" if battle.builder else "Ask for a hint when it is your turn to decide."
        advice = "What the hard computer player would do in your seat, and why."
        follows = app.settings.camera_follows
        follow = partial(app.change_settings, camera_follows=not follows)
        tools = [
            *tool_buttons(app, table.tools, table.view),
            Button("Follow", follow, key=FOLLOW, tip="The camera frames the action.", selected=follows),
            Button("All", table.view.camera.show_all, key="home", tip="Shows the whole table."),
        ]
        hint = partial(battle.keeper.guard, battle.computer.ask_hint)
        game = [
            Button("Undo", battle.undo, key="undo", disabled=stands),
            Button("Hint", hint, "", HINT, "", advice, waiting, battle.computer.hinting),
            Button("Rules", partial(app.router.rules, seat.info), key="rules"),
            Button("Help", lambda: app.push(HelpOverlay(app)), key="help"),
            Button("Menu", lambda: app.push(GameMenu(app, seat)), key=MENU),
        ]
        if battle.keeper.has_secret:
            game.append(Button(PEEK, None, key=PEEK_KEY, tip="Hold this down to see your secret card."))
        rows = (tools[:4], tools[4:], game[:3], game[3:])

        def draw(box: Box) -> None:
            ui.panel(box)
            for row, buttons in zip(box.inset(5).rows(len(rows), 3), rows, strict=True):
                draw_tiles(ui, row, [button._replace(icon="") for button in buttons])

        state = tuple((button.label, button.disabled, button.selected) for button in (*tools, *game))
        draw_floating(ui, "game", column.cut_bottom(_TOOL_ROW * len(rows) + 10, GAP), state, draw)


def _fact_height(ui: Ui, fact: tuple[str, str], width: float) -> float:
    """One too long for a line is wrapped."""
    fits = ui.width(fact[0], theme.NOTE) + ui.width(fact[1], theme.NOTE.strong) + 8 <= width
    return _FACT if fits else ui.height(": ".join(fact), width, theme.NOTE) + 2
