from dataclasses import replace
from itertools import product

import emcee
import numpy as np
import pytest
from obvious.fitting import PlainModel, posterior_sample

from occurrence.errors import InputError
from occurrence.fitting import (
    PARAMETERS,
    Observed,
    Parameters,
    fit_likelihood,
    log_likelihood,
    most_likely,
    observe_survey,
    true_parameters,
)
from occurrence.fitting.likelihood import SufficientStatistics
from occurrence.survey import SurveySettings, run_survey


def gap(fit, sample):
    """The largest difference between the fit's percentiles and the sample's, in σ."""
    expected = np.percentile(sample, [16, 50, 84], axis=0)
    found = np.transpose([getattr(fit, name) for name in PARAMETERS])
    return np.max(np.abs(found - expected) / ((expected[2] - expected[0]) / 2))


def exact_sample(observed, kept=slice(None), size=40_000):
    periods, radii = observed.periods[kept], observed.radii[kept]
    return posterior_sample(observed.selection, periods, radii, size, np.random.default_rng(0))


@pytest.mark.parametrize("parameters", [(0.6, 0.3, -0.6), (0.2, -1, -1), (5, -5, 5)])
def test_the_log_likelihood_is_the_sum_over_planets(trusted, parameters):
    plain = PlainModel(trusted.selection).log_posterior(parameters, trusted.periods, trusted.radii)
    assert log_likelihood(trusted, Parameters(*parameters)) == pytest.approx(plain)


def test_doubt_averages_the_log_likelihood_over_catalogues(few):
    at = Parameters(0.1, 1, -1)
    one, both = log_likelihood(few(1), at), log_likelihood(few(1, 1), at)
    assert log_likelihood(few(1, 0.25), at) == pytest.approx(0.75 * one + 0.25 * both)


def test_no_planets_cannot_explain_a_candidate(few):
    assert log_likelihood(few(1), Parameters(0, 0, 0)) == -np.inf
    assert log_likelihood(few(), Parameters(0, 0, 0)) == 0


@pytest.mark.parametrize("parameters", [(-1, 0, 0), (1, 6, 0), (1, 0, np.nan)])
def test_parameters_outside_the_prior_are_refused(trusted, parameters):
    with pytest.raises(InputError, match="must be from"):
        log_likelihood(trusted, Parameters(*parameters))


def test_nothing_nearby_beats_the_most_likely_population(doubted, few):
    best = most_likely(doubted)
    nearby = np.add(best, list(product((-0.003, 0, 0.003), repeat=3)))
    assert max(log_likelihood(doubted, Parameters(*each)) for each in nearby) == pytest.approx(
        log_likelihood(doubted, best), abs=1e-6
    )
    with pytest.raises(InputError, match="no candidates"):
        most_likely(few())


def test_the_posterior_agrees_with_emcee(trusted, doubted):
    model = PlainModel(trusted.selection)
    sampler = emcee.EnsembleSampler(
        32, 3, model.log_posterior, args=(trusted.periods, trusted.radii)
    )
    start = np.random.default_rng(0).normal([0.6, 0, -0.5], 0.05, (32, 3))
    sampler.run_mcmc(emcee.State(start, random_state=np.random.RandomState(0).get_state()), 2000)
    chain = sampler.get_chain(discard=200, flat=True)
    assert gap(fit_likelihood(trusted), chain) < 0.15
    assert gap(fit_likelihood(doubted), chain) > 1


@pytest.mark.parametrize("count", [0, 1, 3, 103])
def test_the_grid_agrees_with_the_truncated_gamma(few, count):
    observed = few(*[1] * count)
    assert gap(fit_likelihood(observed), exact_sample(observed)) < 0.07


def test_the_grid_resolves_two_thousand_planets():
    observed = observe_survey(run_survey(SurveySettings(stars=100_000, rate=0.85)))
    assert len(observed) > 1900
    assert gap(fit_likelihood(observed), exact_sample(observed)) < 0.07


def test_a_posterior_against_its_bound_is_right_and_says_so(trusted):
    faint = replace(trusted.selection, values=trusted.selection.values / 12)
    observed = replace(trusted, selection=faint)
    fit = fit_likelihood(observed)
    assert gap(fit, exact_sample(observed)) < 0.07
    assert fit.points[:, 0].max() <= 5
    assert "F0 sits on the prior's limit at 5" in fit.warnings[0]


def test_doubt_pools_the_posteriors_of_whole_catalogues(few):
    observed = few(1, 1, 0.3)
    pooled = np.vstack(
        [exact_sample(observed, [0, 1], 35_000), exact_sample(observed, size=15_000)]
    )
    assert gap(fit_likelihood(observed), pooled) < 0.07
    assert gap(fit_likelihood(few(1, 1, 1)), pooled) > 0.2


def test_each_candidate_is_kept_independently_with_its_probability(few):
    observed = few(0.9, 0.6, 0.205)
    draws = [
        SufficientStatistics.drawn(observed, np.random.default_rng(seed)).counts
        for seed in range(200)
    ]
    shares = np.bincount(np.ravel(draws).astype(int)) / np.size(draws)
    expected = np.convolve(np.convolve([0.1, 0.9], [0.4, 0.6]), [0.795, 0.205])
    assert shares == pytest.approx(expected, abs=0.01)


def test_a_seed_repeats_and_another_hardly_differs(doubted):
    first, again, other = (fit_likelihood(doubted, seed=seed) for seed in (1, 1, 2))
    assert first.summary() == again.summary() != other.summary()
    assert gap(first, other.points) < 0.07


def test_with_nothing_searched_the_posterior_is_the_prior(trusted):
    blind = replace(trusted.selection, values=0 * trusted.selection.values)
    fit = fit_likelihood(Observed([], [], [], blind))
    assert fit.f0 == pytest.approx((0.8, 2.5, 4.2), abs=0.01)
    assert fit.period_slope == pytest.approx((-3.4, 0, 3.4), abs=0.02)
    assert "no candidates" in fit.warnings[0]


@pytest.mark.monte_carlo
def test_intervals_cover_the_truth_of_simulated_surveys_at_their_stated_rate():
    repeats, held, held_wrong = 400, [], []
    for seed in range(repeats):
        survey = run_survey(SurveySettings(seed=seed, stars=10_000))
        fit, truth = fit_likelihood(observe_survey(survey)), true_parameters(survey)
        low, _, high = np.transpose([getattr(fit, name) for name in PARAMETERS])
        wrong = np.add(truth, [0.2, 0.5, 0.2])
        held.append((low < truth) & (truth < high))
        held_wrong.append((low < wrong) & (wrong < high))
    assert np.mean(held, axis=0) == pytest.approx(0.68, abs=3 * np.sqrt(0.68 * 0.32 / repeats))
    assert (np.mean(held_wrong, axis=0) < 0.5).all()
