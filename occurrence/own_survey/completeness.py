"""A completeness map on fine cells, from the points of a grid or from injections.

Each node of a grid also stands for the cell around it. A cell with no data is unknown (NaN).
"""

import math
from typing import NamedTuple

import numpy as np

from .. import special
from ..arrays import Bools, Floats, Integers
from ..errors import InputError
from ..population import Region
from .interpolation import Bounded, interpolate
from .recovery import smooth_recovery

MOST_CELLS = 256
"""Along either axis of a finished map."""

_FINE_CELLS, _MOST_NODES_KEPT, _MOST_NODES = 96, 128, 5000
_SAME_NODE = 1e-5  # in the logarithm
_GAP = 3  # a step this many times its neighbours is a hole in the grid
_LEAST_FILLED = 0.25
_PER_CELL, _MOST_BINS, _FEWEST_INJECTIONS = 30, 64, 100
_UNRESOLVED = 5  # where the bounds are further apart than this factor, the search counts as blind
_WELL_FITTED = 0.3  # the standard deviation of a logit that the injections nearby determine
_UNPROVEN = 0.5  # the recoveries expected in all the ground whose completeness is taken as 0


class CompletenessMap(NamedTuple):
    """`values` has a row for each period cell. `extent` is where the data themselves lie.

    `doubt` stacks the four parts of a `SelectionDoubt`, for the completeness alone.
    """

    period_edges: Floats
    size_edges: Floats
    values: Floats
    extent: Region
    doubt: Floats


class _Axis(NamedTuple):
    """In logarithms: the `nodes`, the `edges` of their cells, and the `extent` of the data."""

    nodes: Floats
    edges: Floats
    extent: tuple[float, float]
    is_lattice: bool = True
    """Whether the data lie on the nodes, and not all over the cells."""

    def cell_of(self, logs: Floats) -> Integers:
        return np.searchsorted(self.edges[1:-1], logs, side="right")


def from_grid(period: Floats, size: Floats, completeness: Floats) -> CompletenessMap:
    """Interpolate a completeness grid on to fine cells.

    Args:
        period: Each point's period [d].
        size: Each point's radius or minimum mass [Earth units].
        completeness: Its completeness, from 0 to 1, or NaN for a blank.

    Returns:
        The map. It is NaN around any point of the grid that is absent or blank.
    """
    axes = [_through(_distinct(np.log(values))) for values in (period, size)]
    shape = len(axes[0].nodes), len(axes[1].nodes)
    if max(shape) > _MOST_NODES or len(period) < _LEAST_FILLED * shape[0] * shape[1]:
        raise InputError(
            f"Its {len(period):,} rows have {shape[0]:,} periods and {shape[1]:,} sizes, so they "
            "do not form a grid. A grid has one row for each pair of a period and a size."
        )
    given = ~np.isnan(completeness)
    cell, completeness = _cells(axes, period[given], size[given]), completeness[given]
    values = np.full(shape, np.nan)
    values.flat[cell] = completeness
    if (clash := values.flat[cell] != completeness).any():
        raise InputError(
            f"The point at {period[given][clash][0]:g} d and {size[given][clash][0]:g} has two "
            "different values. If there is a map for each star, average them first."
        )
    return _refined(axes, [axis.nodes for axis in axes], values, ~np.isnan(values))


def from_injections(
    period: Floats, size: Floats, recovered: Bools, weights: Floats | None = None
) -> CompletenessMap:
    """Estimate the completeness from injection and recovery tests.

    Args:
        period: Each point's period [d].
        size: Each point's radius or minimum mass [Earth units].
        recovered: Whether the search recovered it.
        weights: How much it counts. The default is equally.

    Returns:
        The recovered share, smoothed. It is NaN in any empty cell of a grid that has thirty
        injections in each cell on average.
    """
    if len(period) < _FEWEST_INJECTIONS:
        raise InputError(f"A map needs at least {_FEWEST_INJECTIONS} injections.")
    bins = min(max(round(math.sqrt(len(period) / _PER_CELL)), 2), _MOST_BINS)
    axes = [_binned(np.log(values), bins) for values in (period, size)]
    fine = [axis if axis.is_lattice else _between(_fine_edges(axis)) for axis in axes]
    weights = np.ones(len(period)) if weights is None else weights
    weights = weights * weights.sum() / (weights @ weights)  # so they add up to the effective count
    tried, found = (_tally(fine, period, size, each) for each in (weights, weights * recovered))
    if not found.any():
        raise InputError("No injection was recovered.")
    nodes = [axis.nodes for axis in fine]
    logit, error = smooth_recovery(nodes, tried, found)
    values = special.expit(logit)
    order = np.argsort(values, axis=None)
    values.flat[order[(tried * values).flat[order].cumsum() < _UNPROVEN]] = 0

    coarse = _tally(axes, period, size, weights)
    cells = _refined(axes, nodes, values, coarse > 0)
    centres = [_between(np.log(edges)).nodes for edges in cells[:2]]
    crowding = np.maximum(coarse, 1) / np.outer(*(np.diff(axis.edges) for axis in axes))
    low, high, _, assured = cells.doubt
    noise = cells.values * (1 - cells.values) / _at(centres, axes, crowding)

    def lowered(by: Floats) -> Floats:
        return _at(centres, fine, special.expit(logit - by) / special.expit(logit))

    # Where few were recovered the surface is an extrapolation, and real tails fall faster than it.
    low, assured = (
        low * lowered(2 * np.maximum(error - _WELL_FITTED, 0)),
        assured * lowered(2 * error),
    )
    return cells._replace(doubt=np.array([low, high, noise, assured]))


