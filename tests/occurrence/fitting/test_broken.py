import pickle
from dataclasses import replace

import numpy as np
import pytest
from obvious.broken_power_law import PlainBrokenModel, simulate
from obvious.fitting import PlainModel
from scipy import special

from occurrence.errors import InputError
from occurrence.fitting import (
    Observed,
    Percentiles,
    Preference,
    compare_models,
    fit_broken_power_law,
    profile_of,
)
from occurrence.inference import SelectionMap
from occurrence.population import Region

TRUTH = np.array([1.2, 15, 0.6, -1.1, 2.2, -0.5, -4])


@pytest.fixture(scope="module")
def wide(kepler):
    return kepler(period_min=2, radius_min=1, radius_max=6, reliability="none")


def surely(periods, radii, selection):
    return Observed(periods, radii, np.ones(len(periods)), selection)


def gaps(fit, samples):
    """Between the fit's percentiles and those of `samples`, in σ."""
    theirs = np.percentile(samples, [16, 50, 84], axis=0).T
    ours = np.array([getattr(fit, name) for name in fit.parameters])
    return np.abs(ours - theirs) / ((theirs[:, 2:] - theirs[:, :1]) / 2)


@pytest.mark.parametrize(("thinning", "steps"), [(1, 2000), (8, 5000)])
@pytest.mark.monte_carlo
def test_the_posterior_is_that_of_emcee(wide, thinning, steps):
    selection = replace(wide.selection, values=wide.selection.values / thinning)
    periods, radii = wide.periods[::thinning], wide.radii[::thinning]
    model = PlainBrokenModel(selection, periods, radii)
    chain = model.run_emcee(TRUTH, steps=steps)
    assert gaps(fit_broken_power_law(surely(periods, radii, selection)), chain).max() < 0.2


def test_keplers_fit_is_the_one_that_an_independent_chain_found(kepler):
    fit = fit_broken_power_law(kepler(period_min=2, radius_min=1, radius_max=6))
    known = (1.51, 10.9, 0.37, -0.85, 2.69, -0.91, -5.7)  # for a selection without the cadence
    for name, value in zip(fit.parameters, known, strict=True):
        assert abs(getattr(fit, name).sigmas_to(value)) < 1.2, name


def test_the_intervals_cover_a_known_truth(wide):
    rng, covered = np.random.default_rng(0), []
    for _ in range(200):
        fit = fit_broken_power_law(surely(*simulate(wide.selection, TRUTH, rng), wide.selection))
        low, _, high = np.transpose([getattr(fit, name) for name in fit.parameters])
        covered.append((low < TRUTH) & (high > TRUTH))
        assert fit.has_break("period") and fit.has_break("radius")
    assert np.mean(covered, axis=0) == pytest.approx(0.68, abs=0.1)
    assert np.mean(covered) == pytest.approx(0.68, abs=0.04)


def test_doubt_widens_the_posterior_as_pooling_drawn_catalogues_does(wide):
    doubted, rng = replace(wide, probabilities=np.full(len(wide), 0.6)), np.random.default_rng(0)
    catalogues = (rng.random(len(wide)) < 0.6 for _ in range(150))
    fits = (surely(wide.periods[kept], wide.radii[kept], wide.selection) for kept in catalogues)
    pooled = np.vstack([fit_broken_power_law(each).points[::7] for each in fits])
    fit = fit_broken_power_law(doubted)
    assert gaps(fit, pooled).max() < 0.3
    unwidened = Percentiles.of(fit.points[:, 0], np.full(len(fit.points), 1 / len(fit.points)))
    assert fit.f0.high - fit.f0.low > 1.08 * (unwidened.high - unwidened.low)


