"""Work that is too long for one frame, done a slice at a time."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_KEPT = 96


@dataclass(slots=True)
class Chore(Generic[T]):
    slices: Iterator[T | None]
    result: T | None = None
    """The last thing that it yielded. A slice with nothing new to show yields None."""
    done: bool = False


class Chores:
    def __init__(self) -> None:
        self._chores: dict[Hashable, Chore[Any]] = {}
        self._wanted: list[Chore[Any]] = []

    def want(self, key: Hashable, begin: Callable[[], Iterator[T | None]]) -> Chore[T]:
        """Only what has been wanted since the last `work` is worked on, in the order asked."""
        chore = self._chores.pop(key, None) or Chore(begin())
        self._chores[key] = chore
        if len(self._chores) > _KEPT:
            del self._chores[next(iter(self._chores))]
        self._wanted.append(chore)
        return chore

    def work(self, seconds: float | None) -> bool:
        """At least one slice, unless this frame has no time at all. Whether there was anything to do."""
        wanted, self._wanted = [chore for chore in self._wanted if not chore.done], []
        if seconds is None:
            return bool(wanted)
        end = time.perf_counter() + seconds
        for chore in wanted:
            for result in chore.slices:
                chore.result = chore.result if result is None else result
                if time.perf_counter() > end:
                    return True
            chore.done = True
        return bool(wanted)
