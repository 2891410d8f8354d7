"""Jobs that share the page's one thread, as they must in a browser."""

import logging
import time
from collections import deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from occurrence.errors import InputError

from .plan import plan_of
from .ticket import SHORTEST_GAP, UNEXPLAINED, Job, State, Ticket, Work

_log = logging.getLogger(__name__)


class Stepper:
    """The jobs take turns. Nothing happens until the owner calls `step`, between messages."""

    def __init__(self) -> None:
        self._running: deque[tuple[Ticket, Job, Iterator[Any]]] = deque()
        self._told_at = 0.0

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def submit(
        self, work: Work, *arguments: Hashable, notify: Callable[[], object] = lambda: None
    ) -> Ticket:
        job = Job(work, (), state=State.RUNNING)
        ticket = Ticket(job, notify, self._drop)
        self._running.append((ticket, job, work(*arguments)))
        return ticket

    def step(self) -> None:
        """Run the next job to its next yield."""
        if not self._running:
            return
        ticket, job, updates = turn = self._running.popleft()
        try:
            job.add(next(updates), only_latest=plan_of(job.work).only_latest)
            self._running.append(turn)
        except StopIteration:
            job.state = State.DONE
        except InputError as error:
            job.state, job.error = State.FAILED, str(error)
        except Exception:
            _log.exception("The job %s failed", job.work.__qualname__)
            job.state, job.error = State.FAILED, UNEXPLAINED
        if not ticket.active or time.monotonic() > self._told_at + SHORTEST_GAP:
            ticket.notify()
            self._told_at = time.monotonic()

    def _drop(self, ticket: Ticket, job: Job) -> None:
        self._running = deque(turn for turn in self._running if turn[1] is not job)
