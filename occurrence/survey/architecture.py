"""How planets are shared among the stars: the one model behind a survey and its repeats."""

import math
from typing import NamedTuple, Self, TypeVar

import numpy as np

from ..arrays import Floats, Integers
from .randomness import Bits, Stream, as_uniform
from .settings import SurveySettings

_PerPlanet = TypeVar("_PerPlanet", Floats, Integers, Bits)


class Architecture(NamedTuple):
    """Planets come in systems of `size`, and the planets of a system share one orbital plane.

    At a rate f there are f / `size` systems per star. If `flat`, a star has at most one system.
    Otherwise the planets are independent: each is a system of one, and a star has a Poisson number.

    The systems can be drawn in two orders. A survey draws them by level, so that raising the rate
    only adds planets (see `draws`). Its repeats draw them by star, which is faster.
    """

    flat: bool
    size: int

    @classmethod
    def of(cls, settings: SurveySettings) -> Self:
        """The architecture that `settings` describe."""
        return cls(settings.flat, settings.system_size if settings.flat else 1)

    def by_level(self, stream: Stream, stars: int, rate: float) -> tuple[Floats, Integers]:
        """Draw planets from `stream` for `stars` stars, up to the `rate` [planets per star].

        Returns:
            Each planet's level [planets per star], in increasing order, and its star. Independent
            planets get their stars from `hosts`, so for them the second array is empty.
        """
        if not self.flat:
            return stream.arrivals(stars, rate), np.empty(0, dtype=np.intp)
        # A level that is uniform from 0 to `size` is below f with the probability f / `size`.
        level = self.size * stream.uniform(stars)
        hosts = np.flatnonzero(level < rate)
        host = self.for_each_planet(hosts[np.argsort(level[hosts], kind="stable")])
        return level[host], host

    def hosts(self, drawn: Integers, bits: Bits, stars: int) -> Integers:
        """Each planet's star: the one `drawn` by `by_level`, or one of `stars` chosen by `bits`."""
        # If the total is Poisson, then choosing stars at random gives each a Poisson number.
        return drawn if self.flat else (as_uniform(bits) * stars).astype(np.intp)

    def by_star(self, stream: Stream, stars: int, rate: float, share: float) -> Integers:
        """Draw systems from `stream` for `stars` stars, at the `rate` [planets per star].

        Returns:
            The star of each system, in increasing order, for a random `share` of the systems.
        """
        per_star = rate / self.size * share
        if not self.flat:
            return stream.arrivals(per_star, stars).astype(np.intp)
        # Scatter Poisson points along the list of stars, and give a system to each star that gets
        # at least one. That happens with the probability 1 − e^(−density).
        host = stream.arrivals(-math.log1p(-per_star), stars).astype(np.intp)
        return host[np.diff(host, prepend=-1) > 0]

    def for_each_planet(self, of_systems: _PerPlanet) -> _PerPlanet:
        """Give each planet its system's value in `of_systems`, such as its star or its tilt."""
        return of_systems.repeat(self.size) if self.size > 1 else of_systems
