"""Inferring a rate from a count that includes false events.

The survey finds n ~ Poisson(f E + η) events, where η is the mean number of false ones. The count
constrains only the sum f E + η, so the likelihood is a ridge in the plane of f and η. A control
sample breaks this degeneracy: it holds only false events and is c times the size of the survey, so
it finds m ~ Poisson(c η).
"""

import numpy as np
from numpy.typing import ArrayLike

from .. import special
from ..arrays import Floats
from ..errors import InputError
from ..units import plain_arguments
from .checks import LARGEST_EXPOSURE, MOST_CANDIDATES, checked_counts, checked_exposures
from .gamma import Posterior, Prior, log_poisson


@plain_arguments()
def false_event_posterior(
    count: int,
    exposure: float,
    *,
    control_count: int = 0,
    control_scale: float = 0.0,
    prior: Prior | None = None,
    false_prior: Prior | None = None,
) -> Posterior:
    """The posterior of the rate, marginalised over the mean number of false events.

    Args:
        count: The number of events in the survey, planets and false events together.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        control_count: The number of events in the control sample, m.
        control_scale: The size of the control sample relative to the survey, c. Use 0 if there is
            none.
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).
        false_prior: The Gamma prior on η. The default is Gamma(0.5, 0.5).

    Returns:
        The posterior [planets per star]: a mixture over how many of the events are planets.
    """
    prior = prior or Prior()
    false = _false_mean(control_count, control_scale, false_prior)
    logs = _log_splits(count, exposure, prior, false)
    return Posterior.over_counts(np.exp(logs - logs.max()), exposure, prior)


@plain_arguments()
def false_event_density(
    count: int,
    exposure: float,
    rates: ArrayLike,
    false_means: ArrayLike,
    *,
    control_count: int = 0,
    control_scale: float = 0.0,
    prior: Prior | None = None,
    false_prior: Prior | None = None,
) -> Floats:
    """The joint posterior density of the rate f and the mean number of false events η.

    Args:
        count: The number of events in the survey, planets and false events together.
        exposure: The survey's effective number of stars searched [stars]. The expected count is the
            rate times this.
        rates: Values of f, all above 0 [planets per star].
        false_means: Values of η, all above 0.
        control_count: The number of events in the control sample, m.
        control_scale: The size of the control sample relative to the survey, c. Use 0 if there is
            none.
        prior: The Gamma prior on the rate. The default is Gamma(0.5, 0.5).
        false_prior: The Gamma prior on η. The default is Gamma(0.5, 0.5).

    Returns:
        The density, with a row for each of `rates` and a column for each of `false_means`.
    """
    prior = prior or Prior()
    false = _false_mean(control_count, control_scale, false_prior)
    evidence = special.logsumexp(_log_splits(count, exposure, prior, false))
    rate = np.asarray(rates, dtype=float).reshape(-1, 1)
    mean = np.asarray(false_means, dtype=float).reshape(1, -1)
    if not all((np.isfinite(axis) & (axis > 0)).all() for axis in (rate, mean)):
        raise InputError("The grid must lie above 0, because the density can be infinite at 0.")
    logs = log_poisson(count, rate * exposure + mean) + _log_gamma(rate, prior)
    density: Floats = np.exp(logs + _log_gamma(mean, false) - evidence)
    return density


def _false_mean(control_count: int, control_scale: float, prior: Prior | None) -> Prior:
    """What is known about η from the control sample alone."""
    checked_counts(control_count, name="control count", most=MOST_CANDIDATES)
    if not 0 <= control_scale <= LARGEST_EXPOSURE or (control_count and not control_scale):
        raise InputError(
            "The control sample's relative size must be a positive number, or 0 if it is empty, "
            f"not {control_scale:g}."
        )
    prior = prior or Prior()
    return Prior(prior.shape + control_count, prior.rate + control_scale)


def _log_splits(count: int, exposure: float, prior: Prior, false: Prior) -> Floats:
    """ln Pr(k planets and count − k false events), for k = 0 … count."""
    planets = np.arange(int(checked_counts(count, most=MOST_CANDIDATES)) + 1, dtype=float)
    searched = float(checked_exposures(exposure))
    return _log_predictive(planets, searched, prior) + _log_predictive(planets[::-1], 1, false)


def _log_predictive(counts: Floats, exposure: float, prior: Prior) -> Floats:
    """ln Pr(counts), with the Poisson's rate averaged over `prior`: a negative binomial."""
    total = prior.rate + exposure
    logs: Floats = (
        special.gammaln(prior.shape + counts)
        - special.gammaln(prior.shape)
        - special.gammaln(counts + 1)
        + special.xlogy(counts, exposure / total)
        + prior.shape * np.log(prior.rate / total)
    )
    return logs


def _log_gamma(values: Floats, prior: Prior) -> Floats:
    logs: Floats = np.log(prior.rate) + log_poisson(prior.shape - 1, prior.rate * values)
    return logs
