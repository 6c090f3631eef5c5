"""All that the window may know of a game in progress, and all that it may do to it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

from msgspec.structs import replace

from game.engine.events import Attacked
from game.engine.forecast import Forecast
from game.engine.orders import Action, Order
from game.engine.picture import Secret
from game.engine.record import HUMAN as HUMAN
from game.engine.record import Record
from game.engine.referee import Position
from game.engine.scenario import Setup
from game.engine.sides import SEATS
from game.engine.situation import Situation
from game.planner.clicks import keeps_win, notes_as_one_move
from game.planner.course import Course
from game.planner.danger import Danger, Enemies
from game.planner.errands import certain_win
from game.planner.outlook import Outlook, best_opening
from game.planner.spots import walks_in
from game.session.computer import ComputerPlayer
from game.session.replay import PublicStep, Replay, public_steps
from game.session.session import Session
from game.skirmish.rules import battle_of
from game.storage.saves.autosave import Autosaver
from game.table.sight.skyline import skyline_of

REMOTE = "remote"
"""The player of a seat at another machine."""


class PublicPosition:
    """One position with every secret taken out, since the opponent watches the preview too."""

    def __init__(self, now: Situation[Any]) -> None:
        self.prompt, self.question = now.prompt, now.question
        self.picture, self.outcome = now.picture, now.outcome
        self._seen = seen = now.seen_by(None)
        self.actions, self.why_not = seen.actions, seen.why_not
        scenario = seen.scenario
        self.board, self.sighting, self.describe = (
            scenario.board,
            scenario.presenter.sighting,
            scenario.presenter.describe,
        )
        self.mover = cache(partial(scenario.presenter.mover, seen.state))
        self.enemies = cache(partial(Enemies, battle_of(seen), shared={}))
        self.best_opening = partial(best_opening, seen)
        self._outlook: Outlook | None = None

    def survey(self) -> None:
        """Works out what danger needs to know of the table itself, which is too much for one frame."""
        walks_in(battle_of(self._seen))
        skyline_of(self.board, self.sighting)

    def action_bar(self, side: int, model: str, offered: list[Action]) -> list[Action]:
        seen = self._seen
        return (
            offered if seen.question else seen.scenario.presenter.action_bar(seen.state, side, model, offered)
        )

    def plan(self, model: str, courses: Callable[[Course], Iterator[Course]]) -> "Plan":
        """The first of those activations, unless it has a grave cost and a later one has none."""
        grave: Plan = ()
        for course in courses(Course(battle_of(self._seen), model)):
            plan = self._steps(course, course)
            if course.wins:
                last = plan[-1]
                title = f"{last.forecast.title or last.action.label}: you win"
                return *plan[:-1], last._replace(forecast=replace(last.forecast, title=title))
            if not any(step.forecast.is_grave for step in plan):
                return plan
            grave = grave or plan
        return grave

    def _steps(self, course: Course, whole: Course) -> "Plan":
        """The steps of `course`, which is the `whole` course or its beginning."""
        if course.before is None:
            return ()
        order, earlier = course.orders[-1], self._steps(course.before, whole)
        at = (
            PublicPosition(Situation(self._seen.scenario, Position(course.before.battle.state)))
            if earlier
            else self
        )
        bare = Order(order.verb, order.model, option=order.option)
        action = next(
            (each for each in at.actions(order.model) if each.order == bare), Action(bare, order.verb.title())
        )
        forecast = at.forecast(order)
        notes = notes_as_one_move(battle_of(self._seen), course, whole, forecast.notes)
        return *earlier, Step(action, order, replace(forecast, notes=notes), at)

    def forecast(self, order: Order) -> Forecast:
        """It carries the referee's refusal, if there is one."""
        seen = self._seen
        forecast = Forecast() if seen.question else seen.scenario.presenter.forecast(seen.state, order)
        return replace(forecast, refusal=seen.why_not(order))

    def outlook(self, model: str, order: Order | None) -> Outlook:
        """After a legal order that ends at a spot. The last one is kept, with what it has worked out."""
        if not self._outlook or (self._outlook.model, self._outlook.order) != (model, order):
            self._outlook = Outlook(self._seen, model, order)
        return self._outlook

    def danger(self, outlook: Outlook) -> Iterator[Danger | None]:
        """At a spot that the model could get to from this position."""
        if outlook.arrived:
            yield from self.enemies(outlook.model).danger(battle_of(outlook.arrived))

    def win_passed_up(self, orders: Sequence[Order]) -> "Plan":
        """The activation that would win for certain, if those orders would let it go."""
        battle = battle_of(self._seen)
        won = None if self.question else certain_win(battle)
        return () if won is None or keeps_win(battle, orders) else self._steps(won, won)


class Step(NamedTuple):
    """One of the orders that a single click gives."""

    action: Action
    order: Order
    forecast: Forecast
    position: PublicPosition
    """At which the order is given."""


