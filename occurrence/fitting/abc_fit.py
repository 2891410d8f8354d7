"""Fitting a power law by approximate Bayesian computation (ABC), which needs no likelihood."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np

from ..errors import InputError
from .distances import DISTANCES, Distances
from .fit import Fit
from .model import PRIOR
from .observed import Observed
from .pmc import Generation, PmcSampler, Schedule
from .randomness import generator
from .simulator import Simulator
from .smoothing import smooth_corner

RUNS = 5
MOST_RUNS = 20
MOST_CANDIDATES = 3000
_FEW_CANDIDATES = 10
_SCHEDULE = Schedule()


@dataclass(frozen=True, eq=False)
class Snapshot(Generation):
    """One generation of one run. Its distances and thresholds are in the order of `DISTANCES`."""

    run: int
    """The number of the run, counted from 0."""
    progress: float
    """Roughly the fraction of the whole fit that is done. It never decreases."""


def fit_abc(observed: Observed, *, runs: int = RUNS, seed: int = 1) -> Iterator[Snapshot]:
    """Fit a power law by ABC, as in Kunimoto & Bryson 2020.

    Each run simulates catalogues from trial populations, and keeps the populations whose catalogues
    resemble the observed one in count, periods and radii. The arguments are checked at once, but
    each generation is computed only when it is asked for.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        runs: The number of independent runs, up to `MOST_RUNS`.
        seed: The same seed always gives the same runs.

    Returns:
        An iterator over every generation of every run. Pass it to `pool_runs` to get a fit.

    Raises:
        InputError: If there are no plausible candidates, or too many candidates or runs.

    Example:
        >>> from occurrence.fitting import observe_survey
        >>> from occurrence.survey import SurveySettings, run_survey
        >>> observed = observe_survey(run_survey(SurveySettings()))
        >>> first = next(fit_abc(observed, runs=1))
        >>> first.run, first.generation
        (0, 0)
    """
    if runs not in range(1, MOST_RUNS + 1):
        raise InputError(f"The number of ABC runs must be from 1 to {MOST_RUNS}, not {runs}.")
    if len(observed) > MOST_CANDIDATES:
        raise InputError(
            f"ABC takes at most {MOST_CANDIDATES:,} candidates, not {len(observed):,}: "
            "choose a smaller region, or use the likelihood."
        )
    distances = Distances(observed)
    sampler = PmcSampler(
        PRIOR,
        Simulator(observed.selection),
        [getattr(distances, name) for name in DISTANCES],
        _SCHEDULE,
    )
    return _snapshots([sampler.run(generator(seed, run)) for run in range(int(runs))])


def _snapshots(runs: list[Iterator[Generation]]) -> Iterator[Snapshot]:
    for run, generations in enumerate(runs):
        done = 0.0
        for generation in generations:
            # The draws per generation grow geometrically, so the latest number is roughly
            # proportional to the work done so far.
            done = max(done, min(generation.draws / _SCHEDULE.stop_draws, 1))
            yield Snapshot(**vars(generation), run=run, progress=(run + done) / len(runs))


def pool_runs(observed: Observed, snapshots: Iterable[Snapshot]) -> Fit:
    """Combine ABC runs into one posterior, giving equal weight to each run's latest generation.

    Args:
        observed: The data that were passed to `fit_abc`.
        snapshots: The generations from `fit_abc`: all of them, or those computed so far.

    Returns:
        The fit, with warnings if a run is unfinished or the candidates are few.
    """
    latest = list({snapshot.run: snapshot for snapshot in snapshots}.values())
    if not latest:
        raise InputError("There is no ABC generation to pool yet.")
    particles = np.concatenate([each.particles for each in latest])
    weights = np.concatenate([each.weights for each in latest]) / len(latest)
    warnings = []
    if any(np.isinf(each.thresholds).any() for each in latest):
        warnings.append(
            "So many simulated catalogues were empty that ABC could not set its thresholds: "
            "this is little more than the prior."
        )
    elif any(each.draws < _SCHEDULE.stop_draws for each in latest):
        warnings.append(
            f"Not every ABC run reached a generation of {_SCHEDULE.stop_draws:,} draws, "
            "so this posterior may be too wide."
        )
    if observed.count < _FEW_CANDIDATES:
        warnings.append(
            "With so few candidates ABC's distances say little, so prefer the likelihood."
        )
    corner = smooth_corner(particles, weights)
    return Fit("abc", observed, particles, weights, corner, tuple(warnings))
