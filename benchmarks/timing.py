"""What the benchmarks share: a row of results, and a stopwatch."""

import statistics
import time
import timeit
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

Result = TypeVar("Result")

Row = dict[str, Any]
"""A `job`, and any of `seconds`, `note`, `others` (more seconds, by name), and a `baseline`
with its `baseline_seconds`."""


def timed(
    job: Callable[[], Result], clock: Callable[[], float] = time.perf_counter
) -> tuple[Result, float]:
    """What `job` returns, and the seconds that it takes."""
    start = clock()
    result = job()
    return result, clock() - start


def median_seconds(jobs: Iterable[Callable[[], object]]) -> float:
    return statistics.median(timed(job)[1] for job in jobs)


def processor_seconds(job: Callable[[], object], repeats: int = 30) -> float:
    """The median processor time of `job`."""
    return statistics.median(timeit.repeat(job, timer=time.process_time, number=1, repeat=repeats))
