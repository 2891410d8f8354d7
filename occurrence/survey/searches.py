"""Running the transit search on a universe's transiting planets, its shortlist, or all its planets.

Each of these searches is slower than the one before, and each is cached. Moving a slider needs only
the first.
"""

from dataclasses import dataclass

import numpy as np

from .caches import TABLES, TRANSITING, WHOLE_UNIVERSES
from .findings import Findings
from .planets import Planets, Universe, all_planets
from .settings import SurveySettings
from .shortlist import listed_planets


@dataclass(frozen=True, eq=False)
class SearchedShortlist:
    """The outcome of the search for each planet of `listed_planets`."""

    findings: Findings
    unbroken: int
    """The list omits no planet before this row, so up to here a planet's row is its index."""


@TABLES.cached
def search_transiting(settings: SurveySettings) -> Findings:
    """Search the planets that transit in the universe of `settings`."""
    return Findings.of(_transiting(Universe.of(settings)), settings)


@TABLES.cached
def search_shortlist(settings: SurveySettings) -> SearchedShortlist:
    """Search the shortlist of the universe of `settings`."""
    planets, unbroken = listed_planets(Universe.of(settings))
    return SearchedShortlist(Findings.of(planets, settings), unbroken)


@WHOLE_UNIVERSES.cached
def search_everything(settings: SurveySettings) -> Findings:
    """Search every planet in the universe of `settings`."""
    return Findings.of(all_planets(Universe.of(settings)), settings)


@TRANSITING.cached
def never_transiting(universe: Universe, limit: int) -> Planets:
    """Those of the first `limit` planets of `universe` that never transit."""
    planets, unbroken = listed_planets(universe)
    sample = planets[: min(limit, unbroken)]
    return sample[np.flatnonzero(sample.impact >= 1)]


@TRANSITING.cached
def _transiting(universe: Universe) -> Planets:
    planets, _ = listed_planets(universe)
    return planets[np.flatnonzero(planets.impact < 1)]
