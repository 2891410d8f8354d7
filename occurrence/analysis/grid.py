"""Rates in a table of periods by radii."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ..errors import InputError
from ..population import MASS_AXIS, Region
from ..population.region import checked_edges
from ..units import DAYS, EARTH_MASSES, EARTH_RADII, plain
from .result import Analysis
from .settings import ROUNDING

MOST_BINS = 20


@dataclass(frozen=True, eq=False)
class RateGrid:
    """A table of rates.

    Attributes:
        period_edges: The edges of the period cells, in increasing order [d].
        radius_edges: The edges of the radius cells, in increasing order [Earth radii].
        cells: The analysis of each cell, ordered by period and then by radius.
    """

    period_edges: tuple[float, ...]
    radius_edges: tuple[float, ...]
    cells: tuple[Analysis, ...]

    def cell(self, period: int, radius: int) -> Analysis:
        """The analysis of the cell with these `period` and `radius` indices, counted from 0."""
        return self.cells[period * (len(self.radius_edges) - 1) + radius]


def rate_table(result: Analysis, period_edges: Any = None, size_edges: Any = None) -> RateGrid:
    """Measure the rate in each cell of a grid.

    Args:
        result: An analysis, whose survey and settings are used. Each cell replaces its region.
        period_edges: The edges of the period cells [d]. The default is round numbers that suit the
            survey.
        size_edges: The same for radius [Earth radii] or minimum mass [Earth masses].

    Returns:
        The analysis of every cell.
    """
    size_unit = EARTH_MASSES if result.axis == MASS_AXIS else EARTH_RADII
    given = plain(period_edges, "period_edges", DAYS), plain(size_edges, "size_edges", size_unit)
    periods, radii = (
        usual if edges is None else _checked(edges, axis, result)
        for edges, (axis, usual) in zip(given, result.survey.table_edges.items(), strict=True)
    )
    regions = [Region(period, radius) for period in pairwise(periods) for radius in pairwise(radii)]
    return RateGrid(periods, radii, result.in_each(regions))


def read_edges(text: str, axis: str, result: Analysis) -> tuple[float, ...]:
    """Read the edges along `axis` from `text`, and check them against the survey of `result`.

    They may be separated by spaces, commas or semicolons.
    """
    words = re.split(r"[,;]?\s+|;" if re.search(r"\s|;", text.strip()) else ",", text.strip())
    setting = result.settings.setting(f"{axis}_min")
    try:
        edges = [setting.read(word) for word in words[: MOST_BINS + 2] if word.strip(",;")]
    except InputError:
        raise _outside_the_plane(axis, result) from None
    return _checked(edges, axis, result)


def _checked(given: Sequence[float], axis: str, result: Analysis) -> tuple[float, ...]:
    """The edges along the "period" or the "radius" axis, or an `InputError` that says why not."""
    name = result.axis.words(axis)
    edges = tuple(checked_edges(given, name).tolist())
    low, high = getattr(result.survey.plane, axis)
    if len(edges) > MOST_BINS + 1:
        raise InputError(f"A table can have at most {MOST_BINS + 1} {name} edges.")
    if edges[0] <= low / ROUNDING or edges[-1] >= high * ROUNDING:
        raise _outside_the_plane(axis, result)
    edges = tuple(min(max(edge, low), high) for edge in edges)
    for ends in pairwise(edges):
        result.settings.check_width(name, ends)
    return edges


def _outside_the_plane(axis: str, result: Analysis) -> InputError:
    (low, high), unit = (
        getattr(result.survey.plane, axis),
        result.settings.setting(f"{axis}_min").unit,
    )
    name = result.axis.words(axis)
    return InputError(f"The {name} edges must be numbers from {low:g} to {high:g} {unit}.")
