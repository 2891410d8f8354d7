"""The exact probability of observing k transits at period P, for a uniformly random phase.

Fold the stretches of observing on the planet's period, so that each becomes an arc on a circle. A
planet whose phase is covered by k arcs has k observed transits, so Pr(k | P) is the fraction of the
circle that is covered k times. `count_transits` in `tests/obvious/survey.py` is the plain version,
which lists every transit.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Integers
from .window import ObservingWindow

_BATCH_ARCS = 32_000  # few enough to fit in the processor's cache


class Chances(NamedTuple):
    """A sparse table: each `chance` is a contribution to Pr(k = `transits`) at period `row`."""

    row: Integers
    transits: Integers
    chance: Floats


def transit_count_chances(window: ObservingWindow, periods: Floats) -> Chances:
    """The distribution of the number of transits that `window` sees, at each of `periods` [d]."""
    parts = (_tally(chosen, depth, chance) for chosen, depth, chance in _piles(window, periods))
    return Chances(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def arcs_to_fold(window: ObservingWindow, periods: Floats) -> Floats:
    """The cost of each of `periods` [d]: an arc per stretch of `window`, or a few per transit."""
    arcs: Floats = np.minimum(len(window.stretches), 3 * (window.season_days / periods + 1))
    return arcs


def _piles(window: ObservingWindow, periods: Floats) -> Iterator[tuple[Integers, Integers, Floats]]:
    stretches = window.stretches
    arcs = arcs_to_fold(window, periods)
    group = np.where(arcs < len(stretches), np.log2(arcs).astype(np.intp), 0)
    for number, chosen in _batches(group, arcs):
        period = periods[chosen, None]
        if number == 0:
            depth, places = _pile_up(stretches.ravel() / period)
            yield chosen, depth, np.diff(places)
            continue
        # With far fewer transits than stretches, it is quicker to fold the transits on the cycle.
        # A first transit before the `remainder` leaves room for one transit more than a later one.
        fitting, remainder = np.divmod(window.season_days, period)
        for transits, start, end in ((fitting + 1, 0, remainder), (fitting, remainder, period)):
            depth, places = _pile_up(_arcs_of_transits(window, period, transits))
            days = _days_below(places, end, window) - _days_below(places, start, window)
            yield chosen, depth, np.diff(days) / period


def _batches(group: Integers, arcs: Floats) -> Iterator[tuple[int, Integers]]:
    """Split each group into batches of about `_BATCH_ARCS` arcs. Yields (group, indices) pairs."""
    for number in np.unique(group).tolist():
        members = np.flatnonzero(group == number)
        count = min(int(arcs[members].sum()) // _BATCH_ARCS + 1, len(members))
        yield from ((number, batch) for batch in np.array_split(members, count))


def _arcs_of_transits(window: ObservingWindow, period: Floats, transits: Floats) -> Floats:
    """For the nth transit, the arc of the cycle in which the first must fall for it to be seen."""
    n = np.arange(max(transits.max(), 1))
    starts = -n * period / window.cycle_days
    ends = starts + (1 - window.gap_fraction) * (n < transits)
    return np.stack([starts, ends], axis=2).reshape(len(period), -1)


def _days_below(places: Floats, until: Floats | float, window: ObservingWindow) -> Floats:
    """How much of the time from 0 to `until` [d] lies before each of the `places` in its cycle."""
    cycles, rest = np.divmod(until / window.cycle_days, 1)
    days: Floats = window.cycle_days * (cycles * places + np.minimum(places, rest))
    return days


def _pile_up(arcs: Floats) -> tuple[Integers, Floats]:
    """Count how many arcs cover each part of a circle, for each row of `arcs`.

    A row holds start, end, start, end… in turns, and its first start is 0. Returns the number of
    arcs that cover each interval, and the intervals' edges from 0 to 1.
    """
    turns = np.floor(arcs)
    at_zero = (turns[:, 1::2] - turns[:, ::2]).sum(axis=1, keepdims=True).astype(np.intp)
    # Sorting whole numbers is fastest: the place in the high bits, "is an end" in the lowest.
    events = ((arcs - turns) * 2.0**52).astype(np.int64) << 1
    events[:, 1::2] += 1
    events.sort(axis=1)
    depth = at_zero + np.cumsum(1 - 2 * (events & 1), axis=1)
    return depth, np.hstack([(events >> 1) * 2.0**-52, np.ones((len(arcs), 1))])


def _tally(chosen: Integers, depth: Integers, chance: Floats) -> Chances:
    """Add up, in each row, the chances of equal depth."""
    least = depth.min(axis=1)
    widths = depth.max(axis=1) - least + 1
    offsets = np.cumsum(widths) - widths - least
    sums = np.bincount((depth + offsets[:, None]).ravel(), chance.ravel()).astype(float)
    row = np.arange(len(chosen)).repeat(widths)
    return Chances(chosen[row], np.arange(len(row)) - offsets[row], sums)