Plan = tuple[Step, ...]


class SeatView:
    """The game as whoever is at the mouse may know it."""

    def __init__(self, session: Session, *, quick: bool = False) -> None:
        """In a `quick` game the computer answers all of the set-up."""
        self._session = session
        self.setup, self.opening = session.record.setup, session.record.opening
        self.info = session.scenario.info
        self.computer = ComputerPlayer(session, quick, self.give, self._decider)
        self.hints = self.points_out_wins = True
        self._public = (session.now, PublicPosition(session.now))
        self._saver: Autosaver | None = None
        self._watchers: list[Callable[[], None]] = []

    @classmethod
    def start(cls, setup: Setup, players: tuple[str, str], *, quick: bool = False) -> "SeatView":
        return cls(Session.start(setup, players), quick=quick)

    @classmethod
    def resume(cls, replay: Replay, players: tuple[str, str] | None = None) -> "SeatView":
        return cls(Session(replace(replay._record.copy(), players=players or replay.players)))

    def give(self, order: Order, reason: str = "") -> None:
        self._session.give(order, reason)

    def concede(self, side: int) -> None:
        self._session.concede(side)

    def seat(self, side: int, player: str) -> None:
        self._session.seat(side, player)

    def leave_standing(self, side: int, topic: str, label: str | None) -> None:
        self._session.leave_standing(side, topic, label)

    @property
    def waiting(self) -> bool:
        """An order has been given, and another machine has yet to answer it."""
        return False

    def _stored(self, record: Record) -> Record:
        """A copy, as a save holds it."""
        return record.copy()

    def open(self, changed: Callable[[], None]) -> None:
        """Until `close`, each order, undo and change of seats is autosaved and then calls `changed`."""
        self._saver = Autosaver(self._session.record, self._stored)
        self._watchers = [self._saver, changed]
        self._session.watchers += self._watchers

    def once_over(self, then: Callable[[Replay], object]) -> None:
        """If the game ends while this view is open. One that was over already calls nothing."""
        session = self._session

        def watch() -> None:
            if session.now.outcome:
                session.watchers = [each for each in session.watchers if each is not watch]
                then(self.replay())

        if not session.now.outcome:
            session.watchers = [*session.watchers, watch]

    def secure(self) -> None:
        """Raises a UserError if the last order is not on the disk."""
        if self._saver:
            self._saver.secure()

    def close(self) -> None:
        self._session.watchers = [each for each in self._session.watchers if each not in self._watchers]
        self.computer.thinker.close()
        if self._saver:
            self._saver.close()

    def troubles(self) -> list[str]:
        """What has gone wrong with autosaving or the AI's process since the last call."""
        thinker = self.computer.thinker
        found, thinker.trouble = (self._saver.trouble() if self._saver else None, thinker.trouble), None
        return [trouble for trouble in found if trouble]

    @property
    def now(self) -> PublicPosition:
        if self._public[0] is not self._session.now:
            self._public = (self._session.now, PublicPosition(self._session.now))
        return self._public[1]

    @property
    def players(self) -> tuple[str, str]:
        return self._session.record.players

    @property
    def human_decides(self) -> bool:
        return self._decider() == HUMAN

    def _decider(self) -> str | None:
        return self._session.decider

    @property
    def side(self) -> int | None:
        """The seat of whoever is at the mouse: the human who decides, or else the only human."""
        humans, prompt = [side for side in SEATS if self.players[side] == HUMAN], self._session.now.prompt
        return prompt.side if prompt and prompt.side in humans else next(iter(humans), None)

    def secret(self, side: int) -> Secret | None:
        """That of the seat at the mouse. Once the game is over, those that its end has shown."""
        now = self._session.now
        viewer = None if now.outcome else self.side
        return now.scenario.presenter.secret(now.scenario.rules.view(now.state, viewer), side)

    def standing_answers(self, side: int) -> dict[str, str]:
        return dict(self._session.record.standing_answers[side])

    @property
    def step_count(self) -> int:
        return len(self._session.record.history)

    def steps(self, start: int = 0) -> list[PublicStep]:
        return public_steps(self._session.record.history[start:])

    def attack_in(self, step: int) -> Order | None:
        """The order of that step of the history, if it was an attack, which is never a secret."""
        entry = self._session.record.history[step]
        attacked = any(isinstance(event, Attacked) for event in entry.events)
        return entry.order if attacked and entry.order.model else None

    def replay(self) -> Replay:
        return Replay(self._stored(self._session.record))

    @property
    def can_undo(self) -> bool:
        return self._session.can_undo

    def undo(self) -> str:
        """Returns the model whose order was taken back."""
        before = list(self._session.record.history)
        self.computer.forget()
        self._session.undo()
        return before[self.step_count].order.model
