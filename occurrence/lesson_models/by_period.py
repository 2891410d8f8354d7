"""What a season and its gaps do to each orbital period."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats
from ..population import log_centres, log_edges
from ..survey import Expectation, ObservingWindow, expectation
from ..survey.sensitivity import sensitivity


@dataclass(frozen=True, eq=False)
class PeriodCurve:
    """A share from 0 to 1 at each of `periods` [d]."""

    periods: Floats
    shares: Floats


def completeness_by_period(expected: Expectation) -> PeriodCurve:
    """The `expected` completeness against period, averaged over all stars and true radii."""
    selection, settings = expected.selection, expected.settings
    shares = settings.shape.cell_shares(selection.period_edges, selection.radius_edges)
    stars = np.average(selection.values, axis=1, weights=shares)
    periods = log_centres(selection.period_edges)
    transiting = sensitivity(settings.telescope).transiting * periods ** (-2 / 3)
    return PeriodCurve(periods, stars / transiting)


def lost_to_gaps(expected: Expectation) -> PeriodCurve:
    """The fraction of the `expected` detections that is lost to gaps, against period.

    Periods at which nothing would be detected even without gaps are left out.
    """
    kept = completeness_by_period(expected)
    whole = completeness_by_period(expectation(expected.settings.but(gap_fraction=0))).shares
    findable = whole > 1e-12
    lost = 1 - kept.shares[findable] / whole[findable]
    return PeriodCurve(kept.periods[findable], np.clip(lost, 0, 1))


def gaps_recur(window: ObservingWindow) -> bool:
    """Whether the season of `window` spans two cycles, so that its gaps are periodic."""
    return window.season_days >= 2 * window.cycle_days


def counts_either_side(expected: Expectation, period: float) -> tuple[float, float]:
    """The `expected` mean number of detections below `period` [d], and above it."""
    running = np.append(0, expected.expected_by_period.cumsum())
    edges = log_edges(expected.settings.region.period, len(running) - 1)
    below = float(np.interp(np.log(period), np.log(edges), running))
    return below, float(running[-1]) - below
