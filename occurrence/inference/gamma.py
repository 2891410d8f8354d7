"""The posterior of a rate f, given a Poisson count with mean f E and a Gamma prior."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from numbers import Real
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from .. import special
from ..arrays import Floats
from ..errors import InputError, expect
from ..units import plain_arguments
from .checks import check_findable, checked_counts, checked_exposures
from .distribution import TAIL, RateDistribution

_NEGLIGIBLE_WEIGHT = 1e-15
_UNDRAWN_TAIL = 1e-4
_PRIOR_SHAPES = (0.01, 1e9)
_PRIOR_RATES = (1e-12, 1e12)


@plain_arguments()
@dataclass(frozen=True)
class Prior:
    """A Gamma prior on the occurrence rate f, with density ∝ f^(shape − 1) exp(−rate × f).

    It acts like an earlier survey that found `shape` planets with an exposure of `rate` stars.

    Args:
        shape: The Gamma distribution's shape parameter.
        rate: The Gamma distribution's rate parameter [stars]. Despite the name, it is not an
            occurrence rate.
    """

    shape: float = 0.5
    rate: float = 0.5

    def __post_init__(self) -> None:
        for name, (low, high) in (("shape", _PRIOR_SHAPES), ("rate", _PRIOR_RATES)):
            if not low <= getattr(self, name) <= high:
                raise InputError(
                    f"The prior's {name} must be a positive number from {low:g} to {high:g}, "
                    f"not {getattr(self, name):g}."
                )

    @property
    def mean(self) -> float:
        """The prior's mean [planets per star]."""
        return self.shape / self.rate


@plain_arguments()
@dataclass(frozen=True, eq=False, repr=False)
class Posterior(RateDistribution):
    """The posterior of a rate [planets per star], as a mixture of Gamma distributions.

        p(f) = Σ weights × Gamma(f; prior.shape + counts, prior.rate + exposure)

    Use `posterior` or `mixture_posterior` to make one. If the count is certain, there is one term.

    Args:
        counts: The possible numbers of planets, in increasing order.
        weights: The probability of each count. They add up to one.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        prior: The Gamma prior on the rate.
    """

    counts: Floats
    weights: Floats
    exposure: float
    prior: Prior

    def __post_init__(self) -> None:
        expect(self.prior, Prior, "use Prior(shape, rate)")

    @classmethod
    @plain_arguments()
    def over_counts(cls, weights: Floats, exposure: float, prior: Prior | None) -> Self:
        """Build the mixture over the counts 0, 1, 2…, dropping terms of negligible weight.

        Args:
            weights: The relative probability of each count, starting from 0.
            exposure: The survey's effective number of stars searched [stars]. The expected count is
                the rate times this.
            prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).

        Returns:
            The posterior [planets per star].
        """
        (counts,) = np.nonzero(weights > _NEGLIGIBLE_WEIGHT * weights.max())
        kept = weights[counts]
        return cls(counts.astype(float), kept / kept.sum(), float(exposure), prior or Prior())

    @plain_arguments()
    def density(self, rates: ArrayLike) -> Floats:
        """The density at `rates` [planets per star]. It is infinite at 0 for a shape below 1."""
        scaled = self._scaled(rates)
        logs = special.xlogy(self._shapes - 1, scaled) - scaled - special.gammaln(self._shapes)
        density = np.exp(logs) @ self.weights * self._gamma_rate
        return np.asarray(np.where(np.asarray(rates, dtype=float) < 0, 0.0, density))

    @plain_arguments()
    def cdf(self, rates: ArrayLike) -> Floats:
        """The probability that the rate is below each of `rates`."""
        cdf: Floats = special.gammainc(self._shapes, self._scaled(rates)) @ self.weights
        return cdf

    def curve(self, points: int = 200) -> tuple[Floats, Floats]:
        if len(self.counts) > 1:
            return super().curve(points)
        rates, density = _gamma_curve(self.counts.item(), self.prior.shape, points)
        return rates / self._gamma_rate, density * self._gamma_rate

    def _quantile(self, probability: float) -> float:
        # The mixture's quantile lies between the quantiles of its first and last terms.
        low = _gamma_quantile(self._shapes.item(0), float(probability)) / self._gamma_rate
        high = _gamma_quantile(self._shapes.item(-1), float(probability)) / self._gamma_rate
        return low if low == high else self._solve(probability, max(low, 1e-300), high)

    def _span(self) -> tuple[float, float]:
        high = self._quantile(1 - _UNDRAWN_TAIL)
        return max(self._quantile(_UNDRAWN_TAIL), high / 1000), high  # stay clear of a pole at 0

    @cached_property
    def mean(self) -> float:
        """The posterior mean [planets per star]."""
        return float(self.weights @ self._shapes) / self._gamma_rate

    @cached_property
    def sd(self) -> float:
        """The standard deviation [planets per star], including the uncertainty in the count."""
        shape = self.weights @ self._shapes
        return math.sqrt(shape + self.weights @ (self._shapes - shape) ** 2) / self._gamma_rate

    @property
    def nothing_found(self) -> bool:
        return bool(self.counts[-1] == 0)

    @property
    def prior_dominates(self) -> bool:
        """Whether the exposure is below the prior's rate parameter.

        A common cause is a selection function that was averaged over the stars instead of summed.
        """
        return self.exposure < self.prior.rate

    @cached_property
    def _shapes(self) -> Floats:
        return self.prior.shape + self.counts

    @property
    def _gamma_rate(self) -> float:
        return self.prior.rate + self.exposure

    def _scaled(self, rates: ArrayLike) -> Floats:
        scaled: Floats = np.maximum(np.asarray(rates, dtype=float), 0)[..., None] * self._gamma_rate
        return scaled

    def _solve(self, probability: float, low: float, high: float) -> float:
        """Find a quantile by Newton's method in ln f, bisecting if a step leaves the bracket.

        It starts from the Gamma with the same mean and variance, so three steps are usually enough.
        """
        shape = (self.mean / self.sd) ** 2
        guess = float(special.gammaincinv(shape, probability)) * self.mean / shape
        rate = min(max(guess, low), high)
        for _ in range(200):
            excess = float(self.cdf(rate)) - probability
            low, high = (low, rate) if excess > 0 else (rate, high)
            slope = float(self.density(rate)) * rate
            step = -excess / slope if abs(excess) < 100 * slope else math.inf
            rate *= math.exp(step)
            if abs(step) < 1e-9:
                break
            if not low < rate < high:
                rate = math.sqrt(low) * math.sqrt(high)
        return rate


