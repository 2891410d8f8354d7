"""Whether a completeness bears out what the user said about the chance to transit."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Floats
from ..constants import SUN_AT_ONE_DAY
from ..population import log_centres
from .completeness import CompletenessMap
from .roles import Question

_LARGE_STAR = 4  # times the Sun's chance of a transit
_FOLLOWING = (0.5, 1.5)  # the best completeness, over the chance to transit
_TELLING_SPAN = 8  # in period, over which a level completeness leaves that range


def refuse_geometry_twice(cells: CompletenessMap, chance: Floats) -> None:
    """Refuse `cells` that start at the mean `chance` to transit, and fall with it or faster.

    A share of transiting planets has no reason to, and the rates would be some 30 times too high.
    """
    ratio, edges = _best(cells) / chance, cells.period_edges
    seen = np.flatnonzero(ratio)
    if not seen.size or edges[seen[-1] + 1] < _TELLING_SPAN * edges[seen[0]]:
        return
    if ratio[seen[0]] > _FOLLOWING[0] and ratio.max() < _FOLLOWING[1]:
        raise Question(
            "The completeness starts at these stars' chance to transit and falls with it, so it "
            "already includes that chance: say that it does.",
            "geometry",
            "included",
        )


def geometry_cautions(cells: CompletenessMap, included: bool) -> Iterator[str]:
    """What is possible but unusual in `cells`, if the chance to transit is `included` or not."""
    best = _best(cells)
    solar = SUN_AT_ONE_DAY * log_centres(cells.period_edges) ** (-2 / 3)
    if included and (best > _LARGE_STAR * solar).any():
        yield (
            "The completeness is far higher than a Sun-like star's chance to transit. If it leaves "
            "that chance out after all, or is in percent, these rates are much too low."
        )
    elif not included and best.max() < 0.2:
        yield (
            f"The completeness never exceeds {100 * best.max():.2g}%. If it already includes the "
            "chance to transit, or is not in percent, these rates are much too high."
        )


def _best(cells: CompletenessMap) -> Floats:
    """The highest completeness at each period."""
    return np.asarray(np.nan_to_num(cells.values).max(axis=1))
