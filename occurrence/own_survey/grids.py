"""Completeness tables that do not name their columns: matrices, and rows with no header."""

import re
from dataclasses import replace
from itertools import permutations

import numpy as np

from ..arrays import Floats
from ..errors import InputError
from ..tables import Column, Table, name_key
from ..tables.limits import check_size
from ..tables.ranges import ranges_in
from ..tables.table import BLANKS, TEXT, unit_in_name, unnamed
from .roles import SIZE, Heading, named_for

_DOWN, _ACROSS, _CELLS = "first column", "top row", "cells"
_LETTERS = {"p": "period", "r": SIZE, "m": SIZE}
_CLEAR_TREND, _NO_TREND = 0.1, 0.01  # as shares of the mean completeness


def one_row_a_cell(table: Table) -> Table:
    """Rewrite `table` with a row for each cell if it is a matrix, and otherwise return it."""
    last = table.columns[-1:]
    if last and last[0].name == unnamed(len(table.columns))[-1] and not any(last[0].texts):
        table = replace(table, columns=table.columns[:-1])  # every row ends in a separator
    if len(table.columns) < 3 or len(table) < 2:
        return table
    names = [each.name for each in table.columns]
    if _is_axis(top := np.array(names[1:], TEXT)):
        corner, body = names[0], table
    else:
        first = table.take(np.arange(len(table)) == 0)
        corner, *labels = (str(each.texts[0]) for each in first.columns)
        top, body = np.array(labels, TEXT), table.take(np.arange(len(table)) > 0)
    if not (_is_axis(top) and _is_corner(corner) and _is_axis(side := body.columns[0].texts)):
        if len(names) > 6 and _is_unnamed(table) and _holds_only_shares(table):
            raise InputError(
                "This matrix does not say where its cells are; put the periods in a top row and "
                "the sizes in a first column."
            )
        return table
    check_size(len(side) * len(top))
    body.check_shape()
    cells = Column.joined([replace(each, name=_CELLS, unit="") for each in body.columns[1:]])
    axes = [np.tile(side, len(top)), np.repeat(top, len(side))]
    titles = [each.strip() for each in re.split(r"\\|/(?![^(\[]*[)\]])", corner)]
    if corner.lower() in (*BLANKS, "0", *unnamed(1)) or len(titles) > 2 or not all(titles):
        titles = [_DOWN]
    elif len(titles) == 2:  # "P/R" is written in either order
        rising = _period_first(_middles(axes[0]), _middles(axes[1]), cells)
        if rising is not None and _role_of(titles[not rising]) == SIZE:
            titles.reverse()
    pairs = zip([*titles, _ACROSS], axes, strict=False)
    columns = (*(Column(name, each, unit_in_name(name)) for name, each in pairs), cells)
    places = np.tile(body.places, len(top))
    return Table(columns, places, np.zeros_like(places), table.by_line)


def headings_of(file: str, table: Table) -> list[Heading]:
    """The headings of `table`, which is for `file`, with any roles that only its values show."""
    headings = [Heading(each.name, each.unit) for each in table.columns]
    roles: dict[str, str] = {}
    if file == "completeness" and len(table):
        is_matrix = len(headings) == 3 and headings[2].name == _CELLS
        if is_matrix or (len(headings) == 3 and _is_unnamed(table)):
            roles = _three_roles(table, is_matrix)
        else:
            roles = _way_round(table, headings)
    return [each._replace(role=roles.get(each.name, "")) for each in headings]


def _three_roles(table: Table, is_matrix: bool) -> dict[str, str]:
    """The completeness is the column that the other two make a grid for."""
    for first, second, values in list(permutations(table.columns))[: 1 if is_matrix else None]:
        down, across = _middles(first.values), _middles(second.values)
        if not (is_matrix or _is_grid(down, across)):
            continue
        roles = [_role_of(first.name), _role_of(second.name)]
        if not any(roles) and (period_first := _period_first(down, across, values)) is not None:
            roles = ["period", SIZE][:: 1 if period_first else -1]
        elif not any(roles) and _is_symmetric(down, across, values):
            roles = ["period", SIZE]
        elif roles[0] and not roles[1]:
            roles[1] = SIZE if roles[0] == "period" else "period"
        # A name that is not understood, such as K, may be neither.
        plain = (_DOWN, _ACROSS) if is_matrix else (first.name, second.name)
        named = zip((first.name, second.name), roles, strict=True)
        found = {name: role for name, role in named if name in plain or _role_of(name)}
        return found | {values.name: "completeness"}
    return {}


