"""Turning uniform random numbers into the radii of any shape."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..units import DAYS, EARTH_RADII, plain_arguments
from .region import Region, log_edges
from .shapes import LogUniform, Shape

_CELLS = 4096
_ROWS, _COLUMNS = 128, 256
_WIDEST_STEP = 0.005  # in ln R


@plain_arguments()
def log_uniform_quantiles(limits: tuple[float, float], shares: Floats) -> Floats:
    """The inverse CDF of a log-uniform distribution.

    Args:
        limits: The distribution's lower and upper limits, in any unit.
        shares: Cumulative probabilities, from 0 to 1.

    Returns:
        The value at each probability, in the unit of `limits`.
    """
    values: Floats = limits[0] * np.exp(shares * np.log(limits[1] / limits[0]))
    return values


@plain_arguments()
def log_uniform_shares(limits: tuple[float, float], values: Floats) -> Floats:
    """The CDF of a log-uniform distribution between `limits`, at `values` in the same unit."""
    shares: Floats = np.log(values / limits[0]) / np.log(limits[1] / limits[0])
    return shares


@dataclass(frozen=True, eq=False)
class RadiusQuantiles:
    """The inverse CDF of a shape's radii, as a table. Build one with `RadiusQuantiles.of`.

    For the log-uniform shape the table is empty, and the exact formula is used.
    """

    limits: tuple[float, float]
    log_edges: Floats
    below: Floats
    """The share of the planets below each edge."""
    table: Floats
    """ln R at equal steps of the CDF, so that a look-up needs no binary search."""

    @classmethod
    @plain_arguments(limits=EARTH_RADII)
    def of(cls, shape: Shape, limits: tuple[float, float]) -> Self:
        """Tabulate the radii of `shape` between `limits` [Earth radii]."""
        if isinstance(shape, LogUniform):
            return cls(limits, np.empty(0), np.empty(0), np.empty(0))
        edges = log_edges(limits, _CELLS)
        below = np.concatenate([[0], np.cumsum(shape.radius_shares(edges))])
        table = np.interp(np.linspace(0, 1, _CELLS + 1), below, np.log(edges))
        return cls(limits, np.log(edges), below, table)

    @plain_arguments()
    def radii(self, shares: Floats) -> Floats:
        """The radii [Earth radii] at the cumulative probabilities `shares`, each in [0, 1)."""
        if not len(self.table):
            return log_uniform_quantiles(self.limits, shares)
        place = shares * _CELLS
        row = place.astype(np.intp)
        step = np.diff(self.table)[row]
        log_radii = self.table[row] + (place - row) * step
        # The table is too coarse where planets are rare. Few planets lie there, so a binary search
        # for each of them is cheap.
        rare = np.flatnonzero(step > _WIDEST_STEP)
        log_radii[rare] = np.interp(shares[rare], self.below, self.log_edges)
        radii: Floats = np.exp(log_radii)
        return radii

    @plain_arguments(radii=EARTH_RADII)
    def shares(self, radii: Floats) -> Floats:
        """The fraction of planets smaller than each of `radii` [Earth radii]."""
        if not len(self.table):
            return log_uniform_shares(self.limits, radii)
        log_radii = np.log(radii)
        row = (np.searchsorted(self.table, log_radii) - 1).clip(0, _CELLS - 1)
        return np.where(
            np.diff(self.table)[row] > _WIDEST_STEP,
            np.interp(log_radii, self.log_edges, self.below),
            np.interp(log_radii, self.table, np.linspace(0, 1, _CELLS + 1)),
        )


@dataclass(frozen=True, eq=False)
class RadiiByPeriod:
    """The inverse CDF of a shape's radii in each of many narrow ranges of period, as one table.

    It serves a shape that is not `separable`. Build one with `RadiiByPeriod.of`.
    """

    periods: tuple[float, float]
    below: Floats
    """For each range of period and each edge: the range's index, plus the share below the edge."""
    log_edges: Floats

    @classmethod
    def of(cls, shape: Shape, box: Region) -> Self:
        """Tabulate the radii of `shape` within `box`."""
        edges = log_edges(box.radius, _COLUMNS)
        running = shape.cell_weights(log_edges(box.period, _ROWS), edges).cumsum(axis=1)
        below = np.c_[np.zeros(_ROWS), running / running[:, -1:]] + np.arange(_ROWS)[:, None]
        return cls(box.period, below.ravel(), np.tile(np.log(edges), _ROWS))

    @plain_arguments(periods=DAYS)
    def radii(self, shares: Floats, periods: Floats) -> Floats:
        """The radii [Earth radii] at the cumulative probabilities `shares`, for `periods` [d]."""
        row = np.floor(_ROWS * log_uniform_shares(self.periods, periods)).clip(0, _ROWS - 1)
        radii: Floats = np.exp(np.interp(row + shares, self.below, self.log_edges))
        return radii
