"""The referee: what a rule turns to for dice and for a player's choice.

A rule is an ordinary function. When it needs an answer that is not there yet, the step stops; once the
answer has come, the step runs again from its checkpoint. So a position is a checkpoint and the answers since.
"""

from collections.abc import Callable
from typing import Any, Generic, NamedTuple, NoReturn, TypeVar

from msgspec import Struct

from game.engine.dice import Dice, Faces
from game.engine.events import Event
from game.engine.orders import Order, Question
from game.engine.sides import NEUTRAL

S = TypeVar("S")
T = TypeVar("T")

Answer = Faces | str
Thrower = Callable[[Dice[Any]], Faces]
Chooser = Callable[[Question], str]

ADVANCE = Order("advance")
"""The order of a step that nobody gives: a round's end, a roll-off, a monster's action."""


class Position(Struct, Generic[S], frozen=True, omit_defaults=True):
    state: S
    """The checkpoint."""
    order: Order | None = None
    """The order of the step under way."""
    answers: tuple[Answer, ...] = ()


class Reading(NamedTuple, Generic[T]):
    value: T
    faces: Faces


class Waiting(Exception):
    def __init__(self, question: Question) -> None:
        self.question = question


def no_dice(dice: Dice[Any]) -> NoReturn:
    raise ValueError("dice were rolled where a position was only looked at")


def wait(question: Question) -> str:
    raise Waiting(question)


class Referee:
    def __init__(self, answers: tuple[Answer, ...], throw: Thrower, choose: Chooser = wait) -> None:
        self.answers = list(answers)
        self.events: list[Event] = []
        self.old_events = 0
        """How many of the events were already told before the step last stopped."""
        self._given = len(answers)
        self._used = 0
        self._throw = throw
        self._choose = choose

    def roll(self, dice: Dice[T]) -> Reading[T]:
        if self._used == len(self.answers):
            self.answers.append(self._throw(dice))
        faces = self._next()
        if isinstance(faces, str) or len(faces) != dice.count:
            raise ValueError(f"{faces!r} is no throw of {dice}")
        return Reading(dice.read(faces), faces)

    def choose(self, question: Question) -> str:
        """The id of the option chosen. A neutral is never asked, nor is a question with one answer."""
        if question.side == NEUTRAL:
            return question.default
        if len(question.options) == 1:
            return question.options[0].id
        if self._used == len(self.answers):
            self.answers.append(self._choose(question))
        answer = self._next()
        if not isinstance(answer, str) or all(option.id != answer for option in question.options):
            raise ValueError(f"{answer!r} is no answer to {question.text!r}")
        return answer

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def _next(self) -> Answer:
        self._used += 1
        if self._used == self._given:
            self.old_events = len(self.events)
        return self.answers[self._used - 1]
