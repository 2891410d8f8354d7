"""The Lab's questions. Lessons 2 and 3 ask some of them too."""

import math

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import Average, gamma_point
from support.printed import numbers_in

from occurrence.survey import run_survey

ROUGHLY = 0.04
"""The trial planets' own error, where few of them are found."""

WRONG_SHAPE = {"valley_strength": 1, "assumed_shape": "log-uniform"}


def point(case, probability, exposure, count=None, shape=None):
    prior = case.settings.prior
    count = case.result.detected if count is None else count
    return gamma_point(probability, count, exposure, shape or prior.shape, prior.rate)


def observed_share(settings):
    times = (np.arange(20_000) + 0.5) / 20_000 * settings.season_days
    return np.mean(times / settings.gap_cycle_days % 1 < 1 - settings.gap_fraction)


def growth_holds(factor):
    return {
        "Up by under 5%": factor < 1.05,
        "Up by 5–100%": 1.05 < factor < 2,
        "More than doubles": factor > 2,
    }


def says_factor(case, factor):
    """Whether the solution's "a factor of" is this one."""
    said = case.question.solution.partition("factor of ")[2]
    return math.isclose(numbers_in(said)[0], factor, rel_tol=2 * ROUGHLY)


@entry("halve-the-noise", {**WRONG_SHAPE, "noise_ppm": 1000}, {"noise_ppm": 41})
def _(case):
    now, quieter = Average(case.settings), Average(case.settings, noise_ppm=case.printed[2])
    best = Average(case.settings, noise_ppm=20)
    factor = quieter.count / now.count
    assert math.isclose(case.printed[2], case.settings.noise_ppm / 2, abs_tol=0.5)
    assert says_factor(case, factor)
    return Choice(
        growth_holds(factor),
        {
            "Here some are not": factor > 1.05,
            "already finds nearly every planet": now.count > 0.9 * best.count,
            "the gain is larger": factor > 2,
            "the count need not": True,
            "f × E changes by the same": math.isclose(now.exposure, now.true_exposure),
            "you assume the wrong shape": not math.isclose(now.exposure, now.true_exposure),
        },
    )


@entry(
    "double-the-season",
    {**WRONG_SHAPE, "noise_ppm": 1000},
    {"noise_ppm": 20, "season_days": 700},
    {"gap_fraction": 0.9, "gap_cycle_days": 400},
)
def _(case):
    season, exposure, doubled = case.printed
    now, longer = Average(case.settings), Average(case.settings, season_days=doubled)
    assert doubled == 2 * season
    assert math.isclose(exposure, now.exposure, rel_tol=ROUGHLY)
    assert math.isclose(observed_share(longer.settings), observed_share(now.settings), rel_tol=0.2)
    factor, complete = longer.exposure / now.exposure, now.found.mean() / now.transits.mean()
    if case.settings.assumed_shape == "true":
        complete = now.mean(now.found) / now.mean(now.transits)
    assert says_factor(case, factor)
    return Choice(
        growth_holds(factor),
        {
            "each is searched better": factor > 1.05,
            "already finds nearly every planet": complete > 0.8,
            "misses so many": complete < 0.5,
            "not star-days": True,
        },
    )


@entry("more-stars", {"prior_shape": 60, "prior_rate": 100})
def _(case):
    stars, _, low, high, width, more = case.printed
    assert more == 4 * stars
    assert math.isclose(width, high - low)
    exposure, count = Average(case.settings, stars=more).exposure, 4 * case.result.detected
    return Numeric(
        point(case, 0.975, exposure, count) - point(case, 0.025, exposure, count),
        recipes=[width / 2],
        slips={"scatter grows too": width / 4, "pin the rate": width, "by 4 E": 2 * width},
        # If under one planet in a thousand is found, so are only a few of the trial planets.
        within=ROUGHLY if exposure > more / 1000 else 2.5 * ROUGHLY,
    )


@entry("open-gaps", {"gap_cycle_days": 200}, {"gap_cycle_days": 60}, {"noise_ppm": 700})
def _(case):
    gapped = Average(case.settings, gap_fraction=0.5)
    assert 0.43 < observed_share(gapped.settings) < 0.57
    assert case.result.detected > 1
    share = gapped.count / Average(case.settings).count
    return Choice(
        {"Under 45%": share < 0.45, "45% to 55%": 0.45 < share < 0.55, "Over 55%": share > 0.55},
        {
            "well above the S/N threshold": share > 0.45,
            "not lost in proportion": not 0.45 < share < 0.55,
            "close to one of the two thresholds": share < 0.55,
        },
    )


