"""Finding the part of the prior that holds the posterior, so that a small grid can resolve it."""

from collections.abc import Callable

import numpy as np

from .. import special
from ..arrays import Bools, Floats
from ..errors import InputError
from ..inference import SelectionMap
from .likelihood import SufficientStatistics
from .model import PRIOR, Parameters, exposure_table
from .observed import Observed

_NODES = 25
_DEPTH = 10  # in ln(posterior) below its peak, which is 4.5σ for a Gaussian
_TAIL = 1e-4
_MOST_ZOOMS = 12


def posterior_limits(statistics: SufficientStatistics, selection: SelectionMap) -> Floats:
    """Find ranges of F0, α and β that contain the posterior of every catalogue.

    Given the slopes, F0 follows Gamma(n + 1, E), truncated at the prior's limit. So only the two
    slopes need to be searched.

    Args:
        statistics: The catalogues.
        selection: The survey's star-summed selection.

    Returns:
        A row for each parameter, with its lower and upper limit.
    """
    shapes = statistics.counts[..., None] + 1
    plausible = []

    def heights_at(slopes: Floats) -> Floats:
        # To marginalise over F0: the integral of F0^n exp(−F0 E) goes as E^−(n + 1), and so does
        # the maximum of F0^(n + 1) exp(−F0 E). The maximum is used instead, because it is easy to
        # restrict to the prior's range, where the match is then only approximate.
        f0, heights = _best_f0(statistics, shapes, selection, slopes)
        plausible.append(f0[_near_peak(heights)])
        return heights

    limits = zoom_on_slopes(heights_at)
    fewest, most = shapes.min(), shapes.max()
    lowest = plausible[-1].min() * special.gammaincinv(fewest, _TAIL) / fewest
    highest = plausible[-1].max() * special.gammainccinv(most, _TAIL) / most
    return np.vstack([(lowest, min(highest, PRIOR.high[0])), limits])


def zoom_on_slopes(heights_at: Callable[[Floats], Floats]) -> Floats:
    """The limits (columns) of α and β (rows), from a coarse grid that zooms in until it settles.

    `heights_at` takes a row of each slope, and gives ln(posterior) by catalogue, α and β.
    """
    limits = np.array([PRIOR.low, PRIOR.high], dtype=float).T[1:]
    for _ in range(_MOST_ZOOMS):
        slopes = np.linspace(limits[:, 0], limits[:, 1], _NODES, axis=1)
        anywhere = _near_peak(heights_at(slopes)).any(axis=0)
        zoomed = np.array(
            [_around(slopes[0], anywhere.any(axis=1)), _around(slopes[1], anywhere.any(axis=0))]
        )
        settled = (np.diff(zoomed) > 0.6 * np.diff(limits)).all()
        limits = zoomed
        if settled:
            break
    return limits


def most_likely(observed: Observed) -> Parameters:
    """Find the maximum-likelihood power law, within the limits of the prior.

    Args:
        observed: The candidates, and the selection function of the survey that found them.

    Returns:
        F0 [planets per star in the region] and the two slopes.

    Raises:
        InputError: If there are no candidates.
    """
    if observed.count == 0:
        raise InputError("With no candidates, no slope is more likely than another.")
    statistics = SufficientStatistics.expected(observed)
    limits = np.array([PRIOR.low, PRIOR.high], dtype=float).T[1:]
    for _ in range(_MOST_ZOOMS):
        slopes = np.linspace(limits[:, 0], limits[:, 1], _NODES, axis=1)
        (f0,), (heights,) = _best_f0(
            statistics, statistics.counts[..., None], observed.selection, slopes
        )
        row, column = np.unravel_index(heights.argmax(), heights.shape)
        best = np.array([slopes[0, row], slopes[1, column]])
        reach = np.diff(limits) / 4 * [-1, 1]
        limits = np.clip(best[:, None] + reach, PRIOR.low[1], PRIOR.high[1])
    return Parameters(float(f0[row, column]), *best.tolist())


def _best_f0(
    statistics: SufficientStatistics, powers: Floats, selection: SelectionMap, slopes: Floats
) -> tuple[Floats, Floats]:
    """The F0 that maximises F0^power × exp(−F0 E), and that maximum's ln plus the slope terms.

    Both are indexed by catalogue, radius slope and period slope.
    """
    exposures = exposure_table(selection, *slopes)
    f0 = powers / np.maximum(exposures, powers / PRIOR.high[0])
    heights = powers * np.log(f0) - f0 * exposures
    return f0, heights + statistics.slope_terms(slopes)


def _near_peak(heights: Floats) -> Bools:
    near: Bools = heights >= heights.max(axis=(1, 2), keepdims=True) - _DEPTH
    return near


def _around(nodes: Floats, wanted: Bools) -> Floats:
    """The range of the `wanted` nodes, and one node more on each side."""
    first, last = np.flatnonzero(wanted)[[0, -1]]
    return nodes[[max(first - 1, 0), min(last + 1, len(nodes) - 1)]]
