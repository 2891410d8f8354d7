import numpy as np
import pytest
from obvious.valley import PlainValley
from scipy import optimize, stats

from occurrence import InputError, SelectionMap
from occurrence.kepler import KeplerSettings, analyse_kepler
from occurrence.own_survey import load_survey
from occurrence.presets import load_preset
from occurrence.survey import run_survey
from occurrence.survey.export import survey_files
from occurrence.valley import THEORIES, WINDOW, fit_valley, measure_valley
from occurrence.valley.model import ValleyModel
from occurrence.valley.words import format_odds

LAB = load_preset("valley-core-heat").settings
EVEN = SelectionMap([1, 200], [0.8, 4], [[100]])


def kepler(hosts):
    return measure_valley(analyse_kepler(KeplerSettings(hosts=hosts)).survey)


def trench(seed, count, floor=1.9, slope=-0.15):
    """Planets from a population that neither the Lab nor the fit's own formula can make."""
    random = np.random.default_rng(seed)
    period, radius = np.exp(random.uniform(np.log([1, 0.8]), np.log([200, 4]), (count, 2)).T)
    away = np.log(radius / floor / (period / 10) ** slope) / 0.13
    kept = random.random(count) > 0.85 / (1 + away**2) ** 2
    return period[kept], radius[kept]


def scores(fits, floor, slope):
    """Each error, in units of the standard deviation that the interval claims."""
    pairs = [((fit.floor, floor), (fit.slope, slope)) for fit in fits]
    return np.array([[1.96 * (m.median - t) / m.half_width for m, t in pair] for pair in pairs])


@pytest.mark.monte_carlo
def test_the_errors_are_as_large_as_the_intervals_claim():
    """`scripts/check_valley.py` counts the coverage itself, which takes thousands of fits."""
    lab = [measure_valley(run_survey(LAB.but(seed=seed))) for seed in range(50)]
    other = [fit_valley(*trench(seed, 3000), EVEN) for seed in range(50)]
    for errors in (scores(lab, 1.72, -0.11), scores(other, 1.9, -0.15)):
        assert np.abs(errors.mean(axis=0)).max() < 0.45
        assert errors.std(axis=0) == pytest.approx([1, 1], abs=0.3)


def test_a_smooth_population_gets_no_number():
    for seed in range(20):
        fit = measure_valley(run_survey(LAB.but(seed=seed, valley_strength=0)))
        assert fit.floor is fit.slope is None and "no clear valley" in str(fit)
    with pytest.raises(InputError, match="no clear valley"):
        fit.line([10])


@pytest.mark.parametrize(
    "density",
    [
        lambda away: 0.2 + 0.8 * np.exp(-50 * away**2),
        lambda away: np.where(away > 0, 1, 0.25),
        lambda away: np.where(away > 0, 0.1, 1),
    ],
    ids=["one peak", "step", "cliff"],
)
def test_a_sharp_feature_with_no_dip_is_no_valley(density):
    found = 0
    for seed in range(10):
        period, radius = trench(seed, 6000, floor=100)
        kept = np.random.default_rng([seed, 1]).random(len(period)) < density(np.log(radius / 2))
        found += fit_valley(period[kept], radius[kept], EVEN).floor is not None
    assert found <= 1


def test_a_dip_in_the_selection_is_no_valley():
    def selection(period, radius):
        away = np.log(radius / 1.9 / (period[:, None] / 10) ** -0.15) / 0.13
        return 100 - 85 / (1 + away**2) ** 2

    assert fit_valley(*trench(1, 5000), SelectionMap.of(selection, EVEN.region)).floor is None


def test_laplace_s_integral_is_that_of_the_plain_posterior():
    plain = PlainValley(fit_valley(*trench(1, 1500), EVEN), EVEN)
    courses = np.array([[0.64, -0.15, -2.2], [0.6, -0.1, -1.8]])
    peaks, integrals = ValleyModel(plain.cells).given(courses), []
    for course, mode, root in zip(courses, peaks.mode, peaks.root, strict=True):

        def height(rows, course=course):
            return plain.log_posterior(np.c_[np.tile(course, (len(rows), 1)), rows])

        best = optimize.minimize(lambda row: -height(row[None])[0], mode)
        assert -best.fun == pytest.approx(height(mode[None])[0], abs=0.02)
        proposal = stats.multivariate_t(mode, np.linalg.inv(root @ root.T), df=10, seed=0)
        rows = proposal.rvs(4000)
        integrals.append(np.logaddexp.reduce(height(rows) - proposal.logpdf(rows)))
    assert np.diff(integrals) == pytest.approx(np.diff(peaks.log_evidence), abs=0.1)


def test_a_candidate_counts_by_its_probability():
    period, radius = trench(2, 2000)
    whole = fit_valley(period, radius, EVEN)
    halves = fit_valley(np.tile(period, 2), np.tile(radius, 2), EVEN, probability=0.5)
    assert halves.slope.interval == pytest.approx(whole.slope.interval)


def test_kepler_agrees_with_van_eylen_and_rules_out_only_late_birth():
    fit = kepler("GK")
    assert fit.slope.holds(-0.09) and 1.7 < fit.floor.median < 2 and fit.log_odds > 20
    assert [each for each, fits in fit.theories.items() if not fits] == [THEORIES["born-rocky"]]
    assert kepler("K").floor.median < kepler("G").floor.median, "the published trend with mass"
    assert kepler("F").floor is None


def test_a_survey_read_from_files_gives_the_lab_s_own_valley():
    result = run_survey(LAB.but(radius_error=0))
    own = measure_valley(load_survey(**survey_files(result), method="transit", geometry="missing"))
    direct = measure_valley(result)
    assert own.slope.interval == pytest.approx(direct.slope.interval, abs=0.01)
    assert own.floor.interval == pytest.approx(direct.floor.interval, abs=0.03)


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"rate": 0}, "With 0 planets"),
        ({"season_days": 3}, "With 0 planets"),
        ({"radius_min": 3}, "covers too little"),
        ({"period_max": 2.5}, "covers too little"),
        ({"radius_error": 0.3}, "no clear valley"),
    ],
)
def test_a_survey_that_cannot_tell_says_why(changes, reason):
    fit = measure_valley(run_survey(LAB.but(**changes)))
    assert fit.floor is None and reason in fit.why_none


@pytest.mark.parametrize("place", [(10, 2), (2.001, 1.001)])
def test_planets_that_are_all_alike_give_no_number(place):
    assert fit_valley(*np.full((500, 2), place).T, EVEN.within(WINDOW)).floor is None


@pytest.mark.parametrize(
    ("period", "radius", "probability"),
    [([1, 2], [1], 1), ([1], [np.nan], 1), ([-1], [1], 1), ([1], [1], 2), (["a"], [1], 1)],
)
def test_a_bad_catalogue_is_refused(period, radius, probability):
    with pytest.raises(InputError):
        fit_valley(period, radius, EVEN, probability=probability)


def test_odds_have_two_digits():
    words = [format_odds(np.log(each)) for each in (81_408, 1 / 3, 1e7)]
    assert words == ["81,000 to 1", "1 to 3.0", "over a million to 1"]
