"""The power-law fits, beside emcee, cosmoabc and pyABC.

The peers take several minutes. Those that are not installed are left out: peers/requirements.txt
describes an environment that has them all.
"""

import time
from functools import partial
from importlib.util import find_spec
from itertools import product

from occurrence.fitting import (
    CREDIBLE_LEVELS,
    PAIRS,
    PARAMETERS,
    RUNS,
    Percentiles,
    Schedule,
    fit_abc,
    fit_likelihood,
    observe_kepler,
    pool_runs,
)
from occurrence.kepler import CALIBRATED_PERIODS, PLANE, KeplerSettings, analyse_kepler
from occurrence.population import Region

from . import broken_power_law
from .peers.samplers import run_cosmoabc, run_emcee, run_pyabc
from .timing import Row, processor_seconds, timed


def measure(peers: bool) -> list[Row]:
    paper_box = KeplerSettings()
    whole_sky = paper_box.with_region(Region(CALIBRATED_PERIODS, PLANE.radius))
    trusted, doubted, everything = (
        observe_kepler(analyse_kepler(settings))
        for settings in (paper_box.but(reliability="none"), paper_box, whole_sky)
    )
    one_run = _abc("One ABC run", trusted, RUNS)
    comparisons = [
        (
            _likelihood("Likelihood posterior", trusted),
            "emcee, 16 walkers × 6,000 steps",
            partial(run_emcee, trusted, catalogues=1, walkers=16, steps=6000),
        ),
        (
            _likelihood("Likelihood posterior with reliability", doubted),
            "emcee, 100 catalogues × 6 walkers × 2,400 steps",
            partial(run_emcee, doubted, catalogues=100, walkers=6, steps=2400),
        ),
        (one_run, "cosmoabc", partial(run_cosmoabc, trusted, Schedule())),
        (one_run, "pyABC, its own schedule", partial(run_pyabc, trusted, Schedule())),
    ]
    rows = []
    for (row, fit), name, peer in comparisons:
        if peers and find_spec(name.partition(",")[0].lower()):
            rows.append(_beside(row, fit, name, peer))
        elif row not in rows:
            rows.append(row)
    rows.append(broken_power_law.measure())
    for observed in (doubted, everything):
        job = f"Likelihood, corner plot and histograms, {len(observed):,} candidates"
        rows.append(
            {"job": job, "seconds": processor_seconds(partial(_all_that_is_drawn, observed))}
        )
    return [*rows, _abc(f"One ABC run, {len(everything):,} candidates", everything, 1)[0]]


def _likelihood(job, observed):
    seconds = processor_seconds(lambda: fit_likelihood(observed).summary())
    return {"job": job, "seconds": seconds}, fit_likelihood(observed)


def _abc(job, observed, runs):
    fit, seconds = timed(
        lambda: pool_runs(observed, fit_abc(observed, runs=runs)), time.process_time
    )
    return {"job": job, "seconds": seconds / runs}, fit


def _beside(row, fit, name, peer):
    """`row` with the peer's time, and how far the peer's answer is from `fit`."""
    (samples, weights), seconds = timed(peer, time.process_time)
    gap = max(
        abs(getattr(fit, parameter).sigmas_to(Percentiles.of(values, weights).median))
        for parameter, values in zip(PARAMETERS, samples.T, strict=True)
    )
    note = f"the medians agree within {gap:.2f}σ"
    return row | {"baseline": name, "baseline_seconds": seconds, "note": note}


def _all_that_is_drawn(observed):
    fit = fit_likelihood(observed)
    outlines = [
        fit.corner.outlines(*pair, level) for pair, level in product(PAIRS, CREDIBLE_LEVELS)
    ]
    marginals = [(fit.corner.marginal(name), fit.corner.limits(name)) for name in PARAMETERS]
    return fit.summary(), fit.histograms, fit.warnings, outlines, marginals
