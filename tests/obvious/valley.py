"""The valley's posterior, written out plainly over all 16 parameters, for a general sampler."""

import numpy as np

from occurrence.valley.cells import ValleyCells
from occurrence.valley.fit import prior_limits
from occurrence.valley.model import SPREADS


class PlainValley:
    """A row of parameters is y₀, m, ln w, the cubic's ten coefficients, T, S and D."""

    def __init__(self, fit, selection):
        self.limits = prior_limits(fit.region)
        self.cells = cells = ValleyCells.of(
            fit.period, fit.radius, fit.probability, selection, fit.region, 0
        )
        self.even = cells.exposure * cells.count.sum() / cells.exposure.sum()
        self.terms = self._cubic(cells.x, cells.y)

    def log_posterior(self, rows):
        course, rest = rows[:, :3], rows[:, 3:]
        log_rate = rest[:, :10] @ self.terms + self._dip(rows, self.cells.x, self.cells.y)
        log_likelihood = log_rate @ self.cells.count - np.exp(log_rate) @ self.even
        allowed = ((course > self.limits[0]) & (course < self.limits[1])).all(axis=1)
        log_prior = -0.5 * ((rest / SPREADS) ** 2).sum(axis=1)
        return np.where(allowed & (rest[:, -1] > 0), log_likelihood + log_prior, -np.inf)

    def floors(self, rows):
        """The radius of the lowest local minimum at 10 d, for each row that has one."""
        y = np.linspace(np.log(1.3), np.log(2.6), 300)
        log_rate = rows[:, 3:13] @ self._cubic(0 * y, y) + self._dip(rows, 0 * y, y)
        middle = log_rate[:, 1:-1]
        dips = (middle < log_rate[:, :-2]) & (middle < log_rate[:, 2:])
        return np.exp(y[1 + np.where(dips, middle, np.inf).argmin(axis=1)])[dips.any(axis=1)]

    @staticmethod
    def _cubic(x, y):
        x, y = (x - 0.35) / 2, (y - 0.65) / 0.6
        return np.array([x**a * y**b for a in range(4) for b in range(4 - a)])

    @staticmethod
    def _dip(rows, x, y):
        centre, slope, log_width, *_, fourth, third, depth = rows.T[..., None]
        u = (y - centre - slope * x) / np.exp(log_width)
        square = np.minimum(u * u, 100)
        return -(depth + (third * u + fourth * square) * square) * np.exp(-square / 2)
