"""The population learned from Kepler, as dots that each stand for the same number of planets."""

from dataclasses import dataclass

import numpy as np

from .. import special
from ..arrays import Floats, Integers
from ..inference import BLIND_BELOW
from ..kepler import KeplerResult
from ..kepler.survey import MAPPED
from ..population import log_centres, log_edges
from ..survey.randomness import Purpose, Stream

_CELLS = (140, 150)


@dataclass(frozen=True, eq=False)
class KeplerDots:
    """`found` and `there` have a period [d] and a radius [Earth radii] in each row."""

    found: Floats
    """The candidates on the map."""
    there: Floats
    """The planets of all the searched stars. There is no dot where Kepler was blind."""
    nearest: Integers
    """For each dot, the candidate that is nearest to it on logarithmic axes."""
    blind_edge: Floats
    """At each period, the radius below which Kepler was blind."""


def kepler_dots(result: KeplerResult, planets_per_dot: int) -> KeplerDots:
    """Draw the population of `result` as dots, each of which stands for `planets_per_dot`."""
    edges = log_edges(MAPPED.period, _CELLS[0]), log_edges(MAPPED.radius, _CELLS[1])
    periods, radii = (log_centres(each) for each in edges)
    widths = np.log([each[1] / each[0] for each in edges])
    seen = result.survey.selection(periods, radii) >= BLIND_BELOW
    density, _ = result.population.density(periods, radii)
    running = np.cumsum(seen * density * widths.prod() * result.stars / planets_per_dot)

    # Stratified sampling: one dot in each unit of the cumulative sum avoids random clumps and
    # holes.
    count = int(running[-1])
    within, *jitter = Stream(0, Purpose.PLANETS).uniform(3 * count).reshape(3, count)
    row, column = np.unravel_index(np.searchsorted(running, np.arange(count) + within), seen.shape)
    there = np.c_[edges[0][row], edges[1][column]] * np.exp(np.transpose(jitter) * widths)

    catalogue = result.catalogue
    found = np.c_[catalogue.period, catalogue.radius]
    found = found[MAPPED.contains(catalogue.period, catalogue.radius)]
    nearest = special.nearest_points(np.log(found), np.log(there))
    blind_edge = np.c_[periods, edges[1][seen.argmax(axis=1)]]
    return KeplerDots(found, there, nearest, blind_edge)
