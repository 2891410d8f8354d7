"""The observing window: when the telescope is observing, and how many transits it sees."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..arrays import Bools, Floats
from ..cache import read_only
from ..units import DAYS, plain_arguments


@plain_arguments(season_days=DAYS, cycle_days=DAYS)
@dataclass(frozen=True)
class ObservingWindow:
    """An observing season that starts at time 0 and has regular gaps.

    Args:
        season_days: The length of the season [d].
        gap_fraction: The fraction of each cycle that is lost. The gap comes at the cycle's end.
        cycle_days: The time from the start of one gap to the start of the next [d].
    """

    season_days: float
    gap_fraction: float
    cycle_days: float

    @cached_property
    def stretches(self) -> Floats:
        """The start and end [d] of each unbroken stretch of observing, one to a row."""
        if self.gap_fraction == 0:
            return read_only(np.array([[0, self.season_days]]))
        return read_only(self._in_each_cycle(0, 1 - self.gap_fraction))

    @property
    def gaps(self) -> Floats:
        """The start and end [d] of each gap, one to a row."""
        return self._in_each_cycle(1 - self.gap_fraction, 1)

    @property
    def observed_days(self) -> float:
        """The length of the season, less its gaps [d]."""
        return float(np.diff(self.stretches).sum())

    @plain_arguments(times=DAYS)
    def observes(self, times: Floats) -> Bools:
        """Which `times` [d] lie in the season and outside the gaps."""
        outside_gaps = times / self.cycle_days % 1 < 1 - self.gap_fraction
        return (times >= 0) & (times < self.season_days) & outside_gaps

    @plain_arguments(period=DAYS)
    def transits_in_season(self, period: Floats, phase: Floats) -> Floats:
        """Count transits, ignoring the gaps.

        Args:
            period: Orbital periods [d].
            phase: The time of each planet's first transit, as a fraction of its period.

        Returns:
            For each planet, how many of the times (phase + n) × period lie in the season.
        """
        count: Floats = np.ceil(self.season_days / period - phase)
        return count

    @plain_arguments(period=DAYS)
    def transits_observed(self, period: Floats, phase: Floats) -> Floats:
        """Count the transits that lie in the season and outside the gaps.

        This takes a few steps however many transits there are. `count_transits` in
        `tests/obvious/survey.py` is the plain version.

        Args:
            period: Orbital periods [d].
            phase: The time of each planet's first transit, as a fraction of its period.

        Returns:
            The number for each planet.
        """
        count = self.transits_in_season(period, phase)
        if self.gap_fraction == 0:
            return count
        # At a time x, in cycles, ⌊x + gap fraction⌋ − ⌊x⌋ is one in a gap and zero outside.
        step = period / self.cycle_days
        first = phase * step
        pairs = (count, count), (step, step), (first + self.gap_fraction, first)
        with_gaps, without = _floor_sum(*map(np.concatenate, pairs)).reshape(2, -1)
        observed: Floats = count - (with_gaps - without)
        return observed

    @plain_arguments(period=DAYS)
    def transit_bounds(self, period: Floats, phase: Floats) -> tuple[Floats, Floats]:
        """Bound `transits_observed` cheaply.

        A gap or a stretch of length T holds T / period transits, rounded either down or up.

        Args:
            period: Orbital periods [d].
            phase: The time of each planet's first transit, as a fraction of its period.

        Returns:
            The smallest and largest possible number for each planet.
        """
        count = self.transits_in_season(period, phase)
        if self.gap_fraction == 0:
            return count, count
        cycles = self.season_days / self.cycle_days
        whole, begun = math.floor(cycles), math.ceil(cycles)
        in_gap = self.gap_fraction * self.cycle_days / period
        in_stretch = (1 - self.gap_fraction) * self.cycle_days / period
        return (
            np.maximum(whole * np.floor(in_stretch), count - begun * np.ceil(in_gap)),
            np.minimum(begun * np.ceil(in_stretch), count - whole * np.floor(in_gap)),
        )

    def _in_each_cycle(self, start: float, end: float) -> Floats:
        cycles = np.arange(math.ceil(self.season_days / self.cycle_days))[:, None]
        spans = np.minimum((cycles + np.array([start, end])) * self.cycle_days, self.season_days)
        kept: Floats = spans[spans[:, 0] < spans[:, 1]]
        return kept


def _floor_sum(terms: Floats, slope: Floats, offset: Floats) -> Floats:
    """Σ ⌊slope × n + offset⌋ over n = 0 … terms − 1, in a few steps however many terms.

    The sum counts the grid points under a line. Take out the whole parts of slope and offset, then
    count the rest with the axes swapped. As in Euclid's algorithm, the problem shrinks each time.
    """
    total = np.zeros(len(terms))
    unfinished = np.arange(len(terms))
    while len(unfinished):
        whole_slope, whole_offset = np.floor(slope), np.floor(offset)
        total[unfinished] += terms * (whole_slope * (terms - 1) / 2 + whole_offset)
        slope = slope - whole_slope
        top = slope * terms + (offset - whole_offset)
        (left,) = (top >= 1).nonzero()
        unfinished, top, slope = unfinished[left], top[left], 1 / slope[left]
        terms = np.floor(top)
        offset = (top - terms) * slope
    return total