@lru_cache(maxsize=4096)
def _gamma_quantile(shape: float, probability: float) -> float:
    """A quantile of Gamma(`shape`, 1). It is cached, because the same counts come up often."""
    return float(special.gammaincinv(shape, probability))


@lru_cache(maxsize=512)
def _gamma_curve(count: float, prior_shape: float, points: int) -> tuple[Floats, Floats]:
    """The density curve for a rate parameter of 1. Any other rate parameter only rescales it."""
    unit = Posterior(np.array([count]), np.ones(1), 0, Prior(prior_shape, 1))
    return RateDistribution.curve(unit, points)


@plain_arguments()
def posterior(count: float, exposure: float, *, prior: Prior | None = None) -> Posterior:
    """Infer an occurrence rate from a number of detections.

    The count is Poisson with mean f E. The Gamma prior is conjugate to that likelihood, so the
    posterior of f is Gamma(prior.shape + count, prior.rate + exposure). This is the Poisson
    likelihood of Youdin 2011, for a population whose shape is known.

    Args:
        count: The number of planets detected, a whole number. For candidates that may not be
            planets, use `mixture_posterior`.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).

    Returns:
        The posterior of the rate [planets per star].

    Raises:
        InputError: If an argument is out of range, or planets were detected with no exposure.

    Example:
        >>> posterior(count=79, exposure=121)
        <Posterior: 0.65 per star, 95% interval 0.52–0.81>
        >>> round(posterior(count=0, exposure=121).upper_limit, 4)
        0.0158
    """
    expect(exposure, Real, "give one number of stars, such as exposure(selection)")
    counts = checked_counts([count])
    if counts.ndim > 1:
        raise InputError("A posterior takes one count; for many at once, use inference.intervals.")
    check_findable(counts, checked_exposures(exposure))
    return Posterior(counts, np.ones(1), float(exposure), prior or Prior())


class Intervals(NamedTuple):
    """The 2.5%, 50% and 97.5% points of many posteriors [planets per star]."""

    low: Floats
    median: Floats
    high: Floats


@plain_arguments()
def intervals(counts: ArrayLike, exposures: ArrayLike, *, prior: Prior | None = None) -> Intervals:
    """Summarise `posterior` for many counts at once.

    Args:
        counts: Numbers of planets detected.
        exposures: One exposure for all the counts, or one for each [stars].
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).

    Returns:
        The 2.5%, 50% and 97.5% points of each posterior [planets per star].
    """
    prior = prior or Prior()
    found, searched = checked_counts(counts), checked_exposures(exposures)
    check_findable(found, searched)
    distinct, which = np.unique(found, return_inverse=True)
    points = special.gammaincinv(prior.shape + distinct, [[TAIL], [0.5], [1 - TAIL]])
    return Intervals(*(row[which] / (prior.rate + searched) for row in points))


@plain_arguments()
def likelihood(count: float, exposure: float, rates: ArrayLike) -> Floats:
    """The Poisson likelihood of an occurrence rate.

    Args:
        count: The number of planets detected.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        rates: Occurrence rates [planets per star].

    Returns:
        The probability of `count` at each of `rates`. This is not a probability density in the
        rate, and does not integrate to one.
    """
    found, searched = checked_counts(count), checked_exposures(exposure)
    check_findable(found, searched)
    expected = np.maximum(np.asarray(rates, dtype=float), 0) * searched
    return np.asarray(np.exp(log_poisson(found, expected)))


def log_poisson(count: ArrayLike, expected: Floats) -> Floats:
    """The natural logarithm of the Poisson probability of `count`, given the mean `expected`."""
    logs: Floats = special.xlogy(count, expected) - expected - special.gammaln(np.add(count, 1))
    return logs
