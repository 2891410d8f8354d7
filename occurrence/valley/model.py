"""The valley's model, and its posterior for a valley whose line and width are given.

With x = ln(P / 10 d), y = ln R and u = (y − y₀ − m x) / w, the planets per star in unit ln P and
ln R are

    ln λ = (a cubic in x and y) − (D + S u³ + T u⁴) exp(−u² / 2)

D is the dip's depth. S and T let its two banks differ from a Gaussian's, and from each other.

A *course* is (y₀, m, ln w). Given a course, ln λ is linear in all other coefficients, so their
posterior has one peak, and is close to normal. Newton's method finds it for hundreds of courses at
once, and Laplace's approximation integrates it.
"""

from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Floats
from .cells import ValleyCells

WIDTHS = (0.06, 0.25)
"""The limits of w, whose prior is log-uniform."""

CUBIC = 10
"""The number of the cubic's coefficients. T, S and D follow them."""

SPREADS = np.array([3.0] * CUBIC + [0.025, 0.05, 2.0])
"""The standard deviations of the coefficients' normal priors, centred on 0. D must be above 0."""

_POWERS = np.array([(a, b) for a in range(4) for b in range(4 - a)])
# The 100 products of two terms hold only 28 different powers of x and y.
_, _DISTINCT, _PRODUCT_OF = np.unique(
    (_POWERS[:, None] + _POWERS).reshape(-1, 2), axis=0, return_index=True, return_inverse=True
)
_MIDDLE, _REACH = (0.35, 0.65), (2.0, 0.6)  # these bring x and y to about ±1
_SETTLED = 0.05  # the rise in the log posterior that Newton's next step must fall below
_MOST_STEPS = 40
_LONGEST_STEP = 2.0  # in ln λ, at any cell


class Peaks(NamedTuple):
    """For each course, the coefficients' `mode`, and the logarithm of their posterior's integral.

    `root` is the lower Cholesky factor of the curvature at the mode.
    """

    mode: Floats
    root: Floats
    log_evidence: Floats


def cubic_terms(x: Floats, y: Floats) -> Floats:
    """The terms of the cubic at `x` and `y`, along a new last axis."""
    across, up = (
        np.stack([np.ones_like(z), z, z * z, z * z * z], axis=-1)
        for z in ((x - _MIDDLE[0]) / _REACH[0], (y - _MIDDLE[1]) / _REACH[1])
    )
    return across[..., _POWERS[:, 0]] * up[..., _POWERS[:, 1]]


def dip_terms(courses: Floats, x: Floats, y: Floats) -> Floats:
    """What multiplies T, S and D: indexed by each of `courses`, by term, and by `x` and `y`."""
    centre, slope, log_width = courses.T[:, :, None]
    away = (y - centre - slope * x) * np.exp(-log_width)
    square = np.minimum(away * away, 100)  # keeps clear of subnormal numbers, which are very slow
    terms = np.empty((len(courses), 3, away.shape[-1]))
    wings = square * np.negative(np.exp(-0.5 * square), out=terms[:, 2])
    np.multiply(square, wings, out=terms[:, 0])
    np.multiply(away, wings, out=terms[:, 1])
    return terms


class ValleyModel:
    """The Poisson likelihood of `cells`, which must hold some planets, with the priors."""

    def __init__(self, cells: ValleyCells) -> None:
        self.cells, self.terms = cells, cubic_terms(cells.x, cells.y)
        # The counts to expect if λ were constant. The cubic's prior is centred on that.
        self.even = cells.exposure * cells.count.sum() / cells.exposure.sum()
        self._products = self.terms[:, _DISTINCT // CUBIC] * self.terms[:, _DISTINCT % CUBIC]
        self.smooth = self._climb(np.zeros((1, 3, len(cells.x))), np.zeros((1, len(SPREADS))))
        """The fit with no valley."""

    def given(self, courses: Floats, start: Floats | None = None) -> Peaks:
        """Fit the coefficients for each of `courses`, from `start` or from the `smooth` fit."""
        start = self.smooth.mode if start is None else start
        mode, root, log_evidence = self._climb(
            dip_terms(courses, self.cells.x, self.cells.y),
            np.broadcast_to(start, (len(courses), len(SPREADS))),
        )
        deep = special.ndtr(mode[:, -1] * root[:, -1, -1])  # the chance that D > 0
        with np.errstate(divide="ignore"):
            return Peaks(mode, root, log_evidence + np.log(2 * deep))

    def _climb(self, dips: Floats, start: Floats) -> Peaks:
        size, count, precision = len(SPREADS), self.cells.count, SPREADS**-2
        mode, curvature = start.copy(), np.empty((len(dips), size, size))
        height, rows = np.empty(len(dips)), np.arange(len(dips))
        observed = np.hstack([np.tile(count @ self.terms, (len(dips), 1)), dips @ count])
        log_rate = self._log_rate(mode, dips)
        for _ in range(_MOST_STEPS):
            at, second = mode[rows], self._information(log_rate, dips)
            expected = second[:, 0]  # the sum of each term, because the first term is 1
            gradient = observed[rows] - expected - precision * at
            curvature[rows] = second = second + np.diag(precision)
            step = np.linalg.solve(second, gradient[..., None])[..., 0]
            rise = (step * gradient).sum(axis=1) / 2
            fit = (at * (observed[rows] - precision * at / 2)).sum(axis=1) - expected[:, 0]
            height[rows], mode[rows] = fit + rise, at + step
            if not (going := rise > _SETTLED).all():
                rows, dips, log_rate, at, step = (
                    each[going] for each in (rows, dips, log_rate, at, step)
                )
            if not len(rows):
                break
            change = self._log_rate(step, dips)
            share = 1 / np.maximum(change.max(axis=1, keepdims=True) / _LONGEST_STEP, 1)
            mode[rows] = at + share * step
            log_rate += share * change
        root = np.linalg.cholesky(curvature)
        volume = -np.log(root.diagonal(axis1=1, axis2=2) * SPREADS).sum(axis=1)
        return Peaks(mode, root, height + volume)

    def _information(self, log_rate: Floats, dips: Floats) -> Floats:
        """For each course, the sum over cells of the mean count times each product of two terms."""
        mean = self.even * np.exp(log_rate)
        dipped = mean[:, None] * dips
        mixed = special.matmul(dipped.reshape(-1, len(self.terms)), self.terms)
        mixed = mixed.reshape(len(dips), 3, CUBIC)
        sums = np.empty((len(dips), len(SPREADS), len(SPREADS)))
        smooth = special.matmul(mean, self._products)
        sums[:, :CUBIC, :CUBIC] = smooth[:, _PRODUCT_OF.reshape(CUBIC, CUBIC)]
        sums[:, CUBIC:, :CUBIC], sums[:, :CUBIC, CUBIC:] = mixed, mixed.swapaxes(1, 2)
        sums[:, CUBIC:, CUBIC:] = np.vecdot(dipped[:, :, None], dips[:, None])
        return sums

    def _log_rate(self, coefficients: Floats, dips: Floats) -> Floats:
        smooth = special.matmul(coefficients[:, :CUBIC], self.terms.T)
        return np.asarray(smooth + (coefficients[:, None, CUBIC:] @ dips)[:, 0])