def losses_to_gaps(settings, question):
    """Which periods lose the larger share of their detections to the gaps of `settings`."""
    assert settings.season_days >= 2 * settings.gap_cycle_days
    gapped, whole = Average(settings), Average(settings, gap_fraction=0)
    split = float(f"{math.sqrt(math.prod(settings.region.period)):.2g}")
    short, long = (
        1 - gapped.mean(gapped.found, side) / whole.mean(whole.found, side)
        for side in (whole.period < split, whole.period > split)
    )
    assert np.allclose(numbers_in(question.solution)[::2], [short, long], atol=ROUGHLY)
    days = f"{split:g} day{'s' * (split != 1)}"
    return Choice(
        {
            f"Under {days}": short > long,
            f"Over {days}": long > short,
            "Both lose the same share": abs(long - short) < 0.02,
        },
        {
            "many more to spare": long > short,
            "shorter periods are hit harder": short > long,
            "can fall below the number": True,
        },
    )


@entry("close-the-gaps", {"gap_fraction": 0.45, "gap_cycle_days": 200})
def _(case):
    assert case.printed == [case.settings.gap_fraction, case.settings.gap_cycle_days]
    return losses_to_gaps(case.settings, case.question)


@entry("double-the-rate")
def _(case):
    (exposure,) = case.printed
    return Numeric(
        Average(case.settings, rate=2 * case.settings.rate).exposure,
        recipes=[exposure],
        slips={
            "search alone": 2 * exposure,
            "keep the count": exposure / 2,
            "gain in precision": math.sqrt(2) * exposure,
        },
        within=ROUGHLY,
    )


@entry("open-the-valley", {"noise_ppm": 1000}, {"noise_ppm": 40})
def _(case):
    factor = Average(case.settings, valley_strength=1).exposure / Average(case.settings).exposure
    return Choice(
        {
            "It falls": factor < 1,
            "It stays the same": abs(factor - 1) < 0.02,
            "It rises": factor > 1,
        },
        {
            "harder to find. Here they do not": factor > 1,
            "easier to find. Here they do not": factor < 1,
            "and those change": True,
            "put more planets": factor > 1,
            "put fewer planets": factor < 1,
        },
    )


@entry("tilt-the-valley", {"valley_strength": 0.6, "noise_ppm": 600})
def _(case):
    before = Average(case.settings)
    factor = Average(case.settings, valley_slope=-0.2).exposure / before.exposure
    inner, outer = (before.transits[(before.period > 10) == far].sum() for far in (False, True))
    return Choice(
        {
            "It falls": factor < 1,
            "It stays the same": abs(factor - 1) < 0.02,
            "It rises": factor > 1,
        },
        {
            "few of them transit": before.transits[before.period > 10].mean() < 0.1,
            "transit far more often": inner > outer,
            "Most of the planets that transit are close in": inner > outer,
        },
    )


@entry("which-bank")
def _(case):
    settings = case.settings
    above = math.log(50 / 10) * -settings.valley_slope < 0  # the slope is reversed
    assert settings.valley_strength > 0
    return Choice(
        {
            "Above the floor, with the sub-Neptunes": above,
            "On the floor": settings.valley_slope == 0,
            "Below the floor, with the super-Earths": not above,
        },
        {
            "Here it rises": not above,
            "Here it falls": above,
            "need a level valley": True,
            "The floor falls": above,
            "The floor rises": not above,
        },
    )


@entry("another-universe")
def _(case):
    assert case.settings.architecture == "independent"
    (mean,) = case.printed
    return Numeric(
        math.sqrt(Average(case.settings).count),
        recipes=[math.sqrt(mean)],
        slips={"fixes the average": 0, "the variance": mean},
        within=ROUGHLY,
    )


