"""The posterior of the valley's course, by adaptive importance sampling (Cornuet et al. 2012).

A first batch of courses covers the prior. Each later one comes from a Student's t distribution
fitted to those before. The points are evenly spread, not random, so a fit always gives one answer.
"""

import math
from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Floats, Integers
from .model import Peaks, ValleyModel

_FIRST, _BATCH, _MOST = 160, 80, 2400
_FEWEST_TO_FIT = 12  # effective points; a sharper posterior is tempered until it has so many
_ENOUGH, _ENOUGH_FOR_ODDS = 250, 40  # effective points
_FREEDOM = 6
_WIDENING = 1.15  # a proposal that is too narrow misses the tails, and so shortens the intervals
_PLASTIC = 1.1673039782614187  # the root of z⁵ = z + 1, whose powers spread points in 4 dimensions


class Sample(NamedTuple):
    """Courses with `weights` that add up to 1, their `peaks`, and ln of the odds for a valley."""

    courses: Floats
    weights: Floats
    peaks: Peaks
    log_odds: float


def sample_courses(model: ValleyModel, limits: Floats, least_log_odds: float) -> Sample:
    """Sample the courses of `model`, whose prior is uniform between the two rows of `limits`.

    It stops early if the odds for a valley are below `least_log_odds`, as only they are then used.
    """
    places = _even_points(0, _FIRST)[:, :3]  # in the unit cube, where the prior's density is 1
    span = limits[1] - limits[0]
    peaks, proposals = model.given(limits[0] + span * places), []
    drawn, density = _FIRST, np.full(_FIRST, float(_FIRST))
    while True:
        log_weights = peaks.log_evidence - model.smooth.log_evidence - np.log(density)
        log_odds = float(np.logaddexp.reduce(log_weights))
        weights = np.exp(log_weights - log_odds)
        wanted = _ENOUGH_FOR_ODDS if log_odds < least_log_odds - 1 else _ENOUGH
        if effective_size(weights) >= wanted or drawn >= _MOST:
            return Sample(limits[0] + span * places, weights, peaks, log_odds)
        proposals.append(_Proposal.fitted(places, _tempered(log_weights)))
        new = proposals[-1].points(drawn)
        new, drawn = new[((new > 0) & (new < 1)).all(axis=1)], drawn + _BATCH
        start = peaks.mode[proposals[-1].nearest(places, new)]
        found = model.given(limits[0] + span * new, start)
        peaks = Peaks(*map(np.concatenate, zip(peaks, found, strict=True)))
        # Every point is weighted as a draw from the mixture of all the batches.
        density = np.r_[
            density + _BATCH * proposals[-1].density(places),
            _FIRST + _BATCH * sum(each.density(new) for each in proposals),
        ]
        places = np.r_[places, new]


def effective_size(weights: Floats) -> float:
    """The number of independent draws that `weights`, which add up to 1, are worth."""
    return float(1 / (weights @ weights))


class _Proposal(NamedTuple):
    centre: Floats
    root: Floats
    inverse: Floats

    @classmethod
    def fitted(cls, places: Floats, weights: Floats) -> "_Proposal":
        centre = weights @ places
        away = places - centre
        root = _WIDENING * np.linalg.cholesky(away.T * weights @ away + 1e-10 * np.eye(3))
        return cls(centre, root, np.linalg.inv(root))

    def points(self, first: int) -> Floats:
        ranks = _even_points(first, _BATCH)
        chi_squared = 2 * special.gammaincinv(_FREEDOM / 2, ranks[:, 3:])
        standard = special.ndtri(ranks[:, :3]) * np.sqrt(_FREEDOM / chi_squared)
        points: Floats = self.centre + standard @ self.root.T
        return points

    def density(self, places: Floats) -> Floats:
        distance = (((places - self.centre) @ self.inverse.T) ** 2).sum(axis=1)
        power = (_FREEDOM + 3) / 2
        height = math.gamma(power) / math.gamma(_FREEDOM / 2) / (_FREEDOM * math.pi) ** 1.5
        density: Floats = height / self.root.diagonal().prod() * (1 + distance / _FREEDOM) ** -power
        return density

    def nearest(self, places: Floats, new: Floats) -> Integers:
        old, new = places @ self.inverse.T, new @ self.inverse.T
        return np.asarray(((old * old).sum(axis=1) - 2 * new @ old.T).argmin(axis=1))


def _tempered(log_weights: Floats) -> Floats:
    for power in 0.6 ** np.arange(30):
        weights = np.exp(power * (log_weights - log_weights.max()))
        weights /= weights.sum()
        if effective_size(weights) >= _FEWEST_TO_FIT:
            break
    return np.asarray(weights)


def _even_points(first: int, count: int) -> Floats:
    steps = _PLASTIC ** -np.arange(1.0, 5)
    return np.asarray((0.5 + np.arange(first + 1, first + count + 1)[:, None] * steps) % 1)
