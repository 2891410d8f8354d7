"""The posterior of a broken power law's shape, by importance sampling.

With a log-uniform prior, F0 integrates out and leaves ln L = Σ ln h(P_i, R_i) − n ln E, for a shape
h and its exposure E. Laws in period and in radius are drawn separately, and each is paired with
several of the other kind, since a pair costs far less than a law. Every pair is weighted by that
exact likelihood, so the proposal decides only the precision of the answer.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ...arrays import Floats, Integers
from ...errors import InputError
from ...population.broken_power_law import broken_integrals
from ..observed import Observed
from .axis import Axis
from .prior import FEWEST_PLANETS
from .proposal import propose

_GROUPS, _PARTNERS = 64, 16  # within a group, every period law meets every radius law
_FEWEST_DRAWS = 50


@dataclass(frozen=True, eq=False)
class Shapes:
    """Laws in each axis, and the `weights` of their pairs, which add up to one."""

    period_laws: Floats
    radius_laws: Floats
    period_totals: Floats
    radius_totals: Floats
    """Each law's integral over the region."""
    exposures: Floats
    """Of each pair, before it is divided by the two totals."""
    weights: Floats
    log_evidence: float
    """ln of the likelihood above, averaged over the prior, with h per unit of ln P and ln R."""

    def members(self, pairs: Integers) -> tuple[Integers, Integers]:
        """The period law and the radius law of each of `pairs`."""
        return pairs // _PARTNERS, pairs // _PARTNERS**2 * _PARTNERS + pairs % _PARTNERS

    @property
    def effective_draws(self) -> float:
        """The effective sample size of the axis that is sampled less well."""
        weights = self.weights.reshape(_GROUPS, _PARTNERS, _PARTNERS)
        return float(min(1 / (weights.sum(axis=axis) ** 2).sum() for axis in (1, 2)))


@lru_cache(maxsize=4)
def sample_shapes(observed: Observed) -> Shapes:
    """Sample the shape's posterior for `observed`. The fit and the Bayes factor both use it."""
    if observed.count < FEWEST_PLANETS:
        raise InputError(
            f"A broken power law has seven parameters, and needs at least {FEWEST_PLANETS} "
            "expected planets. Choose a larger region, or a single power law."
        )
    selection = observed.selection
    periods = Axis.of(observed.periods, observed.probabilities)
    radii = Axis.of(observed.radii, observed.probabilities)
    proposals = propose(observed, periods, radii)
    period, radius = (each.draw(part) for each, part in zip(proposals, _fractions(), strict=True))
    by_period = broken_integrals(selection.period_edges, period.laws)
    by_radius = broken_integrals(selection.radius_edges, radius.laws)

    grouped = (_GROUPS, _PARTNERS, -1)
    exposures = (by_period @ selection.values).reshape(grouped) @ by_radius.reshape(
        grouped
    ).transpose(0, 2, 1)
    log_weights = -observed.count * np.log(np.maximum(exposures, np.finfo(float).tiny))
    log_weights += (periods.log_density(period.laws) + period.log_weights).reshape(grouped)
    log_weights += (radii.log_density(radius.laws) + radius.log_weights).reshape(_GROUPS, 1, -1)
    peak = log_weights.max()
    weights = np.exp(log_weights.ravel() - peak)
    shapes = Shapes(
        period.laws,
        radius.laws,
        by_period.sum(axis=1),
        by_radius.sum(axis=1),
        exposures.ravel(),
        weights / weights.sum(),
        float(peak + np.log(weights.mean())),
    )
    if not shapes.effective_draws >= _FEWEST_DRAWS:
        raise InputError(
            "The broken power law's posterior could not be sampled well enough for these data. "
            "Try a smaller region, or hand a PoissonLikelihood to a general sampler."
        )
    return shapes


def _fractions() -> Floats:
    """Points that fill six dimensions more evenly than random ones: three for each axis."""
    root = 1.1127756842787055  # of x⁷ = x + 1, which does here what the golden ratio does on a line
    steps = np.arange(_GROUPS * _PARTNERS) + 0.5
    points: Floats = root ** -np.arange(1.0, 7)[:, None] * steps % 1
    return points.reshape(2, 3, -1)
