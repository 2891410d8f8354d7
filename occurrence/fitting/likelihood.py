"""The Poisson likelihood of a power law (Youdin 2011).

    ln L = Σ ln λ(P_i, R_i) − F0 E(α, β) = n ln F0 + n ln C + α Σ ln R + β Σ ln P − F0 E(α, β)

A catalogue enters only through n, Σ ln R and Σ ln P, and each term but the last holds just one
parameter. That is why no MCMC is needed.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from .. import special
from ..arrays import Floats
from ..population import Region
from ..population.power_law import power_integral
from .model import Parameters, as_row, exposure_table
from .observed import Observed

CATALOGUES = 100


@dataclass(frozen=True, eq=False)
class SufficientStatistics:
    """All that the likelihood needs from a catalogue: n, Σ ln R and Σ ln P.

    Each array has a row for each of several catalogues.
    """

    counts: Floats
    log_radii: Floats
    log_periods: Floats
    region: Region

    @classmethod
    def of(cls, observed: Observed, kept: Floats) -> Self:
        """The statistics of `observed`, for each row of candidate weights in `kept`."""
        terms = np.stack([np.ones(len(observed)), np.log(observed.radii), np.log(observed.periods)])
        counts, log_radii, log_periods = (terms @ kept.T)[..., None]
        return cls(counts, log_radii, log_periods, observed.region)

    @classmethod
    def expected(cls, observed: Observed) -> Self:
        """The mean statistics of `observed`, whose ln L is the mean over possible catalogues."""
        return cls.of(observed, observed.probabilities[None])

    @classmethod
    def drawn(cls, observed: Observed, rng: np.random.Generator) -> Self:
        """The statistics of `CATALOGUES` random catalogues from `observed`, drawn with `rng`."""
        return cls.of(observed, draw_catalogues(observed, rng, CATALOGUES))

    def rate_terms(self, f0: Floats) -> Floats:
        """n ln F0, for each catalogue (rows) and each of `f0` (columns)."""
        terms: Floats = special.xlogy(self.counts, f0)
        return terms

    def radius_terms(self, slopes: Floats) -> Floats:
        """α Σ ln R plus the radius part of n ln C, for each α in `slopes` (columns)."""
        return self._slope_terms(slopes, self.log_radii, self.region.radius)

    def period_terms(self, slopes: Floats) -> Floats:
        """β Σ ln P plus the period part of n ln C, for each β in `slopes` (columns)."""
        return self._slope_terms(slopes, self.log_periods, self.region.period)

    def slope_terms(self, slopes: Floats) -> Floats:
        """Their sum, indexed by catalogue, α and β. `slopes` has a row of α and a row of β."""
        return self.radius_terms(slopes[0])[:, :, None] + self.period_terms(slopes[1])[:, None, :]

    def _slope_terms(self, slopes: Floats, logs: Floats, limits: tuple[float, float]) -> Floats:
        terms: Floats = slopes * logs - self.counts * np.log(power_integral(*limits, slopes))
        return terms


def draw_catalogues(observed: Observed, rng: np.random.Generator, count: int) -> Floats:
    """Draw catalogues that keep each candidate with its probability of being a planet.

    The draws are stratified: a candidate of probability 0.8 is in 80% of the catalogues, chosen at
    random. As a result, a fit hardly depends on the seed.

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        rng: The source of random numbers.
        count: The number of catalogues.

    Returns:
        A row for each catalogue, with 1 for a kept candidate and 0 otherwise. If every probability
        is 0 or 1, there is only one row.
    """
    if np.isin(observed.probabilities, (0, 1)).all():
        return observed.probabilities[None]
    strata = rng.permuted(np.tile(np.arange(count), (len(observed), 1)), axis=1)
    places = observed.probabilities * count - rng.random(len(observed))
    kept: Floats = (strata < places[:, None]).T.astype(float)
    return kept


def log_likelihood(observed: Observed, parameters: Parameters) -> float:
    """The Poisson log-likelihood of one power law (Youdin 2011).

    Args:
        observed: The candidates, and the selection function of the survey that found them.
        parameters: The power law's F0 [planets per star in the region] and its two slopes.

    Returns:
        ln L, averaged over the possible catalogues if some candidates may not be planets. It is −∞
        if F0 is 0 and there are candidates.
    """
    f0, radius_slope, period_slope = as_row(parameters).T
    statistics = SufficientStatistics.expected(observed)
    terms = (
        statistics.rate_terms(f0)
        + statistics.radius_terms(radius_slope)
        + statistics.period_terms(period_slope)
    )
    expected_count = f0 * exposure_table(observed.selection, radius_slope, period_slope)
    return float((terms - expected_count).item())
