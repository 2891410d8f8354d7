"""Estimating a rate cell by cell, by the inverse detection efficiency method.

The rate is Σ n_c / E_c over cells c, each with n_c detections and exposure E_c, so a shape is
assumed only within each small cell. There is no prior, because priors in a hundred cells would
together outweigh the data. The confidence interval is the gamma interval for a weighted sum of
Poisson counts (Fay & Feuer 1997). Its upper end allows for one more planet in the cell with the
least exposure, so empty cells still add to the uncertainty.
"""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np

from .. import special
from ..arrays import Bools, Floats
from ..population import log_centres
from ..units import DAYS, EARTH_RADII, plain, plain_arguments
from .distribution import TAIL
from .doubt import BOUND_SIGMAS, SelectionDoubt
from .exposure import Selection

BLIND_BELOW = 5.0
"""A cell with less exposure than this [stars] is called blind, and is left out of sums.

A single detection there would outweigh all the other cells.
"""

_SAMPLES = 4  # of the selection, along each side of a cell


@dataclass(frozen=True)
class CellSum:
    """A rate summed over the cells that are not blind.

    If any cell is blind, this is only a lower limit on the rate in the whole region.

    Attributes:
        rate: The sum [planets per star].
        interval: Its 95% confidence interval [planets per star].
        cells: The number of cells in the region.
        blind_cells: How many of them were left out.
    """

    rate: float
    interval: tuple[float, float]
    cells: int
    blind_cells: int
    blind_share: float
    """The blind cells' share of the region's area, on logarithmic axes."""


@dataclass(frozen=True, eq=False)
class RadiusHistogram:
    """A completeness-corrected histogram of planet radii.

    Attributes:
        period: The range of periods that is summed over [d].
        edges: The edges of the bins [Earth radii].
        rate: The rate in each bin [planets per star].
        low: The lower end of its 95% confidence interval.
        high: The upper end.
    """

    period: tuple[float, float]
    edges: Floats
    candidates: Floats
    """The raw histogram: the sum of the candidates' probabilities."""
    rate: Floats
    low: Floats
    high: Floats
    blind_share: Floats
    """The fraction of each bin's range of ln P that lies in blind cells, and is left out."""

    @property
    def knows_nothing(self) -> Bools:
        """Which bins have a blind cell. There, `rate` is a lower limit and `high` is invalid."""
        return self.blind_share > 0


