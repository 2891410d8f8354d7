"""The simulated survey's selection function, Σ_j q_j(P, R).

It is the average of the same detection model that decides each planet's fate. For speed, it is
split into a table over the stars (`sensitivity`) and one over the observing window
(`transit_counts`). `direct_selection` in `tests/obvious/survey.py` is the plain sum over stars.
"""

import math
from dataclasses import dataclass
from typing import Self

import numpy as np

from ..arrays import Floats
from ..inference import SelectionMap
from ..population import Region, Shape, log_edges
from ..units import plain_arguments
from .caches import AVERAGES, TABLES
from .sensitivity import sensitivity, spread
from .telescope import Telescope
from .transit_counts import arcs_to_fold, transit_count_chances
from .window import ObservingWindow

RADIUS_BINS = 24
"""A map's radius cells divide evenly into this many bins, for histograms."""

_PERIOD_CELLS = 96
_BAND_CELLS = 16
_WIDEST_RADIUS_CELL = 0.0125  # in ln R
_SIGNAL_STEP = 0.01
_FEWEST_SLICES = 600
_SLICES_PER_JAG = 4
_MOST_ARCS = 600_000
_SLIVER = 1e-6


@dataclass(frozen=True, eq=False)
class _Timing:
    """The effect of the observing window: the mean of P^(−2/3) Pr(k | P) in each period cell.

    It is a table with a row for each period cell. Its columns split that mean by `signals`, which
    is ⅙ ln P + ½ ln k: the part of ln S/N that depends on the period and the number of transits k.
    Most of the table is 0, so it is kept as `bands` of rows, with only the columns that each uses.
    """

    signals: Floats
    bands: tuple[tuple[slice, Floats], ...]

    @classmethod
    def of(cls, signals: Floats, table: Floats) -> Self:
        """Keep the parts of `table` that are not 0."""
        blocks = table.reshape(-1, _BAND_CELLS, len(signals))
        bands = []
        for block, in_use in zip(blocks, blocks.any(axis=1), strict=True):
            (used,) = in_use.nonzero()
            columns = slice(used[0], used[-1] + 1) if len(used) else slice(0)
            bands.append((columns, block[:, columns].copy()))
        return cls(signals, tuple(bands))


_NOTHING = _Timing.of(np.zeros(1), np.zeros(_PERIOD_CELLS))


@plain_arguments()
@TABLES.cached
def selection_map(region: Region, telescope: Telescope) -> SelectionMap:
    """Compute the star-summed selection Σ_j q_j over a region.

    Args:
        region: The range of period and radius.
        telescope: The detector, its stars and its window, such as `SurveySettings().telescope`.

    Returns:
        The map [stars], averaged over each period cell and taken at the centre of each radius cell.
    """
    period_edges, radius_edges = map_edges(region)
    timing = _timing(region.period, telescope.window, telescope.transits_needed)
    sizes = np.log(radius_edges[:-1] * radius_edges[1:] / telescope.noise_ppm)  # ln (R²/noise)
    stars = sensitivity(telescope)(timing.signals[:, None] + sizes)
    values = np.concatenate([weights @ stars[columns] for columns, weights in timing.bands])
    return SelectionMap(period_edges, radius_edges, values)


def map_edges(region: Region) -> tuple[Floats, Floats]:
    """The edges of the cells in the map of `region`: periods [d] and radii [Earth radii]."""
    return log_edges(region.period, _PERIOD_CELLS), radius_cells(region)


