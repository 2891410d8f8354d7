"""Kepler's learned population, as the truth of a simulated universe.

The posterior of that population is a set of equally likely draws. They agree where Kepler saw well,
and differ widely where it was blind. A seed picks one of them.
"""

from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.resources import files
from io import BytesIO

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats
from ..cache import read_only
from ..population import Region, Shape, log_uniform_shares
from ..units import DAYS, EARTH_RADII, plain_arguments
from .randomness import Purpose, Stream

REAL_SKY = Region(period=(0.5, 500), radius=(0.5, 20))
"""The periods at which Kepler's selection is calibrated, and the radii that it can speak for."""

MOST_CROWDED = 10
"""A draw with more planets per star than this is never picked. It could hardly be stable."""

OFFSET_STEP = 2.0**-8
"""The stored draws of ln λ are whole multiples of this away from their mean."""


@dataclass(frozen=True, eq=False)
class SkyDraws:
    """Kepler's posterior over `REAL_SKY`, for G and K dwarfs. It is constant within each cell."""

    period_edges: Floats
    radius_edges: Floats
    density: NDArray[np.float32]
    """λ [planets per star, per unit of ln P and ln R], by radius cell, period cell and draw."""
    blind: Floats
    """The share of each cell in which Kepler was blind, with a row for each radius cell."""

    @cached_property
    def typical(self) -> Floats:
        """The median of `density` by radius cell. The draws come in pairs, mirrored about it."""
        first, mirrored = np.split(self.density, 2, axis=2)
        squared: Floats = (first[..., 0] * mirrored[..., 0]).astype(float)
        return np.sqrt(squared)

    @cached_property
    def rates(self) -> Floats:
        """The rate in all of `REAL_SKY` in each draw [planets per star]."""
        areas = np.outer(np.diff(np.log(self.radius_edges)), np.diff(np.log(self.period_edges)))
        return np.asarray(np.einsum("rp,rpd->d", areas, self.density))

    def overlaps(self, period_edges: Floats, radius_edges: Floats) -> tuple[Floats, Floats]:
        """The length in ln that each cell (rows) shares with `period_edges` and `radius_edges`."""
        return log_overlaps(self.period_edges, period_edges), log_overlaps(
            self.radius_edges, radius_edges
        )


@cache
def sky_draws() -> SkyDraws:
    """The posterior that the Kepler page shows by default, as `build_real_sky.py` stored it."""
    content = (files("occurrence.kepler.data") / "population.npz").read_bytes()
    with np.load(BytesIO(content)) as file:
        table = dict(file)
    offsets = OFFSET_STEP * table["offsets"]
    coefficients = table["mean"][..., None] + np.concatenate([offsets, -offsets], axis=2)
    along_period = np.tensordot(table["period_splines"], coefficients, 1).swapaxes(0, 1)
    density = np.empty((len(table["radius_splines"]), *along_period.shape[1:]), dtype=np.float32)
    for row, splines in zip(density, table["radius_splines"], strict=True):
        row[:] = np.exp(sum(splines[k] * along_period[k] for k in np.flatnonzero(splines)))
    edges = table["period_edges"], table["radius_edges"]
    return read_only(SkyDraws(*edges, density, table["blind"]))


@dataclass(frozen=True)
class RealSky(Shape):
    """One draw from the posterior of Kepler's population.

    Args:
        draw: Its index in `sky_draws()`.
    """

    separable = False

    draw: int

    @classmethod
    @lru_cache(256)
    def of_seed(cls, seed: int) -> "RealSky":
        """The draw that `seed` picks."""
        possible = np.flatnonzero(sky_draws().rates <= MOST_CROWDED)
        return cls(int(possible[int(Stream(seed, Purpose.SKY).uniform(1)[0] * len(possible))]))

    @property
    def rate(self) -> float:
        """The rate in all of `REAL_SKY` [planets per star]."""
        return float(sky_draws().rates[self.draw])

    @plain_arguments(edges=DAYS)
    def period_weights(self, edges: Floats) -> Floats:
        return self.cell_weights(edges, np.array(REAL_SKY.radius))[:, 0]

    @plain_arguments(edges=EARTH_RADII)
    def radius_weights(self, edges: Floats) -> Floats:
        weights: Floats = self.cell_weights(np.array(REAL_SKY.period), edges)[0]
        return weights

    @plain_arguments(period_edges=DAYS, radius_edges=EARTH_RADII)
    def cell_weights(self, period_edges: Floats, radius_edges: Floats) -> Floats:
        rows, columns = sky_draws().overlaps(period_edges, radius_edges)
        weights: Floats = rows.T @ sky_draws().density[:, :, self.draw].T @ columns
        return weights

    def period_places(self, ranks: Floats) -> Floats:
        """Where the periods at the cumulative probabilities `ranks` lie, from 0 to 1 along ln P."""
        periods, _ = _places()
        return np.interp(ranks, _cumulative(self)[0], periods)

    def radius_places(self, ranks: Floats, period_places: Floats) -> Floats:
        """Where the radii at `ranks` lie, from 0 to 1 along ln R, given their `period_places`."""
        periods, radii = _places()
        row = np.searchsorted(periods[1:-1], period_places, side="right")
        return np.interp(row + ranks, _cumulative(self)[1], radii)


@cache
def _places() -> tuple[Floats, Floats]:
    """The cells' edges from 0 to 1: of period, and of radius once for each cell of period."""
    sky = sky_draws()
    radii = np.tile(
        log_uniform_shares(REAL_SKY.radius, sky.radius_edges), len(sky.period_edges) - 1
    )
    return log_uniform_shares(REAL_SKY.period, sky.period_edges), radii


@lru_cache(64)
def _cumulative(shape: RealSky) -> tuple[Floats, Floats]:
    """The CDF of period, and those of radius in each cell of period, plus that cell's index."""
    weights = shape.cell_weights(sky_draws().period_edges, sky_draws().radius_edges)
    running, rows = weights.cumsum(axis=1), np.arange(len(weights))[:, None]
    radii = np.c_[0 * rows, running / running[:, -1:]] + rows
    return np.r_[0, running[:, -1].cumsum()] / weights.sum(), radii.ravel()


def log_overlaps(cells: Floats, bins: Floats) -> Floats:
    """The length in ln that each of `cells` (rows) shares with each of `bins`. Both are edges."""
    logs = np.log(cells)
    return np.diff(np.clip(np.log(bins), logs[:-1, None], logs[1:, None]), axis=1)
