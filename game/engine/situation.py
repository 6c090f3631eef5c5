"""A position under its scenario: who is asked what, and where an order leads."""

from functools import cached_property
from typing import Generic, TypeVar

from msgspec.structs import replace

from game.engine.events import Event
from game.engine.orders import ANSWER, Action, Order, Prompt, Question, Refused
from game.engine.picture import Outcome, Picture
from game.engine.referee import ADVANCE, Position, Referee, Thrower, Waiting, no_dice
from game.engine.scenario import Scenario
from game.engine.text import plain

S = TypeVar("S")


class Situation(Generic[S]):
    """A value: an order gives a new one. A question in mid-step is a prompt like any other."""

    def __init__(self, scenario: Scenario[S], position: Position[S], throw: Thrower = no_dice) -> None:
        self.scenario = scenario
        self.position = position
        self.state = position.state
        """As it stands now, which in mid-step is past the checkpoint."""
        self.question: Question | None = None
        self.events: tuple[Event, ...] = ()
        """What the last order or answer brought about."""
        if position.order is not None:
            self._run(position.order, throw)

    def _run(self, order: Order, throw: Thrower) -> None:
        referee = Referee(self.position.answers, throw)
        self.state = self.scenario.rules.copy(self.position.state)
        try:
            self.scenario.rules.carry_out(self.state, order, referee)
            self.position = Position(self.state)
        except Waiting as waiting:
            self.question = waiting.question
            self.position = replace(self.position, answers=tuple(referee.answers))
        self.events = tuple(referee.events[referee.old_events :])

    @cached_property
    def outcome(self) -> Outcome | None:
        return None if self.question else self.scenario.rules.outcome(self.state)

    @cached_property
    def prompt(self) -> Prompt | None:
        if self.question:
            return Prompt(self.question.side, self.question.text)
        return self.scenario.rules.prompt(self.state)

    @cached_property
    def picture(self) -> Picture:
        picture = self.scenario.presenter.picture(self.scenario.rules.view(self.state, None))
        colours = {side: band.colour for side, band in enumerate(self.scenario.setup.warbands) if band.colour}
        if not colours:
            return picture
        dyed = (replace(model, colour=colours.get(model.side, "")) for model in picture.models)
        return replace(picture, models=tuple(dyed))

    def actions(self, model: str = "") -> list[Action]:
        if self.question:
            return [
                Action(Order(ANSWER, option=option.id), option.label, option.hint, "choose")
                for option in self.question.options
            ]
        if self.prompt is None or (model and model not in self.prompt.models):
            return []
        return self.scenario.rules.actions(self.state, model)

    def every_action(self) -> list[Action]:
        """All that is allowed, with any model."""
        models = ("", *self.prompt.models) if self.prompt else ()
        allowed = {a.order: a for model in models for a in self.actions(model) if a.refusal is None}
        return list(allowed.values())

    def why_not(self, order: Order) -> str | None:
        if self.outcome:
            return "The game is over."
        if self.question:
            answered = any(action.order == order for action in self.actions())
            return None if answered else f"Answer this first: {self.question.text}"
        if (self.prompt is None) != (order == ADVANCE):
            return "It is not the time for that."
        return self.scenario.rules.why_not(self.state, order) if self.prompt else None

    def after(self, order: Order, throw: Thrower) -> "Situation[S]":
        if refusal := self.why_not(order):
            raise Refused(plain(refusal))
        if self.question:
            position = replace(self.position, answers=(*self.position.answers, order.option))
        else:
            position = Position(self.state, order)
        return Situation(self.scenario, position, throw)

    def seen_by(self, side: int | None) -> "Situation[S]":
        """With the secrets of others taken out. The AI and the screen get only this."""
        view = self.scenario.rules.view(self.position.state, side)
        if view is self.position.state:
            return self
        return Situation(self.scenario, replace(self.position, state=view))
