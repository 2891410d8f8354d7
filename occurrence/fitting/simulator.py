"""Simulating many catalogues of a power-law population at once.

The detected planets are themselves a Poisson process, so the undetected ones need not be drawn.
Their number is Poisson with mean F0 E, and they are distributed as λ × Σ q. The counts are drawn
first. Periods and then radii are drawn only when they are asked for, because ABC rejects most
catalogues before it needs them. `PlainModel.simulate` in `tests/obvious/fitting.py` is the plain
version.

A period or a radius is held as a *place*, which is a fractional cell index on the selection map:
2.5 is the middle of the third cell.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Self

import numpy as np

from ..arrays import Bools, Floats, Integers
from ..inference import SelectionMap
from ..population.power_law import power_shares

# Enough catalogues to be worth a NumPy call, and few enough to stay in the processor's cache.
_BATCH = 800
_BATCH_PLANETS = 100_000
_TABLES = 64


def to_places(values: Floats, edges: Floats) -> Floats:
    """The fractional cell index of each of `values`, on the logarithmic grid with these `edges`."""
    places: Floats = np.interp(np.log(values), np.log(edges), np.arange(len(edges)))
    return places


class Simulator:
    """Makes the catalogues that a survey with this `selection` would find."""

    def __init__(self, selection: SelectionMap) -> None:
        self.selection = selection
        # Given a period, only ratios along its row matter, and single precision holds those.
        highest = selection.values.max(axis=1)
        self.by_radius = (selection.values.T / np.where(highest, highest, 1)).astype("f4", "C")

    def __call__(self, populations: Floats, rng: np.random.Generator) -> Iterator["Catalogues"]:
        """One catalogue for each row of `populations`, in batches that are small enough to hold."""
        for first in range(0, len(populations), _BATCH):
            f0, radius_slopes, period_slopes = populations[first : first + _BATCH].T
            shares = power_shares(self.selection.radius_edges, radius_slopes)
            exposures = power_shares(self.selection.period_edges, period_slopes)
            exposures *= shares @ self.selection.values.T
            counts = rng.poisson(f0 * exposures.sum(axis=1)).astype(np.intp)  # 32 bits in a browser
            cuts = np.flatnonzero(np.diff(counts.cumsum() // _BATCH_PLANETS)) + 1
            for start, end in zip([0, *cuts], [*cuts, len(counts)], strict=True):
                yield Catalogues(
                    self, rng, counts[start:end], shares[start:end], exposures[start:end]
                )


@dataclass(eq=False)
class Catalogues:
    """Catalogues with `counts` planets each. Arrays of planets list one catalogue after another."""

    simulator: Simulator
    rng: np.random.Generator
    counts: Integers
    radius_shares: Floats
    period_exposures: Floats
    """Each period cell's part of the exposure [stars], with a row for each catalogue."""
    _period_places: Floats | None = None

    def __len__(self) -> int:
        return len(self.counts)

    def __getitem__(self, keep: Bools) -> Self:
        """The chosen catalogues. They keep any periods already drawn, but not their radii."""
        places = self._period_places
        return type(self)(
            self.simulator,
            self.rng,
            self.counts[keep],
            self.radius_shares[keep],
            self.period_exposures[keep],
            None if places is None else places[keep.repeat(self.counts)],
        )

    @property
    def period_places(self) -> Floats:
        """Each planet's period, as a fractional cell index."""
        if self._period_places is None:
            self._period_places = self._draw_periods()
        return self._period_places

    @cached_property
    def radius_places(self) -> Floats:
        """Each planet's radius as a fractional cell index, drawn given its period."""
        period_cells = self.period_places.astype(np.intp)
        ends = np.concatenate([[0], self.counts.cumsum()])
        places = np.empty(ends[-1])
        for first in range(0, len(self), _TABLES):
            last = min(first + _TABLES, len(self))
            planets = slice(ends[first], ends[last])
            places[planets] = self._draw_radii(slice(first, last), period_cells[planets])
        return places

    def _draw_periods(self) -> Floats:
        size, cells = self.period_exposures.shape
        cdfs = _Cdfs(cells, size)
        totals = self.period_exposures.sum(axis=1)
        np.divide(self.period_exposures.T, np.where(totals, totals, 1), out=cdfs.weights)
        return cdfs.draw(np.arange(size).repeat(self.counts), self.rng)

    def _draw_radii(self, catalogues: slice, period_cells: Integers) -> Floats:
        shares, values = self.radius_shares[catalogues].T.astype("f4"), self.simulator.by_radius
        (cells, size), periods = shares.shape, values.shape[1]
        cdfs = _Cdfs(cells, size * periods)  # one for each catalogue and period cell
        np.einsum("rc,rp->rcp", shares, values, out=cdfs.weights.reshape(cells, size, periods))
        firsts = np.arange(0, size * periods, periods).repeat(self.counts[catalogues])
        return cdfs.draw(firsts + period_cells, self.rng)


class _Cdfs:
    """Inverse-CDF sampling from many distributions over the same cells, for one use.

    Fill `weights`, which has a row for each cell and a column for each distribution, then `draw`.
    """

    def __init__(self, cells: int, columns: int) -> None:
        # Bisection needs a power of two, so pad the table with rows of infinity.
        self._below = np.empty((2 ** (cells - 1).bit_length() + 1, columns), np.float32)
        self._below[0], self._below[cells + 1 :] = 0, np.inf
        self.weights = self._below[1 : cells + 1]

    def draw(self, columns: Integers, rng: np.random.Generator) -> Floats:
        """A place from each of the distributions that `columns` names."""
        for before, row in pairwise(self.weights):  # several times faster than cumsum
            row += before
        below, width, at = self._below, self._below.shape[1], columns.copy()
        targets = self.weights[-1].take(at) * (1 - rng.random(len(at), dtype=np.float32))
        step = len(below) - 1
        while step := step // 2:
            at += (below[step:].take(at) < targets) * (step * width)
        low, high = below.take(at), below[1:].take(at)
        within = (targets - low) / (high - low + 1e-37) * 0.999999  # never on the next cell's edge
        places: Floats = at // width + within
        return places
