"""Histograms of the radii in the region: true, after selection, and after measurement errors."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Integers
from ..population import Region, Shape
from ..units import plain_arguments
from .caches import TABLES
from .expectation import Expectation
from .migration import migration_matrix
from .selection import RADIUS_BINS, radius_bins, radius_cells


@dataclass(frozen=True, eq=False)
class RadiusHistograms:
    """Counts in the bins between `edges` [Earth radii].

    Each `expected_` field is the mean, over all seeds, of the field with the same name.
    """

    edges: Floats
    true: Integers
    """Every planet in the region, at its true radius."""
    selected: Integers
    """The detected ones, at their true radii."""
    measured: Integers
    """The detected ones, at their measured radii."""
    outside: tuple[int, int]
    """How many were measured below and above all bins. They still count as detections."""
    expected_true: Floats
    expected_selected: Floats
    expected_measured: Floats
    expected_outside: tuple[float, float]

    @plain_arguments()
    def median(self, counts: Integers) -> float:
        """The median radius [Earth radii] of `counts`: one of `true`, `selected` or `measured`."""
        return float(
            np.interp(counts.sum() / 2, np.concatenate([[0], counts.cumsum()]), self.edges)
        )


def radius_histograms(
    expected: Expectation, *, true: Integers, selected: Floats, measured: Floats
) -> RadiusHistograms:
    """Bin a survey's radii.

    Args:
        expected: The survey's averages.
        true: The number of planets in each radius bin.
        selected: The true radii of the detected planets [Earth radii].
        measured: Their measured radii [Earth radii].

    Returns:
        The three histograms, and their expected values.
    """
    settings = expected.settings
    edges, true_shares, migration = _binning(settings.region, settings.shape, settings.radius_error)
    per_cell = expected.expected_by_radius
    migrated, counts = migration @ per_cell, _count(measured, edges)
    return RadiusHistograms(
        edges=edges,
        true=true,
        selected=(counts if selected is measured else _count(selected, edges))[1:-1],
        measured=counts[1:-1],
        outside=(int(counts[0]), int(counts[-1])),
        expected_true=expected.true_rate * settings.stars * true_shares,
        expected_selected=per_cell.reshape(RADIUS_BINS, -1).sum(axis=1),
        expected_measured=migrated[1:-1],
        expected_outside=(float(migrated[0]), float(migrated[-1])),
    )


@TABLES.cached
def _binning(region: Region, shape: Shape, radius_error: float) -> tuple[Floats, Floats, Floats]:
    """The bin edges, the true share of planets in each bin, and the migration between bins."""
    edges = radius_bins(region)
    shares = shape.cell_shares(np.array(region.period), edges)[0]
    return edges, shares, _migration(region, radius_error)


@TABLES.cached
def _migration(region: Region, radius_error: float) -> Floats:
    return migration_matrix(radius_cells(region), radius_error, measured_edges=radius_bins(region))


def _count(radii: Floats, edges: Floats) -> Integers:
    """The number below all edges, in each bin, and above all edges."""
    return np.bincount(edges.searchsorted(radii, side="right"), minlength=len(edges) + 1)
