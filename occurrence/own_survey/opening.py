"""The largest region in which a survey measures a rate, which is where to start looking at it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

import numpy as np

from ..analysis import Analysis
from ..arrays import Floats
from ..cache import keep_recent
from ..inference import BLIND_BELOW, SelectionMap
from ..learning import LARGEST_BLIND_SHARE
from ..population import Region
from .survey import LARGEST_UNKNOWN_SHARE, OwnSurvey, round_edges

_ROUND_STEPS = ((1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8), (1, 1.5, 2, 3, 5), (1, 2, 5), (1, 3), (1,))
_MOST_CELLS, _TRIES = 20, 11


@keep_recent(12)
def largest_measured(survey: OwnSurvey) -> Region | None:
    """Find the largest region, with round edges, in which `survey` gives a rate.

    Args:
        survey: A survey from `load_survey`.

    Returns:
        The whole map if its rate is measured. Otherwise the box of the greatest logarithmic area
        that was found to be measured, or `None` if none was.
    """
    for region in chain([survey.mapped], _ever_less_blind(survey)):
        result = Analysis(survey.default_settings.with_region(region), survey)
        if not result.reaches_uncalibrated and result.measured:
            return region
    return None


def _ever_less_blind(survey: OwnSurvey) -> Iterator[Region]:
    """The largest box whose blind share of the area is within each of a falling series of limits.

    The blind share of the learned rate is too slow to compute for every box.
    """
    periods, sizes = (
        np.array(round_edges(*limits, _ROUND_STEPS, _MOST_CELLS))
        for limits in (survey.mapped.period, survey.mapped.radius)
    )
    assured = survey.doubt.assured if survey.doubt else survey.overview
    area, blind, unknown = (
        _in_boxes(_areas(replace(assured, values=1.0 * marked), periods, sizes))
        for marked in (assured.values >= 0, assured.values < BLIND_BELOW, survey.unknown.values)
    )
    found, strays = survey.catalogue, survey.in_unknown
    strays_in_cells = np.histogram2d(found.period[strays], found.radius[strays], (periods, sizes))
    known = (unknown <= LARGEST_UNKNOWN_SHARE * area) & (_in_boxes(strays_in_cells[0]) == 0)
    for limit in np.linspace(LARGEST_BLIND_SHARE, 1e-9, _TRIES):
        allowed = area * (known & (blind <= limit * area))
        if allowed.max() > 1e-9:
            left, right, bottom, top = np.unravel_index(allowed.argmax(), allowed.shape)
            yield Region((periods[left], periods[right]), (sizes[bottom], sizes[top]))


def _areas(cells: SelectionMap, periods: Floats, sizes: Floats) -> Floats:
    """The integral of `cells`, in the logarithms, over each cell between `periods` and `sizes`."""

    def overlaps(coarse: Floats, fine: Floats) -> Floats:
        return np.diff(np.clip(np.log(fine), np.log(coarse[:-1, None]), np.log(coarse[1:, None])))

    rows, columns = overlaps(periods, cells.period_edges), overlaps(sizes, cells.radius_edges)
    return np.asarray(rows @ cells.values @ columns.T)


def _in_boxes(cells: Floats) -> Floats:
    """The sum of `cells` in every box, indexed by its left, right, bottom and top edge."""
    summed = np.pad(cells.cumsum(axis=0).cumsum(axis=1), ((1, 0), (1, 0)))
    strips = summed[None] - summed[:, None]
    sums = strips[:, :, None, :] - strips[:, :, :, None]
    across, up = (np.triu(np.ones((count, count)), 1) for count in summed.shape)
    return np.asarray(sums * across[:, :, None, None] * up)
