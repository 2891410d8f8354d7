"""What a result works out from a few planets must agree with the arrays of all of them."""

import numpy as np
import pytest

from occurrence.survey import Fate, SurveySettings, run_survey
from occurrence.survey.detection import detects, search

CHANGES = [
    {},
    {"rate": 0},
    {"stars": 100, "rate": 5},
    {"stars": 5001, "rate": 2.5, "valley_strength": 1, "universe_radius_max": 20},
    {"stars": 30_000, "period_min": 5, "period_max": 20, "radius_min": 1.5, "radius_error": 0.2},
    {"stars": 50_000, "rate": 1, "valley_strength": 0.4, "radius_max": 1.8, "gap_fraction": 0.4},
    {"stars": 6000, "valley_strength": 0.9, "valley_slope": -0.3, "period_min": 4, "radius_max": 2},
    {"stars": 60_000, "architecture": "flat", "system_size": 7, "universe_period_min": 0.5},
]


@pytest.fixture(params=CHANGES, ids=str)
def result(request):
    return run_survey(SurveySettings(seed=11, **request.param))


def table(planets, source):
    columns = source.in_region, source.fates, source.observed_transits, source.snr
    return np.column_stack([*vars(planets).values(), *columns])


def test_the_counts_are_those_of_the_planets(result):
    inside, histograms = result.in_region, result.radius_histograms
    assert result.planet_count == len(result.planets)
    counts = np.bincount(result.fates[inside], minlength=len(Fate))
    assert list(result.fate_counts.values()) == counts.tolist()
    true = np.histogram(result.planets.radius[inside], histograms.edges)[0]
    assert histograms.true.tolist() == true.tolist()


def test_the_catalogue_indexes_the_detected_planets(result):
    detected = result.fates == Fate.DETECTED
    assert np.array_equal(result.detections, np.flatnonzero(detected))
    assert np.array_equal(result.catalogue, np.flatnonzero(detected & result.in_region))
    assert np.array_equal(result.detected_planets.phase, result.planets.phase[result.catalogue])


def test_any_selection_gives_the_rows_of_the_whole(result):
    whole, count = table(result.planets, result), result.planet_count
    choices = [result.sample(3300), result.catalogue[::-1], np.arange(count)[::97], []]
    choices += [slice(3300), slice(5, None), slice(None, None, -3), result.fates == Fate.DETECTED]
    for chosen in [*choices, *([[-1], [count - 1]] if count else [])]:
        found = result.select(chosen)
        assert np.array_equal(table(found.planets, found), whole[chosen])
    with pytest.raises(IndexError):
        result.select([count])


def test_the_pieces_add_up_to_the_whole(result):
    pieces = [table(piece.planets, piece) for piece in result.in_pieces()]
    assert np.array_equal(np.concatenate(pieces), table(result.planets, result))
    assert max(map(len, pieces)) < 5000


def test_a_period_finds_its_planet_only_while_that_exists(result):
    periods = result.planets.period
    for index in [*range(0, len(periods), 3001), *result.catalogue[-3:]]:
        assert result.index_of(periods[index]) == index
    settings = result.settings
    for larger in (settings.but(stars=settings.stars + 500), settings.but(rate=5)):
        for period in np.setdiff1d(run_survey(larger).planets.period, periods)[:3]:
            assert result.index_of(period) is None


@pytest.mark.parametrize("gap_fraction", [0, 0.05, 0.5, 0.9])
@pytest.mark.parametrize(("season", "cycle"), [(1500, 2), (90, 13.7), (30, 400), (300, 400)])
def test_the_quick_verdict_is_that_of_the_full_search(gap_fraction, season, cycle):
    settings = SurveySettings(
        rate=5,
        universe_period_min=0.5,
        gap_fraction=gap_fraction,
        season_days=season,
        gap_cycle_days=cycle,
    )
    planets = run_survey(settings).planets
    transiting = planets[planets.impact < 1]
    outcomes = search(transiting, settings.telescope)
    fewest, most = settings.window.transit_bounds(transiting.period, transiting.phase)
    assert ((fewest <= outcomes.transits) & (outcomes.transits <= most)).all()
    quick = detects(transiting, settings.telescope)
    assert np.array_equal(quick, outcomes.fates == Fate.DETECTED)


@pytest.mark.parametrize(
    "changes", [{"rate": 0.3}, {"architecture": "flat"}, {"population": "kepler"}]
)
def test_planets_keep_their_indices_beyond_100_000_stars(changes):
    result = run_survey(SurveySettings(stars=120_000, **changes))
    assert np.array_equal(result.detections, np.flatnonzero(result.fates == Fate.DETECTED))
    last = np.flatnonzero(result.fates == Fate.NEVER_TRANSITS)[-1]
    assert result.select([last]).planets.period == result.planets.period[last]
    assert result.index_of(result.planets.period[last]) == last
