"""Data as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice
from typing import Any

import numpy as np

from ..plots.marks import Labels, Shading
from ..plots.plot import Columns, Drawing

ROWS_AT_A_TIME = 4000
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")
_BYTE_ORDER_MARK = "\N{BYTE ORDER MARK}"  # without it, Excel misreads symbols such as ⊕


def csv_pieces(columns: Mapping[str, Any]) -> Iterator[str]:
    """A table of equally long `columns`, some thousands of rows at a time."""
    return joined_csv_pieces([columns])


def joined_csv_pieces(parts: Iterable[Mapping[str, Any]]) -> Iterator[str]:
    """`csv_pieces` for a table that comes in one or more `parts` with the same columns."""
    for number, columns in enumerate(parts):
        if number == 0:
            yield _heading(columns)
        arrays = [np.asarray(values) for values in columns.values()]
        # Use pieces of equal size, so that no piece is left with only a few rows.
        pieces = max(round(len(arrays[0]) / ROWS_AT_A_TIME), 1)
        for piece in zip(*(np.array_split(array, pieces) for array in arrays), strict=True):
            yield _csv_of_columns(piece)


def csv_of_rows(titles: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """A table that holds users' text. A spreadsheet reads none of its cells as a formula."""
    yield _heading(map(as_text, titles))
    remaining = iter(rows)
    while piece := list(islice(remaining, ROWS_AT_A_TIME)):
        yield _csv(
            [as_text(cell) if isinstance(cell, str) else cell for cell in row] for row in piece
        )


def as_text(cell: str) -> str:
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_SIGNS) else cell


def drawn_data(drawings: Mapping[str, Drawing]) -> Iterator[str]:
    """Every number that is drawn, one in each row.

    Hidden quantities are not in the drawings, so they are not exported.
    """
    yield _heading(["plot", "series", "point", "coordinate", "value"])
    for drawing in drawings.values():
        for series, columns in _series(drawing):
            yield _csv(
                (drawing.plot.title, series, point, coordinate, value)
                for coordinate, values in columns.items()
                for point, value in enumerate(_cells(np.asarray(values)))
            )


def _series(drawing: Drawing) -> Iterator[tuple[str, Columns]]:
    if drawing.data is not None:
        yield from drawing.data.items()
        return
    for name, columns in drawing.layers.items():
        mark = drawing.plot.layers[name]
        if not isinstance(mark, Labels | Shading):
            series = drawing.labels.get(name, mark.label) or name
            yield series, {coordinate: columns[coordinate] for coordinate in mark.columns}


def _csv_of_columns(arrays: Sequence[Any]) -> str:
    """The CSV rows of `arrays`. One format string for a whole row is twice as fast as `_csv`."""
    formats, columns = [], []
    for array in arrays:
        floats = array.dtype.kind == "f" and not np.isnan(array).any()
        formats.append("%.10g" if floats else "%s")
        plain = floats or array.dtype.kind in "iub"
        columns.append(array.tolist() if plain else map(_quoted, _cells(array)))
    return "".join(map(f"{','.join(formats)}\r\n".__mod__, zip(*columns, strict=True)))


@lru_cache(maxsize=64, typed=True)
def _quoted(cell: object) -> str:
    return _csv([[cell, ""]]).removesuffix(",\r\n")


def _cells(values: Any) -> list[Any]:
    if values.dtype.kind == "f":
        return [f"{value:.10g}" if value == value else "" for value in values.tolist()]
    return list(values.tolist())


def _heading(titles: Iterable[str]) -> str:
    return _BYTE_ORDER_MARK + _csv([list(titles)])


def _csv(rows: Any) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(rows)
    return text.getvalue()
