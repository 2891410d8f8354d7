"""The Gaussian that best approximates the posterior of the surface's coefficients θ.

    ln L = Σ_cells (n ln λ − E λ),    ln λ = B θ

The variational Gaussian (m, S) satisfies two equations, with μ = E exp(B m + ½ diag(B S Bᵀ)):

    Bᵀ (n − μ) = K⁻¹ (m − θ₀),    S⁻¹ = Bᵀ diag(μ) B + K⁻¹

These are the equations of the Laplace approximation plus a variance term in μ, which matters where
the search is nearly blind.
"""

from dataclasses import dataclass

import numpy as np

from .. import special
from ..arrays import Floats
from ..errors import InputError
from .basis import Basis
from .smoothness import PRIOR_MEAN, Smoothness, SurfacePrior

_MOST_ROUNDS = 200
_MEAN_STEPS = 6  # in each round; cheap, because they reuse the round's covariance
_SETTLED = 0.02  # the move of the surface in a round, in its own standard deviations
_SETTLED_SMOOTHNESS = 0.15
_HARMLESS_COUNT = 0.05  # of planets expected in one cell
_LARGEST_LOG = 200.0


@dataclass(frozen=True, eq=False)
class Gaussian:
    """θ's `mean` and `covariance` under a `prior`, and the `variance` of ln λ in each cell."""

    prior: SurfacePrior
    mean: Floats
    precision: Floats
    covariance: Floats
    variance: Floats


def fit_afresh(basis: Basis, counts: Floats, exposures: Floats) -> Gaussian:
    """Find the posterior and the smoothness together, starting from a flat surface.

    Args:
        basis: The splines that make up the surface.
        counts: The sum of the candidates' probabilities in each cell.
        exposures: The selection integrated over ln P and ln R in each cell [stars].

    Returns:
        The approximate posterior of the coefficients.
    """
    prior = SurfacePrior(basis, Smoothness())
    level = np.log((counts.sum() + 1) / (exposures.sum() + np.exp(-PRIOR_MEAN)))
    flat = np.full(len(prior.precision), level)
    return _iterate(prior, flat, np.zeros_like(counts), counts, exposures, choose=True)


def fit_near(start: Gaussian, counts: Floats, exposures: Floats) -> Gaussian:
    """Find the posterior quickly, starting from a fit to similar data.

    Args:
        start: That fit. Its prior, and so its smoothness, is kept.
        counts: The sum of the candidates' probabilities in each cell.
        exposures: The selection integrated over ln P and ln R in each cell [stars].

    Returns:
        The approximate posterior of the coefficients.
    """
    mean = _move_mean(start.prior, start.mean, start.covariance, start.variance, counts, exposures)
    return _iterate(start.prior, mean, start.variance, counts, exposures, choose=False)


def _iterate(
    prior: SurfacePrior,
    mean: Floats,
    variance: Floats,
    counts: Floats,
    exposures: Floats,
    *,
    choose: bool,
) -> Gaussian:
    basis, pace, last_move = prior.basis, 1.0, np.inf
    stride, last_step = np.ones(len(prior.smoothness)), np.zeros(len(prior.smoothness))
    for _ in range(_MOST_ROUNDS):
        before = basis.surface(mean)
        expected = _expected(before, variance, exposures)
        hessian = basis.gram(expected)
        precision = hessian + prior.precision
        covariance = special.invert_positive(precision)
        wanted = basis.variance(covariance)
        mismatch = abs(variance / wanted - 1).max()
        # Limit the growth of the variance. It enters μ exponentially, and the next update of the
        # mean could not compensate for a large jump.
        room = 2 * np.maximum(np.log(_HARMLESS_COUNT / (expected + 1e-300)), 1)
        variance = variance + np.minimum(pace * (wanted - variance), room)
        mean = _move_mean(prior, mean, covariance, variance, counts, exposures)
        move = max((abs(basis.surface(mean) - before) / np.sqrt(wanted)).max(), mismatch / 2)
        if move < _SETTLED and not choose:
            return Gaussian(prior, mean, precision, covariance, wanted)
        # With few data the variance can oscillate, so take smaller steps whenever a move grows.
        pace, last_move = max(pace / 2, 0.03) if move > last_move else min(1.2 * pace, 1), move
        if choose and move < 1:
            step, margin = prior.weigh_evidence(mean, covariance, hessian)
            stride = np.where(step * last_step < 0, stride / 2, stride)  # it overshot
            last_step = stride * step
            choose = float(abs(last_step).max()) > _SETTLED_SMOOTHNESS
            prior, last_move = prior.moved(last_step + (0 if choose else margin)), np.inf
    if abs(expected.sum() - counts.sum()) < 2 * np.sqrt(counts.sum() + 1):
        # The surface fits, and only its variance far from any candidate is still moving.
        return Gaussian(prior, mean, precision, covariance, wanted)
    raise InputError(
        "No smooth population fits these candidates and this selection; check that the selection "
        "is summed over stars, and that the candidates lie where it is not 0."
    )


def _move_mean(
    prior: SurfacePrior,
    mean: Floats,
    covariance: Floats,
    variance: Floats,
    counts: Floats,
    exposures: Floats,
) -> Floats:
    """Newton steps with a fixed curvature. Each is halved until it improves the fit."""

    def score(trial: Floats) -> tuple[float, Floats]:
        surface, offset = prior.basis.surface(trial), trial - PRIOR_MEAN
        expected, pull = _expected(surface, variance, exposures), prior.precision @ offset
        value = np.vdot(counts, surface) - expected.sum() - offset @ pull / 2
        return float(value), prior.basis.project(counts - expected) - pull

    best, slope = score(mean)
    for _ in range(_MEAN_STEPS):
        step = covariance @ slope
        while step @ slope > 1e-5:
            value, onward = score(mean + step)
            if value > best + 0.2 * step @ slope:
                mean, best, slope = mean + step, value, onward
                break
            step /= 2
        else:
            break
    return mean


def _expected(surface: Floats, variance: Floats, exposures: Floats) -> Floats:
    """μ, the number of planets expected to be found in each cell."""
    expected: Floats = exposures * np.exp(np.minimum(surface + variance / 2, _LARGEST_LOG))
    return expected