@dataclass(frozen=True, eq=False)
class Cells:
    """The exposure and the detections in each cell of a grid. Build one with `Cells.of`.

    The arrays have a row for each period cell and a column for each radius cell.

    Attributes:
        period_edges: The edges of the period cells, in increasing order [d].
        radius_edges: The edges of the radius cells, in increasing order [Earth radii].
        exposures: The star-summed selection, averaged over each cell [stars].
    """

    period_edges: Floats
    radius_edges: Floats
    exposures: Floats
    counts: Floats
    """The expected number of planets among the candidates, Σ p."""
    variances: Floats
    """The variance of each count: Σ p from Poisson noise, plus Σ p (1 − p) from reliability."""
    shared_errors: Floats | float = 0.0
    """The relative error of each exposure that may go the same way in every cell."""

    @classmethod
    @plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII, period=DAYS, radius=EARTH_RADII)
    def of(
        cls,
        selection: Selection,
        period_edges: Floats,
        radius_edges: Floats,
        *,
        period: Floats,
        radius: Floats,
        probability: Floats,
    ) -> Self:
        """Sort candidates into cells, and compute the exposure of each cell.

        Args:
            selection: The star-summed selection [stars], as a function of periods and radii.
            period_edges: The edges of the period cells, in increasing order [d].
            radius_edges: The edges of the radius cells, in increasing order [Earth radii].
            period: Each candidate's period [d].
            radius: Each candidate's radius [Earth radii].
            probability: Each candidate's probability of being a planet.

        Returns:
            The grid. Candidates outside it are ignored.
        """
        rows, columns = len(period_edges) - 1, len(radius_edges) - 1
        exposures = _means(
            plain(selection(_samples(period_edges), _samples(radius_edges)), "selection")
        )
        row = np.searchsorted(period_edges, period, side="right") - 1
        column = np.searchsorted(radius_edges, radius, side="right") - 1
        inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
        cell, chance = (row * columns + column)[inside], probability[inside]
        counts, variances = (
            np.bincount(cell, weights, rows * columns).reshape(rows, columns).astype(float)
            for weights in (chance, chance * (2 - chance))
        )
        return cls(period_edges, radius_edges, exposures, counts, variances)

    def allowing_for(self, doubt: SelectionDoubt) -> Self:
        """These cells, with the `doubt` of the selection in their intervals."""
        places = _samples(self.period_edges)[:, None], _samples(self.radius_edges)
        low, high, noise, assured = (_means(each.at(*places)) for each in vars(doubt).values())
        exposures = np.where(assured < BLIND_BELOW, assured, self.exposures)
        worth = 1 / np.maximum(exposures, BLIND_BELOW)
        areas = np.outer(np.diff(np.log(self.period_edges)), np.diff(np.log(self.radius_edges)))
        return replace(
            self,
            exposures=exposures,
            variances=self.variances + (self.counts * worth) ** 2 * noise / areas,
            shared_errors=np.maximum(high - exposures, exposures - low) * worth / BOUND_SIGMAS,
        )

    @property
    def blind(self) -> Bools:
        """Which cells have an exposure below `BLIND_BELOW`."""
        return self.exposures < BLIND_BELOW

    def total(self) -> CellSum:
        """The rate summed over all cells [planets per star], with its confidence interval."""
        rate, low, high = (float(each) for each in self._sum(axis=None))
        widths = np.diff(np.log(self.radius_edges))
        blind_share = float(np.average(self._blind_shares(), weights=widths))
        return CellSum(rate, (low, high), self.blind.size, int(self.blind.sum()), blind_share)

    def by_radius(self) -> RadiusHistogram:
        """The rate in each radius bin [planets per star], summed over period."""
        return RadiusHistogram(
            (float(self.period_edges[0]), float(self.period_edges[-1])),
            self.radius_edges,
            self.counts.sum(axis=0),
            *self._sum(axis=0),
            self._blind_shares(),
        )

    def _blind_shares(self) -> Floats:
        return np.average(self.blind, axis=0, weights=np.diff(np.log(self.period_edges)))

    def _sum(self, axis: int | None) -> tuple[Floats, Floats, Floats]:
        worth = 1 / np.where(self.blind, np.inf, self.exposures)  # the rate per detection
        rate = np.asarray(np.sum(worth * self.counts, axis=axis))
        variance = np.asarray(np.sum(worth**2 * self.variances, axis=axis))
        variance = variance + np.sum(worth * self.counts * self.shared_errors, axis=axis) ** 2
        one_more = np.asarray(np.max(worth, axis=axis))
        low = _gamma_quantile(rate, variance, TAIL)
        return rate, low, _gamma_quantile(rate + one_more, variance + one_more**2, 1 - TAIL)


def _samples(edges: Floats) -> Floats:
    cells = len(edges) - 1
    steps = np.arange(cells * _SAMPLES + 1) / _SAMPLES
    return log_centres(np.exp(np.interp(steps, np.arange(cells + 1), np.log(edges))))


def _means(sampled: Floats) -> Floats:
    """The mean in each cell of values at the `_samples`."""
    by_cell = sampled.reshape(len(sampled) // _SAMPLES, _SAMPLES, -1, _SAMPLES)
    return np.asarray(by_cell.mean(axis=1).mean(axis=2))


def _gamma_quantile(mean: Floats, variance: Floats, probability: float) -> Floats:
    """A quantile of the Gamma with this mean and variance; 0 where they are 0."""
    some = variance > 0
    scale = np.where(some, variance, 1) / np.where(some, mean, 1)
    quantile: Floats = np.where(some, special.gammaincinv(mean / scale, probability) * scale, 0.0)
    return quantile
