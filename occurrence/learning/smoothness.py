"""The prior of the surface, θ ~ Normal(θ₀, K), and how the data choose its smoothness.

K is the Kronecker product of one matrix for each axis: the covariance of a straight line, plus a
Matérn 3/2 covariance. Multiplied out, ln λ is a power law, plus a curve in period, plus a curve in
radius, plus a surface that depends on both.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Floats
from .basis import Basis

PRIOR_MEAN = -3.5
"""θ₀: before any data, 0.03 planets per star for each unit of ln P and ln R."""

_LEVEL = 1.5  # the standard deviation of the overall level, before the curves add their own
_SLOPE = 0.7  # the standard deviation of the overall slope along each axis
_JITTER = 5e-5  # keeps a very smooth covariance invertible


class Smoothness(NamedTuple):
    """The hyperparameters of the prior on ln λ, along each axis.

    An amplitude is the typical departure of ln λ from a power law. A length is the correlation
    length of that departure, in ln P or ln R.
    """

    period_amplitude: float = 1.5
    period_length: float = 2.5
    radius_amplitude: float = 1.5
    radius_length: float = 1.2


_SPREAD = 1.0  # each ln(smoothness) is Normal about its default, with this standard deviation
_LONGEST_STEP = 0.7
# Around a sharp edge with nothing beyond it, the evidence would raise the amplitudes without end.
_GREATEST = np.array(Smoothness(6, np.inf, 6, np.inf))
_CAUTION = np.array(Smoothness(1, -1.5, 1, -1.5))  # in standard errors


class Evidence(NamedTuple):
    """Two changes in ln(smoothness): a `step` towards the most probable value, and a `margin`.

    The most probable smoothness erases any structure that the data are too few to show, which makes
    credible intervals too narrow. The margin compensates: it raises each amplitude and shortens
    each length in proportion to its uncertainty, so it matters for a small survey and vanishes for
    a large one.
    """

    step: Floats
    margin: Floats


@dataclass(frozen=True, eq=False)
class SurfacePrior:
    """The Gaussian prior on the coefficients of `basis`, for one `smoothness`."""

    basis: Basis
    smoothness: Smoothness

    @cached_property
    def factors(self) -> tuple[Floats, Floats]:
        """The period's and the radius's factor of K."""
        period, radius = (axis[0] for axis in self._axes)
        return period, radius

    @cached_property
    def precision(self) -> Floats:
        """K⁻¹."""
        # Rounding leaves an inverse slightly asymmetric, and the product would magnify that.
        return np.kron(*((each + each.T) / 2 for each in map(np.linalg.inv, self.factors)))

    def weigh_evidence(self, mean: Floats, covariance: Floats, hessian: Floats) -> Evidence:
        """One step of Fisher scoring towards the most probable smoothness.

        `mean` and `covariance` are the posterior of θ under this prior, and `hessian` is H, the
        data's part of its precision. With A = K⁻¹ dK and R = H S, the evidence has the slope
        ½ (αᵀ dK α − tr RA), where α = K⁻¹ (m − θ₀), and the expected curvature ½ tr(RA RA′).
        """
        periods, radii = self.basis.shape
        size, offset = periods * radii, mean - PRIOR_MEAN
        # A step may be rough.
        learnt = special.matmul(hessian.astype(np.float32), covariance.astype(np.float32))
        pull = (self.precision @ offset).reshape(periods, radii)
        offsets = offset.reshape(periods, radii)
        products, fits = [], []
        for axis, (factor, *changes) in enumerate(self._axes):
            for change in changes:
                relative = np.linalg.solve(factor, change).astype(np.float32)
                if axis == 0:
                    product = relative.T @ learnt.reshape(size, periods, radii)
                    fits.append(np.vdot(offsets, relative @ pull))
                else:
                    product = learnt.reshape(-1, radii) @ relative
                    fits.append(np.vdot(offsets, pull @ relative.T))
                products.append(product.reshape(size, size))
        turned = [product.T.copy() for product in products]
        slope = (np.array(fits) - [np.trace(product) for product in products]) / 2
        curvature = np.array([[np.vdot(one, other) for one in products] for other in turned]) / 2
        logs = np.log(self.smoothness)
        slope -= (logs - np.log(Smoothness())) / _SPREAD**2
        curvature = curvature + np.eye(len(logs)) / _SPREAD**2
        free = (logs < np.log(_GREATEST) - 1e-9) | (slope < 0)
        step = np.zeros(len(logs))
        step[free] = np.linalg.solve(curvature[np.ix_(free, free)], slope[free])
        step *= _LONGEST_STEP / max(abs(step).max(), _LONGEST_STEP)
        return Evidence(step, _CAUTION / np.sqrt(curvature.diagonal()))

    def moved(self, step: Floats) -> "SurfacePrior":
        """The prior with `step` added to the logarithms of its smoothness."""
        moved = np.minimum(np.exp(step) * self.smoothness, _GREATEST)
        return SurfacePrior(self.basis, Smoothness(*moved.tolist()))

    @cached_property
    def _axes(self) -> list[tuple[Floats, Floats, Floats]]:
        return [
            _factor(self.basis.period.knots, *self.smoothness[:2]),
            _factor(self.basis.radius.knots, *self.smoothness[2:]),
        ]


def _factor(knots: Floats, amplitude: float, length: float) -> tuple[Floats, Floats, Floats]:
    """One axis's factor of K, and its derivatives by ln(amplitude) and by ln(length)."""
    apart = np.sqrt(3) * abs(knots[:, None] - knots) / length
    scale = amplitude**2 / _LEVEL
    centred = knots - np.median(knots)
    power_law = _LEVEL + _SLOPE**2 / _LEVEL * np.outer(centred, centred)
    matern = scale * (1 + apart) * np.exp(-apart)
    return (
        power_law + matern + _JITTER * np.eye(len(knots)),
        2 * matern,
        scale * apart**2 * np.exp(-apart),
    )
