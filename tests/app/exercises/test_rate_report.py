"""The final challenge's marking, at every count and exposure that a design can give."""

import math
from types import SimpleNamespace

import pytest
from obvious.averages import gamma_point
from support.printed import SLOPPY, numbers_in, wrong_sums

from occurrence.inference import posterior
from occurrence_app.exercises.rate_report import RateReport, hint, worked_solution

COUNTS = (*range(1, 13), 20, 50, 400)
EXPOSURES = (0.05, 0.414, 1.13, 2.46, 9.94, 10.4, 38.6, 1234.4)


def survey(count, exposure):
    return SimpleNamespace(
        detected=count,
        exposure=exposure,
        posterior=posterior(count, exposure),
        naive_rate=count / 5000,
        settings=SimpleNamespace(stars=5000),
    )


def marks(result, rate, low, high):
    typed = {"rate": f"{rate:.3g}", "low": f"{low:.3g}", "high": f"{high:.3g}"}
    verdicts = RateReport.read(typed, result).judge(result)
    return [verdict.correct for verdict in verdicts.values()]


@pytest.mark.parametrize("exposure", EXPOSURES)
def test_every_recipe_of_the_hint_is_accepted_from_the_printed_numbers(exposure):
    for count in COUNTS:
        result, root = survey(count, exposure), math.sqrt(count)
        exact = [gamma_point(p, count, exposure) for p in (0.5, 0.025, 0.975)]
        assert marks(result, *exact) == [True, True], count
        for ends in ((count - 2 * root, count + 2 * root), ((root - 1) ** 2, (root + 1) ** 2)):
            for stars in (float(f"{exposure:.3g}") + added for added in (0, 0.5)):
                assert marks(result, *(n / stars for n in (count, *ends))) == [True, True], count


@pytest.mark.parametrize("exposure", EXPOSURES)
def test_both_answers_of_the_worked_solution_are_accepted_as_printed(exposure):
    for count in COUNTS:
        result = survey(count, exposure)
        solution = worked_solution(result)
        *_, rate, _, low, high, _, _, median, least, most = numbers_in(solution)
        assert marks(result, rate, low, high) == marks(result, median, least, most) == [True, True]
        assert not (wrong_sums(solution) or SLOPPY.search(solution)), solution


@pytest.mark.parametrize("exposure", [each for each in EXPOSURES if each > 9])
def test_a_68_per_cent_interval_and_a_doubled_rate_are_refused(exposure):
    for count in COUNTS:
        result, root = survey(count, exposure), math.sqrt(count)
        rate, low, high = (n / exposure for n in (count, count - root, count + root))
        assert marks(result, rate, low, high) == [True, False], count
        assert marks(result, 2 * rate, 2 * low, 2 * (high + root / exposure)) == [False, False]


def test_an_interval_that_is_right_to_two_digits_is_right():
    result = survey(235, 1825)
    assert [round(gamma_point(p, 235, 1825), 3) for p in (0.025, 0.975)] == [0.113, 0.146]
    assert marks(result, 0.13, 0.11, 0.15) == [True, True]
    assert marks(result, 0.13, 0.11, 0.16) == marks(result, 0.13, 0.10, 0.15) == [True, False]


def test_an_interval_holds_only_what_lies_between_its_two_ends():
    report = RateReport(0.3, 0.2, 0.4)
    held = [report.holds(truth) for truth in (0.19, 0.2, 0.4, 0.41)]
    assert held == [False, True, True, False]


@pytest.mark.parametrize("exposure", (0, *EXPOSURES))
def test_a_limit_is_about_two_planets_over_the_exposure_and_never_half_of_that(exposure):
    result, limit = survey(0, exposure), gamma_point(0.95, 0, exposure)
    added = numbers_in(hint(result))[-1]
    tried = (limit, 2 / (exposure + added), limit / 2, 1.4 * limit)
    assert [marks(result, 0, 0, each)[0] for each in tried] == [True, True, False, False]
