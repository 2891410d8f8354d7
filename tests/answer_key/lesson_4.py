"""The posterior and its promise."""

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import Average, gamma_point
from scipy import stats

from occurrence.presets import shipped_presets
from occurrence.survey import WORKED_EXAMPLES, SurveySettings, run_survey

_COUNTS = np.arange(700)


def misses(chances, exposure, truth=0.6):
    """The shares of intervals that are too high and too low, given the chance of each count."""
    high = gamma_point(0.025, _COUNTS, exposure) > truth
    low = gamma_point(0.975, _COUNTS, exposure) < truth
    return chances @ high, chances @ low


@entry("does-the-prior-matter", {"prior_shape": 0.5, "prior_rate": 0.5}, {"prior_rate": 1})
def _(case):
    prior = case.settings.prior_shape, case.settings.prior_rate
    large, small = (
        abs(gamma_point(0.5, *survey, *prior) / gamma_point(0.5, *survey) - 1) > 0.2
        for survey in ((79, 121), (2, 3))
    )
    return Choice(
        {
            "In both surveys": large and small,
            "In neither": not (large or small),
            "Only with 79 planets": large and not small,
            "Only with 2 planets": small and not large,
        },
        {
            "acts like an earlier survey": True,
            "only if there are enough": large or small,
            "the harder one to move": small or not large,
            "strong enough to move both": large and small,
            "to move even that median": not small,
        },
    )


@entry("all-five-high")
def _(case):
    surveys = [shipped_presets()[example.preset].settings for example in WORKED_EXAMPLES]
    highs = [
        sum(
            gamma_point(0.5, run_survey(survey.but(seed=seed)).detected, exposure) > 0.6
            for survey, exposure in zip(surveys, (121, 143, 142, 95.4, 142), strict=True)
        )
        for seed in range(101, 141)
    ]
    high, low = highs.count(5) / len(highs), highs.count(0) / len(highs)
    return Choice(
        {
            "All high again, since the method is biased": high > 0.7,
            "Often all high, and often all low": min(high, low) > 0.15,
            "Nearly always some high and some low": high + low < 0.2,
        },
        {"nearly one result": high + low > 0.4, "five independent surveys would": True},
    )


@entry("how-many-miss")
def _(case):
    level, surveys = case.printed
    hit = case.result.coverage.lows[0] <= 0.6 <= case.result.coverage.highs[0]
    average = Average(case.settings.survey)
    high, low = misses(stats.poisson(average.count).pmf(_COUNTS), average.exposure)
    return Numeric(
        surveys * (high + low),
        recipes=[surveys * (1 - level)],
        slips={"never missed": 0, "one side only": 2.5, "should hold": 95, "*medians*": 50},
        within=0.15,  # whole counts cannot give exactly 95% at one rate
        claims={"One hit": hit, "already missed": not hit},
    )


@entry("wrong-shape-coverage")
def _(case):
    yours = Average(case.settings.survey)
    hers = Average(case.settings.survey, assumed_shape="log-uniform")
    high, low = misses(stats.poisson(yours.count).pmf(_COUNTS), hers.exposure)
    return Choice(
        {
            "Nothing, since the counts are the same": hers.exposure == yours.exposure,
            "They widen, and 95% still hold the truth": high + low < 0.07,
            "They shift down, and more of them miss": low > 0.07,
            "They shift up, and more of them miss": high > 0.07,
        },
        {
            "her $E$ is not": hers.exposure != yours.exposure,
            "takes the exposure as exact": True,
            "more planets were missed": hers.exposure < yours.exposure,
            "fewer planets were missed": hers.exposure > yours.exposure,
        },
    )


@entry("flat-systems-coverage", {"system_size": 2}, {"system_size": 3})
def _(case):
    (size,) = case.printed
    survey = SurveySettings()
    counts = flat_system_counts(survey, int(size))
    high, low = misses(np.bincount(counts, minlength=700) / len(counts), Average(survey).exposure)
    more = high + low > 0.068
    return Choice(
        {
            "More of them miss, on both sides": more and min(high, low) > 0.03,
            "More of them miss, nearly all too high": more and low < 0.03,
            "They miss as often as before": 0.035 < high + low <= 0.068,
            "Fewer of them miss": high + low <= 0.035,
        },
        {
            "A system of one": size == 1,
            "does give several detections": size > 1,
            "wider than Poisson's": counts.var() > 1.1 * counts.mean(),
            "Siblings are not extra": size > 1,
            "have the right width": not more,
            "would need to be": more,
        },
    )


def flat_system_counts(survey, size, surveys=5000):
    """Counts drawn from a stock of systems, each with one tilt and trial planets for siblings."""
    average, random = Average(survey), np.random.default_rng(0)
    steepest = average.transits.max()
    siblings = random.integers(len(average.found), size=(100_000, size))
    transit = average.transits[siblings] > steepest * random.random((len(siblings), 1))
    passes = random.random(siblings.shape) < (average.found / average.transits)[siblings]
    shares = np.bincount((transit & passes).sum(axis=1)) / len(siblings)
    systems = survey.stars * survey.rate / size * steepest * shares
    return random.poisson(systems, (surveys, len(shares))) @ np.arange(len(shares))
