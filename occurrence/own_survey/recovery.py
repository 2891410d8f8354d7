"""The recovered share of injections, as a smooth surface over period and size.

This is a logistic regression on splines, with a penalty on their second differences (Eilers & Marx
1996). The penalty pulls the logit towards a plane in ln P and ln R, which is how a signal-to-noise
ratio behaves. Unlike an average over cells, it does not smear searched ground into blind ground.
"""

from collections.abc import Sequence

import numpy as np

from .. import special
from ..arrays import Floats
from ..learning.basis import Basis, Splines
from ..learning.threads import one_thread

_SPLINES = (8, 22)  # the fewest and the most along an axis
_STIFFNESS = (0.02, 100.0)  # the least and the greatest weight of the penalty
_RIDGE = 1e-4
_MOST_ROUNDS = 60
_SETTLED = 0.05  # the move of the surface in a round, in its own standard deviations


def smooth_recovery(nodes: Sequence[Floats], tried: Floats, found: Floats) -> tuple[Floats, Floats]:
    """Fit the surface, with the stiffness that has the greatest marginal likelihood.

    Args:
        nodes: The logarithms of the cells' periods, and those of their sizes.
        tried: The effective number of injections in each cell, with a row for each period.
        found: How many of them were recovered.

    Returns:
        The logit of the completeness in each cell, and its standard deviation.
    """
    count = int(np.clip(2.2 * tried.sum() ** 0.25, *_SPLINES))
    basis, penalty = Basis(*(Splines.even(each, count) for each in nodes)), _penalty(count)
    ridge, stiffness, mean = _RIDGE * np.eye(count**2), 1.0, np.zeros(count**2)

    def score(trial: Floats, prior: Floats) -> float:
        logit = basis.surface(trial)
        fit = np.vdot(found, logit) - np.vdot(tried, np.logaddexp(0, logit))
        return float(fit - trial @ prior @ trial / 2)

    with one_thread():
        for _ in range(_MOST_ROUNDS):
            prior, chance = stiffness * penalty + ridge, special.expit(basis.surface(mean))
            covariance = special.invert_positive(basis.gram(tried * chance * (1 - chance)) + prior)
            step = covariance @ (basis.project(found - tried * chance) - prior @ mean)
            before, error = score(mean, prior), np.sqrt(basis.variance(covariance))
            while score(mean + step, prior) < before - 1e-6:
                step /= 2
            mean = mean + step
            if (abs(basis.surface(step)) < _SETTLED * error).all():
                break
            # MacKay's update: the parameters that the data determine, over the surface's roughness.
            determined = count**2 - 3 - stiffness * np.vdot(covariance, penalty)
            stiffness = float(np.clip(determined / (mean @ penalty @ mean + 1e-9), *_STIFFNESS))
    return basis.surface(mean), error


def _penalty(count: int) -> Floats:
    """The matrix of the summed squares of all second differences. It is 0 for a plane."""
    flat, first, second = (d.T @ d for d in (np.diff(np.eye(count), n, axis=0) for n in range(3)))
    return np.asarray(np.kron(second, flat) + 2 * np.kron(first, first) + np.kron(flat, second))
