import numpy as np
import pytest
from obvious.survey import direct_exposure, direct_selection

from occurrence.population import log_centres, log_edges
from occurrence.presets import shipped_presets
from occurrence.survey import Fate, SurveySettings, expectation, repeat_survey, run_survey

PRESETS = {name: preset.settings for name, preset in shipped_presets().items()}
AWKWARD = {
    name: SurveySettings(**changes)
    for name, changes in {
        "resonant gaps": {
            "gap_fraction": 0.7,
            "gap_cycle_days": 10,
            "period_min": 9.5,
            "period_max": 10.5,
        },
        "under three periods": {"season_days": 5.5, "noise_ppm": 100},
        "barely two periods": {"season_days": 4.3, "noise_ppm": 100, "period_max": 2.3},
        "small stars, two transits": {"star_radius": 0.3, "transits_needed": 2, "season_days": 20},
        "a strict rule": {"snr_threshold": 15, "transits_needed": 6, "noise_spread": 0.8},
        "window on a valley": {
            "valley_strength": 0.8,
            "radius_min": 1.5,
            "radius_max": 2,
            "period_min": 5,
        },
        "many short stretches": {
            "season_days": 400,
            "gap_fraction": 0.85,
            "gap_cycle_days": 2.4,
            "universe_period_min": 30,
            "universe_period_max": 300,
            "noise_ppm": 60,
        },
    }.items()
}


@pytest.mark.parametrize("name", ["shallow-transits-hide", "repeated-gaps", *AWKWARD])
def test_the_exposure_is_within_half_a_percent_of_the_direct_sum(name):
    settings = (PRESETS | AWKWARD)[name].but(stars=100)
    low, high = settings.region.period
    searched = (low, min(high, settings.season_days / (settings.transits_needed - 1)))
    cells = 1500 if name == "many short stretches" else 150
    edges = np.unique([*log_edges(searched, cells), high])
    direct = direct_exposure(
        settings, edges, log_edges(settings.region.radius, 16), impacts=6, phases=401
    )
    assert expectation(settings).exposure == pytest.approx(direct, rel=0.005)


def test_the_map_matches_the_direct_sum_cell_by_cell():
    settings = SurveySettings(stars=500, period_min=20, period_max=21)
    fast = expectation(settings).selection
    periods, radii = log_centres(fast.period_edges)[::30], log_centres(fast.radius_edges)[::12]
    direct = direct_selection(settings, periods, radii, impacts=24, phases=5000)
    assert fast.values[::30, ::12] == pytest.approx(direct, rel=0.005, abs=1e-6)


@pytest.mark.parametrize("name", [*PRESETS, *AWKWARD, "flat"])
@pytest.mark.monte_carlo
def test_the_mean_count_is_the_rate_times_the_exposure(name):
    settings = (PRESETS | AWKWARD | {"flat": SurveySettings(architecture="flat")})[name]
    if name in AWKWARD:  # Leave out the planets that could never count, and have more of the rest.
        low, high = settings.region.period
        high = min(high, 1.02 * settings.season_days / (settings.transits_needed - 1))
        settings = settings.but(
            universe_period_min=low, universe_period_max=high, stars=50_000, rate=5
        )
    expected = expectation(settings).expected_count
    wanted = 4e5 if name == "flat" else 1.5e5  # detections, enough to resolve 1%
    counts = list(repeat_survey(settings, int(wanted / expected) + 1))[-1].counts
    error = np.sqrt((2.5 if name == "flat" else 1) / counts.sum())
    assert counts.mean() == pytest.approx(expected, rel=3.5 * error)


def test_whole_surveys_of_many_seeds_give_each_fate_its_expected_count():
    settings = SurveySettings(rate=5, gap_fraction=0.44, valley_strength=0.6, radius_min=1.2)
    seeds = 300
    counts = [
        list(run_survey(settings.but(seed=seed)).fate_counts.values()) for seed in range(seeds)
    ]
    expected = seeds * np.array(list(expectation(settings).expected_fate_counts.values()))
    assert expected[Fate.DETECTED] > 1e5  # so that 1% is over three standard errors
    assert (np.abs(np.sum(counts, axis=0) - expected) < 3.3 * np.sqrt(expected)).all()


@pytest.mark.parametrize("excess", [1e-2, 1e-5, 1e-9])
def test_the_least_room_for_three_transits_gives_some_exposure(excess):
    assert expectation(SurveySettings(season_days=4 + excess)).exposure > 0
    # Three stretches of a day, 10 days apart, fit three transits only for periods under 10.5 d.
    gaps = SurveySettings(season_days=25, gap_cycle_days=10, gap_fraction=0.9)
    assert expectation(gaps.but(period_min=10.5 - excess)).exposure > 0
    assert expectation(gaps.but(period_min=10.5 + excess)).exposure == 0


def test_a_wrong_shape_changes_the_exposure_but_not_the_expected_count():
    right = expectation(SurveySettings(valley_strength=1))
    wrong = expectation(right.settings.but(assumed_shape="log-uniform"))
    assert right.exposure / wrong.exposure == pytest.approx(142 / 121, rel=0.02)
    assert wrong.expected_count == right.expected_count
    assert expectation(right.settings.but(architecture="flat")).exposure == right.exposure
