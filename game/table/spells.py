"""Lets a question that is written as a plain function be answered in short spells of work.

Its long parts are generators. When one is met the question stops, that part is worked a spell at a time,
and the question is asked again with the part's answer to hand. So a question must have no side effects.
"""

from collections.abc import Callable, Generator, Hashable
from contextvars import ContextVar
from typing import Any, TypeVar, cast

T = TypeVar("T")
Work = Generator[None, None, T]
"""Yields after each short spell, and returns its answer."""

_ANSWERS: ContextVar[dict[Hashable, Any] | None] = ContextVar("answers", default=None)


class _Unanswered(Exception):
    def __init__(self, key: Hashable, work: Work[Any]) -> None:
        self.key, self.work = key, work


def finished(key: Hashable, work: Work[T]) -> T:
    """The answer of a long part. The key tells it from the other parts of the same question."""
    answers = _ANSWERS.get()
    if answers is None:
        try:
            while True:
                next(work)
        except StopIteration as end:
            return cast(T, end.value)
    if key not in answers:
        raise _Unanswered(key, work)
    return cast(T, answers[key])


def in_spells(question: Callable[[], T]) -> Work[T]:
    answers: dict[Hashable, Any] = {}
    while True:
        token = _ANSWERS.set(answers)
        try:
            return question()
        except _Unanswered as part:
            key, work = part.key, part.work
        finally:
            _ANSWERS.reset(token)
        answers[key] = yield from work


def slices_of(question: Callable[[], T]) -> Generator[T | None, None, None]:
    """None after each short spell of work, and at last the answer."""
    yield (yield from in_spells(question))
