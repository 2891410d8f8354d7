"""The valley's fit to Kepler, beside emcee on the same cells, likelihood and priors.

Accuracy is the root-mean-square error, in σ, of the median and the 95% limits of both the floor and
the slope, against a very long chain. emcee's is the mean over many short parts of that chain.
"""

import time

import numpy as np
from obvious.valley import PlainValley

from occurrence.kepler import analyse_kepler
from occurrence.valley import WINDOW, fit_valley
from occurrence.valley.model import ValleyModel
from occurrence.valley.sampling import sample_courses

from .timing import Row, processor_seconds

_WALKERS, _STEPS_AT_A_TIME, _THIN = 32, 2000, 10
_LENGTH = 50  # autocorrelation times, which emcee's manual asks of a chain
_REFERENCE, _BURN_IN = 8 * _LENGTH, 3
_LEVELS = (0.5, 0.025, 0.975)


def measure(peers: bool) -> list[Row]:
    survey = analyse_kepler().survey
    found, selection = survey.catalogue, survey.selection_over(WINDOW)

    def ours():
        fit = fit_valley(found.period, found.radius, selection, probability=found.probability)
        return fit, fit.floor, fit.slope

    seconds = processor_seconds(ours)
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
    memory = np.inf
    while sampler.iteration < _LENGTH * memory:
        state = sampler.run_mcmc(state, _STEPS_AT_A_TIME // _THIN, thin_by=_THIN)
        memory = emcee.autocorr.integrated_time(sampler.get_chain()[..., :2], tol=0).max()
    start = time.process_time()
    more = int(_REFERENCE * memory)
    sampler.run_mcmc(state, more, thin_by=_THIN)
    each_memory = (time.process_time() - start) / more * memory

    # Four rows for each autocorrelation time lose next to nothing.
    chain = sampler.get_chain(discard=int(_BURN_IN * memory), thin=round(memory / 4))
    per_memory = memory / round(memory / 4)
    steps = [(plain.floors(rows), rows[:, 1]) for rows in chain]

    def draws(part):
        return [np.concatenate(each) for each in zip(*part, strict=True)]

    def quantiles(part):
        return np.array([np.quantile(each, _LEVELS) for each in draws(part)])

    reference, sigmas = quantiles(steps), np.array([[each.std()] for each in draws(steps)])

    def error(estimates):
        return float(np.sqrt(np.mean(((np.array(estimates) - reference) / sigmas) ** 2)))

    def their_error(length):
        size = round(length * per_memory)
        return error([quantiles(steps[n : n + size]) for n in range(0, len(steps) - size, size)])

    our_error = error([(each.median, *each.interval) for each in (fit.floor, fit.slope)])
    # The longest run that is still less accurate than ours.
    equal = max((n for n in range(1, _LENGTH + 1) if their_error(n) >= our_error), default=1)
    return [
        row
        | {
            "baseline": f"emcee, {_WALKERS} walkers × {_THIN * memory * length:,.0f} steps, {why}",
            "baseline_seconds": each_memory * length,
            "note": f"we are off by {our_error:.3f}σ, and emcee by "
            f"{their_error(length - _BURN_IN):.3f}σ",
        }
        for length, why in ((_LENGTH, "as its manual asks"), (equal + _BURN_IN, "equally accurate"))
    ]
