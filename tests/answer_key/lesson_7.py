"""The blurred valley."""

import numpy as np
from answer_key.entries import Choice, Numeric, entry
from obvious.averages import Average
from scipy import special
from support.printed import numbers_in

from occurrence.survey import run_survey
from occurrence_app.hidden import Hidden
from occurrence_app.lessons.blurred_valley.migration import MATRIX, broad_migration

_BROAD = np.array([0.7, 1, 1.5, 2, 3, 4])


def measured_between(average, low, high, error):
    """Each trial planet's part in the mean number that is measured between two radii."""
    below, above = (
        special.ndtr(np.log(edge / average.radius) / max(error, 1e-9)) for edge in (low, high)
    )
    part = average.found * average.weight
    return average.count * part / part.sum() * (above - below)


def heights(settings, error):
    """The catalogue's histogram at the super-Earths, at the valley and at the sub-Neptunes."""
    average = Average(settings)
    small, valley, large = (
        max(measured_between(average, r / 1.03, r * 1.03, error).sum() for r in radii)
        for radii in ((1.3, 1.4, 1.5), (1.72,), (2.3, 2.4, 2.5))
    )
    return small, valley, large


@entry("select-the-valley", {"noise_ppm": 110}, {"noise_ppm": 130}, {"noise_ppm": 180})
def _(case):
    small, valley, large = heights(case.settings, 0)
    average, dip = Average(case.settings), min(small, large) > 1.3 * valley + 0.01 * large
    rocky = average.radius < 1.72
    complete = average.mean(average.found, rocky) / average.mean(average.transits, rocky)
    return Choice(
        {
            "Two peaks, with a clear dip between": dip,
            "One peak, at the super-Earths": not dip and small > large,
            "One peak, at the sub-Neptunes": not dip and large > small,
        },
        {
            "most super-Earths that transit are too shallow": complete < 0.5,
            "the first to be lost": True,
            "quiet enough to find the super-Earths": complete > 0.4,
            "at most a shoulder": not dip,
            "you still see": dip,
        },
    )


@entry("blur-the-valley", {"radius_error": 0.05})
def _(case):
    count, error = case.printed
    before, after = (heights(case.settings, each) for each in (case.settings.radius_error, error))
    fills = after[0] / after[1] < 0.75 * before[0] / before[1]
    stays = run_survey(case.settings.but(radius_error=error)).detected == count
    return Choice(
        {
            "Both stay: the errors average out": not fills and stays,
            "The valley fills; the total stays": fills and stays,
            "The valley fills; the total falls": fills and not stays,
            "The valley stays; the total falls": not fills and not stays,
        },
        {"not in a histogram": fills, "The valley does fill": fills, "No planet gets lost": stays},
    )


@entry("multiply-a-row", {"radius_error": 0.05}, {"radius_error": 0.07})
def _(case):
    average, error = Average(case.settings), case.settings.radius_error
    arriving = measured_between(average, 1.5, 2, error)
    bins = np.digitize(average.radius, _BROAD) - 1
    selected = np.bincount(bins, measured_between(average, 0.1, 40, 0))
    stayed, measured = arriving[bins == 2].sum(), arriving.sum()
    column = [
        measured_between(average, *_BROAD[i : i + 2], error)[bins == 2].sum() / selected[2]
        for i in range(5)
    ]
    drawn = numbers_in(MATRIX.update(broad_migration(case.result), Hidden.OUTCOME).summary)
    return Numeric(
        measured,
        recipes=[np.dot(drawn[:5], drawn[5:])],
        slips={
            "arrivals and departures cancel": selected[2],
            "ones that stay. Add": stayed,
            "are the arrivals": measured - stayed,
            "own planets leave": selected[2] + measured - stayed,
            "valley's column": np.dot(column, selected),
        },
        within=0.03,
    )


@entry("share-the-error", {"shared_error_fraction": 0.7})
def _(case):
    # A planet's error is √w z★ + √(1 − w) z, so its variance is w + (1 − w) at any share w.
    spreads = []
    for share in (case.settings.shared_error_fraction, 1):
        result = run_survey(case.settings.but(shared_error_fraction=share))
        spreads.append(np.log(result.measured_radius / result.planets.radius).std())
    factor = spreads[1] / spreads[0]
    return Choice(
        {
            "It gets sharper": factor < 0.95,
            "It gets more blurred": factor > 1.05,
            "It stays as it is": 0.95 < factor < 1.05,
        },
        {"still wrong by its own factor": True, "no larger than before": factor < 1.05},
    )
