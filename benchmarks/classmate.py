"""A student who keeps moving a slider, to measure how much another user's work delays them."""

import asyncio
import threading
import time
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from itertools import count

from support.live_client import LiveClient

from .timing import Row, timed


@asynccontextmanager
async def ordinary_student(url: str) -> AsyncIterator[list[float]]:
    """Move a slider about five times a second. Yields the growing list of round-trip times [s]."""
    student, waits, leaving = await LiveClient(url).start(), [], False

    async def slide() -> None:
        moves = count()
        while not leaving:
            start = time.perf_counter()
            await student.do("set", key="noise_ppm", value=str(200 + next(moves) % 10))
            waits.append(time.perf_counter() - start)
            await asyncio.sleep(0.2)

    sliding = asyncio.ensure_future(slide())
    yield waits
    leaving = True
    await sliding
    student.close()


def beside_a_classmate(url: str, name: str, job: Callable[[], object]) -> Row:
    """The time of `job`, which uses the server at `url`, and the classmate's longest wait."""
    began, ended = threading.Event(), threading.Event()

    async def attend() -> list[float]:
        async with ordinary_student(url) as waits:
            began.set()
            await asyncio.to_thread(ended.wait)
        return waits

    with ThreadPoolExecutor(1) as pool:
        waits = pool.submit(asyncio.run, attend())
        try:
            began.wait(60)
            seconds = timed(job)[1]
        finally:
            ended.set()
    note = f"a classmate waited at most {1000 * max(waits.result()):.0f} ms"
    return {"job": name, "seconds": seconds, "note": note}
