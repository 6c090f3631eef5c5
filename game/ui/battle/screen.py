"""The battle screen: a controller and its table, the panels round it, tips, and perhaps a tutorial."""

import pygame

from game.engine.text import typed
from game.session.coach import Coach
from game.session.view import SeatView
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.battle.advice import draw_advice, hint_advice
from game.ui.battle.controller import BattleController
from game.ui.battle.director import Director
from game.ui.battle.hud.panels import Hud
from game.ui.battle.hud.tutorial import TutorialPanel
from game.ui.battle.secret import draw_secret
from game.ui.battle.tips import Tips
from game.ui.keeping import TROUBLE_SECONDS
from game.ui.kit import Box, Ui
from game.ui.tabletop.lanes import cut_lanes, draw_lanes, has_reserves
from game.ui.tabletop.overlays.preview import base_named, draw_preview
from game.ui.tabletop.panels.frame import clear_round_table, frame_of
from game.ui.tabletop.pen import Pen
from game.ui.tabletop.table_view import RIM, THIN_RIM

_LAST_LOOK = 2.0
"""Seconds for which the final position stays in sight."""


class BattleScreen(Screen):
    fills_window = True
    tab_moves_focus = False

    def __init__(self, app: App, seat: SeatView, coach: Coach | None = None) -> None:
        super().__init__(app)
        self.seat = seat
        self.battle = battle = BattleController(self, seat, coach)
        self.table = battle.table
        self.tips = Tips(app, seat.info, battle.keeper, tips=coach is None)
        self.tutorial = TutorialPanel(battle, coach) if coach else None
        self.hud = self._new_hud()
        self._director = Director(battle)
        self._over_for, self._table_was = 0.0, Box(0, 0, 0, 0)
        self._lanes = has_reserves(seat.opening)

    def _new_hud(self) -> Hud:
        return Hud(self.battle, self.tips, self.tutorial)

    def handle(self, event: pygame.Event) -> None:
        self.battle.peek.handle(event)
        self.table.handle(event)

    def shown(self) -> None:
        self.table.shown()
        self.battle.peek.let_go()

    def secure(self) -> None:
        self.seat.secure()

    def closed(self) -> None:
        self.seat.close()
        self.table.closed()

    def animating(self) -> bool:
        return self.table.animating() or self.seat.computer.thinking or bool(self.seat.now.outcome)

    def covers_its_panels(self) -> bool:
        return self.battle.peek.held or self.tutorial is not None

    def toast_room(self, ui: Ui) -> Box:
        return frame_of(ui.window, self._lanes).prompt

    def update(self, dt: float) -> None:
        app, battle = self.app, self.battle
        if self.tutorial:
            self.tutorial.update()
        battle.update(dt)
        self.tips.update(dt)
        battle.computer.update(may_act=not (battle.playback.busy or battle.watching or battle.paused))
        for trouble in self.seat.troubles():
            app.toast(typed(trouble), TROUBLE_SECONDS)
        battle.pointed_action = self.hud.orders.pointed_action()
        self.table.update(dt)
        self._director.update()
        self._lanes = self._lanes or has_reserves(battle.picture)
        if battle.builder and app.top is self:
            self.tips.tell(battle.builder)
        self.hud.update(dt)
        if self.seat.now.outcome and not battle.playback.busy:
            self._over_for += dt
            speed = app.settings.animation_speed
            if not speed or self._over_for * speed >= _LAST_LOOK:
                app.router.game_over(self.seat, taught=self.tutorial is not None)

    def draw(self, ui: Ui) -> None:
        battle, builder, frame = self.battle, self.battle.builder, frame_of(ui.window, self._lanes)
        table = frame.table.copy()
        lanes = cut_lanes(table) if self._lanes else None
        self.table.view.rim = THIN_RIM if lanes else RIM
        ui.intact &= table == self._table_was
        self._table_was = table
        if not ui.intact:
            clear_round_table(ui, table)
        self.table.draw(ui, table, self._draw_over, self._who_matters(), spotlight=battle.computers_go)
        if lanes:
            picked, choosable = (builder.picked, builder.prompt.models) if builder else ("", ())
            draw_lanes(ui, lanes, battle.picture, picked, choosable, battle.click_listed, battle.drag_listed)
        self.hud.draw(ui, frame)
        if self.tutorial:
            self.tutorial.light_button(ui)
        if battle.peek.held and (secret := battle.keeper.readable):
            draw_secret(ui, ui.window, battle.side, secret)

    def _who_matters(self) -> set[str]:
        """Those who have a part in what is being shown, or whom a lesson names."""
        entry, step = self.battle.playback.entry, self.tutorial and self.tutorial.step
        if self.battle.watching and entry and entry.actor:
            return {entry.actor, *entry.targets}
        return set(step.rings) if step else set()

    def _draw_over(self, pen: Pen) -> None:
        builder, picture = self.battle.builder, self.battle.picture
        if builder is None:
            return
        if not builder.picked:
            colour = theme.mix(pen.ui.palette.sides[builder.prompt.side], theme.TEXT, 0.6)
            for id in builder.prompt.models:
                if base := base_named(picture, id):
                    pen.ring(base, colour, 2, out=6)
        for model in picture.models if builder.now.question else ():
            if model.active and model.base:
                pen.ring(model.base, theme.TEXT, 2.5, out=5)
        intent = self.table.weighing.intent
        for id in () if intent and intent.ghost else sorted(builder.targets):
            if base := base_named(picture, id):
                pen.ring(base, pen.ui.palette.good, 1.5, out=6, dash=4)
        for action in builder.actions:
            if (zone := action.zone) and all(each.label != action.label for each in picture.zones):
                pen.label(action.label, ((zone[0] + zone[2]) / 2, (zone[1] + zone[3]) / 2))
        hint = self.battle.computer.hint
        lesson = self.tutorial and self.tutorial.advice()
        if advice := hint_advice(builder.now, hint) if hint else lesson:
            draw_advice(pen, advice)
        draw_preview(pen, picture, self.table.weighing, builder.waypoints, self.table.draw_ghost)
