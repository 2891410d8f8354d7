import pickle
from dataclasses import replace
from itertools import islice

import numpy as np
import pytest

from occurrence.errors import InputError
from occurrence.fitting import (
    PARAMETERS,
    fit_abc,
    fit_likelihood,
    observe_survey,
    pool_runs,
    true_parameters,
)
from occurrence.survey import SurveySettings, run_survey


@pytest.fixture(scope="module")
def snapshots(doubted):
    return list(fit_abc(doubted, runs=2))


@pytest.mark.monte_carlo
def test_both_methods_recover_the_truth_from_two_thousand_planets():
    survey = run_survey(SurveySettings(stars=100_000, rate=0.85))
    observed = observe_survey(survey)
    assert len(observed) > 1900
    for fit in (fit_likelihood(observed), pool_runs(observed, fit_abc(observed, runs=1))):
        for name, truth in zip(PARAMETERS, true_parameters(survey), strict=True):
            assert abs(getattr(fit, name).sigmas_to(truth)) < 3
            assert abs(getattr(fit, name).sigmas_to(truth + 0.7)) > 4
        assert fit.warnings == ()


def test_snapshots_are_small_and_progress_to_the_end(snapshots):
    progress = [each.progress for each in snapshots]
    assert progress == sorted(progress)
    assert progress[-1] == 1
    assert len(pickle.dumps(snapshots[-1])) < 15_000


def test_a_seed_repeats_and_runs_differ(doubted, snapshots):
    def third(seed):
        return next(islice(fit_abc(doubted, seed=seed), 2, None)).particles

    first_run, second_run = (each.particles for each in snapshots if each.generation == 2)
    assert np.array_equal(third(1), first_run)
    assert not np.isin([second_run, third(2)], first_run).any()


def test_the_pool_is_the_last_generation_of_each_run(doubted, snapshots):
    fit = pool_runs(doubted, snapshots)
    assert fit.points.shape == (400, 3)
    assert np.array_equal(fit.points[200:], snapshots[-1].particles)
    assert fit.weights[200:] == pytest.approx(snapshots[-1].weights / 2)
    assert fit.warnings == ()


def test_an_unfinished_run_is_wider_and_says_so(doubted, snapshots):
    early = pool_runs(doubted, snapshots[:2])
    assert early.f0.plus > 2 * pool_runs(doubted, snapshots).f0.plus
    assert "may be too wide" in early.warnings[-1]
    with pytest.raises(InputError, match="no ABC generation"):
        pool_runs(doubted, [])


@pytest.mark.parametrize("probability", [1, 0.4])
def test_one_candidate_gives_a_wide_answer_and_a_warning(few, probability):
    observed = few(probability)
    fit = pool_runs(observed, fit_abc(observed, runs=1))
    assert abs(fit.f0.sigmas_to(fit_likelihood(observed).f0.median)) < 2
    assert "few candidates" in fit.warnings[-1]


def test_a_selection_that_leaves_catalogues_empty_is_reported(few):
    one = few(1)
    observed = replace(one, selection=replace(one.selection, values=1e-9 * one.selection.values))
    assert "were empty" in pool_runs(observed, fit_abc(observed, runs=1)).warnings[-2]


def test_bad_input_is_refused_before_the_first_generation(trusted, few):
    crowd = observe_survey(run_survey(SurveySettings(stars=100_000, rate=2)))
    for observed, options, cause in [
        (few(), {}, "at least one"),
        (few(0, 0), {}, "at least one"),
        (crowd, {}, "at most 3,000"),
        (trusted, {"runs": 0}, "runs"),
        (trusted, {"runs": 21}, "runs"),
        (trusted, {"seed": -1}, "seed"),
    ]:
        with pytest.raises(InputError, match=cause):
            fit_abc(observed, **options)
