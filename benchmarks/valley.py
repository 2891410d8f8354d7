"""The valley's fit to Kepler, beside emcee on the same cells, likelihood and priors.

emcee needs the environment that peers/requirements.txt describes.
"""

import time
import timeit

import numpy as np
from obvious.valley import PlainValley

from occurrence.kepler import analyse_kepler
from occurrence.valley import WINDOW, fit_valley
from occurrence.valley.model import ValleyModel
from occurrence.valley.sampling import effective_size, sample_courses

from .timing import Row

_WALKERS, _STEPS_AT_A_TIME, _THIN = 32, 2000, 10
_LENGTH = 50  # autocorrelation times, which emcee's manual asks of a chain


def measure(peers: bool) -> list[Row]:
    survey = analyse_kepler().survey
    found, selection = survey.catalogue, survey.selection_over(WINDOW)

    def ours():
        fit = fit_valley(found.period, found.radius, selection, probability=found.probability)
        return fit, fit.floor, fit.slope

    seconds = min(timeit.repeat(ours, timer=time.process_time, number=1, repeat=20))
    fit = ours()[0]
    row = {"job": f"Valley fit, {len(fit.period):,} candidates", "seconds": seconds}
    return _beside_emcee(row, fit, PlainValley(fit, selection)) if peers else [row]


def _beside_emcee(row, fit, plain):
    """emcee is vectorised, starts at our best fit, and owes no odds."""
    import emcee

    sample = sample_courses(ValleyModel(plain.cells), plain.limits, 0)
    best = np.c_[sample.courses, sample.peaks.mode][sample.peaks.log_evidence.argmax()]
    state = best + 1e-3 * np.random.default_rng(1).standard_normal((_WALKERS, len(best)))
    state = emcee.State(state, random_state=np.random.RandomState(1).get_state())
    sampler = emcee.EnsembleSampler(_WALKERS, len(best), plain.log_posterior, vectorize=True)
    seconds, memory = 0.0, np.inf
    while sampler.iteration < _LENGTH * memory:
        start = time.process_time()
        state = sampler.run_mcmc(state, _STEPS_AT_A_TIME // _THIN, thin_by=_THIN)
        seconds += time.process_time() - start
        memory = emcee.autocorr.integrated_time(sampler.get_chain()[..., :2], tol=0).max()

    rows = sampler.get_chain(discard=int(3 * memory), thin=int(memory / 4), flat=True)
    gap = max(
        np.abs(np.quantile(draws, (0.5, 0.025, 0.975)) - (mine.median, *mine.interval)).max()
        / draws.std()
        for mine, draws in ((fit.floor, plain.floors(rows)), (fit.slope, rows[:, 1]))
    )
    draws = effective_size(sample.weights)
    enough = (3 + draws / _WALKERS) * memory  # the burn-in, and then as many independent draws
    return [
        row
        | {
            "baseline": f"emcee, {_WALKERS} walkers × {_THIN * sampler.iteration:,} steps",
            "baseline_seconds": seconds,
            "note": f"medians and 95% limits agree within {gap:.2f}σ",
        },
        row
        | {
            "baseline": f"emcee, stopped at our {draws:.0f} independent draws",
            "baseline_seconds": seconds * enough / sampler.iteration,
            "note": "prorated from that run",
        },
    ]
