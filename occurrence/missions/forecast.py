"""A mission's expected yield: its selection Q, integrated against Kepler's population λ.

    expected detections = ∫ λ(P, R) Q(P, R) d ln P d ln R

Each posterior draw of λ gives one value, and together they give the interval. `monte_carlo_yields`
in `tests/obvious/missions.py` simulates the planets one by one instead.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError, expect
from ..learning import LARGEST_BLIND_SHARE
from ..population import Region
from ..survey import Telescope, selection_map
from ..survey.caches import AVERAGES
from ..survey.real_sky import REAL_SKY, sky_draws
from ..survey.selection import map_edges

EARTHS = Region(period=(237, 500), radius=(0.5, 1.5))
"""SAG13's habitable zone around a Sun-like star, as far out as Kepler is calibrated."""

SIZES: Mapping[str, Region] = {
    "Under 2 R⊕": Region(REAL_SKY.period, (REAL_SKY.radius[0], 2)),
    "2–4 R⊕": Region(REAL_SKY.period, (2, 4)),
    "Over 4 R⊕": Region(REAL_SKY.period, (4, REAL_SKY.radius[1])),
}

WIDEST_SUPPORTED = 3
"""A yield whose interval spans more than this factor rests on too few of Kepler's planets."""

_QUANTILES = np.array([0.025, 0.5, 0.975])


@dataclass(frozen=True, eq=False)
class Yield:
    """The mean number of detections, as far as Kepler lets us know it.

    The count of one mission scatters about that mean as well, by its square root.

    Attributes:
        draws: The mean in each posterior draw of Kepler's population.
        interval: The central 95% of the draws.
        median: Their median, or `None` if the yield is `extrapolated`.
    """

    draws: Floats = field(repr=False)
    interval: tuple[float, float]
    median: float | None

    @property
    def extrapolated(self) -> bool:
        """Whether it rests mostly on planets like those that Kepler could hardly see."""
        return self.median is None


@dataclass(frozen=True, eq=False)
class Forecast:
    """A mission's expected detections between 0.5 and 500 d, and 0.5 and 20 Earth radii.

    Attributes:
        total: All of them.
        by_size: Those of each of `SIZES`. In each draw they add up to the total.
        earths: Those in `EARTHS`, which are counted among the smallest size too.
    """

    total: Yield
    by_size: Mapping[str, Yield]
    earths: Yield


@AVERAGES.cached
def forecast(telescope: Telescope) -> Forecast:
    """Forecast a mission's yield, if its stars have planets like Kepler's G and K dwarfs.

    Args:
        telescope: The mission, such as `load_preset("plato").settings.telescope`.

    Returns:
        The expected detections with their 95% intervals: in all, by size, and of Earths.

    Example:
        >>> from occurrence.presets import load_preset
        >>> plato = forecast(load_preset("plato").settings.telescope)
        >>> 800 < plato.total.median < 1000, plato.earths.median
        (True, None)
    """
    expect(telescope, Telescope, "use settings.telescope")
    *sizes, earths = (_sums(telescope, REAL_SKY, part) for part in (*SIZES.values(), EARTHS))
    by_size = {name: _summary(sums) for name, sums in zip(SIZES, sizes, strict=True)}
    return Forecast(_summary(np.sum(sizes, axis=0)), by_size, _summary(earths))


@AVERAGES.cached
def expected_yield(telescope: Telescope, region: Region) -> Yield:
    """Forecast a mission's yield in one box.

    Args:
        telescope: The mission.
        region: Any range of period and radius within 0.5–500 d and 0.5–20 Earth radii.

    Returns:
        The expected detections, with their 95% interval.
    """
    expect(telescope, Telescope, "use settings.telescope")
    for axis in ("period", "radius"):
        (low, high), (least, most) = getattr(region, axis), getattr(REAL_SKY, axis)
        if low < least or high > most:
            raise InputError(f"A forecast needs a {axis} range within {least:g} to {most:g}.")
    return _summary(_sums(telescope, region, region))


def _sums(telescope: Telescope, mapped: Region, part: Region) -> Floats:
    """The yield from `part` of the region `mapped` in each draw.

    Two more entries follow: a typical yield, and the part of it from where Kepler was blind.
    """
    # Matrix products are avoided: they are slow in a browser, where NumPy has no BLAS.
    sky, (by_period, by_radius) = sky_draws(), _onto_cells(mapped, part)
    exposures = by_period(by_radius(selection_map(mapped, telescope).values.T).T).T
    periods, radii = by_period.cells, by_radius.cells
    in_reach = _reached(exposures.T)
    density = sky.density[radii, periods][:, in_reach]
    draws = np.einsum("rp,rpd->d", exposures[:, in_reach].astype(np.float32), density)
    typical = exposures * sky.typical[radii, periods]
    return np.append(draws, [typical.sum(), np.vdot(typical, sky.blind[radii, periods])])


class _Rebinning(NamedTuple):
    """Integrates the rows of a map over the sky's `cells`. Each row overlaps only one or two."""

    cells: slice
    rows: Integers
    lengths: Floats
    starts: Integers

    @classmethod
    def of(cls, overlaps: Floats) -> Self:
        cells, rows = np.nonzero(overlaps)
        starts = np.flatnonzero(np.diff(cells, prepend=-1))
        return cls(_reached(overlaps), rows, overlaps[cells, rows][:, None], starts)

    def __call__(self, values: Floats) -> Floats:
        return np.add.reduceat(values[self.rows] * self.lengths, self.starts)


@AVERAGES.cached
def _onto_cells(mapped: Region, part: Region) -> tuple[_Rebinning, _Rebinning]:
    """For period and for radius: from the map of `mapped` to the sky's cells within `part`."""
    period_edges, radius_edges = map_edges(mapped)
    rows, columns = sky_draws().overlaps(
        period_edges.clip(*part.period), radius_edges.clip(*part.radius)
    )
    return _Rebinning.of(rows), _Rebinning.of(columns)


def _reached(overlaps: Floats) -> slice:
    """The rows from the first that is not all 0 to the last."""
    cells = np.flatnonzero(overlaps.any(axis=1))
    return slice(int(cells[0]), int(cells[-1]) + 1) if len(cells) else slice(0)


def _summary(sums: Floats) -> Yield:
    draws, (typical, blind) = sums[:-2], sums[-2:]
    places = _QUANTILES * (len(draws) - 1)
    low, median, high = np.interp(places, np.arange(len(draws)), np.sort(draws)).tolist()
    supported = blind <= LARGEST_BLIND_SHARE * typical and high <= WIDEST_SUPPORTED * low
    return Yield(draws, (low, high), median if supported else None)
