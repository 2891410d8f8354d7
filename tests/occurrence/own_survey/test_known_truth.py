"""Surveys from a simulator that shares no code with the analysis, read from their files.

`scripts/check_own_survey.py` is the long version.
"""

from dataclasses import replace
from itertools import cycle, product

import numpy as np
import pandas as pd
import pytest
from obvious import survey_files as known
from obvious.file_coverage import load, scores

from occurrence import InputError, Region
from occurrence.analysis import analyse
from occurrence.fitting import MODELS, Observed, fit_likelihood, observe, preference_if_any
from occurrence.inference import SelectionMap
from occurrence.learning import learn_population
from occurrence.own_survey import Question, load_survey
from occurrence.own_survey.interpolation import interpolate


@pytest.mark.monte_carlo
def test_the_intervals_cover_the_truth_and_most_regions_get_one(tmp_path):
    """With six surveys of a kind, its coverage scatters by about 3%."""
    rng, sizes, found = np.random.default_rng(0), cycle((10, 100, 1000, 5000, 10)), {}
    for kind in product(known.PLANES, known.TRUTHS, known.MAPS):
        named = dict(zip(("method", "truth", "completeness"), kind, strict=True))
        regions = scores(tmp_path, rng, 20, planets=(size := next(sizes)), **named)
        for name in (*kind, size, "all"):
            found.setdefault(name, []).extend(regions)
    for name, regions in found.items():
        held = [each.held for each in regions if each.has_number]
        assert np.mean(held) > (0.93 if name == "all" else 0.87), name
        assert len(held) > (0.8 if name == "log" else 0.5) * len(regions), name


def test_an_empty_region_of_a_small_survey_keeps_an_honest_limit(tmp_path):
    rng, kind = np.random.default_rng(0), {"method": "rv", "planets": 10, "completeness": "log"}
    surveys = [scores(tmp_path, rng, 30, truth=truth, **kind) for truth in 4 * known.TRUTHS]
    excess = np.array([each.truth_over_upper_end for x in surveys for each in x if each.empty])
    assert len(excess) > 50 and np.mean(excess < 1) > 0.9 and excess.max() < 3


def test_the_bounds_hold_a_curve_and_close_in_as_the_grid_gets_finer():
    def completeness(x, y):
        return 0.9 / (1 + np.exp(x[:, None] - 3 * (y - 2)))

    places, widths = [np.linspace(0, 8, 90)] * 2, []
    truth = completeness(*places)
    for count in (4, 8, 40):
        nodes = [np.linspace(0, 8, count)] * 2
        low, best, high = interpolate(nodes, completeness(*nodes), places)
        assert np.mean((low <= truth * 1.001) & (truth <= high * 1.001)) > 0.95
        assert (low <= best).all() and (best <= high).all()
        widths.append(np.log(high / low).mean())
    assert widths[0] > 4 * widths[1] > 40 * widths[2]
    assert best == pytest.approx(truth, rel=0.01)


def test_a_power_law_is_interpolated_exactly_and_two_nodes_tell_little():
    nodes, places = [np.log([1, 3, 30, 100])] * 2, [np.log([2, 10, 50])] * 2
    values, truth = (np.exp(y - 2 / 3 * x[:, None]) / 100 for x, y in (nodes, places))
    for each in interpolate(nodes, values, places):
        assert each == pytest.approx(truth)
    step = interpolate([np.arange(2.0)] * 2, np.array([[0, 1.0]] * 2), [np.array([0.5])] * 2)
    assert np.ravel([step.low, step.high]) == pytest.approx([0, 1], abs=1e-9)


@pytest.fixture
def two_kinds():
    """Half the stars are twice as likely to show a transit, and are four times as hard to search.

    So of transiting planets (2 × 0.2 + 0.8) / 3 = 0.4 are found, and of even injections 0.5.
    """
    rng, large = np.random.default_rng(0), np.arange(4000) % 2 == 1
    stars = pd.DataFrame({"star": np.arange(4000), "radius": 1.0 + large, "mass": 1.0})

    def files(weights=None, count=30_000):
        star = rng.choice(4000, count, p=weights and np.where(large, *weights) / 2000)
        where = {"period": 100 ** rng.random(count), "radius": 16 ** rng.random(count)}
        recovered = rng.random(count) < np.where(large[star], 0.2, 0.8)
        return {
            "planets": pd.DataFrame(where).head(3000),
            "injections": pd.DataFrame({"star": star, **where, "recovered": recovered}),
            "stars": stars,
            "method": "transit",
            "geometry": "missing",
        }

    return files


