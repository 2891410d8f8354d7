"""The real universe and its forecasts, against planets simulated one by one."""

import numpy as np
import pytest
from obvious.missions import simulate_mission

from occurrence.errors import InputError
from occurrence.kepler import analyse_kepler
from occurrence.missions import EARTHS, SIZES, expected_yield, forecast, learn_earths, yield_along
from occurrence.population import Region
from occurrence.presets import load_preset
from occurrence.survey import TELESCOPE_KEYS, SurveySettings, expectation, run_survey
from occurrence.survey.export import universe_from_text, universe_text
from occurrence.survey.real_sky import REAL_SKY, sky_draws

KEPLER, TESS, PLATO, SMALL = (
    load_preset(name).settings for name in ("kepler-mission", "tess", "plato", "small-stars")
)
NEPTUNES = Region((10, 100), (1.75, 3.5))


def within_poisson(count, mean):
    return abs(count - mean) <= 4 * mean**0.5 + 0.005 * mean


def stored_rates(box):
    sky = sky_draws()
    widths = [
        np.diff(np.log(edges.clip(*limits)))
        for edges, limits in ((sky.radius_edges, box.radius), (sky.period_edges, box.period))
    ]
    return np.tensordot(np.outer(*widths), sky.density, 2)


@pytest.mark.parametrize("box", [NEPTUNES, EARTHS, Region((0.5, 3), (1, 2)), SIZES["Over 4 R⊕"]])
def test_the_stored_draws_are_those_of_the_kepler_page(box):
    """If not, run scripts/build_real_sky.py, and say in the changelog that real universes moved."""
    fitted = np.log(analyse_kepler().survey.population.rate_in(box).draws)
    stored, points = np.log(stored_rates(box)), [2.5, 50, 97.5]
    expected = pytest.approx(np.percentile(fitted, points), abs=0.25 * fitted.std())
    assert np.percentile(stored, points) == expected


@pytest.mark.parametrize(("settings", "runs"), [(PLATO, 100), (KEPLER, 10), (SMALL, 4)])
def test_a_forecast_is_the_mean_of_planets_simulated_one_by_one(settings, runs):
    random, expected = np.random.default_rng(0), forecast(settings.telescope)
    period, radius = np.hstack([simulate_mission(settings, draw, random) for draw in range(runs)])
    yields = {**expected.by_size, "earths": expected.earths, "all": expected.total}
    for name, box in {**SIZES, "earths": EARTHS, "all": REAL_SKY}.items():
        assert within_poisson(box.contains(period, radius).sum(), yields[name].draws[:runs].sum())
    in_a_box = expected_yield(settings.telescope, NEPTUNES).draws[:runs].sum()
    assert within_poisson(NEPTUNES.contains(period, radius).sum(), in_a_box)


@pytest.mark.parametrize("box", [NEPTUNES, EARTHS, Region((0.5, 3), (1, 2)), REAL_SKY])
def test_a_universe_holds_the_planets_of_one_draw_of_kepler_s_posterior(box):
    settings = PLATO.but(seed=4, stars=50_000, **SurveySettings.limits_of(box))
    rate = stored_rates(box)[settings.sky.draw]
    result = run_survey(settings)
    assert result.true_rate == pytest.approx(rate, rel=1e-4)
    assert result.generated == box.contains(result.planets.period, result.planets.radius).sum()
    assert within_poisson(result.generated, rate * settings.stars)
    for fate, mean in result.expected_fate_counts.items():
        assert within_poisson(result.fate_counts[fate], mean), fate
    assert result.radius_histograms.expected_true == pytest.approx(
        result.radius_histograms.true, rel=0.1, abs=60
    )


def test_seeds_agree_where_kepler_saw_well_and_differ_for_earths():
    rates = [[PLATO.but(seed=n).true_rate_in(box) for box in (NEPTUNES, EARTHS)] for n in range(60)]
    neptunes, earths = np.max(rates, axis=0) / np.min(rates, axis=0)
    assert neptunes < 1.5 < 20 < earths
    assert np.mean(sky_draws().rates > 10) < 0.01, "the draws that no seed picks must stay rare"


def test_the_telescope_and_the_made_up_settings_move_no_real_planet():
    other = PLATO.but(noise_ppm=900, rate=4, valley_strength=1, architecture="flat", system_size=1)
    first, second = (run_survey(each).planets for each in (PLATO, other.but(star_radius=0.4)))
    assert np.array_equal(first.period, second.period)
    assert np.array_equal(first.radius, second.radius)
    assert universe_from_text(universe_text(PLATO.but(seed=9))).sky == PLATO.but(seed=9).sky


def test_an_extrapolated_yield_has_no_best_value():
    plato, tess = forecast(PLATO.telescope), forecast(TESS.telescope)
    assert plato.earths.median is None
    assert plato.total.interval[0] < plato.total.median < plato.total.interval[1]
    assert tess.earths.interval == (0, 0)


@pytest.mark.parametrize("key", TELESCOPE_KEYS)
def test_a_curve_passes_through_the_yield_of_each_setting(key):
    settings = PLATO.but(stars=1000, **SurveySettings.limits_of(NEPTUNES))
    curve = yield_along(settings, key)
    assert (curve.values[0], curve.values[-1]) == settings.setting(key).bounds
    for place in (0, -1, list(curve.values).index(curve.value)):
        count = expectation(settings.but(**{key: curve.values[place]})).expected_count
        assert curve.yields[place].draws[settings.sky.draw] == pytest.approx(count, rel=1e-3)


def test_a_mission_narrows_the_rate_of_earths_around_the_truth():
    learned = [learn_earths(run_survey(PLATO.but(seed=seed))) for seed in range(40)]
    low, high = np.array([each.after.interval for each in learned]).T
    truth = np.array([each.truth for each in learned])
    assert np.sum((low < truth) & (truth < high)) >= 34
    assert np.median(high / low) < 0.3 * np.divide(*learned[0].before.interval[::-1])
    blind = learn_earths(run_survey(TESS.but(stars=1000)))
    assert blind.after.interval == pytest.approx(blind.before.interval, rel=0.15)
    assert not blind.after.measured


def test_a_forecast_is_refused_outside_the_real_universe():
    with pytest.raises(InputError, match="population=kepler"):
        learn_earths(run_survey(SurveySettings()))
    with pytest.raises(InputError, match="population=kepler"):
        yield_along(SurveySettings(), "stars")
    with pytest.raises(InputError, match=r"period range within 0\.5 to 500"):
        expected_yield(PLATO.telescope, Region((100, 900), (1, 2)))
