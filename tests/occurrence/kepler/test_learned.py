"""Kepler's learned rates, the rule for what was measured, and the valley."""

import numpy as np
import pytest
from obvious.populations import random_region

from occurrence import Envelope, Region, learn_population
from occurrence.kepler import PLANE, KeplerSettings, analyse_kepler, survey
from occurrence.kepler.tables import load_candidates
from occurrence.kepler.valley import ValleyOptions, valley_histogram, valley_shape
from occurrence.learning import Unmeasured


def analyse(period, radius, **changes):
    return analyse_kepler(KeplerSettings(**changes).with_region(Region(period, radius)))


@pytest.mark.parametrize(
    ("period", "radius"),
    [((0.5, 100), (1, 4)), ((1, 10), (1, 1.75)), ((10, 100), (1.75, 3.5)), ((1, 10), (8, 20))],
)
def test_it_agrees_with_weighting_each_candidate_by_its_selection(period, radius):
    result = analyse(period, radius)
    found, inside = result.catalogue, result.in_region
    stars = result.survey.selection(found.period[inside], found.radius[inside, None])[:, 0]
    worth = result.probabilities / stars
    assert result.estimate.median == pytest.approx(worth.sum(), abs=np.sqrt(worth @ worth))


def bounds(estimate):
    if isinstance(estimate, Unmeasured):
        return estimate.lower_limit, np.inf
    return (estimate.low, estimate.high) if isinstance(estimate, Envelope) else estimate.interval


def test_no_region_is_reported_wholly_below_a_part_of_it():
    """Envelopes and bounds included, anywhere in the plane."""
    rng, compared = np.random.default_rng(1), set()
    for _ in range(120):
        outer = random_region(rng, PLANE, least=(3, 2))
        inner = random_region(rng, outer, least=(1.2, 1.2))
        whole, part = (analyse(each.period, each.radius).estimate for each in (outer, inner))
        assert bounds(whole)[1] > bounds(part)[0]
        compared.add(type(whole).__name__)
    assert compared >= {"LearnedRate", "LearnedEnvelope", "Unmeasured"}


@pytest.mark.parametrize("shift", [-0.15, 0.15])
@pytest.mark.parametrize("scale", [0.8, 1.2])
@pytest.mark.parametrize("fpp", [0, 1])
def test_the_paper_box_keeps_its_number_and_a_quick_refit_is_close_to_a_fresh_one(
    shift, scale, fpp
):
    result = analyse_kepler(
        KeplerSettings(stellar_radius_shift=shift, mes_scale=scale, unconfirmed_fpp=fpp)
    )
    assert result.measured and result.log_uniform.median
    fresh = learn_population(result.population.observed).rate_in(result.settings.region)
    assert np.log(result.estimate.median / fresh.median) == pytest.approx(
        0, abs=0.4 * np.log(fresh.draws).std()
    )


def test_an_answer_does_not_depend_on_the_moves_before_it():
    draws = []
    for earlier in (0.8, 1.2):
        survey._population.cache_clear()
        for scale in (earlier, 0.93):
            rate = analyse_kepler(KeplerSettings(mes_scale=scale)).estimate
        draws.append(rate.draws)
    assert (draws[0] == draws[1]).all()


def test_moving_the_region_needs_no_new_fit():
    results = (
        analyse((1, 2), (1, 2), mes_scale=1.1),
        analyse((3, 9), (2, 5), mes_scale=1.1, prior_rate=2),
    )
    assert results[0].population is results[1].population


def test_the_bound_is_the_rate_of_the_part_that_was_seen():
    """Under 1 R⊕, these periods are blind, so reaching further down adds nothing to the bound."""
    deep, deeper = (analyse((300, 500), (low, 2)) for low in (0.4, 0.2))
    assert deep.estimate.lower_limit == pytest.approx(deeper.estimate.lower_limit, rel=1e-4)
    assert deep.log_uniform == deep.estimate
    inner, outer = (analyse((300, 500), (low, 2)).estimate.quantile(0.05) for low in (1.5, 1.1))
    assert inner < deep.estimate.lower_limit < outer


def test_an_envelope_holds_the_rate_of_the_calibrated_part():
    part, whole = analyse((0.5, 100), (1, 4)).estimate, analyse((0.2, 100), (1, 4)).estimate
    assert (whole.low, whole.high) == pytest.approx(part.interval, rel=0.01)
    assert not whole.prior_sets_upper_end


def test_the_hosts_divide_the_sample_and_cooler_stars_have_more_small_planets():
    f, g, k, every = (analyse((0.5, 100), (1, 4), hosts=each) for each in ("F", "G", "K", "FGK"))
    assert f.stars + g.stars + k.stars == every.stars
    assert f.candidates + g.candidates + k.candidates == every.candidates
    assert k.estimate.interval[0] > max(g.estimate.interval[1], f.estimate.interval[1])
    assert g.estimate.median < every.estimate.median < k.estimate.median


def test_the_depth_and_the_tilt_deepen_the_valley():
    plain, sharp = (
        valley_shape(valley_histogram(analyse_kepler().survey, options))
        for options in (ValleyOptions(), ValleyOptions(radii="depth", counting="tilted"))
    )
    assert 1.6 < sharp.floor < 2 and sharp.ratio < 0.85 * plain.ratio


def test_counting_along_the_tilt_weights_each_planet_at_its_own_radius():
    result = analyse((0.5, 100), (0.2, 100))
    histogram = valley_histogram(result.survey, ValleyOptions(radii="depth", counting="tilted"))
    table, inside = load_candidates(), result.in_region
    radius = (109.08 * table.star_radius * np.sqrt(table.depth / 1e6 / 1.153))[inside]
    period = table.period[inside]
    worth = result.probabilities / result.survey.selection(period, radius[:, None])[:, 0]
    direct, _ = np.histogram(radius * (period / 10) ** 0.1, histogram.edges, weights=worth)
    assert histogram.rate[10:19] == pytest.approx(direct[10:19], rel=0.06)


def test_no_upper_end_of_a_part_tops_that_of_its_whole():
    rng = np.random.default_rng(2)
    pairs = [(Region((0.2, 1), (1, 2)), Region((0.2, 0.5), (1, 2)))]
    for _ in range(150):
        outer = random_region(rng, PLANE, least=(1.5, 1.2))
        pairs.append((outer, random_region(rng, outer, least=(1.02, 1.02))))
    for outer, inner in pairs:
        whole, part = (bounds(analyse(x.period, x.radius).estimate)[1] for x in (outer, inner))
        assert part <= whole * 1.0001 or part == np.inf, (outer, inner)
