"""The battle screen: a controller and its table, the panels round it, tips, and perhaps a tutorial."""

import pygame

from game.engine.text import typed
from game.session.coach import Coach
from game.session.view import SeatView
from game.table.bases import gap
from game.ui import theme
from game.ui.app import App, Screen
from game.ui.battle.advice import draw_advice, hint_advice
from game.ui.battle.controller import BattleController
from game.ui.battle.director import Director
from game.ui.battle.hud.floating import GAP
from game.ui.battle.hud.panels import WING, Hud
from game.ui.battle.hud.tutorial import TutorialPanel
from game.ui.battle.secret import draw_secret
from game.ui.battle.tips import Tips
from game.ui.keeping import TROUBLE_SECONDS
from game.ui.kit import Ui
from game.ui.tabletop.miniatures import SMALL
from game.ui.tabletop.overlays.preview import base_named
from game.ui.tabletop.panels import top_bar
from game.ui.tabletop.pen import Pen

_LAST_LOOK = 1.5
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
        self._hud = Hud(battle, self.tips)
        self._director = Director(battle)
        self._over_for = 0.0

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

    def update(self, dt: float) -> None:
        app, battle = self.app, self.battle
        if self.tutorial:
            self.tutorial.update()
        battle.update(dt)
        self._hud.update(dt)
        self.tips.update(dt)
        battle.computer.update(may_act=not battle.playback.busy)
        for trouble in self.seat.troubles():
            app.toast(typed(trouble), TROUBLE_SECONDS)
        battle.pointed_action = self._hud.orders.pointed_action()
        self._director.update()
        self.table.update(dt)
        if battle.builder and app.top is self:
            self.tips.tell(battle.builder, self._crowded_and_small())
        elif self.seat.now.outcome and not battle.playback.busy:
            self._over_for += dt
            speed = app.settings.animation_speed
            if not speed or self._over_for * speed >= _LAST_LOOK:
                app.router.game_over(self.seat, taught=self.tutorial is not None)

    def _crowded_and_small(self) -> bool:
        """Whether the model in hand is too small to tell from an enemy beside it."""
        model, scale = self.battle.subject, self.table.view.camera.scale
        if not (model and model.base and 2 * model.base.radius * scale < SMALL):
            return False
        foes = (foe.base for foe in self.battle.picture.models if foe.base and foe.side != model.side)
        return any(gap(model.base, foe) * scale < SMALL for foe in foes)

    def draw(self, ui: Ui) -> None:
        table = ui.window
        bar = table.cut_top(top_bar.HEIGHT)
        clear = table.copy()
        left, right = clear.cut_left(WING).inset(GAP), clear.cut_right(WING).inset(GAP)
        self.table.draw_table(ui, table, clear, self._draw_over, self._who_matters())
        if self.tutorial:
            self.tutorial.draw(ui, right)
        self._hud.draw(ui, bar, left, right)
        if self.tutorial:
            self.tutorial.light_button(ui)
        if self.battle.peek.held and (secret := self.battle.keeper.readable):
            draw_secret(ui, ui.window, self.battle.side, secret)

    def _who_matters(self) -> set[str]:
        """Those to be picked from or aimed at, or who have a part in what is being shown."""
        battle, builder, intent = self.battle, self.battle.builder, self.table.preview.intent
        if builder is None:
            return {id for entry in battle.playback.entries[-1:] if entry.actor for id in entry.models}
        step = self.tutorial and self.tutorial.step
        named = {model.id for model in battle.picture.models if model.active} | set(
            step.rings if step else ()
        )
        if intent and intent.ghost:
            return named | {danger.foe.id for danger in self.table.preview.dangers or () if danger.foe.ready}
        return named | (builder.targets if builder.picked else set(builder.prompt.models))

    def _draw_over(self, pen: Pen) -> None:
        builder, picture = self.battle.builder, self.battle.picture
        if builder is None:
            return
        if not builder.picked:
            colour = theme.mix(pen.ui.palette.sides[builder.prompt.side], theme.TEXT, 0.6)
            for id in builder.prompt.models:
                if base := base_named(picture, id):
                    pen.ring(base, colour, 1.5, out=3)
        for model in picture.models if builder.now.question else ():
            if model.active and model.base:
                pen.ring(model.base, theme.TEXT, 2.5, out=4)
        intent = self.table.preview.intent
        for id in () if intent and intent.ghost else sorted(builder.targets):
            if base := base_named(picture, id):
                pen.ring(base, theme.TEXT, 1.5, out=4, dash=4)
        hint = self.battle.computer.hint
        lesson = self.tutorial and self.tutorial.advice()
        if advice := hint_advice(builder.now, hint) if hint else lesson:
            draw_advice(pen, advice)
        self.table.preview.draw(pen, picture, builder.waypoints)
