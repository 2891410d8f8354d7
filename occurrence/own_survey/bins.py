"""A completeness that is given for bins, and positions that differ only by rounding."""

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..population import Region, log_centres
from .completeness import MOST_CELLS, CompletenessMap, doubt_of, from_grid
from .interpolation import Bounded, interpolate

_FINE_CELLS, _RESCALINGS = 96, 20
_ROUNDINGS = (1e-5, 1e-4, 1e-3, 1e-2, 5e-2)  # in the logarithm; the last is that of two digits
_OF_A_BIN = 0.2  # the most that rounding may move an edge


def from_bins(period: Floats, size: Floats, completeness: Floats) -> CompletenessMap:
    """A map that varies smoothly, and has the given completeness as its mean in each bin.

    Args:
        period: Two rows, with each bin's shortest and longest period [d].
        size: The same for its radius or minimum mass [Earth units].
        completeness: Its completeness, from 0 to 1, or NaN for a blank.

    Returns:
        The map. It is NaN wherever no bin lies.
    """
    (period_edges, rows), (size_edges, columns) = _shared_edges(period), _shared_edges(size)
    if max(len(period_edges), len(size_edges)) > MOST_CELLS:  # so narrow that they are points
        return from_grid(np.sqrt(period.prod(axis=0)), np.sqrt(size.prod(axis=0)), completeness)
    values = np.full((len(period_edges) - 1, len(size_edges) - 1), np.nan)
    for index in np.flatnonzero(~np.isnan(completeness)).tolist():
        cells = values[slice(*rows[:, index]), slice(*columns[:, index])]
        if (abs(cells - completeness[index]) > 0).any():
            raise InputError(
                f"The bin that starts at {period[0, index]:g} d and {size[0, index]:g} overlaps "
                "one with another value. If there is a map for each star, average them first."
            )
        cells[:] = completeness[index]
    if not (values > 0).any():
        raise InputError("The completeness is 0 or blank everywhere.")
    (periods, row), (sizes, column) = _divided(period_edges), _divided(size_edges)
    extent = Region((periods[0], periods[-1]), (sizes[0], sizes[-1]))
    nodes, places = (
        [np.log(log_centres(each)) for each in pair]
        for pair in ((period_edges, size_edges), (periods, sizes))
    )
    given = values[np.ix_(row, column)]
    bounds = Bounded(given, given, given)
    if min(values.shape) > 1:
        cell = row[:, None] * values.shape[1] + column
        bounds = _with_means(interpolate(nodes, values, places), given, cell)
    return CompletenessMap(periods, sizes, bounds.best, extent, doubt_of(bounds))


def _with_means(through_centres: Bounded, given: Floats, cell: Integers) -> Bounded:
    """Scale an interpolation to the `given` mean of each bin, whose number each `cell` holds.

    A bin's mean is not the value at its centre, and the bounds widen to take in the difference.
    """
    low, plain, high = (np.where(given > 0, each, given) for each in through_centres)
    best, parts = plain, np.bincount(cell.ravel())
    for _ in range(_RESCALINGS):  # more than one, because no part of a bin may exceed 1
        means = (np.bincount(cell.ravel(), best.ravel()) / parts)[cell]
        best = np.minimum(best * given / np.maximum(means, 1e-300), 1)
    scale = np.divide(best, plain, out=np.ones_like(best), where=plain > 0)
    return Bounded(low * np.minimum(scale, 1), best, np.minimum(high * np.maximum(scale, 1), 1))


def on_one_grid(period: Floats, size: Floats) -> tuple[Floats, Floats]:
    """Move each `period` and `size` by a rounding error, if that makes them a whole grid."""
    for rounding in (0, *_ROUNDINGS[:-1]):
        (periods, rows), (sizes, columns) = _merged(period, rounding), _merged(size, rounding)
        points = len(np.unique(rows * len(sizes) + columns))
        if points < len(period):
            break
        if points > 0.9 * len(periods) * len(sizes):
            return periods[rows], sizes[columns]
    return period, size


def _merged(values: Floats, rounding: float) -> tuple[Floats, Integers]:
    """The distinct `values`, taking those within `rounding` as equal, and each one's index."""
    distinct, index = np.unique(values, return_inverse=True)
    starts = np.diff(np.log(distinct), prepend=-np.inf) > rounding
    group = np.cumsum(starts) - 1
    # The middle one, so that a value that is written once does not move one that is written often.
    counts = np.bincount(group[index].ravel())
    middles = np.sort(values, axis=None)[np.cumsum(counts) - counts // 2 - 1]
    return middles, group[index].reshape(values.shape)


def _shared_edges(ends: Floats) -> tuple[Floats, Integers]:
    narrowest = float(np.log(ends[1] / ends[0]).min())
    return _merged(ends, min(_ROUNDINGS[-1], _OF_A_BIN * narrowest))


def _divided(edges: Floats) -> tuple[Floats, Integers]:
    """Fine edges that include all the `edges`, and the bin of each fine cell."""
    widths = np.diff(np.log(edges))
    spare = min(_FINE_CELLS, MOST_CELLS - len(edges))
    parts = 1 + (spare * widths / widths.sum()).astype(int)
    pieces = map(np.geomspace, edges[:-1], edges[1:], parts + 1)
    fine = np.concatenate([edges[:1], *(piece[1:] for piece in pieces)])
    return fine, np.repeat(np.arange(len(parts)), parts)
