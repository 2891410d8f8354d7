"""Inferring a rate from candidates that may not be planets.

The number of real planets is unknown, so the posterior is a mixture over every possible number. The
candidates' probabilities are taken as given: the inferred rate does not update them.
"""

import math

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..units import plain_arguments
from .checks import check_findable, checked_exposures, checked_probabilities
from .gamma import Posterior, Prior

_GROUP = 32
_UNDERFLOW = 1e-150  # the product of two smaller numbers is subnormal, and very slow


@plain_arguments()
def count_distribution(probabilities: ArrayLike) -> Floats:
    """The distribution of the number of planets among independent candidates.

    This is the Poisson binomial distribution, whose probabilities are the coefficients of the
    polynomial Π(1 − p + p z). Only positive numbers are added, so no precision is lost to
    cancellation, however many candidates there are.

    Args:
        probabilities: For each candidate, the probability that it is a planet.

    Returns:
        The probability π_n of exactly n planets, for n from 0 to the number of candidates.

    Example:
        >>> count_distribution([0.5, 0.5]).tolist()
        [0.25, 0.5, 0.25]
    """
    chances = checked_probabilities(probabilities)
    groups = np.zeros((_GROUP, max(math.ceil(len(chances) / _GROUP), 1)))
    groups.flat[: len(chances)] = chances
    # Multiply the factors out within small groups, all at once; then merge the groups in pairs.
    products = np.zeros((_GROUP + 1, groups.shape[1]))
    products[0] = 1
    for chance in groups[: len(chances)]:
        one_more = products[:-1] * chance
        products *= 1 - chance
        products[1:] += one_more
    queue = list(products.T)
    while len(queue) > 1:
        merged = np.convolve(queue.pop(0), queue.pop(0))
        merged[merged < _UNDERFLOW] = 0
        queue.append(merged)
    distribution: Floats = queue[0][: len(chances) + 1]
    return distribution


@plain_arguments()
def mixture_posterior(
    probabilities: ArrayLike, exposure: float, *, prior: Prior | None = None
) -> Posterior:
    """Infer an occurrence rate from candidates of known reliability.

    The posterior is Σ π_n Gamma(prior.shape + n, prior.rate + exposure), where π_n is the
    probability that exactly n of the candidates are planets.

    Args:
        probabilities: For each candidate, the probability that it is a planet.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).

    Returns:
        The posterior of the rate [planets per star].

    Example:
        >>> mixture_posterior([0.9, 0.6, 0.2], exposure=10)
        <Posterior: 0.18 per star, 95% interval 0.013–0.60>
    """
    check_findable(checked_probabilities(probabilities), checked_exposures(exposure))
    return Posterior.over_counts(count_distribution(probabilities), exposure, prior)


@plain_arguments()
def wrong_fractional_posterior(
    probabilities: ArrayLike, exposure: float, *, prior: Prior | None = None
) -> Posterior:
    """A common mistake, kept for teaching: treat the sum of the probabilities as a count.

    Args:
        probabilities: For each candidate, the probability that it is a planet.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).

    Returns:
        A posterior [planets per star] with the same mean as `mixture_posterior`, but too narrow.
    """
    total = checked_probabilities(probabilities).sum(keepdims=True)
    check_findable(total, checked_exposures(exposure))
    return Posterior(total, np.ones(1), float(exposure), prior or Prior())
