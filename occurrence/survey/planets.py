"""The planets of a simulated universe. They do not depend on the detector or its window."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import numpy as np

from .. import special
from ..arrays import Bools, Floats, Integers
from ..population import (
    LogUniform,
    RadiiByPeriod,
    RadiusQuantiles,
    Region,
    Shape,
    log_uniform_quantiles,
)
from .caches import AVERAGES, TABLES, WHOLE_UNIVERSES
from .draws import Draws, PlanetPool, Use, draw, merged
from .settings import SurveySettings
from .transits import transit_chance

_BUILT_AT_A_TIME = 50_000


@dataclass(frozen=True, eq=False)
class Planets:
    """Arrays with an entry for each planet. The order is random, so any prefix is a fair sample."""

    host: Integers
    """The star's index in the star sample."""
    period: Floats
    """The orbital period [d]."""
    radius: Floats
    """The true radius [Earth radii]."""
    impact: Floats
    """b = (a/R★) cos i. The planet transits if it is below one."""
    phase: Floats
    """The time of the first transit, as a share of the period."""
    noise_deviate: Floats
    """The standard normal deviate that noise adds to this planet's S/N."""
    radius_deviate: Floats
    """The standard normal deviate of the part of its radius error that is not its star's."""

    def __len__(self) -> int:
        return len(self.host)

    def __getitem__(self, chosen: Integers | Bools | slice) -> Self:
        return type(self)(**{name: values[chosen] for name, values in vars(self).items()})


class Universe(NamedTuple):
    """The settings that decide which planets exist. `box` holds their periods and radii."""

    pool: PlanetPool
    box: Region
    shape: Shape
    stars: int
    rate: float
    star_radius: float
    """It changes no planet, but decides which of them transit."""

    @classmethod
    def of(cls, settings: SurveySettings) -> Self:
        """The universe that `settings` describe."""
        pool = PlanetPool.covering(settings)
        box, shape = settings.universe, LogUniform() if pool.sky else settings.shape  # see `draw`
        return cls(pool, box, shape, settings.stars, settings.total_rate, settings.star_radius)


@WHOLE_UNIVERSES.cached
def all_planets(universe: Universe) -> Planets:
    """Build every planet of `universe`."""
    pieces = [vars(piece) for piece in planets_in_pieces(universe, _BUILT_AT_A_TIME)]
    # Each column's pieces are freed as it is joined, which halves the memory needed.
    names = list(pieces[0])
    return Planets(**{name: np.concatenate([each.pop(name) for each in pieces]) for name in names})


@TABLES.cached
def planet_numbered(universe: Universe, index: int) -> Planets:
    """The one planet of `universe` with this `index`, found without keeping all the others."""
    for piece in planets_in_pieces(universe, _BUILT_AT_A_TIME):
        if index < len(piece):
            return piece[np.array([index])]
        index -= len(piece)
    raise IndexError("There is no such planet.")


def planets_in_pieces(universe: Universe, size: int) -> Iterator[Planets]:
    """Yield every planet of `universe` in order, about `size` at a time."""
    levels = np.linspace(0, universe.rate, 2 + int(universe.rate * universe.stars) // size)
    for low, high in pairwise(levels.tolist()):
        yield planets_between(universe, low, high)


def planets_between(universe: Universe, low: float, high: float) -> Planets:
    """The planets that appear in `universe` as its rate rises from `low` to `high` [per star]."""
    draws, _ = merged(
        [
            piece.take(np.flatnonzero(piece.host < universe.stars))
            for block in universe.pool.blocks
            for piece in draw(block, low, high)
        ]
    )
    return planets_from(draws, universe.box, universe.shape, universe.star_radius)


def planets_from(draws: Draws, box: Region, shape: Shape, star_radius: float) -> Planets:
    """The planets that the random numbers in `draws` describe, spread over `box` like `shape`.

    The median star has the radius `star_radius` [solar radii].
    """
    period, impact = make_orbits(
        box, draws.host, draws.rank(Use.PERIOD), draws.rank(Use.INCLINATION), star_radius
    )
    return make_planets(
        box,
        shape,
        host=draws.host,
        period=period,
        impact=impact,
        radius_rank=draws.rank(Use.RADIUS),
        phase=draws.rank(Use.PHASE),
        noise_rank=draws.rank(Use.NOISE),
        radius_error_rank=draws.rank(Use.RADIUS_ERROR),
    )


def make_orbits(
    box: Region, host: Integers, period_rank: Floats, cos_inclination: Floats, star_radius: float
) -> tuple[Floats, Floats]:
    """Turn uniform random numbers into orbits, for a single survey and for its repeats alike.

    Args:
        box: The limits of the universe. Periods are log-uniform between them.
        host: The index of each planet's star.
        period_rank: A uniform random number from 0 to 1 for each planet.
        cos_inclination: cos i, which is uniform for randomly oriented orbits.
        star_radius: The radius of the median star [solar radii].

    Returns:
        The periods [d], and the impact parameters b = (a/R★) cos i.
    """
    period = log_uniform_quantiles(box.period, period_rank)
    return period, cos_inclination / transit_chance(host, period, star_radius)


def make_planets(
    box: Region,
    shape: Shape,
    *,
    host: Integers,
    period: Floats,
    impact: Floats,
    radius_rank: Floats,
    phase: Floats,
    noise_rank: Floats,
    radius_error_rank: Floats | None,
) -> Planets:
    """Put a planet on each orbit from `make_orbits`. A rank is uniform from 0 to 1.

    Args:
        box: The limits of the universe.
        shape: The distribution of the radii.
        host: The index of each planet's star.
        period: Its period [d].
        impact: Its impact parameter.
        radius_rank: The quantile of `shape` at which its radius lies.
        phase: The time of its first transit, as a fraction of the period.
        noise_rank: The quantile of the noise in its S/N.
        radius_error_rank: The quantile of its radius error, or `None` for no error.

    Returns:
        The planets, in the order given.
    """
    return Planets(
        host=host,
        period=period,
        radius=radii_of(shape, box, radius_rank, period),
        impact=impact,
        phase=phase,
        noise_deviate=special.ndtri(noise_rank),
        radius_deviate=(
            np.zeros(len(host)) if radius_error_rank is None else special.ndtri(radius_error_rank)
        ),
    )


def radii_of(shape: Shape, box: Region, rank: Floats, period: Floats) -> Floats:
    """Radii [Earth radii] in `box`, at each `rank` among those of `shape` at that `period` [d]."""
    if shape.separable:
        return quantiles_of(shape, box.radius).radii(rank)
    return _radii_by_period(shape, box).radii(rank, period)


@TABLES.cached
def _radii_by_period(shape: Shape, box: Region) -> RadiiByPeriod:
    return RadiiByPeriod.of(shape, box)


@AVERAGES.cached
def quantiles_of(shape: Shape, limits: tuple[float, float]) -> RadiusQuantiles:
    """The inverse CDF of the radii of `shape` between `limits` [Earth radii], cached."""
    return RadiusQuantiles.of(shape, limits)
