import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from obvious.survey import fate_of

from occurrence.inference import Prior
from occurrence.survey import Fate, SurveySettings, light_curve, repeat_survey, run_survey


def test_every_fate_matches_the_definition():
    result = run_survey(SurveySettings(stars=3000, rate=2, gap_fraction=0.44, season_days=60))
    obvious = [fate_of(result.settings, result.planets, i) for i in range(len(result.planets))]
    fates, transits, snr = np.transpose(obvious)
    assert min(result.fate_counts.values()) > 10
    assert np.array_equal(result.fates, fates)
    assert np.array_equal(result.observed_transits, transits)
    assert result.snr == pytest.approx(snr)


@pytest.mark.parametrize(
    ("key", "values"),
    [
        ("noise_ppm", [900, 300, 290, 40]),
        ("season_days", [10, 90, 95, 1500]),
        ("gap_fraction", [0.9, 0.5, 0.45, 0]),
    ],
)
def test_a_better_survey_never_loses_a_planet(key, values):
    base = SurveySettings(rate=5, gap_fraction=0.3)
    found = np.array([run_survey(base.but(**{key: v})).fates == Fate.DETECTED for v in values])
    assert (found[1:] >= found[:-1]).all()
    assert (np.diff(found.sum(axis=1)) > 0).all()


def test_counts_and_rates_are_the_regions():
    result = run_survey(SurveySettings(period_max=10, radius_min=2, prior_shape=3))
    inside = (result.planets.period < 10) & (result.planets.radius >= 2)
    assert list(result.fate_counts.values()) == np.bincount(result.fates[inside]).tolist()
    assert result.generated == inside.sum() == result.planets_per_star.sum()
    assert result.detected == len(result.catalogue) == result.posterior.counts[0]
    assert result.naive_rate == result.detected / 5000
    assert result.true_rate == pytest.approx(
        0.6 * np.log(5) / np.log(30) * np.log(2) / np.log(4 / 0.7)
    )
    assert result.posterior.prior == Prior(3, 0.5)
    assert result.selection.region == result.settings.region
    assert result.universe_selection.region == result.settings.universe


def test_an_empty_universe_gives_an_upper_limit_and_an_empty_search_the_prior():
    empty = run_survey(SurveySettings(rate=0))
    assert (empty.generated, empty.posterior.nothing_found) == (0, True)
    assert not empty.posterior.is_prior
    assert run_survey(SurveySettings(season_days=4)).posterior.is_prior


def test_a_result_is_read_only_and_can_be_pickled():
    result = run_survey(SurveySettings(valley_strength=1, stars=4000))
    arrays = [*vars(result.planets).values(), result.fates, result.selection.values]
    assert not any(array.flags.writeable for array in arrays)
    assert result.universe_selection is result.selection
    assert pickle.loads(pickle.dumps(result)).fate_counts == result.fate_counts


@pytest.mark.parametrize(
    ("changes", "fates", "numbers", "repeats"),
    [
        ({}, [2875, 5, 0, 95, 67], [119.7895, 3.323522, 3.033864, 491.9083], [57, 66, 68, 77, 66]),
        (
            {
                "seed": 3,
                "stars": 30_000,
                "rate": 2.5,
                "gap_fraction": 0.3,
                "valley_strength": 0.7,
                "radius_error": 0.1,
            },
            [70381, 180, 282, 2124, 1803],
            [700.4846, 6.173006, 1.945348, -388.2564],
            [1720, 1786, 1768, 1750, 1785],
        ),
        (
            {"seed": 999_999_999, "architecture": "flat"},
            [2823, 12, 0, 89, 70],
            [119.7895, 14.675092, 1.955263, 267.1318],
            [69, 46, 73, 54, 56],
        ),
    ],
)
def test_a_seed_keeps_its_results(changes, fates, numbers, repeats):
    """Links and answer keys rest on these. They must hold on every Python and NumPy."""
    result = run_survey(SurveySettings(**changes))
    first = result.catalogue[0]
    assert list(result.fate_counts.values()) == fates
    assert [
        result.exposure,
        result.planets.period[first],
        result.measured_radius[first],
        light_curve(result, first).season.flux[0],
    ] == pytest.approx(numbers, rel=1e-6)
    assert list(repeat_survey(result.settings, 5))[-1].counts.tolist() == repeats


def any_value(key, setting):
    if hasattr(setting, "options"):
        return st.sampled_from(list(setting.options))
    low, high = (100, 5000) if key == "stars" else setting.bounds
    return st.integers(low, high) if setting.whole else st.floats(low, high)


ANY_CHANGES = st.fixed_dictionaries(
    {}, optional={key: any_value(key, each) for key, each in SurveySettings.declared().items()}
)


@settings(derandomize=True, deadline=None, database=None, max_examples=120)
@given(ANY_CHANGES)
def test_any_allowed_settings_give_finite_consistent_numbers(changes):
    result = run_survey(SurveySettings().salvage(changes)[0])
    histograms = result.radius_histograms
    assert np.isfinite([*result.posterior.interval, *histograms.expected_measured]).all()
    assert 0 <= result.exposure < result.settings.stars
    assert histograms.true.sum() == result.generated
    assert histograms.measured.sum() + sum(histograms.outside) == result.detected
    planets = result.true_rate * result.settings.stars
    assert sum(result.expected_fate_counts.values()) == pytest.approx(planets, rel=1e-3)
    for index in [*result.sample(1), *result.catalogue[:1]]:
        assert light_curve(result, index).season.snr == pytest.approx(result.snr[index])
    assert 0 <= next(repeat_survey(result.settings, 1)).fraction <= 1


def test_the_realised_rate_and_the_inferred_count_belong_to_the_region():
    result = run_survey(SurveySettings(stars=50_000, period_max=20))
    assert result.realised_rate == pytest.approx(result.planets_per_star.mean())
    assert result.generated < 0.8 * result.planet_count
    assert result.inferred_count == pytest.approx(result.generated, rel=3 / result.detected**0.5)
