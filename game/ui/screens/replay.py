"""The replay viewer. It shows a game's stored pictures and events, which are public, and runs no rules."""

from bisect import bisect_left, insort
from functools import partial

import pygame

from game.ai import LEVELS
from game.engine.picture import Model
from game.engine.sides import SEATS, SIDE_NAMES
from game.engine.text import bold, name, side_name, typed
from game.session.replay import Replay, RulesChanged
from game.session.review import Better
from game.session.view import HUMAN, SeatView
from game.ui import theme
from game.ui.app import App, Overlay, Screen
from game.ui.battle.advice import draw_advice, order_advice
from game.ui.battle.hud.card import card_height, draw_card
from game.ui.battle.hud.log import Log
from game.ui.kit import Box, Ui
from game.ui.rulebook import explain
from game.ui.screens.parts.review_panel import ReviewPanel
from game.ui.tabletop.panels import top_bar
from game.ui.tabletop.panels.roster import draw_roster
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.table_view import TableView

_DWELL = 0.45
"""Seconds between two activations."""
_SPEEDS = {1: "1×", 2: "2×", 4: "4×"}


class ReplayScreen(Screen):
    def __init__(self, app: App, replay: Replay) -> None:
        super().__init__(app)
        self.replay = replay
        self.info = replay.info
        self.stops = replay.stops()
        self.stop = 0
        """The stop on show, or the one that the playback is on its way to."""
        self.playing = False
        self.speed = 1
        self.view = TableView(app, replay.setup.table, replay.setup.map)
        self.playback = Playback(app, replay.opening)
        self._round_starts = replay.round_starts()
        self._frozen = False
        self._rested = 0.0
        self._picked = ""
        self._log = Log()
        self.review: ReviewPanel | None = None
        self._reviewing = False
        self._better: Better | None = None

    @property
    def last(self) -> int:
        return len(self.stops) - 1

    def go_to(self, stop: float) -> None:
        stop, reached = min(max(round(stop), 0), self.last), self.stops[self.stop]
        if stop >= self.stop:
            self.playback.queue(self.replay.steps[reached : self.stops[stop]])
            self.playback.skip()
        else:
            self.playback.jump(self.replay.opening, self.replay.steps[: self.stops[stop]])
        self.stop, self.playing, self._frozen = stop, False, False

    def show_review(self, wanted: bool = True) -> None:
        """It is worked out the first time."""
        if wanted and not self.review:
            self.review = ReviewPanel(self.replay, self._show, self._play_on)
        self._reviewing = wanted

    def _show(self, steps: int, better: Better | None) -> None:
        """A better order may lie in the middle of an activation, which then gets a stop of its own."""
        if better and steps not in self.stops:
            self.go_to(0)
            insort(self.stops, steps)
        self.go_to(bisect_left(self.stops, steps))
        self._better = better

    def closed(self) -> None:
        if self.review:
            self.review.review.batch.cancel()

    def step(self) -> None:
        """Plays the next activation, having cut short one that is under way."""
        self.playing = self._frozen = False
        self.playback.skip()
        self._queue_next()

    def play_or_pause(self) -> None:
        if not self.playing and self._at_end:
            self.go_to(0)
        self.playing, self._frozen, self._rested = not self.playing, self.playing, _DWELL

    @property
    def _at_end(self) -> bool:
        return self.stop == self.last and not self.playback.busy

    def _queue_next(self) -> None:
        if self.stop < self.last:
            self.playback.queue(self.replay.steps[self.stops[self.stop] : self.stops[self.stop + 1]])
            self.stop, self._rested = self.stop + 1, 0

    def update(self, dt: float) -> None:
        self.view.update(dt)
        if self.review:
            self.review.update()
        if self._frozen:
            return
        self.playback.update(dt * self.speed)
        if self.playing and not self.playback.busy:
            self._rested += dt * self.speed
            self.playing = not self._at_end
            if self._rested >= _DWELL:
                self._queue_next()

    def animating(self) -> bool:
        moving = self.playing or self.playback.busy or bool(self.playback.cues)
        working = self.review is not None and self.review.review.batch.running
        return working or self.view.animating or (moving and not self._frozen)

    def handle(self, event: pygame.Event) -> None:
        self.view.handle(event)

    def _play_on(self, steps: int | None = None) -> None:
        self.go_to(self.stop)
        try:
            branch = self.replay.branch(self.stops[self.stop] if steps is None else steps)
        except RulesChanged as changed:
            mark = changed.bookmark
            clock = self.replay.picture_after(mark.steps).clock
            start = f"the start of {clock.title.lower() if mark.steps else 'the game'}"
            answers = {"Play on from there": partial(self._play_on, mark.steps)}
            self.app.ask("Not from here", f"{changed} You can play on from {start}.", answers)
        else:
            secret = self.replay.holds_secrets() and branch.holds_secrets()
            self.app.push(_SeatsDialog(self.app, branch, secret))

    def draw(self, ui: Ui) -> None:
        body, picture = ui.window, self.playback.picture
        wing = min(428, body.w * 0.235)
        bar, transport = body.cut_top(top_bar.HEIGHT), body.cut_bottom(72)
        body = body.inset(theme.GUTTER, 8)
        left, right = body.cut_left(wing, theme.GUTTER), body.cut_right(wing, theme.GUTTER)
        steps = self.stops[self.stop]
        better = self._better if self._better and self._better.step == steps else None
        advice = partial(draw_advice, advice=order_advice(picture, better.order)) if better else None
        self.view.draw(ui, body, self.playback, over=advice)
        top_bar.draw_top_bar(ui, bar, wing, typed(self.info.name), picture, self._banner())
        if model := self._model_on_show(ui, body):
            card = left.cut_top(card_height(ui, model, left.w), 12)
            draw_card(ui, card, model, partial(explain, self.info.system.id))
        draw_roster(ui, left, picture, self._picked, self._pick)
        over = "The game is over: step back." if self._at_end and self.replay.outcome else ""
        hint = "As a new game, with new dice"
        play_on = right.cut_bottom(58, 12)
        measure = partial(self.app.router.measure_position, self.info, self.replay.setup, picture)
        ui.button(right.cut_bottom(40, 12), "Open in the free table", measure, icon="tape")
        ui.choice(right.cut_top(38, 8), {False: "Log", True: "Review"}, self._reviewing, self.show_review)
        if self.review and self._reviewing:
            self.review.draw(ui, right, steps, better)
        else:
            self._log.draw(ui, ui.panel(right, "Battle log").inset(-6, 0).move(4, 0), self.playback.entries)
        ui.button(play_on, "Play on from here", self._play_on, icon="flag", hint=hint, key="p", disabled=over)
        self._draw_transport(ui, transport)

    def _pick(self, model: str) -> None:
        self._picked = "" if model == self._picked else model

    def _model_on_show(self, ui: Ui, table: Box) -> Model | None:
        picture = self.playback.picture
        if ui.rect(table).collidepoint(ui.pointer):
            thing = self.view.thing_at(picture, self.view.camera.point(ui.pointer))
            if isinstance(thing, Model):
                return thing
        wanted = (self.controls.hovered[1] if self.controls.hovered else "", self._picked, self._actor())
        models = {model.id: model for model in picture.models}
        return next((models[id] for id in wanted if id in models), next(iter(picture.models), None))

    def _actor(self) -> str:
        """The first model that the present stop tells of."""
        entries = self.replay.steps[self.stops[max(0, self.stop - 1)] : self.stops[self.stop]]
        return next(
            (id for entry in entries for event in entry.events if (id := getattr(event, "model", ""))), ""
        )

    def _banner(self) -> top_bar.Banner:
        outcome, aside = self.replay.outcome, f"Replay: {self.stop} of {self.last}"
        if self._at_end and outcome:
            verdict = "A draw." if outcome.winner is None else f"{SIDE_NAMES[outcome.winner]} wins."
            return top_bar.Banner(outcome.winner, f"{bold(verdict)} {outcome.reason}")
        if self._at_end:
            return top_bar.Banner(None, "The game was saved here, unfinished.", aside)
        if self.stop == 0:
            sides = (name(band.name, side) for side, band in enumerate(self.replay.setup.warbands))
            return top_bar.Banner(None, " v ".join(sides), aside)
        id = self._actor()
        actor = next((model for model in self.playback.picture.models if model.id == id), None)
        if actor is None:
            return top_bar.Banner(None, self.playback.picture.standing, aside)
        return top_bar.Banner(actor.side, name(actor.card.name, actor.side), aside)

    def _draw_transport(self, ui: Ui, box: Box) -> None:
        ui.fill(box, theme.PANEL)
        ui.rule(box)
        ui.spot(box)
        box = box.inset(theme.GUTTER, 11)
        ui.bar_button(box, "Back", self.app.pop, key="escape")
        ui.bar_button(box, "Report", partial(self.app.router.report, self.replay), right=True, key="e")
        ui.choice(box.cut_right(150, 20), _SPEEDS, self.speed, partial(setattr, self, "speed"))
        box.cut_left(12)
        for label, icon, key, click in (
            ("To the start", "first", "shift+left", partial(self.go_to, 0)),
            ("Step back", "back", "left", partial(self.go_to, self.stop - 1)),
            (*(("Pause", "pause") if self.playing else ("Play", "play")), "space", self.play_or_pause),
            ("Step on", "next", "right", self.step),
            ("To the end", "last", "shift+right", partial(self.go_to, self.last)),
        ):
            button = partial(ui.button, box.cut_left(52, 6), label, click, icon=icon, key=key)
            button(kind="primary" if key == "space" else "plain")
        box.cut_left(14)
        self._draw_rounds(ui, box.cut_bottom(18).inset(10, 0))
        ui.slider(box, "Timeline", self.stop, self.go_to, 0, max(1, self.last), 1)

    def _draw_rounds(self, ui: Ui, box: Box) -> None:
        free = box.x
        for steps, number in self._round_starts:
            stop = bisect_left(self.stops, steps + 1)
            x = box.x + box.w * stop / max(1, self.last)
            ui.fill(Box(x - 1, box.y - 8, 2, 8), theme.EDGE)
            if x >= free:
                ui.text(str(number), Box(x - 15, box.y, 30, box.h), theme.NOTE, theme.DIM, "centre")
                free = x + 30


