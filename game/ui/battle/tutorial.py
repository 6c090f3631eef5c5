"""A battle with a coach beside it."""

from functools import partial
from typing import Any

from game.engine.lesson import Lesson, Step
from game.engine.orders import Order
from game.engine.situation import Situation
from game.engine.text import bold
from game.session import Session
from game.session.coach import Coach, Sparring
from game.table.bases import Base
from game.ui import theme
from game.ui.app import App
from game.ui.battle.action_panel import Button, draw_row
from game.ui.battle.guidance import Advice
from game.ui.battle.preview import base_named
from game.ui.battle.screen import BattleScreen
from game.ui.battle.table_screen import draw_pane
from game.ui.battle.tools import Span
from game.ui.kit import Box, Screen, Ui
from game.ui.screens.end import EndScreen, Onward

_NEXT = "n"
_PADDING = 56
"""Of a pane and its panel, across."""


class TutorialScreen(BattleScreen):
    def __init__(self, app: App, lesson: Lesson) -> None:
        self.coach = Coach(lesson)
        super().__init__(app, self.coach.session, guide=self, ending=_ending)
        self.computer.thinker = Sparring(self.coach)

    @property
    def step(self) -> Step | None:
        """What is asked of the player just now. Nothing is while the other side plays."""
        return self.coach.step if self.commander else None

    def advice(self, now: Situation[Any], picked: str) -> Advice | None:
        if not (step := self.step):
            return None
        things = (base_named(now.picture, id) for id in step.rings)
        # Advice is ringed with room to spare, and a goal must not look larger than it is.
        goal = step.goal and Base(step.goal.at, step.goal.radius - 0.2)
        return Advice("", tuple(base for base in (*things, goal) if base))

    def objection(self, now: Situation[Any], order: Order) -> str | None:
        step = self.coach.step
        if step is None or self.coach.allows(order):
            return None
        return (
            f"{bold('Not just yet.')} {step.ask or 'Click Next.'} Or click Play freely, and do as you like."
        )

    def update(self, dt: float) -> None:
        if (step := self.step) and self._done(step):
            self.coach.advance()
        super().update(dt)

    def _done(self, step: Step) -> bool:
        """Of the tasks that leave the game as it is. The coach sees the others for itself."""
        tools, commander, intent = self.tools, self.commander, self.preview.intent
        match step.task:
            case "pick":
                return bool(commander and commander.picked == step.order.model)
            case "point":
                aimed = intent and (intent.order.model, intent.order.target)
                return aimed == (step.order.model, step.order.target)
            case "tape":
                return bool(tools.span and tools.span.end is not None)
            case "tape away":
                return not tools.mode
            case "threat" | "threat away":
                return tools.threat == (step.task == "threat")
        return False

    def _show(self) -> None:
        """Does the step for the player."""
        step, commander, tools = self.step, self.commander, self.tools
        if not (step and commander):
            return
        tools.switch("")
        match step.task:
            case "read":
                self.coach.advance()
            case "pick":
                self.pick(step.order.model)
            case "point":
                self.pick(step.order.model)
                commander.focus = step.order.target
                self.coach.advance()
            case "order":
                self.pick(step.order.model)
                self.session.give(step.order)
            case "undo":
                self.undo()
            case "tape":
                tools.mode, tools.span = "ruler", Span(step.order.model, (), step.order.target)
            case "threat" | "threat away":
                tools.threat = step.task == "threat"

    def draw_panels(self, ui: Ui, bar: Box, left: Box, right: Box) -> None:
        coach = self.coach
        said = coach.step or coach.lesson.remark(self.session.now.state)
        waiting = coach.step is not None and self.step is None
        # One height for all the steps, so that the buttons stay under the pointer.
        steps = coach.lesson.steps if coach.step else (said,)
        height = max(_height(ui, step, right.w - _PADDING) for step in steps)
        ui.fill(right.cut_top(3), theme.BACK)
        draw = partial(self._draw_lesson, ui, said, waiting)
        draw_pane(ui, "lesson", right.cut_top(height, -6), (said, waiting), draw)
        super().draw_panels(ui, bar, left, right)

    def _draw_lesson(self, ui: Ui, said: Step, waiting: bool, box: Box) -> None:
        coach, gold = self.coach, ui.palette.relic
        inside = ui.panel(box)
        ui.plate(box, theme.mix(theme.PANEL, gold, 0.08), gold, width=2)
        place = f"{coach.number} of {len(coach.lesson.steps)}" if coach.step else ""
        head = inside.cut_top(32, 4)
        ui.line(place, head.cut_right(ui.width(place, theme.NOTE), 8), theme.NOTE, theme.DIM)
        ui.line("Watch the table" if waiting else said.title, head, theme.HEADING, gold)
        buttons = [
            Button("Leave", self.app.home, tip="Back to the menu, where the tutorial can begin again.")
        ]
        if coach.step:
            label, tip = ("Next", "") if said.task == "read" else ("Show me", "Does this step for you.")
            buttons += [
                Button("Play freely", coach.dismiss, tip="Ends the steps. The game goes on."),
                Button(label, self._show, key=_NEXT, tip=tip, disabled="Wait for your turn." * waiting),
            ]
        draw_row(ui, inside.cut_bottom(38, 6), buttons)
        if waiting:
            ui.flow("The log below keeps every move and every roll.", inside, colour=theme.DIM)
        else:
            ui.flow(said.text, inside, gap=6)
            ui.flow(said.ask, inside, theme.STRONG, gold)

    def draw(self, ui: Ui) -> None:
        super().draw(ui)
        if step := self.step:
            wanted = "Next" if step.task == "read" else step.button
            if spot := next((spot for spot in self.controls.spots if wanted and spot.label == wanted), None):
                ui.plate(ui.box_of(spot.rect), None, ui.palette.relic, 7, 3)


def _height(ui: Ui, step: Step, width: float) -> float:
    return 122 + ui.height(step.text, width) + (ui.height(step.ask, width, theme.STRONG) if step.ask else 0)


def _ending(app: App, session: Session) -> Screen:
    return EndScreen(app, session, Onward("Choose your next game", app.home))
