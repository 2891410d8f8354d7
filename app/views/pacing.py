"""Keeps one student's slow requests from delaying everyone else's."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

from occurrence.errors import InputError
from occurrence.settings import read_number

from ..session.links import read_query
from ..session.visit import Site

_log = logging.getLogger(__name__)
_SLOW = 0.15  # seconds of processor time
MANY_STARS = 20_000
_SLOW_LANE = ThreadPoolExecutor(1, thread_name_prefix="slow requests")


class Pacer:
    """Runs one session's requests in order: at once, or in the one thread for slow requests.

    A request is expected to be slow if the last one was, or if it is `large`.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._waiting = 0
        self._was_slow = False

    def run(self, request: Callable[[], None], *, large: bool = False) -> None:
        with self._lock:
            slow = large or self._was_slow or self._waiting > 0
            self._waiting += slow
        if slow:
            _SLOW_LANE.submit(self._run_in_turn, request)
        else:
            self._run_timed(request)

    def _run_timed(self, request: Callable[[], None]) -> None:
        start = time.thread_time()
        request()
        self._was_slow = time.thread_time() - start > _SLOW

    def _run_in_turn(self, request: Callable[[], None]) -> None:
        try:
            self._run_timed(request)
        except Exception:
            _log.exception("A slow request failed")
        finally:
            with self._lock:
                self._waiting -= 1


def opens_large_survey(link: str, site: Site) -> bool:
    """Whether a link's survey, or the one that it pins, may be large."""
    with suppress(InputError):
        query = read_query(link)
        stars = [
            read_number(text, whole=True) for key, text in query.items() if key.endswith("stars")
        ]
        if preset := site.presets.get(query.get("preset", "").lower()):
            stars.append(preset.settings.stars)
        # Assume that a visitor's own preset is large, since finding out would mean unpacking it.
        return "own" in query or "upload" in query or max(stars, default=0) > MANY_STARS
    return False