def doubt_of(bounds: Bounded) -> Floats:
    """The `doubt` of a map whose only error is that of interpolation, within these `bounds`."""
    low, best, high = bounds
    return np.array([low, high, 0 * best, low * (high <= _UNRESOLVED * low)])


def _tally(axes: list[_Axis], period: Floats, size: Floats, weights: Floats) -> Floats:
    shape = len(axes[0].nodes), len(axes[1].nodes)
    return np.bincount(_cells(axes, period, size), weights, math.prod(shape)).reshape(shape)


def _at(places: list[Floats], axes: list[_Axis], values: Floats) -> Floats:
    """The `values` of the cells of `axes`, at each pair of the logarithms `places`."""
    return np.asarray(values[np.ix_(*map(_Axis.cell_of, axes, places))])


def _cells(axes: list[_Axis], period: Floats, size: Floats) -> Integers:
    return axes[0].cell_of(np.log(period)) * len(axes[1].nodes) + axes[1].cell_of(np.log(size))


def _distinct(logs: Floats) -> Floats:
    nodes = np.unique(logs)
    return nodes[np.diff(nodes, prepend=-np.inf) > _SAME_NODE]


def _through(nodes: Floats) -> _Axis:
    """An axis whose data lie on `nodes`. A hole between them gets empty nodes at its two ends."""
    if len(nodes) < 2:
        raise InputError("A map needs at least two different periods and two different sizes.")
    steps = np.diff(nodes)
    beside = np.maximum(np.r_[0, steps[:-1]], np.r_[steps[1:], 0])
    holes = steps > _GAP * beside
    holes[[0, -1]] = False  # the first step of an evenly spaced grid is long in the logarithm
    empty = np.r_[(nodes[:-1] + beside)[holes], (nodes[1:] - beside)[holes]]
    extent, nodes = (nodes[0], nodes[-1]), np.sort(np.r_[nodes, empty])
    first, last = nodes[0] - steps[:2].min() / 2, nodes[-1] + steps[-2:].min() / 2
    return _Axis(nodes, np.r_[first, (nodes[:-1] + nodes[1:]) / 2, last], extent)


def _binned(logs: Floats, bins: int) -> _Axis:
    distinct = np.unique(logs)
    if len(distinct) <= 1.5 * bins or np.ptp(distinct) < _SAME_NODE:
        return _through(_distinct(distinct))
    # Injections drawn from 2 to 60 d begin just above 2 d, and should cover 2 to 60 d.
    reach = np.ptp(distinct) / bins / 4
    low, high = _round_beyond(distinct[0], -reach), _round_beyond(distinct[-1], reach)
    return _between(np.linspace(low, high, bins + 1))


def _between(edges: Floats) -> _Axis:
    return _Axis((edges[:-1] + edges[1:]) / 2, edges, (edges[0], edges[-1]), is_lattice=False)


def _round_beyond(log: float, reach: float) -> float:
    """The logarithm of the roundest number between exp(log) and exp(log + reach)."""
    for digits in range(1, 8):
        step = 10.0 ** (math.floor(log / math.log(10)) + 1 - digits)
        steps = round(math.exp(log) / step, 9)
        beyond = math.log(step * (math.ceil(steps) if reach > 0 else math.floor(steps)))
        if abs(beyond - log) <= abs(reach):
            return beyond
    return log


def _refined(
    axes: list[_Axis], nodes: list[Floats], values: Floats, known: Bools
) -> CompletenessMap:
    """Interpolate the `values` at `nodes`, within the cells of `axes` that are `known`."""
    if not (values > 0).any():
        raise InputError("The completeness is 0 or blank everywhere.")
    edges = [_fine_edges(axis) for axis in axes]
    centres = [_between(each).nodes for each in edges]
    blank = _at(centres, axes, np.where(known, 0.0, np.nan))
    bounds = Bounded(*(each + blank for each in interpolate(nodes, values, centres)))
    period, size = ((_tidy(axis.extent[0], 3), _tidy(axis.extent[1], 3)) for axis in axes)
    ends = [np.array([_tidy(log, 12) for log in each]) for each in edges]
    within = [_clipped(limits, each) for limits, each in zip((period, size), ends, strict=True)]
    return CompletenessMap(ends[0], ends[1], bounds.best, Region(*within), doubt_of(bounds))


def _tidy(log: float, digits: int) -> float:
    return float(f"{math.exp(log):.{digits}g}")


def _clipped(limits: tuple[float, float], edges: Floats) -> tuple[float, float]:
    low, high = max(limits[0], edges[0]), min(limits[1], edges[-1])
    return (low, high) if low < high else (edges[0], edges[-1])


def _fine_edges(axis: _Axis) -> Floats:
    edges = axis.edges
    if len(axis.nodes) > _MOST_NODES_KEPT:
        return np.linspace(edges[0], edges[-1], _MOST_NODES_KEPT + 1)
    parts = np.ceil(np.round(np.diff(edges) * _FINE_CELLS / np.ptp(edges), 6)).clip(min=1)
    return np.asarray(np.interp(np.arange(parts.sum() + 1), np.r_[0, np.cumsum(parts)], edges))
