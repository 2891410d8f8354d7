"""Making injections stand for the planets that the stars would really show.

Transiting planets belong mostly to large stars, where they are also hardest to find. Injections are
usually spread evenly over the stars, so their plain recovered share is too high.
"""

import numpy as np

from ..arrays import Floats, Integers
from ..errors import InputError
from ..population import log_centres
from .completeness import CompletenessMap
from .hosts import host_names, host_rows, star_keys
from .roles import Question
from .values import RoleReader

_STRATA, _PER_STRATUM = 16, 100
_HARMLESS = 0.01  # the relative scatter of the chances to transit, below which weights do nothing
_RANKS = 200


def injection_weights(
    injections: RoleReader, stars: RoleReader | None, chances: Floats | None
) -> Floats | None:
    """Weigh each injection by its star's chance to transit, over that star's number of injections.

    Args:
        injections: The table of injections.
        stars: The table of stars, if there is one.
        chances: Each star's chance to transit, or `None` if all stars count alike.

    Returns:
        The weights, or `None` if the tables do not say which star each injection went into.
    """
    names = host_names(injections.table)
    if names is None:
        return None
    if stars is None or chances is None:
        keys = names.values if names.is_numeric else star_keys(names)
        _, which, counts = np.unique(keys, return_inverse=True, return_counts=True)
        return np.asarray(1 / counts[which])
    match = host_rows(injections.table, stars.table)
    if match is None or (match[2] < 0).all():
        return None
    if (match[2] < 0).any():
        absent = np.unique(match[0].texts[match[2] < 0])
        raise InputError(
            f"{len(absent):,} of its stars, such as “{absent[0][:60]}”, are not in "
            "the table of stars. Add them there, or remove their injections."
        )
    row, which, counts = np.unique(match[2], return_inverse=True, return_counts=True)
    # Not every star need have an injection, so match the totals among stars of similar chance.
    strata = int(np.clip(len(row) // _PER_STRATUM, 1, _STRATA))
    own = chances[row]
    edges = np.quantile(own, np.arange(1, strata) / strata, method="lower")
    edges = np.unique(edges[edges < own.max()])

    def totals(values: Floats) -> tuple[Integers, Floats]:
        stratum = np.searchsorted(edges, values)
        return stratum, np.bincount(stratum, values).astype(float)

    (stratum, injected), (_, wanted) = totals(own), totals(chances)
    return np.asarray((own * (wanted / injected)[stratum] / counts)[which])


def allow_for_spread(
    cells: CompletenessMap, spread: str, radii: Floats, chances: Floats
) -> CompletenessMap:
    """Correct a map whose injections name no star, or ask how they were spread.

    A star's smallest detectable planet goes as R★ / (R★/a)^¼, by the depth and the duration of its
    transit. Weighting the stars raises the mean of that, which moves the map to larger radii. That
    takes a star's noise to be unrelated to its size, so the bounds assume nothing: the recovered
    injections may be all on the stars least likely to show a transit, or all on those most likely.

    Args:
        cells: The map, in which every injection has the same weight.
        spread: "even" or "weighted", or "unset" if the user has not said.
        radii: Each star's radius.
        chances: Each star's chance to transit.

    Returns:
        The map for transiting planets.
    """
    if spread == "weighted" or chances.std() < _HARMLESS * chances.mean():
        return cells
    if spread == "unset":
        raise Question(
            "The injections name no star of the table of stars, and how they were shared among the "
            "stars can change the rate by a quarter. Add a column called star to both tables, or "
            "say whether every star got as many (even) or a share in proportion to its chance to "
            "transit (weighted).",
            "spread",
            "even",
        )
    threshold = np.log(radii / chances**0.25)
    shift = np.average(threshold, weights=chances) - threshold.mean()
    sizes = np.log(log_centres(cells.size_edges))
    moved = np.array([np.interp(sizes - shift, sizes, row) for row in cells.values])
    ranks = np.linspace(0, 1, _RANKS)
    summed = np.r_[0, np.sort(chances).cumsum()]
    least = np.interp(ranks, np.linspace(0, 1, len(summed)), summed / summed[-1])  # Lorenz curve

    def lowest(shares: Floats) -> Floats:
        return np.asarray(np.interp(shares, ranks, least))

    low, high, noise, assured = cells.doubt
    low, high = lowest(low), 1 - lowest(1 - high)
    values = np.clip(np.where(np.isnan(moved), cells.values, moved), low, high)
    kept = np.divide(values, cells.values, out=np.ones_like(values), where=cells.values > 0)
    doubt = np.array([low, high, noise * kept**2, assured * kept])
    return cells._replace(values=values, doubt=doubt)
