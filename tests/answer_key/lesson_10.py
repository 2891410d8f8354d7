"""The real Kepler sky."""

import math
from functools import cache

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from scipy import optimize, stats

from occurrence.kepler import analyse_kepler, kepler_selection


def midpoints(low, high, count=60):
    return np.geomspace(low, high, 2 * count + 1)[1::2]


def planets_in(settings):
    found, region = analyse_kepler(settings).catalogue, settings.region
    inside = (region.period[0] <= found.period) & (found.period < region.period[1])
    inside &= (region.radius[0] <= found.radius) & (found.radius < region.radius[1])
    return found.period[inside], found.radius[inside], found.probability[inside]


def mean_selection(settings):
    region = settings.region
    return kepler_selection(settings)(midpoints(*region.period), midpoints(*region.radius)).mean()


@cache
def best_f0(settings):
    """The power law's rate at the peak of the likelihood, by a general optimiser."""
    period, radius, chance = planets_in(settings)
    x, y = midpoints(*settings.region.period), midpoints(*settings.region.radius)
    selection = kepler_selection(settings)(x, y)

    def exposure(slopes):
        return np.average(selection, weights=np.outer(x ** slopes[0], y ** slopes[1]))

    def cost(slopes):
        scale = np.outer(x ** slopes[0], y ** slopes[1]).mean() * exposure(slopes)
        return -chance @ np.log(period ** slopes[0] * radius ** slopes[1] / scale)

    return chance.sum() / exposure(optimize.minimize(cost, [0, 0]).x)


@entry("find-the-valley")
def _(case):
    """Each planet counts as one over the selection at its own period and radius."""
    period, radius, chance = planets_in(case.settings)
    worth = chance / kepler_selection(case.settings)(period, radius[:, None])[:, 0]
    trial = np.geomspace(1.4, 3, 200)
    smooth = stats.norm(np.log(radius), 0.04).pdf(np.log(trial)[:, None]) @ worth
    floor = trial[np.where(trial < 2.2, smooth, np.inf).argmin()]
    peak = trial[np.where(trial > floor, smooth, 0).argmax()]
    return Numeric(
        floor,
        recipes=[1.8],
        slips={"peak of the sub-Neptunes": peak, "foot of a cliff": 4.5, "could be noise": 1.1},
        within=0.12,
        refused=[1.4, 2.4],
    )


@entry("stretch-the-box")
def _(case):
    part, whole = case.settings, case.settings.but(period_min=0.5)
    counts = [planets_in(each)[2].sum() for each in (part, whole)]
    exposures = [mean_selection(each) for each in (part, whole)]
    low, high = stats.gamma(counts[0], scale=1 / exposures[0]).interval(0.95)
    after = counts[1] / exposures[1]
    period, radius, chance = planets_in(whole)
    worth = chance / kepler_selection(whole)(period, radius[:, None])[:, 0]
    added = worth[period < part.period_min].sum() / math.log(part.period_min / 0.5)
    rest = worth[period >= part.period_min].sum() / math.log(part.period_max / part.period_min)
    return Choice(
        {
            "It rises, since the box holds more planets": after > high,
            "It stays within its interval": low <= after <= high,
            "It falls below its interval": after < low,
        },
        {
            "grows much faster than the count": exposures[1] / exposures[0]
            > 1.3 * counts[1] / counts[0],
            "far rarer in the added part": added < 0.5 * rest,
        },
    )


@entry("method-or-reliability")
def _(case):
    assert case.settings.reliability == "none"
    by_reliability = 1 - best_f0(case.settings.but(reliability="full")) / best_f0(case.settings)
    by_method = 1 - 0.596 / 0.608
    chance = planets_in(case.settings.but(reliability="full"))[2]
    return Choice(
        {
            "The method": by_method > 2 * by_reliability,
            "Reliability": by_reliability > max(2 * by_method, 0.05),
            "Both move it by about as much": 0.5 < by_reliability / by_method < 2,
            "Neither moves it by more than a few per cent": max(by_method, by_reliability) < 0.05,
        },
        {
            "Reliability changes the data": chance.mean() < 1,
            "above all the faint ones": by_reliability > 1 - chance.mean(),
            "That is more than the": by_reliability > 1 - chance.mean(),
            "That is true of the method": by_method < 0.05,
        },
    )


@entry("both-agree")
def _(case):
    assert case.settings.mes_scale == 1
    change = best_f0(case.settings.but(mes_scale=0.9)) / best_f0(case.settings) - 1
    return Choice(
        {
            "Very little: two methods agree, so the number is right": abs(change) < 0.05,
            "The methods now disagree, which exposes the change": False,
            "Both rise, and still agree": change >= 0.05,
            "Both fall, and still agree": change <= -0.05,
        },
        {"the same selection": True, "must change to make up for it": change > 0},
    )


@entry("left-out")
def _(case):
    chance = planets_in(case.settings)[2]
    drawn = (np.random.default_rng(1).random((20_000, len(chance))) < chance).sum(axis=1)
    share = drawn.var() / drawn.mean()
    total, extra = case.printed[0], case.printed[-1]
    ratio = math.sqrt(total + extra) / math.sqrt(total)
    return Numeric(
        math.sqrt(1 + share) - 1,
        recipes=[ratio - 1],
        slips={"*variance*": share, "adds the two error bars": math.sqrt(share), "were 0 or 1": 0},
        within=0.04,
    )


@entry("larger-stars")
def _(case):
    before, after = case.settings, case.settings.but(stellar_radius_shift=0.1)
    assert before.stellar_radius_shift == 0
    shrunk = before.but(radius_min=before.radius_min / 1.1, radius_max=before.radius_max / 1.1)
    fewer = len(planets_in(shrunk)[0]) < len(planets_in(before)[0])
    change = mean_selection(after) / mean_selection(before) - 1
    return Choice(
        {
            "Nothing changes: the transits are the same": not fewer and abs(change) < 0.01,
            "The count falls, and so does the exposure": fewer and change < -0.01,
            "The count falls, and the exposure stays the same": fewer and abs(change) < 0.01,
            "The count falls, and the exposure rises": fewer and change > 0.01,
        },
        {
            "only the ratio of two radii": True,
            "The count does fall": abs(change) > 0.01,
            "the shallower transit matters more": change < 0,
        },
    )


@entry("whole-zone")
def _(case):
    assert case.settings.period_max <= 500
    added = case.settings.but(period_min=case.settings.period_max, period_max=860)
    uncalibrated = added.period_min < 1431 / 2 and added.period_max > 500
    return Choice(
        {
            "A narrow 95% interval, since more is searched": False,
            "A wide 95% interval": not uncalibrated,
            "Just what it said before, since the added part is empty": False,
            "Only an envelope, with no median": uncalibrated,
        },
        {
            "Almost nothing could be found": mean_selection(added) < 5,
            "nobody measured the recovery": uncalibrated,
            "nearly empty of candidates": len(planets_in(added)[0]) <= 2,
        },
    )
