"""What a student costs the server, beside the tuned Panel app. Each server is one process.

Every student has a universe of their own, and moves the noise slider to a value that is new to it.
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
from .timing import Row

_ROUNDS, _STUDENTS, _MOVES = 5, 8, 25
_FIRST_CLASS, _SECONDS, _PATIENCE = 40, 10, 0.15
_SEEDS = count(1)


class LabClient(LiveClient):
    async def start(self, query: str) -> Self:
        await AsyncHTTPClient().fetch(f"{self.url}?{query}", request_timeout=600)
        await super().start(query)
        await self.widget("noise_ppm")
        return self

    async def set_noise(self, ppm: int) -> None:
        reply = await self.do("set", key="noise_ppm", value=str(ppm))
        assert f"noise_ppm={ppm}" in reply["link"]


def measure(capacity: bool = True) -> list[Row]:
    with running_server() as ours, running_tuned_app() as tuned:
        time.sleep(12)  # our server finishes warming up
        sides = [(ours, LabClient), (tuned, TunedClient)]
        # The two take turns, so that a busy moment on the machine hurts both alike.
        rounds = [[asyncio.run(_costs(*side)) for side in sides] for _ in range(_ROUNDS + 1)][1:]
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
            most, baseline = (asyncio.run(_most_students(*side)) for side in sides)
            job = f"Students who each move once a second, with 95% of replies in {_PATIENCE} s"
            rows.append({"job": job, "note": f"{most}, against {baseline} for {NAME}"})
    return rows


async def _costs(server: Any, client: Callable[[str], Any]) -> tuple[float, float]:
    process = psutil.Process(server.pid)
    start = sum(process.cpu_times()[:2])
    students = [await _join(server, client) for _ in range(_STUDENTS)]
    await asyncio.sleep(0.3)
    opened = sum(process.cpu_times()[:2])
    for _ in range(_MOVES):
        for student in students:
            await student.set_noise(next(student.noises))
    moved = sum(process.cpu_times()[:2])
    for student in students:
        student.close()
    return (opened - start) / _STUDENTS, (moved - opened) / _STUDENTS / _MOVES


async def _empty_round_trip(server: Any, trips: int = 2000) -> float:
    student, process = await _join(server, LabClient), psutil.Process(server.pid)
    start = sum(process.cpu_times()[:2])
    for _ in range(trips):
        await student.do("ping")
    student.close()
    return (sum(process.cpu_times()[:2]) - start) / trips


async def _join(server: Any, client: Callable[[str], Any]) -> Any:
    seed = next(_SEEDS)
    student = await client(server.url).start(f"seed={seed}")
    student.noises = iter(random.Random(seed).sample([*range(100, 278), *range(281, 900)], 700))
    return student


async def _most_students(server: Any, client: Callable[[str], Any]) -> int:
    """The class grows by a tenth, or by ten, until it is too slow three times running."""
    students: list[Any] = []
    most, failures = 0, 0
    while failures < 3 and len(students) < 600:
        for _ in range(max(_FIRST_CLASS - len(students), 10, len(students) // 10)):
            students.append(await _join(server, client))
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
        await student.set_noise(next(student.noises))
        times.append(time.perf_counter() - start - move)
    return times
