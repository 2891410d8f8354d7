"""Planets that have more than one row."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

import numpy as np

from ..arrays import Bools, Floats
from ..errors import InputError
from ..tables import Table, name_key
from .hosts import host_names, planet_names, star_keys

_ONE_PLANET_EACH = ("plname", "planetname", "kepoiname")  # a bare "name" may be the star's
_SAME_NAME, _SAME_HOST, _SAME_SIZE = 0.01, 0.001, 0.2  # in the logarithm of a period or a size
_NO_COINCIDENCE = 0.002


def copies(table: Table, period: Floats, size: Floats) -> Bools:
    """Which rows of `table` repeat an earlier planet with the same `period` and `size`.

    Raises:
        InputError: If two rows give one planet different values, since either could be meant.
    """
    names, hosts = planet_names(table), host_names(table)
    blank = [""] * len(table)
    labels, stars = (star_keys(each) if each else blank for each in (names, hosts))
    # A letter such as "b" names a planet only beside its star.
    labels = [x if star or len(x) > 1 else "" for x, star in zip(labels, stars, strict=True)]
    rows = list(zip(labels, stars, period.tolist(), size.tolist(), strict=True))
    first: dict[object, int] = {}
    copied = np.array([first.setdefault(repr(x), row) != row for row, x in enumerate(rows)], bool)
    anonymous = np.array([not (label or star) for label, star, *_ in rows], dtype=bool)
    if not _too_many_equal(period[anonymous], size[anonymous]):
        copied &= ~anonymous
    copied &= ~(anonymous & np.isnan(period + size))
    groups = [f"{star}/{label}" if label else "" for label, star in zip(labels, stars, strict=True)]
    certain = bool(names and name_key(names.name) in _ONE_PLANET_EACH)
    pairs = _neighbours(groups, ~copied, period, math.inf if certain else _SAME_NAME)
    if not pairs and not any(labels):
        pairs = _neighbours(stars, ~copied, period, _SAME_HOST)
        pairs = [(a, b) for a, b in pairs if not abs(math.log(size[a] / size[b])) > _SAME_SIZE]
        if pairs and _chance(len(pairs), _expected(stars, period, size)) > _NO_COINCIDENCE:
            pairs = []
    if pairs:
        one, other = sorted(pairs[0])
        label = (names or hosts or table.columns[0]).texts[one][:60]
        more = f", and {len(pairs):,} rows in all repeat a planet" * (len(pairs) > 1)
        raise InputError(
            f"{table.place(one)} and {table.place(other).lower()} seem to be one planet ({label}) "
            f"with different values{more}. Keep one row for each planet, or give different "
            "planets different names."
        )
    return copied


def _neighbours(
    groups: list[str], used: Bools, period: Floats, within: float
) -> list[tuple[int, int]]:
    """Pairs of `used` rows of one group, whose periods' logarithms differ by at most `within`."""
    logs = np.log(period).tolist()
    order = [row for row in np.lexsort((period, np.array(groups, str))).tolist() if used[row]]
    return [
        (a, b)
        for a, b in pairwise(order)
        if groups[a] == groups[b] != "" and (within == math.inf or logs[b] - logs[a] <= within)
    ]


def _pairs(values: Iterable[object]) -> int:
    return sum(math.comb(count, 2) for count in Counter(values).values())


def _too_many_equal(period: Floats, size: Floats) -> bool:
    """Whether more planets are equal in both values than their rounding explains."""
    equal = _pairs(zip(period.tolist(), size.tolist(), strict=True))
    by_chance = _pairs(period.tolist()) * _pairs(size.tolist()) / max(math.comb(len(size), 2), 1)
    return equal > 5 * by_chance


def _expected(stars: list[str], period: Floats, size: Floats) -> float:
    """How many pairs of one star's planets would be alike if all were drawn independently."""
    expected = float(_pairs(filter(None, stars)))
    for values, within in ((period, _SAME_HOST), (size, _SAME_SIZE)):
        logs = np.log(values[~np.isnan(values)])
        spread = math.sqrt(math.pi) * float(logs.std()) if len(logs) else 0
        expected *= within / max(spread, within)
    return expected


def _chance(count: int, expected: float) -> float:
    """A bound on the Poisson chance of `count` or more."""
    return math.exp(min(count * math.log(expected) - math.lgamma(count + 1), 0))