def _way_round(table: Table, headings: list[Heading]) -> dict[str, str]:
    """A square array is offered both ways round, and only one of those may be physical."""
    twins = [each for each in table.columns if " (a row for each " in each.name]
    axes = [
        [each for role in roles for each in named_for("completeness", role, headings)]
        for roles in (["period"], ["radius", "mass"])
    ]
    if len(twins) != 2 or not all(axes):
        return {}
    period, size = (_middles(table.column(each[0].name).values) for each in axes)
    right = [each for each in twins if _period_first(period, size, each)]
    if np.array_equal(twins[0].values, twins[1].values, equal_nan=True):
        right = twins[:1]
    return {right[0].name: "completeness"} if len(right) == 1 else {}


def _period_first(first: Floats, second: Floats, completeness: Column) -> bool | None:
    """Whether the `first` axis is the period, or `None` if the `completeness` does not show it.

    Every search finds more of the large planets, and fewer of those with long periods.
    """
    values = np.nan_to_num(_middles(completeness.values))
    if not values.sum() > 0 or np.isnan(first + second).any():
        return None
    trends = []
    for axis in (first, second):
        steps = np.unique(axis)
        third = (len(steps) - 1) // 3
        low, high = values[axis <= steps[third]], values[axis >= steps[-1 - third]]
        trends.append((high.mean() - low.mean()) / values.mean())
    falling, rising = sorted(trends)
    clear = rising - falling > _CLEAR_TREND and falling < _NO_TREND and rising > -_NO_TREND
    return bool(trends[0] == falling) if clear else None


def _is_symmetric(first: Floats, second: Floats, completeness: Column) -> bool:
    """Whether it makes no difference which axis is which."""
    one, other = np.lexsort((first, second)), np.lexsort((second, first))
    values = completeness.texts
    return np.array_equal(first[one], second[other]) and np.array_equal(values[one], values[other])


def _is_grid(first: Floats, second: Floats) -> bool:
    counts = len(np.unique(first)), len(np.unique(second))
    pairs = len(np.unique(first + 1j * second))
    return min(counts) > 1 and pairs == len(first) > counts[0] * counts[1] / 2


def _role_of(name: str) -> str:
    heading = [Heading(name, unit_in_name(name))]
    for role in ("period", "radius", "mass"):
        if named_for("completeness", role, heading):
            return role if role == "period" else SIZE
    return _LETTERS.get(name_key(name), "")


def _middles(values: np.ndarray) -> Floats:
    """The numbers in `values`, or the middles of its ranges. All are NaN if it holds neither."""
    column = Column("", values)
    try:
        ends = ranges_in(column)
        return Table.of([column]).numbers("") if ends is None else np.asarray(ends.mean(axis=0))
    except InputError:
        return np.full(len(values), np.nan)


def _is_axis(labels: np.ndarray) -> bool:
    steps = np.diff(np.minimum(_middles(labels), 1e100))
    return bool(len(steps) and ((steps > 0).all() or (steps < 0).all()))


def _is_corner(text: str) -> bool:
    """Whether `text` is no value of the first column, but a blank, a 0 or a name."""
    return not _middles(np.array([text], TEXT))[0] > 0


def _is_unnamed(table: Table) -> bool:
    """A title above the rows may have been taken for the first column's name."""
    return [each.name for each in table.columns[1:]] == unnamed(len(table.columns))[1:]


def _holds_only_shares(table: Table) -> bool:
    return all(each.is_numeric and not (each.values > 100).any() for each in table.columns)
