"""The learned population, against known truths and against slow, obvious methods."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from obvious import populations as known
from obvious.surface import hamiltonian_rates

from occurrence import InputError, Region, SelectionMap, learn_population
from occurrence.fitting import Observed
from occurrence.kepler import PAPER_BOX, analyse_kepler

REGIONS = [
    PAPER_BOX,
    Region((1, 10), (1, 1.75)),
    Region((0.5, 100), (1, 4)),
    Region((2, 50), (5, 20)),
]


def kepler(size=1):
    return known.scaled(analyse_kepler().overview, size)


@cache
def survey(size):
    return known.observe(known.three_families, kepler(size), np.random.default_rng(1))


def test_the_simulator_finds_as_many_planets_as_the_selection_says():
    selection = kepler(10)
    x, y = np.log(selection.period_edges), np.log(selection.radius_edges)
    density = known.ridge(
        *np.meshgrid(*(np.exp((e[1:] + e[:-1]) / 2) for e in (x, y)), indexing="ij")
    )
    expected = np.diff(x) @ (density * selection.values) @ np.diff(y)
    found = len(known.observe(known.ridge, selection, np.random.default_rng(1)))
    assert abs(found - expected) < 3 * expected**0.5


@pytest.mark.parametrize("size", [1, 0.05])
@pytest.mark.monte_carlo
def test_the_intervals_cover_known_truths(size):
    rng = np.random.default_rng(2)
    shares = [known.coverage(t, kepler(size), rng, surveys=10, regions=10) for t in known.HELD_OUT]
    assert 0.91 <= np.mean(shares) <= 0.99


def test_it_agrees_with_a_general_sampler_on_the_same_model():
    population = learn_population(survey(0.25))
    draws = hamiltonian_rates(population, REGIONS, np.random.default_rng(1), draws=1500)
    for region, exact in zip(REGIONS, np.log(draws), strict=True):
        rate = population.rate_in(region)
        ours = np.log([rate.interval[0], rate.median, rate.interval[1]])
        assert ours == pytest.approx(
            np.quantile(exact, [0.025, 0.5, 0.975]), abs=0.45 * exact.std()
        )


def test_doubtful_candidates_widen_it_as_pooling_drawn_catalogues_does():
    rng, found = np.random.default_rng(1), survey(1)
    doubted = learn_population(replace(found, probabilities=np.full(len(found), 0.3)))
    catalogues = (replace(found, probabilities=rng.random(len(found)) < 0.3) for _ in range(100))
    fits = [learn_population(each, like=doubted).rate_in(REGIONS[1]) for each in catalogues]
    pooled, ours = np.concatenate([fit.draws for fit in fits]), doubted.rate_in(REGIONS[1])
    assert ours.median == pytest.approx(np.median(pooled), rel=0.03)
    assert ours.sd == pytest.approx(pooled.std(), rel=0.08)
    assert ours.sd > 1.2 * np.mean([fit.sd for fit in fits])


def test_parts_add_up_and_none_exceeds_the_whole():
    population, rng = analyse_kepler().population, np.random.default_rng(1)
    for _ in range(60):
        whole = known.random_region(rng, population.region, least=(1.01, 1.01))
        cuts = [np.exp(rng.uniform(*np.log(ends))) for ends in (whole.period, whole.radius)]
        parts = [
            population.rate_in(Region(period, radius))
            for period in ((whole.period[0], cuts[0]), (cuts[0], whole.period[1]))
            for radius in ((whole.radius[0], cuts[1]), (cuts[1], whole.radius[1]))
        ]
        total = population.rate_in(whole)
        assert sum(part.draws for part in parts) == pytest.approx(total.draws, rel=1e-4)
        for part in parts:
            assert np.less_equal(
                [part.median, *part.interval], [total.median, *total.interval]
            ).all()


def test_the_data_choose_the_smoothness():
    rng = np.random.default_rng(1)
    plain, rippled = (
        learn_population(known.observe(truth, kepler(), rng)).smoothness
        for truth in (known.power_law, known.ripples)
    )
    assert plain.radius_length > 2 * rippled.radius_length


def test_another_kind_of_survey_on_another_plane():
    """Masses from radial velocities: few stars, and ranges that Kepler's plane does not hold."""

    def sensitivity(period, mass):
        return 240 / (1 + (1.5 * period[:, None] ** (1 / 3) / mass) ** 3)

    def truth(period, mass):
        return 0.3 * mass**-0.7 * (1 + 5 / period) ** -1

    selection = SelectionMap.of(sensitivity, Region((1, 10_000), (1, 3000)))
    regions = [
        Region((1, 100), (2, 20)),
        Region((100, 5000), (100, 3000)),
        Region((10, 1000), (20, 200)),
    ]
    rng, held = np.random.default_rng(1), []
    for _ in range(15):
        population = learn_population(known.observe(truth, selection, rng))
        for region in regions:
            low, high = population.rate_in(region).interval
            held.append(low < known.true_rate(truth, region) < high)
    assert np.mean(held) > 0.88
    assert not population.rate_in(Region((3000, 10_000), (1, 3))).measured
    assert "not measured" in repr(population.rate_in(Region((3000, 10_000), (1, 3))))


@pytest.mark.parametrize("stars", [1e-3, 30, 1e6])
@pytest.mark.parametrize("count", [0, 1, 400])
@pytest.mark.parametrize("width", [1.001, 1000])
def test_awkward_surveys_give_a_rate_near_the_count_over_the_exposure(stars, count, width):
    edges, rng = [1, width], np.random.default_rng(1)
    periods, radii = width ** rng.random((2, count))
    observed = Observed(periods, radii, np.ones(count), SelectionMap(edges, edges, [[stars]]))
    rate = learn_population(observed).rate_in(observed.region)
    assert 0 < rate.interval[0] < rate.median < rate.interval[1] < np.inf
    assert rate.measured == (stars > 5)
    if count == 400:
        assert rate.median == pytest.approx(count / stars, rel=0.05)
    if count == 0:
        assert rate.nothing_found and rate.upper_limit < 10 / stars


def test_the_density_is_what_the_rates_integrate():
    population, box = analyse_kepler().population, Region((10, 11), (2.2, 2.3))
    density, _ = population.density(10.5, 2.25)
    area = np.log(11 / 10) * np.log(2.3 / 2.2)
    assert population.rate_in(box).median == pytest.approx(area * density.item(), rel=0.03)
    rate = population.rate_in(REGIONS[2])
    rates, curve = rate.curve()
    assert np.trapezoid(curve, rates) == pytest.approx(1, abs=0.01)
    assert rate.cdf(rate.interval) == pytest.approx([0.025, 0.975], abs=0.002)


def test_bad_input_names_its_cause():
    population, nothing = analyse_kepler().population, SelectionMap([1, 2], [1, 2], [[0]])
    for call, cause in (
        (lambda: learn_population(kepler()), "use Observed"),
        (lambda: learn_population(Observed([], [], [], nothing)), "0 everywhere"),
        (lambda: population.rate_in(Region((1, 5000), (1, 2))), "reaches beyond"),
        (lambda: population.density(5000, 1), "only within"),
    ):
        with pytest.raises(InputError, match=cause):
            call()
