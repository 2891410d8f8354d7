"""The comparison of Kunimoto & Bryson (2020), on the paper box."""

import pytest

from occurrence.fitting import PUBLISHED, fit_abc, fit_likelihood, pool_runs


def published(method, with_reliability):
    (row,) = (p for p in PUBLISHED if (p.method, p.with_reliability) == (method, with_reliability))
    return row.summary


@pytest.mark.parametrize("seed", [1, 2, 3, 4, 5])
@pytest.mark.parametrize("with_reliability", [False, True])
@pytest.mark.monte_carlo
def test_both_methods_are_within_one_sigma_of_the_papers_and_each_other(
    trusted, doubted, with_reliability, seed
):
    observed = doubted if with_reliability else trusted
    likelihood = fit_likelihood(observed, seed=seed)
    abc = pool_runs(observed, fit_abc(observed, seed=seed))
    for fit, other in ((likelihood, abc), (abc, likelihood)):
        for reference in (published(fit.method, with_reliability), other.summary()):
            for name, band in reference.items():
                assert band.low < getattr(fit, name).median < band.high, (fit.method, name)
        assert fit.warnings == ()


def test_leaving_out_reliability_misses_the_result_with_it(trusted):
    assert published("likelihood", True)["f0"].sigmas_to(fit_likelihood(trusted).f0.median) > 2


@pytest.mark.parametrize(("scale", "change"), [(0.9, 0.26), (1.1, -0.17)])
def test_f0_depends_on_the_modelled_signal_to_noise(kepler, trusted, scale, change):
    scaled = fit_likelihood(kepler(reliability="none", mes_scale=scale))
    assert scaled.f0.median / fit_likelihood(trusted).f0.median - 1 == pytest.approx(
        change, abs=0.02
    )
