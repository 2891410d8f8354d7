"""An ABC fit, run as a job, and the replay of its generations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from occurrence.errors import InputError
from occurrence.fitting import RUNS, Fit, FitSettings, Observed, Snapshot, pool_runs

from ..jobs import State, Ticket
from ..plots.axes import Limits
from ..plots.corner import CORNER, corner_limits
from ..plots.generations import GENERATIONS
from ..plots.plot import Drawing
from ..session.actions import action
from ..session.choices import Field
from ..session.visit import Visit
from ..work.abc_runs import abc_generations


@dataclass(frozen=True, eq=False)
class _Run:
    ticket: Ticket
    observed: Observed
    seed: int

    @property
    def finished(self) -> bool:
        return self.ticket.state is State.DONE

    @cached_property
    def pooled(self) -> Fit:
        return pool_runs(self.observed, self.ticket.updates)


class AbcRun:
    """Runs ABC on the data that `observed` returns, and keeps the result.

    If the data or the seed then change, the result is kept and marked `stale`. `observed` may raise
    an `InputError` when there is nothing to fit. If a run is cancelled or fails, the last one that
    finished is shown instead. The template is `abc_bar` in `parts/fit.html`.
    """

    def __init__(self, observed: Callable[[], Observed], visit: Visit, *, runs: int = RUNS) -> None:
        self._observed, self._visit, self.runs = observed, visit, runs
        self.seed = Field("Seed", lambda given: FitSettings(seed=given).seed, FitSettings().seed)
        self.playing = False
        self._latest: _Run | None = None
        self._earlier: _Run | None = None  # the last run that finished before the latest one began
        self._rewound_to: int | None = None
        self._limits: Mapping[str, Limits] | None = None

    @property
    def ticket(self) -> Ticket | None:
        """The job ticket of the latest run."""
        return self._latest.ticket if self._latest else None

    @property
    def active(self) -> bool:
        return bool(self.ticket and self.ticket.active)

    @property
    def cancelled(self) -> bool:
        return bool(self.ticket and self.ticket.state is State.CANCELLED)

    @property
    def fell_back(self) -> bool:
        """Whether the latest run failed or was cancelled, so that an earlier one is shown."""
        return self._run is not self._latest

    @property
    def snapshots(self) -> list[Snapshot]:
        return self._run.ticket.updates if self._run else []

    @property
    def finished(self) -> bool:
        return bool(self._run and self._run.finished)

    @property
    def stale(self) -> bool:
        run = self._run
        try:
            return bool(run and (run.observed, run.seed) != (self._observed(), self.seed.chosen))
        except InputError:
            return True

    @property
    def fit(self) -> Fit | None:
        """The pooled runs, once all have ended."""
        return self._run.pooled if self._run and self.finished else None

    @property
    def last_step(self) -> int:
        """The replay has a step for each generation, and then one for the pooled `fit`."""
        return len(self.snapshots) - (not self.finished)

    @property
    def step(self) -> int:
        return self.last_step if self._rewound_to is None else self._rewound_to

    @property
    def shown(self) -> Snapshot | None:
        """The generation being shown. `None` if the pooled fit is shown, or there is none yet."""
        step, snapshots = self.step, self.snapshots
        return snapshots[step] if 0 <= step < len(snapshots) else None

    def corner(self, likelihood: Fit | None) -> Drawing:
        """The corner plot.

        It keeps its axes from one call to the next if it can, so that a student who drags a control
        sees the fit move.
        """
        shown = self.shown
        pooled = None if shown else self.fit
        fits = [fit for fit in (likelihood, pooled) if fit]
        self._limits = corner_limits(fits, shown, before=self._limits)
        stale = dict.fromkeys(("abc", "particles"), "ABC, for earlier settings")
        return CORNER.update(
            likelihood,
            pooled,
            particles=shown,
            limits=self._limits,
            labels=stale if self.stale else {},
        )

    @property
    def generations(self) -> Drawing | None:
        shown, snapshots = self.shown, self.snapshots
        return GENERATIONS.update(snapshots, shown or snapshots[-1]) if snapshots else None

    def link(self) -> dict[str, object]:
        """With `abc=1`, opening the link repeats the run."""
        current = (self.active or self.finished) and not self.stale
        seed = FitSettings(seed=self.seed.chosen).differences(FitSettings())
        return seed | ({"abc": 1} if current else {})

    @action
    def run_abc(self) -> None:
        observed, seed = self._observed(), self.seed.chosen
        ticket = self._visit.submit(abc_generations, observed, self.runs, seed)
        self.cancel_abc()
        self._earlier = self._run if self.finished else None
        self._latest = _Run(ticket, observed, seed)
        self._rewound_to, self.playing = None, False

    @action
    def cancel_abc(self) -> None:
        if self.ticket:
            self.ticket.cancel()

    @action
    def show_generation(self, value: str) -> None:
        if not (value.isdecimal() and len(value) < 6):
            raise InputError(f"There is no generation “{value[:60]}”.")
        self.playing = False
        self._go_to(int(value))

    @action
    def play_generations(self) -> None:
        """Start, pause or resume the replay. As it plays, the browser calls `next_generation`."""
        self.playing = not self.playing and self.last_step > 0
        if self.playing and self._rewound_to is None:
            self._go_to(0)

    @action
    def next_generation(self) -> None:
        if self.playing:
            self._go_to(self.step + 1)

    @property
    def _run(self) -> _Run | None:
        """The run that is being shown."""
        abandoned = self._latest is not None and not (self.active or self._latest.finished)
        return self._earlier if abandoned and self._earlier else self._latest

    def _go_to(self, step: int) -> None:
        self._rewound_to = step if step < self.last_step else None
        self.playing &= self._rewound_to is not None
