"""CSV and its relatives, as spreadsheets and VizieR save them."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import islice

import numpy as np

from ..errors import InputError
from ..steps import Steps
from .layout import Layout, find_layout, is_comment, is_empty
from .limits import CELLS_AT_A_TIME, check_size
from .table import TEXT, Column, Table

_DECIMAL_POINT = re.compile(r"(^|,) *[+-]?\d*\.\d")
_DECIMAL_COMMA = re.compile(r"(^|,)\d+,\d")


def read_delimited(lines: list[str], known: Collection[str]) -> Steps[Table]:
    """Read `lines` of CSV or similar text. `known` is as for `read_table`."""
    layout = find_layout(lines, known)
    width, body = len(layout.names), lines[layout.start :]
    if layout.lacks_corner:
        body[0] = f"-{layout.separator}{body[0]}"
    check_size(sum(not (is_empty(line) or line[0] == "#") for line in body), width)
    # A row that ends in an empty cell too many may have been split at a decimal comma.
    doubtful = layout.separator == "," and not any(map(_DECIMAL_POINT.search, body[:100]))
    rows, batches, places, excess = _rows(body, layout), [], [], []
    while True:
        cells: list[str] = []
        for place, row in islice(rows, CELLS_AT_A_TIME // width):
            extra = len(row) - width
            if extra > 0:
                split = doubtful and _DECIMAL_COMMA.search(lines[place - 1])
                extra, row = bool(split or "".join(row[width:]).strip()), row[:width]
            elif extra < 0:
                row += [""] * -extra
                extra = -(layout.separator == " " and width + extra > 1)
            cells += row
            places.append(place)
            excess.append(extra)
        by_column = (cells[position::width] for position in range(width))
        batches.append(list(map(_column, layout.names, by_column, layout.units)))
        if not cells:
            break
        yield places[-1] / len(lines)
    columns = tuple(Column.joined(parts) for parts in zip(*batches, strict=True))
    return Table(columns, np.array(places, int), np.array(excess, int), by_line=True)


def _rows(body: list[str], layout: Layout) -> Iterator[tuple[int, list[str]]]:
    """The line number and the cells of each row that holds data."""
    separator, row_start = layout.separator, 0

    def lines_of_data() -> Iterator[str]:
        nonlocal row_start
        for place, line in enumerate(body, start=layout.start + 1):
            if row_start:  # a quoted cell runs on over this line
                yield f" {line}"
            elif not (
                is_empty(line) or ("#" in line and is_comment(line)) or line == layout.header
            ):
                row_start = place
                yield " ".join(line.split()) if separator == " " else line

    try:
        for row in csv.reader(
            lines_of_data(), delimiter=separator, skipinitialspace=True, strict=True
        ):
            yield row_start, row
            row_start = 0
    except csv.Error as error:
        raise InputError(f"The row at line {row_start} is not valid CSV ({error}).") from None


def _column(name: str, cells: list[str], unit: str) -> Column:
    """Numbers if every cell is a number or is empty, and otherwise text."""
    if "_" not in "".join(cells):  # Python would read the name 2019_01 as a number
        with suppress(ValueError):
            return Column(name, np.array([cell.strip() or "nan" for cell in cells], float), unit)
    return Column(name, np.strings.strip(np.array(cells, TEXT)), unit)
