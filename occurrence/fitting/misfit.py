"""Goodness of fit: where a model disagrees with the data, and whether that affects its rate."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..population import log_edges
from .histograms import BINS, UNLIKELY, deviance, mismatch_chance, overlaps
from .observed import Observed
from .percentiles import Percentiles

_JOINT_BINS = 5
_MOST_MISPLACED = 0.1
_LARGEST_SHIFT = 2  # of F0, in σ

PERIODS, RADII, TOGETHER = "the periods", "the radii", "how the radii change with period"
_BINNINGS = {PERIODS: (BINS, 1), RADII: (1, BINS), TOGETHER: (_JOINT_BINS, _JOINT_BINS)}


@dataclass(frozen=True)
class Misfit:
    """The features of the data that differ from a fit by more than Poisson noise would explain.

    With enough candidates, every smooth model disagrees significantly somewhere, so the size of the
    mismatch matters too. It is `serious` if over a tenth of the candidates would have to change
    bins along one axis, or if scaling each bin's rate to its observed count would move F0 by over
    2σ. Otherwise it is `slight`, and `scatter` is how many times Poisson noise the counts scatter
    about the fit: the root of the deviance for each bin, or 1 if nothing differs.
    """

    serious: tuple[str, ...]
    slight: tuple[str, ...]
    scatter: float

    @classmethod
    def of(cls, observed: Observed, cell_rates: Floats, f0: Percentiles) -> Self:
        """Compare a fit with the data.

        Args:
            observed: The candidates, and the selection function of the survey that found them.
            cell_rates: The fit's mean rate in each cell of the selection [planets per star].
            f0: The fit's total rate [planets per star].

        Returns:
            The features that it describes poorly.
        """
        serious: list[str] = []
        slight: list[str] = []
        scatter = 1.0
        for feature, bins in _BINNINGS.items():
            found, predicted, rates = _binned(observed, cell_rates, bins)
            if mismatch_chance(found, predicted) >= UNLIKELY:
                continue
            scatter = max(scatter, (deviance(found, predicted) / found.size) ** 0.5)
            misplaced = np.abs(found - predicted).sum() / 2 / found.sum()
            change = (rates * (found - predicted) / np.maximum(predicted, 1)).sum()
            moves_f0 = abs(f0.sigmas_to(f0.median + change)) > _LARGEST_SHIFT
            gross = feature != TOGETHER and misplaced > _MOST_MISPLACED
            (serious if moves_f0 or gross else slight).append(feature)
        return cls(_plainest(serious), _plainest(slight), scatter)


def _binned(observed: Observed, rates: Floats, bins: tuple[int, int]) -> tuple[Floats, ...]:
    """The candidates found, those predicted, and the fitted rate, in each of `bins`."""
    selection, region = observed.selection, observed.region
    edges = [log_edges(region.period, bins[0]), log_edges(region.radius, bins[1])]
    rows = overlaps(np.log(selection.period_edges), np.log(edges[0])).T
    columns = overlaps(np.log(selection.radius_edges), np.log(edges[1]))
    found = np.histogram2d(observed.periods, observed.radii, edges, weights=observed.probabilities)
    return found[0], rows @ (rates * selection.values) @ columns, rows @ rates @ columns


def _plainest(features: list[str]) -> tuple[str, ...]:
    """Drop the joint mismatch if there is one in a single axis, which would explain it."""
    return tuple([feature for feature in features if feature != TOGETHER] or features)
