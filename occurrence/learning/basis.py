"""The functions that a surface is built from: cubic B-splines in period times those in radius."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np

from .. import special
from ..arrays import Floats, Integers

_FINE_STEPS = 240
_BANDWIDTH = 0.04  # of the smoothing of the candidates, as a share of the axis
_EMPTY_DENSITY = 0.04  # a floor on the candidates' density, as a fraction of its mean
_DENSITY_POWER = 0.4


@dataclass(frozen=True, eq=False)
class Splines:
    """One axis, in natural logarithms: its cells' `edges`, and the `knots` at which splines peak.

    `values` has a row for each cell and a column for each spline.
    """

    edges: Floats
    knots: Floats
    values: Floats

    @classmethod
    def over(cls, limits: tuple[float, float], found: Floats, *, count: int, cells: int) -> Self:
        """Place splines along one axis, closer together where the data can show more detail.

        Args:
            limits: The ends of the axis [d or Earth radii].
            found: The candidates' periods or radii.
            count: The number of splines.
            cells: The number of cells in which they are evaluated.

        Returns:
            The splines.
        """
        fine = np.linspace(np.log(limits[0]), np.log(limits[1]), _FINE_STEPS + 1)
        offsets = np.subtract.outer(np.arange(_FINE_STEPS), np.arange(_FINE_STEPS)) / _FINE_STEPS
        crowding = np.exp(-0.5 * (offsets / _BANDWIDTH) ** 2) @ np.histogram(np.log(found), fine)[0]
        density = (crowding / (crowding.mean() or 1) + _EMPTY_DENSITY) ** _DENSITY_POWER
        # The splines are evenly spaced in this stretched coordinate, which runs from 0 to 1.
        stretched = np.r_[0, np.cumsum(density)] / density.sum()
        edges = np.interp(np.linspace(0, 1, cells + 1), stretched, fine)
        edges[-1] = fine[-1]
        inner = np.interp(np.linspace(0, 1, count - 2), stretched, fine)
        knots = np.r_[2 * inner[0] - inner[1], inner, 2 * inner[-1] - inner[-2]]
        centres = (np.arange(cells) + 0.5) / cells * (count - 3) + 1
        return cls(edges, knots, _cubic_b_spline(centres[:, None] - np.arange(count)))

    @classmethod
    def even(cls, places: Floats, count: int) -> Self:
        """`count` evenly spaced splines, with a cell around each of the logarithms `places`."""
        edges = np.r_[places[0], (places[1:] + places[:-1]) / 2, places[-1]]
        spacing = np.ptp(places) / (count - 3)
        knots = places[0] + spacing * (np.arange(count) - 1)
        return cls(edges, knots, _cubic_b_spline((places[:, None] - knots) / spacing))

    def cell_of(self, values: Floats) -> Integers:
        """The index of the cell that holds each of `values` [d or Earth radii]."""
        return np.searchsorted(self.edges[1:-1], np.log(values), side="right")

    def overlaps(self, edges: Floats) -> Floats:
        """The length that each cell (rows) shares with each of the bins between `edges`."""
        clipped = np.clip(np.log(edges), self.edges[:-1, None], self.edges[1:, None])
        return np.diff(clipped, axis=1)

    def blend(self, values: Floats) -> Floats:
        """Weights that interpolate between the cells' centres, with a row for each of `values`."""
        cells = np.arange(len(self.values))
        place = np.interp(np.log(values), (self.edges[:-1] + self.edges[1:]) / 2, cells)
        return np.asarray(np.maximum(1 - abs(place[:, None] - cells), 0))

    @cached_property
    def pairs(self) -> tuple[Integers, Integers, Floats]:
        """The indices of each pair of splines that overlap, and their product in every cell."""
        first, second = np.nonzero(self.values.T @ self.values)
        return first, second, self.values[:, first] * self.values[:, second]


@dataclass(frozen=True, eq=False)
class Basis:
    """The matrix B that turns spline coefficients θ into ln λ in each cell of the plane.

    B is a tensor product, so it is never built: each method needs only two small matrix products.
    `plain_model` in `tests/obvious/surface.py` writes the model out plainly.
    """

    period: Splines
    radius: Splines

    @property
    def shape(self) -> tuple[int, int]:
        """The number of splines in period and in radius."""
        return len(self.period.knots), len(self.radius.knots)

    def surface(self, coefficients: Floats) -> Floats:
        """B θ: ln λ in each cell for these `coefficients`, with a row for each period cell."""
        return _sandwich(self.period.values, coefficients.reshape(self.shape), self.radius.values)

    def project(self, cells: Floats) -> Floats:
        """Bᵀ w, where `cells` holds the value w in each cell."""
        return _sandwich(self.period.values.T, cells, self.radius.values.T).ravel()

    def gram(self, cells: Floats) -> Floats:
        """Bᵀ diag(w) B, where `cells` holds the value w in each cell."""
        matrix = np.zeros((self.shape[0] * self.shape[1],) * 2)
        matrix.put(self._entries, _sandwich(self.period.pairs[2].T, cells, self.radius.pairs[2].T))
        return matrix

    def variance(self, covariance: Floats) -> Floats:
        """The variance of ln λ in each cell, diag(B S Bᵀ), where S is the `covariance` of θ."""
        return _sandwich(self.period.pairs[2], covariance.take(self._entries), self.radius.pairs[2])

    def tally(self, periods: Floats, radii: Floats, weights: Floats) -> Floats:
        """The sum, in each cell, of the `weights` of points at `periods` [d] and `radii` [R⊕]."""
        rows, columns = len(self.period.values), len(self.radius.values)
        cell = self.period.cell_of(periods) * columns + self.radius.cell_of(radii)
        return np.bincount(cell, weights, rows * columns).reshape(rows, columns).astype(float)

    def integrate(
        self, period_edges: Floats, radius_edges: Floats, *functions: Floats
    ) -> list[Floats]:
        """Integrate functions that are given on another grid over each of this basis's cells.

        Args:
            period_edges: The edges of the period cells, in increasing order [d].
            radius_edges: The edges of the radius cells, in increasing order [Earth radii].
            functions: Each one's value in each cell between those edges.

        Returns:
            Each one's integral over ln P and ln R, with a row for each period cell of the basis.
        """
        rows, columns = self.period.overlaps(period_edges), self.radius.overlaps(radius_edges)
        return [_sandwich(rows, values, columns) for values in functions]

    @cached_property
    def _entries(self) -> Integers:
        """Where two overlapping basis functions meet in a flattened square matrix."""
        (a, b, _), (c, d, _) = self.period.pairs, self.radius.pairs
        periods, radii = self.shape
        return (a[:, None] * radii + c) * (periods * radii) + b[:, None] * radii + d


def _sandwich(left: Floats, middle: Floats, right: Floats) -> Floats:
    return special.matmul(special.matmul(left, middle), right.T)


def _cubic_b_spline(distance: Floats) -> Floats:
    outer, inner = (np.maximum(reach - abs(distance), 0) ** 3 for reach in (2, 1))
    values: Floats = (outer - 4 * inner) / 6
    return values