@pytest.mark.parametrize("count", [2500, 30_000])
@pytest.mark.parametrize("weights", [None, (2 / 3, 1 / 3), (0.2, 0.8)])
def test_injections_are_weighted_however_they_were_spread(two_kinds, weights, count):
    survey = load_survey(**two_kinds(weights, count))
    assert survey.completeness.mean() == pytest.approx(0.4, abs=2 / count**0.5)


def test_injections_that_name_no_star_raise_a_question_and_widen_the_interval(two_kinds):
    files = two_kinds()
    named = analyse(load_survey(**files))
    with pytest.raises(InputError, match="not in the table of stars"):
        load_survey(**files | {"stars": files["stars"].head(3900)})
    del files["injections"]["star"]
    with pytest.raises(Question, match="name no star"):
        load_survey(**files)
    even, weighted = (analyse(load_survey(**files, spread=x)) for x in ("even", "weighted"))
    for shape in ("learned", "log_uniform"):
        low, high = getattr(even, shape).interval
        assert low < getattr(named, shape).median < high
        assert getattr(weighted, shape).median / getattr(named, shape).median < 0.85


def test_the_counting_error_of_injections_reaches_every_interval():
    """2,000 planets give 2.2%, and 400 injections of which half are recovered give 5%."""
    rng = np.random.default_rng(0)
    planets, tried = (
        {"period": 100 ** rng.random(n), "mass_earth": 100 ** rng.random(n)} for n in (2000, 400)
    )
    tried["recovered"] = np.arange(400) % 2
    result = analyse(load_survey(planets, injections=tried, stars=4000, method="rv"))
    errors = [each.sd / each.mean for each in (result.learned, result.log_uniform)]
    errors.append(fit_likelihood(observe(result)).rate.spread)
    assert errors == pytest.approx([np.hypot(2000**-0.5, 0.05)] * 3, rel=0.2)
    assert np.diff(result.cell_sum.interval) > 2 * 1.96 * 0.04


def test_a_fine_map_takes_the_number_from_hardly_any_region(tmp_path):
    rng, kept = np.random.default_rng(0), []
    for method, truth in product(known.PLANES, known.TRUTHS):
        kind = {"method": method, "truth": truth, "planets": 300, "completeness": "log"}
        simulated = known.simulate(tmp_path, rng, **kind)
        survey = load(simulated)
        regions = [Region(*simulated.random_region(rng)[:2]) for _ in range(40)]
        exact = replace(survey, completeness_doubt=None)
        pairs = zip(*(analyse(each).in_each(regions) for each in (exact, survey)), strict=True)
        kept += [now.measured for before, now in pairs if before.measured]
    assert len(kept) > 150 and np.mean(kept) > 0.97


WIDE = SelectionMap.of(
    lambda period, mass: 4000 / (1 + (3 * period[:, None] ** (1 / 3) / mass) ** 2.5),
    Region((1, 3000), (1, 3000)),
)


def test_many_planets_with_sharp_edges_get_their_rate():
    rng = np.random.default_rng(0)
    period, mass = 10 * 30 ** rng.random(4000), 10 * 15 ** rng.random(4000)
    found = rng.random(4000) < WIDE.at(period, mass) / 4000
    observed = Observed(period[found], mass[found], np.ones(found.sum()), WIDE)
    rate = learn_population(observed).rate_in(Region((5, 500), (5, 300)))
    assert rate.median == pytest.approx(1, rel=0.06)


@pytest.mark.parametrize("slope", [1.5, 3, 6])
def test_steep_power_laws_are_fitted(slope):
    rng = np.random.default_rng(0)
    period, mass = np.exp(rng.exponential(1 / slope, (2, 8000))).clip(max=2999)
    found = rng.random(8000) < WIDE.at(period, mass) / 4000
    observed = Observed(period[found], mass[found], np.ones(found.sum()), WIDE)
    assert preference_if_any(observed) is None or MODELS["broken-power-law"](observed).summary()
    assert fit_likelihood(observed).period_slope.median == pytest.approx(
        max(-1 - slope, -5), abs=0.6
    )
