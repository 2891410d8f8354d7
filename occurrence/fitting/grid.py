"""The posterior of a power law under the Poisson likelihood, evaluated on a grid."""

import numpy as np

from .. import special
from ..arrays import Floats
from ..population import log_centres, log_edges
from .corner import Corner
from .fit import Fit
from .likelihood import SufficientStatistics
from .model import exposure_table
from .observed import Observed
from .randomness import generator
from .zoom import posterior_limits

_CELLS = 64
_POINTS = 4096
_PLASTIC = 1.324717957244746  # the plastic number, for a low-discrepancy sequence in a square


def fit_likelihood(observed: Observed, *, seed: int = 1) -> Fit:
    """Fit a power law in period and radius, with the Poisson likelihood of Youdin 2011.

    If some candidates may not be planets, 100 catalogues are drawn that keep each candidate with
    its probability, and their posteriors are averaged. The posterior is summed on a grid, so no
    MCMC is needed. `PlainModel` in `tests/obvious/fitting.py` is the same model written plainly,
    for a general sampler.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        seed: Chooses the random catalogues that are drawn if some candidates may not be planets. It
            affects nothing else.

    Returns:
        The posterior of F0 [planets per star in the region] and of the two slopes.

    Example:
        >>> from occurrence.fitting import observe_kepler
        >>> from occurrence.kepler import analyse_kepler
        >>> fit = fit_likelihood(observe_kepler(analyse_kepler()))
        >>> round(fit.rate.median, 2), round(fit.period_slope.median, 1)
        (0.5, -0.8)
    """
    statistics = SufficientStatistics.drawn(observed, generator(seed))
    f0_limits, *slope_limits = posterior_limits(statistics, observed.selection)
    edges = np.array(
        [
            log_edges(tuple(f0_limits), _CELLS),
            *(np.linspace(low, high, _CELLS + 1) for low, high in slope_limits),
        ]
    )
    masses = _pooled_masses(statistics, observed, edges)
    corner = Corner(edges, np.array([masses.sum(axis=axis) for axis in range(3)]))
    points = _even_sample([corner.planes[2].sum(axis=1), corner.planes[2], masses], edges)
    return Fit("likelihood", observed, points, np.full(_POINTS, 1 / _POINTS), corner)


def _pooled_masses(statistics: SufficientStatistics, observed: Observed, edges: Floats) -> Floats:
    """The probability in each cell, indexed by F0, radius slope and period slope."""
    f0 = log_centres(edges[0])
    radius_slopes, period_slopes = (edges[1:, 1:] + edges[1:, :-1]) / 2
    terms = [
        statistics.rate_terms(f0) + np.log(np.diff(edges[0])),
        statistics.radius_terms(radius_slopes),
        statistics.period_terms(period_slopes),
    ]
    means = [term.mean(axis=0) for term in terms]
    exposures = exposure_table(observed.selection, radius_slopes, period_slopes)

    shared = np.multiply.outer(-f0, exposures)
    shared += means[1][:, None] + means[2]
    shared += means[0][:, None, None]
    shared -= shared.max()
    masses: Floats = np.exp(shared, out=shared)

    if len(statistics.counts) > 1:
        # Each catalogue's likelihood is the mean likelihood times a separate factor in each
        # parameter. So two matrix products are enough to normalise and add up all the posteriors.
        departures = (term - mean for term, mean in zip(terms, means, strict=True))
        by_f0, by_radius, by_period = (np.exp(d - d.max(1, keepdims=True)) for d in departures)
        by_slopes = (by_radius[:, :, None] * by_period[:, None, :]).reshape(len(by_f0), -1)
        totals = (by_f0 * special.matmul(by_slopes, masses.reshape(_CELLS, -1).T)).sum(axis=1)
        masses *= special.matmul(by_f0.T / totals, by_slopes).reshape(masses.shape)
    masses /= masses.sum()
    return masses


def _even_sample(tables: list[Floats], edges: Floats) -> Floats:
    """Points that follow the posterior more evenly than random ones, and move smoothly with it.

    `tables` hold the probabilities of F0, of F0 and the radius slope, and of all three. Each point
    takes its F0 from the first, its radius slope given that, and then its period slope given both.
    """
    steps = np.arange(_POINTS) + 0.5
    evenly = (steps / _POINTS, steps / _PLASTIC % 1, steps / _PLASTIC**2 % 1)
    rows, columns = np.zeros(_POINTS, dtype=np.intp), []
    for table, fractions, axis in zip(tables, evenly, edges, strict=True):
        # Take one cumulative sum over all the rows in use. Each row's part of it is its CDF.
        used = np.bincount(rows) > 0
        before = np.concatenate([[0], table.reshape(-1, _CELLS)[np.flatnonzero(used)].cumsum()])
        start = (used.cumsum() - 1)[rows] * _CELLS
        target = before[start] + fractions * (before[start + _CELLS] - before[start])
        at = np.searchsorted(before, target) - 1
        cell, within = at - start, (target - before[at]) / (before[at + 1] - before[at])
        columns.append(axis[cell] + within * np.diff(axis)[cell])
        rows = rows * _CELLS + cell
    return np.column_stack(columns)
