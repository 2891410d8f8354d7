import gc
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from occurrence.cache import clear_caches
from occurrence.survey import Fate, SurveySettings, draws, light_curve, run_survey
from occurrence.survey.caches import AVERAGES, SHORTLISTS, TABLES, TRANSITING, WHOLE_UNIVERSES

LARGEST = SurveySettings(stars=100_000, rate=5)


def test_results_stay_small_and_the_caches_within_their_budget():
    def read_everything(settings):
        result = run_survey(settings)
        for name, member in {**vars(type(result).__base__), **vars(type(result))}.items():
            if hasattr(member, "__get__") and not name.startswith("_"):
                getattr(result, name)
        return result

    read_everything(LARGEST.but(rate=0.1))  # the stars are kept for good
    clear_caches()
    tracemalloc.start()
    try:
        results = [read_everything(LARGEST.but(seed=seed, radius_error=0.1)) for seed in range(8)]
        with_caches = tracemalloc.get_traced_memory()[0]
        clear_caches()
        gc.collect()
        alone = tracemalloc.get_traced_memory()[0]
    finally:
        tracemalloc.stop()
    assert alone < 200_000 * len(results)
    assert (
        50e6
        < with_caches - alone
        <= sum(
            cache.budget for cache in (WHOLE_UNIVERSES, SHORTLISTS, TRANSITING, TABLES, AVERAGES)
        )
    )
    assert len(results[0].fates) == results[0].planet_count > 490_000


def test_thirty_of_the_largest_universes_follow_the_telescope_without_a_new_draw(monkeypatch):
    students = [LARGEST.but(seed=seed) for seed in range(100, 130)]
    for settings in students:
        run_survey(settings)
    WHOLE_UNIVERSES.clear()
    monkeypatch.setattr(draws, "Stream", None)
    for settings in students:
        result = run_survey(settings.but(noise_ppm=200, season_days=100))
        assert result.radius_histograms.true.sum() == result.planet_count
        assert len(result.select(result.sample(3300))) == 3300
        assert light_curve(result, 7).fate == result.select([7]).fates[0]


def test_threads_that_evict_each_others_arrays_get_the_same_answers():
    def summary(seed):
        result = run_survey(SurveySettings(seed=seed % 5, stars=6000, noise_ppm=100 + seed % 3))
        if seed % 7 == 0:
            clear_caches()
        return result.catalogue.tolist(), result.exposure, result.fates.sum()

    alone, interval = [summary(seed) for seed in range(90)], sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(6) as pool:
            assert list(pool.map(summary, range(90))) == alone
    finally:
        sys.setswitchinterval(interval)


@pytest.mark.parametrize(
    "given", [{}, {"rate": 0}, {"stars": 100}, {"stars": 30_000, "rate": 3, "valley_strength": 1}]
)
def test_only_the_planets_that_never_transit_are_thinned_until_too_many_do(given):
    result = run_survey(SurveySettings(**given))
    never, findings = result.thinned(3300)
    period, transits = result.planets.period, result.fates != Fate.NEVER_TRANSITS
    assert never.period.tolist() == period[:3300][~transits[:3300]].tolist()
    assert len(findings) == min(transits.sum(), 3300)
    assert set(period[result.catalogue]) <= set(findings.planets.period) <= set(period[transits])
    drawn = np.r_[never.period, findings.planets.period]
    assert sorted(period[result.thinned_indices(3300)]) == sorted(drawn)
