"""Interpolating a completeness between the nodes of a grid, with bounds on the error.

The logarithm of a completeness is nearly straight where the completeness is low, and level where it
is high. So between two nodes it lies between their chord and the extensions of the two neighbouring
chords. Those three lines agree on a grid that resolves the curve, and part where it does not.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats

_LARGEST_ZERO = 1e-4
_UNSEEN_BEND = 3  # at the grid's last node, as a multiple of the bend at the node before


class Bounded(NamedTuple):
    """An estimate, `best`, and bounds on it."""

    low: Floats
    best: Floats
    high: Floats


def interpolate(nodes: Sequence[Floats], values: Floats, places: Sequence[Floats]) -> Bounded:
    """Interpolate a grid along size, and then along period.

    Args:
        nodes: The logarithms of the grid's periods, and those of its sizes.
        values: The completeness at the nodes, with a row for each period. NaN is a blank.
        places: The logarithms of the periods, and of the sizes, at which it is wanted.

    Returns:
        The completeness and its bounds, with a row for each period of `places`.
    """
    # A 0 may be any value that the grid's digits are too few to show.
    offset = values[values > 0].min(initial=_LARGEST_ZERO) if (values == 0).any() else 0.0
    by_size = _along(nodes[1], np.log(values + offset).T, places[1])
    logs = np.array([_along(nodes[0], each.T, places[0]) for each in by_size])
    low, best, high = (
        np.clip(np.exp(each) - offset * (1 + 1e-12), 0, np.nanmax(values))
        for each in (logs[:, 0].min(axis=0), logs[1, 1], logs[:, 2].max(axis=0))
    )
    return Bounded(low, best, high)


def _along(nodes: Floats, logs: Floats, places: Floats) -> Bounded:
    """Interpolate each column of `logs`, which has a row for each of `nodes`."""
    step = np.searchsorted(nodes[1:-1], places)
    after, before = (places - nodes[step])[:, None], (nodes[step + 1] - places)[:, None]
    slopes = np.diff(logs, axis=0) / np.diff(nodes)[:, None]
    first, last = logs[step], logs[step + 1]
    chord = first + slopes[step] * after

    bends = np.pad(-np.diff(slopes, axis=0), ((1, 1), (0, 0)), constant_values=np.nan)
    left, right = bends[step], bends[step + 1]
    alone = np.isnan(left) & np.isnan(right)  # then the whole change may come anywhere in the step
    left, right = (
        np.where(alone, sign * slopes[step], np.where(np.isnan(own), _UNSEEN_BEND * other, own))
        for sign, own, other in ((-1, left, right), (1, right, left))
    )
    left, right = left * after, right * before  # how far each neighbour passes above the chord
    reach, agree = np.minimum(abs(left), abs(right)), left * right > 0
    curve = np.divide(left * right, 2 * (left + right), out=np.zeros_like(left), where=agree)
    # That is a parabola. The more the lines part, the more the bend is a corner between them.
    curve += agree * (np.sign(left) * reach - curve) * reach / (reach + 1)
    offsets = -reach * ~(agree & (left > 0)), curve, reach * ~(agree & (left < 0))
    inside = [np.clip(chord + x, np.minimum(first, last), np.maximum(first, last)) for x in offsets]

    # Beyond the last node the trend may level off, or steepen as much.
    nearest = np.where(after < before, first, last)
    outside = chord - abs(chord - nearest), chord, chord + abs(chord - nearest)
    beyond, blank = (after < 0) | (before < 0), np.isnan(chord)
    return Bounded(
        *(
            np.where(blank, np.fmax(first, last), np.where(beyond, far, near))
            for near, far in zip(inside, outside, strict=True)
        )
    )
