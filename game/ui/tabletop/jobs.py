"""Work that is too long for one frame, done a slice at a time."""

import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

T = TypeVar("T")

_KEPT = 96


@dataclass(slots=True)
class SlicedJob(Generic[T]):
    slices: Iterator[T | None]
    result: T | None = None
    """The last thing that it yielded. A slice with nothing new to show yields None."""
    done: bool = False


class SlicedJobs:
    def __init__(self) -> None:
        self._jobs: dict[Hashable, SlicedJob[Any]] = {}
        self._wanted: list[SlicedJob[Any]] = []

    def want(self, key: Hashable, begin: Callable[[], Iterator[T | None]]) -> SlicedJob[T]:
        """Only what has been wanted since the last `work` is worked on, in the order asked."""
        job = self._jobs.pop(key, None) or SlicedJob(begin())
        self._jobs[key] = job
        if len(self._jobs) > _KEPT:
            del self._jobs[next(iter(self._jobs))]
        self._wanted.append(job)
        return job

    def work(self, seconds: float | None) -> bool:
        """At least one slice, unless this frame has no time at all. Whether there was anything to do."""
        wanted, self._wanted = [job for job in self._wanted if not job.done], []
        if seconds is None:
            return bool(wanted)
        end = time.perf_counter() + seconds
        for job in wanted:
            for result in job.slices:
                job.result = job.result if result is None else result
                if time.perf_counter() > end:
                    return True
            job.done = True
        return bool(wanted)
