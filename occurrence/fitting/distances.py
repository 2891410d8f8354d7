"""ABC's distances between simulated and observed catalogues: in count, periods and radii.

These work on many catalogues at once. `tests/obvious/fitting.py` has the plain versions.
"""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Integers
from ..errors import InputError
from .observed import Observed
from .simulator import Catalogues, to_places

_LEAST_COUNT = 0.01
_BUCKETS_PER_VALUE = 64
_Singles = NDArray[np.float32]  # twice as fast, and a distance needs few digits

DISTANCES = ("count", "period", "radius")
"""The order of every list of distances or thresholds: cheapest first."""


class AndersonDarling:
    """The raw two-sample Anderson–Darling statistic against one weighted sample.

        A² = n m/(n + m) · Σ (F − G)² ΔH / (H (1 − H)),  over the pooled points but the last

    F is the weighted sample's ECDF and n its total weight, G is the ECDF of m simulated points,
    and H = (n F + m G)/(n + m).

    Args:
        values: The points of the weighted sample.
        weights: The weight of each.
        top: All values, here and in the simulated samples, lie from 0 to this.
    """

    def __init__(self, values: Floats, weights: Floats, *, top: float) -> None:
        self._values, which = np.unique(values[weights > 0], return_inverse=True)
        merged = np.bincount(which, weights[weights > 0])
        self._weights = merged.astype(np.float32)
        self._below = np.concatenate([[0], merged.cumsum()]).astype(np.float32)
        buckets = _BUCKETS_PER_VALUE * len(self._values)
        self._scale = buckets / top
        held = np.bincount((self._values * self._scale).astype(np.intp), minlength=buckets + 1)
        self._bucket_ranks = np.where(held, -1, held.cumsum()).astype(np.int32)

    def __call__(self, values: Floats, counts: Integers) -> Floats:
        """A² for samples of `counts` points, laid end to end in `values`.

        It is infinite for an empty sample.
        """
        size, gaps, n = len(counts), len(self._below), self._below[-1]
        m, starts = counts.astype(np.float32), counts.cumsum() - counts
        # A² depends only on ranks, so replace each simulated value with the index of the gap
        # between observed values in which it lies.
        first_gaps = np.arange(0, size * gaps, gaps, dtype=np.int32).repeat(counts)
        in_gap = self._ranks(values) + first_gaps
        in_gap.sort()

        passed = np.arange(1, len(values) + 1, dtype=np.float32)
        passed -= starts.astype(np.float32).repeat(counts)
        at_simulated = _terms(self._below.take(in_gap - first_gaps), n, passed, m.repeat(counts))

        in_gaps = np.bincount(in_gap, minlength=size * gaps).reshape(size, gaps)
        before = in_gaps[:, :-1].cumsum(axis=1).astype(np.float32)
        totals = _terms(self._below[1:], n, before, m[:, None]) @ self._weights

        totals[counts > 0] += np.add.reduceat(at_simulated, starts[counts > 0])
        return _ratio(totals.astype(float), float(n) * counts.astype(float))

    def _ranks(self, values: Floats) -> NDArray[np.int32]:
        """`searchsorted`, several times faster: a value in an empty bucket needs no search."""
        ranks: NDArray[np.int32] = self._bucket_ranks.take((values * self._scale).astype(np.intp))
        (unsure,) = (ranks < 0).nonzero()
        ranks[unsure] = self._values.searchsorted(values[unsure])
        return ranks


def _terms(observed: _Singles, n: np.float32, simulated: _Singles, m: _Singles) -> _Singles:
    """n m × each term of A², for unit weight, given how much of each sample lies at or below it."""
    terms: _Singles = observed * m - simulated * n
    terms *= terms
    spread = (n - observed) + (m - simulated)
    spread *= observed + simulated
    spread += np.float32(1e-9)  # the last point is 0/0, and counts as 0
    terms /= spread
    return terms


def _ratio(top: Floats, bottom: Floats) -> Floats:
    """`top / bottom`, and infinite where the bottom is zero."""
    ratio: Floats = np.divide(top, bottom, out=np.full(len(top), np.inf), where=bottom > 0)
    return ratio


class Distances:
    """The three distances from `observed`, with each candidate weighted by its probability."""

    def __init__(self, observed: Observed) -> None:
        if observed.count < _LEAST_COUNT:
            raise InputError(
                "ABC compares simulated catalogues with the observed one, so it needs a region "
                "with at least one plausible candidate."
            )
        self._count = observed.count
        self._period, self._radius = (
            AndersonDarling(to_places(values, edges), observed.probabilities, top=len(edges))
            for values, edges in (
                (observed.periods, observed.selection.period_edges),
                (observed.radii, observed.selection.radius_edges),
            )
        )

    def count(self, catalogues: Catalogues) -> Floats:
        """max(|1 − m/n|, |1 − n/m|) for n observed planets and the m in each of `catalogues`.

        It is infinite for an empty catalogue.
        """
        n, m = self._count, catalogues.counts.astype(float)
        return _ratio(np.abs(m - n), np.minimum(m, n))

    def period(self, catalogues: Catalogues) -> Floats:
        """The Anderson–Darling statistic of the periods in each of `catalogues`."""
        return self._period(catalogues.period_places, catalogues.counts)

    def radius(self, catalogues: Catalogues) -> Floats:
        """The Anderson–Darling statistic of the radii in each of `catalogues`."""
        return self._radius(catalogues.radius_places, catalogues.counts)