def test_the_bayes_factor_is_the_ratio_of_likelihoods_averaged_over_the_priors(few):
    observed, rng = few(*[1] * 12), np.random.default_rng(0)
    model = PlainBrokenModel(observed.selection, observed.periods, observed.radii)

    def evidence(shapes):
        # ln L is a + n ln F0 − F0 E, so two values of F0 give a and E, and then the integral.
        one, two = (
            model.log_posterior(np.column_stack([np.full(len(shapes), np.log(f0)), shapes]))
            for f0 in (1, 2)
        )
        exposure = one - two + 12 * np.log(2)
        return special.logsumexp(one + exposure - 12 * np.log(exposure))

    broken = rng.uniform(model.low[1:], model.high[1:], (60_000, 6))
    single = broken.copy()
    single[:, [1, 2, 4, 5]] = broken[:, [1, 1, 4, 4]] / 2
    expected = evidence(broken) - evidence(single)
    assert compare_models(observed).log_bayes_factor == pytest.approx(expected, abs=0.2)


def test_the_data_prefer_the_model_that_made_them(wide):
    rng, selection = np.random.default_rng(1), wide.selection
    for _ in range(10):
        single = surely(*PlainModel(selection).simulate((1.5, -2, -0.7), rng), selection)
        assert compare_models(single).preferred == "power-law"
        assert "do not locate a break" in fit_broken_power_law(single).warnings[-1]
        broken = surely(*simulate(selection, TRUTH, rng), selection)
        assert compare_models(broken).preferred == "broken-power-law"


@pytest.mark.parametrize(
    ("factor", "words"),
    [(2.9, "do not choose"), (1 / 21, "single power law, by 21 to"), (1e9, "over a million")],
)
def test_a_preference_in_words(factor, words):
    assert words in str(Preference(np.log(factor)))


def test_any_region_is_well_sampled_and_can_be_drawn(kepler):
    rng, fitted = np.random.default_rng(0), 0
    for _ in range(120):
        ends = np.sort(np.exp(rng.uniform(*np.log([[[0.5], [0.2]], [[500], [100]]]), (2, 2))))
        keys = ("period_min", "period_max", "radius_min", "radius_max")
        observed = kepler(**dict(zip(keys, ends.ravel(), strict=True)))
        if observed.count < 10:
            with pytest.raises(InputError, match="at least 10"):
                fit_broken_power_law(observed)
            continue
        fit, fitted = fit_broken_power_law(observed), fitted + 1
        assert fit.effective_draws > 100
        assert np.isfinite(profile_of(fit, "radius").band).all()
        assert fit.rate_in(observed.region) == pytest.approx(fit.f0)
    assert fitted > 40


@pytest.mark.parametrize("stars", [50, 200_000])
def test_a_survey_of_one_cell_and_of_any_size_can_be_fitted(stars):
    region = Region((2, 400), (1, 6))
    fine = SelectionMap.of(lambda p, r: np.full((len(p), len(r)), stars), region, cells=(400, 400))
    one_cell = SelectionMap(region.period, region.radius, [[stars]])
    fit = fit_broken_power_law(surely(*simulate(fine, TRUTH, np.random.default_rng(0)), one_cell))
    sigmas = [getattr(fit, n).sigmas_to(t) for n, t in zip(fit.parameters, TRUTH, strict=True)]
    assert np.abs(sigmas).max() < 3.5 and fit.effective_draws > 100


def test_the_corrected_counts_scatter_about_the_true_density(wide):
    observed = surely(*simulate(wide.selection, TRUTH, np.random.default_rng(0)), wide.selection)
    fit = fit_broken_power_law(observed)
    profile = profile_of(fit, "radius")
    radii = np.geomspace(1, 6, 2001)
    shape = radii * (radii / 2.2) ** np.where(radii < 2.2, -0.5, -4)
    true = 1.2 * shape / shape.mean() / np.log(6)
    errors = (profile.high - profile.low) / 2
    pulls = (profile.corrected - np.interp(profile.centres, radii, true)) / errors
    assert len(pulls) == 10 and np.abs(pulls).max() < 3.5
    assert profile.band[1] == pytest.approx(np.interp(profile.values, radii, true), rel=0.25)
    assert pickle.loads(pickle.dumps(fit)).summary() == fit.summary()
