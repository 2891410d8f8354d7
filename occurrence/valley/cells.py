"""A catalogue and its selection, reduced to the few hundred cells that the valley's fit reads."""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats, Integers
from ..inference import SelectionMap
from ..population import Region, log_edges
from ..population.valley import PIVOT_PERIOD
from ..survey.migration import migration_matrix

_CELL = (0.3, 0.04)  # the widest cell, in ln P and ln R
_LEAST_EXPOSURE = 1e-4  # as a share of the best cell's; below it a selection is seldom accurate


@dataclass(frozen=True, eq=False)
class ValleyCells:
    """Each cell's number of planets, and its selection Σ_j q_j integrated over ln P and ln R.

    `x` = ln(P / 10 d) and `y` = ln R are where the cell's planets truly lie, on average. That is
    off its centre wherever the selection changes, and more so if radii have errors. `column`
    numbers the cells' ranges of period.
    """

    count: Floats
    exposure: Floats
    x: Floats
    y: Floats
    column: Integers

    @classmethod
    def of(
        cls,
        period: Floats,
        radius: Floats,
        probability: Floats,
        selection: SelectionMap,
        region: Region,
        radius_error: float,
    ) -> Self:
        """Bin the candidates in `region` by `period` [d] and measured `radius` [Earth radii].

        Each counts by its `probability`. `selection` is by true radius, and `radius_error` in ln R.
        """
        periods, radii = (
            log_edges(limits, math.ceil(math.log(limits[1] / limits[0]) / width))
            for limits, width in zip((region.period, region.radius), _CELL, strict=True)
        )
        rows, by_period, x = _pieces(selection.period_edges, periods, 0.0)
        columns, by_radius, y = _pieces(selection.radius_edges, radii, radius_error)
        values = selection.values[np.ix_(rows, columns)]
        exposure = by_period @ values @ by_radius.T
        seen = exposure > _LEAST_EXPOSURE * exposure.max()
        return cls(
            np.histogram2d(period, radius, (periods, radii), weights=probability)[0][seen],
            exposure[seen],
            (by_period * x @ values @ by_radius.T)[seen] / exposure[seen] - math.log(PIVOT_PERIOD),
            (by_period @ values @ (by_radius * y).T)[seen] / exposure[seen],
            np.nonzero(seen)[0],
        )


def _pieces(mapped: Floats, cells: Floats, error: float) -> tuple[Integers, Floats, Floats]:
    """Cut one axis of a map at the cells' edges too.

    Returns each piece's index in the map, how much of its logarithmic width is measured in each
    cell (rows), and the logarithm of its centre.
    """
    edges = np.union1d(mapped, cells)
    edges = edges[np.r_[True, np.diff(np.log(edges)) > 1e-9]]
    logs = np.log(edges)
    centres = (logs[1:] + logs[:-1]) / 2
    index = np.searchsorted(np.log(mapped[1:-1]), centres)
    shares = migration_matrix(edges, error, measured_edges=cells)[1:-1]
    return index, shares * np.diff(logs), centres
