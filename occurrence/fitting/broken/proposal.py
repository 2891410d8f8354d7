"""The proposal distribution for importance sampling: an approximation of the posterior.

For a fixed break, the log-likelihood is concave in the two slopes, so Newton's method finds its
peak and its width. This is done for a whole grid of breaks at once, so no mode is missed. Period
and radius are updated in turn, each with the selection averaged over the other's latest shape.
"""

from dataclasses import dataclass

import numpy as np

from ... import special
from ...arrays import Bools, Floats
from ...population import log_edges
from ..histograms import overlaps
from ..observed import Observed
from .axis import Axis
from .prior import STEEPEST, log_break_limits

_FEWEST_CELLS, _MOST_CELLS = 64, 1024
_BREAKS = 32
_MOST_ROUNDS = 60
_DEPTH = 12  # in ln(posterior) below its peak, where breaks are dropped
_SETTLED = 0.5  # twice the ln L that another Newton step would gain
_WIDENING = 1.1  # of the proposal, since one axis alone understates the uncertainty
_PULL = 3 / STEEPEST**2  # the precision of a Gaussian as wide as the slopes' prior
_FINE_BREAKS = 256
_WILDEST = 1.5 * STEEPEST


@dataclass(frozen=True, eq=False)
class Draws:
    """Rows of break, slope below and slope above, with ln(prior / proposal) for each."""

    laws: Floats
    log_weights: Floats


class Proposal:
    """The importance-sampling proposal for one `axis`: a grid of breaks within `limits`.

    Each break has a height, two best-fitting slopes, and the covariance of those slopes.
    """

    def __init__(self, axis: Axis, limits: tuple[float, float]) -> None:
        self._axis, self._count = axis, float(axis.counts[-1])
        # The error in ln L grows with the count, and falls with the square of the number of cells.
        cells = int(np.clip(2 * np.sqrt(self._count), _FEWEST_CELLS, _MOST_CELLS))
        self.log_edges = np.log(log_edges(limits, cells))
        self._prior_limits = log_break_limits(limits)
        low, high = self._prior_limits
        self._place(np.linspace(low, high, _BREAKS))
        self._powers = np.zeros((2, _BREAKS))  # the slopes plus one
        self.shape: Floats = np.ones(cells)

    def improve(self, selection: Floats) -> bool:
        """Take one Newton step, given each cell's `selection`. True if nothing is left to gain."""
        count, distances, powers = self._count, self._distances, self._powers
        density = np.exp(powers[0, :, None] * distances[0] + powers[1, :, None] * distances[1])
        exposure = density @ selection
        density /= exposure[:, None]
        moments = density * distances
        mean = moments @ selection
        gradient = self._observed - count * mean - _PULL * (powers - 1)
        # No planet is both below and above the break, so the cross term holds only the means.
        diagonal = count * ((moments * distances) @ selection - mean**2) + _PULL
        cross = -count * mean[0] * mean[1]
        determinant = diagonal[0] * diagonal[1] - cross**2
        step = (diagonal[::-1] * gradient - cross * gradient[::-1]) / determinant
        gain = (step * gradient).sum(axis=0)

        peak = (powers * self._observed - _PULL / 2 * (powers - 1) ** 2).sum(axis=0)
        peak += gain / 2 - count * np.log(exposure)
        self._heights = peak - np.log(determinant) / 2
        self._heights -= self._heights.max()
        self._spread = np.array(
            [np.sqrt(diagonal[1] / determinant), -cross / diagonal[1], diagonal[1] ** -0.5]
        )
        # A long step is damped. Where few planets lie beyond a break, a slope could still run away.
        self._powers = np.clip(powers + step / np.sqrt(1 + gain / count), -_WILDEST, _WILDEST)
        self.shape = special.softmax(self._heights) @ density
        plausible = self._heights + gain > -_DEPTH
        return bool(gain[plausible].max() < _SETTLED) and not self._zoom(plausible)

    def draw(self, fractions: Floats) -> Draws:
        """A law for each column of `fractions`, whose three rows are uniform from 0 to 1."""
        edges = np.linspace(self._breaks[0], self._breaks[-1], _FINE_BREAKS + 1)
        heights = np.interp((edges[1:] + edges[:-1]) / 2, self._breaks, self._heights)
        shares = special.softmax(heights / _WIDENING**4)
        below = np.concatenate([[0], shares.cumsum()])
        breaks = np.interp(fractions[0], below, edges)
        cells = np.searchsorted(below[1:-1], fractions[0])
        log_weights = np.log((edges[1] - edges[0]) / np.ptp(self._prior_limits) / shares[cells])

        first, second, first_sd, lean, second_sd = (
            np.interp(breaks, self._breaks, row) for row in (*self._powers - 1, *self._spread)
        )
        lower, lower_weights = _slopes(first, first_sd, fractions[1])
        upper, upper_weights = _slopes(second + lean * (lower - first), second_sd, fractions[2])
        laws = np.column_stack([np.exp(breaks), lower, upper])
        return Draws(laws, log_weights + lower_weights + upper_weights)

    def _place(self, breaks: Floats) -> None:
        apart = (self.log_edges[1:] + self.log_edges[:-1]) / 2 - breaks[:, None]
        self._breaks, self._observed = breaks, np.array(self._axis.distances(breaks))
        self._distances = np.array([np.minimum(apart, 0), np.maximum(apart, 0)])

    def _zoom(self, plausible: Bools) -> bool:
        """Move the grid on to the plausible breaks, if they fill less than half of it."""
        first, last = np.clip(np.flatnonzero(plausible)[[0, -1]] + [-1, 1], 0, _BREAKS - 1)
        if last - first > _BREAKS // 2:
            return False
        old, new = self._breaks, np.linspace(self._breaks[first], self._breaks[last], _BREAKS)
        self._powers, self._spread = (
            np.array([np.interp(new, old, row) for row in rows])
            for rows in (self._powers, self._spread)
        )
        self._heights = np.interp(new, old, self._heights)
        self._place(new)
        return True


def propose(observed: Observed, periods: Axis, radii: Axis) -> tuple[Proposal, Proposal]:
    """The proposals for period and radius, from `observed` and its `periods` and `radii`."""
    region, cells = observed.region, observed.selection
    period, radius = Proposal(periods, region.period), Proposal(radii, region.radius)
    selection = (
        overlaps(period.log_edges, np.log(cells.period_edges))
        @ cells.values
        @ overlaps(radius.log_edges, np.log(cells.radius_edges)).T
    )
    for _ in range(_MOST_ROUNDS):
        period_settled = period.improve(selection @ radius.shape)
        if radius.improve(period.shape @ selection) and period_settled:
            break
    return period, radius


def _slopes(centre: Floats, sd: Floats, fractions: Floats) -> tuple[Floats, Floats]:
    """Draws within the prior, and ln(prior / proposal). A logistic has the long tails needed."""
    centre, scale = np.clip(centre, -STEEPEST, STEEPEST), _WIDENING * sd * np.sqrt(3) / np.pi
    low, high = (special.expit((limit - centre) / scale) for limit in (-STEEPEST, STEEPEST))
    below = low + fractions * (high - low)
    density = below * (1 - below) / (scale * (high - low))
    return centre + scale * special.logit(below), -np.log(2 * STEEPEST * density)