def radius_bins(region: Region) -> Floats:
    """The edges of the histogram bins for `region` [Earth radii]. Each is an edge of the map."""
    cells = radius_cells(region)
    return cells[:: len(cells) // RADIUS_BINS]


@TABLES.cached
def radius_cells(region: Region) -> Floats:
    """The edges of the radius cells in the map of `region` [Earth radii]."""
    width = math.log(region.radius[1] / region.radius[0])
    cells = RADIUS_BINS * math.ceil(width / _WIDEST_RADIUS_CELL / RADIUS_BINS)
    return log_edges(region.radius, cells)


def transiting_stars(region: Region, telescope: Telescope, shape: Shape) -> float:
    """The exposure [stars] in `region`, for `shape`, if `telescope` found all that transit."""
    edges = log_edges(region.period, _PERIOD_CELLS)
    mean_fall = -1.5 * np.diff(edges ** (-2 / 3)) / np.diff(np.log(edges))
    return sensitivity(telescope).transiting * float(mean_fall @ _period_shares(region, shape))


def stars_with_enough_transits(region: Region, telescope: Telescope, shape: Shape) -> float:
    """The exposure if every planet with enough observed transits were detected.

    Args:
        region: The range of period and radius.
        telescope: The stars, the window and the number of transits needed.
        shape: The distribution of the planets.

    Returns:
        The exposure [stars].
    """
    bands = _timing(region.period, telescope.window, telescope.transits_needed).bands
    by_period = np.concatenate([weights.sum(axis=1) for _, weights in bands])
    return sensitivity(telescope).transiting * float(by_period @ _period_shares(region, shape))


@TABLES.cached
def _period_shares(region: Region, shape: Shape) -> Floats:
    edges = log_edges(region.period, _PERIOD_CELLS)
    return shape.cell_shares(edges, np.array(region.radius))[:, 0]


@AVERAGES.cached
def _timing(limits: tuple[float, float], window: ObservingWindow, needed: int) -> _Timing:
    longest = min(limits[1], window.stretches[-1, 1] / (needed - 1))
    if longest <= limits[0]:
        return _NOTHING
    cell_width = math.log(limits[1] / limits[0]) / _PERIOD_CELLS
    edges = _slice_edges((limits[0], longest), cell_width, window)
    middles = (edges[:-1] + edges[1:]) / 2
    log_periods = math.log(limits[0]) + middles * cell_width
    index, count, chance = transit_count_chances(window, np.exp(log_periods))
    enough = np.flatnonzero((count >= needed) & (chance > 0))
    if len(enough) == 0:
        return _NOTHING
    index, count, chance = index[enough], count[enough], chance[enough]

    weights = (np.diff(edges) * np.exp(-2 / 3 * log_periods))[index] * chance
    signals = log_periods[index] / 6 + np.log(count) / 2
    steps = (signals - signals.min()) / _SIGNAL_STEP
    columns = int(steps.max()) + 3
    cell = np.minimum(middles.astype(np.intp), _PERIOD_CELLS - 1)[index]
    table = spread(cell * columns + steps, weights, _PERIOD_CELLS * columns)
    return _Timing.of(signals.min() + _SIGNAL_STEP * np.arange(columns), table)


def _slice_edges(
    periods: tuple[float, float], cell_width: float, window: ObservingWindow
) -> Floats:
    """The slices for integrating over `periods` [d], in units of `cell_width` in ln P.

    Gaps make Pr(k | P) jagged: it changes whenever the period changes enough to move the last
    transit by one stretch of observing. The slices resolve this, up to a limit on the total work. A
    very thin slice is added at each end, so that the exposure is above 0 even if planets can be
    detected in only a tiny part of the region.
    """
    end = math.log(periods[1] / periods[0]) / cell_width
    cells = np.append(np.arange(math.ceil(end)), end)
    stretch = float(window.stretches[0, 1])  # the first begins at 0
    wanted = max(_FEWEST_SLICES / end, _SLICES_PER_JAG * cell_width * window.season_days / stretch)
    affordable = (
        _MOST_ARCS / end / arcs_to_fold(window, periods[0] * np.exp(cells[1:] * cell_width))
    )
    slices = np.ceil(np.minimum(wanted, affordable) * np.diff(cells))
    edges = np.interp(np.arange(slices.sum() + 1), np.append(0, np.cumsum(slices)), cells)
    return np.unique(np.append(edges, [end * _SLIVER, end * (1 - _SLIVER)]))
