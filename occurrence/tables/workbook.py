"""A sheet of an Excel workbook."""

import csv
import io
from collections.abc import Collection
from itertools import islice
from typing import Any

from ..errors import InputError
from ..steps import Steps, between
from .delimited import read_delimited
from .guards import blaming_the_file
from .limits import check_size
from .table import Table, name_key

_ROWS_AT_A_TIME, _HEAD_ROWS = 2000, 30


def read_workbook(data: bytes, known: Collection[str], part: str) -> Steps[Table]:
    """Read the xlsx file in `data`. `known` and `part` are as for `reading`.

    The sheet goes through the reader of text, so that its titles, units and numbers typed as text
    are treated as they would be in CSV.
    """
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    with blaming_the_file("an Excel workbook"):
        import openpyxl

        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        sheet = _sheet(book.worksheets, known, part)
        promised, width = sheet.max_row or 1, 1
        sheet.reset_dimensions()  # some programs state a wrong size
        for number, row in enumerate(sheet.values, start=1):
            width = max(width, len(row))
            check_size(number, width)
            writer.writerow([*map(_text, row), *[""] * (width - len(row))])
            if number % _ROWS_AT_A_TIME == 0:
                yield 0.9 * min(number / promised, 1)
    return (yield from between(0.9, 1, read_delimited(text.getvalue().split("\n"), known)))


def _text(cell: object) -> str:
    return "" if cell is None else " ".join(str(cell).split())


def _sheet(sheets: list[Any], known: Collection[str], part: str) -> Any:
    """The sheet that is named `part`, or else the only one that can hold the table."""
    heads = {
        sheet: {name_key(_text(cell)) for row in islice(sheet.values, _HEAD_ROWS) for cell in row}
        for sheet in sheets
    }
    filled = [sheet for sheet in sheets if any(heads[sheet])]
    named = [sheet for sheet in filled if part and name_key(sheet.title) == part]
    familiar = [sheet for sheet in filled if len(heads[sheet].intersection(known)) > 1]
    for choices in (named, filled, familiar):
        if len(choices) == 1:
            return choices[0]
    if not filled:
        raise InputError("The workbook is empty.")
    remedy = f"rename the one to read as “{part}”" if part else "save the one to read as CSV"
    titles = ", ".join(sheet.title for sheet in filled[:8])
    raise InputError(f"The workbook has several sheets ({titles}); {remedy}.")
