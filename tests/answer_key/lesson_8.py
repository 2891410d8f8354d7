"""Fitting a shape."""

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import Average
from obvious.slopes import SlopeGrid, exposure_for

TRIALS = np.arange(-10.005, 30, 0.01)


def likeliest_slope(mean_log, limits):
    """Of a sample with no selection."""
    totals = (limits[1] ** (TRIALS + 1) - limits[0] ** (TRIALS + 1)) / (TRIALS + 1)
    return TRIALS[(TRIALS * mean_log - np.log(totals)).argmax()]


@entry("raw-slope", {"noise_ppm": 40}, {"noise_ppm": 60}, {"noise_ppm": 80})
def _(case):
    average, region = Average(case.settings), case.settings.region
    alpha, beta = (
        1 + likeliest_slope(np.average(np.log(values), weights=average.found), limits)
        for values, limits in ((average.radius, region.radius), (average.period, region.period))
    )
    right = abs(alpha) < 0.3
    return Choice(
        {
            "Both are about right: only the height is too low": right and abs(beta) < 0.3,
            "Both are too low, that is, more negative": alpha < -0.3 and beta < -0.3,
            "α is too high, and β is too low": alpha > 0.3 and beta < -0.3,
            "α is about right, and β is too low": right and beta < -0.3,
        },
        {
            "the same chance of being found": True,
            "would need the large ones to be missed": alpha > -0.3,
            "finds small planets almost as well": right,
            "at this noise many are missed": not right,
            "size hardly matters here": alpha < 0.1,
            "give fewer transits": beta < -0.7,
            "to β, because distant planets seldom transit": beta > -0.8,
        },
    )


@entry("best-height")
def _(case):
    settings, (f0, predicted, found) = case.settings, case.printed
    exposure = exposure_for(Average(settings), settings.radius_slope, settings.period_slope)
    return Numeric(
        found / exposure,
        recipes=[f0 * found / predicted],
        slips={
            "upside down": f0 * f0 * exposure / found,
            "number of stars": found / settings.stars,
            "the true rate": Average(settings).true_rate,
            "the factor by which": found / (f0 * exposure),
        },
        within=0.04,
    )


@entry("tilt", {"stars": 600}, {"stars": 1500})
def _(case):
    grid, (_, alpha, f0) = SlopeGrid(case.result.observed), case.printed
    assert abs(alpha) < 4.9 and f0 < 4.9 and not grid.on_a_limit
    lower = grid.alpha < alpha
    change = grid.f0[lower].mean() / grid.f0[~lower].mean()
    return Choice(
        {
            "A higher rate": change > 1.01,
            "The same rate, which the count has fixed": 0.99 <= change <= 1.01,
            "A lower rate": change < 0.99,
        },
        {"changes with α": change > 1.01, "easier to find than large ones": change > 1},
    )


@entry("lever", {"smallest_fitted": 1.25}, {"smallest_fitted": 1.4}, {"valley_strength": 0.5})
def _(case):
    grid, (low, high) = SlopeGrid(case.result.fit.observed), case.printed[:2]
    assert not grid.on_a_limit
    power = grid.alpha + 1
    small = grid.f0 * (1 - 0.7**power) / (high**power - low**power)
    growth = grid.spread(small) / grid.spread(grid.f0)
    return Choice(
        {
            "About as uncertain: it is the same power law": growth < 1.5,
            "Two or three times as uncertain": 1.5 <= growth < 3.25,
            "More than three times as uncertain": growth >= 3.25,
            "It gives no estimate, since it has no data there": False,
        },
        {
            "its error grows with distance": growth > 1.5,
            "the fitted range is short": growth > 3.25,
            "the extrapolation is short": growth < 3.25,
            "gives a number at any radius": True,
        },
    )
