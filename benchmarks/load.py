"""A class on loopback, against the workers that `--classroom` chooses.

The students are light clients on the real protocol, so the times leave out the browser's painting.
As a rule each has its own universe, which is the hard case: no result is shared through a cache.
"""

import asyncio
import random
import re
import statistics
import time
from collections.abc import Iterable, Iterator
from itertools import count, islice, repeat

import psutil
from browser.driver import running_server
from support.live_client import LiveClient
from tornado.httpclient import AsyncHTTPClient

from occurrence.survey import SurveySettings, run_survey
from occurrence_app.session.links import read_query

from .moves import SLIDERS, wander
from .timing import Row

SECONDS = 15
ABC_PAGE = "page=kepler&view=fit"
_ROUNDS = count()
_WARM_UP, _CLEAN_UP = 12, 6  # seconds that the server takes over each


def measure() -> list[Row]:
    with running_server("--classroom", "--address", "127.0.0.1") as server:
        time.sleep(_WARM_UP)
        return asyncio.run(asyncio.wait_for(_measure(server.url, psutil.Process(server.pid)), 600))


async def _measure(url: str, server: psutil.Process) -> list[Row]:
    rows = [await _arrive_together(url, 40)]
    rows += await _waves(url, server, "on one link", repeat(3))
    rows += await _waves(url, server, "each with a universe of their own", count(1000))
    rows += [await _sliding(url, server, size) for size in (40, 100, 200, 300)]
    return rows + await _abc_rush(url)


async def _arrive_together(url: str, size: int) -> Row:
    http = AsyncHTTPClient(force_instance=True, max_clients=6 * size)

    async def arrive(seed: int) -> LiveClient:
        shell = (await http.fetch(url)).body.decode()
        options = {"headers": {"Accept-Encoding": "gzip"}, "decompress_response": False}
        assets = re.findall(r'"(assets/[^"]+)"', shell)
        await asyncio.gather(*(http.fetch(url + asset, **options) for asset in assets))
        return await LiveClient(url).start(f"seed={seed}")

    start = time.perf_counter()
    students = await asyncio.gather(*map(arrive, range(size)))
    seconds = time.perf_counter() - start
    http.close()
    await _leave(students)
    return {"job": f"{size} open the link at once, until the last has the Lab", "seconds": seconds}


async def _waves(url: str, server: psutil.Process, label: str, seeds: Iterator[int]) -> list[Row]:
    size, before, present, after = 100, _megabytes(server), [], []
    for _ in range(5):
        students = await _join(url, islice(seeds, size))
        await _slide(students, seconds=2)
        present.append(_megabytes(server))
        await _leave(students)
        after.append(_megabytes(server))
    return [
        {
            "job": f"Memory for each of {size} students, {label}",
            "note": f"{(max(present) - before) / size:.1f} MB, on top of {before:.0f} MB",
        },
        {
            "job": f"Memory after each of five waves of {size}, {label}",
            "note": ", ".join(f"{megabytes:.0f}" for megabytes in after) + " MB",
        },
    ]


async def _sliding(url: str, server: psutil.Process, size: int) -> Row:
    students = await _join(url, range(100 * size, 101 * size))
    before = _processor_seconds(server)
    times = await _slide(students, seconds=SECONDS)
    cost = (_processor_seconds(server) - before) / len(times)
    for student in students:
        _check_numbers(student)
    await _leave(students)
    row = _round_trips(f"{size} students each move a slider once a second", times)
    return row | {"note": f"{row['note']}; {1000 * cost:.1f} ms of server processor time a move"}


async def _abc_rush(url: str, size: int = 40) -> list[Row]:
    others = await _join(url, range(20_000, 20_000 + size))
    fitting = [await LiveClient(url).start(f"{ABC_PAGE}&seed={n + 1}") for n in range(size)]

    async def run_abc(student: LiveClient) -> None:
        await student.do("run_abc")
        while True:
            await student.next_reply()

    sliding = asyncio.ensure_future(_slide(others, seconds=SECONDS))
    watching = [asyncio.ensure_future(run_abc(student)) for student in fitting]
    await next(asyncio.as_completed([sliding, *watching]))
    for task in watching:
        task.cancel()
    states = [_abc_state(student) for student in fitting]
    await _leave(others + fitting)
    tally = ", ".join(f"{states.count(state)} {state}" for state in sorted(set(states)))
    return [
        _round_trips(f"{size} students slide while {size} others press Run ABC", sliding.result()),
        {"job": f"Those {size} ABC runs after {SECONDS} s", "note": tally},
    ]


def _abc_state(student: LiveClient) -> str:
    html = student.page["html"]
    signs = {"queued": "in the queue", "running": "<progress", "finished": "runs pooled"}
    return next((state for state, sign in signs.items() if sign in html), "refused or failed")


async def _join(url: str, seeds: Iterable[int]) -> list[LiveClient]:
    return await asyncio.gather(*(LiveClient(url).start(f"seed={seed}") for seed in seeds))


async def _leave(students: list[LiveClient]) -> None:
    for student in students:
        student.close()
    await asyncio.sleep(_CLEAN_UP)


async def _slide(students: list[LiveClient], *, seconds: int) -> list[float]:
    """Every round trip [s]. A move that a slow reply has delayed is timed from when it was due."""
    chance = random.Random(next(_ROUNDS))

    async def slide(student: LiveClient) -> list[float]:
        seed = read_query(student.page["link"])["seed"]
        times = []
        start = time.perf_counter() + chance.random()
        for move, (key, position) in enumerate(islice(wander(chance.getrandbits(32)), seconds)):
            await asyncio.sleep(start + move - time.perf_counter())
            reply = await student.do("slide", key=key, value=f"{position:g}")
            times.append(time.perf_counter() - start - move)
            assert reply["plots"], "A move changed no plot."
            assert read_query(reply["link"])["seed"] == seed, "A student got another's state."
        return times

    return [each for times in await asyncio.gather(*map(slide, students)) for each in times]


def _check_numbers(student: LiveClient) -> None:
    query = read_query(student.page["link"])
    settings = SurveySettings(**{key: query[key] for key in ("seed", *SLIDERS) if key in query})
    [shown] = re.findall(r'data-testid="detected">([\d,]+)<', student.page["html"])
    assert shown == f"{run_survey(settings).detected:,}", "A student got another's result."


def _round_trips(job: str, times: list[float]) -> Row:
    return {
        "job": f"{job}: 95th percentile of the round trip",
        "seconds": statistics.quantiles(times, n=20)[-1],
        "note": f"median {1000 * statistics.median(times):.0f} ms",
    }


def _family(server: psutil.Process) -> list[psutil.Process]:
    return [server, *server.children(recursive=True)]


def _megabytes(server: psutil.Process) -> float:
    return sum(process.memory_info().rss for process in _family(server)) / 1e6


def _processor_seconds(server: psutil.Process) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in _family(server))
