"""Can one student's choices hurt the class? Each scenario gets a fresh server with one worker.

An ordinary student stays connected throughout, and keeps moving a slider.
"""

import asyncio
import statistics
import time
from collections.abc import Awaitable, Callable
from itertools import count

import psutil
from browser.driver import running_server
from support.live_client import LiveClient

from occurrence.survey.caches import LIFETIME

from .classmate import ordinary_student
from .timing import Row

LARGEST = "stars=100000&rate=5"
SLOWEST_REPEAT = (
    f"{LARGEST}&season_days=1500&gap_fraction=0.5&gap_cycle_days=2"
    "&universe_period_min=0.5&universe_period_max=1"
)
CLASS, ROUNDS = 30, 160

_WARM_UP = 12  # seconds
_SEEDS = count(1000, 10)  # apart, since "New universe" takes the next

Scenario = Callable[[str, psutil.Process], Awaitable[list[Row]]]


def measure() -> list[Row]:
    scenarios: list[Scenario] = [_new_universes, _repeats, _heavy_class]
    rows = []
    for scenario in scenarios:
        with running_server() as server:
            time.sleep(_WARM_UP)
            rows += asyncio.run(
                asyncio.wait_for(scenario(server.url, psutil.Process(server.pid)), 600)
            )
    return rows


async def _new_universes(url: str, server: psutil.Process) -> list[Row]:
    async def churn(student: LiveClient, rounds: int) -> None:
        nonlocal most
        for _ in range(rounds):
            await student.do("open", query=_largest())
            await student.do("new_universe")
            most = max(most, _megabytes(server))
            await student.do("open", query="page=lessons")

    rows = []
    async with ordinary_student(url) as waits:
        before = _megabytes(server)
        for size, rounds in ((1, ROUNDS), (CLASS, 10)):
            most, students = 0.0, [await LiveClient(url).start() for _ in range(size)]
            await asyncio.gather(*(churn(student, rounds) for student in students))
            for student in students:
                student.close()
            job = f"Memory while {size} open {rounds} of the largest universes each"
            rows.append({"job": job, "note": f"from {before:.0f} MB to at most {most:.0f} MB"})
        await asyncio.sleep(5)
        waits.clear()
        await asyncio.sleep(LIFETIME + 25)
        job = f"Memory {LIFETIME + 30:.0f} s after they left, with one student still sliding"
        rows.append({"job": job, "note": f"{_megabytes(server):.0f} MB"})
    return [*rows, _longest("while that memory is handed back", waits)]


async def _repeats(url: str, _: psutil.Process) -> list[Row]:
    async def repeat(query: str) -> float:
        student = await LiveClient(url).start(f"{query}&view=repeats")
        start = time.perf_counter()
        await student.do("repeat")
        while "of 1,000 intervals" not in student.page["html"]:
            await student.next_reply()
        student.close()
        return time.perf_counter() - start

    alone = [await repeat(f"seed={next(_SEEDS)}") for _ in range(5)]
    slowest, beside = asyncio.ensure_future(repeat(SLOWEST_REPEAT)), []
    while not slowest.done():
        await asyncio.sleep(0.5)
        beside.append(await repeat(f"seed={next(_SEEDS)}"))
    return [
        {"job": "An ordinary Repeat, alone", "seconds": statistics.median(alone)},
        {"job": "A Repeat of 100,000 stars at rate 5, with 750 gaps", "seconds": slowest.result()},
        {
            "job": "An ordinary Repeat beside it",
            "seconds": statistics.median(beside),
            "note": f"the longest of {len(beside)} took {max(beside):.2f} s",
        },
    ]


async def _heavy_class(url: str, server: psutil.Process) -> list[Row]:
    async def slide(student: LiveClient, key: str, start: float) -> None:
        for move in range(moves):
            await student.do("set", key=key, value=f"{start * (1 - (move + 1) / 50):g}")

    moves = 10
    async with ordinary_student(url) as waits:
        before = _processor_seconds(server)
        students = await asyncio.gather(*(LiveClient(url).start(_largest()) for _ in range(CLASS)))
        cost = (_processor_seconds(server) - before) / CLASS
        await asyncio.sleep(0.5)
        rows = [
            _longest(f"while {CLASS} open the largest universes at once", waits),
            {"job": "Processor time to open one of them", "seconds": cost},
        ]
    for key, start in (("noise_ppm", 278), ("valley_strength", 1)):
        before = _processor_seconds(server)
        await asyncio.gather(*(slide(student, key, start) for student in students))
        cost = (_processor_seconds(server) - before) / CLASS / moves
        rows.append({"job": f"Processor time a move, as all {CLASS} drag {key}", "seconds": cost})
    return rows


def _largest() -> str:
    return f"{LARGEST}&seed={next(_SEEDS)}"


def _longest(when: str, waits: list[float]) -> Row:
    return {
        "job": f"An ordinary student's longest wait {when}",
        "seconds": max(waits),
        "note": f"median {1000 * statistics.median(waits):.0f} ms",
    }


def _megabytes(server: psutil.Process) -> float:
    return float(server.memory_info().rss / 1e6)


def _processor_seconds(server: psutil.Process) -> float:
    return float(sum(server.cpu_times()[:2]))
