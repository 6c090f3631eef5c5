"""Keeps a pupil's place in a lesson, whatever they do to the game."""

import math

from msgspec.structs import replace

from game.ai import Decision
from game.engine.orders import ANSWER, Order
from game.engine.record import HUMAN, Record
from game.engine.referee import Position
from game.engine.sides import BLUE
from game.engine.situation import Situation
from game.engine.text import bold
from game.scenarios import scenario_for, scenario_named
from game.scenarios.lessons import Lesson, LessonStep
from game.session.session import Session
from game.session.setups import new_setup, table_named
from game.session.thinker import Thinker
from game.session.view import SeatView
from game.storage.typed.warbands import ready_made
from game.table.lengths import within

_ON_THE_WAY = ("pick", "point")
"""Tasks that the next order does by itself."""


class Coach:
    """It refuses stray orders. If the game leaves the lesson anyway, as when seats change, the steps end."""

    def __init__(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._session = _begin(lesson)
        self._session.watchers.append(self._follow)
        self.seat = SeatView(self._session)
        self.seat.computer.thinker = ScriptedOpponent(self)
        self._passed: list[int] = []
        """For each step that is done, how long the history was by then."""
        self._steps = 0
        self._dismissed = False

    @property
    def number(self) -> int:
        return len(self._passed) + 1

    @property
    def step(self) -> LessonStep | None:
        """None once the pupil is on their own."""
        return None if self._dismissed else next(iter(self._ahead), None)

    @property
    def _ahead(self) -> tuple[LessonStep, ...]:
        return self.lesson.steps[len(self._passed) :]

    def remark(self) -> LessonStep:
        """What to say of the game once the pupil is on their own."""
        return self.lesson.remark(self._session.now.state)

    def advance(self) -> None:
        self._passed.append(self._steps)

    def dismiss(self) -> None:
        self._dismissed = True

    def allows(self, order: Order) -> bool:
        due = next((step for step in self._ahead if step.task not in _ON_THE_WAY), None)
        return self.step is None or (due is not None and _does(due, order))

    def objection(self, order: Order) -> str | None:
        """Why the lesson does not want this legal order yet."""
        if self.step is None or self.allows(order):
            return None
        ask = self.step.ask or "Click Next."
        return f"{bold('Not just yet.')} {ask} Or click Play freely, and do as you like."

    def reply(self) -> Order | None:
        """The opponent's part, while the steps last."""
        replies = self.lesson.replies if self.step else ()
        return next((order for order in replies if not self._session.now.why_not(order)), None)

    def _follow(self) -> None:
        history = self._session.record.history
        news, undone, self._steps = history[self._steps :], len(history) < self._steps, len(history)
        if self._session.record.players != (HUMAN, self.lesson.opponent) or self._session.now.outcome:
            self.dismiss()
        if undone and self.step and self.step.task == "undo":
            # The step that was taken back stays done.
            self._passed = [min(steps, self._steps) for steps in (*self._passed, self._steps)]
        elif undone:
            self._passed = [steps for steps in self._passed if steps <= self._steps]
        for entry in news:
            if entry.side == BLUE and self.step:
                self._take(entry.order)
        if (step := self.step) and step.task == "activate":
            model = self._session.now.picture.model(step.order.model)
            if not (model.ready or model.active):
                self.advance()

    def _take(self, order: Order) -> None:
        if not self.allows(order):
            self.dismiss()
            return
        while self._ahead[0].task in _ON_THE_WAY:
            self.advance()
        if self._ahead[0].task != "activate":
            self.advance()


class ScriptedOpponent(Thinker):
    """Gives the lesson's replies, and thinks for itself when there is none."""

    def __init__(self, coach: Coach) -> None:
        super().__init__()
        self._coach = coach

    def decision(self, session: Session, player: str) -> Decision | None:
        reply = self._coach.reply()
        return Decision(reply) if reply else super().decision(session, player)


def _does(step: LessonStep, order: Order) -> bool:
    wanted, goal = step.order, step.goal
    if step.task == "activate":
        return order.model == wanted.model or order.verb == ANSWER
    if step.task != "order" or replace(order, route=wanted.route) != wanted:
        return False
    return goal is None or within(math.dist(order.route[-1], goal.at), goal.radius)


def _begin(lesson: Lesson) -> Session:
    info = scenario_named(lesson.scenario).info
    blue, orange = (ready_made(info.system)[stem] for stem in lesson.warbands)
    setup = new_setup(info, table_named(info, lesson.map), (blue, orange), map=lesson.map)
    scenario = scenario_for(setup)
    first = Situation(scenario, Position(lesson.opening(scenario.rules.start())))
    players = (HUMAN, lesson.opponent)
    return Session(Record(setup, players, lesson.seed, lesson.seed, first.position, first.picture))
