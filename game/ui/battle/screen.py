"""The battle screen: it turns clicks into orders for a session, and shows what comes of them."""

from collections.abc import Callable
from functools import cache, partial

import pygame
from msgspec.structs import replace

from game.engine.events import Moved, Rolled
from game.engine.orders import Action, OnRoute, OnSpot, OnTarget, Order
from game.engine.picture import Marker, Model, Picture
from game.engine.record import HUMAN
from game.engine.sides import BLUE
from game.engine.text import bold, plain
from game.session import Session
from game.storage.autosave import Autosaver
from game.table.bases import gap
from game.table.lengths import Point
from game.ui import theme
from game.ui.app import App
from game.ui.battle.areas import paint_ground, reach_mark
from game.ui.battle.backdrop import Mark
from game.ui.battle.commander import Commander, Intent
from game.ui.battle.computer import Computer
from game.ui.battle.figures import SMALL
from game.ui.battle.game_menu import save
from game.ui.battle.guidance import Guide, draw_advice, hint_advice
from game.ui.battle.hud import Hud
from game.ui.battle.news import News
from game.ui.battle.pen import Pen
from game.ui.battle.playback import Playback
from game.ui.battle.preview import base_named
from game.ui.battle.secret import Peek, SecretKeeper, draw_secret
from game.ui.battle.table_screen import TableScreen
from game.ui.battle.tools import Survey
from game.ui.kit import Box, Screen, Ui
from game.ui.rulebook import explain
from game.ui.screens.end import EndScreen

__all__ = ["BattleScreen", "Guide"]

_GRACE = 0.25
"""A click so soon after an animation was meant to skip it, and gives no order."""
_NOTICE = 9
"""Seconds that are long enough to read of a trouble."""
_LAST_LOOK = 1.5
"""Seconds for which the final position stays in sight."""


