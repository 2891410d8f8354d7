"""The job queues: one for each kind of job and each lane, or range of running times.

So an upload never waits behind ABC runs, and a quick job never waits for a slow one of its kind.
"""

import logging
import pickle
import threading
import time
from bisect import insort
from collections.abc import Callable, Hashable

from occurrence.errors import InputError

from .notifier import Notifier
from .plan import QUICKEST_LANE, SLOWEST_LANE, lane_for, plan_of
from .pool import Pool
from .process import WorkerProcess
from .ticket import UNEXPLAINED, Job, State, Ticket, Work

_log = logging.getLogger(__name__)
_MOST_BYTES = 200_000_000  # in the arguments of one kind of job, which may be whole uploads
_PATIENCE = 30  # a job lets shorter ones overtake it for up to this many times its own length


class Runner:
    """Each queue runs only the job at its head. Workers start when needed and are reused."""

    def __init__(self, *, most_waiting: int = 120) -> None:
        self._most_waiting = most_waiting
        self._lock = threading.Lock()
        self._queues: dict[tuple[Work, int], list[Job]] = {}
        self._busy: dict[Job, WorkerProcess] = {}
        self._pool = Pool()
        self._notifier = Notifier()

    def submit(
        self, work: Work, *arguments: Hashable, notify: Callable[[], object] = lambda: None
    ) -> Ticket:
        """Run `work(*arguments)`, or join an equal job that has not yet ended.

        Another thread calls `notify` when the ticket has changed, at most ten times a second.
        """
        seconds = plan_of(work).seconds(*arguments)
        turn = time.monotonic() + _PATIENCE * seconds
        job = Job(work, arguments, pickle.dumps((work, arguments)), lane_for(seconds), turn)
        with self._lock:
            queue = self._queues.get((work, job.lane), [])
            equal = [each for each in queue if each.tickets and each.arguments == arguments]
            if equal:
                [job] = equal
            else:
                self._enqueue(job, queue)
            ticket = Ticket(job, notify, self._leave)
            job.tickets.add(ticket)
        return ticket

    def _enqueue(self, job: Job, queue: list[Job]) -> None:
        lanes = [jobs for (work, _), jobs in self._queues.items() if work is job.work]
        size = len(job.request) + sum(len(each.request) for jobs in lanes for each in jobs)
        if len(queue) > self._most_waiting or size > _MOST_BYTES:
            raise InputError("The server has too much work waiting; try again in a minute.")
        insort(queue, job, lo=min(len(queue), 1), key=lambda each: each.turn)
        self._renumber(queue)
        if (job.work, job.lane) not in self._queues:
            self._queues[job.work, job.lane] = queue
            threading.Thread(target=self._serve, args=(queue,), name="jobs", daemon=True).start()

    def _renumber(self, queue: list[Job]) -> None:
        for place, job in enumerate(queue):
            state = State.QUEUED if place else State.RUNNING
            if (job.place, job.state) != (place, state):
                job.place, job.state = place, state
                self._notifier.changed(job.tickets)

    def _leave(self, ticket: Ticket, job: Job) -> None:
        with self._lock:
            job.tickets.discard(ticket)
            self._notifier.changed([ticket])
            if job.tickets:
                return
            if job.state is State.QUEUED:
                self._queues[job.work, job.lane].remove(job)
                self._renumber(self._queues[job.work, job.lane])
            elif job in self._busy:
                self._busy[job].abandon()

    def _serve(self, queue: list[Job]) -> None:
        while True:
            job = queue[0]
            try:
                error = self._run(job)
            except Exception:
                _log.exception("The worker process for %s was lost", job.work.__qualname__)
                error = UNEXPLAINED
            with self._lock:
                worker = self._busy.pop(job, None)
                if worker and worker.ready():
                    self._pool.put(worker)
                job.error, job.state = error, State.FAILED if error else State.DONE
                self._notifier.changed(job.tickets)
                # A page may keep its ticket for a long time, so drop the arguments, which may be
                # large.
                job.tickets, job.arguments, job.request = set(), (), b""
                del queue[0]
                self._renumber(queue)
                if not queue:
                    del self._queues[job.work, job.lane]
                    return

    def _run(self, job: Job) -> str:
        def receive(update: object) -> None:
            with self._lock:
                job.add(update, only_latest=plan_of(job.work).only_latest)
                self._notifier.changed(job.tickets)

        # Slow jobs leave the spare worker for quick ones: starting a process adds little to them.
        worker = self._pool.take(job.work.__module__, leaving=int(job.lane == SLOWEST_LANE))
        if job.lane != QUICKEST_LANE:
            self._pool.ensure_spare(job.work.__module__)
        with self._lock:
            self._busy[job] = worker
            if not job.tickets:
                return ""
        return worker.run(job.request, receive)