@entry("assume-the-wrong-shape", {"valley_strength": 1, "noise_ppm": 1000})
def _(case):
    yours, hers = (
        Average(case.settings, assumed_shape=s).exposure for s in ("true", "log-uniform")
    )
    factor = point(case, 0.5, hers) / point(case, 0.5, yours)
    assert math.isclose(numbers_in(case.question.solution)[2], factor, rel_tol=ROUGHLY)
    return Choice(
        {"A lower one": factor < 1, "The same": abs(factor - 1) < 0.02, "A higher one": factor > 1},
        {
            "hard to find": hers < yours,
            "easy to find": hers > yours,
            "E depends on the shape": True,
        },
    )


@entry("blur-the-radii")
def _(case):
    count = case.printed[0]
    return Numeric(
        run_survey(case.settings.but(radius_error=0.2)).detected,
        recipes=[count],
        slips={"still a detection": round(0.8 * count), "no new one": round(1.2 * count)},
        refused=[count - 1, count + 1],
    )


@entry(
    "change-the-prior",
    *({"rate": 0, "prior_shape": shape} for shape in (1, 3.9, 4.2, 4.4, 19.9, 20.2, 21, 40)),
)
def _(case):
    count, shape, other = case.printed
    # The exposure only rescales the posterior.
    shift = abs(point(case, 0.5, 1, shape=other) / point(case, 0.5, 1) - 1)
    step, total = abs(other - shape), count + shape
    assert np.searchsorted([0.1, 0.5], shift) == np.searchsorted([0.1, 0.5], step / total)
    return Choice(
        {"By under 10%": shift < 0.1, "By 10–50%": 0.1 < shift < 0.5, "By over 50%": shift > 0.5},
        {
            f"count of over {10 * step:.0f}": total < 10 * step,
            "a smaller count": shift < 0.1,
            "a larger count": shift > 0.5,
            "only a few": total > 2 * step,
        },
    )


@entry("place-the-median")
def _(case):
    count, stars, exposure = case.printed
    return Numeric(
        point(case, 0.5, Average(case.settings).exposure),
        recipes=[count / exposure],
        slips={"n/N": count / stars, "E/n": exposure / count},
        within=ROUGHLY,
    )


@entry("count-the-planets")
def _(case):
    count, exposure, stars = case.printed
    return Numeric(
        stars * point(case, 0.5, Average(case.settings).exposure),
        recipes=[count / exposure * stars],
        slips={
            "that you found": count,
            "detections per star": count / stars,
            "rate per star": count / exposure,
        },
        within=ROUGHLY,
    )


def share_that_transits(case):
    chances = Average(case.settings).transits
    shares = {"1 in 200": 1 / 200, "1 in 20": 1 / 20, "1 in 4": 1 / 4}
    share, by_hand = (
        chances.mean(),
        np.mean((365 / np.geomspace(*case.printed, 9)) ** (2 / 3)) / 215,
    )
    # "Roughly" may mean the least difference or the least factor, and both must agree.
    nearest = {
        min(shares, key=lambda label: abs(scale(shares[label]) - scale(value)))
        for scale, value in ((float, share), (math.log, share), (math.log, by_hand))
    }
    return Choice(
        {label: label in nearest for label in shares},
        {
            "These planets are closer in": share > 2 / 215,
            "which these are not": not 1 / 40 < share < 1 / 10,
            "with a period under a day": True,
        },
    )


entry("share-that-transit", {"universe_period_min": 200, "universe_period_max": 900})(
    share_that_transits
)


@entry("find-the-exposure")
def _(case):
    rate, stars, mean = case.printed
    return Numeric(
        Average(case.settings).true_exposure,
        recipes=[mean / rate],
        slips={"stars searched": stars, "number of planets": mean, "divide by": mean * rate},
        within=ROUGHLY,
    )


@entry(
    "upper-limit",
    *({"rate": 0, "prior_shape": shape} for shape in (0.1, 0.35, 1, 2)),
    *({"rate": 0, "stars": 100, "prior_rate": rate} for rate in (0.01, 0.5, 1, 200)),
)
def _(case):
    assert case.result.detected == 0
    exposure = case.printed[0]
    return Numeric(
        point(case, 0.95, Average(case.settings).exposure),
        recipes=[2 / exposure, 3 / exposure],
        slips={
            "rare planets slip by": 0,
            "expect one detection": 1 / exposure,
            "not the number of stars": 2 / case.settings.stars,
        },
        within=ROUGHLY,
        refused=[1 / exposure, 4 / exposure],
    )
