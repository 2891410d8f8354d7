"""The broken power law's posterior, beside emcee at the same accuracy.

Accuracy is the root-mean-square error, in σ, of all seven parameters' 16th, 50th and 84th
percentiles, against a very long chain. emcee gets a vectorised likelihood with running totals, its
differential-evolution move, which mixes three times faster here than its default, and a start at
the answer. The baseline is the longest chain tried that is still less accurate than our fit.
"""

import time
from functools import partial

import numpy as np

from occurrence.fitting import fit_broken_power_law, observe_kepler
from occurrence.fitting.broken.shapes import sample_shapes
from occurrence.kepler import KeplerSettings, analyse_kepler

from .peers.samplers import QuickBrokenModel
from .timing import Row, processor_seconds, timed

SETTINGS = KeplerSettings(period_min=2, radius_min=1, radius_max=6, reliability="none")
REFERENCE_STEPS, SEEDS = 100_000, 6


def measure() -> Row:
    observed = observe_kepler(analyse_kepler(SETTINGS))

    def ours():
        sample_shapes.cache_clear()
        fit = fit_broken_power_law(observed)
        return np.array([getattr(fit, name) for name in fit.parameters])

    def theirs(steps, seed):
        chain = model.run_emcee(start, steps=steps, seed=seed)
        return np.percentile(chain, [16, 50, 84], axis=0).T

    def error(percentiles):
        sigmas = (reference[:, 2:] - reference[:, :1]) / 2
        return float(np.sqrt(np.mean(((percentiles - reference) / sigmas) ** 2)))

    model, start = QuickBrokenModel(observed), ours()[:, 1]
    reference = theirs(REFERENCE_STEPS, SEEDS)
    our_error, row = error(ours()), {}
    for steps in (500, 1000, 1500, 2000, 3000, 4000, 6000, 8000, 12_000):
        runs = [timed(partial(theirs, steps, seed), time.process_time) for seed in range(SEEDS)]
        their_error = np.mean([error(percentiles) for percentiles, _ in runs])
        if row and their_error < our_error:
            break
        row = {
            "baseline": f"emcee, vectorised, 32 walkers × {steps:,} steps",
            "baseline_seconds": np.median([seconds for _, seconds in runs]),
            "note": f"percentiles are off by {our_error:.3f}σ, and emcee's by {their_error:.3f}σ",
        }
    job = f"Broken power law posterior, {len(observed):,} candidates"
    return {"job": job, "seconds": processor_seconds(ours), **row}
