"""Which numbers a fit gives, and which it withholds."""

import re

import numpy as np
import pytest
from obvious.fitting import PlainModel

from occurrence.fitting import MODELS, Observed, fit_likelihood, observe_kepler
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.population import Region


def box(kepler, period, radius, **more):
    keys = ("period_min", "period_max", "radius_min", "radius_max")
    return kepler(**dict(zip(keys, (*period, *radius), strict=True)), **more)


@pytest.mark.parametrize(
    "change",
    [{}, {"unconfirmed_fpp": 1}, {"mes_scale": 0.8}, {"hosts": "K"}, {"reliability": "none"}],
)
@pytest.mark.parametrize("shift", [-0.15, 0, 0.15])
def test_the_paper_box_keeps_its_rate_at_the_ends_of_its_controls(kepler, change, shift):
    fit = fit_likelihood(kepler(**change, stellar_radius_shift=shift))
    assert fit.rate == fit.f0
    assert shift or None not in fit.summary().values()


@pytest.mark.parametrize(
    ("period", "radius", "reason"),
    [
        ((1, 10), (1, 1.75), "out to 300 d"),
        ((50, 400), (1.5, 2.5), "down to 1 R⊕"),
        ((237, 500), (0.5, 1.5), "fewer than 10 planets"),
        ((10, 400), (0.75, 2.5), "of the planets that set the shape"),
        ((100, 500), (0.2, 20), "gives no rate"),
    ],
)
def test_the_earth_is_out_of_reach_of_other_regions(kepler, period, radius, reason):
    fit = fit_likelihood(box(kepler, period, radius))
    assert fit.gamma_earth is fit.eta_earth is None
    assert reason in fit.why_no_earth


@pytest.mark.parametrize("model", MODELS)
def test_a_poor_fit_gives_no_rate(kepler, model):
    fit = MODELS[model](box(kepler, (0.5, 500), (0.5, 20)))
    assert fit.rate is fit.summary()["f0"] is None
    assert "poor description" in fit.why_no_rate == fit.warnings[0]


def test_a_slope_on_its_limit_is_withheld_and_so_are_all_if_the_rate_is_on_its_own(kepler):
    narrow = fit_likelihood(box(kepler, (5, 100), (2, 2.05))).summary()
    assert narrow["radius_slope"] is narrow["f0"] is None and narrow["period_slope"]
    assert not any(fit_likelihood(box(kepler, (0.5, 500), (0.5, 20))).summary().values())


def test_a_good_fit_of_a_mostly_blind_region_gives_no_rate(kepler):
    selection = box(kepler, (50, 400), (0.2, 2.5)).selection
    periods, radii = PlainModel(selection).simulate((2, 1, -1), np.random.default_rng(0))
    fit = fit_likelihood(Observed(periods, radii, np.ones(len(periods)), selection))
    assert "because most of it would come from where the search is blind" in fit.why_no_rate
    assert fit.summary()["radius_slope"]


def test_a_fit_that_matches_each_axis_but_not_both_together_gives_no_rate(kepler):
    fit = MODELS["broken-power-law"](box(kepler, (2, 400), (1, 6)))
    assert "how the radii change with period" in fit.why_no_rate
    assert fit.summary()["period_break"] and fit.summary()["radius_break"]


def test_the_rates_that_are_given_agree_with_the_learned_population():
    rng, gaps = np.random.default_rng(1), {True: [], False: []}
    for _ in range(120):
        ends = np.sort(np.exp(rng.uniform(np.log(0.5), np.log([[500], [20]]), (2, 2))))
        result = analyse_kepler(KeplerSettings().with_region(Region(*ends)))
        if result.expected_planets >= 10 and (learned := result.estimate.median):
            for fit in (each(observe_kepler(result)) for each in MODELS.values()):
                gaps[bool(fit.rate)].append(abs(fit.f0.sigmas_to(learned)))
    assert len(gaps[True]) > 40 and max(gaps[True]) < 3.5
    assert np.mean(np.array(gaps[True]) > 2) < 0.15 < 0.25 < np.mean(np.array(gaps[False]) > 2)


def test_a_true_power_law_is_hardly_ever_called_poor(kepler):
    selection, rng = box(kepler, (2, 200), (1, 4)).selection, np.random.default_rng(0)
    catalogues = [PlainModel(selection).simulate((1, -2, -0.7), rng) for _ in range(60)]
    fits = [fit_likelihood(Observed(p, r, np.ones(len(p)), selection)) for p, r in catalogues]
    assert all(fit.rate for fit in fits)


def test_a_rate_that_the_data_contradict_is_not_quoted(kepler):
    """The power law matches the counts, and puts most of its planets where few would be seen."""
    observed = box(kepler, (83.3, 125), (0.552, 13.3))
    fit = fit_likelihood(observed)
    assert fit.f0.median > observed.learned[1] and fit.rate is None
    assert "when no shape is assumed" in fit.why_no_rate


def test_a_slight_misfit_widens_the_quoted_errors(kepler):
    fit = fit_likelihood(box(kepler, (2, 20), (1, 2)))
    factor = float(re.search(r"widened (\S+)-fold", fit.warnings[0])[1])
    assert factor > 1.2 and fit.rate.median == fit.f0.median
    assert fit.rate.spread == pytest.approx(factor * fit.f0.spread, rel=0.05)
    quoted = fit.summary()["radius_slope"]
    assert quoted.plus == pytest.approx(factor * fit.radius_slope.plus, rel=0.05)


def test_a_break_that_is_not_located_is_not_quoted(kepler):
    fit = MODELS["broken-power-law"](kepler())
    assert "do not locate a break in period or in radius" in fit.warnings[-1]
    assert fit.summary()["period_break"] is fit.summary()["radius_break"] is None
