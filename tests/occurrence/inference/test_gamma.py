import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import integrate, stats

from occurrence.errors import InputError
from occurrence.inference import Prior, intervals, likelihood, posterior


@pytest.mark.parametrize(
    ("count", "exposure", "median", "interval"),
    [
        (79, 121, 0.6516, (0.5184, 0.8058)),
        (97, 143, 0.6771, (0.5513, 0.8208)),
        (98, 142, 0.6889, (0.5615, 0.8343)),
        (61, 95.4, 0.6378, (0.4911, 0.8112)),
        (96, 142, 0.6749, (0.5488, 0.8188)),
    ],
)
def test_worked_examples(count, exposure, median, interval):
    result = posterior(count, exposure)
    assert (result.median, *result.interval) == pytest.approx((median, *interval), abs=5e-5)


def test_nothing_found():
    result = posterior(0, 121)
    assert result.nothing_found and not result.is_prior
    assert result.upper_limit == pytest.approx(0.0158, abs=5e-5)
    assert result.density([-1, 0]).tolist() == [0, math.inf]


def test_nothing_searched_gives_the_prior():
    result = posterior(0, 0)
    assert result.is_prior
    assert result.upper_limit == pytest.approx(3.8415, abs=5e-5)
    assert result.density([0.1, 2]) == pytest.approx(stats.gamma.pdf([0.1, 2], 0.5, scale=2))


def test_it_is_prior_times_likelihood():
    rates = np.linspace(0, 8, 8001)
    assert likelihood(7, 4.5, rates) == pytest.approx(stats.poisson.pmf(7, rates * 4.5))
    product = stats.gamma.pdf(rates, 2, scale=1 / 3) * likelihood(7, 4.5, rates)
    product /= np.trapezoid(product, rates)
    cdf = integrate.cumulative_trapezoid(product, rates, initial=0)
    mean = np.trapezoid(product * rates, rates)
    result = posterior(7, 4.5, prior=Prior(2, 3))
    assert result.density(rates) == pytest.approx(product)
    assert result.cdf(rates) == pytest.approx(cdf, abs=1e-6)
    assert result.quantile(0.3) == pytest.approx(np.interp(0.3, cdf, rates), abs=1e-5)
    assert result.mean == pytest.approx(mean)
    assert result.sd**2 == pytest.approx(np.trapezoid(product * (rates - mean) ** 2, rates))


@pytest.mark.parametrize(
    ("count", "exposure", "cause"),
    [
        (1.7, 10, "whole number, not 1.7.*mixture"),
        (3, 0, "No rate can produce"),
        (-1, 10, "count must be"),
        (math.nan, 10, "count must be"),
        (10**400, 10, "count must be"),
        (3, -1, "exposure must be"),
        (3, math.inf, "exposure must be"),
        (3, math.nan, "exposure must be"),
    ],
)
def test_bad_input_names_its_cause(count, exposure, cause):
    for infer in (posterior, intervals, lambda *data: likelihood(*data, [1])):
        with pytest.raises(InputError, match=cause):
            infer(count, exposure)


@pytest.mark.parametrize("numbers", [(0, 1), (1, 0), (math.nan, 1), (1, math.inf)])
def test_the_prior_must_be_proper(numbers):
    with pytest.raises(InputError, match="prior's"):
        Prior(*numbers)


def test_a_quantile_needs_a_probability():
    with pytest.raises(InputError, match="between 0 and 1"):
        posterior(3, 10).quantile(95)


@pytest.mark.parametrize("exposures", [12.0, [3.0, 0.0, 40.0, 5.0]])
def test_many_intervals_match_single_ones(exposures):
    counts, prior = [5, 0, 5, 90], Prior(2, 3)
    singles = [posterior(*data, prior=prior) for data in np.broadcast(counts, exposures)]
    expected = [(each.interval[0], each.median, each.interval[1]) for each in singles]
    np.testing.assert_allclose(np.transpose(intervals(counts, exposures, prior=prior)), expected)


def test_intervals_cover_the_truth_unless_the_exposure_is_wrong():
    counts = np.random.default_rng(1).poisson(0.6 * 121, 20_000)

    def coverage(exposure):
        low, _, high = intervals(counts, exposure)
        return np.mean((low < 0.6) & (high > 0.6))

    assert coverage(121) == pytest.approx(0.95, abs=0.01)
    assert coverage(142) < 0.8


@settings(derandomize=True, deadline=None, database=None)
@given(
    st.integers(0, 3) | st.integers(0, 10**9),
    st.floats(1e-9, 1e12),
    st.builds(Prior, st.floats(0.1, 100), st.floats(0.01, 200)),
)
def test_the_curve_is_always_fit_to_draw(count, exposure, prior):
    result = posterior(count, exposure, prior=prior)
    rates, densities = result.curve()
    assert np.isfinite(densities).all() and (densities > 0).all()
    assert (np.diff(rates) > 0).all() and rates[-1] > result.interval[1]
    drawn = result.cdf(rates[-1]) - result.cdf(rates[0])
    assert np.trapezoid(densities, rates) == pytest.approx(drawn, rel=0.01)
    assert drawn > 0.99 or prior.shape + count < 2


def test_a_large_counts_interval_is_as_wide_as_the_normal_approximation():
    assert posterior(10_000, 5000).interval_width == pytest.approx(3.92 * 100 / 5000, rel=1e-3)