class BattleScreen(TableScreen):
    def __init__(
        self,
        app: App,
        session: Session,
        quick: bool = False,
        *,
        guide: Guide | None = None,
        ending: Callable[[App, Session], Screen] = EndScreen,
    ) -> None:
        """`quick` answers all of the set-up. `ending` makes the screen that follows the game."""
        record = session.record
        super().__init__(
            app, _survey(session), Playback(app, record.opening, record.history), record.setup.map
        )
        self.session, self.guide, self._ending = session, guide, ending
        self.computer = Computer(session, quick)
        self.peek, self.keeper = Peek(self), SecretKeeper(app, session)
        self.inspected = ""
        """A model clicked on just to look at."""
        self.tabbed_at: tuple[int, int] | None = None
        """Where the pointer lay when the keys last picked a model. Until it moves, the card ignores it."""
        self._commander: Commander | None = None
        self._hud = Hud(self)
        self._beats = len(record.history)
        self._gliding = False
        self._aimed: tuple[object, Intent | None] = (None, None)
        self._warned: set[tuple[int, str, str]] = set()
        self.news = News(app, session, self.keeper, tips=guide is None)
        self._over_for = self._grace = 0.0
        self._saver = Autosaver(record)
        session.watchers += [self._saver, self._catch_up]
        self._catch_up()

    def closed(self) -> None:
        self.session.watchers = [w for w in self.session.watchers if w not in (self._saver, self._catch_up)]
        self.computer.thinker.close()
        self._saver.close()
        super().closed()

    def _catch_up(self) -> None:
        session, record = self.session, self.session.record
        news, prompt = record.history[self._beats :], session.now.prompt
        if self.keeper.follow():
            self.peek.let_go()
        if len(record.history) < self._beats:
            self.playback.jump(record.opening, record.history)
        own = session.decider == HUMAN and prompt and all(beat.side == prompt.side for beat in news)
        rolled = any(isinstance(event, Rolled) for beat in news for event in beat.events)
        self._gliding = bool(own and not rolled and not self.watching)
        for beat in news:
            self.playback.queue(beat)
        self._beats, self.survey = len(record.history), _survey(session)
        picked = self._commander.picked if self._commander else ""
        acting = any(model.active and model.id == picked for model in session.now.picture.models)
        # The opponent watches the preview too, so it is worked out from what is public.
        self._commander = (
            Commander(session.now.seen_by(None), picked if acting else "")
            if session.decider == HUMAN
            else None
        )

    # How things stand

    @property
    def watching(self) -> bool:
        """Something is being shown that the player must see before deciding. Their own move is not that."""
        return self.playback.busy and not self._gliding

    @property
    def commander(self) -> Commander | None:
        """None unless a human can give an order now."""
        return None if self.watching or self.computer.player else self._commander

    @property
    def picture(self) -> Picture:
        return self.playback.picture if self.watching else self.session.now.picture

    @property
    def subject(self) -> Model | None:
        picked = self.commander.picked if self.commander else ""
        return next((model for model in self.picture.models if model.id == (picked or self.inspected)), None)

    @property
    def side(self) -> int:
        return BLUE if self.keeper.side is None else self.keeper.side

    def thing_at(self, point: Point) -> Model | Marker | None:
        """A marker that the chosen action is aimed at can be clicked through a model."""
        aimed = self.commander.targets if self.commander and self.commander.chosen else ()
        markers = tuple(marker for marker in self.picture.markers if marker.id in aimed)
        return self.view.thing_at(
            replace(self.picture, models=(), markers=markers), point
        ) or super().thing_at(point)

    def explain(self, text: str) -> str:
        return explain(self.session.scenario.info.system.id, text)

    def describe(self, marker: Marker) -> str:
        entry, label = self.explain(marker.label), marker.label
        return entry if plain(entry).startswith(f"{label}.") else f"{bold(label)}\n{entry}".strip()

    # Orders

    def click(self, point: Point, thing: Model | Marker | None) -> None:
        commander = self.commander
        if self.watching:
            self.playback.skip()
        elif commander and thing and commander.would_pick(thing.id):
            self.pick(thing.id)
        elif commander and (intent := commander.at(point, thing, self.pull)):
            if self.shifted and intent.route and not intent.forecast.refusal:
                commander.waypoints += (intent.route.end,)
            elif not self._grace:
                self.order(intent)
        else:
            self.inspected = thing.id if isinstance(thing, Model) else ""

    def click_listed(self, id: str) -> None:
        """On a model in the roster."""
        commander = self.commander
        if commander and commander.would_pick(id):
            self.pick(id)
        elif commander and id in commander.targets and (intent := commander.on_target(id)):
            self.order(intent)
        else:
            self.inspected = id
        self._reveal(id)

    def drag_listed(self, id: str, pixel: tuple[int, int]) -> None:
        """From the roster. Once over the table, the model is carried like any other."""
        over = self.view.camera.view.collidepoint(pixel)
        if over and not self.tools.mode and self.grab(self.picture.model(id)):
            self.carry(pixel)

    def pick(self, id: str) -> None:
        if self.commander and id != self.commander.picked:
            self.commander.pick(id)
        self.inspected = ""

    def grab(self, model: Model) -> bool:
        if not (self.commander and model.id in self.commander.prompt.models):
            return False
        self.pick(model.id)
        return self.commander.mover is not None

    def drop(self, point: Point) -> None:
        """Put back on its own base, the model stays where it was."""
        moved = self.view.thing_at(self.picture, point) != self.subject
        if moved and self.commander and (intent := self.commander.toward(point, self.pull)):
            self.order(intent)

    def choose(self, action: Action) -> None:
        """A button. An action with one target and nothing to weigh needs no aiming."""
        commander = self.commander
        if commander is None:
            return
        self.tools.switch("")
        if action.aim is None:
            self.order(commander.plain(action))
            return
        commander.choose(action)
        only = isinstance(action.aim, OnTarget) and len(action.aim.targets) == 1 and not action.aim.ground
        if only and (intent := commander.on_target(commander.focus)) and not intent.forecast.chances:
            self.order(intent)

    def order(self, intent: Intent) -> None:
        """A grave order is asked about, once for each model and round."""
        now, order = self.session.view, intent.order
        if refusal := intent.forecast.refusal or (self.guide and self.guide.objection(now, order)):
            self.app.toast(refusal)
            return
        warnings = [
            (now.picture.clock.round, order.model, n.text) for n in intent.forecast.notes if n.confirm
        ]
        if self._warned.issuperset(warnings):
            self._give(order)
            return

        def go_on() -> None:
            self._warned.update(warnings)
            self._give(order)

        self.app.ask(
            "Are you sure?", "\n".join(text for _, _, text in warnings), {intent.action.label: go_on}
        )

    def _give(self, order: Order) -> None:
        self.playback.skip()
        self.inspected = ""
        self.session.give(order)

    def undo(self) -> None:
        before = list(self.session.record.history)
        self.computer.forget()
        self.playback.skip()
        self.session.undo()
        self._warned.clear()
        model = before[len(self.session.record.history)].order.model
        if self.commander and model in self.commander.prompt.models:
            self.pick(model)

    def back_out(self) -> None:
        if self.watching:
            self.playback.skip()
        elif self.computer.hinting:
            self.computer.forget()
        elif not (self.commander and self.commander.back_out()):
            self.inspected = ""

    def handle(self, event: pygame.Event) -> None:
        self.peek.handle(event)
        super().handle(event)

    def shown(self) -> None:
        super().shown()
        self.peek.let_go()

    def press(self, key: str) -> None:
        commander, settings = self.commander, self.app.settings
        greyed = next(
            (spot.disabled for spot in self.controls.spots if spot.key == key and spot.disabled), ""
        )
        if key == settings.key("save"):
            save(self.app, self.session)
        elif self.watching and key == "return":
            self.playback.skip()
        elif greyed:
            self.app.toast(greyed)
        elif commander and key.removeprefix("shift+") == settings.key("next_model"):
            self.tabbed_at = self.app.pointer
            self._reveal(commander.step(-1 if key.startswith("shift+") else 1))
        elif commander and key == "return":
            if commander.focus and (intent := commander.on_target(commander.focus)):
                self.order(intent)
            elif hint := self.computer.hint:
                self.order(commander.plain(Action(hint.order, "Follow the hint")))

    def _reveal(self, id: str) -> None:
        if base := base_named(self.picture, id):
            self.view.camera.reveal(base.at)

    # Each frame

    def update(self, dt: float) -> None:
        computer, playback = self.computer, self.playback
        if computer.standing_in:
            playback.skip()
        seen = playback.version
        playback.update(dt)
        if playback.version != seen and self.watching and playback.cues:
            self._follow(playback.cues[-1].event)
        self._grace = _GRACE if self.watching else max(0.0, self._grace - dt)
        self._hud.update()
        self.news.update(dt)
        if self.peek.held and self.keeper.shut:
            self.keeper.lower_curtain()
        computer.update(may_act=not playback.busy)
        for trouble in filter(None, (self._saver.trouble(), computer.thinker.trouble)):
            self.app.toast(trouble, _NOTICE)
        computer.thinker.trouble = None
        super().update(dt)
        if self.commander and self.app.top is self:
            self.news.tell(self.commander, self._crowded_and_small())
        elif self.session.now.outcome and not playback.busy:
            self._over_for += dt
            if (
                self._over_for * self.app.settings.animation_speed >= _LAST_LOOK
                or not self.app.settings.animation_speed
            ):
                self.app.replace(self._ending(self.app, self.session))

    def _crowded_and_small(self) -> bool:
        """Whether the model in hand is too small to tell from an enemy beside it."""
        model, scale = self.subject, self.view.camera.scale
        if not (model and model.base and 2 * model.base.radius * scale < SMALL):
            return False
        foes = (foe.base for foe in self.picture.models if foe.base and foe.side != model.side)
        return any(gap(model.base, foe) * scale < SMALL for foe in foes)

    def _follow(self, event: object) -> None:
        if isinstance(event, Moved) and event.route:
            self.view.camera.reveal(event.route[-1])

    def panels_uncovered(self) -> bool:
        return self.guide is None and super().panels_uncovered()

    def animating(self) -> bool:
        return super().animating() or self.computer.thinking or bool(self.session.now.outcome)

    def aim(self) -> list[Mark | None]:
        commander = self.commander
        if commander is None or self.tools.mode:
            self.preview.aim(self.session.now, None, self.resting)
            return []
        pointed = self._hud.pointed_action()
        action = pointed if pointed and not pointed.refusal and pointed.aim else commander.mover
        marks: list[Mark | None] = []
        if action and isinstance(action.aim, OnRoute):
            mover = commander.rest_of(action.aim.mover)
            marks = [reach_mark(self.chores, self.survey.board, mover, commander.prompt.side, own=True)]
        elif action and isinstance(action.aim, OnSpot):
            area = commander.area(action)
            marks = [
                ((commander.now, action.order), partial(paint_ground, area, commander.prompt.side, True))
            ]
        state = (commander, commander.picked, commander.chosen, commander.waypoints, commander.focus)
        key = (*state, self.point, self.hovered, self.pull, self.dragging, pointed)
        if key != self._aimed[0]:
            self._aimed = (key, self._intent(commander, pointed))
        self.preview.aim(commander.now, self._aimed[1], self.resting)
        return marks

    def _intent(self, commander: Commander, pointed: Action | None) -> Intent | None:
        point, thing = self.point, self.hovered
        if self.dragging:
            return commander.toward(point, self.pull) if point and self.dragging == "model" else None
        if pointed and pointed.aim is None and not pointed.refusal:
            return commander.plain(pointed)
        if point and (intent := commander.at(point, thing, self.pull)):
            return intent
        target = thing.id if thing and thing.id in commander.targets else commander.focus
        return commander.on_target(target) if target else None

    def draw_panels(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        self._hud.draw(ui, bar, left, right)
        if self.peek.held and (secret := self.keeper.readable):
            draw_secret(ui, ui.window, self.side, secret)

    def draw_over(self, pen: Pen) -> None:
        commander, picture = self.commander, self.picture
        if commander is None:
            return
        if not commander.picked:
            for id in commander.prompt.models:
                if base := base_named(picture, id):
                    pen.ring(
                        base,
                        theme.mix(pen.ui.palette.sides[commander.prompt.side], theme.TEXT, 0.6),
                        1.5,
                        out=3,
                    )
        for model in picture.models if commander.now.question else ():
            if model.active and model.base:
                pen.ring(model.base, theme.TEXT, 2.5, out=4)
        intent = self.preview.intent
        for id in () if intent and intent.ghost else sorted(commander.targets):
            if base := base_named(picture, id):
                pen.ring(base, theme.TEXT, 1.5, out=4, dash=4)
        hint = self.computer.hint
        lesson = self.guide and self.guide.advice(commander.now, commander.picked)
        if advice := hint_advice(commander.now, hint) if hint else lesson:
            draw_advice(pen, advice)
        self.preview.draw(pen, picture, commander.waypoints)


def _survey(session: Session) -> Survey:
    scenario = session.scenario
    state = scenario.view(session.now.state, None)
    mover, threats = cache(partial(scenario.mover, state)), cache(partial(scenario.threats, state))
    return Survey(scenario.board, scenario.sighting, mover, threats, scenario.describe)
