"""Histograms of the detected periods and radii, observed and as a model predicts them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Floats
from ..population import log_edges
from ..population.power_law import power_shares
from .model import Parameters, as_row
from .observed import Observed
from .percentiles import sample_percentiles

BINS = 10
UNLIKELY = 1e-3


@dataclass(frozen=True, eq=False)
class Histogram:
    """Observed and predicted numbers of detections, in logarithmic bins.

    Attributes:
        edges: The edges of the bins [d or Earth radii].
        observed: The sum of the candidates' probabilities in each bin.
        low: The 16th percentile of the predicted mean count.
        predicted: Its median.
    """

    edges: Floats
    observed: Floats
    low: Floats
    predicted: Floats
    high: Floats
    """Its 84th percentile. The band from `low` to `high` does not include Poisson noise."""

    @property
    def noise(self) -> Floats:
        """The Poisson scatter (1σ) of a count about the prediction."""
        return np.sqrt(self.predicted)

    @property
    def p_value(self) -> float:
        """Roughly, the chance that Poisson noise alone would leave so large a mismatch."""
        return mismatch_chance(self.observed, self.predicted)

    @property
    def mismatched(self) -> bool:
        """Whether the mismatch is beyond what noise would leave."""
        return self.p_value < UNLIKELY


class Histograms(NamedTuple):
    """One `Histogram` of the periods, and one of the radii."""

    period: Histogram
    radius: Histogram


def predict_histograms(observed: Observed, parameters: Parameters) -> Histograms:
    """Predict the detections of one power law, to compare with the observed ones.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        parameters: The power law's F0 [planets per star in the region] and its two slopes.

    Returns:
        The histograms of period and radius. With only one population, their bands have no width.
    """
    selection, (f0, radius_slope, period_slope) = observed.selection, as_row(parameters).T
    by_period = f0 * power_shares(selection.period_edges, period_slope)
    return histograms_of(observed, by_period, power_shares(selection.radius_edges, radius_slope))


def histograms_of(observed: Observed, by_period: Floats, by_radius: Floats) -> Histograms:
    """Predict the detections of a sample of equally weighted populations.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        by_period: A row for each population, with a factor for each period cell of the selection.
        by_radius: The same for the radius cells. The product of the two factors is the rate in a
            cell [planets per star].

    Returns:
        The histograms, with bands that show the spread among the populations.
    """
    selection = observed.selection

    def histogram(values: Floats, cell_edges: Floats, cell_counts: Floats) -> Histogram:
        edges = log_edges((cell_edges[0], cell_edges[-1]), BINS)
        counts = cell_counts @ overlaps(np.log(cell_edges), np.log(edges))
        band = sample_percentiles(counts)
        seen = np.histogram(values, edges, weights=observed.probabilities)[0]
        return Histogram(edges, seen, *band)

    return Histograms(
        histogram(
            observed.periods, selection.period_edges, by_period * (by_radius @ selection.values.T)
        ),
        histogram(
            observed.radii, selection.radius_edges, by_radius * (by_period @ selection.values)
        ),
    )


def mismatch_chance(observed: Floats, predicted: Floats) -> float:
    """The p-value of the Poisson deviance between the `observed` and `predicted` counts.

    The deviance is taken to follow χ², with one degree of freedom for each bin.
    """
    return float(special.chdtrc(observed.size, deviance(observed, predicted)))


def deviance(observed: Floats, predicted: Floats) -> float:
    """The Poisson deviance between `observed` and `predicted` counts, which is akin to χ²."""
    return float(2 * special.kl_div(observed, np.maximum(predicted, 1e-30)).sum())


def overlaps(cell_edges: Floats, bin_edges: Floats) -> Floats:
    """The fraction of each cell of `cell_edges` (rows) in each bin of `bin_edges` (columns)."""
    below = (bin_edges - cell_edges[:-1, None]) / np.diff(cell_edges)[:, None]
    return np.diff(np.clip(below, 0, 1), axis=1)
