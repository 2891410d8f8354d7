"""The planets that a survey needs in full: those that transit, and a random sample to plot.

About 95% of planets never transit. Apart from the sample, those are only counted (see `census`).
"""

from dataclasses import dataclass, replace

import numpy as np

from ..arrays import Floats, Integers
from ..population import LogUniform, Region
from .caches import SHORTLISTS
from .census import PlanetRanks, planet_numbers, planet_ranks
from .draws import PlanetPool, Use, draw, merged
from .planets import Planets, Universe, make_orbits, planets_from, radii_of

_SAMPLE = 4400  # the mean size of the sample, safely above the number that the map plots


@dataclass(frozen=True, eq=False)
class _Shortlist:
    """One entry for each listed planet of a pool, in order of level."""

    planets: Planets
    """With log-uniform radii."""
    radius_rank: Floats
    level: Floats
    row: Integers
    """Its place among all planets of the pool, block after block."""


def listed_planets(universe: Universe) -> tuple[Planets, int]:
    """The shortlist of `universe` in order, and the number of planets before the first omitted."""
    listed = _shortlist(universe.pool, universe.box, universe.star_radius)
    existing = _existing(listed, universe)
    planets = listed.planets[existing]
    if not isinstance(universe.shape, LogUniform):
        ranks = listed.radius_rank[existing]
        radius = radii_of(universe.shape, universe.box, ranks, planets.period)
        planets = replace(planets, radius=radius)
    return planets, int(np.searchsorted(listed.level[existing], _sample_level(universe.pool)))


def listed_numbers(universe: Universe) -> Integers:
    """The index of each of the `listed_planets` among all the planets of `universe`."""
    numbers = _numbers(universe.pool, universe.box, universe.star_radius, universe.stars)
    return numbers[
        _existing(_shortlist(universe.pool, universe.box, universe.star_radius), universe)
    ]


def _existing(listed: _Shortlist, universe: Universe) -> Integers | slice:
    count = int(np.searchsorted(listed.level, universe.rate))
    if universe.stars == universe.pool.stars:
        return slice(count)
    return np.flatnonzero(listed.planets.host[:count] < universe.stars)


def _sample_level(pool: PlanetPool) -> float:
    """The level below which every planet is listed, whether or not it transits.

    It is high enough to fill the sample in the smallest universe that uses this pool.
    """
    return _SAMPLE / (pool.blocks[-1].first + 1)


@SHORTLISTS.cached
def _shortlist(pool: PlanetPool, box: Region, star_radius: float) -> _Shortlist:
    parts, rows, passed, sample_level = [], [], 0, _sample_level(pool)
    for block in pool.blocks:
        counted = []
        for piece in draw(block):
            period_rank = piece.rank(Use.PERIOD)
            tilt = piece.rank(Use.INCLINATION)
            _, impact = make_orbits(box, piece.host, period_rank, tilt, star_radius)
            listed = np.flatnonzero((impact < 1) | (piece.level < sample_level))
            parts.append(piece.take(listed))
            rows.append(passed + listed)
            passed += len(impact)
            counted.append((piece.host, period_rank, piece.rank(Use.RADIUS)))
        planet_ranks.keep(PlanetRanks.joining(counted), block)  # saves the census a second draw
    draws, order = merged(parts)
    planets = planets_from(draws, box, LogUniform(), star_radius)
    return _Shortlist(planets, draws.rank(Use.RADIUS), draws.level, np.concatenate(rows)[order])


@SHORTLISTS.cached
def _numbers(pool: PlanetPool, box: Region, star_radius: float, stars: int) -> Integers:
    listed = _shortlist(pool, box, star_radius)
    return planet_numbers(pool, stars, listed.row, listed.level)
