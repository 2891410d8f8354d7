"""The exposure: the number of perfectly searched stars that a survey is equivalent to.

    E = Σ_j ∫ q_j(P, R) h(P, R) dP dR

Here q_j is the probability that a planet of star j transits and is detected, and h is the
distribution of the planets over period and radius, normalised to one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..errors import InputError, expect
from ..population import LogUniform, Region, Shape, log_centres, log_edges
from ..population.region import checked_edges
from ..units import DAYS, EARTH_RADII, plain_arguments

Selection = Callable[[Floats, Floats], Floats]
"""Σ_j q_j for every pair of periods [d] (rows) and radii [Earth radii] (columns)."""

_SLIVER = 1e-13  # a cell this narrow might have no width at all in the logarithm
_ROUNDING = 1e-5  # an edge that was stored in single precision, or converted, may be this far off


@plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII)
@dataclass(frozen=True, eq=False)
class SelectionMap:
    """A survey's selection function on a grid, summed over its stars.

    This is all that the inference needs to know about the survey.

    Args:
        period_edges: The edges of the period cells, in increasing order [d].
        radius_edges: The edges of the radius cells, in increasing order [Earth radii].
        values: Σ_j q_j [stars], with a row for each period cell and a column for each radius cell.
            It includes the transit probability as well as the completeness.
    """

    period_edges: Floats
    radius_edges: Floats
    values: Floats

    def __post_init__(self) -> None:
        object.__setattr__(self, "period_edges", checked_edges(self.period_edges, "period"))
        object.__setattr__(self, "radius_edges", checked_edges(self.radius_edges, "radius"))
        object.__setattr__(self, "values", np.asarray(self.values, dtype=float))
        cells = (len(self.period_edges) - 1, len(self.radius_edges) - 1)
        if self.values.shape != cells:
            raise InputError(
                f"The edges make {cells[0]} period cells (rows) by {cells[1]} radius cells "
                f"(columns), but the values have the shape {self.values.shape}."
            )
        if not 0 <= self.values.min() <= self.values.max() < np.inf:
            raise InputError("Every selection value must be a finite number of stars, 0 or more.")

    @classmethod
    def of(cls, selection: Selection, region: Region, *, cells: tuple[int, int] = (96, 64)) -> Self:
        """Evaluate a selection function at the cell centres of a logarithmic grid.

        Args:
            selection: A function of periods [d] and radii [Earth radii] that returns Σ_j q_j
                [stars], with a row for each period.
            region: The range of period and radius.
            cells: The number of cells in period and in radius.

        Returns:
            The map of `region`.
        """
        period_edges = log_edges(region.period, cells[0])
        radius_edges = log_edges(region.radius, cells[1])
        values = selection(log_centres(period_edges), log_centres(radius_edges))
        return cls(period_edges, radius_edges, values)

    @property
    def region(self) -> Region:
        """The range of period and radius that the map covers."""
        return Region(
            (self.period_edges[0], self.period_edges[-1]),
            (self.radius_edges[0], self.radius_edges[-1]),
        )

    def within(self, region: Region) -> Self:
        """The part of the map that covers `region`. Cells at its border are cut to fit."""
        expect(region, Region, "use Region(period=(low, high), radius=(low, high))")
        period_edges, rows = _cut(self.period_edges, region.period, "period")
        radius_edges, columns = _cut(self.radius_edges, region.radius, "radius")
        return type(self)(period_edges, radius_edges, self.values[rows, columns])

    @plain_arguments(period=DAYS, radius=EARTH_RADII)
    def at(self, period: Floats, radius: Floats) -> Floats:
        """The value at each `period` [d] and `radius` [Earth radii], or 0 outside the map."""
        row = np.searchsorted(self.period_edges[1:-1], period, side="right")
        column = np.searchsorted(self.radius_edges[1:-1], radius, side="right")
        (left, right), (bottom, top) = self.region.period, self.region.radius
        inside = (period >= left) & (period <= right) & (radius >= bottom) & (radius <= top)
        return np.asarray(self.values[row, column] * inside)

    def cell_exposures(self, shape: Shape) -> Floats:
        """Each cell's contribution to the exposure [stars], for planets distributed as `shape`.

        Multiplied by the rate, it gives the expected number of detections in the cell.
        """
        return shape.cell_shares(self.period_edges, self.radius_edges) * self.values

    def radius_exposures(self, shape: Shape) -> Floats:
        """Each radius cell's contribution to the exposure [stars] for `shape`, over all periods."""
        if not shape.separable:
            return np.asarray(self.cell_exposures(shape).sum(axis=0))
        by_radius: Floats = shape.period_shares(self.period_edges) @ self.values
        return by_radius * shape.radius_shares(self.radius_edges)

    @plain_arguments()
    def contour(self, level: ArrayLike) -> Floats:
        """Trace a contour of the selection.

        Args:
            level: The value of the selection on the contour [stars], or several values.

        Returns:
            For each period cell, the radius [Earth radii] at which the selection first reaches
            `level`, or NaN if that does not happen inside the map. Several levels give a row each.
        """
        rows, levels = np.arange(len(self.values)), np.asarray(level, dtype=float)[..., None]
        above = (self.values >= levels[..., None]).argmax(axis=-1)
        before, after = self.values[rows, above - 1], self.values[rows, above]
        step = (levels - before) / np.where(above > 0, after - before, np.nan)
        log_radii = np.log(log_centres(self.radius_edges))
        low, high = log_radii[above - 1], log_radii[above]
        crossing: Floats = np.exp(low + step * (high - low))
        return crossing


def exposure(selection: SelectionMap, shape: Shape | None = None) -> float:
    """Average a selection function over a population, to give the survey's exposure.

    Args:
        selection: The survey's star-summed selection.
        shape: How the planets are distributed within the map. The default is log-uniform.

    Returns:
        The exposure [stars]. The expected number of detections is the rate times this.

    Example:
        >>> selection = SelectionMap([1, 10, 100], [1, 4], values=[[300], [100]])
        >>> round(exposure(selection))
        200
    """
    shape = LogUniform() if shape is None else shape
    expect(selection, SelectionMap, "use SelectionMap(period_edges, radius_edges, values)")
    expect(shape, Shape, "use LogUniform() or PowerLaw(…); for a region, use selection.within")
    return float(selection.radius_exposures(shape).sum())


def _cut(edges: Floats, limits: tuple[float, float], name: str) -> tuple[Floats, slice]:
    low, high = limits
    if low < edges[0] * (1 - _ROUNDING) or high > edges[-1] * (1 + _ROUNDING):
        raise InputError(
            f"The region's {name} range, {low:g} to {high:g}, reaches beyond the map's, "
            f"{edges[0]:g} to {edges[-1]:g}."
        )
    inner = edges[1:-1]
    first, last = np.searchsorted(inner, [low * (1 + _SLIVER), high * (1 - _SLIVER)])
    return np.r_[low, inner[first:last], high], slice(first, last + 1)
