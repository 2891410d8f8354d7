"""Nothing found, nothing searched."""

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import gamma_point
from scipy import optimize, special, stats


@entry("place-the-limit", {"exposure": 30})
def _(case):
    exposure = case.printed[0]
    return Numeric(
        gamma_point(0.95, 0, exposure),
        recipes=[2 / exposure],
        slips={
            "0 ± 0": 0,
            "expect one detection": 1 / exposure,
            "flat prior": 3 / exposure,
            "with the detections": gamma_point(0.95, case.settings.count, exposure),
        },
        refused=[1 / exposure],
    )


@entry("search-nothing", {"exposure": 1, "prior_rate": 200}, {"exposure": 1})
def _(case):
    prior = case.settings.prior_shape, case.settings.prior_rate
    before, after = (gamma_point(0.95, 0, exposure, *prior) for exposure in case.printed)
    return Choice(
        {
            "It falls to 0": after == 0,
            "It stays the same": after < 1.05 * before,
            "It rises, but stays finite": before < after < np.inf,
            "It rises without any bound": after == np.inf,
        },
        {"0 ± 0 again": True, "it means less": True, "the prior is still there": after < np.inf},
    )


@entry("found-unsearched")
def _(case):
    exposure, count = case.printed
    possible = stats.poisson.pmf(count, exposure * np.geomspace(1e-6, 1e6)).any()
    return Choice(
        {
            "No rate at all": not possible,
            "A very high rate": False,
            "The prior, as before": count == 0,
            "The usual Gamma, with E = 0": possible,
        },
        {
            "zero however high the rate": not possible,
            "every rate fails": not possible,
            "0/0": count > 0,
        },
    )


@entry("read-the-envelope", {"strip": 0.05})
def _(case):
    weights, strip = np.array([0.032, 0.344, 0.516, 0.108]), case.settings.strip
    exposures = 75 * ((1 - strip) / 6 + strip * np.linspace(0, 1, 11))

    def below(rate, exposure):
        return weights @ special.gammainc(0.5 + np.arange(4), rate * (0.5 + exposure))

    low = optimize.brentq(lambda rate: below(rate, exposures[-1]) - 0.025, 0, 100)
    high = optimize.brentq(lambda rate: below(rate, exposures[0]) - 0.975, 0, 100)
    assert np.allclose(case.printed, [low, high], rtol=0.05)
    inside = np.array([below(high, each) - below(low, each) for each in exposures])
    return Choice(
        {
            "Exactly 95%: it is a 95% interval": np.allclose(inside, 0.95, atol=0.003),
            "It could be well under 95%": inside.min() < 0.95,
            "Over 95%, but not all": 0.95 < inside.min() <= inside.max() < 1,
            "All of it": inside.min() == 1,
        },
        {
            "two different posteriors": strip > 0,
            "more than 2.5% of its posterior": inside.min() > 0.95,
            "still has tails": inside.max() < 1,
        },
    )
