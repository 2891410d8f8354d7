"""The Poisson likelihood of any `Shape`, to hand to a sampler or an optimiser."""

import math

import numpy as np

from .. import special
from ..arrays import Floats
from ..errors import InputError, expect
from ..population import Shape
from ..units import plain, plain_arguments
from .histograms import Histograms, histograms_of
from .observed import Observed

_HALF_WIDTH = 1e-5  # of the cell that stands for a candidate, as a share of its period or radius


class PoissonLikelihood:
    """The Poisson log-likelihood of any `Shape`: ln L = Σ ln λ(P_i, R_i) − F0 E.

    λ is the rate F0 times the shape, per unit of period and radius, and E is the shape's exposure.
    If some candidates may not be planets, ln L is averaged over the possible catalogues. Build it
    once, and then call it with each trial population.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
    """

    def __init__(self, observed: Observed) -> None:
        expect(observed, Observed, "use observe_kepler(result), or build an Observed")
        self.observed = observed
        self._periods = _Cells(observed.selection.period_edges, observed.periods)
        self._radii = _Cells(observed.selection.radius_edges, observed.radii)

    @plain_arguments()
    def __call__(self, shape: Shape, f0: float) -> float:
        """Evaluate the log-likelihood of one population.

        Args:
            shape: How the planets are distributed over period and radius.
            f0: The rate in the region [planets per star].

        Returns:
            ln L. It is −∞ if `f0` is negative, or if the density is 0 at a candidate.
        """
        (by_period, at_periods), (by_radius, at_radii) = self._factors(shape, f0)
        if f0 < 0:
            return -math.inf
        found = special.xlogy(self.observed.probabilities, f0 * at_periods * at_radii).sum()
        return float(found - f0 * by_period @ self.observed.selection.values @ by_radius)

    @plain_arguments()
    def histograms(self, shape: Shape, f0: float) -> Histograms:
        """Predict the detections of one population, to check the fit.

        Args:
            shape: How the planets are distributed over period and radius.
            f0: The rate in the region [planets per star].

        Returns:
            The observed and predicted histograms of period and radius.
        """
        (by_period, _), (by_radius, _) = self._factors(shape, f0)
        if f0 < 0:
            raise InputError(f"F0 must be 0 or more, not {f0:g}.")
        return histograms_of(self.observed, f0 * by_period[None], by_radius[None])

    def _factors(self, shape: Shape, f0: float) -> tuple[tuple[Floats, Floats], ...]:
        expect(shape, Shape, "subclass occurrence.population.Shape")
        if not math.isfinite(f0):
            raise InputError(f"F0 must be a finite number, not {f0}.")
        return (
            self._periods.split(shape.period_weights(self._periods.edges), "period_weights"),
            self._radii.split(shape.radius_weights(self._radii.edges), "radius_weights"),
        )


class _Cells:
    """The selection's cells along one axis, cut so that each candidate has a narrow one of its own.

    A shape gives only integrals over cells, on any scale. One call with these `edges` gives both
    its share of each selection cell and its density at each candidate, on the same scale.
    """

    def __init__(self, coarse: Floats, values: Floats) -> None:
        # Sort the candidates. `reduceat` also sums the cells between each candidate and the next,
        # which would take quadratic time if they were out of order.
        ordered, self._places = np.unique(values, return_inverse=True)
        around = np.clip(np.outer([1 - _HALF_WIDTH, 1 + _HALF_WIDTH], ordered), *coarse[[0, -1]])
        self.edges = np.union1d(coarse, around)
        self._starts = np.searchsorted(self.edges, coarse[:-1])
        self._ends = np.searchsorted(self.edges, around).T.ravel()
        self._widths = around[1] - around[0]

    def split(self, weights: Floats, source: str) -> tuple[Floats, Floats]:
        """The share in each selection cell, and the density at each candidate."""
        weights = np.asarray(plain(weights, source), dtype=float)
        if weights.shape != (len(self.edges) - 1,):
            raise InputError(f"The shape's {source} must give one weight for each cell.")
        total = weights.sum()
        if not (math.isfinite(total) and weights.min() >= -1e-12 * total):
            raise InputError(f"The shape's {source} must be finite, and 0 or more.")
        shares = np.append(np.maximum(weights, 0) / (total or 1), 0)
        at_candidates = np.add.reduceat(shares, self._ends)[::2] / self._widths
        return np.add.reduceat(shares, self._starts), at_candidates[self._places]
