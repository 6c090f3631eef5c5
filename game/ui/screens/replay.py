"""The replay viewer. It shows a game's stored pictures and events, which are public, and runs no rules."""

from bisect import bisect_left, insort
from functools import partial

import pygame

from game.ai import LEVELS
from game.engine.picture import Model
from game.engine.sides import BLUE, SEATS, SIDE_NAMES
from game.engine.text import bold, name, side_name
from game.session.replay import Replay, RulesChanged
from game.session.review import Better
from game.session.view import HUMAN, SeatView
from game.ui import theme
from game.ui.app import App, Overlay, Screen
from game.ui.battle.advice import draw_advice, order_advice
from game.ui.kit import Box, Ui
from game.ui.kit.buttons import Button, draw_icons, draw_tiles
from game.ui.screens.parts.keeping_a_puzzle import KeepPuzzleDialog
from game.ui.screens.parts.review_panel import ReviewPanel
from game.ui.tabletop.lanes import cut_lanes, draw_lanes, has_reserves
from game.ui.tabletop.log_entries import LogEntry
from game.ui.tabletop.panels import top_bar
from game.ui.tabletop.panels.card import cut_card, draw_card
from game.ui.tabletop.panels.frame import frame_of
from game.ui.tabletop.panels.roster import Handlers, Marks
from game.ui.tabletop.panels.sidelines import Sidelines
from game.ui.tabletop.playback import Playback
from game.ui.tabletop.table_view import RIM, THIN_RIM, TableView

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
        self._sidelines = Sidelines(self.playback, self.info, BLUE, "What happened")
        self._lanes = has_reserves(replay.opening)
        self.view.rim = THIN_RIM if self._lanes else RIM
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
        self.stop, self.playing, self._frozen, self.playback.headline = stop, False, False, None

    def show_review(self, wanted: bool = True) -> None:
        """It is worked out the first time."""
        if wanted and not self.review:
            self.review = ReviewPanel(self.replay, self._show, self._play_on, self._keep)
        self._reviewing = wanted

    def _show(self, steps: int, better: Better | None) -> None:
        """A better order may lie in the middle of an activation, which then gets a stop of its own."""
        if better and steps not in self.stops:
            self.go_to(0)
            insort(self.stops, steps)
        self.go_to(bisect_left(self.stops, steps))
        self._better = better

    def _keep(self, better: Better) -> None:
        self.app.push(KeepPuzzleDialog(self.app, self.replay, better))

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
            self.playback.headline = self.playback.headline if self.playing else None
            if self._rested >= _DWELL:
                self._queue_next()

    def animating(self) -> bool:
        moving = self.playing or self.playback.lively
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
        frame, picture, sidelines = frame_of(ui.window, self._lanes), self.playback.picture, self._sidelines
        table, steps, entry = frame.table.copy(), self.stops[self.stop], self.playback.entry
        if self._lanes:
            draw_lanes(ui, cut_lanes(table), picture)
        better = self._better if self._better and self._better.step == steps else None
        advice = partial(draw_advice, advice=order_advice(picture, better.order)) if better else None
        named = (entry.actor, *entry.targets) if entry else ()
        self.view.draw(ui, table, self.playback, over=advice, named=(*named, self._picked), spotlight=True)
        sidelines.draw_top(ui, frame, picture, self._banner(), None)
        panel = ui.panel(frame.card).inset(-5, -5)
        draw_card(ui, cut_card(panel), self._model_on_show(ui, table), sidelines.explain)
        self._draw_transport(ui, panel)
        sidelines.draw_standing(ui, ui.panel(frame.dock, "The aim"), picture)
        sidelines.draw_rosters(ui, frame, picture, Marks(self._picked), Handlers(self._pick))
        if self.review and self._reviewing:
            self.review.draw(ui, frame.recap.union(frame.dice), steps, better)
        else:
            sidelines.draw_story(ui, frame.recap, picture, None, self._show_again, {}, None)
            sidelines.draw_dice(ui, frame.dice)
        measure = partial(self.app.router.measure_position, self.info, self.replay.setup, picture)
        draw_tiles(
            ui,
            frame.tools,
            [
                Button("Back", self.app.pop, key="escape"),
                Button("Review", partial(self.show_review, not self._reviewing), selected=self._reviewing),
                Button("Free table", measure, tip="Opens a copy of this position, to measure on."),
                Button("Report", partial(self.app.router.report, self.replay), key="e"),
            ],
        )

    def _show_again(self, entry: LogEntry) -> None:
        self.playing = self._frozen = False
        self.playback.show_again(entry)

    def _pick(self, model: str) -> None:
        self._picked = "" if model == self._picked else model

    def _model_on_show(self, ui: Ui, table: Box) -> Model:
        picture = self.playback.picture
        if ui.rect(table).collidepoint(ui.pointer):
            thing = self.view.thing_at(picture, self.view.camera.point(ui.pointer))
            if isinstance(thing, Model):
                return thing
        wanted = (self.controls.hovered[1] if self.controls.hovered else "", self._picked, self._actor())
        models = {model.id: model for model in picture.models}
        return next((models[id] for id in wanted if id in models), picture.models[0])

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
        return top_bar.Banner(actor.side, actor.called, aside)

    def _draw_transport(self, ui: Ui, box: Box) -> None:
        over = "The game is over: step back." if self._at_end and self.replay.outcome else ""
        foot = box.cut_bottom(42, 8)
        ui.choice(foot.cut_right(132, 6), _SPEEDS, self.speed, partial(setattr, self, "speed"))
        ui.button(
            foot,
            "Play on from here",
            self._play_on,
            key="p",
            tip="As a new game, with new dice.",
            disabled=over,
        )
        label, icon = ("Pause", "pause") if self.playing else ("Play", "play")
        buttons = [
            Button("To the start", partial(self.go_to, 0), "first", "shift+left"),
            Button("Step back", partial(self.go_to, self.stop - 1), "back", "left"),
            Button(label, self.play_or_pause, icon, "space", selected=True),
            Button("Step on", self.step, "next", "right"),
            Button("To the end", partial(self.go_to, self.last), "last", "shift+right"),
        ]
        draw_icons(ui, box.cut_top(52, 8), buttons)
        box = box.centred(box.w, 52)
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
