"""What a student costs the server, beside the tuned Panel app. Each server is one process.

Every student has a universe of their own, and wanders over all four main sliders.
"""

import asyncio
import random
import statistics
import time
from collections.abc import Callable
from itertools import count
from typing import Any, Self

import psutil
from browser.driver import running_server
from support.live_client import LiveClient
from tornado.httpclient import AsyncHTTPClient

from .baseline import NAME, TunedClient, running_tuned_app
from .moves import SLIDERS, wander
from .timing import Row
from .tuned_app import SIZES

_ROUNDS, _STUDENTS, _MOVES = 5, 8, 25
_SECONDS, _PATIENCE = 8, 0.15


class LabClient(LiveClient):
    async def start(self, query: str) -> Self:
        await AsyncHTTPClient().fetch(f"{self.url}?{query}", request_timeout=600)
        await super().start(query)
        assert self.page["plots"].keys() == SIZES.keys(), "The two apps draw different plots."
        for key in SLIDERS:
            await self.widget(key)
        return self

    async def move(self, key: str, position: float) -> None:
        before = self.page["link"]
        reply = await self.do("slide", key=key, value=f"{position:g}")
        assert reply["link"] != before, "A move changed nothing."


def measure(capacity: bool = True) -> list[Row]:
    with running_server() as ours, running_tuned_app() as tuned:
        time.sleep(12)  # our server finishes warming up
        sides = [(ours, LabClient), (tuned, TunedClient)]
        # The two take turns, so that a busy moment on the machine hurts both alike.
        rounds = [
            [asyncio.run(_costs(*side, first_seed=100 * number + 1)) for side in sides]
            for number in range(_ROUNDS + 1)
        ][1:]
        rows: list[Row] = [
            {
                "job": f"Server processor time {job}",
                "seconds": statistics.median(each[0][index] for each in rounds),
                "baseline": NAME,
                "baseline_seconds": statistics.median(each[1][index] for each in rounds),
            }
            for index, job in enumerate(("to open the Lab", "for a move"))
        ]
        job = "Server processor time for an empty round trip through Panel"
        rows.append({"job": job, "seconds": asyncio.run(_empty_round_trip(ours))})
        if capacity:
            costs = rows[1]["seconds"], rows[1]["baseline_seconds"]
            most, baseline = (
                asyncio.run(_most_students(*side, size=int(0.5 / cost)))
                for side, cost in zip(sides, costs, strict=True)
            )
            job = f"Students who each move once a second, with 95% of replies in {_PATIENCE} s"
            rows.append({"job": job, "note": f"{most}, against {baseline} for {NAME}"})
    return rows


async def _costs(server: Any, client: Callable[[str], Any], first_seed: int) -> tuple[float, float]:
    process = psutil.Process(server.pid)
    start = sum(process.cpu_times()[:2])
    students = [await _join(server, client, first_seed + n) for n in range(_STUDENTS)]
    await asyncio.sleep(0.3)
    opened = sum(process.cpu_times()[:2])
    for _ in range(_MOVES):
        for student in students:
            await student.move(*next(student.moves))
    moved = sum(process.cpu_times()[:2])
    for student in students:
        student.close()
    return (opened - start) / _STUDENTS, (moved - opened) / _STUDENTS / _MOVES


async def _empty_round_trip(server: Any, trips: int = 2000) -> float:
    student, process = await _join(server, LabClient, 1), psutil.Process(server.pid)
    start = sum(process.cpu_times()[:2])
    for _ in range(trips):
        await student.do("ping")
    student.close()
    return (sum(process.cpu_times()[:2]) - start) / trips


async def _join(server: Any, client: Callable[[str], Any], seed: int) -> Any:
    student = await client(server.url).start(f"seed={seed}")
    student.moves = wander(seed)
    return student


async def _most_students(server: Any, client: Callable[[str], Any], size: int) -> int:
    """The class starts at `size`, and grows by a tenth until it is too slow three times running."""
    students: list[Any] = []
    most, failures, seeds = 0, 0, count(10_000)
    while failures < 3 and len(students) < 1000:
        for _ in range(max(size - len(students), len(students) // 10, 1)):
            students.append(await _join(server, client, next(seeds)))
        await asyncio.sleep(1)
        times = [each for times in await asyncio.gather(*map(_slide, students)) for each in times]
        kept_up = statistics.quantiles(times, n=20)[-1] <= _PATIENCE
        most, failures = (len(students), 0) if kept_up else (most, failures + 1)
    for student in students:
        student.close()
    return most


async def _slide(student: Any) -> list[float]:
    """Every round trip [s]. A move that a slow reply has delayed is timed from when it was due."""
    times, start = [], time.perf_counter() + random.random()
    for move in range(_SECONDS):
        await asyncio.sleep(start + move - time.perf_counter())
        await student.move(*next(student.moves))
        times.append(time.perf_counter() - start - move)
    return times