class _SeatsDialog(Overlay):
    """Who plays the new game."""

    def __init__(self, app: App, replay: Replay, fixed: bool) -> None:
        super().__init__(app)
        self.replay, self.players = replay, replay.players
        self.fixed = fixed and HUMAN in replay.players
        if HUMAN not in replay.players:
            self._seat(0, HUMAN)

    def _seat(self, side: int, player: str) -> None:
        blue, orange = self.players
        self.players = (blue, player) if side else (player, orange)

    def draw(self, ui: Ui) -> None:
        body, bar = ui.dialog("Play on from here", 680, 170)
        ui.line("This starts a new game with new dice. The old one stays as it is.", body.cut_top(28, 14))
        if self.fixed:
            ui.flow("The seats stay as they were, since the game is unfinished and holds secrets.", body)
        for side in () if self.fixed else SEATS:
            row, seated = body.cut_top(48, 12), self.players[side]
            ui.line(side_name(side), row.cut_left(110), theme.LABEL)
            players = {player: player.capitalize() for player in (HUMAN, *LEVELS, seated)}
            ui.choice(row, players, seated, partial(self._seat, side))
        ui.bar_button(
            bar, "Start", partial(self.close, self._start), right=True, key="return", kind="primary"
        )
        ui.bar_button(bar, "Cancel", self.close, key="escape")

    def _start(self) -> None:
        self.app.router.battle(SeatView.resume(self.replay, self.players))
